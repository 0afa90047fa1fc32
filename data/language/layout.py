"""Words in a shape, for a card or for under an answer: a labelled figure, and a table."""

from collections.abc import Sequence
from dataclasses import dataclass

from data.language.words import Text


@dataclass(frozen=True)
class Fact:
    """Drawn two to a row: the label, then the value in bold with what comes `after` it."""

    label: object
    value: object
    after: object = ""
    note: object = ""  # A further line.


@dataclass(frozen=True)
class Table:
    headings: Sequence[object]
    rows: Sequence[Sequence[object]]
    # How a row reads where no table can be drawn, such as "{0} · {1}: {2} → {3}".
    as_a_line: str = ""

    def line(self, cells: Sequence[str]) -> str:
        if self.as_a_line and all(cells):
            return self.as_a_line.format(*cells)
        return " · ".join(filter(None, cells))


def line_by_line(first: Text, *others: Text) -> Text:
    text = first
    for line in others:
        text = Text("{lines}\n{line}", lines=text, line=line)
    return text


def warning(text: object) -> Text:
    return Text("⚠️ {text}", text=text)


def showing(some: int, *, of: int) -> Text:
    return Text("Showing {n} of {all}.", n=some, all=of)

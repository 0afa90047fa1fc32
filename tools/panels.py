"""What code shows under an answer: panels of figures and plain lines, and the same in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from data.language.layout import Fact, Table
from data.language.words import Language, Text, say


@dataclass(frozen=True, kw_only=True)
class Panel:
    """Some figures, in the parts that a card has."""

    fields: Sequence[Fact] = ()
    notes: Sequence[object] = ()  # A line each.
    table: Table | None = None
    small_print: Sequence[object] = ()  # On one line.


Figure = Panel | Text | str


def as_panels(figures: Sequence[Figure]) -> Iterator[Panel]:
    """A run of plain lines makes one."""
    for is_a_panel, run in groupby(figures, key=lambda each: isinstance(each, Panel)):
        if is_a_panel:
            yield from (each for each in run if isinstance(each, Panel))
        else:
            yield Panel(notes=list(run))


def in_words(figures: Sequence[Figure], language: Language, today: date | None = None) -> list[str]:
    def in_a_row(*parts: object) -> str:
        return " · ".join(say(part, language, today) for part in parts if part)

    lines = []
    for panel in as_panels(figures):
        lines += [in_a_row(as_a_line(fact), fact.note) for fact in panel.fields]
        lines += [in_a_row(note) for note in panel.notes]
        if table := panel.table:
            lines += [table.line([say(x, language, today) for x in row]) for row in table.rows]
        if panel.small_print:
            lines.append(in_a_row(*panel.small_print))
    return lines


def as_a_line(fact: Fact) -> Text:
    """Without its note."""
    line = Text("{label}: {value}", label=fact.label, value=fact.value)
    return Text("{figure} {after}", figure=line, after=fact.after) if fact.after else line


def each_once(figures: Sequence[Figure], language: Language) -> list[Figure]:
    """Without those that another says in full, as all the balances do for one of them."""
    said = [set(in_words([_but_its_small_print(each)], language)) for each in figures]
    return [
        figure
        for place, figure in enumerate(figures)
        if said[place] not in said[:place] and not any(said[place] < other for other in said)
    ]


def _but_its_small_print(figure: Figure) -> Figure:
    if not isinstance(figure, Panel):
        return figure
    return Panel(fields=figure.fields, notes=figure.notes, table=figure.table)

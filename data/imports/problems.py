"""What is wrong with an import, whom it is about, and where it came from."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Protocol

from data.imports.fields import field_name
from data.language.words import Refusal, Text


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Origin:
    """The row that a value was read from. All values from one row share one origin."""

    file: str
    row: int
    headers: Mapping[str, str]  # The file's own name for each field.


class Given(Protocol):
    """Any value that an import is planned from."""

    @property
    def employee_id(self) -> str: ...

    @property
    def origin(self) -> Origin | None: ...


@dataclass(frozen=True, slots=True, kw_only=True)
class Problem:
    why: Text
    employee_id: str | None = None  # None if it was found while reading, before planning.
    field: str = ""
    origin: Origin | None = None

    @property
    def text(self) -> Text:
        where: Text | str | None = self.employee_id
        if self.origin:
            where = Text("{name}, row {row}", name=self.origin.file, row=self.origin.row)
            if self.field in self.origin.headers:
                column = self.origin.headers[self.field]
                where = Text('{where}, column "{column}"', where=where, column=column)
        return Text("{where}: {why}", where=where, why=self.why) if where else self.why


class Problems(Exception):
    """Everything that is wrong with an import: `found` for code, and `problems` for people."""

    def __init__(self, found: list[Problem]) -> None:
        super().__init__(found)
        self.found = found
        self.problems = [problem.text for problem in found]

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class ProblemLog:
    """Collects problems, so that all are reported at once.

    A reader shares its log with the planner and yields one row at a time, so what the two find
    comes out as one list in the file's order.
    """

    def __init__(self) -> None:
        self.found: list[Problem] = []

    def add(self, given: Given, why: Text, field: str = "") -> None:
        self.found.append(
            Problem(why=why, employee_id=given.employee_id, field=field, origin=given.origin)
        )

    @contextmanager
    def checking(self, given: Given, field: str = "") -> Iterator[None]:
        """Note a refusal as a problem with this value, and carry on."""
        try:
            yield
        except Refusal as refusal:
            self.add(given, refusal.text, field)

    def raise_if_any(self) -> None:
        if self.found:
            raise Problems(self.found)


def repeated(field: str, first: Origin | None) -> Text:
    if first:
        return Text("The same {field} is in row {row}.", field=field_name(field), row=first.row)
    return Text("The same {field} is given twice.", field=field_name(field))

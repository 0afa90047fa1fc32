"""An export's cells by field, and every problem met in reading them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from data.imports.files import asking
from data.imports.files.layout import Layout
from data.imports.files.rows import Row
from data.imports.problems import Origin, Problem, ProblemLog
from data.language import values
from data.language.words import Refusal, Text

T = TypeVar("T")
LONGEST_CELL = 300


class Cells:
    def __init__(self, name: str, layout: Layout) -> None:
        self.name, self.layout, self.rows = name, layout, layout.body.rows
        self.columns = {x.field: x for x in (*layout.columns, *layout.given) if x.field}
        self.problems = ProblemLog()
        self.taken: set[str] = set()  # The fields whose cells a reader has asked for.
        self._at = {field: i for i, field in enumerate(self.columns)}
        self._headers = {field: column.header for field, column in self.columns.items()}
        self._ambiguous: set[str] = set()  # Fields reported as such: once is enough.

    def text(self, row: Row, field: str) -> str:
        self.taken.add(field)
        return row.cells[self._at[field]] if field in self._at else ""

    def under(self, field: str) -> list[str]:
        """The different cells of one column. Like `cells`, this only looks at them."""
        at = self._at[field]
        return list(dict.fromkeys(row.cells[at] for row in self.rows if row.cells[at]))

    def cells(self, *fields: str) -> Iterator[str]:
        """All that is written under these fields, for any leave type."""
        places = [i for field, i in self._at.items() if field.rpartition(".")[2] in fields]
        return (row.cells[i] for row in self.rows for i in places if row.cells[i])

    def get(
        self, row: Row, field: str, read: Callable[[str], T], required: bool = False
    ) -> T | None:
        """A cell's value. None if it is empty or, with a problem noted, if it is wrong."""
        cell = self.text(row, field)
        try:
            if len(cell) > LONGEST_CELL:
                raise Refusal("This is longer than {n} characters.", n=LONGEST_CELL)
            if not cell and required:
                raise Refusal("This is empty, and is needed.")
            return read(cell) if cell else None
        except values.Ambiguous as doubt:
            if field not in self._ambiguous:
                self._ambiguous.add(field)
                self.problem(row, asking.date_order(doubt), field)
        except Refusal as refusal:
            self.problem(row, refusal.text, field)
        return None

    def check(self) -> None:
        self.problems.raise_if_any()

    def origin(self, row: Row) -> Origin:
        return Origin(file=self.name, row=row.number, headers=self._headers)

    def problem(self, row: Row, why: Text, field: str = "") -> None:
        self.problems.found.append(Problem(why=why, field=field, origin=self.origin(row)))

    @contextmanager
    def reading(self, row: Row, field: str = "") -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.problem(row, refusal.text, field)

"""An export as rows of named fields, which collects every problem met in reading them."""

import hashlib
import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TypeVar

from data.home.company import Office
from data.home.records import Records
from data.imports.files import columns
from data.imports.files.choices import Choices, Kind, pairs
from data.imports.files.columns import IGNORE, MEASURES, Column, Headers, key
from data.imports.files.sheets import Line, open_sheet
from data.imports.problems import Origin, Problem, ProblemLog
from data.imports.roster import Roster
from data.language import values
from data.language.words import Refusal, Text, Unit, listed
from data.people.employee import Employee

T = TypeVar("T")
LONGEST_CELL = 300

_DATES = ("hire_date", "end_date", "effective_date", "start", "end", "date", "expires", "as_of")
_AMOUNTS = (*MEASURES, "amount", "hours")
_TOTAL = re.compile(
    r"\W*((grand |sub ?-?)?totals?\b|sum\b|count\b"
    r"|[合總总小]\s*[計计]|共\s*計?\s*\d|總人數|\d+ (rows|records|employees)\b)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    cells: tuple[str, ...]  # Only those of the columns that are read.


class Table:
    def __init__(self, records: Records, kind: Kind, path: Path, choices: Choices) -> None:
        self.name = path.name
        self.choices = choices
        self.problems = ProblemLog()
        self._ambiguous: set[str] = set()  # Fields reported as such: once is enough.
        given = pairs(choices.maps)
        stored = records.rows("SELECT headers, mapping FROM mappings")
        known = {row["headers"]: json.loads(row["mapping"]) for row in stored}

        def score(row: list[str]) -> int:
            return 1000 if _signature(kind, row) in known else recognise.score(row)

        recognise = Headers(kind, records.company, given)
        sheet = open_sheet(path, choices, score)
        signature = _signature(kind, sheet.header)
        remembered = {
            k: v for k, v in known.get(signature, {}).items() if key(k) not in map(key, given)
        }
        maps = remembered | given
        self._maps = {key(text): meaning for text, meaning in maps.items()}
        self.mapping = (signature, json.dumps(maps)) if given else None
        found, self.ignored = Headers(kind, records.company, maps).columns(
            sheet.header, sheet.above
        )
        constants = pairs(choices.sets)
        for field in constants:
            if field not in columns.fields(kind) or field in (column.field for column in found):
                raise Refusal(
                    '--set is for a field that the file lacks, not "{field}".', field=field
                )
        self.columns = {column.field: column for column in found}
        self.columns |= {f: Column(-1, f"--set {f}={v}", f, None) for f, v in constants.items()}
        self._stated_unit = columns.stated_unit(sheet.titles)
        self._at = {field: i for i, field in enumerate(self.columns)}
        self._headers = {field: column.header for field, column in self.columns.items()}
        if kind == "employees":
            self.require("employee_id")
        else:
            self.require("employee_id", "email")
        self.check()
        self.rows, skipped = self._data(sheet.lines, sheet.header, found, tuple(constants.values()))
        if not self.rows and not self.problems.found:
            raise Refusal("{name} has a header but no rows.", name=self.name)
        self.lines = self._preview(sheet.description, skipped, remembered)
        self._amount = lru_cache(maxsize=None)(self._read_amount)

    def require(self, *one_of: str) -> None:
        if not any(field in self.columns for field in one_of):
            why = Text(
                '{name}: no column for {field}. Name it with --map "Header={field}". '
                "Not recognised: {headers}.",
                name=self.name,
                field=one_of[0],
                headers=listed([header[:40] for header in self.ignored]) or "-",
            )
            self.problems.found.append(Problem(why=why, field=one_of[0]))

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

    def text(self, row: Row, field: str) -> str:
        return row.cells[self._at[field]] if field in self._at else ""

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
        except values.Ambiguous as refusal:
            if field not in self._ambiguous:
                self._ambiguous.add(field)
                self.problem(row, refusal.text, field)
        except Refusal as refusal:
            self.problem(row, refusal.text, field)
        return None

    def employee(self, row: Row, roster: Roster) -> Employee | None:
        field = "employee_id" if "employee_id" in self.columns else "email"
        return self.get(row, field, roster.get, required=True)

    def mapped(self, cell: str) -> str:
        return self._maps.get(key(cell), cell) if self._maps else cell

    def is_ignored(self, row: Row, field: str) -> bool:
        cell = self.text(row, field)
        return bool(cell) and self._maps.get(key(cell), "kept") in IGNORE

    def date(self, row: Row, field: str, required: bool = False) -> date | None:
        found = self.get(row, field, self._dates.read, required)
        if found and found.year == 9999:  # How some systems write "no end".
            if required:
                self.problem(row, Text("This is empty, and is needed."), field)
            return None
        return found

    def word(self, row: Row, field: str, vocabulary: str, required: bool = False) -> str | None:
        def read(cell: str) -> str:
            if meaning := columns.word(vocabulary, self.mapped(cell)):
                return meaning
            raise Refusal(
                '"{text}" is not known. Say what it means with --map "{text}={meanings}".',
                text=cell,
                meanings=" | ".join(columns.meanings(vocabulary)),
            )

        return self.get(row, field, read, required)

    def leave_type(self, row: Row, office: Office) -> str | None:
        def read(cell: str) -> str:
            name = self.mapped(cell)
            if found := office.find_leave_type(name):
                return found
            raise Refusal(
                '{office} has no leave type "{text}". Add it to company.toml, or use '
                '--map "{text}=annual" or --map "{text}=ignore".',
                office=office.names,
                text=cell,
            )

        return self.get(row, "leave_type", read, required=True)

    def unit(self, row: Row, field: str, otherwise: Unit = "days") -> Unit:
        """The unit of a bare number. The first of these to name one decides: its header, its row,
        the command, the file's title, the figures beside it."""
        in_header = self.columns[field].unit if field in self.columns else None
        in_row = None if in_header else self.get(row, "unit", values.read_unit)
        said = in_header or in_row or self.choices.unit or self._stated_unit
        return said or self._units_beside.get(field.rpartition(".")[0]) or otherwise

    def days(
        self, row: Row, field: str, office: Office, otherwise: Unit = "days"
    ) -> tuple[Fraction, Unit] | None:
        """An amount in days, and the unit that it was written in."""
        parts = self.get(row, field, self._amount)
        if parts is None:
            return None
        if (per := self.columns[field].per) > 1:
            parts = {unit: size if unit else size / per for unit, size in parts.items()}
        bare = self.unit(row, field, otherwise) if None in parts else "days"
        days = sum(
            (size / office.hours_a_day if (unit or bare) == "hours" else size)
            for unit, size in parts.items()
        )
        return Fraction(days), "hours" if {unit or bare for unit in parts} == {"hours"} else "days"

    def has_hours(self, row: Row, field: str) -> bool:
        """Whether an amount is written like "6 days 6 hours"."""
        return "hours" in self._amount(self.text(row, field))

    def _read_amount(self, cell: str) -> dict[Unit | None, Fraction]:
        return values.read_amount(cell, self._decimal_mark)

    @cached_property
    def _units_beside(self) -> dict[str, Unit]:
        """For each leave type's balance columns, the one unit that their headers name."""
        named: dict[str, set[Unit]] = {}
        for field, column in self.columns.items():
            leave_type, _, figure = field.rpartition(".")
            if column.unit and figure in MEASURES:
                named.setdefault(leave_type, set()).add(column.unit)
        return {leave_type: units.pop() for leave_type, units in named.items() if len(units) == 1}

    @cached_property
    def _decimal_mark(self) -> str | None:
        return values.decimal_mark(self._cells(_AMOUNTS))

    @cached_property
    def _dates(self) -> values.DateReader:
        headers = " ".join(column.header.lower() for column in self.columns.values())
        hints: dict[values.DateOrder, str] = {"dmy": r"dd\Wmm\Wyy", "mdy": r"mm\Wdd\Wyy"}
        hinted = [order for order, hint in hints.items() if re.search(hint, headers)]
        order = self.choices.date_order or (hinted[0] if len(hinted) == 1 else None)
        return values.DateReader(self._cells(_DATES), order)

    def _cells(self, kinds: tuple[str, ...]) -> Iterator[str]:
        places = [i for field, i in self._at.items() if field.rpartition(".")[2] in kinds]
        return (row.cells[i] for row in self.rows for i in places if row.cells[i])

    def _data(
        self,
        lines: Iterator[Line],
        header: list[str],
        found: list[Column],
        constants: tuple[str, ...],
    ) -> tuple[list[Row], list[int]]:
        """The rows about people, and the numbers of those that are totals, notes or the header."""
        rows, skipped, notes = [], [], []
        width = len(header)
        who = self._at.get("employee_id", self._at.get("email", 0))
        labels = [i for i, c in enumerate(found) if c.field.rpartition(".")[2] not in _AMOUNTS]
        for number, line in lines:
            line += [""] * (width - len(line))
            cells = tuple("" if values.is_blank(line[c.index]) else line[c.index] for c in found)
            row = Row(number, cells + constants)
            first, person = next(filter(None, line)), row.cells[who]
            filled = sum(bool(cells[i]) for i in labels)
            total = _TOTAL.match(first)
            is_only_a_label = (
                total and filled <= 1 and not re.search(r"[^\W\d]{2}", first[total.end() :])
            )
            if line == header or (total and person in ("", first)) or is_only_a_label:
                skipped.append(number)
            elif sum(map(bool, line)) == 1 and re.search(r"[\s:：]", first):
                notes.append(row)  # A footnote, if no data follows it.
            elif not filled and sum(map(bool, line)) == sum(map(bool, cells)):
                notes.append(row)  # Sums with no label.
            elif any(line[width:]):
                self.problem(
                    row, Text("This row has more cells than the header. Check its commas.")
                )
            else:
                rows += [*notes, row]
                notes = []
        return rows, skipped + [row.number for row in notes]

    def _preview(self, how: Text, skipped: list[int], remembered: dict[str, str]) -> list[Text]:
        read = [
            f"{column.header} → {field}" if column.header != field else field
            for field, column in self.columns.items()
        ]
        lines = [
            Text("{name}: {how}, {n} rows.", name=self.name, how=how, n=len(self.rows)),
            Text("Columns: {names}", names=read),
        ]
        if self.ignored:
            lines.append(Text("Ignored, and not stored: {names}", names=listed(self.ignored, 40)))
        if remembered:
            used = [f"{text}={meaning}" for text, meaning in remembered.items()]
            lines.append(Text("Remembered for these headers: {names}", names=used))
        if skipped:
            lines.append(
                Text("Skipped as totals or notes: row {rows}", rows=listed(sorted(skipped)))
            )
        return lines


def _signature(kind: Kind, header: list[str]) -> str:
    names = sorted(key(cell[:100]) for cell in header[:500] if cell)
    return hashlib.sha256(repr((kind, names)).encode()).hexdigest()

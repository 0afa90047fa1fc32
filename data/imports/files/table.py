"""An export as rows of named fields, which collects every problem and doubt met in reading them."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, datetime, time
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar
from zoneinfo import ZoneInfo

from data import people
from data.home.company import Office
from data.home.records import Records
from data.imports.fields import field_name
from data.imports.files import asking, columns, unread
from data.imports.files.choices import Choices, Kind, pairs
from data.imports.files.columns import AMOUNTS, IGNORE, MEASURES, Column, Headers, key
from data.imports.files.guesses import with_guesses
from data.imports.files.leave_types import TypeNames
from data.imports.files.rows import WHO, Headings, Row, is_grouped, read_body, sample_of
from data.imports.files.sheets import Sheet, open_sheet
from data.imports.problems import Origin, Problem, ProblemLog
from data.imports.roster import Roster
from data.language import values
from data.language.words import Refusal, Text, Unit, listed

T = TypeVar("T")
LONGEST_CELL = 300
SAMPLED = 200  # Rows that an unknown column is judged by.

_DATES = ("hire_date", "rehire_date", "end_date", "effective_date")
_DATES_OF_LEAVE = ("start", "end", "date", "expires", "as_of")
READ_AS = Text("Leave types read as:")


class Table:
    def __init__(self, records: Records, kind: Kind, path: Path, choices: Choices) -> None:
        self.name, self.kind, self.choices = path.name, kind, choices
        self.problems = ProblemLog()
        self.warnings: list[Text] = []
        self.types = TypeNames(records.company.offices.values())
        self._records = records
        self._ambiguous: set[str] = set()  # Fields reported as such: once is enough.
        self._noted: dict[Text, dict[str, object]] = defaultdict(dict)
        self._doubted: dict[Text, dict[str, object]] = defaultdict(dict)
        self._amount = lru_cache(maxsize=None)(self._read_amount)
        self._in_days = lru_cache(maxsize=None)(self._read_days)
        self._office = lru_cache(maxsize=None)(self._find_office)
        self._leave_types: dict[tuple[int, str], str] = {}

        sheet, maps, remembered = self._open(path)
        self.titles = sheet.titles
        self._maps = {key(text): meaning for text, meaning in maps.items()}
        self._stated_unit = columns.stated_unit(sheet.titles)
        every = Headers(kind, records.company, maps).columns(sheet.header, sheet.above)
        skipped = self._read(sheet, every)
        if not any(field in self.columns for field in WHO):
            self.require(*WHO[:3])
            self.check()
        if not self.rows:
            self.check()
            raise Refusal("{name} has a header but no rows.", name=self.name)
        self._how, self._is_one_of_several = sheet.description, sheet.is_one_of_several
        self._skipped, self._remembered = skipped, remembered

    def _open(self, path: Path) -> tuple[Sheet, dict[str, str], dict[str, str]]:
        """The sheet, what its headers and values are said to mean, and the part remembered."""
        given = pairs(self.choices.maps)
        stored = self._records.rows("SELECT headers, mapping FROM mappings")
        known = {row["headers"]: json.loads(row["mapping"]) for row in stored}
        recognise = Headers(self.kind, self._records.company, given)

        def score(row: list[str]) -> int:
            return 1000 if _signature(self.kind, row) in known else recognise.score(row)

        sheet = open_sheet(path, self.choices, score)
        signature = _signature(self.kind, sheet.header)
        remembered = {
            k: v for k, v in known.get(signature, {}).items() if key(k) not in map(key, given)
        }
        if self.choices.ask_again:
            remembered = {}
        maps = remembered | given
        self.mapping = (signature, json.dumps(maps)) if given or self.choices.ask_again else None
        return sheet, maps, remembered

    def _read(self, sheet: Sheet, every: list[Column]) -> list[int]:
        """Settle the columns and read the rows. Returns the numbers of those that were skipped."""
        constants = pairs(self.choices.sets)
        for field in constants:
            if field not in columns.fields(self.kind) or field in (each.field for each in every):
                raise Refusal(
                    "A value for every row can be given only for a column that the file lacks, "
                    'not "{field}".',
                    field=field,
                )
        top = list(islice(sheet.lines, SAMPLED))
        sheet = replace(sheet, lines=chain(top, sheet.lines))
        sample = sample_of(top, sheet.header)
        every = with_guesses(self.kind, every, sample, self.types, self.choices)
        read = {column.field: column for column in every if column.field}
        headings = None
        body_lines = [line for line in top if line[1] != sheet.header]
        if self.kind in ("balances", "leave") and is_grouped(body_lines, every, self.types):
            headings = Headings(self.types, sheet.above, self._is_person)
        if "leave_type" in constants and (headings or "leave_type" in read):
            del constants["leave_type"]
            self.warnings.append(Text("The file names each row's leave type, so that is used."))
        self.is_grouped = headings is not None
        if headings and "leave_type" not in read:
            constants["leave_type"] = ""
        for field in constants.keys() & read.keys():  # What was said outweighs a guess.
            every = [replace(x, field="") if x.field == field else x for x in every]
            del read[field]

        self.columns = read | {
            f: Column(index=-1, header=v or f, field=f) for f, v in constants.items()
        }
        self.ignored = [column.header for column in every if column.header and not column.field]
        self._at = {field: i for i, field in enumerate(self.columns)}
        self._headers = {field: column.header for field, column in self.columns.items()}
        if not self.columns:
            self.unread: unread.Unread = {}
            return []
        body = read_body(sheet, every, constants, headings)
        self.rows, self.unread = body.rows, body.unread
        for row in body.too_wide:
            self.problem(row, Text("This row has more cells than the header. Check its commas."))
        return body.skipped

    @cached_property
    def roster(self) -> Roster:
        return Roster(people.everyone(self._records))

    @cached_property
    def emails(self) -> set[str]:
        return {cell.lower() for cell in self.cells("email")}

    def _is_person(self, text: str) -> object:
        return self.roster.find(text) or self.roster.names.holders(text)

    def require(self, *one_of: str) -> None:
        if not any(field in self.columns for field in one_of):
            company = self._records.company
            why = asking.no_column(self.kind, self.name, one_of, self.unread, self.ignored, company)
            self.problems.found.append(Problem(why=why, field=one_of[0]))

    def check(self) -> None:
        self.problems.raise_if_any()

    def origin(self, row: Row) -> Origin:
        return Origin(file=self.name, row=row.number, headers=self._headers)

    def problem(self, row: Row, why: Text, field: str = "") -> None:
        self.problems.found.append(Problem(why=why, field=field, origin=self.origin(row)))

    def note(self, heading: Text, item: object) -> None:
        """Add to a list in the preview."""
        self._noted[heading][str(item)] = item

    def warn(self, heading: Text, item: object) -> None:
        """Add to a list in a warning."""
        self._doubted[heading][str(item)] = item

    def preview(self) -> list[Text]:
        """How it was read, in the names that a command line's options take."""
        read = [
            f"{column.header} → {column.field}" if column.header != column.field else column.field
            for column in self.columns.values()
        ]
        used = [f"{text}={meaning}" for text, meaning in self._remembered.items()]
        return [
            Text("{name}: {how}, {rows}.", name=self.name, how=self._how, rows=self._count()),
            Text("Columns: {names}", names=read),
            *self._left_out(remembered=used),
        ]

    def notes(self) -> list[Text]:
        """How it was read, in HR's words."""
        read = Text("Read {rows}.", rows=self._count())
        if self._is_one_of_several:
            read = Text("Read {rows} from {sheet}.", rows=self._count(), sheet=self._how)
        lines = [read, *self._left_out(remembered=list(self._remembered))]
        renamed = [
            Text("{before} → {after}", before=column.header, after=self._in_words(column.field))
            for column in self.columns.values()
            if column.index >= 0 and (column.is_guess or key(column.header) in self._maps)
        ]
        if renamed:
            lines.append(Text("Columns: {names}", names=renamed))
        return lines

    def _in_words(self, field: str) -> object:
        leave_type = self.types.names.get(field.rpartition(".")[0])
        name = field_name(field)
        return Text("{line} ({details})", line=name, details=leave_type) if leave_type else name

    def _count(self) -> Text:
        return Text("1 row") if len(self.rows) == 1 else Text("{n} rows", n=len(self.rows))

    def _left_out(self, *, remembered: list[str]) -> list[Text]:
        lines = []
        if self.ignored:
            lines.append(Text("Ignored, and not stored: {names}", names=listed(self.ignored, 40)))
        if remembered:
            lines.append(Text("Remembered for these headers: {names}", names=remembered))
        if self._skipped:
            rows = listed(sorted(self._skipped))
            lines.append(Text("Skipped as totals or notes: row {rows}", rows=rows))
        return [*lines, *_lists(self._noted, 50)]

    def doubts(self) -> list[Text]:
        left_out = unread.warnings(self.kind, self.unread, self.columns, self.types, self.choices)
        return [*islice(left_out, 20), *self.warnings, *_lists(self._doubted, 12)]

    @contextmanager
    def reading(self, row: Row, field: str = "") -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.problem(row, refusal.text, field)

    def text(self, row: Row, field: str) -> str:
        return row.cells[self._at[field]] if field in self._at else ""

    def cells(self, *fields: str) -> Iterator[str]:
        """All that is written under these fields, for any leave type."""
        places = [i for field, i in self._at.items() if field.rpartition(".")[2] in fields]
        return (row.cells[i] for row in self.rows for i in places if row.cells[i])

    def get(
        self, row: Row, field: str, read: Callable[[str], T], required: bool = False
    ) -> T | None:
        """A cell's value. None if it is empty or, with a problem noted, if it is wrong."""
        cell = row.cells[self._at[field]] if field in self._at else ""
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

    def mapped(self, cell: str) -> str:
        return self._maps.get(key(cell), cell) if self._maps else cell

    def is_ignored(self, row: Row, field: str) -> bool:
        if not self._maps:
            return False
        cell = self.text(row, field)
        return bool(cell) and self._maps.get(key(cell), "kept") in IGNORE

    def day(self, row: Row, field: str, required: bool = False) -> date | None:
        found = self.get(row, field, self._dates.read, required)
        if found and found.year == 9999:  # How some systems write "no end".
            if required:
                self.problem(row, Text("This is empty, and is needed."), field)
            return None
        return found

    def utc(self, row: Row, field: str, day: date) -> datetime | None:
        """The moment in a cell that holds `day`, if the cell or its header says that it is UTC."""
        cell = self.text(row, field)
        if ":" not in cell:
            return None
        return values.utc_moment(day, cell, is_utc="utc" in self.columns[field].header.lower())

    def day_in(
        self, zone: ZoneInfo | None, row: Row, field: str, required: bool = False
    ) -> date | None:
        """A date as it was in a time zone. Many systems write a bare date as midnight UTC."""
        day = self.day(row, field, required)
        moment = self.utc(row, field, day) if day and zone else None
        if moment and time.min < moment.time() < time(23, 59):
            return moment.astimezone(zone).date()
        return day

    def word(self, row: Row, field: str, vocabulary: str, required: bool = False) -> str | None:
        if field not in self._at and not required:
            return None

        def read(cell: str) -> str:
            if meaning := columns.word(vocabulary, self.mapped(cell)):
                return meaning
            raise asking.unknown_word(cell, vocabulary)

        return self.get(row, field, read, required)

    def leave_type(self, row: Row, office: Office) -> str | None:
        if found := self._leave_types.get((id(office), self.text(row, "leave_type"))):
            return found

        def read(cell: str) -> str:
            name = self.mapped(cell)
            found = office.find_leave_type(name)
            if not found and (found := self.types.find(name)) in office.leave_types:
                names = office.leave_types[found].names
                self.note(READ_AS, Text("{before} → {after}", before=cell, after=names))
            if found is None or found not in office.leave_types:
                raise asking.unknown_leave_type(cell, office, self.types)
            self._leave_types[id(office), cell] = found
            return found

        return self.get(row, "leave_type", read, required=True)

    def office(self, row: Row) -> str | None:
        return self.get(row, "office", self._office, required=True)

    def _find_office(self, cell: str) -> str:
        company = self._records.company
        try:
            return company.find_office(self.mapped(cell))
        except Refusal:
            raise asking.unknown_office(cell, company) from None

    def unit(self, row: Row, field: str) -> Unit | None:
        """The unit of a bare number. The first of these to name one decides: its header, its row,
        the command, the file's title, the figures beside it."""
        in_header = self.columns[field].unit if field in self.columns else None
        in_row = None if in_header else self.get(row, "unit", values.read_unit)
        said = in_header or in_row or self.choices.unit or self._stated_unit
        return said or self._units_beside.get(field.rpartition(".")[0])

    def is_unit_assumed(self, row: Row, field: str) -> bool:
        cell = self.text(row, field)
        return bool(cell) and None in self._amount(cell) and not self.unit(row, field)

    def days(
        self, row: Row, field: str, office: Office, otherwise: Unit = "days"
    ) -> tuple[Fraction, Unit] | None:
        """An amount in days, and the unit that it was written in."""
        parts = self.get(row, field, self._amount)
        if parts is None:
            return None
        bare = (self.unit(row, field) or otherwise) if None in parts else "days"
        day_length = office.hours_a_day.as_integer_ratio()  # Quicker to hash than a Fraction.
        return self._in_days(self.text(row, field), self.columns[field].per, bare, day_length)

    def has_hours(self, row: Row, field: str) -> bool:
        """Whether an amount is written like "6 days 6 hours"."""
        return "hours" in self._amount(self.text(row, field))

    def _read_amount(self, cell: str) -> dict[Unit | None, Fraction]:
        return values.read_amount(cell, self._decimal_mark)

    def _read_days(
        self, cell: str, per: int, bare: Unit, day_length: tuple[int, int]
    ) -> tuple[Fraction, Unit]:
        days, units = Fraction(), set()
        for unit, size in self._amount(cell).items():
            amount = size if unit else size / per
            units.add(unit or bare)
            days += amount / Fraction(*day_length) if (unit or bare) == "hours" else amount
        return days, "hours" if units == {"hours"} else "days"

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
        return values.decimal_mark(self.cells(*AMOUNTS))

    @cached_property
    def _dates(self) -> values.DateReader:
        headers = " ".join(column.header.lower() for column in self.columns.values())
        hints: dict[values.DateOrder, str] = {"dmy": r"dd\Wmm\Wyy", "mdy": r"mm\Wdd\Wyy"}
        hinted = [order for order, hint in hints.items() if re.search(hint, headers)]
        order = self.choices.date_order or (hinted[0] if len(hinted) == 1 else None)
        return values.DateReader(self.cells(*_DATES, *_DATES_OF_LEAVE), order)


def _lists(items: dict[Text, dict[str, object]], most: int) -> list[Text]:
    return [
        Text("{why} {names}", why=heading, names=listed(list(under.values()), most))
        for heading, under in items.items()
    ]


def _signature(kind: Kind, header: list[str]) -> str:
    names = sorted(key(cell[:100]) for cell in header[:500] if cell)
    return hashlib.sha256(repr((kind, names)).encode()).hexdigest()

"""The amounts in an export's cells, and their units."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

from data.home.company import Office
from data.imports.files.cells import Cells
from data.imports.files.columns import AMOUNTS, MEASURES, key, stated_unit
from data.imports.files.rows import Row
from data.imports.files.shapes import any_says_minutes, is_unit
from data.imports.questions import Asking, Question, Unsettled, answers_for, could_mean
from data.language import values
from data.language.values import Measure
from data.language.week import days_a_week, parse_week
from data.language.words import Refusal, Text, Unit
from data.people.employee import Employee

_UNITS = {"days": Text("Days"), "hours": Text("Hours"), "weeks": Text("Weeks")}


class Scale(NamedTuple):
    """What one person's amounts are measured by."""

    bare: Unit  # Of a number whose unit nothing names.
    hours_a_day: tuple[int, int]  # Quicker to hash than a Fraction.
    week: str

    @classmethod
    def of(cls, employee: Employee, office: Office, leave_type: str | None, on: date) -> Self:
        rules = office.leave_types.get(leave_type or "")
        week = "Mon-Sun" if rules and rules.calendar_days else employee.work_days_on(on)
        day = office.hours_a_day.as_integer_ratio()
        return cls(office.bare_unit(leave_type), day, week or office.work_days)


class Amount(NamedTuple):
    days: Fraction
    units: frozenset[Measure]  # Those that it was written in: two for "6 days 6 hours".


class Amounts:
    def __init__(self, table: Cells, unit: Measure | None, *, is_overtime: bool) -> None:
        self._table, self._is_overtime = table, is_overtime
        self._for_the_file = unit or stated_unit(table.layout.sheet.titles)
        self._parts = lru_cache(maxsize=None)(self._read_parts)
        self._amount = lru_cache(maxsize=None)(self._read_amount)
        self._unit = lru_cache(maxsize=None)(self._read_unit)

    def unit(self, row: Row, field: str) -> Measure | None:
        """The unit of a bare number. The first of these to name one decides: its header, its row,
        the command, the file's title, the figures beside it."""
        if self._rows_outweigh_headers and self._table.text(row, "unit"):
            return self._table.get(row, "unit", self._unit)
        in_header = self._table.columns[field].unit if field in self._table.columns else None
        said = in_header or self._table.get(row, "unit", self._unit) or self._for_the_file
        return said or self._units_beside.get(field.rpartition(".")[0])

    def is_unit_assumed(self, row: Row, field: str) -> bool:
        cell = self._table.text(row, field)
        return bool(cell) and None in self._parts(cell) and not self.unit(row, field)

    def read(self, row: Row, field: str, scale: Scale) -> Amount | None:
        parts = self._table.get(row, field, self._parts)
        if parts is None:
            return None
        bare = (self.unit(row, field) or scale.bare) if None in parts else "days"
        return self._amount(self._table.text(row, field), bare, scale)

    def doubts(self, fields: Iterable[str]) -> Iterator[Text]:
        """Of "Balance (Schichten)", and of "Taken" beside "Entitlement (weeks)"."""
        for field in () if self._for_the_file or "unit" in self._table.columns else fields:
            column, beside = self._table.columns[field], self._units_beside
            may_name_one = re.search(r"[(\[](?!ytd)[^\W\d]{2,}\.?[)\]]", column.header.lower())
            is_doubted = beside.get(field.rpartition(".")[0]) == "weeks" or may_name_one
            if is_doubted and not column.unit and not field.endswith("expires"):
                answers = answers_for("unit", _UNITS)
                why = Text('The unit of "{name}" is only assumed.', name=column.header)
                yield Asking(why, Question(asks=Text("What is it in?"), answers=answers))

    def _read_parts(self, cell: str) -> dict[Measure | None, Fraction]:
        return values.read_length(cell, self._decimal_mark)

    def _read_amount(self, cell: str, bare: Measure, scale: Scale) -> Amount:
        hour, week = 1 / Fraction(*scale.hours_a_day), days_a_week(parse_week(scale.week))
        in_days = {"weeks": week, "days": Fraction(1), "hours": hour, "minutes": hour / 60}
        parts = {unit or bare: size for unit, size in self._parts(cell).items()}
        days = sum((size * in_days[unit] for unit, size in parts.items()), Fraction())
        return Amount(days, frozenset("hours" if unit == "minutes" else unit for unit in parts))

    def _read_unit(self, cell: str) -> Measure:
        said = self._table.layout.about_columns.get(key(cell), "")  # It may be a header too.
        try:
            return values.read_unit(said if is_unit(said) else cell)
        except Refusal as refusal:
            answers = could_mean(cell, _UNITS | {"minutes": Text("Minutes")})
            asks = Text('What does "{text}" mean?', text=cell)
            raise Unsettled(refusal.text, Question(asks=asks, answers=answers)) from None

    @cached_property
    def _rows_outweigh_headers(self) -> bool:
        """In "Überstunden" or "Urlaubstage" the unit is only part of a name. Headers that differ
        in their units do mean them."""
        columns = self._table.columns
        named = {x.unit for field, x in columns.items() if field.rpartition(".")[2] in AMOUNTS}
        if "unit" not in columns or len(named) > 1:
            return False
        # Unasked, only minutes do: "Day" beside "OT hours" is more likely how it is paid.
        has_minutes = self._is_overtime and any_says_minutes(self._table.under("unit"))
        return has_minutes or self._table.layout.is_mapped(columns["unit"])

    @cached_property
    def _units_beside(self) -> dict[str, Measure]:
        """For each leave type's columns, the one unit that their headers name."""
        named: dict[str, set[Measure]] = {}
        for field, column in self._table.columns.items():
            leave_type, _, figure = field.rpartition(".")
            if column.unit and figure in (*MEASURES, "amount"):
                named.setdefault(leave_type, set()).add(column.unit)
        return {leave_type: units.pop() for leave_type, units in named.items() if len(units) == 1}

    @cached_property
    def _decimal_mark(self) -> str | None:
        return values.decimal_mark(self._table.cells(*AMOUNTS))

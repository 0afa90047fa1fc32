"""The amounts in an export's cells, and their units."""

from fractions import Fraction
from functools import cached_property, lru_cache

from data.home.company import Office
from data.imports.files.cells import Cells
from data.imports.files.columns import AMOUNTS, MEASURES, stated_unit
from data.imports.files.rows import Row
from data.language import values
from data.language.words import Unit


class Amounts:
    def __init__(self, table: Cells, unit: Unit | None) -> None:
        self._table = table
        self._for_the_file = unit or stated_unit(table.layout.sheet.titles)
        self._amount = lru_cache(maxsize=None)(self._read_amount)
        self._in_days = lru_cache(maxsize=None)(self._read_days)

    def unit(self, row: Row, field: str) -> Unit | None:
        """The unit of a bare number. The first of these to name one decides: its header, its row,
        the command, the file's title, the figures beside it."""
        in_header = self._table.columns[field].unit if field in self._table.columns else None
        in_row = None if in_header else self._table.get(row, "unit", values.read_unit)
        said = in_header or in_row or self._for_the_file
        return said or self._units_beside.get(field.rpartition(".")[0])

    def is_unit_assumed(self, row: Row, field: str) -> bool:
        cell = self._table.text(row, field)
        return bool(cell) and None in self._amount(cell) and not self.unit(row, field)

    def days(
        self, row: Row, field: str, office: Office, otherwise: Unit = "days"
    ) -> tuple[Fraction, Unit] | None:
        """An amount in days, and the unit that it was written in."""
        parts = self._table.get(row, field, self._amount)
        if parts is None:
            return None
        bare = (self.unit(row, field) or otherwise) if None in parts else "days"
        day_length = office.hours_a_day.as_integer_ratio()  # Quicker to hash than a Fraction.
        return self._in_days(
            self._table.text(row, field), self._table.columns[field].per, bare, day_length
        )

    def has_hours(self, row: Row, field: str) -> bool:
        """Whether an amount is written like "6 days 6 hours"."""
        return "hours" in self._amount(self._table.text(row, field))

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
        for field, column in self._table.columns.items():
            leave_type, _, figure = field.rpartition(".")
            if column.unit and figure in MEASURES:
                named.setdefault(leave_type, set()).add(column.unit)
        return {leave_type: units.pop() for leave_type, units in named.items() if len(units) == 1}

    @cached_property
    def _decimal_mark(self) -> str | None:
        return values.decimal_mark(self._table.cells(*AMOUNTS))

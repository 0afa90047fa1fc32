"""The dates in an export's cells, which are all written in one order."""

import re
from datetime import date, datetime, time
from functools import cached_property
from zoneinfo import ZoneInfo

from data.imports.files.cells import Cells
from data.imports.files.rows import Row
from data.language import values
from data.language.words import Text

_DATES = ("hire_date", "rehire_date", "end_date", "effective_date")
_DATES_OF_LEAVE = ("start", "end", "date", "expires", "as_of", "half_date")


class Dates:
    def __init__(self, table: Cells, order: values.DateOrder | None) -> None:
        self._table, self._order = table, order

    def day(self, row: Row, field: str, required: bool = False) -> date | None:
        found = self._table.get(row, field, self._reader.read, required)
        if found and found.year == 9999:  # How some systems write "no end".
            if required:
                self._table.problem(row, Text("This is empty, and is needed."), field)
            return None
        return found

    def utc(self, row: Row, field: str, day: date) -> datetime | None:
        """The moment in a cell that holds `day`, if the cell or its header says that it is UTC."""
        cell = self._table.text(row, field)
        if ":" not in cell:
            return None
        return values.utc_moment(
            day, cell, is_utc="utc" in self._table.columns[field].header.lower()
        )

    def day_in(
        self, zone: ZoneInfo | None, row: Row, field: str, required: bool = False
    ) -> date | None:
        """A date as it was in a time zone. Many systems write a bare date as midnight UTC."""
        day = self.day(row, field, required)
        moment = self.utc(row, field, day) if day and zone else None
        if moment and time.min < moment.time() < time(23, 59):
            return moment.astimezone(zone).date()
        return day

    @cached_property
    def _reader(self) -> values.DateReader:
        headers = " ".join(column.header.lower() for column in self._table.columns.values())
        hints: dict[values.DateOrder, str] = {"dmy": r"dd\Wmm\Wyy", "mdy": r"mm\Wdd\Wyy"}
        hinted = [order for order, hint in hints.items() if re.search(hint, headers)]
        order = self._order or (hinted[0] if len(hinted) == 1 else None)
        return values.DateReader(self._table.cells(*_DATES, *_DATES_OF_LEAVE), order)

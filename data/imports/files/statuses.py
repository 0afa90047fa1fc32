"""The status of a request, which an export may spread over several columns."""

from typing import cast

from data.imports.absence import StatedStatus
from data.imports.files.rows import Row
from data.imports.files.table import Table
from data.language.words import Text

_STRONGEST_FIRST = ("declined", "cancelled", "pending", "approved")
DIFFER = Text("Not counted as approved, because only one of its statuses says so:")


class Statuses:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._fields = [field for field in table.columns if field.endswith("status")]

    def is_ignored(self, row: Row) -> bool:
        return any(self._table.is_ignored(row, field) for field in self._fields)

    def of(self, row: Row) -> StatedStatus | None:
        said = {self._table.word(row, x, "request", required=x == "status") for x in self._fields}
        status = next((each for each in _STRONGEST_FIRST if each in said), None)
        if status != "approved" and "approved" in said:
            self._table.note(DIFFER, Text("row {row}", row=row.number))
        return cast(StatedStatus | None, status)

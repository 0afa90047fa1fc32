"""The status of a request, which an export may spread over several columns."""

import re
from typing import cast

from data.imports.absence import StatedStatus
from data.imports.files.asking import unknown_word
from data.imports.files.rows import Row
from data.imports.files.shapes import cancellation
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
        # Beside days given back, it is only those that were cancelled.
        if self._table.get(row, "is_cancelled", self._is_yes) and not self._gives_back(row):
            said = (said - {"approved"}) | {"cancelled"}
        status = next((each for each in _STRONGEST_FIRST if each in said), None)
        if status != "approved" and "approved" in said:
            self._table.note(DIFFER, Text("row {row}", row=row.number))
        return cast(StatedStatus | None, status)

    def _is_yes(self, cell: str) -> bool:
        if said := cancellation(cell) or cancellation(self._table.mapped(cell)):
            return said == "yes"
        raise unknown_word(cell, "cancellation")

    def _gives_back(self, row: Row) -> bool:
        return bool(re.search("[1-9]", self._table.text(row, "given_back")))

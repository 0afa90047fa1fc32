"""Finding the employee whom a cell names: by ID or by email, and never by name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from functools import cached_property

from data.imports.files.table import Row, Table
from data.language.words import Refusal
from data.people.employee import Employee


class Roster:
    def __init__(self, employees: Iterable[Employee]) -> None:
        self.by_id = {employee.employee_id: employee for employee in employees}

    def in_row(self, table: Table, row: Row) -> Employee | None:
        field = "employee_id" if "employee_id" in table.columns else "email"
        return table.get(row, field, self.get, required=True)

    def get(self, cell: str) -> Employee:
        inner = re.search(r"[(<（]([^()<>（）]+)[)>）]$", cell)  # As in "Ann Lee (E007)".
        if found := self.find(cell) or (inner and self.find(inner[1].strip())):
            return found
        raise Refusal('No employee "{id}". Import employees first, or correct the ID.', id=cell)

    def find(self, cell: str) -> Employee | None:
        if cell in self.by_id:
            return self.by_id[cell]
        if "@" in cell and cell.lower() in self._by_email:
            return self._by_email[cell.lower()]
        alike = self._by_loose_id.get(loose(cell), [])
        return alike[0] if len(alike) == 1 else None

    @cached_property
    def _by_email(self) -> dict[str, Employee]:
        # Someone who has left gives way to whoever has their address now.
        ordered = sorted(self.by_id.values(), key=lambda each: each.end_date or date.max)
        return {employee.email: employee for employee in ordered}

    @cached_property
    def _by_loose_id(self) -> dict[str, list[Employee]]:
        found = defaultdict(list)
        for employee in self.by_id.values():
            found[loose(employee.employee_id)].append(employee)
        return found


def clean_id(cell: str) -> str:
    return cell if cell.isascii() else unicodedata.normalize("NFKC", cell)


def loose(employee_id: str) -> str:
    """An ID as it is after a spreadsheet has taken it for a number: 007 is 7, or 7.0."""
    text = clean_id(employee_id).lower().removeprefix("'")
    digits = text.removesuffix(".0")
    return digits.lstrip("0") if digits.isdigit() else text

"""Finding the employee whom some text names: by ID or email or, when asked to, by name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from functools import cached_property

from data.home.records import Records
from data.language.outline import Coded
from data.language.words import Refusal, Text, listed
from data.people import reused_ids
from data.people.employee import Employee
from data.people.names import Names


class Roster:
    def __init__(self, employees: Iterable[Employee]) -> None:
        self.by_id = {employee.employee_id: employee for employee in employees}

    def get(self, text: str) -> Employee:
        if found := self.find(text) or self.find(name_and_id(text)[1]):
            return found
        raise no_employee(text)

    def find(self, text: str) -> Employee | None:
        if text in self.by_id:
            return self.by_id[text]
        if "@" in text and text.lower() in self._by_email:
            return self._by_email[text.lower()]
        if not text:
            return None
        alike = self._by_loose_id.get(loose(text), [])
        return alike[0] if len(alike) == 1 else None

    @cached_property
    def names(self) -> Names:
        return Names({who: employee.name for who, employee in self.by_id.items()})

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


class EarlierHolders:
    """An HR system that reuses an ID may go on listing its last holder's leave under it."""

    def __init__(self, records: Records) -> None:
        self._reused = reused_ids.every(records)
        self._found: set[str] = set()

    def had(self, employee: Employee, day: date) -> bool:
        """Whether the ID was someone else's on that day. If so, that is noted for a warning."""
        if employee.employee_id not in self._reused or day >= employee.hire_date:
            return False
        self._found.add(employee.employee_id)
        return True

    def warnings(self) -> list[Text]:
        ids = listed(sorted(self._found))
        why = Text("Rows from when these IDs belonged to someone else are left out: {ids}", ids=ids)
        return [why] if self._found else []


def no_employee(text: str) -> Refusal:
    return Refusal('No employee "{id}". Import employees first, or correct the ID.', id=text)


def name_and_id(text: str) -> tuple[str, str]:
    """The two parts of "Ann Lee (E007)". With no brackets, the second is empty."""
    inner = re.search(r"[(<（]([^()<>（）]+)[)>）]$", text)
    return (text[: inner.start()].strip(), inner[1].strip()) if inner else (text, "")


def clean_id(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFKC", text)


def loose(employee_id: str) -> str:
    """An ID as it is after a spreadsheet has taken it for a number: 007 is 7, or 7.0."""
    text = clean_id(employee_id).lower().removeprefix("'")
    digits = text.removesuffix(".0")
    return digits.lstrip("0") if digits.isdigit() else text


def named(employee: Employee) -> str:
    return Coded.of(f"{employee.employee_id} {employee.name}", employee.name)

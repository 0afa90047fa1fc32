"""Telling who is who in a staff list that lacks IDs, or names its managers."""

import hashlib
from dataclasses import replace
from functools import cached_property

from data.imports.employees import EmployeeDetails
from data.imports.files.rows import Row
from data.imports.files.table import Table
from data.imports.files.who import BY_NAME, called
from data.imports.given import NOT_GIVEN
from data.imports.roster import loose, name_and_id
from data.language.words import Refusal, Text
from data.people.names import Names

MANAGERS = Text("Managers matched by name:")
NO_SUCH_MANAGER = Text("Nobody has this manager's name, so the manager stays as it was:")
NEW_IDS = Text("The file has no employee IDs, so these people are given one:")


def id_for(table: Table, details: EmployeeDetails) -> str:
    """The ID of whoever has this address or, failing that, this name. Else a new one."""
    roster, email, name = table.roster, details.email, details.name
    if email is not NOT_GIVEN and (known := roster.find(email)):
        return known.employee_id
    if name is NOT_GIVEN:
        return roster.get("" if email is NOT_GIVEN else email).employee_id
    if email is NOT_GIVEN:
        return called(table, name)
    # A namesake who joined on another day is someone else. One who did not has a new address.
    same = [x for x in roster.names.holders(name) if roster.by_id[x].hire_date == details.hire_date]
    if len(same) == 1 and roster.by_id[same[0]].email not in table.emails:
        table.note(BY_NAME, f"{name} → {same[0]}")
        return same[0]
    # From the address, so that it is the same in every preview; but IDs are logged, so not itself.
    made_up = "P" + hashlib.sha256(email.encode()).hexdigest()[:10].upper()
    table.note(NEW_IDS, f"{name} → {made_up}")
    return made_up


class Managers:
    """Turns a manager's name into their ID, among the file's people and those already known."""

    def __init__(self, table: Table, staff: list[EmployeeDetails]) -> None:
        self._table, self._staff = table, staff
        self._ids = {each.employee_id for each in staff}

    def settled(self, row: Row, details: EmployeeDetails) -> EmployeeDetails:
        written = details.manager_id
        name = self._table.text(row, "manager_name")
        if written in self._ids and not name:
            return details
        with self._table.reading(row, "manager_id" if written else "manager_name"):
            if written and written is not NOT_GIVEN:
                return self._given_as(details, written, name)
            if name:
                return self._named_beside(details, name)
            return details
        return replace(details, manager_id=NOT_GIVEN)

    def _given_as(self, details: EmployeeDetails, written: str, name: str) -> EmployeeDetails:
        if "@" in written or written in self._ids or self._table.roster.find(written):
            holders = [] if "@" in written or not name else self._names.holders(name)
            if holders and loose(written) not in map(loose, holders):
                raise Refusal(
                    'The manager is given as {id}, but "{name}" is {other}.',
                    id=written,
                    name=name,
                    other=holders[0],
                )
            return details
        if holder := self._names.only_holder(written):
            self._table.note(MANAGERS, f"{written} → {holder}")
            return replace(details, manager_id=holder)
        return details  # An ID in another form, or nobody: the planner says which.

    def _named_beside(self, details: EmployeeDetails, name: str) -> EmployeeDetails:
        bare, inside = name_and_id(name)
        holder = inside if inside in self._ids else self._names.only_holder(bare)
        if holder is None:
            self._table.warn(NO_SUCH_MANAGER, name)
            return replace(details, manager_id=NOT_GIVEN)
        if loose(holder) == loose(details.employee_id):
            return details  # Some systems list whoever is at the top under themselves.
        self._table.note(MANAGERS, f"{name} → {holder}")
        return replace(details, manager_id=holder)

    @cached_property
    def _names(self) -> Names:
        roster = self._table.roster
        names = {who: employee.name for who, employee in roster.by_id.items()}
        for each in self._staff:
            if each.name is not NOT_GIVEN:
                known = roster.find(each.employee_id)
                names[known.employee_id if known else each.employee_id] = each.name
        return Names(names)

"""Each person's record, with what was given for them."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from data.home.records import Records
from data.imports.employees import identity
from data.imports.employees.dating import with_dates
from data.imports.employees.details import NEEDED, Details, EmployeeDetails, Staff, Today
from data.imports.given import NOT_GIVEN
from data.imports.problems import ProblemLog, repeated
from data.imports.roster import Roster, named
from data.language.words import Refusal, Text
from data.people.employee import Employee

_COPIED = (*NEEDED, "end_date", "department", "work_days", "annual_days", "slack_user_id")
_DATED = ("office", "work_days", "annual_days")
IDENTITY = "identity"


def merge(
    records: Records,
    details: Iterable[EmployeeDetails],
    before: Roster,
    said: identity.Verdicts,
    today: Today,
    problems: ProblemLog,
) -> tuple[Details, Staff]:
    """What was given for each person, and everyone as they would be, apart from their managers."""
    given: Details = {}
    after = dict(before.by_id)
    for each in details:
        old = before.find(each.employee_id)
        if old and old.employee_id != each.employee_id:
            is_settled = old.employee_id in said.same | said.another
            if each.email not in (NOT_GIVEN, old.email) and not is_settled:
                why = Text(
                    '"{id}" looks like {who}, but has another address.',
                    id=each.employee_id,
                    who=named(old),
                )
                problems.add(each, why, "employee_id")
            each = replace(each, employee_id=old.employee_id)
        who = each.employee_id
        if who in given:
            problems.add(each, repeated("employee_id", given[who].origin))
        given[who] = each
        if said.is_newcomer(each, old):
            old = None
        elif old and who not in said.same and identity.suggests_another(each, old, today):
            problems.add(each, identity.question_for_hr(old), IDENTITY)
        if each.is_unreadable or not _check_needed(records, each, old, problems):
            # A stand-in keeps this person's reports from being refused too.
            stand_in = Employee(employee_id=who, name="", email="", office="", hire_date=date.min)
            after.setdefault(who, stand_in)
            continue
        new = _with_fields(each, old, today)
        new = _with_status(new, old, each, today.of(new))
        if old:
            new = with_dates(records, new, old, each, today)
        end = each.end_date
        if each.status is NOT_GIVEN and isinstance(end, date) and end < new.hire_date:
            problems.add(each, Text("The end date is before the hire date."), "end_date")
        after[who] = new
    return given, after


def _check_needed(
    records: Records, details: EmployeeDetails, old: Employee | None, problems: ProblemLog
) -> bool:
    """Whether the needed fields are usable. Those that are not are noted."""
    found_before = len(problems.found)
    for field in NEEDED:
        value = getattr(details, field)
        if not value or (value is NOT_GIVEN and old is None):
            problems.add(details, Text("This is empty, and is needed."), field)
        elif field == "office" and value is not NOT_GIVEN:
            with problems.checking(details, field):
                records.company.office(value)
    return len(problems.found) == found_before


def _with_fields(details: EmployeeDetails, old: Employee | None, today: Today) -> Employee:
    fields: dict[str, Any] = {
        field: value for field in _COPIED if (value := getattr(details, field)) is not NOT_GIVEN
    }
    if old:
        return replace(old, **{name: x for name, x in fields.items() if name not in _DATED})
    # The manager is checked later. As written it is nearly always right, which saves a copy.
    return Employee(
        employee_id=details.employee_id,
        manager_id=None if details.manager_id is NOT_GIVEN else details.manager_id,
        known_since=today.in_office(fields["office"]),
        **fields,
    )


def _with_status(
    new: Employee, old: Employee | None, details: EmployeeDetails, today: date
) -> Employee:
    """Set or clear the end date, where a status or a later hire date calls for it."""
    if details.status == "left":
        if new.end_date:
            return new
        left_on = old.end_date if old and old.has_left(today) else today - timedelta(1)
        return replace(new, end_date=left_on)
    if not new.end_date:
        return new
    is_active, end_is_old = details.status == "active", details.end_date is NOT_GIVEN
    is_hired_again = new.hire_date > new.end_date and (is_active or end_is_old)
    is_back = is_active and end_is_old and new.has_left(today)
    return replace(new, end_date=None) if is_hired_again or is_back else new


def set_managers(given: Details, after: Staff, problems: ProblemLog) -> None:
    roster = Roster(after.values())
    for who, details in given.items():
        if details.manager_id is NOT_GIVEN:
            continue
        manager_id = None
        try:
            if details.manager_id:
                manager_id = roster.get(details.manager_id).employee_id
        except Refusal:
            why = Text(
                'No employee "{id}". Give the ID, email or full name of the manager.',
                id=details.manager_id,
            )
            problems.add(details, why, "manager_id")
        if manager_id != after[who].manager_id:
            after[who] = replace(after[who], manager_id=manager_id)

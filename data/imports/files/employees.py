"""Reading a list of employees."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import Any

from data.home.company import Company
from data.home.records import Records
from data.imports.employees import NEEDED, EmployeeDetails, checked_allowance, checked_email
from data.imports.files import asking, columns
from data.imports.files.rows import Row
from data.imports.files.staff import Managers, id_for
from data.imports.files.table import Table
from data.imports.problems import Problem
from data.imports.questions import Asking, Question, meaning
from data.imports.roster import clean_id
from data.language.week import parse_week, write_week
from data.language.words import Text
from data.people import accounts
from data.people.leavers import TO_CORRECT
from data.people.names import joined

_DATED = {"office", "work_days", "annual_days", "end_date", "status"}

REHIRED = Text("Rehired, so their service is counted from the rehire date:")
STILL_ACTIVE = Text("Listed as active, so an old leaving date is not used:")
JUST_LEFT = Text("Listed as active, but their last day has just passed, so they have left:")


def read(records: Records, table: Table) -> Iterator[EmployeeDetails]:
    _require_columns(table)
    today = records.today()
    staff = [
        (row, each) for row in table.rows if (each := _in_row(records.company, table, row, today))
    ]
    managers = Managers(table, [details for _, details in staff])
    for row, details in staff:
        yield managers.settled(row, details)


def _in_row(company: Company, table: Table, row: Row, today: date) -> EmployeeDetails | None:
    has_ids = "employee_id" in table.columns
    employee_id = table.get(row, "employee_id", clean_id, required=has_ids)
    fields = _fields(company, table, row)
    if fields.get("end_date") or "rehire_date" in table.columns:
        fields |= _employment(table, row, fields, today)
    unreadable = [field for field in NEEDED if field in fields and fields[field] is None]
    for field in unreadable:
        del fields[field]
    details = EmployeeDetails(
        employee_id=employee_id or "",
        is_unreadable=bool(unreadable),
        origin=table.origin(row),
        **fields,
    )
    if has_ids:
        return details if employee_id else None
    if not unreadable:
        with table.reading(row):
            return replace(details, employee_id=id_for(table, details))
    return None


def _employment(table: Table, row: Row, fields: dict[str, Any], today: date) -> dict[str, Any]:
    """The dates that change because a rehire date or "Active" outweighs an old leaving date."""
    hired, end = fields.get("hire_date"), fields.get("end_date")
    rehired = table.dates.day(row, "rehire_date")
    who = fields.get("name") or table.text(row, "employee_id")
    if rehired and (not hired or rehired > hired):
        is_back = end is not None and end < rehired
        if is_back and fields.get("status") == "left":
            return {}  # They are yet to come back, or have left again.
        table.note(REHIRED, who)
        return {"hire_date": rehired, "end_date": None} if is_back else {"hire_date": rehired}
    if not end or end >= today or (hired and hired > end) or not _says_active(table, row):
        return {}
    if today - end <= TO_CORRECT:  # A status is often changed some days after the person has gone.
        table.warn(JUST_LEFT, who)
        return {}
    table.warn(STILL_ACTIVE, who)
    return {"end_date": None}


def _says_active(table: Table, row: Row) -> bool:
    """Outright: "Full time" may be said of a leaver too, and "Yes" counts under "Active"."""
    column = table.columns.get("status")
    cell = table.mapped(table.text(row, "status"))
    if column is None or column.index < 0 or columns.word("employment", cell) != "active":
        return False
    return columns.word("standing", cell) == "active" or "active" in column.header.lower()


def _check_for_unread_ids(table: Table) -> None:
    """IDs are made up only if no column could be the company's own."""
    for answer in asking.candidates("employees", "employee_id", table.unread):
        header = str(answer.label)
        question = Question(
            asks=Text('What does "{name}" hold?', name=header),
            answers=(
                replace(answer, label=Text("employee ID")),
                meaning(header, "ignore", Text("Something else")),
            ),
        )
        why = Text(
            '{name}: no column for employee ID, unless it is "{header}".',
            name=table.name,
            header=header,
        )
        table.problems.found.append(Problem(why=Asking(why, question), field="employee_id"))
        table.check()


def _require_columns(table: Table) -> None:
    """A file may lack a needed column only if everyone in it is known already."""
    present = set(table.columns)
    if "employee_id" not in present:
        _check_for_unread_ids(table)
    if "first_name" in present:
        present.add("name")
    lacking = [field for field in NEEDED if field not in present]
    if not lacking:
        return
    if "employee_id" in present:
        are_known = all(table.roster.find(table.text(row, "employee_id")) for row in table.rows)
    elif "email" in present:
        are_known = all(map(table.roster.find, table.emails))
    else:
        are_known = bool(table.roster.by_id)  # By name, which each row is then checked for.
    if not are_known:
        for field in lacking:
            table.require(field)
        table.check()


def _fields(company: Company, table: Table, row: Row) -> dict[str, Any]:
    """What the row's columns say. An empty optional cell clears its value, except a Slack ID."""
    fields: dict[str, Any] = {}
    has = table.columns
    if table.text(row, "name") or ("name" in has and "first_name" not in has):
        fields["name"] = table.get(row, "name", _name, required=True)
    elif "first_name" in has:
        first = table.get(row, "first_name", _name, required=True)
        last = table.get(row, "last_name", _name) or ""
        fields["name"] = joined(first, last) if first else None
    if "email" in has:
        fields["email"] = table.get(row, "email", checked_email, required=True)
    zone = None
    if "office" in has:
        office = fields["office"] = table.office(row)
        zone = company.offices[office].time_zone if office else None
    if "hire_date" in has:
        fields["hire_date"] = table.dates.day_in(zone, row, "hire_date", required=True)
    if "end_date" in has:
        fields["end_date"] = table.dates.day_in(zone, row, "end_date")
    if "department" in has:
        fields["department"] = table.get(row, "department", _one_line)
    if "work_days" in has:
        fields["work_days"] = table.get(row, "work_days", lambda cell: write_week(parse_week(cell)))
    if "annual_days" in has:
        fields["annual_days"] = table.get(row, "annual_days", checked_allowance)
    if "effective_date" in has and _DATED & has.keys():
        fields["effective_date"] = table.dates.day(row, "effective_date")
    if slack_user_id := table.get(row, "slack_user_id", accounts.checked_id):
        fields["slack_user_id"] = slack_user_id
    if status := table.word(row, "status", "employment"):
        fields["status"] = status
    if "manager_id" in has:
        fields["manager_id"] = table.get(row, "manager_id", str)
    return fields


def _name(cell: str) -> str:
    if not cell.isascii() and re.search("[¡-©¬®-³µ¶¸¹¼-¿\ufffd]", cell):
        raise asking.garbled(cell)
    return _one_line(cell)


def _one_line(cell: str) -> str:
    text = cell if cell.isprintable() else re.sub(r"[\x00-\x1f\x7f]", " ", cell)
    return " ".join(text.split())

"""Reading a list of employees."""

import re
from collections.abc import Iterator
from typing import Any

from data import people
from data.home.company import Company
from data.home.records import Records
from data.imports.employees import NEEDED, EmployeeDetails, checked_email
from data.imports.files.table import Row, Table
from data.imports.roster import Roster, clean_id
from data.language.week import parse_week, write_week
from data.language.words import HAN, Refusal
from data.people import accounts


def read(records: Records, table: Table) -> Iterator[EmployeeDetails]:
    _require_columns(records, table)
    for row in table.rows:
        employee_id = table.get(row, "employee_id", clean_id, required=True)
        fields = _fields(records.company, table, row)
        if employee_id is None:
            continue
        unreadable = [field for field in NEEDED if field in fields and fields[field] is None]
        for field in unreadable:
            del fields[field]
        yield EmployeeDetails(
            employee_id=employee_id,
            is_unreadable=bool(unreadable),
            origin=table.origin(row),
            **fields,
        )


def _require_columns(records: Records, table: Table) -> None:
    """A file may lack a needed column only if everyone in it is known already."""
    present = set(table.columns)
    if "first_name" in present:
        present.add("name")
    lacking = [field for field in NEEDED if field not in present]
    if not lacking:
        return
    known = Roster(people.everyone(records))
    if not all(known.find(table.text(row, "employee_id")) for row in table.rows):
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
        fields["name"] = _joined_name(table, row)
    if "email" in has:
        fields["email"] = table.get(row, "email", checked_email, required=True)
    if "office" in has:
        fields["office"] = table.get(
            row, "office", lambda cell: _office(company, table, cell), required=True
        )
    if "hire_date" in has:
        fields["hire_date"] = table.date(row, "hire_date", required=True)
    if "end_date" in has:
        fields["end_date"] = table.date(row, "end_date")
    if "department" in has:
        fields["department"] = table.get(row, "department", _one_line)
    if "work_days" in has:
        fields["work_days"] = table.get(row, "work_days", lambda cell: write_week(parse_week(cell)))
    if "effective_date" in has:
        fields["effective_date"] = table.date(row, "effective_date")
    if slack_user_id := table.get(row, "slack_user_id", accounts.checked_id):
        fields["slack_user_id"] = slack_user_id
    if status := table.word(row, "status", "employment"):
        fields["status"] = status
    if "manager_id" in has:
        fields["manager_id"] = table.get(row, "manager_id", str)
    return fields


def _joined_name(table: Table, row: Row) -> str | None:
    first = table.get(row, "first_name", _name, required=True)
    last = table.get(row, "last_name", _name) or ""
    if not first:
        return first
    is_chinese = re.fullmatch(f"[{HAN}]+", last + first)
    return last + first if is_chinese else f"{first} {last}".strip()


def _office(company: Company, table: Table, cell: str) -> str:
    try:
        return company.find_office(table.mapped(cell))
    except Refusal as refusal:
        raise Refusal(
            '{why} Add it there, or use --map "{text}=OFFICE".', why=refusal.text, text=cell
        ) from None


def _name(cell: str) -> str:
    if re.search("[¡-©¬®-³µ¶¸¹¼-¿\ufffd]", cell):
        raise Refusal('"{text}" looks garbled. Give --encoding, such as cp950.', text=cell)
    return _one_line(cell)


def _one_line(cell: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", cell).split())

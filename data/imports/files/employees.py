"""Importing the list of employees."""

import re
from collections import defaultdict
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from data import people
from data.home.records import Records
from data.imports.files.roster import Roster, clean_id
from data.imports.files.table import Row, Table
from data.imports.plan import Plan, Write, write_of
from data.language.week import parse_week, write_week
from data.language.words import HAN, Refusal, Text, listed
from data.leave import corrections, storage
from data.people import accounts
from data.people.employee import Employee

_NEEDED = ("name", "email", "office", "hire_date")


def plan(records: Records, table: Table) -> Plan:
    before = Roster(people.everyone(records))
    today = {key: records.today(key) for key in records.company.offices}
    rows, after = _read(records, table, before, today)

    def has_left(employee: Employee) -> bool:
        return employee.has_left(today.get(employee.office) or records.today())

    missing = [e for i, e in before.by_id.items() if i not in rows and not has_left(e)]
    if table.choices.deactivate_missing:
        for employee in missing:
            yesterday = today.get(employee.office, records.today()) - timedelta(1)
            after[employee.employee_id] = replace(employee, end_date=yesterday)
    _read_managers(table, rows, after)
    rehired = [
        old
        for i, old in before.by_id.items()
        if old.end_date and (after[i].hire_date > old.end_date >= old.hire_date or has_left(old))
        if not has_left(after[i])
    ]
    fresh_start = _fresh_start(records, table, rehired, rows, after)
    _check_unique(table, rows, after, "email", [e for e in after.values() if not has_left(e)])
    _check_unique(table, rows, after, "slack_user_id", list(after.values()))
    _check_loops(table, rows, after)
    table.check()

    added = [e for i, e in after.items() if i not in before.by_id]
    changed = [after[i] for i, old in before.by_id.items() if after[i] != old]
    lines = [
        *table.lines,
        Text(
            "{added} to add, {changed} to change, {same} unchanged.",
            added=len(added),
            changed=len(changed),
            same=sum(after[i] == before.by_id.get(i) for i in rows),
        ),
        *(Text("Add {who}, hired {day}", who=_named(e), day=e.hire_date) for e in added[:5]),
        *(_difference(before.by_id[e.employee_id], e) for e in changed[:10]),
    ]
    warnings = []
    if missing:
        names = listed([_named(employee) for employee in missing], 50)
        warnings.append(
            Text("Not in this file, and will be marked as having left: {names}", names=names)
            if table.choices.deactivate_missing
            else Text("Not in this file, and kept (see --deactivate-missing): {names}", names=names)
        )
    if rehired:
        warnings.append(
            Text(
                "Rehired, so their old requests and roles do not come back: {names}",
                names=listed([_named(employee) for employee in rehired]),
            )
        )
    repinned = [e for e in changed if e.slack_user_id != before.by_id[e.employee_id].slack_user_id]
    writes = [
        # Pins are cleared first, so that two people can swap theirs.
        Write(
            "employees",
            ("employee_id", "slack_user_id"),
            [(e.employee_id, None) for e in repinned],
            "update",
        ),
        write_of("employees", map(people.to_row, changed), "update"),
        write_of("employees", map(people.to_row, sorted(added, key=_named)), "insert"),
        *fresh_start,
    ]
    touched = frozenset(e.employee_id for e in changed)
    audit = [("rehired", employee.employee_id, "") for employee in rehired]
    return Plan(
        "employees", lines, warnings, writes, records.revision(), touched, audit, table.mapping
    )


def _read(
    records: Records, table: Table, before: Roster, today: dict[str, date]
) -> tuple[dict[str, Row], dict[str, Employee]]:
    """Each person's row, and everyone as they would be, apart from their managers."""
    present = set(table.columns) | ({"name"} if "first_name" in table.columns else set())
    if any(not before.find(table.text(row, "employee_id")) for row in table.rows):
        lacking = [field for field in _NEEDED if field not in present]
        for field in lacking:
            table.require(field)
        if lacking:
            table.check()
    rows: dict[str, Row] = {}
    after = dict(before.by_id)
    for row in table.rows:
        employee_id = table.get(row, "employee_id", clean_id, required=True)
        known = _fields(records, table, row)
        status = table.word(row, "status", "employment")
        if employee_id is None:
            continue
        old = before.find(employee_id)
        if old and old.employee_id != employee_id and known.get("email", old.email) != old.email:
            why = Text(
                '"{id}" looks like {who}, but has another address.', id=employee_id, who=_named(old)
            )
            table.problem(row, why, "employee_id")
        employee_id = old.employee_id if old else employee_id
        if employee_id in rows:
            why = Text(
                "The same {field} is in row {row}.",
                field="employee_id",
                row=rows[employee_id].number,
            )
            table.problem(row, why)
        rows[employee_id] = row
        if any(known.get(field, "") is None for field in _NEEDED):
            # The row is refused already. A stand-in keeps its reports from being refused too.
            after.setdefault(
                employee_id,
                Employee(employee_id=employee_id, name="", email="", office="", hire_date=date.min),
            )
            continue
        new = replace(old, **known) if old else Employee(employee_id=employee_id, **known)
        new = _with_status(new, old, status, "end_date" in known, today.get(new.office, date.min))
        if new.end_date and new.end_date < new.hire_date and known.get("end_date") and not status:
            table.problem(row, Text("The end date is before the hire date."), "end_date")
        after[employee_id] = new
    return rows, after


def _fields(records: Records, table: Table, row: Row) -> dict[str, Any]:
    """What the row's columns say. An empty optional cell clears its value, except a Slack ID."""
    known: dict[str, Any] = {}
    has = table.columns
    if table.text(row, "name") or ("name" in has and "first_name" not in has):
        known["name"] = table.get(row, "name", _name, required=True)
    elif "first_name" in has:
        first = table.get(row, "first_name", _name, required=True)
        last = table.get(row, "last_name", _name) or ""
        is_chinese = re.fullmatch(f"[{HAN}]+", f"{last}{first}")
        known["name"] = first and (last + first if is_chinese else f"{first} {last}".strip())
    if "email" in has:
        known["email"] = table.get(row, "email", _email, required=True)
    if "office" in has:
        known["office"] = table.get(
            row, "office", lambda c: _office(records, table, c), required=True
        )
    if "hire_date" in has:
        known["hire_date"] = table.date(row, "hire_date", required=True)
    if "end_date" in has:
        known["end_date"] = table.date(row, "end_date")
    if "department" in has:
        known["department"] = table.get(row, "department", _one_line)
    if "work_days" in has:
        known["work_days"] = table.get(row, "work_days", lambda c: write_week(parse_week(c)))
    if slack_user_id := table.get(row, "slack_user_id", accounts.checked_id):
        known["slack_user_id"] = slack_user_id
    return known


def _with_status(
    new: Employee, old: Employee | None, status: str | None, has_end_date: bool, today: date
) -> Employee:
    if status == "left" and not new.end_date:
        since = old.end_date if old and old.has_left(today) else None
        return replace(new, end_date=since or today - timedelta(1))
    if new.end_date and status != "left":
        hired_again = new.hire_date > new.end_date and (status or not has_end_date)
        if hired_again or (status == "active" and not has_end_date and new.has_left(today)):
            return replace(new, end_date=None)
    return new


def _read_managers(table: Table, rows: dict[str, Row], after: dict[str, Employee]) -> None:
    if "manager_id" not in table.columns:
        return
    roster = Roster(after.values())

    def manager(cell: str) -> str:
        try:
            return roster.get(cell).employee_id
        except Refusal:
            raise Refusal(
                'No employee "{id}". A manager is given by ID or email, not by name.', id=cell
            ) from None

    for employee_id, row in rows.items():
        manager_id = table.get(row, "manager_id", manager)
        if manager_id != after[employee_id].manager_id:
            after[employee_id] = replace(after[employee_id], manager_id=manager_id)


def _fresh_start(
    records: Records,
    table: Table,
    rehired: list[Employee],
    rows: dict[str, Row],
    after: dict[str, Employee],
) -> list[Write]:
    """End a rehired person's old roles, reports, requests and, with new service, balances."""
    company = records.company
    named = {*company.hr.people, company.support.contact, company.support.alternative}
    named.update(office.contact for office in company.offices.values())
    closed, snapshots = [], []
    for old in rehired:
        who, new = old.employee_id, after[old.employee_id]
        sql = "SELECT 1 FROM slack_accounts WHERE slack_user_id = ? AND NOT is_member"
        pin = None if records.value(sql, new.slack_user_id) else new.slack_user_id
        after[who] = replace(new, roles_lapsed=who in named, slack_user_id=pin)
        for report in people.listed_under(records, who):
            if report.employee_id not in rows or "manager_id" not in table.columns:
                after[report.employee_id] = replace(after[report.employee_id], manager_id=None)
        for leave in storage.of_employee(records, who):
            if leave.holds_days and old.end_date and not leave.imported:
                ended = corrections.after_leaving(leave, old.end_date)
                closed += [{"id": leave.id} | storage.to_row(ended)] if ended != leave else []
        snapshots += [(who,)] if new.hire_date != old.hire_date else []
    return [
        write_of("leave", closed, "update"),
        Write("snapshots", ("employee_id",), snapshots, "delete"),
    ]


def _check_unique(
    table: Table,
    rows: dict[str, Row],
    after: dict[str, Employee],
    field: str,
    among: list[Employee],
) -> None:
    holders = defaultdict(list)
    for employee in among:
        if value := getattr(employee, field):
            holders[value].append(employee.employee_id)
    for first, *others in holders.values():
        for other in others:
            kept, clashing = (first, other) if other in rows else (other, first)
            if kept in rows:
                why = Text("The same {field} is in row {row}.", field=field, row=rows[kept].number)
            else:
                why = Text("{who} already has this {field}.", who=_named(after[kept]), field=field)
            if clashing in rows:
                table.problem(rows[clashing], why, field)


def _check_loops(table: Table, rows: dict[str, Row], after: dict[str, Employee]) -> None:
    cleared: set[str] = set()
    for start in rows:
        chain: dict[str, None] = {}
        at: str | None = start
        while at in after and at is not None and at not in cleared and at not in chain:
            chain[at] = None
            at = after[at].manager_id
        if at in chain and at is not None:
            loop = list(chain)[list(chain).index(at) :]
            why = Text(
                "A reporting loop: {loop}. Whoever is at the top has no manager.",
                loop=" → ".join([*loop[:20], at]),
            )
            table.problem(
                next((rows[i] for i in loop if i in rows), rows[start]), why, "manager_id"
            )
        cleared.update(chain)


def _office(records: Records, table: Table, cell: str) -> str:
    try:
        return records.company.find_office(table.mapped(cell))
    except Refusal as refusal:
        raise Refusal(
            '{why} Add it there, or use --map "{text}=OFFICE".', why=refusal.text, text=cell
        ) from None


def _email(cell: str) -> str:
    address = clean_id(cell).lower().removeprefix("mailto:")
    if not re.fullmatch(r"[^@\s,;<>]+@[^@\s,;<>]+\.[^@\s,;<>]+", address):
        raise Refusal('"{text}" is not an email address.', text=cell)
    return address


def _name(cell: str) -> str:
    if re.search("[¡-©¬®-³µ¶¸¹¼-¿\ufffd]", cell):
        raise Refusal('"{text}" looks garbled. Give --encoding, such as cp950.', text=cell)
    return _one_line(cell)


def _one_line(cell: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", cell).split())


def _named(employee: Employee) -> str:
    return f"{employee.employee_id} {employee.name}"


def _difference(old: Employee, new: Employee) -> Text:
    changes = [
        f"{field} {getattr(old, field) or '-'} → {getattr(new, field) or '-'}"
        for field in people.COLUMNS
        if getattr(old, field) != getattr(new, field)
    ]
    return Text("Change {who}: {changes}", who=_named(old), changes=changes)

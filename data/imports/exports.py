"""The records as tables: lists for HR, and copies in the columns that an import reads back."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, time
from fractions import Fraction
from functools import cache
from typing import Any, Literal

from data import people
from data.home.records import Records, optional_text
from data.imports.spreadsheets import Export, Format, write
from data.language.words import number, say
from data.leave import snapshots, storage
from data.leave.balance.account import expiry
from data.leave.balance.snapshot import Snapshot
from data.leave.balance.year_end import year_ends
from data.leave.calendar import Period
from data.leave.entitlement import period_of
from data.leave.hr_system import batches
from data.leave.hr_system.payroll import taken_in
from data.leave.loading import ledger_of
from data.people import overtime
from data.people.employee import Employee

__all__ = ["Export", "Format", "Subject", "audit_for_hr", "payroll", "table", "write", "year_end"]

Subject = Literal["employees", "balances", "leave", "overtime", "audit"]


def table(records: Records, subject: Subject, employee_id: str | None = None) -> Export:
    """Everyone's rows, or one person's."""
    makers = {
        "employees": _employees,
        "balances": _balances,
        "leave": _leave,
        "overtime": _overtime,
        "audit": _audit,
    }
    return makers[subject](records, employee_id)


def year_end(records: Records, staff: Sequence[Employee], *, on: date | None = None) -> Export:
    """Who carries, loses or is owed what, in days, for each person's leave year around `on`."""
    amounts = ("unused", "carries", "loses", "owed")
    columns = (
        "employee_id",
        "name",
        "office",
        "leave_type",
        "ends",
        "leaving",
        *amounts,
        "unit",
        "basis",
    )
    rows = []
    for person in staff:
        row: dict[str, Any] = dict.fromkeys(columns)
        row |= {"employee_id": person.employee_id, "name": person.name, "office": person.office}
        if person.office not in records.company.offices:
            rows.append(row)
            continue
        ledger = ledger_of(records, person)
        for end in year_ends(ledger, on or ledger.today):
            row = row | {
                "leave_type": end.leave_type,
                "ends": str(end.ends),
                "leaving": "yes" if end.is_leaving else "no",
                "unit": "days",
                "basis": end.basis,
            }
            for name in amounts:
                days = getattr(end, name)
                row[name] = None if days is None else number(days)
            rows.append(row)
    return Export(columns, rows)


def payroll(records: Records, month: Period, employee_id: str | None = None) -> Export:
    """`days` and `hours` are the same leave in two units."""
    columns = (
        "employee_id",
        "name",
        "office",
        "department",
        "month",
        "leave_type",
        "leave_name",
        "first_day",
        "last_day",
        "days",
        "hours",
    )
    rows = []
    for taken in taken_in(records, month):
        person = taken.employee
        if employee_id not in (None, person.employee_id):
            continue
        office = records.company.offices.get(person.office)
        names = records.company.leave_type(person.office, taken.leave_type).names
        rows.append(
            {
                "employee_id": person.employee_id,
                "name": person.name,
                "office": person.office,
                "department": person.department,
                "month": f"{month.start:%Y-%m}",
                "leave_type": taken.leave_type,
                "leave_name": say(names, office.language if office else "en"),
                "first_day": str(taken.first_day),
                "last_day": str(taken.last_day),
                "days": number(taken.days),
                "hours": None if taken.hours is None else number(taken.hours),
            }
        )
    return Export(columns, rows)


def audit_for_hr(records: Records, office: str, start: date, end: date) -> Export:
    """With names, and in the office's own time. Even the hour of a confidential case could
    tell who raised it, so those rows are left out."""
    zone = records.company.offices[office].time_zone if office in records.company.offices else UTC
    first, last = (
        datetime.combine(day, at, zone).astimezone(UTC).isoformat(timespec="seconds")
        for day, at in ((start, time.min), (end, time.max))
    )

    @cache
    def name_of(employee_id: str | None) -> str | None:
        person = people.find(records, employee_id)
        return person.name if person else None

    sql = "SELECT * FROM audit WHERE at BETWEEN ? AND ? AND actor != 'confidential' ORDER BY id"
    rows = []
    for row in records.rows(sql, first, last):
        at = datetime.fromisoformat(row["at"]).astimezone(zone).isoformat(" ")
        names = {"actor_name": name_of(row["actor"]), "name": name_of(row["employee_id"])}
        rows.append(dict(row) | names | {"at": at})
    columns = ("id", "at", "actor", "actor_name", "action", "employee_id", "name", "detail")
    return Export(columns, rows)


def _staff(records: Records, employee_id: str | None) -> list[Employee]:
    return [people.get(records, employee_id)] if employee_id else people.everyone(records)


def _employees(records: Records, employee_id: str | None) -> Export:
    columns = people.COLUMNS
    rows = map(people.to_row, _staff(records, employee_id))
    return Export(columns, [{name: row[name] for name in columns} for row in rows])


def _leave(records: Records, employee_id: str | None) -> Export:
    every = (
        storage.of_employee(records, employee_id) if employee_id else storage.of_everyone(records)
    )
    leave = [each for each in every if each.status != "replaced"]
    leave.sort(key=lambda each: (each.start, each.employee_id, each.reference, each.status))
    return Export(batches.COLUMNS, [row for each in leave for row in batches.export_rows(each)])


def _overtime(records: Records, employee_id: str | None) -> Export:
    rows = [
        {"employee_id": who, "date": day, "hours": number(hours, 9)}
        for who, day, hours in overtime.worked(records, employee_id)
    ]
    return Export(("employee_id", "date", "hours"), rows)


def _audit(records: Records, employee_id: str | None) -> Export:
    columns = ("id", "at", "actor", "action", "employee_id", "detail")
    sql = f"""SELECT {", ".join(columns)} FROM audit
              WHERE ?1 IS NULL OR ?1 IN (employee_id, actor) ORDER BY id"""
    return Export(columns, [dict(row) for row in records.rows(sql, employee_id)])


def _balances(records: Records, employee_id: str | None) -> Export:
    """The snapshots as they were imported. Today's figures would count the bot's leave twice."""
    columns = (
        "employee_id",
        "leave_type",
        "total",
        "used",
        "remaining",
        "carried_over",
        "unit",
        "expires",
        "as_of",
        "counts",
    )
    staff = {person.employee_id: person for person in _staff(records, employee_id)}
    held = (
        snapshots.of_employee(records, employee_id)
        if employee_id
        else snapshots.of_everyone(records)
    )
    return Export(
        columns, [row for each in held for row in _lots(records, staff[each.employee_id], each)]
    )


def _lots(records: Records, person: Employee, snapshot: Snapshot) -> list[dict[str, Any]]:
    lots = [replace(snapshot, remaining=lot.days, expires=lot.expires) for lot in snapshot.lots]
    return [_balance(records, person, each) for each in lots or [snapshot]]


def _balance(records: Records, person: Employee, snapshot: Snapshot) -> dict[str, Any]:
    office = records.company.office(person.office)
    kind = office.leave_type(snapshot.leave_type)
    snapshot = snapshot.in_days_of(office.hours_a_day)
    scale = office.hours_a_day if snapshot.unit == "hours" else 1

    def amount(days: Fraction | None) -> float | None:
        return None if days is None else number(days * scale, 9)

    remaining = snapshot.remaining
    expires = expiry(office, period_of(office, kind, person.hire_date, snapshot.as_of), snapshot)
    has_expired = expires is not None and expires < snapshot.as_of
    if has_expired and snapshot.carried_over and snapshot.total:
        # On import, `remaining` is assumed to exclude expired days. This one still has them.
        remaining = None
    return {
        "employee_id": snapshot.employee_id,
        "leave_type": snapshot.leave_type,
        "total": amount(snapshot.total),
        "used": amount(snapshot.used),
        "remaining": amount(remaining),
        "carried_over": amount(snapshot.carried_over),
        "unit": snapshot.unit,
        "expires": optional_text(snapshot.expires),
        "as_of": str(snapshot.as_of),
        "counts": "booked" if snapshot.counts_booked else "taken",
    }

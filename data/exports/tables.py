"""The records as tables: lists for HR, and copies in the columns that an import reads back."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, tzinfo
from fractions import Fraction
from typing import Any, Literal, get_args

from data import people
from data.exports.readable import OVERTIME_PAY, PAYOUT, paid_out
from data.exports.spreadsheets import Export
from data.giving_way import giving_way
from data.home.records import Records
from data.language.words import Language, number, say
from data.leave import held
from data.leave.balance.year_end import YearEnd, ends_in_year, year_ends
from data.leave.calendar import Period
from data.leave.hr_system import batches
from data.leave.hr_system.payroll import OVERTIME
from data.leave.hr_system.payroll_files import File
from data.leave.loading import calendar_of, ledger_of
from data.leave.request import Leave
from data.leave.storage import people_away_between
from data.leave.totals import Taken, added_up, totals
from data.people import overtime
from data.people.employee import Employee
from data.privacy import audit, every_table
from data.requests import storage as other_requests

Subject = Literal["employees", "balances", "leave", "overtime", "requests", "audit"]
# Named here, so that whatever else comes to be held on people stays out of HR's copy.
_FOR_HR = (
    *get_args(Subject),
    "leave_notes",
    "adjustments",
    "earlier_working_weeks",
    "earlier_terms",
    "deferrals",
)
_RECONCILED = ("opening", "earned", "adjusted", "taken", "lapsed", "paid", "closing")
_WHO = ("employee_id", "name", "office", "department")
_TAKEN = ("leave_type", "leave_name", "first_day", "last_day", "days", "hours")
_PAYROLL = (*_WHO, "month", *_TAKEN, "pay", "kind", "corrects")


def table(records: Records, subject: Subject, employee_id: str | None = None) -> Export:
    """Everyone's rows, or one person's."""
    match subject:
        case "employees":
            staff = [people.get(records, employee_id)] if employee_id else people.everyone(records)
            return Export(people.COLUMNS, [people.export_row(person) for person in staff])
        case "balances":
            return Export(held.BALANCE_COLUMNS, held.balance_rows(records, employee_id))
        case "leave":
            return Export(batches.COLUMNS, held.leave_rows(records, employee_id))
        case "overtime":
            columns = ("employee_id", "date", "hours")
            return Export(columns, overtime.export_rows(records, employee_id))
        case "requests":
            return requests(records, employee_id)
        case "audit":
            return Export(audit.COLUMNS, audit.in_full(records, employee_id))


def requests(records: Records, employee_id: str | None, language: Language = "en") -> Export:
    """With a column for each field that any of them has."""
    rows = other_requests.export_rows(records, employee_id, language)
    return Export(list(rows[0]) if rows else other_requests.COLUMNS, rows)


def year_end(
    records: Records, staff: Sequence[Employee], *, on: date | None = None, year: int | None = None
) -> Export:
    """Who carries, loses or is owed what, in days: in each person's leave year around `on`, or
    in all that ends in a calendar `year`."""
    who, amounts = ("employee_id", "name", "office"), ("unused", "carries", "loses", "owed")
    columns = (
        *who,
        "leave_type",
        "ends",
        "leaving",
        *amounts,
        "unit",
        "basis",
        "moving",
        *_RECONCILED,
    )
    rows = []
    for person in giving_way(staff):
        blank = dict.fromkeys(columns) | {name: getattr(person, name) for name in who}
        if person.office not in records.company.offices:
            rows.append(blank)
            continue
        ledger = ledger_of(records, person)
        for end in ends_in_year(ledger, year) if year else year_ends(ledger, on or ledger.today):
            row = blank | {
                "office": end.office,
                "leave_type": end.leave_type,
                "ends": str(end.ends),
                "leaving": "yes" if end.is_leaving else "no",
                "moving": "yes" if end.is_moving else "no",
                "unit": "days",
                "basis": end.basis,
            }
            row |= {name: _figure(getattr(end, name)) for name in amounts}
            rows.append(row | _reconciled(end))
    return Export(columns, rows)


def payroll(records: Records, file: File) -> Export:
    """`days` and `hours` are the same leave in two units."""
    rows = []
    for line in giving_way(file.lines):
        is_correction = line.month != file.month
        kind = "payout" if line.is_payout else "leave"
        if line.leave_type == OVERTIME:
            kind = "overtime"
        row = _taken(records, line, is_payout=line.is_payout) | {
            "month": f"{file.month:%Y-%m}",
            "pay": _figure(line.pay),
            "kind": "correction" if is_correction else kind,
            "corrects": f"{line.month:%Y-%m}" if is_correction else None,
        }
        rows.append({name: row[name] for name in _PAYROLL})
    return Export(_PAYROLL, rows)


def waiting(records: Records, requests: Sequence[Leave], month: Period) -> Export:
    """Each request's days in the month."""
    rows = []
    for leave in giving_way(requests):
        person = people.get(records, leave.employee_id)
        calendar = (
            calendar_of(records, person) if person.office in records.company.offices else None
        )
        days = [(leave, day) for day in leave.kept if day.on in month]
        row = _taken(records, added_up(records, person, calendar, days))
        rows.append(row | {"request_id": leave.reference})
    return Export((*_WHO, *_TAKEN, "request_id"), rows)


def totals_between(records: Records, during: Period, employee_id: str | None = None) -> Export:
    away = [employee_id] if employee_id else people_away_between(records, during.start, during.end)
    found = totals(records, (people.get(records, each) for each in sorted(away)), during)
    rows = [_taken(records, taken) | {"spells": spells} for taken, spells in found]
    return Export((*_WHO, *_TAKEN, "spells"), rows)


def audit_for_hr(records: Records, office: str, start: date, end: date) -> Export:
    """In the office's own time."""
    zone = zone_of(records, office)
    first, last = (
        datetime.combine(day, at, zone).astimezone(UTC).isoformat(timespec="seconds")
        for day, at in ((start, time.min), (end, time.max))
    )
    rows = audit.for_hr(records, first=first, last=last)
    return Export(audit.COLUMNS, _at_local_time(rows, zone))


def person_for_hr(records: Records, office: str, person: Employee) -> dict[str, Export]:
    """Their records by subject, without what is empty, and without their chats and cases."""
    everything = every_table.everything_on(records, person)
    trail = audit.of_person_for_hr(records, person)
    everything["audit"] = _at_local_time(trail, zone_of(records, office))
    tables = {}
    for subject in _FOR_HR:
        if rows := everything[subject]:
            columns = [x for x in rows[0] if any(row[x] not in (None, "") for row in rows)]
            theirs = [{"employee_id": person.employee_id} | row for row in rows]
            tables[subject] = Export(columns, theirs)
    return tables


def _taken(records: Records, taken: Taken, *, is_payout: bool = False) -> dict[str, Any]:
    person = people.get(records, taken.employee_id)
    office = records.company.offices.get(taken.office)
    names: object = records.company.leave_type(taken.office, taken.leave_type).names
    if taken.leave_type == OVERTIME:
        names = OVERTIME_PAY
    return {name: getattr(person, name) for name in _WHO} | {
        "office": taken.office,
        "leave_type": taken.leave_type + (PAYOUT if is_payout else ""),
        "leave_name": say(
            paid_out(names) if is_payout else names, office.language if office else "en"
        ),
        "first_day": str(taken.first_day),
        "last_day": str(taken.last_day),
        "days": number(taken.days),
        "hours": _figure(taken.hours),
    }


def _reconciled(end: YearEnd) -> dict[str, float | None]:
    if end.movements is None:
        return {}
    moved = end.movements
    amounts = moved.opening, moved.earned, moved.adjusted, moved.taken, end.lapsed, end.paid
    return dict(zip(_RECONCILED, map(_figure, (*amounts, end.carries)), strict=True))


def _figure(amount: Fraction | None) -> float | None:
    return None if amount is None else number(amount)


def zone_of(records: Records, office: str) -> tzinfo:
    return records.company.offices[office].time_zone if office in records.company.offices else UTC


def _at_local_time(rows: list[dict[str, Any]], zone: tzinfo) -> list[dict[str, Any]]:
    return [
        row | {"at": datetime.fromisoformat(row["at"]).astimezone(zone).isoformat()}
        for row in giving_way(rows)
    ]

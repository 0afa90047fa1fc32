"""A person's calendar and ledger, from the records."""

from datetime import date

from data.home.records import Records
from data.language.week import parse_week
from data.leave import adjustments, deferrals, snapshots, storage
from data.leave.balance.ledger import Ledger
from data.leave.calendar import DAY, Calendar, Terms
from data.people.employee import Employee


def closures(records: Records, office: str) -> dict[date, str]:
    rows = records.rows("SELECT day, name FROM days_off WHERE office = ?", office)
    return {date.fromisoformat(row["day"]): row["name"] for row in rows}


def office_calendar(records: Records, key: str) -> Calendar:
    return calendar_of(
        records, Employee(employee_id="", name="", email="", office=key, hire_date=date.min)
    )


def calendar_of(records: Records, employee: Employee) -> Calendar:
    office = records.company.office(employee.office)
    changes = {date.min}
    for earlier in (employee.earlier_offices, employee.earlier_weeks, employee.earlier_allowances):
        changes.update(until + DAY for until, _ in earlier)
    for key in {_office_on(records, employee, day) for day in changes}:
        new_weeks = [x.until + DAY for x in records.company.office(key).earlier if x.work_days]
        changes.update(day for day in new_weeks if _office_on(records, employee, day) == key)
    return Calendar(
        office=office.on(records.today(employee.office)) if office.earlier else office,
        terms=tuple(_terms(records, employee, since) for since in sorted(changes)),
    )


class Calendars:
    """For work on many people, most of whom share one."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self._by_terms: dict[object, Calendar] = {}

    def of(self, employee: Employee) -> Calendar:
        terms = employee.terms
        if terms not in self._by_terms:
            self._by_terms[terms] = calendar_of(self._records, employee)
        return self._by_terms[terms]


def ledger_of(records: Records, employee: Employee, today: date | None = None) -> Ledger:
    return Ledger(
        employee=employee,
        calendar=calendar_of(records, employee),
        leave=storage.of_employee(records, employee.employee_id),
        snapshots=snapshots.of_employee(records, employee.employee_id),
        adjustments=adjustments.of_employee(records, employee.employee_id),
        deferrals=deferrals.of_employee(records, employee.employee_id),
        latest_import=snapshots.latest_date(records),
        hrbot_is_the_record=not records.company.has_an_hr_system,
        offices=records.company.offices,
        today=today or records.today(employee.office),
    )


def _terms(records: Records, employee: Employee, since: date) -> Terms:
    key = _office_on(records, employee, since)
    office = records.company.office(key)
    office_week = office.on(since).work_days
    return Terms(
        since=since,
        office_key=key,
        office=office,
        closures=closures(records, key),
        office_week=parse_week(office_week),
        week=parse_week(employee.work_days_on(since) or office_week),
        own_days=employee.annual_days_on(since),
    )


def _office_on(records: Records, employee: Employee, day: date) -> str:
    """Today's stands in for one that has been removed."""
    key = employee.office_on(day)
    return key if key in records.company.offices else employee.office

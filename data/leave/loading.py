"""A person's calendar and ledger, from the records."""

from datetime import date

from data.home.records import Records
from data.language.week import parse_week
from data.leave import adjustments, snapshots, storage
from data.leave.balance.ledger import Ledger
from data.leave.calendar import Calendar
from data.people.employee import Employee


def closures(records: Records, office: str) -> dict[date, str]:
    rows = records.rows("SELECT day, name FROM days_off WHERE office = ?", office)
    return {date.fromisoformat(row["day"]): row["name"] for row in rows}


def office_calendar(records: Records, key: str) -> Calendar:
    office = records.company.office(key)
    return Calendar(
        office=office, week=parse_week(office.work_days), closures=closures(records, key)
    )


def calendar_of(records: Records, employee: Employee) -> Calendar:
    office = records.company.office(employee.office)
    earlier = [
        (until, parse_week(week or office.work_days)) for until, week in employee.earlier_weeks
    ]
    return Calendar(
        office=office,
        week=parse_week(employee.work_days or office.work_days),
        earlier_weeks=tuple(earlier),
        closures=closures(records, employee.office),
    )


def ledger_of(records: Records, employee: Employee, today: date | None = None) -> Ledger:
    return Ledger(
        employee=employee,
        calendar=calendar_of(records, employee),
        leave=storage.of_employee(records, employee.employee_id),
        snapshots=snapshots.of_employee(records, employee.employee_id),
        adjustments=adjustments.of_employee(records, employee.employee_id),
        latest_import=snapshots.latest_date(records),
        hrbot_is_the_record=not records.company.has_an_hr_system,
        today=today or records.today(employee.office),
    )

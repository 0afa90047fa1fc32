"""A month's approved leave, by person and type. Leave that crosses the month's edge is split."""

import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from data import people
from data.giving_way import giving_way
from data.home.records import Records
from data.language.week import length
from data.language.words import Refusal
from data.leave import storage
from data.leave.calendar import DAY, Period, add_months
from data.leave.day import Day, total
from data.leave.loading import calendar_of
from data.leave.request import Leave
from data.people.employee import Employee


@dataclass(frozen=True, kw_only=True)
class Taken:
    employee: Employee
    office: str  # Theirs on those days.
    leave_type: str
    first_day: date
    last_day: date
    days: Fraction
    hours: Fraction | None  # None if their office has left company.toml.


def month_of(written: str) -> Period:
    if not re.fullmatch(r"(19|20)\d\d-(0[1-9]|1[0-2])", written, re.ASCII):
        raise Refusal("Give the month as YYYY-MM, such as 2026-03.")
    first = date.fromisoformat(f"{written}-01")
    return Period(first, add_months(first, 1) - DAY)


def taken_in(records: Records, month: Period) -> list[Taken]:
    """Leavers too, up to their last day."""
    grouped = defaultdict(list)
    for leave in storage.everyones_between(records, month.start, month.end, status="approved"):
        grouped[leave.employee_id, leave.leave_type].append(leave)
    found = []
    for (employee_id, leave_type), requests in giving_way(sorted(grouped.items())):
        employee = people.get(records, employee_id)
        by_office = defaultdict(list)
        for leave in requests:
            for day in leave.kept:
                if day.on in month and day.on <= employee.as_employed_on(day.on).last_day:
                    by_office[employee.office_on(day.on)].append((leave, day))
        for office, days in by_office.items():
            found.append(
                Taken(
                    employee=employee,
                    office=office,
                    leave_type=leave_type,
                    first_day=min(day.on for _, day in days),
                    last_day=max(day.on for _, day in days),
                    days=total(day for _, day in days),
                    hours=_hours(records, employee, office, days),
                )
            )
    return found


def undecided_in(records: Records, month: Period) -> int:
    """How many requests could still add to the month."""
    waiting = storage.everyones_between(records, month.start, month.end, status="pending")
    return sum(any(day.on in month for day in leave.kept) for leave in waiting)


def _hours(
    records: Records, employee: Employee, key: str, days: list[tuple[Leave, Day]]
) -> Fraction | None:
    """Working hours missed. Leave that is counted in calendar days misses none at a weekend."""
    office = records.company.offices.get(key)
    if office is None or employee.office not in records.company.offices:
        return None
    every_day = office.leave_type(days[0][0].leave_type).calendar_days
    calendar = calendar_of(records, employee) if every_day else None
    hours = Fraction()
    for leave, day in days:
        missed = day.amount
        if calendar:
            worked = calendar.works(day.on)
            missed = min(missed, length(worked)) if worked else Fraction()
        hours += missed * (leave.hours_a_day or office.hours_a_day)
    return hours

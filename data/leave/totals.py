"""The leave that was taken between two dates, in days, hours and spells."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from data.giving_way import giving_way
from data.home.records import Records
from data.language.week import length
from data.leave import storage
from data.leave.calendar import Calendar, Period
from data.leave.day import Day, total
from data.leave.loading import Calendars
from data.leave.request import Leave
from data.leave.spells import spells
from data.people.employee import Employee


@dataclass(frozen=True, kw_only=True)
class Taken:
    employee_id: str
    office: str  # Theirs on those days.
    leave_type: str
    first_day: date
    last_day: date
    days: Fraction
    hours: Fraction | None  # None if their office has left company.toml.


def days_taken(
    employee: Employee, leave: Iterable[Leave], during: Period
) -> Iterator[tuple[Leave, Day]]:
    """Those that are approved and stand. A leaver's count up to their last day."""
    for each in leave:
        if each.status == "approved" and each.start <= during.end and during.start <= each.end:
            for day in each.kept:
                if day.on in during and day.on <= employee.as_employed_on(day.on).last_day:
                    yield each, day


def added_up(
    records: Records,
    employee: Employee,
    calendar: Calendar | None,
    days: Sequence[tuple[Leave, Day]],
) -> Taken:
    """Of one type. Leave that is counted in calendar days misses no hours at a weekend."""
    hours: list[Fraction] = []
    for leave, day in days:
        office = records.company.offices.get(employee.office_on(day.on))
        if office and calendar:
            missed = day.amount
            if office.leave_type(leave.leave_type).calendar_days:
                worked = calendar.works(day.on)
                missed = min(missed, length(worked)) if worked else Fraction()
            hours.append(missed * (leave.hours_a_day or office.hours_a_day))
    last_day = max(day.on for _, day in days)
    return Taken(
        employee_id=employee.employee_id,
        office=employee.office_on(last_day),
        leave_type=days[0][0].leave_type,
        first_day=min(day.on for _, day in days),
        last_day=last_day,
        days=total(day for _, day in days),
        hours=sum(hours, Fraction()) if len(hours) == len(days) else None,
    )


def totals(
    records: Records, staff: Iterable[Employee], during: Period
) -> Iterator[tuple[Taken, int | None]]:
    """By person and type, each with its number of spells."""
    calendars = Calendars(records)
    for person in giving_way(staff):
        leave = storage.approved_between(records, person.employee_id, during.start, during.end)
        calendar = calendars.of(person) if person.office in records.company.offices else None
        by_type = defaultdict(list)
        for each, day in days_taken(person, leave, during):
            by_type[each.leave_type].append((each, day))
        for key, days in sorted(by_type.items()):
            count, dates = None, {day.on for _, day in days}
            if calendar:
                # A whole day of other leave is no return to work.
                away = [each for each in leave if each.leave_type == key or each.part == "day"]
                count = sum(any(x.on in dates for x in spell) for spell in spells(calendar, away))
            yield added_up(records, person, calendar, days), count

"""Sick or protected leave takes the days that it shares with annual leave, which comes back."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from data.home.company import ANNUAL, Office
from data.leave.calendar import Calendar
from data.leave.day import HALF, Day, Stamp, clashes, shared, total
from data.leave.request import Leave

_NAMES = ("sick", "sick leave", "病假")


def sick_type(office: Office) -> str | None:
    return next(filter(None, map(office.find_leave_type, _NAMES)), None)


def is_sick_leave(office: Office, leave_type: str) -> bool:
    return any(office.find_leave_type(name) == leave_type for name in _NAMES)


def takes_holiday(office: Office, leave_type: str) -> bool:
    kind = office.leave_type(leave_type)
    is_protected = leave_type != ANNUAL and bool(kind.protected or kind.keeps_annual_leave)
    return is_protected or is_sick_leave(office, leave_type)


def is_holiday(leave: Leave) -> bool:
    return leave.leave_type == ANNUAL and leave.status == "approved"


def sick_days(office: Office, leave: Iterable[Leave]) -> list[Day]:
    approved = (each for each in leave if each.status == "approved")
    return [day for x in approved if takes_holiday(office, x.leave_type) for day in x.kept]


def without_sick_days(holiday: Leave, sick: Sequence[Day], *, known: Stamp | None = None) -> Leave:
    """`known` is since when the HR system has had this. Without it, a batch will tell it."""
    days, remainders = [], []
    for day in holiday.days:
        if not day.dropped and clashes(day, sick):
            if rest := remainder(day, sick):
                rest = rest.as_an_addition()
                remainders.append(rest.marked_as_entered(known) if day.entered and known else rest)
            day = day.taken_by_sickness(known)
        days.append(day)
    if tuple(days) == holiday.days:
        return holiday
    return replace(holiday, days=(*days, *remainders)).without(())


def remainder(day: Day, sick: Sequence[Day]) -> Day | None:
    """What is still holiday on a day that sick leave has a part of."""
    same_date = [each for each in sick if each.on == day.on]
    if not clashes(day, same_date):
        return day
    if day.extent and all(each.extent for each in same_date):
        left = day.amount - sum((shared(day, each) for each in same_date), Fraction())
    else:
        left = min(day.amount, 1 - total(same_date))
    if left <= 0:
        return None
    parts = [each.part for each in same_date]
    if day.part == "day" and parts == ["morning"]:
        return replace(day, amount=left, part="afternoon", starts=HALF)
    if day.part == "day" and parts == ["afternoon"]:
        return replace(day, amount=left, part="morning", starts=Fraction())
    return replace(day, amount=left, part="hours", starts=None)


def counted_around(row: Leave, sick: Sequence[Day], calendar: Calendar) -> Leave:
    """Leave as an HR system lists it, without the days that sick leave has.

    Some HR systems have taken those days off its amount already. Then the amount stands,
    and lies on the other days of its range.
    """
    if not (sick and is_holiday(row)) or not any(clashes(day, sick) for day in row.days):
        return row
    entered = row.days[0].entered
    worked = [
        day.seen_in_the_hr_system(entered) if entered else day
        for day in calendar.days(row.start, row.end, "day" if row.part == "hours" else row.part)
    ]
    free = _remainders(worked, sick)
    if row.cost > total(free):
        return replace(row, days=tuple(_remainders(row.days, sick)))
    days, left = [], row.cost
    for day in free:
        if left >= day.amount:
            days.append(day)
        elif left > 0:
            days.append(replace(day, amount=left, part="hours", starts=None))
        left -= day.amount
    return replace(row, days=tuple(days))


def _remainders(days: Sequence[Day], sick: Sequence[Day]) -> list[Day]:
    return [rest for day in days if (rest := remainder(day, sick))]


def with_days_back(holiday: Leave, held: Sequence[Day]) -> Leave:
    """After sick leave is withdrawn, the holiday stands again wherever `held` leaves it room."""
    days = list(holiday.days)
    for i, day in enumerate(holiday.days):
        if not days[i].was_sick or clashes(day, held):
            continue
        for j, other in enumerate(days):  # What was left of the day gives way to the whole.
            if other.on == day.on:
                days[j] = other.cancelled()
        if day.removed:
            days.append(day.as_an_addition())
        else:
            days[i] = day.restored()
    if tuple(days) == holiday.days:
        return holiday
    away = [holiday.start, holiday.end, *(day.on for day in days if not day.dropped)]
    return replace(holiday, days=tuple(days), status="approved", start=min(away), end=max(away))

"""Sick leave in a history file takes its days from annual leave, as the file stands."""

from collections.abc import Sequence
from dataclasses import replace

from data.leave import sickness
from data.leave.calendar import Calendar
from data.leave.day import Day, clashes, total
from data.leave.request import Leave


def around_sick_days(row: Leave, sick: Sequence[Day], calendar: Calendar) -> Leave:
    """A row without the days that sick leave has.

    Some HR systems have taken those days off the row's amount already. Then the amount stands,
    and lies on the other days of its range.
    """
    if not sickness.is_holiday(row) or not any(clashes(day, sick) for day in row.days):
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
    return [rest for day in days if (rest := sickness.remainder(day, sick))]

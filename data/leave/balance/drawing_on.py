"""The leave that draws on one balance."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction

from data.home.company import Office
from data.home.leave_type import LeaveType
from data.language.week import days_a_week
from data.leave.balance.pot import ZERO
from data.leave.balance.snapshot import Snapshot
from data.leave.calendar import Calendar
from data.leave.day import Day
from data.leave.request import Leave


def charged_to(office: Office, leave_type: str) -> list[str]:
    other = office.leave_type(leave_type).counts_against
    return [leave_type, other] if other else [leave_type]


def leave_drawing_on(office: Office, leave_type: str, leave: list[Leave]) -> list[Leave]:
    """Its own, and that of the types that count against it."""
    found = []
    for key in dict.fromkeys(each.leave_type for each in leave):
        if leave_type in charged_to(office, key):
            of_this_type = [each for each in leave if each.leave_type == key]
            free = ZERO if key == leave_type else office.leave_type(key).counts_after_days
            found += _beyond(free, of_this_type) if free else of_this_type
    return found


def _beyond(free: Fraction, leave: list[Leave]) -> list[Leave]:
    """Without the first days of each calendar year."""
    left: dict[int, Fraction] = defaultdict(lambda: free)
    found = []
    for each in sorted(leave, key=lambda each: (each.status != "approved", each.start)):
        days = []
        for day in each.kept if each.holds_days else ():
            spared = min(left[day.on.year], day.amount)
            left[day.on.year] -= spared
            if day.amount > spared:
                days.append(replace(day, amount=day.amount - spared))
        found.append(replace(each, days=tuple(days)))
    return found


def undated(
    kind: LeaveType, calendar: Calendar, figures: Snapshot, leave: list[Leave]
) -> list[Leave]:
    """What HR's figures say was used, beyond the leave that is known, as leave on their date.
    A window has no other way to count it."""
    used = figures.used
    # An HR system has nothing left of an event that has not happened.
    is_telling = figures.remaining or figures.total or kind.period == "rolling_year"
    if used is None and figures.remaining is not None and is_telling:
        allowed = figures.total or kind.amount(days_a_week(calendar.week_on(figures.as_of)))
        used = (allowed or ZERO) - figures.remaining
    year = [day for each in leave for day in each.days if (figures.as_of - day.on).days <= 366]
    unknown = (used or ZERO) - sum((day.amount for day in year if figures.includes(day)), ZERO)
    if unknown <= 0:
        return []
    on = figures.as_of
    return [
        Leave(
            id=-1,
            employee_id=figures.employee_id,
            leave_type=figures.leave_type,
            start=on,
            end=on,
            part="day",
            status="approved",
            days=(Day(on, unknown),),
            imported=True,
        )
    ]

"""The days that a request comes to, on the calendar as it is now."""

from dataclasses import replace
from fractions import Fraction

from data.home.leave_type import LeaveType
from data.language.week import Part
from data.language.words import Refusal
from data.leave import clock
from data.leave.calendar import Calendar, dates
from data.leave.day import HALF, Day
from data.leave.request import Leave

_HALVES: dict[tuple[Fraction, Fraction], Part] = {
    (Fraction(0), HALF): "morning",
    (HALF, Fraction(1)): "afternoon",
}


def kind_of(calendar: Calendar, leave: Leave) -> LeaveType:
    return calendar.kind_on(leave.leave_type, leave.start)


def days_asked(calendar: Calendar, leave: Leave, hours: Fraction | None) -> tuple[Day, ...]:
    days = calendar.days(leave.start, leave.end, leave.part, hours, kind=kind_of(calendar, leave))
    wanted = (day for day in days if day.on not in leave.given_back)
    return tuple(cut for day in wanted if (cut := _within_its_times(calendar, leave, day)))


def on_its_weekdays(leave: Leave) -> Leave:
    """From the first of them to the last, with every other date left out."""
    if not leave.only_on:
        return leave
    if leave.start_time or leave.end_time:
        raise Refusal("Leave on only some weekdays can be whole days or half days.")
    wanted = [day for day in dates(leave.start, leave.end) if day.weekday() in leave.only_on]
    if not wanted:
        raise Refusal("None of those dates is on those weekdays.")
    others = (day for day in dates(wanted[0], wanted[-1]) if day.weekday() not in leave.only_on)
    return replace(leave, start=wanted[0], end=wanted[-1], given_back=tuple(others))


def _within_its_times(calendar: Calendar, leave: Leave, day: Day) -> Day | None:
    office = calendar.office_on(day.on)
    start_time, end_time = leave.times_on(day.on)
    if day.extent is None:
        return day
    starts, ends = day.extent
    if start_time:
        starts = max(starts, clock.position(office, start_time))
    if end_time:
        ends = min(ends, clock.position(office, end_time))
    if ends <= starts:
        return None
    if (starts, ends) == day.extent:
        return day
    part = _HALVES.get((starts, ends), "hours")
    return replace(day, amount=ends - starts, part=part, starts=starts)

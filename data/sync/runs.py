"""Cutting a request's days into the runs that an HR system can hold as one record each."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from data.leave.calendar import DAY, Calendar, dates
from data.leave.day import Day
from data.leave.request import Leave
from data.sync.remote import Entry


def extent(day: Day, calendar: Calendar) -> tuple[Fraction, Fraction]:
    """Where it lies in the person's day. Hours at no stated time are put at the start."""
    if day.part == calendar.works(day.on):  # As is the morning of someone who works only that.
        return Fraction(), Fraction(1)
    return day.extent or (Fraction(), day.amount)


def cut(leave: Leave, days: Iterable[Day], calendar: Calendar) -> list[list[Day]]:
    """A run is unbroken absence: only its first and last days may be parts."""
    runs: list[list[Day]] = []
    for day in sorted(days, key=lambda each: (each.on, extent(each, calendar))):
        if runs and _follows(runs[-1][-1], day, leave, calendar):
            runs[-1].append(day)
        else:
            runs.append([day])
    return runs


def days_within(leave: Leave, entry: Entry) -> list[Day]:
    """Those that the HR system is thought to have, and that may be part of this record."""
    return [
        day
        for day in sorted(leave.days, key=lambda each: each.on)
        if day.entered is not None
        and day.removed is None
        and entry.start <= day.on <= entry.end
        and not is_other_half(entry.part, [day])
    ]


def is_other_half(part: str, days: Sequence[Day]) -> bool:
    return any({part, day.part} == {"morning", "afternoon"} for day in days)


def _follows(before: Day, day: Day, leave: Leave, calendar: Calendar) -> bool:
    if before.on == day.on or extent(before, calendar)[1] < 1 or extent(day, calendar)[0] > 0:
        return False
    others = {each.on for each in leave.days}
    between = dates(before.on + DAY, day.on - DAY)
    return not any(on in others or calendar.works(on) for on in between)

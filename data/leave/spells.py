"""Runs of absence with no day at work in between, across requests."""

from collections.abc import Iterable

from data.leave.calendar import DAY, Calendar, dates
from data.leave.day import Day
from data.leave.request import Leave


def spells(calendar: Calendar, leave: Iterable[Leave]) -> list[list[Day]]:
    """Each spell's kept days, in order."""
    found: list[list[Day]] = []
    for day in sorted((day for each in leave for day in each.kept), key=lambda day: day.on):
        if not found or any(map(calendar.works, dates(found[-1][-1].on + DAY, day.on - DAY))):
            found.append([])
        found[-1].append(day)
    return found

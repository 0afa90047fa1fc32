"""Runs of absence with no day at work in between, however many requests they took."""

from collections.abc import Iterable
from datetime import date

from data.leave.calendar import DAY, Calendar, dates
from data.leave.day import Day
from data.leave.request import Leave


def spells(calendar: Calendar, leave: Iterable[Leave]) -> list[list[Day]]:
    found: list[list[Day]] = []
    for day in sorted((day for each in leave for day in each.kept), key=lambda day: day.on):
        if found and not works_between(calendar, found[-1][-1].on, day.on):
            found[-1].append(day)
        else:
            found.append([day])
    return found


def works_between(calendar: Calendar, after: date, before: date) -> bool:
    return any(calendar.works(day) for day in dates(after + DAY, before - DAY))

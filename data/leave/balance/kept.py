"""Annual leave that family leave or long sickness kept someone from taking, and so carries over."""

from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from itertools import takewhile
from typing import Literal

from data.language.week import days_a_week
from data.leave.balance.account import Account
from data.leave.balance.pot import ZERO
from data.leave.balance.snapshot import Lot
from data.leave.calendar import DAY, Calendar, Period, add_months
from data.leave.day import total
from data.leave.entitlement import entitlement
from data.leave.spells import spells, works_between
from data.leave.years import Year

LONG = 28  # Days on end without work.
MONTHS_FOR_ALL, MONTHS_FOR_SOME_WEEKS = 12, 18  # After the year's end: SI 2023/1426.


@dataclass(frozen=True, kw_only=True)
class Absence:
    period: Period
    is_long: bool
    keeps: Fraction | Literal["all"]
    most: Fraction | None  # The working days that it took of this year, if it keeps no more.


def absences(account: Account, year: Year) -> list[Absence]:
    """A long one that runs to the year's end left no time for any leave. One that is only long,
    or only at the end, stood in the way of as many days as it took."""
    end, calendar = year.theirs.end, account.calendar
    types = calendar.office_on(end).on(end).leave_types
    keeps = {key: x.keeps_annual_leave for key, x in types.items() if x.keeps_annual_leave}
    near = Period(year.theirs.start - LONG * DAY, end + LONG * DAY)
    leave = [
        each
        for each in account.other_leave
        if each.leave_type in keeps and each.status == "approved"
        if near.overlap(Period(each.start, each.end)).days
    ]
    found = []
    for how_much in {keeps[each.leave_type] for each in leave}:
        for spell in spells(calendar, (x for x in leave if keeps[x.leave_type] == how_much)):
            period = Period(spell[0].on, spell[-1].on)
            missed = total(x for x in spell if x.on in year.theirs and calendar.works(x.on))
            is_long = _days_from_work(calendar, period) >= LONG
            is_last = not works_between(calendar, period.end, end + DAY)
            if missed and (is_long or is_last):
                most = None if is_long and is_last else missed
                found.append(Absence(period=period, is_long=is_long, keeps=how_much, most=most))
    return found


def _days_from_work(calendar: Calendar, period: Period) -> int:
    """With the days off on each side, so that four weeks are four weeks for a part-timer too."""
    before = (period.start - n * DAY for n in range(1, 8))
    after = (period.end + n * DAY for n in range(1, 8))
    free = [list(takewhile(lambda day: not calendar.works(day), x)) for x in (before, after)]
    return period.days + sum(map(len, free))


def lots(account: Account, year: Year, left: Fraction) -> list[Lot]:
    """Out of what is `left` of a year. Those that last longest come first."""
    found = []
    for absence in sorted(absences(account, year), key=lambda each: each.keeps == "all"):
        days, months = left, MONTHS_FOR_ALL
        if absence.keeps != "all":  # Those weeks are the first to be taken.
            weeks = absence.keeps * days_a_week(account.calendar.week_on(year.theirs.end))
            given = entitlement(account.employee, account.calendar, year.theirs.end).days or ZERO
            days, months = left - max(given - weeks, ZERO), MONTHS_FOR_SOME_WEEKS
        days = min(days, left if absence.most is None else absence.most)
        if days > 0:
            found.append(Lot(days, add_months(year.theirs.end + DAY, months) - DAY))
            left -= days
    return found


def follows_sickness(year: Year, expires: date) -> bool:
    """Whether only days that were kept for 18 months expire then."""
    keeps = [kind.keeps_annual_leave for kind in year.office.leave_types.values()]
    if expires == year.carried_until or all(each in (None, "all") for each in keeps):
        return False
    return expires + DAY == add_months(year.days.start, MONTHS_FOR_SOME_WEEKS - 12)


def is_on_family_leave(account: Account, day: date) -> bool:
    """For so long that days which expire then could not have been taken."""
    if not (account.is_annual and account.other_leave):
        return False
    long = [x for x in absences(account, account.year(day)) if x.is_long]
    return any(each.keeps == "all" and day in each.period for each in long)

"""What the rules add to a balance in one period: the grant, or what is earned bit by bit."""

from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction
from itertools import pairwise
from typing import Literal

from data.home.company import Accrual
from data.language.week import days_a_week
from data.leave.balance.account import Account
from data.leave.balance.snapshot import Snapshot
from data.leave.calendar import DAY, Period, add_months
from data.leave.entitlement import entitlement, first_year_steps, yearly_rate
from data.leave.years import Year, leave_year


@dataclass(frozen=True)
class Grant:
    on: date
    days: Fraction
    kind: Literal["period", "step", "accrual"]
    cap: Fraction | None = None  # The balance at which earning stops.
    is_cut_short: bool = False  # By a move, so it is given before its period's end.


def grants(account: Account, period: Period, figures: Snapshot | None = None) -> list[Grant]:
    """With HR's `figures` for the period, only what comes on top of them."""
    employee, calendar = account.employee, account.calendar
    employed = period.overlap(Period(employee.first_day, account.last_day))
    if not account.renews or not employed.days:
        return []
    if not account.is_annual:
        week = calendar.week_on(min(max(account.day, period.start), period.end))
        days = account.kind_on(period.end).amount(days_a_week(week))
        days = account.window.days if account.window else days
        return [] if figures else [Grant(employed.start, days or Fraction(), "period")]
    year = account.year(period.start)
    if accrual := accrual_in(account, year, figures):
        return _accruals(account, accrual, year)

    given = entitlement(employee, calendar, employed.start).days or Fraction()
    found = [] if figures else [Grant(employed.start, given, "period")]
    for day in first_year_steps(year.rule, employee.hire_date):
        if employed.start < day <= employed.end:
            raised = entitlement(employee, calendar, day).days or Fraction()
            found.append(Grant(day, raised - given, "step"))
            given = raised
    return found


def accrual_in(account: Account, year: Year, figures: Snapshot | None) -> Accrual | None:
    """Figures that came before accrual was switched on have the whole year already, and those
    from before it was switched off have only a part. Either goes on as it began."""
    accrual = year.rule.accrual
    if figures is None or figures.was_accruing == (accrual is not None):
        return accrual
    office = account.calendar.office_on(year.theirs.start)
    last_years = leave_year(office, account.employee.hire_date, year.days.start - DAY).rule.accrual
    if figures.was_accruing == (last_years is not None):
        return last_years
    # The rule was corrected for all years, so only a total can tell.
    whole_year = entitlement(account.employee, account.calendar, figures.as_of).days
    return None if figures.granted == whole_year else accrual


def accrual_rate(account: Account, accrual: Accrual, on: date) -> Fraction:
    """What one whole period earns, on the terms and the service that they have that day."""
    year = account.year(on).whole
    counted = [period for period in _accrual_periods(accrual, year) if period.end in year]
    return yearly_rate(account.employee, account.calendar, Period(on, on)) / len(counted)


def _accruals(account: Account, accrual: Accrual, year: Year) -> list[Grant]:
    """An equal share on the last day of each period, and part of one for whoever comes or goes."""
    periods = _accrual_periods(accrual, year.whole)
    counted = [period for period in periods if period.end in year.whole]
    employed = Period(account.employee.first_day, account.last_day)
    stay = account.calendar.stay_around(max(year.theirs.start, employed.start))
    found = []
    for period in periods:
        worked = period.overlap(employed).overlap(stay)
        if worked.days and worked.end in year.theirs:
            share = yearly_rate(account.employee, account.calendar, worked, year) / len(counted)
            days = share * worked.days / period.days
            is_cut_short = worked.end == stay.end < min(period.end, employed.end)
            found.append(Grant(worked.end, days, "accrual", accrual.cap, is_cut_short))
    return found


def _accrual_periods(accrual: Accrual, year: Period) -> list[Period]:
    """Those that touch a leave year."""
    anchor = accrual.first_day or year.start.replace(day=1)
    if accrual.every == "two_weeks":
        first = year.start - timedelta((year.start - anchor).days % 14)
        starts = [first + timedelta(14 * n) for n in range(29)]
    elif accrual.every == "month":
        months = (year.start.year - anchor.year) * 12 + year.start.month - anchor.month
        starts = [add_months(anchor, months + n) for n in range(-1, 15)]
    else:
        firsts = [add_months(year.start.replace(day=1), n) for n in range(14)]
        starts = [first.replace(day=day) for first in firsts for day in (1, 16)]
    periods = [Period(start, following - DAY) for start, following in pairwise(starts)]
    return [period for period in periods if period.overlap(year).days]

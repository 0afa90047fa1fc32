"""What the rules add to a balance in one period: the grant, or what is earned bit by bit."""

from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction
from itertools import pairwise
from typing import Literal

from data.home.company import Accrual
from data.leave.balance.account import Account
from data.leave.calendar import DAY, Period, add_months
from data.leave.entitlement import entitlement, first_year_steps, yearly_rate


@dataclass(frozen=True)
class Grant:
    on: date
    days: Fraction
    kind: Literal["period", "step", "accrual"]


def grants(account: Account, period: Period) -> list[Grant]:
    employee, calendar = account.employee, account.calendar
    employed = period.overlap(Period(employee.hire_date, account.last_day))
    if not account.renews or not employed.days:
        return []
    if not account.is_annual:
        return [Grant(employed.start, account.kind.days or Fraction(), "period")]
    if accrual := account.office.annual_leave.accrual:
        return _accruals(account, accrual, period)

    given = entitlement(employee, calendar, employed.start).days or Fraction()
    found = [Grant(employed.start, given, "period")]
    for day in first_year_steps(account.office.annual_leave, employee.hire_date):
        if employed.start < day <= employed.end:
            raised = entitlement(employee, calendar, day).days or Fraction()
            found.append(Grant(day, raised - given, "step"))
            given = raised
    return found


def accrual_rate(account: Account, accrual: Accrual, on: date) -> Fraction:
    """What one whole period earns, on the working week and the service that they have that day."""
    year = account.period(on)
    counted = [period for period in _accrual_periods(accrual, year) if period.end in year]
    return yearly_rate(account.employee, account.calendar, Period(on, on)) / len(counted)


def _accruals(account: Account, accrual: Accrual, year: Period) -> list[Grant]:
    """An equal share on the last day of each period, and part of one for a joiner or a leaver."""
    periods = _accrual_periods(accrual, year)
    counted = [period for period in periods if period.end in year]
    found = []
    for period in periods:
        worked = period.overlap(Period(account.employee.hire_date, account.last_day))
        if worked.days and worked.end in year:
            share = yearly_rate(account.employee, account.calendar, worked) / len(counted)
            found.append(Grant(worked.end, share * worked.days / period.days, "accrual"))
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

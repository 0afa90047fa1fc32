"""How far a last day or new terms move the entitlement away from HR's figure."""

from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction

from data.leave.balance.account import Account
from data.leave.balance.grants import accrual_in
from data.leave.balance.pot import ZERO
from data.leave.balance.snapshot import Snapshot
from data.leave.calendar import Calendar
from data.leave.entitlement import entitlement
from data.leave.years import eves_of_moves
from data.people.employee import Employee


@dataclass(frozen=True, kw_only=True)
class _Given:
    """In the year of a move, HR's total may be for the new office alone, or for the whole year."""

    here: Fraction
    in_all: Fraction

    def gap(self, granted: Fraction) -> Fraction:
        return min(abs(granted - self.here), abs(granted - self.in_all))


def change_since(account: Account, snapshot: Snapshot) -> Fraction:
    """The entitlement now, less the one that the figure allows for."""
    employee = account.employee
    if not account.is_annual or not account.renews:
        return ZERO
    if not (employee.end_date or len(account.calendar.terms) > 1 or snapshot.allows_for_last_day):
        return ZERO
    on = max(snapshot.as_of, employee.first_day)
    if accrual_in(account, account.year(on), snapshot):
        return ZERO
    as_hr_knew = replace(employee, end_date=snapshot.allows_for_last_day)
    calendar = account.calendar.as_it_stood_on(snapshot.allows_for_weeks_until or snapshot.as_of)
    now, then = _given(employee, account.calendar, on), _given(as_hr_knew, calendar, on)
    # A total shows for itself whether HR has made it pro rata.
    granted = snapshot.granted
    if granted is not None and now.gap(granted) <= then.gap(granted):
        return ZERO
    return now.in_all - then.in_all


def allowing_for_everything(account: Account, snapshot: Snapshot) -> Snapshot:
    latest = max(snapshot.as_of, account.calendar.terms[-1].since)
    return replace(
        snapshot, allows_for_last_day=account.employee.end_date, allows_for_weeks_until=latest
    )


def as_if_staying(account: Account, snapshot: Snapshot) -> Snapshot:
    """HR's figure, with whatever they have taken off for a last day put back."""
    on = max(snapshot.as_of, account.employee.first_day)
    leaving = _given(account.employee, account.calendar, on)
    staying = _given(replace(account.employee, end_date=None), account.calendar, on)
    taken_off = staying.in_all - leaving.in_all if snapshot.allows_for_last_day else ZERO
    total, granted = snapshot.total, snapshot.granted
    if total is not None and granted is not None:
        taken_off = ZERO
        if leaving.gap(granted) < staying.gap(granted):
            is_for_all = abs(granted - leaving.in_all) == leaving.gap(granted)
            taken_off = (staying.in_all if is_for_all else staying.here) - granted
        total += taken_off
    remaining = None if snapshot.remaining is None else snapshot.remaining + taken_off
    return replace(snapshot, total=total, remaining=remaining, allows_for_last_day=None)


def _given(employee: Employee, calendar: Calendar, on: date) -> _Given:
    here = entitlement(employee, calendar, on).days or ZERO
    elsewhere = [
        entitlement(employee, calendar, x).days for x in eves_of_moves(employee, calendar, on)
    ]
    return _Given(here=here, in_all=sum(filter(None, elsewhere), here))

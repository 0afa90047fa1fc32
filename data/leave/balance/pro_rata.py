"""How far a last day or new terms move the entitlement away from HR's figure."""

from dataclasses import replace
from fractions import Fraction

from data.leave.balance.account import Account
from data.leave.balance.grants import accrual_in
from data.leave.balance.pot import ZERO
from data.leave.balance.snapshot import Snapshot
from data.leave.entitlement import entitlement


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
    now = entitlement(employee, account.calendar, on).days or ZERO
    as_hr_knew = replace(employee, end_date=snapshot.allows_for_last_day)
    calendar = account.calendar.as_it_stood_on(snapshot.allows_for_weeks_until or snapshot.as_of)
    then = entitlement(as_hr_knew, calendar, on).days or ZERO
    # A total shows for itself whether HR has made it pro rata.
    granted = snapshot.granted
    if granted is not None and abs(granted - now) <= abs(granted - then):
        return ZERO
    return now - then


def allowing_for_everything(account: Account, snapshot: Snapshot) -> Snapshot:
    latest = max(snapshot.as_of, account.calendar.terms[-1].since)
    return replace(
        snapshot, allows_for_last_day=account.employee.end_date, allows_for_weeks_until=latest
    )


def as_if_staying(account: Account, snapshot: Snapshot) -> Snapshot:
    """HR's figure, with whatever they have taken off for a last day put back."""
    on = max(snapshot.as_of, account.employee.first_day)
    leaving = entitlement(account.employee, account.calendar, on).days or ZERO
    staying = (
        entitlement(replace(account.employee, end_date=None), account.calendar, on).days or ZERO
    )
    taken_off = staying - leaving if snapshot.allows_for_last_day else ZERO
    total = snapshot.total
    if total is not None:
        granted = total - (snapshot.carried_over or ZERO)
        taken_off = staying - granted if abs(granted - leaving) < abs(granted - staying) else ZERO
        total += taken_off
    remaining = None if snapshot.remaining is None else snapshot.remaining + taken_off
    return replace(snapshot, total=total, remaining=remaining, allows_for_last_day=None)

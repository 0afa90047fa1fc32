"""With no HR system, HR need only say what has been taken: the rules give the total."""

from dataclasses import replace
from datetime import date
from fractions import Fraction

from data.leave.balance import balance
from data.leave.balance.account import Account
from data.leave.balance.pot import ZERO
from data.leave.balance.pro_rata import allowing_for_everything
from data.leave.balance.snapshot import Snapshot
from data.leave.years import eves_of_moves


def with_totals_by_the_rules(account: Account) -> Account:
    """They are never stored, so they follow a rule that is corrected later."""
    if not (account.hrbot_is_the_record and account.renews):
        return account
    completed: list[Snapshot] = []
    for snapshot in account.snapshots:
        if snapshot.used is None or snapshot.total is not None or snapshot.remaining is not None:
            completed.append(snapshot)
        elif snapshot.as_of >= account.employee.first_day:  # Nobody takes leave before they start.
            completed.append(_completed(account, snapshot, snapshot.used, earlier=completed))
    return replace(account, snapshots=completed)


def used_before_a_move(account: Account, on: date) -> Fraction:
    """In other offices that have the same leave year, which HR's figures may run on from."""
    used, year = ZERO, account.year(on).whole
    for eve in eves_of_moves(account.employee, account.calendar, on) if account.is_annual else ():
        if account.year(eve).whole == year:
            there = balance(account, eve)
            used += there.recorded if there.used is None else there.used
    return used


def _completed(
    account: Account, snapshot: Snapshot, used: Fraction, *, earlier: list[Snapshot]
) -> Snapshot:
    made = [each for each in account.adjustments if each.stamp <= snapshot.stamp]
    before = replace(account, snapshots=list(earlier), adjustments=made)
    if snapshot.carried_over is not None:  # That stands for all earlier years.
        newly_known = replace(account.employee, known_since=snapshot.as_of)
        before = replace(before, employee=newly_known, snapshots=[], latest_import=None)
    given = balance(before, snapshot.as_of)
    if given.total is None:
        return snapshot
    used = max(
        used - used_before_a_move(before, snapshot.as_of), ZERO
    )  # It is in what they brought.
    # Leave whose dates are not known counts as early, so it used carried days before they expired.
    undated = max(used - (given.used or ZERO), ZERO)
    expired = [x.days for x in given.lapsed if x.was_carried_over and x.last_day in given.period]
    total = given.total + (snapshot.carried_over or ZERO) + min(undated, sum(expired, ZERO))
    snapshot = replace(snapshot, total=total, used=used, remaining=total - used)
    snapshot = replace(snapshot, was_accruing=account.year(snapshot.as_of).rule.accrual is not None)
    return allowing_for_everything(account, snapshot)

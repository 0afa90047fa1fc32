"""With no HR system, HR need only say what has been taken: the rules give the total."""

from dataclasses import replace

from data.leave.balance import balance
from data.leave.balance.account import Account
from data.leave.balance.pot import ZERO
from data.leave.balance.pro_rata import allowing_for_everything
from data.leave.balance.snapshot import Snapshot


def with_totals_by_the_rules(account: Account) -> Account:
    """They are never stored, so they follow a rule that is corrected later."""
    if not (account.hrbot_is_the_record and account.renews):
        return account
    completed: list[Snapshot] = []
    for snapshot in account.snapshots:
        completed.append(_completed(account, snapshot, earlier=completed))
    return replace(account, snapshots=completed)


def _completed(account: Account, snapshot: Snapshot, *, earlier: list[Snapshot]) -> Snapshot:
    if snapshot.used is None or snapshot.total is not None or snapshot.remaining is not None:
        return snapshot
    made = [each for each in account.adjustments if each.stamp <= snapshot.stamp]
    before = replace(account, snapshots=list(earlier), adjustments=made)
    if snapshot.carried_over is not None:  # That stands for all earlier years.
        newly_known = replace(account.employee, known_since=snapshot.as_of)
        before = replace(before, employee=newly_known, snapshots=[], latest_import=None)
    given = balance(before, snapshot.as_of).total
    if given is None:
        return snapshot
    total = given + (snapshot.carried_over or ZERO)
    complete = replace(snapshot, total=total, remaining=total - snapshot.used)
    return allowing_for_everything(account, complete)

"""What HR's figures lack, or have too much of, from the periods on either side of their own."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from fractions import Fraction

from data.language.words import Text
from data.leave.balance import kept
from data.leave.balance.account import Account, Charge, days_in
from data.leave.balance.grants import grants
from data.leave.balance.pot import ZERO
from data.leave.balance.snapshot import Snapshot
from data.leave.balance.walk import Line, Walk, days_of
from data.leave.calendar import DAY, Period

Opening = Callable[[Account, date], Walk | None]

SURELY_ENTERED_AFTER = 92 * DAY  # Older leave was only never marked.

_UNENTERED = Text("Earlier leave that HR's figures lack")
_EXTRA = Text("Extra days carried over")


def from_before(account: Account, snapshot: Snapshot, opening: Opening) -> list[Line]:
    """Last year's leave that the HR system had not heard of, and days carried beyond the rule.

    The balance is counted with and without each, and the figures are taken to be the count that
    they are nearest to. So the limit on carrying over, and any lapse since, are allowed for.
    """
    if not account.is_annual:
        return []
    eve = account.period(snapshot.as_of).start - DAY
    if eve < account.employee.first_day:
        return []
    last, missed = account.period(eve), []
    if not account.hrbot_is_the_record:
        missed = [x for x in account.charges(last) if x.is_approved != snapshot.includes(x.day)]
    if not missed and not carries_more(account, eve):
        return []

    true = account.before(snapshot)
    unentered = _as_hr_knew(true, missed)
    ways = [
        (_UNENTERED, true),
        (_UNENTERED, unentered),
        (_EXTRA, _by_the_rule_alone(true)),
        (_EXTRA, _by_the_rule_alone(unentered)),
    ]
    counts = [
        (what, walk)
        for what, way in ways
        if (walk := opening(way, snapshot.as_of)) and walk.to(snapshot.as_of).is_known
    ]
    if not counts or counts[0][1].left_out_carry_over:
        what, days = _UNENTERED, _without_last_years_balance(account, snapshot, missed)
    else:
        what, nearest = min(counts, key=lambda count: _gap(account, snapshot, count[1]))
        days = counts[0][1].pot.total - nearest.pot.total
    return [Line(snapshot.as_of, what, days, "opening")] if days else []


def carries_more(account: Account, last_day: date) -> bool:
    """Whether more may carry out of the year that ends then than the rule alone would let."""
    if last_day < account.employee.first_day:
        return False
    year = account.year(last_day)
    if account.carry_limit(year.theirs) or last_day in account.deferred:
        return True
    return bool(account.other_leave and kept.absences(account, year))


def _by_the_rule_alone(account: Account) -> Account:
    return replace(account, carry_limits=[], deferred=frozenset(), other_leave=[])


def booked_after_a_move(account: Account, snapshot: Snapshot) -> list[Line]:
    """The new office's balance will be charged for it, so it must not be charged here too."""
    if not (account.is_annual and snapshot.counts_booked):
        return []
    year = account.year(snapshot.as_of)
    later = account.charges(Period(year.theirs.end + DAY, year.days.end))
    days = days_in([charge for charge in later if snapshot.includes(charge.day)])
    return [Line(snapshot.as_of, Text("Booked for after the move"), days, "taken")] if days else []


def _as_hr_knew(account: Account, missed: list[Charge]) -> Account:
    unknown = {(x.leave.id, x.day) for x in missed if x.is_approved}
    leave = [
        replace(each, days=tuple(day for day in each.days if (each.id, day) not in unknown))
        for each in account.leave
    ]
    for charge in missed:
        if not charge.is_approved:
            leave.append(replace(charge.leave, status="approved", days=(charge.day.afresh(),)))
    return replace(account, leave=leave)


def _gap(account: Account, snapshot: Snapshot, count: Walk) -> Fraction:
    """By the most telling figure that HR gave."""
    if snapshot.carried_over is not None:
        return abs(snapshot.carried_over - days_of(count.changes, "opening"))
    return abs(_before_any_leave(account, snapshot) - days_of(count.changes))


def _without_last_years_balance(
    account: Account, snapshot: Snapshot, missed: list[Charge]
) -> Fraction:
    """The leave comes out of what the figures show to have been carried."""
    year = account.year(snapshot.as_of)
    recent = [x for x in missed if year.theirs.start - x.day.on <= SURELY_ENTERED_AFTER]
    taken = sum((x.days if x.is_approved else -x.days for x in recent), ZERO)
    if year.starts_with_a_move:
        return -taken
    carried = snapshot.carried_over
    if carried is None:
        given = [x.days for x in grants(account, year.theirs) if x.on <= snapshot.as_of]
        carried = _before_any_leave(account, snapshot) - sum(given, ZERO)
    return -max(min(taken, carried), ZERO)


def _before_any_leave(account: Account, snapshot: Snapshot) -> Fraction:
    if snapshot.total is not None:
        return snapshot.total
    charges = account.charges(account.period(snapshot.as_of))
    return (snapshot.remaining or ZERO) + days_in([x for x in charges if snapshot.includes(x.day)])

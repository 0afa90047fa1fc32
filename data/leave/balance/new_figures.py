"""How a new figure from HR fits with what is known already."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from fractions import Fraction
from itertools import pairwise

from data.home.company import ANNUAL
from data.language.words import Refusal
from data.leave.balance import balance
from data.leave.balance.account import expiry
from data.leave.balance.ledger import Ledger
from data.leave.balance.pro_rata import allowing_for_everything, change_since
from data.leave.balance.snapshot import Lot, Snapshot
from data.leave.calendar import DAY, Calendar, Period
from data.leave.day import Day, start_of
from data.leave.request import Leave
from data.leave.years import eves_of_moves
from data.people.employee import Employee


def with_another_lot(first: Snapshot, another: Snapshot) -> Snapshot:
    if first.remaining is None or another.remaining is None:
        raise Refusal("Each lot needs what remains of it.")
    lots = [
        *(first.lots or [Lot(first.remaining, first.expires)]),
        Lot(another.remaining, another.expires),
    ]
    lots.sort(key=lambda lot: lot.expires or date.max)
    return replace(
        first,
        total=None,
        used=None,
        remaining=first.remaining + another.remaining,
        carried_over=None,
        expires=None,
        lots=tuple(lots),
    )


def has_days_yet_to_expire(
    snapshot: Snapshot, on: date, employee: Employee, calendar: Calendar
) -> bool:
    dates = [lot.expires for lot in snapshot.lots]
    if snapshot.carried_over or snapshot.leave_type != ANNUAL:
        dates.append(expiry(employee, calendar, snapshot))
    return any(day is not None and day >= on for day in dates)


def reaches(ledger: Ledger, figures: Iterable[Snapshot]) -> list[tuple[Snapshot, Period]]:
    """Each with the days that bear on it: its period and, for annual leave, the rest of a year
    that a move cuts short, and the period that its opening days came from."""
    found = []
    for snapshot in figures:
        reach = ledger.period(snapshot.leave_type, snapshot.as_of)
        if snapshot.leave_type == ANNUAL:
            start = reach.start
            if not ledger.hrbot_is_the_record:
                start = ledger.period(ANNUAL, start - DAY).start
            reach = Period(start, max(reach.end, ledger.year(snapshot.as_of).days.end))
        found.append((snapshot, reach))
    return found


def as_counted(ledger: Ledger, leave: Leave, day: Day, new: list[tuple[Snapshot, Period]]) -> Day:
    """This day, marked as known to the HR system by the date of a new snapshot that covers it."""
    for snapshot, reach in new:
        if day.on not in reach or snapshot.leave_type not in ledger.charged_to(leave.leave_type):
            continue
        if day.dropped and snapshot.includes(day):
            return day.removed_as_of(start_of(snapshot.as_of))
        is_taken = leave.status == "approved" and not day.dropped
        if is_taken and snapshot.covers(day) and not snapshot.includes(day):
            return day.entered_as_of(start_of(snapshot.as_of))
    return day


def as_it_was_earned(ledger: Ledger, new: Snapshot, old: Snapshot) -> Snapshot:
    """Accrual has been switched on or off since the last figures. The HR system may not have
    followed, and has not if these are much as the last would have led to."""
    known = ledger.balance(ANNUAL, new.as_of)
    if new.remaining is None or known.remaining is None:
        return new
    expected = known.remaining + (0 if new.counts_booked else known.booked)
    gap = new.remaining - expected
    if new.total is not None and known.total is not None:
        gap = new.total - known.total
    share_to_come = Fraction((known.period.end - new.as_of).days, known.period.days)
    to_come = (ledger.allowance(ANNUAL, new.as_of) or 0) * share_to_come
    return replace(new, was_accruing=old.was_accruing) if abs(gap) < to_come / 2 else new


def lots_to_keep(stored: list[Snapshot], new: Snapshot) -> list[Snapshot]:
    """The earlier figures that a year's list rests on: the last before each expiry or new year."""
    earlier = [each for each in stored if each.as_of < new.as_of]
    kept = []
    for each, following in pairwise([*earlier, new]):
        expiries = filter(None, [each.expires, *(lot.expires for lot in each.lots)])
        has_lapsed = any(each.as_of <= day < following.as_of for day in expiries)
        if has_lapsed or each.as_of.year < following.as_of.year:
            kept.append(each)
    return kept


def assume_pro_rata(ledger: Ledger, new: Snapshot, old: Snapshot | None) -> Snapshot:
    """No source says whether annual leave allows for someone's last day and new terms.

    It allows for everything, or only for what the last figure did: whichever brings it nearer to
    the bot's own.
    """
    account = ledger.as_it_stood_on(max(new.as_of, ledger.today)).account(ANNUAL, new.as_of)
    known = balance(account, new.as_of)
    up_to_date = allowing_for_everything(account, new)
    as_before = new
    if old:
        as_before = replace(
            new,
            allows_for_last_day=old.allows_for_last_day,
            allows_for_weeks_until=old.allows_for_weeks_until or old.as_of,
        )
    elif eves := eves_of_moves(account.employee, account.calendar, new.as_of):
        as_before = replace(new, allows_for_weeks_until=eves[0])
    if new.remaining is None or known.remaining_pro_rata is None:
        # With nothing to compare, a total speaks for itself, and a remainder is believed.
        return up_to_date if new.total is None else as_before
    expected = known.remaining_pro_rata
    if not new.counts_booked:
        expected += known.booked
    gap_if_up_to_date = abs(new.remaining - expected)
    gap_if_as_before = abs(new.remaining + change_since(account, as_before) - expected)
    return as_before if gap_if_as_before < gap_if_up_to_date else up_to_date

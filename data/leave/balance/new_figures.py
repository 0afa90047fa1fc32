"""How a new figure from HR fits with what is known already."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date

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
    if new.remaining is None or known.remaining_pro_rata is None:
        # With nothing to compare, a total speaks for itself, and a remainder is believed.
        return up_to_date if new.total is None else as_before
    expected = known.remaining_pro_rata
    if not new.counts_booked:
        expected += known.booked
    gap_if_up_to_date = abs(new.remaining - expected)
    gap_if_as_before = abs(new.remaining + change_since(account, as_before) - expected)
    return as_before if gap_if_as_before < gap_if_up_to_date else up_to_date

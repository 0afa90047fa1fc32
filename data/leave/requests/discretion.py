"""What a manager is shown of someone's leave, so that they can infer no more than they are told."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from fractions import Fraction

from data.home.company import ANNUAL, Office
from data.home.leave_type import LeaveType
from data.leave.balance import Balance, kept
from data.leave.balance.ledger import Ledger
from data.leave.balance.pro_rata import as_if_staying
from data.leave.balance.walk import Lapse
from data.leave.day import total
from data.leave.request import Leave
from data.leave.requests import drafting


def goes_to_hr(leave: Leave, kind: LeaveType) -> bool:
    """So does a change to private leave, as its buttons would tell one type from another."""
    is_a_private_change = bool(leave.amends) and kind.private and kind.is_only_recorded
    return kind.decided_by == "hr" or leave.on_holiday or is_a_private_change


def for_a_manager(ledger: Ledger) -> Ledger:
    """With no last day, and without the requests that wait for HR."""

    def waits_for_hr(leave: Leave) -> bool:
        kind = ledger.office.leave_type(leave.leave_type)
        return leave.status == "pending" and goes_to_hr(leave, kind)

    snapshots = ledger.snapshots
    if ledger.employee.end_date and not ledger.office.annual_leave.accrual:
        annual = ledger.account(ANNUAL)
        snapshots = [each for each in snapshots if each.leave_type != ANNUAL]
        snapshots += [as_if_staying(annual, each) for each in annual.snapshots]
    return replace(
        ledger,
        snapshots=snapshots,
        employee=replace(ledger.employee, end_date=None, end_date_set_on=None),
        leave=[leave for leave in ledger.leave if not waits_for_hr(leave)],
    )


def of_a_balance(ledger: Ledger, balance: Balance) -> Balance:
    """Without HR's adjustments, or what would show that an absence kept some days from expiring:
    a line of their own or, after sickness, a date of their own."""

    def together(lapses: Sequence[Lapse]) -> tuple[Lapse, ...]:
        found: dict[tuple[date, bool], Lapse] = {}
        for lapse in lapses:
            if same := found.get((lapse.last_day, lapse.is_paid)):
                lapse = replace(lapse, days=lapse.days + same.days)
            if not kept.follows_sickness(ledger.year(lapse.last_day), lapse.last_day):
                found[lapse.last_day, lapse.is_paid] = lapse
        return tuple(found.values())

    lapsing, lapsed = together(balance.lapsing), together(balance.lapsed)
    return replace(balance, adjusted=Fraction(), lapsing=lapsing, lapsed=lapsed)


def sees_balance(office: Office, key: str) -> bool:
    """If they decide that type, and nothing that is kept from them comes out of it."""
    own = office.leave_type(key)
    drawing_on_it = [kind for kind in office.leave_types.values() if kind.counts_against == key]
    is_hidden = any(kind.private or kind.decided_by == "hr" for kind in (own, *drawing_on_it))
    # An amount that depends on the case would give away who has died.
    return own.decided_by == "manager" and not (is_hidden or own.cases)


def sees_what_is_left(ledger: Ledger, leave: Leave) -> bool:
    return all(sees_balance(ledger.office, key) for key in ledger.charged_to(leave.leave_type))


def working_days(ledger: Ledger, leave: Leave) -> Fraction:
    """In place of a private type's cost, whose weekends could give it away."""
    return total(day for day in leave.kept if ledger.calendar.works(day.on))


def check(ledger: Ledger, leave: Leave, *, reserve_pending: bool) -> None:
    """Refuse only for a reason that a manager may know."""
    seen = for_a_manager(ledger)
    drafting.check_dates(seen, leave)
    if sees_what_is_left(seen, leave):
        drafting.check_balances(seen, leave, reserve_pending=reserve_pending)

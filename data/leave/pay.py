"""What share of their pay someone gets for a day of leave."""

from fractions import Fraction

from data.leave.balance import balance
from data.leave.balance.account import days_in
from data.leave.balance.ledger import Ledger
from data.leave.balance.pot import ZERO
from data.leave.calendar import add_months
from data.leave.day import Day
from data.leave.request import Leave


def _share_of_pay(ledger: Ledger, leave: Leave, day: Day) -> Fraction | None:
    """While its balance lasts. None if the type does not say."""
    kind = ledger.calendar.kind_on(leave.leave_type, day.on)
    case = kind.cases.get(_case(ledger, leave))
    if case and case.pay is not None:
        return case.pay
    is_new = day.on < add_months(ledger.employee.as_employed_on(day.on).hire_date, 6)
    if is_new and kind.pay_in_first_six_months is not None:
        return kind.pay_in_first_six_months
    return kind.pay


def by_share(ledger: Ledger, leave: Leave, day: Day) -> list[tuple[Fraction | None, Fraction]]:
    """Each share of pay, with how much of the day has it. A balance can run out at midday."""
    calendar = ledger.calendar
    keys = leave.leave_type, calendar.kind_on(leave.leave_type, day.on).counts_against
    limits = [key for key in keys if key and calendar.kind_on(key, day.on).unpaid_when_used_up]
    unpaid = max((_beyond(ledger, key, leave, day) for key in limits), default=ZERO)
    parts = [(_share_of_pay(ledger, leave, day), day.amount - unpaid), (ZERO, unpaid)]
    return [(share, days) for share, days in parts if days] or parts[:1]


def _beyond(ledger: Ledger, key: str, leave: Leave, day: Day) -> Fraction:
    """How much of the day that balance does not cover. The latest leave is what overdraws it."""
    is_an_event = ledger.calendar.kind_on(key, day.on).period == "event"
    account = ledger.as_it_stood_on(day.on).account(key, day.on, leave if is_an_event else None)
    found = balance(account, day.on)
    charges = [each for each in account.charges(found.period) if each.is_approved]
    left, allowance = found.usable, ledger.allowance(key, day.on)
    # An HR system's balance stops at nothing, so one that came later may hide an overdraft.
    is_floored = found.source and found.source.remaining == 0 and day.on <= found.source.as_of
    if left is None or is_floored:
        if allowance is None or account.kind.period == "request":
            return ZERO
        by_the_rule = allowance - max(days_in(charges), (found.used or ZERO) + found.booked)
        left = by_the_rule if left is None else min(left, by_the_rule)
    later = days_in([x for x in charges if (x.day.on, x.leave.id) > (day.on, leave.id)])
    own = days_in([x for x in charges if (x.day.on, x.leave.id) == (day.on, leave.id)])
    short = min(max(-left - later, ZERO), own)
    return short / account.in_todays_days(Fraction(1), leave.hours_a_day, leave.start)


def _case(ledger: Ledger, leave: Leave) -> str:
    """One request may have named it for the whole event."""
    if not ledger.office_on(leave.start).leave_type(leave.leave_type).cases:
        return ""
    window = ledger.account(leave.leave_type, leave.start, new=leave).window
    return (window.event.case if window else leave.event.case) or ""

"""What a request would do to each balance, on the request's own dates."""

from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction

from data.home.company import ANNUAL
from data.leave.balance import Balance, balance, drawing_on, lowest
from data.leave.balance.account import days_in
from data.leave.balance.ledger import Ledger
from data.leave.balance.pot import ZERO
from data.leave.calendar import DAY, Period
from data.leave.day import total
from data.leave.request import Leave
from data.leave.requests import changes
from data.leave.windows import Window


@dataclass(frozen=True, kw_only=True)
class Effect:
    """For one balance in one period."""

    leave_type: str
    period: Period
    cost: Fraction
    after: Fraction | None = None  # None when the balance is unknown.
    short_by: Fraction = ZERO  # Certainly more than they have.
    # More than the entitlement allows, where the balance is unknown or leaves something out.
    over_entitlement: Fraction = ZERO
    entitlement: Fraction | None = None  # What it was checked against, with no balance.
    left_out_carry_over: bool = False
    window: Window | None = None


def effects(ledger: Ledger, new: Leave, *, reserve_pending: bool) -> list[Effect]:
    length = changes.whole_length(ledger, new)
    others = [each for each in changes.making_way(ledger, new).leave if each.id != new.id]
    if reserve_pending:
        others = [_approved(each) if each.status == "pending" else each for each in others]
    ledger = replace(ledger, leave=others)
    found = []
    office = ledger.office_on(new.start)
    for key in drawing_on.charged_to(office, new.leave_type):
        kind = office.leave_type(key)
        if kind.has_windows:
            found.append(_in_its_window(ledger, new, key))
        elif kind.period == "request" and ledger.balance(key, new.start).source is None:
            most = ledger.allowance(key, new.start)
            over = max(length - most, ZERO) if most else ZERO
            found.append(
                Effect(
                    leave_type=key, period=Period(new.start, new.end), cost=new.cost, short_by=over
                )
            )
        else:
            periods = sorted({ledger.period(key, day.on) for day in new.kept})
            found += filter(None, (_effect(ledger, new, key, period) for period in periods))
    return found


def _in_its_window(ledger: Ledger, new: Leave, key: str) -> Effect:
    account = _with(ledger, new, date.max).account(key, new.start, new)
    assert account.window  # A request always has one.
    left = balance(account, account.period(new.start).end).remaining or ZERO
    return Effect(
        leave_type=key,
        period=account.window.period,
        cost=new.cost,
        after=left,
        short_by=max(min(-left, new.cost), ZERO),
        window=account.window,
    )


def _effect(ledger: Ledger, new: Leave, key: str, period: Period) -> Effect | None:
    """None if it is among the days that this balance is spared."""
    before, after = _with(ledger, new, period.start - DAY), _with(ledger, new, period.end)
    days = [day for day in new.kept if day.on in period]
    first, last, cost = min(d.on for d in days), max(d.on for d in days), total(days)
    if key != new.leave_type and ledger.office.leave_type(new.leave_type).counts_after_days:
        had, has = (each.account(key, first).charges(period) for each in (before, after))
        cost = days_in([x for x in has if x.is_approved]) - days_in(
            [x for x in had if x.is_approved]
        )
        if not cost:
            return None
    # Leave that is logged late comes out of the balance as it is now.
    today = _now_in(ledger, key, period)
    first, found = max(first, today), after.balance(key, after.earned_by(key, max(last, today)))
    effect = Effect(
        leave_type=key,
        period=period,
        cost=cost,
        after=found.usable,
        left_out_carry_over=found.left_out_carry_over,
    )
    if ledger.office_on(first).is_unlimited(key):
        return effect

    was, left = (lowest(each.account(key, first), first) for each in (before, after))
    if found.remaining is None or was is None or left is None:
        return _against_the_rule(effect, ledger, found)
    if found.usable is not None and found.usable < min(found.remaining, ZERO):
        return replace(effect, short_by=min(-found.usable, cost))

    def short(extra: Fraction) -> Fraction:
        """An overdraft that was there already is not this request's doing."""
        return max(min(-(left + extra), was - left), ZERO)

    if found.left_out_carry_over:
        return replace(effect, over_entitlement=short(ZERO))
    certain = short(max(found.left_out_change, ZERO))
    if certain:
        return replace(effect, short_by=certain)
    return replace(effect, over_entitlement=short(found.left_out_change))


def _against_the_rule(effect: Effect, ledger: Ledger, found: Balance) -> Effect:
    """With no balance, only known leave can be held against what the rule gives."""
    given = ledger.allowance(effect.leave_type, found.on)
    if given is None:
        return effect
    effect = replace(effect, entitlement=given)
    used = found.recorded if found.used is None else found.used
    over = max(min(used + found.booked - given, effect.cost), ZERO)
    if effect.leave_type == ANNUAL:  # They may have carried days over.
        return replace(effect, over_entitlement=over)
    return replace(effect, short_by=over)


def _now_in(ledger: Ledger, key: str, period: Period) -> date:
    """The latest day of a period that has come, or that HR has figures for."""
    snapshot = ledger.snapshot(key, period.start)
    return max(min(ledger.today, period.end), snapshot.as_of if snapshot else date.min)


def _with(ledger: Ledger, new: Leave, until: date) -> Ledger:
    """The ledger with the request approved, as far as a date."""
    days = tuple(day for day in new.kept if day.on <= until)
    return replace(ledger, leave=[*ledger.leave, replace(_approved(new), days=days)])


def _approved(leave: Leave) -> Leave:
    return replace(leave, status="approved")

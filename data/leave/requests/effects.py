"""What a request would do to each balance, on the request's own dates."""

from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction

from data.home.company import ANNUAL
from data.leave.balance import Balance, lowest
from data.leave.balance.ledger import Ledger
from data.leave.balance.pot import ZERO
from data.leave.calendar import DAY, Period
from data.leave.day import total
from data.leave.request import Leave
from data.leave.requests import changes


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


def effects(ledger: Ledger, new: Leave, *, reserve_pending: bool) -> list[Effect]:
    length = changes.whole_length(ledger, new)
    others = [each for each in changes.making_way(ledger, new).leave if each.id != new.id]
    if reserve_pending:
        others = [_approved(each) if each.status == "pending" else each for each in others]
    ledger = replace(ledger, leave=others)
    found = []
    for key in ledger.charged_to(new.leave_type):
        kind = ledger.office.leave_type(key)
        if kind.period == "request" and ledger.balance(key, new.start).source is None:
            over = max(length - kind.days, ZERO) if kind.days else ZERO
            found.append(
                Effect(
                    leave_type=key, period=Period(new.start, new.end), cost=new.cost, short_by=over
                )
            )
        else:
            periods = sorted({ledger.period(key, day.on) for day in new.kept})
            found += [_effect(ledger, new, key, period) for period in periods]
    return found


def _effect(ledger: Ledger, new: Leave, key: str, period: Period) -> Effect:
    days = [day for day in new.kept if day.on in period]
    first, last, cost = min(d.on for d in days), max(d.on for d in days), total(days)
    before, after = _with(ledger, new, period.start - DAY), _with(ledger, new, period.end)
    # Leave that is logged late comes out of the balance as it is now.
    now = _now_in(ledger, key, period)
    first, balance = max(first, now), after.balance(key, after.earned_by(key, max(last, now)))
    effect = Effect(
        leave_type=key,
        period=period,
        cost=cost,
        after=balance.remaining,
        left_out_carry_over=balance.left_out_carry_over,
    )
    if ledger.office_on(first).is_unlimited(key):
        return effect

    was, left = (lowest(each.account(key, first), first) for each in (before, after))
    if balance.remaining is None or was is None or left is None:
        return _against_the_rule(effect, ledger, balance)

    def short(extra: Fraction) -> Fraction:
        """An overdraft that was there already is not this request's doing."""
        return max(min(-(left + extra), was - left), ZERO)

    if balance.left_out_carry_over:
        return replace(effect, over_entitlement=short(ZERO))
    certain = short(max(balance.left_out_change, ZERO))
    if certain:
        return replace(effect, short_by=certain)
    return replace(effect, over_entitlement=short(balance.left_out_change))


def _against_the_rule(effect: Effect, ledger: Ledger, balance: Balance) -> Effect:
    """With no balance, only known leave can be held against what the rule gives."""
    given = ledger.allowance(effect.leave_type, balance.on)
    if given is None:
        return effect
    effect = replace(effect, entitlement=given)
    used = balance.recorded if balance.used is None else balance.used
    over = max(min(used + balance.booked - given, effect.cost), ZERO)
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

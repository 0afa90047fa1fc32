"""What some leave would leave of each balance: for its card, for a what-if, and for the model."""

from collections.abc import Iterator
from datetime import date

from data.language.words import Text, joined
from data.leave.balance.ledger import Ledger
from data.leave.calendar import Period
from data.leave.request import Leave
from data.leave.requests.effects import Effect, effects


def rows(found: list[Effect]) -> list[dict[str, object]]:
    return [
        {
            "leave_type": effect.leave_type,
            "period_start": effect.period.start,
            "days": effect.cost,
            "days_remaining_after": effect.after,
            "days_over": effect.short_by,
            "days_over_entitlement": effect.over_entitlement,
        }
        for effect in found
    ]


def lines(ledger: Ledger, leave: Leave, *, reserve_pending: bool) -> Iterator[Text]:
    if not leave.days:
        return
    others_wait = any(x.status == "pending" and x.id != leave.id for x in ledger.leave)
    found = effects(ledger, leave, reserve_pending=reserve_pending)
    own = [effect for effect in found if effect.leave_type == leave.leave_type]
    if len(own) > 1 and not leave.amends:
        shares = [
            Text("{n} of {period}", n=ledger.show(x.leave_type, x.cost), period=_named(x.period))
            for x in own
        ]
        yield Text("Uses {shares}", shares=joined(shares))
    for effect in found:
        key, rules = effect.leave_type, ledger.office.leave_type(effect.leave_type)
        what: object = rules.names
        is_another_period = ledger.today not in effect.period and rules.period != "request"
        if effect.cost != leave.cost or is_another_period:
            what = Text("{type} for {period}", type=what, period=_named(effect.period))
        if effect.after is not None and not ledger.office.is_unlimited(key):
            line = Text("{type}: {n} left after this", type=what, n=ledger.show(key, effect.after))
            if reserve_pending and others_wait:
                counted = Text("counting your other waiting requests")
                line = Text("{line} ({details})", line=line, details=counted)
            yield line
        elif rules.period != "request" and not ledger.office.is_unlimited(key):
            yield _unknown(ledger, effect, what)
        yield from _warnings(ledger, effect)


def _named(period: Period) -> Text:
    year = period.start.year
    if period == Period(date(year, 1, 1), date(year, 12, 31)):
        return Text("{year}", year=year)
    if period.days <= 31:
        return Text("the month to {day}", day=period.end)
    return Text("the leave year to {day}", day=period.end)


def _unknown(ledger: Ledger, effect: Effect, what: object) -> Text:
    if effect.entitlement is None:
        return Text("{type}: the balance is unknown, so it was not checked", type=what)
    given = ledger.show(effect.leave_type, effect.entitlement)
    return Text(
        "{type}: the balance is unknown, so it was only checked against the entitlement of {n}",
        type=what,
        n=given,
    )


def _warnings(ledger: Ledger, effect: Effect) -> Iterator[Text]:
    key = effect.leave_type
    if effect.short_by:
        yield Text(
            "Warning: this is {n} more than is available.", n=ledger.show(key, effect.short_by)
        )
    if effect.over_entitlement:
        over = ledger.show(key, effect.over_entitlement)
        yield Text("Warning: this is {n} more than the entitlement allows.", n=over)
    if effect.left_out_carry_over:
        yield Text("Days carried over from last year are not counted.")

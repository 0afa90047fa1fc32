"""What some leave would leave of each balance: for its card, for a what-if, and for the model."""

from collections.abc import Iterator
from datetime import date
from fractions import Fraction
from functools import reduce

from data.home.company import ANNUAL
from data.language.layout import Fact, warning
from data.language.words import Text, listed, span
from data.leave.balance.ledger import Ledger
from data.leave.calendar import Period
from data.leave.request import Leave
from data.leave.requests.effects import Effect


def rows(found: list[Effect]) -> list[dict[str, object]]:
    return [
        {
            "leave_type": effect.leave_type,
            "period_start": effect.period.start,
            "period_end": effect.period.end,
            "days": effect.cost,
            "days_remaining_after": effect.after,
            "days_over": effect.short_by,
            "days_over_entitlement": effect.over_entitlement,
        }
        for effect in found
    ]


def facts(
    ledger: Ledger, leave: Leave, found: list[Effect], *, reserve_pending: bool
) -> Iterator[Fact]:
    """A field for each balance and period. A type with no limit has none."""
    others_wait = any(x.status == "pending" and x.id != leave.id for x in ledger.leave)
    for effect in found:
        key, kind = effect.leave_type, ledger.office.leave_type(effect.leave_type)
        has_no_balance = kind.period == "request" or not is_limited(ledger, key)
        if ledger.office.is_unlimited(key) or (effect.after is None and has_no_balance):
            continue
        label, value, notes = Text("Left after this"), Text("Not known"), []
        if effect.cost != leave.cost and not leave.amends:
            notes.append(Text("This uses {n}.", n=ledger.show(key, effect.cost)))
        if effect.after is not None:
            value = ledger.show(
                key, max(effect.after, Fraction()) if effect.window else effect.after
            )
            if reserve_pending and others_wait:
                notes.append(Text("Your other waiting requests are counted."))
        elif effect.entitlement is not None:
            label = Text("Allowed a month") if kind.period == "month" else Text("Allowed a year")
            value = ledger.show(key, effect.entitlement)
            notes.append(Text("I do not know how much is left."))
        if effect.left_out_carry_over:
            notes.append(Text("Days carried over from last year are not counted."))
        has_time_left = leave.end < effect.period.end and (effect.after or 0) > 0
        if effect.window and effect.window.is_an_event and has_time_left:
            notes.append(Text("To take by {day}.", day=effect.period.end))
        which: list[object] = [] if key == leave.leave_type else [kind.names]
        is_another_period = ledger.today not in effect.period and kind.period != "request"
        is_split = (
            effect.cost != leave.cost and len({x.period for x in found if x.leave_type == key}) > 1
        )
        if (is_split or is_another_period) and not effect.window:
            which.append(_named(effect.period))
        if which:
            label = Text("{line} ({details})", line=label, details=which)
        yield Fact(label, value, note=reduce(_followed_by, notes) if notes else "")


def warnings(ledger: Ledger, found: list[Effect]) -> Iterator[Text]:
    for effect in found:
        if effect.short_by:
            over = ledger.show(effect.leave_type, effect.short_by)
            yield warning(Text("This is {n} more than is available.", n=over))
        if effect.over_entitlement:
            over = ledger.show(effect.leave_type, effect.over_entitlement)
            yield warning(Text("This is {n} more than the entitlement allows.", n=over))


def about_the_event(ledger: Ledger, leave: Leave, found: list[Effect]) -> Iterator[Text]:
    for effect in found:
        if effect.window and effect.window.is_an_event:
            dates: object
            if earlier := earlier_leave(leave, effect):
                dates = listed([span(each.start, each.end) for each in earlier], 3)
                yield Text("Counted together with {dates}.", dates=dates)
            elif last := _last_time(ledger, leave):
                dates = span(last.start, last.end)
                yield warning(Text("This counts as a new event, apart from {dates}.", dates=dates))
            if any(day.on not in effect.period for day in leave.kept):
                within = span(effect.period.start, effect.period.end)
                yield warning(Text("This leave is meant to be taken within {dates}.", dates=within))


def _last_time(ledger: Ledger, leave: Leave) -> Leave | None:
    """Their latest other leave of this type, if it was within a year."""
    others = [
        each
        for each in ledger.leave
        if each.leave_type == leave.leave_type and each.holds_days and not each.amends
        if each.id != leave.id and abs((leave.start - each.start).days) <= 366
    ]
    return None if leave.amends else max(others, key=lambda each: each.start, default=None)


def earlier_leave(leave: Leave, effect: Effect) -> list[Leave]:
    """That is taken to be for the same event."""
    others = effect.window.leave if effect.window else []
    return [each for each in others if each.id != leave.id and each.id not in leave.amends]


def is_limited(ledger: Ledger, key: str) -> bool:
    """By the rules, whether or not HR has given figures for it."""
    kind = ledger.office.leave_type(key)
    return key == ANNUAL or kind.has_an_amount or kind.period == "lots"


def _followed_by(first: Text, second: Text) -> Text:
    return Text("{first} {second}", first=first, second=second)


def _named(period: Period) -> Text:
    year = period.start.year
    if period == Period(date(year, 1, 1), date(year, 12, 31)):
        return Text("{year}", year=year)
    if period.days <= 31:
        return Text("the month to {day}", day=period.end)
    return Text("the leave year to {day}", day=period.end)

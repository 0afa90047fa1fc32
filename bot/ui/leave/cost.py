"""The lines of a leave card that say what it costs, and what that leaves."""

from collections.abc import Iterator, Sequence
from datetime import date
from fractions import Fraction

from data.home.company import ANNUAL
from data.language.week import parse_week
from data.language.words import Text, days_and_hours, quantity
from data.leave import changes, clock
from data.leave.calendar import Calendar, Period, dates
from data.leave.effects import Effect, effects
from data.leave.ledger import Ledger
from data.leave.request import HALF, Leave, total


def lines(ledger: Ledger, leave: Leave, *, see_type: bool) -> Iterator[Text]:
    def shown(days: Fraction) -> Text:
        # The unit could give a private type away.
        return ledger.show(leave.leave_type, days) if see_type else quantity(days)

    if leave.amends:
        was = sum((each.cost for each in changes.amended(ledger, leave)), Fraction())
        now = changes.whole_length(ledger, leave)
        if not leave.is_move:
            yield Text("Gives back {n}", n=shown(was - now))
        if now == was:
            yield Text("Costs {n}, as before", n=shown(now))
        elif now:
            yield Text("Costs {n} instead of {old}", n=shown(now), old=shown(was))
    else:
        yield _cost(ledger, leave, shown(leave.cost))
    if leave.status in ("draft", "pending"):
        if {leave.start_time, leave.end_time} - {None, clock.MIDDAY}:
            yield Text(
                "Counted on working hours of {hours}", hours=clock.written_hours(ledger.office)
            )
        if see_type and (returned := _annual_leave_returned(ledger, leave)):
            yield Text("{n} of annual leave would come back", n=ledger.show(ANNUAL, returned))


def balances(ledger: Ledger, leave: Leave, *, reserve_pending: bool) -> Iterator[Text]:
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
        yield Text("Uses {shares}", shares=_joined(shares))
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


def _cost(ledger: Ledger, leave: Leave, amount: Text) -> Text:
    in_hours = days_and_hours(leave.cost, ledger.office.hours_a_day)
    has_odd_hours = (leave.start_time or leave.end_time) and leave.cost % HALF
    if has_odd_hours and str(amount) == str(quantity(leave.cost)):
        amount = Text("{line} ({details})", line=amount, details=in_hours)
    cost = Text("Costs {n}", n=amount)
    calendar, counted = ledger.calendar, {day.on for day in leave.kept}
    free = [
        day
        for day in dates(leave.start, leave.end)
        if day not in counted and day not in leave.given_back and not calendar.works(day)
    ]
    return _with_free_days(cost, calendar, free) if free else cost


def _with_free_days(cost: Text, calendar: Calendar, free: list[date]) -> Text:
    office_week = parse_week(calendar.office.work_days)
    weekend = [day for day in free if office_week[day.weekday()] is None]
    holidays = [day for day in free if day not in weekend and calendar.holiday(day)]
    not_worked = len(free) - len(weekend) - len(holidays)
    added = {*calendar.closures, *calendar.office.holidays.add}
    weekends = len({day.isocalendar()[:2] for day in weekend})

    parts: list[object] = []
    if len(holidays) == 1:
        parts.append(calendar.holiday(holidays[0]))
    elif added.intersection(holidays):
        parts.append(Text("{n} days when the office is closed", n=len(holidays)))
    elif holidays:
        parts.append(Text("{n} public holidays", n=len(holidays)))
    if not_worked:
        parts.append(Text("{days} outside the working pattern", days=quantity(not_worked)))
    if weekends:
        parts.append(Text("the weekend") if weekends == 1 else Text("the weekends"))
    if len(holidays) + not_worked + weekends == 1:
        return Text("{cost}; {day} is free", cost=cost, day=parts[0])
    return Text("{cost}; {days} are free", cost=cost, days=_joined(parts))


def _annual_leave_returned(ledger: Ledger, leave: Leave) -> Fraction:
    def annual(each: Ledger) -> Fraction:
        return total(day for x in each.leave if x.leave_type == ANNUAL for day in x.kept)

    if not leave.on_holiday or leave.leave_type == ANNUAL:
        return Fraction()
    return annual(ledger) - annual(changes.making_way(ledger, leave))


def _joined(parts: Sequence[object]) -> object:
    if len(parts) == 1:
        return parts[0]
    return Text("{some} and {last}", some=list(parts[:-1]), last=parts[-1])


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

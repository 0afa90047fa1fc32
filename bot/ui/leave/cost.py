"""The lines of a leave card that say what it costs."""

from collections.abc import Iterator
from datetime import date
from fractions import Fraction

from data.home.company import ANNUAL
from data.language.week import parse_week
from data.language.words import Text, days_and_hours, joined, quantity
from data.leave import clock
from data.leave.balance.ledger import Ledger
from data.leave.calendar import Calendar, dates
from data.leave.request import HALF, Leave, total
from data.leave.requests import changes, discretion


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
    elif see_type:
        yield _cost(ledger, leave, shown(leave.cost))
    else:
        yield Text("Away for {n}", n=quantity(discretion.working_days(ledger, leave)))
    if leave.status in ("draft", "pending"):
        if {leave.start_time, leave.end_time} - {None, clock.MIDDAY}:
            yield Text(
                "Counted on working hours of {hours}", hours=clock.written_hours(ledger.office)
            )
        if see_type and (returned := _annual_leave_returned(ledger, leave)):
            yield Text("{n} of annual leave would come back", n=ledger.show(ANNUAL, returned))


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
    return Text("{cost}; {days} are free", cost=cost, days=joined(parts))


def _annual_leave_returned(ledger: Ledger, leave: Leave) -> Fraction:
    def annual(each: Ledger) -> Fraction:
        return total(day for x in each.leave if x.leave_type == ANNUAL for day in x.kept)

    if not leave.on_holiday or leave.leave_type == ANNUAL:
        return Fraction()
    return annual(ledger) - annual(changes.making_way(ledger, leave))

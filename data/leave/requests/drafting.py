"""Turning a wish for leave into a checked draft. Nothing here writes."""

from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction

from data.approvals.drafts import LONGEST, check_note, check_range
from data.home.company import Office, plain
from data.home.leave_type import LeaveType
from data.language.week import Part
from data.language.words import Refusal, quantity, span
from data.leave import clock, sickness
from data.leave.balance.ledger import Ledger
from data.leave.counting import days_asked, on_its_weekdays
from data.leave.day import clashes
from data.leave.request import NO_EVENT, Event, Leave
from data.leave.requests import changes
from data.leave.requests.effects import effects


@dataclass(frozen=True, kw_only=True)
class Wish:
    """Leave as someone asked for it, not yet counted or checked."""

    leave_type: str  # Its key, or any of its names.
    start: date
    end: date
    part: Part = "day"
    hours: Fraction | None = None
    start_time: str = ""
    end_time: str = ""
    only_on: tuple[int, ...] = ()
    note: str = ""
    stand_in: str | None = None
    event: Event = NO_EVENT  # Its case may be any of that one's names.


def check_how_far(ledger: Ledger, start: date, backdate_days: int | None) -> None:
    if backdate_days is not None and (ledger.today - start).days > backdate_days:
        raise Refusal(
            "Leave can be logged up to {days} back, and today is {today}. "
            "Check the year, or ask HR to record it.",
            days=quantity(backdate_days),
            today=ledger.today,
        )
    if start - ledger.today > LONGEST:
        raise Refusal("That is more than two years ahead. Check the year.")


def check_shape(leave: Leave) -> None:
    if leave.part == "hours" and leave.start != leave.end:
        raise Refusal("Hours can be taken on one date at a time.")
    if leave.part != "day" and (leave.start_time or leave.end_time):
        raise Refusal("Give the times, or a half day, or a number of hours: only one of them.")


def draft(ledger: Ledger, wish: Wish, *, backdate_days: int | None) -> Leave:
    leave = unchecked(ledger, wish, backdate_days=backdate_days)
    check(ledger, leave, reserve_pending=True)
    return leave


def unchecked(ledger: Ledger, wish: Wish, *, backdate_days: int | None) -> Leave:
    """The wish, counted, but not yet held against their other leave and balances."""
    office, part, hours = ledger.calendar.office_on(wish.start), wish.part, wish.hours
    key = office.type_named(wish.leave_type)
    check_range(wish.start, wish.end)
    check_how_far(ledger, wish.start, backdate_days)
    if hours is not None:
        if part != "day":
            raise Refusal("Ask for a half day or for hours, not both.")
        if not Fraction(1, 60) <= hours <= office.hours_a_day:
            raise Refusal("Hours must be more than 0 and at most {n}.", n=office.hours_a_day)
        part = "hours"
    leave = Leave(
        employee_id=ledger.employee.employee_id,
        leave_type=key,
        start=wish.start,
        end=wish.end,
        start_time=clock.read_time(wish.start_time),
        end_time=clock.read_time(wish.end_time),
        part=part,
        status="draft",
        days=(),
        hours_a_day=office.hours_a_day,
        note=check_note(wish.note),
        only_on=wish.only_on,
        stand_in=wish.stand_in,
        event=_checked_event(office.leave_type(key), wish.event),
    )
    leave = on_its_weekdays(leave)
    check_shape(leave)
    leave = replace(leave, days=days_asked(ledger.calendar, leave, hours))
    return replace(leave, on_holiday=_falls_on_holiday(ledger, leave))


def counted_again(ledger: Ledger, leave: Leave) -> Leave:
    """The calendar, and their other leave, may have changed while the request waited."""
    if leave.amends:
        leave = changes.counted(ledger, leave)
        was_on_holiday = any(each.on_holiday for each in changes.amended(ledger, leave))
        return replace(leave, on_holiday=was_on_holiday or _falls_on_holiday(ledger, leave))
    hours_a_day = ledger.calendar.office_on(leave.start).hours_a_day
    days = days_asked(ledger.calendar, leave, leave.hours(hours_a_day))
    # Days that the calendar took are kept, so that they come back if it gives them back.
    counted = {day.on for day in days}
    suspended = tuple(day for day in leave.days if day.suspended and day.on not in counted)
    leave = replace(leave, days=days + suspended, hours_a_day=hours_a_day)
    return replace(leave, on_holiday=_falls_on_holiday(ledger, leave))


def check(ledger: Ledger, leave: Leave, *, reserve_pending: bool) -> None:
    """What is refused in a draft, and looked at again at each click."""
    check_dates(ledger, leave)
    check_balances(ledger, leave, reserve_pending=reserve_pending)


def check_dates(ledger: Ledger, leave: Leave) -> None:
    employee = ledger.employee
    if leave.amends:
        _check_change(ledger, leave)
        if not leave.days:  # Giving days back needs no room.
            return
    if leave.start < employee.first_day or leave.end > employee.last_day:
        raise Refusal("Those dates are outside the period of employment.")
    if not leave.cost:
        _check_times(ledger.office, leave)
        raise Refusal("That is time off already: it costs 0 days, so there is nothing to request.")
    if other := changes.making_way(ledger, leave).overlapping(leave):
        raise Refusal(
            "That overlaps leave already requested for {dates}.", dates=span(other.start, other.end)
        )


def check_balances(ledger: Ledger, leave: Leave, *, reserve_pending: bool) -> None:
    if not leave.days:
        return
    own = ledger.office.leave_type(leave.leave_type)
    for effect in effects(ledger, leave, reserve_pending=reserve_pending):
        kind = ledger.office.leave_type(effect.leave_type)
        if effect.short_by and kind.overdraft == own.overdraft == "refuse":
            raise Refusal(
                "{type}: that needs {cost}, which is {short} more than is available.",
                type=kind.names,
                cost=ledger.show(effect.leave_type, effect.cost),
                short=ledger.show(effect.leave_type, effect.short_by),
            )


def _checked_event(kind: LeaveType, event: Event) -> Event:
    if kind.period != "event":
        return NO_EVENT
    for day in filter(None, [event.on, event.until]):
        check_range(day, day)
    if event.until and not (event.on and event.on <= event.until):
        raise Refusal("Give the date of the event too. It cannot be after its last day.")
    if not (event.case and kind.cases):
        return event._replace(case=None)
    for key, case in kind.cases.items():
        if plain(event.case) in map(plain, (key, *case.names.values(), *case.aliases)):
            return event._replace(case=key)
    raise Refusal("Which is it: {cases}?", cases=[case.names for case in kind.cases.values()])


def _check_change(ledger: Ledger, change: Leave) -> None:
    amended = changes.amended(ledger, change)
    if not amended:
        raise Refusal("That request has already been dealt with.")
    if changes.is_empty(ledger, change):
        raise Refusal("That would not change your leave.")
    if change.is_move and not changes.whole_length(ledger, change):
        raise Refusal("That is time off already: it costs 0 days, so there is nothing to request.")
    for leave in amended:
        if any(other.id != change.id for other in changes.waiting_changes(ledger, leave)):
            raise Refusal("Another change to that leave is waiting. Withdraw it first.")


def _check_times(office: Office, leave: Leave) -> None:
    if leave.start != leave.end or not (leave.start_time or leave.end_time):
        return
    starts = clock.position(office, leave.start_time) if leave.start_time else 0
    ends = clock.position(office, leave.end_time) if leave.end_time else 1
    if ends <= starts:
        raise Refusal(
            "There is no working time between those times. Working hours are {hours}.",
            hours=clock.written_hours(office),
        )


def _falls_on_holiday(ledger: Ledger, leave: Leave) -> bool:
    if not sickness.takes_holiday(ledger.office, leave.leave_type):
        return False
    holiday = [day for each in ledger.leave if sickness.is_holiday(each) for day in each.kept]
    return any(clashes(day, holiday) for day in leave.kept)

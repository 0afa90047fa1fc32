"""Allowances whose periods follow a person's own leave: one for each event, or a rolling year."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from itertools import accumulate

from data.home.leave_type import LeaveType
from data.language.week import days_a_week
from data.leave.calendar import DAY, Calendar, Period, add_months
from data.leave.request import NO_EVENT, Event, Leave


@dataclass(frozen=True, kw_only=True)
class Window:
    period: Period
    days: Fraction  # That it allows.
    leave: list[Leave]  # That draws on it.
    event: Event = NO_EVENT  # All that its requests say of it.
    is_an_event: bool = False

    @property
    def with_its_leave(self) -> Period:
        """An event's leave counts even where it runs over."""
        days = [day.on for each in self.leave for day in each.kept] if self.is_an_event else []
        return Period(min([self.period.start, *days]), max([self.period.end, *days]))


def window_on(kind: LeaveType, calendar: Calendar, leave: list[Leave], on: date) -> Window | None:
    """None for an event, unless one is open or to come."""
    if kind.period == "rolling_year" and not kind.from_first_use:
        return _fullest(kind, calendar, leave, touching=Period(on, on))
    not_over = [x for x in _events(kind, calendar, leave) if on <= x.with_its_leave.end]
    begun = [each for each in not_over if each.with_its_leave.start <= on]
    if begun:
        return begun[-1]
    if not_over or kind.period == "event":
        return min(not_over, key=lambda each: each.period, default=None)
    return Window(period=_from(kind, on), days=_amount(kind, calendar, on), leave=[])


def window_for(kind: LeaveType, calendar: Calendar, leave: list[Leave], new: Leave) -> Window:
    """The one that a request draws on. It is among `leave`, and holds its days."""
    if kind.period == "rolling_year" and not kind.from_first_use:
        days = [day.on for day in new.kept] or [new.start]
        return _fullest(kind, calendar, leave, touching=Period(min(days), max(days)))
    return next(x for x in _events(kind, calendar, leave) if any(y.id == new.id for y in x.leave))


def _from(kind: LeaveType, start: date) -> Period:
    return Period(start, add_months(start, kind.window.months) + (kind.window.days - 1) * DAY)


def _amount(kind: LeaveType, calendar: Calendar, on: date, event: Event = NO_EVENT) -> Fraction:
    if event.case in kind.cases:
        return kind.cases[event.case].days
    if kind.a_week_for_each_days and kind.weeks and event.on and event.until:
        weeks = Fraction((event.until - event.on).days // kind.a_week_for_each_days)
        kind = kind.model_copy(update={"weeks": min(weeks, kind.weeks)})
    return kind.amount(days_a_week(calendar.week_on(on))) or Fraction()


def _fullest(
    kind: LeaveType, calendar: Calendar, leave: list[Leave], *, touching: Period
) -> Window:
    """Of all the windows that have one of these days, the one with the most leave in it."""
    days = sorted((day.on, day.amount) for x in leave if x.status == "approved" for day in x.kept)
    on, so_far = [day for day, _ in days], [Fraction(), *accumulate(amount for _, amount in days)]

    def taken(period: Period) -> Fraction:
        return so_far[bisect_right(on, period.end)] - so_far[bisect_left(on, period.start)]

    starting = (_from(kind, start) for start in (*on, touching.start))
    period = max((each for each in starting if each.overlap(touching).days), key=taken)
    return Window(period=period, days=_amount(kind, calendar, touching.start), leave=leave)


def _events(kind: LeaveType, calendar: Calendar, leave: list[Leave]) -> list[Window]:
    """Each request, in the order asked, joins the latest event that it can belong to."""
    found: list[Window] = []
    for each in sorted((x for x in leave if x.holds_days), key=_when_asked):
        for place in reversed(range(len(found))):
            joined = _event(kind, calendar, [*found[place].leave, each])
            if _belongs(each, found[place], joined):
                found[place] = joined
                break
        else:
            found.append(_event(kind, calendar, [each]))
    return found


def _when_asked(leave: Leave) -> tuple[bool, int]:
    """New dates take the place of the old. A draft that is not stored comes last."""
    first = min(leave.amends, default=leave.id)
    return not first, first


def _event(kind: LeaveType, calendar: Calendar, leave: list[Leave]) -> Window:
    event = NO_EVENT
    for each in leave:
        said = each.event
        event = Event(
            on=said.on or event.on, until=said.until or event.until, case=said.case or event.case
        )
    first = min(each.start for each in leave)
    return Window(
        period=_from(kind, event.on - kind.opens_days_before * DAY if event.on else first),
        days=_amount(kind, calendar, first, event),
        leave=leave,
        event=event,
        is_an_event=True,
    )


def _belongs(leave: Leave, earlier: Window, joined: Window) -> bool:
    said, known = leave.event, earlier.event
    if any(each.id in leave.amends for each in earlier.leave):
        return True
    if said.is_new or (said.case and known.case and said.case != known.case):
        return False
    if said.on and known.on:
        return said.on == known.on
    starts = [each.start for each in (joined.leave if said.on or not known.on else [leave])]
    return all(start in joined.period or start in earlier.with_its_leave for start in starts)

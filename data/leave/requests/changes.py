"""What a change does to the leave that it amends. Until it is made, that leave stands."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date
from fractions import Fraction

from data.leave import sickness
from data.leave.balance.ledger import Ledger
from data.leave.calendar import dates
from data.leave.counting import days_asked
from data.leave.day import HALF, Day, total
from data.leave.request import Leave
from data.leave.spells import spells


def amended(ledger: Ledger, change: Leave) -> list[Leave]:
    """The leave that it amends, as far as that still stands."""
    return [leave for leave in ledger.leave if leave.id in change.amends and leave.holds_days]


def waiting_changes(ledger: Ledger, leave: Leave) -> list[Leave]:
    return [x for x in ledger.leave if leave.id in x.amends and x.status == "pending"]


def days_given_up(leave: Leave, change: Leave) -> list[Day]:
    gone = _dates_given_up(leave, change)
    return [day for day in leave.kept if day.on in gone]


def is_empty(ledger: Ledger, change: Leave) -> bool:
    """Whether it would change nothing, as when its leave has been cancelled since."""
    return not any(change.days or days_given_up(x, change) for x in amended(ledger, change))


def counted(ledger: Ledger, change: Leave) -> Leave:
    """A move, with the days that it adds. Days given back or sick in between stay so."""
    standing = amended(ledger, change)
    if not (change.is_move and standing):
        return change
    (leave,) = standing
    staying = set(dates(leave.start, leave.end)) - _dates_given_up(leave, change)
    staying.update(day.on for day in leave.days if day.was_sick)
    days = days_asked(ledger.calendar, change, leave.hours(ledger.office.hours_a_day))
    return replace(change, days=tuple(day for day in days if day.on not in staying))


def made(leave: Leave, change: Leave) -> Leave:
    """The leave once the change is made. Its new days go at the end."""
    gone = _dates_given_up(leave, change)
    if not change.is_move:
        return given_back(leave, gone)
    before, after = set(dates(leave.start, leave.end)), set(dates(change.start, change.end))
    no_longer_asked = {*leave.given_back, *gone} - (after - before) - (gone & after)
    days = (*leave.without(gone).days, *(day.as_an_addition() for day in change.days))
    moved = replace(
        leave,
        days=(*days, *_closed_for_now(leave, days, after - before)),
        start=change.start,
        end=change.end,
        start_time=change.start_time,
        end_time=change.end_time,
        given_back=tuple(sorted({*no_longer_asked, *change.given_back})),
        on_holiday=change.on_holiday,
    )
    return moved.without(())


def given_back(leave: Leave, gone: set[date]) -> Leave:
    """Without those dates, and starting later or ending earlier if they were at an end."""
    shorter = leave.without(gone)
    if not shorter.holds_days:
        return shorter
    left = [day.on for day in shorter.days if not day.dropped or day.suspended or day.was_sick]
    if min(gone) <= min(left):
        shorter = replace(shorter, start=min(left), start_time=None)
    if max(gone) >= max(left):
        shorter = replace(shorter, end=max(left), end_time=None)
    return replace(shorter, given_back=tuple(sorted({*leave.given_back, *gone})))


def whole_length(ledger: Ledger, leave: Leave) -> Fraction:
    """What the request will cost in all, which for a move is more than the days that it adds."""
    if not leave.amends:
        return leave.cost
    return total(day for each in amended(ledger, leave) for day in made(each, leave).kept)


def with_its_neighbours(ledger: Ledger, leave: Leave, counted: Collection[str]) -> Fraction:
    """`whole_length`, and that of any leave of the `counted` types which it joins up with."""
    own = [made(each, leave) for each in amended(ledger, leave)] if leave.amends else [leave]
    others = [
        each
        for each in ledger.leave
        if each.holds_days and each.leave_type in counted and not each.amends
        if each.id not in (leave.id, *leave.amends) and abs(each.start - leave.start).days <= 366
    ]
    its_dates = {day.on for each in own for day in each.kept}
    joined = [x for x in spells(ledger.calendar, own + others) if any(y.on in its_dates for y in x)]
    return total(day for spell in joined for day in spell)


def making_way(ledger: Ledger, new: Leave) -> Ledger:
    """The ledger without the days that a change gives up, or that sick leave takes."""
    if not (new.amends or new.on_holiday):
        return ledger
    leave = []
    for each in ledger.leave:
        if each.id in new.amends and each.holds_days:
            each = each.without(_dates_given_up(each, new))
        elif new.on_holiday and sickness.is_holiday(each):
            each = sickness.without_sick_days(each, new.kept)
        leave.append(each)
    return replace(ledger, leave=leave)


def _closed_for_now(leave: Leave, days: Sequence[Day], asked: set[date]) -> list[Day]:
    """Dates that were given up, and are asked for again while the calendar has them off.

    They are suspended, or they would still pass for given back once it opens them.
    """
    standing = {day.on for day in days if not day.dropped or day.suspended or day.was_sick}
    amount = Fraction(1) if leave.part == "day" else HALF
    return [
        Day(on, amount, leave.part).as_an_addition().cancelled_for_now()
        for on in sorted(asked.intersection(day.on for day in days) - standing)
    ]


def _dates_given_up(leave: Leave, change: Leave) -> set[date]:
    """A date whose times change is given up, and added afresh."""
    theirs = set(dates(leave.start, leave.end))
    named = {day for day in theirs if change.start <= day <= change.end}
    if not change.is_move:
        return named
    return theirs - {day for day in named if leave.times_on(day) == change.times_on(day)}

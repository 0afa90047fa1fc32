"""Turning a wish to change leave into a checked draft. Nothing here writes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date

from data.approvals import drafts
from data.language.words import Refusal, span
from data.leave import clock
from data.leave.balance.ledger import Ledger
from data.leave.counting import on_its_weekdays
from data.leave.request import Leave
from data.leave.requests import drafting


def leave_between(ledger: Ledger, start: date, end: date) -> list[Leave]:
    """Their leave on any of those dates, all of which they can ask to change."""
    drafts.check_range(start, end)
    standing = [leave for leave in ledger.leave if leave.holds_days and not leave.amends]
    found = [x for x in standing if any(start <= day.on <= end for day in x.kept)]
    if not found:
        raise Refusal("You have no leave on {dates}.", dates=span(start, end))
    if any(leave.imported and leave.status == "pending" for leave in found):
        raise Refusal("That request is waiting in the HR system. Please change it there.")
    return found


def give_back(ledger: Ledger, leave: Sequence[Leave], start: date, end: date) -> Leave:
    drafts.check_range(start, end)
    days = [day.on for each in leave for day in each.kept if start <= day.on <= end]
    if not days:
        raise Refusal("You have no leave on {dates}.", dates=span(start, end))

    def discretion(each: Leave) -> tuple[bool, bool]:
        kind = ledger.office.leave_type(each.leave_type)
        return kind.decided_by == "hr", kind.private

    change = Leave(
        employee_id=ledger.employee.employee_id,
        # Of several types, the most closely held says who may see the change, and who decides it.
        leave_type=max(leave, key=discretion).leave_type,
        start=max(start, min(each.start for each in leave)),
        end=min(end, max(each.end for each in leave)),
        part="day",
        status="draft",
        days=(),
        amends=tuple(each.id for each in leave),
    )
    change = drafting.counted_again(ledger, change)
    drafting.check(ledger, change, reserve_pending=True)
    return change


def move(
    ledger: Ledger,
    leave: Leave,
    *,
    start: date,
    end: date,
    start_time: str | None = None,
    end_time: str | None = None,
    backdate_days: int,
    check: Callable[..., None] = drafting.check,
) -> Leave:
    drafts.check_range(start, end)
    change = unchecked_move(
        ledger, leave, start=start, end=end, start_time=start_time, end_time=end_time
    )
    drafting.check_shape(change)
    change = drafting.counted_again(ledger, change)
    if change.days:
        drafting.check_how_far(ledger, change.days[0].on, backdate_days)
    check(ledger, change, reserve_pending=True)
    return replace(change, note=leave.note)


def unchecked_move(
    ledger: Ledger,
    leave: Leave,
    *,
    start: date,
    end: date,
    start_time: str | None = None,
    end_time: str | None = None,
) -> Leave:
    """A time that is not given stays, if its date does or the whole leave is shifted."""
    is_shifted = end - start == leave.end - leave.start
    change = Leave(
        employee_id=leave.employee_id,
        leave_type=leave.leave_type,
        start=start,
        end=end,
        start_time=_time(start_time, leave.start_time, stays=is_shifted or start == leave.start),
        end_time=_time(end_time, leave.end_time, stays=is_shifted or end == leave.end),
        part=leave.part,
        status="draft",
        days=(),
        hours_a_day=ledger.calendar.office_on(start).hours_a_day,
        only_on=leave.only_on,
        event=leave.event,
        amends=(leave.id,),
        is_move=True,
    )
    return on_its_weekdays(change)


def _time(given: str | None, old: str | None, *, stays: bool) -> str | None:
    if given is not None:
        return clock.read_time(given)
    return old if stays else None

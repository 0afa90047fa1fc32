"""Turning a wish for leave into a checked draft. Nothing here writes."""

from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction

from data.home.company import Office
from data.language.week import Part
from data.language.words import Refusal, quantity, span
from data.leave.effects import effects
from data.leave.ledger import Ledger
from data.leave.request import Leave

LONGEST = timedelta(days=731)  # Parental leave in Taiwan can run for two years.
LONGEST_NOTE = 500


@dataclass(frozen=True, kw_only=True)
class Wish:
    """Leave as someone asked for it, not yet counted or checked."""

    leave_type: str  # Its key, or any of its names.
    start: date
    end: date
    part: Part = "day"
    hours: Fraction | None = None
    note: str = ""


def check_range(start: date, end: date, longest: timedelta = LONGEST) -> None:
    if end < start:
        raise Refusal("The end date is before the start date.")
    if not (start.year >= 1950 and end.year <= 2100):
        raise Refusal("Dates must be between 1950 and 2100.")
    if end - start > longest:
        raise Refusal("That range is longer than {days}.", days=quantity(longest.days))


def check_note(note: str) -> str:
    if len(note) > LONGEST_NOTE:
        raise Refusal("A note can have at most {n} characters.", n=LONGEST_NOTE)
    return note.strip()


def type_named(office: Office, name: str) -> str:
    key = office.find_leave_type(name)
    if key is None:
        raise Refusal(
            "This office has no such leave type. It has: {types}.", types=list(office.leave_types)
        )
    return key


def draft(ledger: Ledger, wish: Wish, *, backdate_days: int | None) -> Leave:
    start, end, part, hours = wish.start, wish.end, wish.part, wish.hours
    office, employee = ledger.office, ledger.employee
    key = type_named(office, wish.leave_type)
    check_range(start, end)
    if backdate_days is not None and (ledger.today - start).days > backdate_days:
        raise Refusal(
            "Leave can be logged up to {days} back, and today is {today}. "
            "Check the year, or ask HR to record it.",
            days=quantity(backdate_days),
            today=ledger.today,
        )
    if start - ledger.today > LONGEST:
        raise Refusal("That is more than two years ahead. Check the year.")
    if hours is not None:
        if part != "day":
            raise Refusal("Ask for a half day or for hours, not both.")
        if not Fraction(1, 60) <= hours <= office.hours_a_day:
            raise Refusal("Hours must be more than 0 and at most {n}.", n=office.hours_a_day)
        if start != end:
            raise Refusal("Hours can be taken on one date at a time.")
        part = "hours"
    every_day = office.leave_types[key].calendar_days
    days = ledger.calendar.days(start, end, part, hours, every_day=every_day)
    leave = Leave(
        employee_id=employee.employee_id,
        leave_type=key,
        start=start,
        end=end,
        part=part,
        status="draft",
        days=days,
        hours_a_day=office.hours_a_day,
        note=check_note(wish.note),
    )
    check(ledger, leave, reserve_pending=True)
    return leave


def check(ledger: Ledger, leave: Leave, *, reserve_pending: bool) -> None:
    """What is refused in a draft, and looked at again at each click."""
    employee = ledger.employee
    if leave.start < employee.hire_date or leave.end > (employee.end_date or date.max):
        raise Refusal("Those dates are outside the period of employment.")
    if not leave.cost:
        raise Refusal("That is time off already: it costs 0 days, so there is nothing to request.")
    if other := ledger.overlapping(leave):
        raise Refusal(
            "That overlaps leave already requested for {dates}.", dates=span(other.start, other.end)
        )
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

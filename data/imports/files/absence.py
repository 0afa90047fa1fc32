"""One row of a history file as a piece of leave, day by day."""

import re
from datetime import date
from fractions import Fraction

from data.home.company import Office
from data.imports.files.table import Row, Table
from data.language import values
from data.language.week import Part
from data.language.words import Refusal, quantity
from data.leave import drafting
from data.leave.calendar import Calendar, dates
from data.leave.request import ALWAYS, Day, Leave, Status, total

HALF = Fraction(1, 2)
LATE, EARLY = 11, 15  # Leave that starts from, or ends by, these hours is for part of that day.

_STATUSES: dict[str | None, Status] = {
    s: s for s in ("approved", "pending", "declined", "cancelled")
}
_HALVES: dict[str | None, Part] = {"morning": "morning", "afternoon": "afternoon"}


def read_leave(table: Table, row: Row, employee_id: str, calendar: Calendar) -> Leave | None:
    problems = len(table.problems)
    leave_type = table.leave_type(row, calendar.office)
    status = table.word(row, "status", "request", required=True)
    said_part = table.word(row, "part", "part")
    halves = [table.word(row, f, "part") not in (None, "day") for f in ("half_start", "half_end")]
    amount = _amount(table, row, calendar.office)
    start = table.date(row, "start", required=True)
    end = table.date(row, "end", required=amount is None or amount > 1) or start
    reference = table.get(row, "request_id", str) or ""
    if not (leave_type and start and end) or len(table.problems) > problems:
        return None
    drafting.check_range(start, end)
    part = _HALVES.get(said_part, "day")
    every_day = calendar.office.leave_types[leave_type].calendar_days
    days = calendar.days(start, end, part, every_day=every_day)
    begins, ends = (
        _hour(f"{table.text(row, f)} {table.text(row, f'{f}_time')}") for f in ("start", "end")
    )
    late, early = begins >= LATE, 0 < ends <= EARLY
    if amount is None and start == end and (said_part == "half" or any(halves)):
        amount = total(days) / 2
    elif amount is None and any(halves):
        amount = max(total(days) - HALF * sum(halves), Fraction())
    is_short = start == end and 0 < ends - begins < calendar.office.hours_a_day
    if amount is None and (
        said_part in ("half", "hours") or (part == "day" and (late or early or is_short))
    ):
        raise Refusal("This is for part of a day, so it needs an amount of days or hours.")
    if amount is not None and amount != total(days):
        if start < end:
            late, early = late or halves[0], early or halves[1]
        days = _spread(amount, days, start, end, late=late, early=early)
    from_hr = table.text(row, "in_hr_system").lower() != "no"
    if status == "approved" and from_hr:
        days = tuple(Day(d.on, d.amount, d.part, entered=ALWAYS, listed=True) for d in days)
    elif status == "cancelled":
        days = tuple(Day(d.on, d.amount, d.part, dropped=True) for d in days)
    if not from_hr and part == "day" and len(days) == 1 and days[0].part == "hours":
        part = "hours"
    return Leave(
        employee_id=employee_id,
        leave_type=leave_type,
        start=start,
        end=end,
        part=part,
        status=_STATUSES[status],
        days=days,
        reference=reference,
        imported=from_hr,
    )


def _amount(table: Table, row: Row, office: Office) -> Fraction | None:
    """With columns for both, the hours either repeat the days or are the odd part of one more."""
    days, _ = table.days(row, "amount", office) or (None, None)
    hours, _ = table.days(row, "hours", office, otherwise="hours") or (None, None)
    if days is None or hours is None:
        return hours if days is None else days
    return days + hours if days.denominator == 1 and hours < 1 else days or hours


def _hour(cell: str) -> float:
    """The time of day in a cell, or 0."""
    text = values.folded(cell)
    times = re.findall(r"(?<![\d:+-])(\d\d?):(\d\d)(?::[\d.]+)? ?([ap]m)?", text)
    hour, minute, half = times[-1] if times else (0, 0, "")
    if half or re.search("[上下]午", text):
        hour = int(hour) % 12 + 12 * (half == "pm" or "下午" in text)
    return int(hour) + int(minute) / 60


def _spread(
    amount: Fraction, worked: tuple[Day, ...], start: date, end: date, *, late: bool, early: bool
) -> tuple[Day, ...]:
    """The HR system's count is the record. Fill the working days in order, and then the others.

    Leave that starts late has its odd part on its first day.
    """
    if not 0 <= amount <= (end - start).days + 1:
        raise Refusal(
            "{days} do not fit those dates. If it is hours, give --unit hours.",
            days=quantity(amount),
        )
    room = {day.on: day.amount for day in worked}
    if amount > total(worked):
        room = dict.fromkeys([*room, *dates(start, end)], Fraction(1))
    elif late and start in room and start < end:
        rest = total(worked) - room[start]
        room[start] = min(room[start], max(amount - rest, HALF if early else amount % 1))
    days = []
    for on, most in room.items():
        if taken := min(most, amount):
            part: Part = "day" if taken == 1 else "hours"
            if taken == HALF and late and on == start:
                part = "afternoon"
            elif taken == HALF and early and on == end:
                part = "morning"
            days.append(Day(on, taken, part))
            amount -= taken
    return tuple(sorted(days, key=lambda day: day.on))

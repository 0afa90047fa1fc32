"""Leave as an HR system states it, and the days that it comes to."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from datetime import date
from fractions import Fraction
from operator import attrgetter
from typing import Literal

from data.approvals import drafts
from data.home.records import Records
from data.imports.problems import Origin
from data.language.week import Part
from data.language.words import Refusal, quantity
from data.leave.calendar import Calendar, dates
from data.leave.day import ALWAYS, HALF, Day, total
from data.leave.loading import Calendars
from data.leave.request import Leave
from data.people.employee import Employee

LATE, EARLY = 11, 15  # Leave that starts from, or ends by, these hours is for part of that day.

StatedStatus = Literal["approved", "pending", "declined", "cancelled"]
StatedPart = Literal["day", "morning", "afternoon", "half", "hours"]
_HALVES: dict[StatedPart, Part] = {"morning": "morning", "afternoon": "afternoon"}


@dataclass(frozen=True, slots=True, kw_only=True)
class Absence:
    employee: Employee
    leave_type: str
    start: date
    end: date
    status: StatedStatus
    amount: Fraction | None = None  # In days. If None, the person's calendar gives it.
    part: StatedPart = "day"
    half_start: bool = False  # Only half of the first day is taken.
    half_end: bool = False
    half_date: date | None = None  # Or half of this one.
    given_back: Fraction | None = None  # Days of `amount` that were cancelled later: its last,
    gave_back_the_first: bool = False  # or its first.
    start_hour: float = 0  # The time of day, or 0 if it is not stated.
    end_hour: float = 0
    reference: str = ""  # The source's own ID for it.
    in_hr_system: bool | None = None  # Only the bot's own export says. Otherwise it is there.
    origin: Origin | None = None

    @property
    def employee_id(self) -> str:
        return self.employee.employee_id

    @property
    def is_own_export(self) -> bool:
        return self.in_hr_system is not None

    @property
    def names_a_half(self) -> bool:
        return bool(self.half_start or self.half_end or self.half_date)


_what_is_counted = attrgetter(
    *(each.name for each in fields(Absence) if each.name not in ("employee", "reference", "origin"))
)


class Counting:
    """Turns one source's absences into leave. Many share a calendar and dates, and so a count."""

    def __init__(self, records: Records) -> None:
        self.calendar = Calendars(records).of
        self._counted: dict[object, tuple[Day, ...]] = {}
        self._repeats: Counter[object] = Counter()

    def as_leave(self, absence: Absence) -> Leave:
        calendar = self.calendar(absence.employee)
        alike = id(calendar), _what_is_counted(absence)
        if alike not in self._counted:
            self._counted[alike] = counted_days(absence, calendar)
        days, part = self._counted[alike], _HALVES.get(absence.part, "day")
        from_hr = absence.in_hr_system is not False
        if not from_hr and part == "day" and [day.part for day in days] == ["hours"]:
            part = "hours"
        return Leave(
            employee_id=absence.employee_id,
            leave_type=absence.leave_type,
            start=days[0].on if absence.given_back else absence.start,
            end=days[-1].on if absence.given_back else absence.end,
            part=part,
            status=absence.status,
            days=days,
            reference=absence.reference or self._made_up_reference(absence),
            imported=from_hr,
            hours_a_day=calendar.office_on(absence.start).hours_a_day,
        )

    def _made_up_reference(self, absence: Absence) -> str:
        """An ID that the same leave gets again in every import."""
        part = _HALVES.get(absence.part, "day")
        what = absence.employee_id, absence.leave_type, absence.start, absence.end, part
        self._repeats[what] += 1
        digest = hashlib.sha256(repr((what, self._repeats[what])).encode()).hexdigest()
        return f"H-{digest[:10].upper()}"


def counted_days(absence: Absence, calendar: Calendar) -> tuple[Day, ...]:
    days = asked_for(absence, calendar)
    if absence.given_back:
        kept_first = reversed(days) if absence.gave_back_the_first else days
        days = _up_to(total(days) - absence.given_back, kept_first)
    if absence.status == "approved" and absence.in_hr_system is not False:
        return tuple(day.seen_in_the_hr_system(ALWAYS) for day in days)
    if absence.status == "cancelled":
        return tuple(day.cancelled() for day in days)
    return days


def by_the_calendar(absence: Absence, calendar: Calendar, part: Part = "day") -> tuple[Day, ...]:
    drafts.check_range(absence.start, absence.end)
    kind = calendar.kind_on(absence.leave_type, absence.start)
    return calendar.days(absence.start, absence.end, part, kind=kind)


def asked_for(absence: Absence, calendar: Calendar) -> tuple[Day, ...]:
    """Its days, before any were given back."""
    start, end, part = absence.start, absence.end, _HALVES.get(absence.part, "day")
    days = by_the_calendar(absence, calendar, part)
    late, early = absence.start_hour >= LATE, 0 < absence.end_hour <= EARLY
    amount = _from_halves(absence, days) if absence.amount is None else absence.amount
    if amount is None:
        hours = absence.end_hour - absence.start_hour
        is_short = start == end and 0 < hours < calendar.office_on(start).hours_a_day
        times_show_a_part = part == "day" and (late or early or is_short)
        if absence.part in ("half", "hours") or times_show_a_part:
            raise Refusal("This is for part of a day, so it needs an amount of days or hours.")
        return days
    if amount == total(days):
        return days
    if start < end:
        late, early = late or absence.half_start, early or absence.half_end
    return _spread(amount, days, absence, late=late, early=early)


def _from_halves(absence: Absence, days: tuple[Day, ...]) -> Fraction | None:
    """The amount, if it follows from the half days that are stated."""
    halves = absence.half_start + absence.half_end
    halves = halves or sum(day.on == absence.half_date for day in days)
    if absence.start == absence.end and (absence.part == "half" or halves):
        return total(days) / 2
    return max(total(days) - HALF * halves, Fraction()) if halves else None


def _spread(
    amount: Fraction, worked: tuple[Day, ...], absence: Absence, *, late: bool, early: bool
) -> tuple[Day, ...]:
    """The HR system's count is the record. Fill the working days in order, and then the others.

    Leave that starts late has its odd part on its first day.
    """
    start, end = absence.start, absence.end
    if not 0 <= amount <= (end - start).days + 1:
        raise Refusal("{days} do not fit those dates.", days=quantity(amount))
    room = {day.on: day.amount for day in worked}
    if amount > total(worked):
        room = dict.fromkeys([*room, *dates(start, end)], Fraction(1))
    elif late and start in room and start < end:
        rest = total(worked) - room[start]
        room[start] = min(room[start], max(amount - rest, HALF if early else amount % 1))
    elif absence.half_date in room and start < end:
        room[absence.half_date] = HALF
    days = _up_to(amount, (Day(on, x, "day" if x == 1 else "hours") for on, x in room.items()))
    halves: dict[date, Part] = {end: "morning"} if early else {}
    if late:
        halves[start] = "afternoon"
    return tuple(replace(x, part=halves.get(x.on, x.part)) if x.amount == HALF else x for x in days)


def _up_to(amount: Fraction, days: Iterable[Day]) -> tuple[Day, ...]:
    """As many of these days as make up an amount, in the order of their dates."""
    kept = []
    for day in days:
        if taken := min(day.amount, amount):
            kept.append(day if taken == day.amount else Day(day.on, taken, "hours"))
            amount -= taken
    return tuple(sorted(kept, key=lambda day: day.on))

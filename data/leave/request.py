"""A piece of leave and its days, as values."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from typing import Literal

from data.language.week import Part

# "replaced" is imported leave that a later file no longer has. It is kept, out of sight, for as
# long as a snapshot includes it. "applied" is a change that has been made to the leave it amends.
Status = Literal[
    "draft",
    "discarded",
    "expired",
    "pending",
    "approved",
    "declined",
    "cancelled",
    "replaced",
    "applied",
]

# When the HR system learned of something: a date, then the audit number that orders that day.
Stamp = tuple[date, int]
ALWAYS: Stamp = (date.min, 0)

HALF = Fraction(1, 2)


def start_of(day: date) -> Stamp:
    """Before all else on a day, so that figures dated that day are taken to have the change."""
    return (day, 0)


@dataclass(frozen=True, slots=True)
class Day:
    on: date
    amount: Fraction  # In days.
    part: Part = "day"
    dropped: bool = False  # Cancelled, but kept: a snapshot may still include it.
    entered: Stamp | None = None  # Since when the HR system has had this day.
    removed: Stamp | None = None  # Since when it has had the cancellation.
    listed: bool = False  # A history file has shown it, so a later one may take it away.
    suspended: bool = False  # Dropped by the calendar or a last day, so it returns if they change.
    was_sick: bool = False  # Dropped because sick leave took it.
    starts: Fraction | None = None  # How far into the working day, if it has a time of its own.
    added_later: bool = False  # So the HR system can have the request, and not yet this day.

    @property
    def to_remove(self) -> bool:
        return self.dropped and self.entered is not None and self.removed is None

    @property
    def extent(self) -> tuple[Fraction, Fraction] | None:
        """Where it lies in the working day, from 0 to 1. None for hours at no stated time."""
        starts = self.starts
        if starts is None and self.part != "hours":
            starts = HALF if self.part == "afternoon" else Fraction()
        return None if starts is None else (starts, starts + self.amount)

    @property
    def has_its_own_length(self) -> bool:
        """Whether its amount stays the same when the person's working day changes."""
        return self.part == "hours" or self.starts is not None

    def afresh(self) -> "Day":
        """The same time off, as the HR system has yet to hear of it."""
        return Day(self.on, self.amount, self.part, starts=self.starts)

    def as_an_addition(self) -> "Day":
        """For the end of a request's days."""
        return replace(self.afresh(), added_later=True)


@dataclass(frozen=True, slots=True, kw_only=True)
class Leave:
    """A request for leave or, if it `amends` other leave, for a change to that."""

    employee_id: str
    leave_type: str
    start: date
    end: date
    part: Part
    status: Status
    days: tuple[Day, ...]  # Days are only ever added at the end, so batches can point at them.
    id: int = 0
    reference: str = ""  # The `request_id` of exports.
    imported: bool = False  # From a history file, and not changed in the bot since.
    note: str = ""
    decided_by: str | None = None
    reason: str = ""
    reason_by: str | None = None
    asked: tuple[str, ...] = ()  # Who has been sent the card to decide.
    waiting_since: float = 0
    revision: int = 0
    hours_a_day: Fraction | None = None  # How long a day was when it was counted.
    resumes_as: Status | None = None  # What it was before all its days were suspended.
    after_last_day: bool = False  # It runs past their last day, and they and HR have been told.
    start_time: str | None = None  # "14:00" or "midday", if the first day is not taken whole.
    end_time: str | None = None
    given_back: tuple[date, ...] = ()  # Dates no longer asked for, whatever the calendar does.
    stand_in: str | None = None
    logged_by: str | None = None  # The manager who drafted it for them.
    logged_on: date | None = None
    first_approved_by: str | None = None  # Of two.
    decided_for: str | None = None  # The manager whose delegate decided.
    on_holiday: bool = False  # Sick leave that takes days of annual leave.
    announced: tuple[str, ...] = ()  # Each calendar event as last sent. A withdrawn one is "".
    # A change gives back its dates. A move has the new dates, and as its days only those it adds.
    amends: tuple[int, ...] = ()
    is_move: bool = False

    @property
    def kept(self) -> list[Day]:
        return [day for day in self.days if not day.dropped]

    @property
    def cost(self) -> Fraction:
        return total(self.kept)

    @property
    def holds_days(self) -> bool:
        return self.status in ("pending", "approved")

    @property
    def was_sent(self) -> bool:
        return self.status not in ("draft", "discarded", "expired")

    @property
    def is_unentered(self) -> bool:
        """Whether the HR system has yet to learn of an approval or a cancellation."""
        return any(self.to_enter(day) or day.to_remove for day in self.days)

    def hours(self, hours_a_day: Fraction) -> Fraction | None:
        """What was asked for, if that was hours. `hours_a_day` is for leave that has none."""
        if self.part != "hours" or not self.days:
            return None
        return (self.kept or self.days)[0].amount * (self.hours_a_day or hours_a_day)

    def times_on(self, day: date) -> tuple[str | None, str | None]:
        """From and until when it runs on a date. None is the start or the end of that day."""
        return (
            self.start_time if day == self.start else None,
            self.end_time if day == self.end else None,
        )

    def to_enter(self, day: Day) -> bool:
        return self.status == "approved" and not day.dropped and day.entered is None

    def without(self, dates: Iterable[date], *, for_now: bool = False) -> "Leave":
        """This leave with some days dropped; cancelled if that leaves none.

        Days dropped `for_now` are only suspended.
        """
        gone, days = set(dates), []
        for day in self.days:
            if day.on in gone and not (for_now and day.dropped):
                day = replace(day, dropped=True, suspended=for_now, was_sick=False)
            days.append(day)
        if not all(day.dropped for day in days):
            return replace(self, days=tuple(days))
        resumes_as = self.status if self.holds_days else self.resumes_as
        return replace(
            self, days=tuple(days), status="cancelled", resumes_as=resumes_as if for_now else None
        )


def total(days: Iterable[Day]) -> Fraction:
    return sum((day.amount for day in days), Fraction())


def shared(one: Day, other: Day) -> Fraction:
    """How much of one date they are both known to take."""
    if one.extent is None or other.extent is None:
        return Fraction()
    overlap = min(one.extent[1], other.extent[1]) - max(one.extent[0], other.extent[0])
    return max(overlap, Fraction())


def clashes(new: Day, held: Iterable[Day]) -> bool:
    """Whether a day has no room for more leave. Two different halves fit; so do spare hours."""
    same_date = [day for day in held if day.on == new.on]
    for other in same_date:
        if "day" in (other.part, new.part) or shared(new, other):
            return True
    return total(same_date) + new.amount > 1

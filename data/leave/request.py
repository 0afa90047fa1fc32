"""A piece of leave, as a value."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from typing import Literal, NamedTuple

from data.language.week import Part
from data.leave.calendar import Period
from data.leave.day import Day, total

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


class Event(NamedTuple):
    """What they said of the marriage, birth or death that leave is for. It is for them and HR."""

    is_new: bool = False  # Though an earlier one's allowance is still open.
    on: date | None = None
    until: date | None = None
    case: str | None = None  # Among its type's `cases`.


NO_EVENT = Event()


class Offer(NamedTuple):
    """An approver's wish for other dates."""

    by: str
    dates: Period | None  # None if it is for the requester to choose them.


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
    only_on: tuple[int, ...] = ()  # Weekdays, from Monday's 0. Other dates are in `given_back`.
    stand_in: str | None = None
    stand_in_told: str = ""  # When to cover, as they last heard it.
    stand_in_told_it_waits: bool = False
    stand_in_agreed: bool = False
    offer: Offer | None = None  # While it waits. `reason` has what was said with it.
    passed_up: int = 0  # By how many steps, as its first day came with no decision.
    logged_by: str | None = None  # The manager who drafted it for them.
    logged_on: date | None = None
    first_approved_by: str | None = None  # Of two.
    decided_for: str | None = None  # The manager whose delegate decided.
    on_holiday: bool = False  # Sick or protected leave that takes days of annual leave.
    event: Event = NO_EVENT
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

    def may_be_in_hr_system(self, day: Day) -> bool:
        if not day.dropped:
            return self.status == "approved"
        was_approved = bool(day.entered or self.decided_by or not self.asked)
        return was_approved and day.removed is None

    def without_its_offer(self) -> "Leave":
        return replace(self, offer=None, reason="", reason_by=None) if self.offer else self

    def narrowed(self) -> "Leave":
        """From its first day that stands to its last; cancelled if none does."""
        start = min((day.on for day in self.kept), default=self.start)
        end = max((day.on for day in self.kept), default=self.end)
        return replace(
            self.without(()),
            start=start,
            end=end,
            start_time=self.times_on(start)[0],
            end_time=self.times_on(end)[1],
        )

    def without(self, dates: Iterable[date], *, for_now: bool = False) -> "Leave":
        """This leave with some days dropped; cancelled if that leaves none.

        Days dropped `for_now` are only suspended.
        """
        gone, drop = set(dates), Day.cancelled_for_now if for_now else Day.cancelled
        days = tuple(drop(day) if day.on in gone else day for day in self.days)
        if not all(day.dropped for day in days):
            return replace(self, days=days)
        resumes_as = self.status if self.holds_days else self.resumes_as
        return replace(
            self, days=days, status="cancelled", resumes_as=resumes_as if for_now else None
        )

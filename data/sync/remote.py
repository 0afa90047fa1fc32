"""What an adapter yields and does, in the HR system's own IDs, names and units."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from typing import Literal, Protocol, runtime_checkable

from data.http import Failure, NotDone
from data.imports.absence import StatedPart, StatedStatus
from data.imports.given import NOT_GIVEN, NotGiven
from data.language.week import Week
from data.language.words import Text, Unit
from data.leave.calendar import Period


@dataclass(frozen=True, slots=True, kw_only=True)
class Person:
    """NOT_GIVEN is for what the system does not hold, or the key may not see."""

    id: str
    name: str
    email: str
    office: str  # Its name there, or "".
    is_active: bool | None  # True of someone who has yet to start. None if there is no telling.
    staff_number: str = ""
    hire_date: date | None = None
    may_have_joined_earlier: bool = False  # The date is only that of their first contract there.
    end_date: date | NotGiven | None = NOT_GIVEN
    department: str | NotGiven | None = NOT_GIVEN
    manager: str | NotGiven | None = NOT_GIVEN  # Another person's `id`.
    week: Week | NotGiven = NOT_GIVEN
    to_correct: Text | None = None  # For HR, if the record contradicts itself.


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """One record of leave."""

    id: str
    person: str
    leave_type: str  # Its name there.
    start: date
    end: date
    status: StatedStatus
    amount: Fraction
    unit: Unit
    part: StatedPart = "day"
    start_hour: float = 0  # As in `Absence`.
    end_hour: float = 0
    by_day: tuple[tuple[date, Fraction], ...] = ()  # If the system says. Days off are left out.

    @property
    def stands(self) -> bool:
        return self.status in ("approved", "pending")


@dataclass(frozen=True, slots=True, kw_only=True)
class Allowance:
    """A balance, or one lot of it."""

    person: str
    leave_type: str
    remaining: Fraction
    unit: Unit
    # The approved leave that is taken off: each day as it comes, all of what has started, or all.
    counts: Literal["taken", "started", "booked"]
    total: Fraction | None = None
    expires: date | None = None


@dataclass(frozen=True, kw_only=True)
class Withheld:
    """In place of one person's balances, which the HR system would not give."""

    person: str
    failure: "Failure"


@dataclass(frozen=True, kw_only=True)
class Booking:
    """Leave to enter. It has no note, and no amount: the HR system counts for itself."""

    key: str
    person: str
    leave_type: str
    start: date
    end: date
    starts: Fraction  # How far into the first working day, from 0 to 1.
    ends: Fraction  # How far into the last.
    hours_a_day: Fraction


class HrSystem(Protocol):
    """Each method returns all that there is, or raises a `Failure`."""

    name: str

    def people(self, today: date) -> list[Person]: ...

    def leave_types(self) -> list[str]: ...

    def leave(self, period: Period, person: str | None = None) -> list[Entry]: ...

    def balances(self, people: Collection[str], on: date) -> Sequence[Allowance | Withheld]: ...


@runtime_checkable
class WritableSystem(HrSystem, Protocol):
    """A write is one call, which is never repeated here. It may raise `Declined`."""

    def find(self, key: str) -> Entry | None: ...

    def entry(self, entry_id: str) -> Entry | None: ...

    def create(self, booking: Booking) -> None: ...

    def approve(self, entry_id: str) -> None: ...

    def cancel(self, entry_id: str) -> None: ...


class Unsupported(NotDone):
    """It is the HR system, but a version that the adapter would misread."""


class Declined(NotDone):
    """The HR system will not do this write, and says why."""


def exact(number: float | str) -> Fraction:
    """An amount as JSON has it, without the noise of floating point."""
    return Fraction(round(float(number) * 10_000), 10_000)

"""HR's figures on one date, and the rule for which days of leave they already have."""

from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from data.language.words import Unit
from data.leave.day import Day, Stamp


class Lot(NamedTuple):
    """Days that keep their own expiry."""

    days: Fraction
    expires: date | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Snapshot:
    """Amounts are in days. None is unknown, not zero."""

    employee_id: str
    leave_type: str
    as_of: date
    total: Fraction | None = None
    used: Fraction | None = None
    remaining: Fraction | None = None
    carried_over: Fraction | None = None
    expires: date | None = None
    lots: tuple[Lot, ...] = ()  # What remains, where HR listed it in several lots.
    unit: Unit = "days"  # The unit that tools and exports give it in.
    hours_a_day: Fraction | None = None  # How long its days are, if HR keeps it in hours.
    # What the figure is already pro rata for: a last day, and the terms begun by a date.
    allows_for_last_day: date | None = None
    allows_for_weeks_until: date | None = None  # By default, `as_of`.
    counts_booked: bool = False
    was_accruing: bool = False  # Their annual leave was earned bit by bit when it came.
    revision: int = 0

    @property
    def stamp(self) -> Stamp:
        return (self.as_of, self.revision)

    @property
    def granted(self) -> Fraction | None:
        """The total, less what was carried over."""
        return None if self.total is None else self.total - (self.carried_over or 0)

    def covers(self, day: Day) -> bool:
        return self.counts_booked or day.on <= self.as_of

    def includes(self, day: Day) -> bool:
        had = day.entered is not None and day.entered <= self.stamp
        had_the_cancellation = day.removed is not None and day.removed <= self.stamp
        return self.covers(day) and had and not had_the_cancellation

    def is_behind_on(self, day: Day) -> bool:
        """Whether it still counts a day that was dropped, or does not yet count one that stands."""
        if day.dropped:
            return self.includes(day)
        return self.covers(day) and not self.includes(day)

    def in_days_of(self, hours_a_day: Fraction) -> "Snapshot":
        """The same hours, after the length of a working day has changed."""
        if self.hours_a_day is None or self.hours_a_day == hours_a_day:
            return self
        scale = self.hours_a_day / hours_a_day

        def scaled(days: Fraction | None) -> Fraction | None:
            return None if days is None else days * scale

        return replace(
            self,
            total=scaled(self.total),
            used=scaled(self.used),
            remaining=scaled(self.remaining),
            carried_over=scaled(self.carried_over),
            lots=tuple(Lot(lot.days * scale, lot.expires) for lot in self.lots),
            hours_a_day=hours_a_day,
        )

"""A day of leave, and the only ways in which its state changes.

Here a day stands or is dropped. A dropped day is cancelled, suspended or sick: the last two may
come back. In the HR system it is unentered, then entered, and then removed.

From           Transition               To                        Caused by
-------------  -----------------------  ------------------------  ----------------------------------
any            cancelled                cancelled                 Its owner, an approver or HR
standing       cancelled_for_now        suspended                 The calendar, or a last day
standing       taken_by_sickness        sick                      Sick leave, approved or imported
dropped        restored                 standing                  The undoing of any of those
cancelled      dropped_again_as         suspended or sick         Undo, if it was so before
dropped        not_coming_back          cancelled                 A rehire, or a day in its place

unentered      marked_as_entered        entered                   HR, marking a batch; a file
unentered      seen_in_the_hr_system    entered, listed           A history file, or sync
any            entered_as_of            entered at another time   Figures that have it, or lack it
entered        found_missing            unentered                 Sync, which does not find it
any            undone_in_the_hr_system  listed                    Sync, finding its write undone
listed         withdrawn_with_others    not listed                Sync, withdrawing a whole record
dropped        marked_as_removed        removed                   HR, marking a batch; sync
dropped        removed_as_of            removed at another time   Figures that have the cancellation

any            gone_from_the_hr_system  dropped, removed          A file or sync; an outdated batch
any            replaced                 the same, and never sick  A later file, for imported leave
any            afresh                   standing, unentered       Sync, leaving it to a batch
any            as_an_addition           the same, added later     A move, or a removed day's return
"""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, replace
from datetime import date
from fractions import Fraction

from data.language.week import Part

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
    _: KW_ONLY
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

    def cancelled(self) -> "Day":
        return replace(self, dropped=True, suspended=False, was_sick=False)

    def cancelled_for_now(self) -> "Day":
        """A day that is dropped already keeps its own reason."""
        return self if self.dropped else replace(self, dropped=True, suspended=True)

    def taken_by_sickness(self, known: Stamp | None) -> "Day":
        """`known` is since when the HR system has had this, if it has."""
        return replace(self, dropped=True, was_sick=True, removed=known)

    def restored(self) -> "Day":
        """Not for a day that is removed: the HR system needs that one again, as an addition."""
        return replace(self, dropped=False, suspended=False, was_sick=False)

    def dropped_again_as(self, earlier: "Day") -> "Day":
        return replace(self, suspended=earlier.suspended, was_sick=earlier.was_sick)

    def not_coming_back(self) -> "Day":
        return replace(self, suspended=False, was_sick=False)

    def marked_as_entered(self, stamp: Stamp) -> "Day":
        """The first stamp stays, as figures since then have the day."""
        return replace(self, entered=self.entered or stamp)

    def seen_in_the_hr_system(self, stamp: Stamp) -> "Day":
        return replace(self, entered=self.entered or stamp, listed=True)

    def entered_as_of(self, stamp: Stamp) -> "Day":
        """Whatever was assumed before, figures have the day from then on, and no earlier."""
        return replace(self, entered=stamp)

    def found_missing(self) -> "Day":
        return replace(self, entered=None)

    def undone_in_the_hr_system(self) -> "Day":
        """It was there once, so the next reading takes it away."""
        return replace(self, listed=True)

    def withdrawn_with_others(self) -> "Day":
        """It stays entered for as long as the figures on record include it."""
        return replace(self, listed=False)

    def marked_as_removed(self, stamp: Stamp) -> "Day":
        return replace(self, removed=self.removed or stamp)

    def removed_as_of(self, stamp: Stamp) -> "Day":
        return replace(self, removed=stamp)

    def gone_from_the_hr_system(self, stamp: Stamp) -> "Day":
        return replace(self, dropped=True, removed=self.removed or stamp)

    def replaced(self, stamp: Stamp) -> "Day":
        """The file's own row stands for it now, so withdrawing sick leave cannot bring it back."""
        return replace(self.gone_from_the_hr_system(stamp), was_sick=False)

    def afresh(self) -> "Day":
        """The same time off, as the HR system has yet to hear of it."""
        return Day(self.on, self.amount, self.part, starts=self.starts)

    def as_an_addition(self) -> "Day":
        """For the end of a request's days."""
        return replace(self.afresh(), added_later=True)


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

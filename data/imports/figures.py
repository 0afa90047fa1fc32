"""From the figures that a source gives for one balance to a whole snapshot."""

from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction

from data.home.company import ANNUAL, Office
from data.imports.given import NOT_GIVEN, NotGiven
from data.imports.problems import Origin
from data.imports.questions import Unsettled, are_they_hours
from data.imports.sums import BESIDE, added_up
from data.language.words import Refusal, Text, Unit
from data.leave.balance.account import expiry
from data.leave.balance.snapshot import Snapshot
from data.leave.calendar import Calendar
from data.people.employee import Employee

MOST_DAYS = 731

Amount = Fraction | NotGiven | None
_AMOUNTS = ("total", "used", "remaining", "opening", "accrued", *BESIDE)


@dataclass(frozen=True, slots=True, kw_only=True)
class Figures:
    """One person's balance of one leave type, in days.

    None is unknown. NOT_GIVEN keeps the last snapshot's figure, if that is still true.
    """

    employee: Employee
    leave_type: str
    as_of: date
    total: Amount = NOT_GIVEN
    used: Amount = NOT_GIVEN
    remaining: Amount = NOT_GIVEN
    carried_over: Amount = NOT_GIVEN
    opening: Amount = NOT_GIVEN
    accrued: Amount = NOT_GIVEN
    # These are counted where the figures above add up only with them.
    adjusted: Amount = NOT_GIVEN
    expired: Amount = NOT_GIVEN
    paid_out: Amount = NOT_GIVEN
    scheduled: Amount = NOT_GIVEN
    pending: Amount = NOT_GIVEN
    expires: date | NotGiven | None = NOT_GIVEN
    unit: Unit = "days"  # The unit that the source keeps this balance in.
    is_unit_assumed: bool = False  # Read as days, though nothing said that they are.
    written_in: frozenset[str] = frozenset()  # Both days and hours, for "6 days 6 hours".
    counts_booked: bool = False  # Whether future leave is already taken off.
    origin: Origin | None = None

    @property
    def employee_id(self) -> str:
        return self.employee.employee_id


def as_snapshot(figures: Figures, office: Office) -> Snapshot:
    """These figures alone, once they are checked against each other."""
    if figures.leave_type not in office.leave_types:
        raise Refusal(
            '{office} has no leave type "{text}".', office=office.names, text=figures.leave_type
        )
    known = {
        name: days
        for name in _AMOUNTS
        if (days := getattr(figures, name)) is not None and days is not NOT_GIVEN
    }
    if any(abs(days) > MOST_DAYS for days in known.values()):
        if figures.is_unit_assumed:
            raise Unsettled(Text("That is over two years of leave."), are_they_hours())
        raise Refusal("That is over two years of leave.")
    sums = added_up(known, counts_booked=figures.counts_booked, total_header=_total_header(figures))
    return Snapshot(
        employee_id=figures.employee_id,
        leave_type=figures.leave_type,
        as_of=figures.as_of,
        total=sums.total,
        used=sums.used,
        remaining=sums.remaining,
        carried_over=_still_carried(known),
        expires=None if figures.expires is NOT_GIVEN else figures.expires,
        unit="days" if figures.leave_type == ANNUAL else figures.unit,
        hours_a_day=office.hours_a_day if "hours" in (figures.unit, *figures.written_in) else None,
        counts_booked=figures.counts_booked or sums.counts_booked,
    )


def _total_header(figures: Figures) -> str | None:
    headers = figures.origin.headers if figures.origin else {}
    figure = "opening" if figures.total is NOT_GIVEN else "total"
    return headers.get(f"{figures.leave_type}.{figure}") or headers.get(figure)


def _still_carried(known: dict[str, Fraction]) -> Fraction | None:
    """Days that were just taken off as expired must not expire again."""
    is_taken_off = "remaining" not in known and known.get("expired")
    return None if is_taken_off else known.get("carried_over")


def completed(new: Snapshot, old: Snapshot, figures: Figures) -> Snapshot:
    """Keep the old figures that were not given, where they are still true at the new date."""
    states_what_remains = any(
        each is not NOT_GIVEN for each in (figures.remaining, figures.opening, figures.accrued)
    )
    # A later figure that stands by itself leaves what expires to be worked out from the old one.
    stands_alone = states_what_remains or figures.total is not NOT_GIVEN
    if new.as_of <= old.as_of or not stands_alone or new.carried_over or new.expires:
        if figures.carried_over is NOT_GIVEN:
            new = replace(new, carried_over=old.carried_over)
        if figures.expires is NOT_GIVEN:
            new = replace(new, expires=old.expires, lots=old.lots)
    only_repeats_it = (new.as_of, new.remaining) == (old.as_of, old.remaining)
    if only_repeats_it and figures.total is NOT_GIVEN and figures.used is NOT_GIVEN:
        return replace(new, total=old.total, used=old.used)
    if states_what_remains:
        return new
    total = old.total if figures.total is NOT_GIVEN else new.total
    used = old.used if figures.used is NOT_GIVEN and new.as_of == old.as_of else new.used
    remaining = None if total is None or used is None else total - used
    return replace(new, total=total, used=used, remaining=remaining)


def without_expired_days(new: Snapshot, figures: Figures, calendar: Calendar) -> Snapshot:
    """Forget expired carry-over that the figures already exclude, or it would be taken off twice.

    A stated remainder is assumed to exclude it, and so is a total with no carry-over beside it.
    """
    if not new.carried_over:
        return new
    is_bare_total = figures.total is not NOT_GIVEN and figures.carried_over is NOT_GIVEN
    excludes_expired = isinstance(figures.remaining, Fraction) or is_bare_total
    if excludes_expired and (expiry(figures.employee, calendar, new) or date.max) < new.as_of:
        return replace(new, carried_over=None, expires=None)
    return new

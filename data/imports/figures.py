"""From the figures that a source gives for one balance to a whole snapshot."""

from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction

from data.home.company import ANNUAL, Office
from data.imports.given import NOT_GIVEN, NotGiven
from data.imports.problems import Origin
from data.language.words import Refusal, Unit, quantity
from data.leave.balance.account import expiry
from data.leave.balance.snapshot import Lot, Snapshot
from data.leave.calendar import Period
from data.people.employee import Employee

ROUNDING = Fraction(2, 100)  # How far a source's own figures may be from adding up.
MOST_DAYS = 731

Amount = Fraction | NotGiven | None
_AMOUNTS = ("total", "used", "remaining", "carried_over", "opening", "accrued")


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
    expires: date | NotGiven | None = NOT_GIVEN
    unit: Unit = "days"  # The unit that the source keeps this balance in.
    has_hours: bool = False  # Some amount was written like "6 days 6 hours".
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
        raise Refusal("That is over two years of leave. If it is hours, give --unit hours.")
    total, used, remaining = _total_used_remaining(known, figures.counts_booked)
    return Snapshot(
        employee_id=figures.employee_id,
        leave_type=figures.leave_type,
        as_of=figures.as_of,
        total=total,
        used=used,
        remaining=remaining,
        carried_over=known.get("carried_over"),
        expires=None if figures.expires is NOT_GIVEN else figures.expires,
        unit="days" if figures.leave_type == ANNUAL else figures.unit,
        hours_a_day=office.hours_a_day if figures.unit == "hours" or figures.has_hours else None,
        counts_booked=figures.counts_booked,
    )


def with_another_lot(first: Snapshot, another: Snapshot) -> Snapshot:
    if first.remaining is None or another.remaining is None:
        raise Refusal("Each lot needs what remains of it.")
    lots = [
        *(first.lots or [Lot(first.remaining, first.expires)]),
        Lot(another.remaining, another.expires),
    ]
    lots.sort(key=lambda lot: lot.expires or date.max)
    return replace(
        first,
        total=None,
        used=None,
        remaining=first.remaining + another.remaining,
        carried_over=None,
        expires=None,
        lots=tuple(lots),
    )


def has_days_yet_to_expire(snapshot: Snapshot, on: date, office: Office, period: Period) -> bool:
    dates = [lot.expires for lot in snapshot.lots]
    if snapshot.carried_over or snapshot.leave_type != ANNUAL:
        dates.append(expiry(office, period, snapshot))
    return any(day is not None and day >= on for day in dates)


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


def without_expired_days(
    new: Snapshot, figures: Figures, office: Office, period: Period
) -> Snapshot:
    """Forget expired carry-over that the figures already exclude, or it would be taken off twice.

    A stated remainder is assumed to exclude it, and so is a total with no carry-over beside it.
    """
    if not new.carried_over:
        return new
    is_bare_total = figures.total is not NOT_GIVEN and figures.carried_over is NOT_GIVEN
    excludes_expired = isinstance(figures.remaining, Fraction) or is_bare_total
    if excludes_expired and (expiry(office, period, new) or date.max) < new.as_of:
        return replace(new, carried_over=None, expires=None)
    return new


def _total_used_remaining(
    given: dict[str, Fraction], counts_booked: bool
) -> tuple[Fraction | None, Fraction | None, Fraction | None]:
    """Total, used and remaining, with the third worked out where two are given."""
    total, used, remaining = given.get("total"), given.get("used"), given.get("remaining")
    carried = given.get("carried_over", Fraction())
    if min(given.get(figure, 0) for figure in ("total", "used", "carried_over")) < 0:
        raise Refusal("Only what remains can be less than 0.")
    if total is None and given.keys() & {"opening", "accrued"}:
        total = given.get("opening", carried) + given.get("accrued", 0)
        if "opening" not in given and remaining is not None and total - (used or 0) != remaining:
            total = None  # What accrued lately says nothing of what was there before.
    if total is not None and used is not None and remaining is not None:
        gap = total - used - remaining
        if abs(gap + carried) <= ROUNDING < abs(gap):
            total += carried  # The file shows last year's days beside the total, not in it.
        elif abs(gap) > ROUNDING and not (counts_booked and gap > 0):
            raise Refusal(
                "{total} less {used} is not {remaining}. If booked leave is taken off too, give "
                '--counts booked; or leave a column out with --map "Header=ignore".',
                total=quantity(total),
                used=quantity(used),
                remaining=quantity(remaining),
            )
    if total is not None and carried > total:
        raise Refusal("More is carried over than the total, which should include it.")
    if total is not None and remaining is not None:
        if remaining > total + ROUNDING:
            raise Refusal("More remains than the total, which should include what is carried over.")
        return total, max(total - remaining, Fraction()), remaining
    if used is not None and remaining is not None:
        return used + remaining, used, remaining
    return total, used, remaining if total is None or used is None else total - used

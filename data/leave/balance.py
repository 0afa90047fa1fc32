"""The snapshot rule: a balance from HR's last figures and the leave that the bot knows of.

Take out of the snapshot every known day that it includes, then deduct every approved day. Each day
is then counted exactly once, whether or not the HR system had it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from data.language.words import Unit
from data.leave.entitlement import Period
from data.leave.request import Day, Leave, total

ZERO = Fraction()


@dataclass(frozen=True, slots=True, kw_only=True)
class Snapshot:
    """The HR system's figures on one date, in days. None is unknown, not zero."""

    employee_id: str
    leave_type: str
    as_of: date
    total: Fraction | None = None
    used: Fraction | None = None
    remaining: Fraction | None = None
    carried_over: Fraction | None = None
    expires: date | None = None
    unit: Unit = "days"  # The unit that it was imported in.
    counts_booked: bool = False
    revision: int = 0

    def covers(self, day: Day) -> bool:
        return self.counts_booked or day.on <= self.as_of

    def includes(self, day: Day) -> bool:
        taken = (self.as_of, self.revision)
        had = day.entered is not None and day.entered <= taken
        had_the_cancellation = day.removed is not None and day.removed <= taken
        return self.covers(day) and had and not had_the_cancellation


@dataclass(frozen=True, kw_only=True)
class Balance:
    """Amounts are in days."""

    period: Period
    snapshot: Snapshot | None
    total: Fraction | None
    used: Fraction | None
    booked: Fraction
    pending: Fraction
    remaining: Fraction | None
    recorded: Fraction  # Leave up to today that the bot knows of, day by day.
    expiring: Fraction  # Carried-over days that will lapse unless they are used.
    lapsed: Fraction


def balance(
    period: Period, snapshot: Snapshot | None, leave: Sequence[Leave], today: date
) -> Balance:
    def days(status: str) -> list[Day]:
        return [d for each in leave if each.status == status for d in each.kept if d.on in period]

    approved, pending = days("approved"), total(days("pending"))
    recorded = total(day for day in approved if day.on <= today)
    booked = total(approved) - recorded
    if snapshot is None:
        return Balance(
            period=period,
            snapshot=None,
            total=None,
            used=None,
            booked=booked,
            pending=pending,
            remaining=None,
            recorded=recorded,
            expiring=ZERO,
            lapsed=ZERO,
        )

    included = total(
        day for each in leave for day in each.days if day.on in period and snapshot.includes(day)
    )
    unspent = _unspent_carry_over(snapshot, included, approved)
    lapsed = unspent if snapshot.expires and today > snapshot.expires else ZERO
    return Balance(
        period=period,
        snapshot=snapshot,
        total=_plus(snapshot.total, -lapsed),
        used=_plus(snapshot.used, recorded - included),
        booked=booked,
        pending=pending,
        remaining=_plus(snapshot.remaining, included - recorded - booked - lapsed),
        recorded=recorded,
        expiring=unspent - lapsed,
        lapsed=lapsed,
    )


def _unspent_carry_over(snapshot: Snapshot, included: Fraction, approved: list[Day]) -> Fraction:
    """Carried-over days are spent first, but only by leave taken before they expire."""
    carried, expires = snapshot.carried_over, snapshot.expires
    if not carried or not expires:
        return ZERO
    if snapshot.used is None:
        if snapshot.as_of > expires:
            return ZERO
        carried = min(carried, (snapshot.remaining or ZERO) + included)
    undated = ZERO if snapshot.used is None else snapshot.used - included
    return max(carried - undated - total(day for day in approved if day.on <= expires), ZERO)


def _plus(figure: Fraction | None, change: Fraction) -> Fraction | None:
    return None if figure is None else figure + change

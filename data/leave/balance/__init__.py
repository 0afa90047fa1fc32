"""A balance on any date, as a statement whose lines add up to it.

It starts from HR's latest figures (opening.py) and walks forward (walk.py). Nothing is stored at
the turn of a year, so no job can be missed or run twice.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from typing import Literal

from data.language.words import Text
from data.leave.balance.account import Account, Charge, days_in
from data.leave.balance.opening import opening
from data.leave.balance.pot import ZERO
from data.leave.balance.snapshot import Snapshot
from data.leave.balance.walk import Lapse, Line, Walk, days_of
from data.leave.calendar import DAY, Period


@dataclass(frozen=True, kw_only=True)
class Balance:
    """Amounts are in days. None is unknown, not zero."""

    on: date
    period: Period
    booked: Fraction  # Approved leave in the period, after `on`.
    pending: Fraction
    recorded: Fraction  # Leave up to `on` that the bot knows of, day by day.
    basis: Literal["hr", "worked_out"] | None = None
    source: Snapshot | None = None  # HR's figures that it rests on, perhaps from an earlier period.
    total: Fraction | None = None
    used: Fraction | None = None
    remaining: Fraction | None = None
    adjusted: Fraction = ZERO  # By HR, in this period and since its figures.
    lines: tuple[Line, ...] = ()
    lapsed: tuple[Lapse, ...] = ()  # So far in this period, and at the last one's end.
    lapsing: tuple[Lapse, ...] = ()  # By the period's end, unless more leave is booked.
    left_out_carry_over: bool = False  # The office has no rule for it.
    # How much a last day or new terms change the entitlement since HR's figures.
    left_out_change: Fraction = ZERO
    most: Fraction | None = None  # That can be used in one period, however much is held.

    @property
    def usable(self) -> Fraction | None:
        if self.remaining is None or self.most is None:
            return self.remaining
        used = self.recorded if self.used is None else self.used
        return min(self.remaining, self.most - used - self.booked)

    @property
    def remaining_pro_rata(self) -> Fraction | None:
        """With that change counted. This is what is carried over, or settled on leaving."""
        return _plus(self.remaining, self.left_out_change)


def balance(account: Account, on: date) -> Balance:
    on = min(max(on, account.employee.first_day), account.last_day)
    period = account.period(on)
    reached = max(on, period.start) if account.window else on  # An event may be yet to come.
    walk = opening(account, reached)
    charges = (walk.account if walk else account).charges(period)
    approved = [charge for charge in charges if charge.is_approved]
    recorded = days_in([charge for charge in approved if charge.day.on <= on])
    waiting = [x for x in charges if x.leave.status == "pending" and not x.day.dropped]
    found = Balance(
        on=on,
        period=period,
        recorded=recorded,
        booked=days_in(approved) - recorded,
        pending=days_in(waiting),
    )
    if walk is None:
        return found

    walk.to(reached)
    snapshot = walk.source if walk.source and walk.source.as_of in period else None
    changes = days_of(walk.changes)
    if snapshot:
        included = days_in([charge for charge in charges if snapshot.includes(charge.day)])
        found = replace(
            found,
            source=snapshot,
            total=_plus(snapshot.total, changes),
            used=_plus(snapshot.used, recorded - included),
        )
    if not walk.is_known or (snapshot and snapshot.remaining is None):
        return found
    if snapshot is None:
        found = replace(found, source=walk.source, total=changes, used=recorded)

    since = [*walk.changes, *_leave_lines(account, charges, snapshot, on)]
    not_yet_walked = [charge for charge in approved if charge.day.on > walk.day]
    return replace(
        found,
        basis="hr" if snapshot else "worked_out",
        remaining=walk.pot.total - days_in(not_yet_walked),
        lines=(*_hrs_lines(snapshot), *sorted(since, key=lambda line: line.on)),
        lapsed=tuple(each for each in walk.lapses if each.last_day >= period.start - DAY),
        adjusted=days_of(walk.changes, "adjusted"),
        lapsing=() if account.window else _lapsing(walk),
        most=_most_to_use(account, walk, snapshot),
        left_out_carry_over=walk.left_out_carry_over,
        left_out_change=walk.left_out_change,
    )


def lowest(account: Account, start: date) -> Fraction | None:
    """The least that they will hold from a date on, until all their booked leave is taken.

    Leave now can leave too little to carry over for next year's. HR's figures for a later period
    stand by themselves, so the search ends before them, as it does before unlimited leave.
    """
    period = account.period(start)
    end = max([period.end, *(x.end for x in account.leave if x.status == "approved")])
    for figures in account.snapshots:
        if figures.as_of > period.end:
            end = min(end, account.period(figures.as_of).start - DAY)
    later = period
    while account.is_annual and later.end < end:
        later = account.period(later.end + DAY)
        if account.year(later.start).office.is_unlimited(account.leave_type):
            end = later.start - DAY
    walk = opening(account, period.end)
    if walk is None:
        return None
    walk.to(start).to(end)
    return min((days for day, days in walk.held.items() if day >= start), default=None)


def _most_to_use(account: Account, walk: Walk, snapshot: Snapshot | None) -> Fraction | None:
    """The limit is on carried days, so it never holds back what this period gave."""
    if account.kind.most_days is None:
        return None
    given = days_of(walk.changes, "earned", "adjusted") + ((snapshot and snapshot.granted) or 0)
    return max(account.kind.most_days, given)


def _lapsing(walk: Walk) -> tuple[Lapse, ...]:
    last_day, end = walk.account.last_day, walk.period.end
    ahead = walk.branch().to(min(end, last_day))
    if last_day > end:
        ahead.turn()
    return tuple(ahead.lapses)


def _hrs_lines(snapshot: Snapshot | None) -> list[Line]:
    if snapshot is None or snapshot.remaining is None:
        return []
    if snapshot.total is None:
        return [Line(snapshot.as_of, Text("Left, by HR's figures"), snapshot.remaining, "figures")]
    lines = [Line(snapshot.as_of, Text("Total, by HR's figures"), snapshot.total, "figures")]
    if used := snapshot.total - snapshot.remaining:
        lines.append(Line(snapshot.as_of, Text("Used, by HR's figures"), -used, "figures"))
    return lines


def _leave_lines(
    account: Account, charges: list[Charge], snapshot: Snapshot | None, on: date
) -> list[Line]:
    """A line for each request that HR's figures lack, and each cancelled one that they have."""
    differing: dict[tuple[str, int, bool], list[Charge]] = defaultdict(list)
    for charge in charges:
        is_included = snapshot is not None and snapshot.includes(charge.day)
        if charge.is_approved != is_included:
            differing[charge.leave.reference, charge.leave.id, is_included].append(charge)
    lines = []
    for (_, _, is_given_back), days in differing.items():
        first, last = min(x.day.on for x in days), max(x.day.on for x in days)
        name: object = account.office.leave_type(days[0].leave.leave_type).names
        if last > first:
            name = Text("{type} until {day}", type=name, day=last)
        if is_given_back:
            what = Text("Given back: {leave}", leave=name)
        elif first > on:
            what = Text("Booked: {leave}", leave=name)
        else:
            what = Text("Taken: {leave}", leave=name)
        lines.append(Line(first, what, days_in(days) if is_given_back else -days_in(days), "taken"))
    return lines


def _plus(figure: Fraction | None, change: Fraction) -> Fraction | None:
    return None if figure is None else figure + change

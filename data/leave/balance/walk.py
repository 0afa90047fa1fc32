"""Walking a balance forward: grants, adjustments, leave, lapses, and the turn of the year."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import date
from fractions import Fraction
from functools import partial

from data.language.words import Text
from data.leave.balance.account import Account, Adjustment, carry_over_expiry
from data.leave.balance.grants import Grant, grants
from data.leave.balance.pot import ZERO, Pot
from data.leave.balance.snapshot import Snapshot
from data.leave.calendar import DAY, Period

# The order of things on one day. Adjustments are last, as they are after HR's figures of that day.
_GRANT, _LEAVE, _ACCRUAL, _ADJUSTMENT = range(4)


@dataclass(frozen=True)
class Line:
    """One line of a statement."""

    on: date
    what: Text
    days: Fraction
    is_adjustment: bool = False  # Its reason is for the employee and HR alone.


@dataclass(frozen=True)
class Lapse:
    last_day: date  # To use them.
    days: Fraction
    at_the_turn: bool = False  # More than can be carried over, and not a lot that ran out.
    was_carried_over: bool = False


@dataclass(kw_only=True)
class Walk:
    account: Account
    period: Period
    day: date  # The last day that has been counted.
    pot: Pot
    source: Snapshot | None = None  # The figures that it set out from.
    is_known: bool = True
    left_out_carry_over: bool = False  # A year has turned with no rule for it.
    left_out_change: Fraction = ZERO  # Pro rata, and not in HR's figure. It counts at the turn.
    changes: list[Line] = field(default_factory=list)  # In this period, other than leave.
    lapses: list[Lapse] = field(default_factory=list)
    held: dict[date, Fraction] = field(default_factory=dict)  # At the end of each eventful day.

    def branch(self) -> "Walk":
        """A copy to look further ahead with."""
        pot = Pot(self.pot.lasting, dict(self.pot.lots))
        return replace(self, pot=pot, changes=[], lapses=[], held={})

    def to(self, day: date) -> "Walk":
        while self.is_known and day > self.period.end:
            self._within_the_period(self.period.end)
            self.turn()
        if self.is_known:
            self._within_the_period(day)
        return self

    def turn(self) -> None:
        """From the end of one period to the start of the next, before its grant."""
        account, ending = self.account, self.period
        self.period = account.period(ending.end + DAY)
        if self.left_out_change < 0:
            self.pot.remove(-self.left_out_change, None)
        else:
            self.pot.add(self.left_out_change)
        self.left_out_change = ZERO
        self.lapse(self.period.start)
        left, self.pot.lasting = self.pot.lasting, ZERO
        if account.is_annual:
            self._carry_over(left, ending)
        if not account.renews and not any(self.pot.lots.values()):
            self.is_known = False
        self.changes = []
        if carried := self.pot.total:
            what = Text("Carried over") if carried > 0 else Text("Overdrawn last year")
            self.changes.append(Line(self.period.start, what, carried))

    def lapse(self, on: date) -> None:
        for expires, days in self.pot.take_expired(on):
            what = Text("Expired, to be paid") if self.account.pays_unused else Text("Expired")
            self.changes.append(Line(expires + DAY, what, -days))
            was_added = any(each.expires == expires for each in self.account.adjustments)
            was_carried_over = self.account.kind.period != "lots" and not was_added
            self.lapses.append(Lapse(expires, days, was_carried_over=was_carried_over))

    def adjust(self, adjustment: Adjustment) -> None:
        days = self.account.in_todays_days(adjustment.days, adjustment.hours_a_day)
        if days > 0:
            self.pot.add(days, adjustment.expires)
        else:
            self.pot.remove(-days, adjustment.expires)
        what = Text("Adjusted by HR: {reason}", reason=adjustment.reason)
        self.changes.append(Line(adjustment.on, what, days, is_adjustment=True))

    def _carry_over(self, left: Fraction, ending: Period) -> None:
        most = self.account.office.annual_leave.carry_over_days
        if most is None:
            self.left_out_carry_over = True
        if left < 0:
            self.pot.lasting = left
        elif most is not None:
            carried = left if most == "all" else min(left, most)
            self.pot.add(carried, carry_over_expiry(self.account.office, self.period))
            if left > carried:
                self.lapses.append(Lapse(ending.end, left - carried, at_the_turn=True))

    def _within_the_period(self, until: date) -> None:
        if until <= self.day:
            return
        for on, _, happen in self._events(Period(self.day + DAY, until)):
            self.lapse(on)
            happen()
            self.held[on] = self.pot.total
        self.lapse(until)
        self.held[until] = self.pot.total
        self.day = until

    def _events(self, days: Period) -> list[tuple[date, int, Callable[[], None]]]:
        account = self.account
        has_figures = self.source is not None and self.source.as_of in self.period
        events: list[tuple[date, int, Callable[[], None]]] = []
        for grant in grants(account, self.period):
            if grant.on in days and not (has_figures and grant.kind == "period"):
                order = _ACCRUAL if grant.kind == "accrual" else _GRANT
                events.append((grant.on, order, partial(self._grant, grant)))
        for adjustment in account.adjustments:
            if adjustment.on in days:
                events.append((adjustment.on, _ADJUSTMENT, partial(self.adjust, adjustment)))
        for charge in account.charges(days):
            if charge.is_approved:
                on = charge.day.on
                events.append((on, _LEAVE, partial(self.pot.spend, charge.days, on)))
        return sorted(events, key=lambda event: event[:2])

    def _grant(self, grant: Grant) -> None:
        days, what = grant.days, Text("Entitlement")
        accrual = self.account.office.annual_leave.accrual
        if grant.kind == "step":
            what = Text("More for length of service")
        elif grant.kind == "accrual":
            what = Text("Earned")
            if accrual and accrual.cap is not None and self.pot.total + days > accrual.cap:
                days, what = max(accrual.cap - self.pot.total, ZERO), Text("Earned, up to the cap")
        self.pot.add(days)
        self.changes.append(Line(grant.on, what, days))

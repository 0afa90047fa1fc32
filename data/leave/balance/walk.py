"""Walking a balance forward: grants, adjustments, leave, lapses, and the turn of the year."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from fractions import Fraction
from functools import partial
from typing import Literal

from data.language.words import Text
from data.leave.balance import kept
from data.leave.balance.account import Account, Adjustment
from data.leave.balance.grants import Grant, grants
from data.leave.balance.pot import ZERO, Pot
from data.leave.balance.snapshot import Snapshot
from data.leave.calendar import DAY, Period
from data.leave.years import Year

# The order of things on one day. Adjustments are last, as they are after HR's figures of that day.
_GRANT, _LEAVE, _ACCRUAL, _ADJUSTMENT = range(4)

Kind = Literal["opening", "earned", "adjusted", "taken", "lapsed", "paid", "figures"]


@dataclass(frozen=True)
class Line:
    """One line of a statement."""

    on: date
    what: Text
    days: Fraction
    kind: Kind  # An adjustment's reason is for the employee and HR alone.


def days_of(lines: Iterable[Line], *kinds: str) -> Fraction:
    return sum((line.days for line in lines if not kinds or line.kind in kinds), ZERO)


@dataclass(frozen=True)
class Lapse:
    last_day: date  # To use them.
    days: Fraction
    is_paid: bool = False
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
        year = account.year(ending.end) if account.is_annual else None
        if year is None:
            most, left = account.kind_on(ending.end).carry_over_days, max(self.pot.lasting, ZERO)
            self.pot.lasting = left if most == "all" else min(left, most or ZERO)
        elif year.office.is_unlimited(account.leave_type):
            self.pot = Pot()
        elif deadline := account.paid_deadlines.get(ending.end):
            held, self.pot.lasting = max(self.pot.lasting, ZERO), min(self.pot.lasting, ZERO)
            self.pot.add(held, deadline)
            self.lapse(self.period.start)
        elif not year.ends_with_a_move:
            self._carry_over(year)
        if not account.renews and not any(self.pot.lots.values()):
            self.is_known = False
        self.changes = []
        if carried := self.pot.total:
            what = Text("Carried over") if carried > 0 else Text("Overdrawn last year")
            if year and year.ends_with_a_move:
                what = Text("Balance on leaving {office}", office=year.office.names)
            self.changes.append(Line(self.period.start, what, carried, "opening"))

    def lapse(self, on: date) -> None:
        for expires, days in self.pot.take_expired(min(on, self.account.owed_since or on)):
            is_paid = self.account.pays_for(expires)
            if not is_paid and kept.is_on_family_leave(self.account, expires):
                self.pot.lasting += days
                continue
            what = Text("Expired, to be paid") if is_paid else Text("Expired")
            self.changes.append(Line(expires + DAY, what, -days, "paid" if is_paid else "lapsed"))
            was_added = any(each.expires == expires for each in self.account.adjustments)
            was_carried_over = self.account.kind.period != "lots" and not was_added
            self.lapses.append(Lapse(expires, days, is_paid, was_carried_over=was_carried_over))

    def adjust(self, adjustment: Adjustment) -> None:
        days = self.account.in_todays_days(adjustment.days, adjustment.hours_a_day, adjustment.on)
        if days > 0:
            self.pot.add(days, adjustment.expires)
        else:
            self.pot.remove(-days, adjustment.expires)
        if adjustment.worked_on:
            what = Text("For overtime on {day}", day=adjustment.worked_on)
            self.changes.append(Line(adjustment.on, what, days, "earned"))
        else:
            what = Text("Adjusted by HR: {reason}", reason=adjustment.reason)
            self.changes.append(Line(adjustment.on, what, days, "adjusted"))

    def _carry_over(self, ending: Year) -> None:
        most, own = ending.rule.carry_over_days, self.account.carry_limit(ending.theirs)
        if ending.rule.ask_to_defer:
            is_deferred = ending.theirs.end in self.account.deferred
            most = ("all" if most is None else most) if is_deferred else ZERO
        if most is None and own is None:
            self.left_out_carry_over = True
        left = self.pot.lasting
        if left < 0:
            return
        self.pot.lasting = ZERO
        for lot in kept.lots(self.account, ending, left):
            self.pot.add(lot.days, lot.expires)
            left -= lot.days
        by_the_rule = left if most == "all" else min(left, most or ZERO)
        carried = max(by_the_rule, min(left, own.days)) if own else by_the_rule
        expires = self.account.year(self.period.start).carried_until
        self.pot.add(by_the_rule, expires)
        if own:
            self.pot.add(carried - by_the_rule, own.expires or expires)
        if left > carried and (own or most is not None):
            self.lapses.append(
                Lapse(ending.theirs.end, left - carried, ending.rule.pays, at_the_turn=True)
            )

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
        figures = self.source if self.source and self.source.as_of in self.period else None
        events: list[tuple[date, int, Callable[[], None]]] = []
        for grant in grants(account, self.period, figures):
            if grant.on in days:
                order = _ACCRUAL if grant.kind == "accrual" else _GRANT
                events.append((grant.on, order, partial(self.grant, grant)))
        for adjustment in account.adjustments:
            if adjustment.on in days:
                events.append((adjustment.on, _ADJUSTMENT, partial(self.adjust, adjustment)))
        for charge in account.charges(days):
            if charge.is_approved:
                on = charge.day.on
                events.append((on, _LEAVE, partial(self.pot.spend, charge.days, on)))
        return sorted(events, key=lambda event: event[:2])

    def grant(self, grant: Grant) -> None:
        days, what = grant.days, Text("Entitlement")
        if grant.kind == "step":
            what = Text("More for length of service")
        elif grant.kind == "accrual":
            what = Text("Earned")
            if grant.cap is not None and self.pot.total + days > grant.cap:
                days, what = max(grant.cap - self.pot.total, ZERO), Text("Earned, up to the cap")
        self.pot.add(days)
        self.changes.append(Line(grant.on, what, days, "earned"))

"""One person's leave, snapshots and calendar, and what follows from them."""

from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction

from data.home.company import ANNUAL, Office
from data.language.words import Text, Unit, quantity
from data.leave.balance import Balance, Snapshot, balance
from data.leave.calendar import Calendar, add_months
from data.leave.entitlement import DAY, Period, entitlement, period_of
from data.leave.request import Leave, clashes, total
from data.people.employee import Employee


@dataclass(frozen=True, kw_only=True)
class Effect:
    """What a request does to one balance in one period."""

    leave_type: str
    period: Period
    cost: Fraction
    after: Fraction | None  # None when the balance is unknown.
    short_by: Fraction


@dataclass(frozen=True, kw_only=True)
class Ledger:
    employee: Employee
    calendar: Calendar
    leave: list[Leave]
    snapshots: list[Snapshot]
    today: date

    @property
    def office(self) -> Office:
        return self.calendar.office

    def period(self, leave_type: str, on: date) -> Period:
        kind = self.office.leave_type(leave_type)
        return period_of(self.office, kind, self.employee.hire_date, on)

    def snapshot(self, leave_type: str, on: date) -> Snapshot | None:
        period = self.period(leave_type, on)
        mine = [s for s in self.snapshots if s.leave_type == leave_type and s.as_of in period]
        if not mine:
            return None
        snapshot = max(mine, key=lambda each: each.as_of)
        return replace(snapshot, expires=expiry(self.office, period, snapshot))

    def charged_to(self, leave_type: str) -> list[str]:
        """The balances that leave of this type comes out of."""
        other = self.office.leave_type(leave_type).counts_against
        return [leave_type, other] if other else [leave_type]

    def balance(self, leave_type: str, on: date | None = None) -> Balance:
        on = on or self.today
        leave = [each for each in self.leave if leave_type in self.charged_to(each.leave_type)]
        return balance(
            self.period(leave_type, on), self.snapshot(leave_type, on), leave, self.today
        )

    def balances(self) -> dict[str, Balance]:
        """Annual leave, and every other type that has figures or leave in its current period."""
        seen = {s.leave_type for s in self.snapshots}
        seen.update(key for each in self.leave for key in self.charged_to(each.leave_type))
        keys = dict.fromkeys([ANNUAL, *(key for key in self.office.leave_types if key in seen)])
        every = {key: self.balance(key) for key in keys}
        return {
            key: b
            for key, b in every.items()
            if key == ANNUAL or b.snapshot or b.recorded or b.booked or b.pending
        }

    def allowance(self, leave_type: str, on: date) -> Fraction | None:
        """What the rules give in a period, whatever HR's figures say."""
        if leave_type == ANNUAL:
            return entitlement(self.employee, self.calendar, on).days
        return self.office.leave_type(leave_type).days

    def is_unlimited(self, leave_type: str) -> bool:
        return leave_type == ANNUAL and self.office.annual_leave.rule == "unlimited"

    def unit(self, leave_type: str) -> Unit:
        snapshot = self.snapshot(leave_type, self.today)
        return snapshot.unit if snapshot and leave_type != ANNUAL else "days"

    def in_unit(self, leave_type: str, days: Fraction) -> Fraction:
        return days * self.office.hours_a_day if self.unit(leave_type) == "hours" else days

    def show(self, leave_type: str, days: Fraction) -> Text:
        return quantity(self.in_unit(leave_type, days), self.unit(leave_type))

    def overlapping(self, new: Leave) -> Leave | None:
        others = [each for each in self.leave if each.holds_days and each.id != new.id]
        others = [each for each in others if each.start <= new.end and new.start <= each.end]
        held = [day for each in others for day in each.kept]
        for day in new.kept:
            if clashes(day, held):
                return next(each for each in others if any(d.on == day.on for d in each.kept))
        return None

    def effects(self, new: Leave, *, reserve_pending: bool) -> list[Effect]:
        """What approving `new` would do, in each period of each balance that it touches."""
        others = [each for each in self.leave if each.id != new.id]
        if reserve_pending:
            others = [_as_if_approved(each) for each in others]
        before = replace(self, leave=others)
        after = replace(self, leave=[*others, replace(new, status="approved")])
        effects = []
        for key in self.charged_to(new.leave_type):
            kind = self.office.leave_type(key)
            if kind.period == "request" and not self.snapshot(key, new.start):
                over = max(new.cost - kind.days, Fraction()) if kind.days else Fraction()
                effects.append(
                    Effect(
                        leave_type=key,
                        period=Period(new.start, new.end),
                        cost=new.cost,
                        after=None,
                        short_by=over,
                    )
                )
                continue
            for period in sorted({self.period(key, day.on) for day in new.kept}):
                was, left = before._spare(key, period), after._spare(key, period)
                short = Fraction() if was is None or left is None else min(-left, was - left)
                effects.append(
                    Effect(
                        leave_type=key,
                        period=period,
                        cost=total(day for day in new.kept if day.on in period),
                        after=after.balance(key, period.start).remaining,
                        short_by=max(short, Fraction()),
                    )
                )
        return effects

    def _spare(self, leave_type: str, period: Period) -> Fraction | None:
        """What will be left at the period's end, once unused carried-over days have lapsed."""
        if self.is_unlimited(leave_type):
            return None
        now = self.balance(leave_type, period.start)
        if now.remaining is not None:
            return now.remaining - now.expiring
        # Without HR's figures, only the leave that is known can prove a fixed limit passed.
        most = None if leave_type == ANNUAL else self.office.leave_type(leave_type).days
        used = now.recorded if now.used is None else now.used
        return None if most is None else most - used - now.booked


def _as_if_approved(leave: Leave) -> Leave:
    return replace(leave, status="approved") if leave.status == "pending" else leave


def expiry(office: Office, period: Period, snapshot: Snapshot) -> date | None:
    """When a snapshot's carried-over days lapse: as its file said, or by the office's rule."""
    months = office.annual_leave.carry_over_months
    if snapshot.leave_type == ANNUAL and months and not snapshot.expires:
        return add_months(period.start, months) - DAY
    return snapshot.expires

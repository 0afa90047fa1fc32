"""One person's leave, figures and calendar, and the balances that follow from them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from functools import cached_property

from data.home.company import ANNUAL, Office
from data.language.week import days_a_week
from data.language.words import Text, Unit, days_and_hours, quantity
from data.leave import windows
from data.leave.balance import Balance, balance, drawing_on
from data.leave.balance.account import Account, Adjustment, hours_a_day
from data.leave.balance.snapshot import Snapshot
from data.leave.balance.taken import with_totals_by_the_rules
from data.leave.calendar import DAY, Calendar, Period
from data.leave.day import HALF, Day, clashes
from data.leave.entitlement import entitlement
from data.leave.request import Leave
from data.leave.years import Year, period_of, year_of
from data.people.employee import Employee


@dataclass(frozen=True, kw_only=True)
class Ledger:
    employee: Employee
    calendar: Calendar
    leave: list[Leave]
    snapshots: list[Snapshot]
    adjustments: list[Adjustment]
    deferrals: Mapping[date, bool]  # Their answer for each year, by its last day.
    today: date
    latest_import: date | None
    hrbot_is_the_record: bool
    offices: Mapping[str, Office]  # All of the company's.

    @cached_property
    def office(self) -> Office:
        return self.office_on(self.today)

    def office_on(self, day: date) -> Office:
        """With their leave year's annual leave, that day's types, and those from elsewhere."""
        employee = self._employed_on(day)
        on = min(max(day, employee.first_day), employee.last_day)
        rules = year_of(employee, self.calendar, max(day, employee.first_day)).office
        office = rules.with_the_types_of(self.calendar.office_on(on).on(day))
        lacking = self._types_held - office.leave_types.keys()
        if not lacking:
            return office
        # A move may be older than the record of moves, and what was earned must not be lost.
        known = {
            key: kind
            for other in self.offices.values()
            for key, kind in other.leave_types.items()
            if kind.is_earned
        }
        for terms in self.calendar.terms:
            known |= terms.office.leave_types
        return office.knowing({key: known[key] for key in lacking if key in known})

    def as_it_stood_on(self, day: date) -> "Ledger":
        """Without the terms that begin later, so that no change reaches back before its date.

        A working week that is still to come counts at once, as a last day does.
        """
        now, terms = self.calendar.terms_on(day), []
        for each in self.calendar.terms:
            is_only_a_week = (each.office_key, each.own_days) == (now.office_key, now.own_days)
            if each.since > day and not (is_only_a_week and day >= self.today):
                break
            terms.append(each)
        if len(terms) == len(self.calendar.terms):
            return self
        there_until, leave = self.calendar.stay_around(day).end, self.leave
        if there_until < date.max and self.office_on(there_until + DAY).is_unlimited(ANNUAL):
            leave = [x for x in leave if x.leave_type != ANNUAL or x.start <= there_until]
        return replace(
            self,
            leave=leave,
            calendar=replace(self.calendar, terms=tuple(terms)),
            snapshots=[
                x for x in self.snapshots if x.leave_type != ANNUAL or x.as_of <= there_until
            ],
        )

    def account(self, leave_type: str, on: date | None = None, new: Leave | None = None) -> Account:
        """Where periods follow their leave, it is for that of `new`, which is among their leave."""
        day = on or self.today
        employee, office = self._employed_on(day), self.office_on(day) if on else self.office
        leave = drawing_on.leave_drawing_on(office, leave_type, self.leave)
        snapshots = [
            each.in_days_of(hours_a_day(self.calendar, office, leave_type, each.as_of))
            for each in sorted(self.snapshots, key=lambda each: each.as_of)
            if each.leave_type == leave_type
            and self.employee.as_employed_on(each.as_of).first_day == employee.first_day
        ]
        since = employee.earlier_spells[-1].last_day if employee.earlier_spells else date.min
        made = [x for x in self.adjustments if x.leave_type == leave_type and x.on > since]
        account = Account(
            employee=employee,
            calendar=self.calendar,
            day=day,
            office=office,
            leave_type=leave_type,
            leave=leave,
            snapshots=snapshots,
            adjustments=[
                replace(x, on=max(x.on, employee.first_day)) for x in made if not x.carried_from
            ],
            carry_limits=[each for each in made if each.carried_from],
            deferred=frozenset(day for day, defers in self.deferrals.items() if defers),
            other_leave=[x for x in self.leave if leave_type == ANNUAL != x.leave_type],
            window=None,
            today=self.today,
            latest_import=self.latest_import,
            hrbot_is_the_record=self.hrbot_is_the_record,
        )
        if account.kind.has_windows:
            return _in_its_window(account, new)
        return with_totals_by_the_rules(account)

    def year(self, on: date) -> Year:
        return year_of(self._employed_on(on), self.calendar, on)

    def period(self, leave_type: str, on: date) -> Period:
        return period_of(self._employed_on(on), self.calendar, leave_type, on)

    def snapshot(self, leave_type: str, on: date) -> Snapshot | None:
        """HR's latest figures in the period around a date."""
        period = self.period(leave_type, on)
        mine = [s for s in self.snapshots if s.leave_type == leave_type and s.as_of in period]
        return max(mine, key=lambda each: each.as_of, default=None)

    def charged_to(self, leave_type: str) -> list[str]:
        """The balances that leave of this type comes out of."""
        return drawing_on.charged_to(self.office, leave_type)

    def credited(self, leave: Leave) -> list[Day]:
        """Its dropped days that HR's figures still include, and which are therefore given back."""

        def is_included(day: Day) -> bool:
            snapshots = (self.snapshot(key, day.on) for key in self.charged_to(leave.leave_type))
            return any(each and each.includes(day) for each in snapshots)

        return [day for day in leave.days if day.dropped and is_included(day)]

    def balance(self, leave_type: str, on: date | None = None) -> Balance:
        day = on or self.today
        return balance(self.as_it_stood_on(day).account(leave_type, on), day)

    def owed(self, on: date | None = None) -> dict[str, Balance]:
        """What they hold of types that their office lacks."""
        office = self.office_on(on) if on else self.office
        found = {}
        for key in sorted(self._types_held - office.leave_types.keys()):
            if office.leave_type(key).is_earned and (each := self.balance(key, on)).remaining:
                found[key] = each
        return found

    def balances(self, on: date | None = None) -> dict[str, Balance]:
        """Annual leave, and every other type that has figures, or leave in its current period."""
        with_figures = {each.leave_type for each in self.snapshots}
        with_figures.update(each.leave_type for each in self.adjustments)
        taken = {key for each in self.leave for key in self.charged_to(each.leave_type)}
        found = {ANNUAL: self.balance(ANNUAL, on)}
        for key in (self.office_on(on) if on else self.office).leave_types:
            if key != ANNUAL and key in with_figures | taken:
                each = self.balance(key, on)
                has_figures = key in with_figures and (each.source or each.basis)
                if has_figures or each.recorded or each.booked or each.pending:
                    found[key] = each
        return found | self.owed(on)

    def earned_by(self, leave_type: str, on: date) -> date:
        """The date to judge a balance on. Booked leave is paid for by what accrues before it."""
        if leave_type != ANNUAL or not self.year(on).rule.accrual:
            return on
        charges = self.account(leave_type).charges(self.period(leave_type, on))
        return max([on, *(charge.day.on for charge in charges if charge.is_approved)])

    def allowance(self, leave_type: str, on: date) -> Fraction | None:
        """What the rules give in a period, whatever HR's figures say."""
        if leave_type == ANNUAL:
            return entitlement(self._employed_on(on), self.as_it_stood_on(on).calendar, on).days
        kind = self.office_on(on).leave_type(leave_type)
        return kind.amount(days_a_week(self.calendar.week_on(on)))

    def unit(self, leave_type: str) -> Unit:
        """The unit of a tool's numbers. For annual leave it is always days."""
        in_hours = leave_type != ANNUAL and self.account(leave_type).is_kept_in_hours
        return "hours" if in_hours else "days"

    def in_unit(self, leave_type: str, days: Fraction) -> Fraction:
        return days * self.office.hours_a_day if self.unit(leave_type) == "hours" else days

    def show(self, leave_type: str, days: Fraction) -> Text:
        """An amount as its owner thinks of it: "10 hours", "6 days 6 hours" or "6.5 days"."""
        account, hours = self.account(leave_type), days * self.office.hours_a_day
        if account.is_kept_in_hours and not (account.is_annual or account.renews):
            return quantity(hours, "hours")
        needs_three_decimals = days * 100 % 1 != 0  # Such as 7.875 days.
        is_under_half_a_day = 0 < abs(days) < HALF
        is_plainly_hours = hours % HALF == 0 and (needs_three_decimals or is_under_half_a_day)
        if account.is_taken_by_the_hour or is_plainly_hours:
            return days_and_hours(days, self.office.hours_a_day)
        return quantity(days)

    def overlapping(self, new: Leave) -> Leave | None:
        others = [each for each in self.leave if each.holds_days and each.id != new.id]
        others = [each for each in others if each.start <= new.end and new.start <= each.end]
        held = [day for each in others for day in each.kept]
        for day in new.kept:
            if clashes(day, held):
                return next(each for each in others if any(d.on == day.on for d in each.kept))
        return None

    @cached_property
    def _types_held(self) -> set[str]:
        held: list[Leave | Snapshot | Adjustment] = [
            *self.leave,
            *self.snapshots,
            *self.adjustments,
        ]
        return {each.leave_type for each in held}

    def _employed_on(self, day: date) -> Employee:
        """Someone who is about to come back has the balance that they will start with."""
        then = self.employee.as_employed_on(day)
        return self.employee if day >= self.today and then.has_left(day) else then


def _in_its_window(account: Account, new: Leave | None) -> Account:
    kind, calendar, leave = account.kind, account.calendar, account.leave
    if account.snapshots:
        leave = [*leave, *drawing_on.undated(kind, calendar, account.snapshots[-1], leave)]
    if new:
        window: windows.Window | None = windows.window_for(kind, calendar, leave, new)
    else:
        window = windows.window_on(kind, calendar, leave, account.day)
    if window is None:
        return account
    period = window.with_its_leave
    if given := [x.total for x in account.snapshots if x.total and x.as_of in period]:
        window = replace(window, days=given[-1])
    made = [x for x in account.adjustments if period.start - 31 * DAY <= x.on <= period.end]
    return replace(
        account,
        window=window,
        leave=window.leave,
        snapshots=[],
        adjustments=[replace(each, on=max(each.on, period.start)) for each in made],
    )

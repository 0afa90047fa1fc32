"""One person's leave, figures and calendar, and the balances that follow from them."""

from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction

from data.home.company import ANNUAL, Office
from data.language.words import Text, Unit, days_and_hours, quantity
from data.leave.balance import Balance, balance
from data.leave.balance.account import Account, Adjustment
from data.leave.balance.snapshot import Snapshot
from data.leave.balance.taken import with_totals_by_the_rules
from data.leave.calendar import Calendar, Period
from data.leave.day import HALF, Day, clashes
from data.leave.entitlement import entitlement, period_of
from data.leave.request import Leave
from data.people.employee import Employee


@dataclass(frozen=True, kw_only=True)
class Ledger:
    employee: Employee
    calendar: Calendar
    leave: list[Leave]
    snapshots: list[Snapshot]
    adjustments: list[Adjustment]
    today: date
    latest_import: date | None
    hrbot_is_the_record: bool

    @property
    def office(self) -> Office:
        return self.calendar.office

    def account(self, leave_type: str) -> Account:
        snapshots = [each for each in self.snapshots if each.leave_type == leave_type]
        snapshots.sort(key=lambda each: each.as_of)
        types = {each.leave_type for each in self.leave}
        charged = {key for key in types if leave_type in self.charged_to(key)}
        account = Account(
            employee=self.employee,
            calendar=self.calendar,
            leave_type=leave_type,
            leave=[each for each in self.leave if each.leave_type in charged],
            snapshots=[each.in_days_of(self.office.hours_a_day) for each in snapshots],
            adjustments=[
                replace(each, on=max(each.on, self.employee.hire_date))
                for each in self.adjustments
                if each.leave_type == leave_type
            ],
            today=self.today,
            latest_import=self.latest_import,
            hrbot_is_the_record=self.hrbot_is_the_record,
        )
        return with_totals_by_the_rules(account)

    def period(self, leave_type: str, on: date) -> Period:
        kind = self.office.leave_type(leave_type)
        return period_of(self.office, kind, self.employee.hire_date, on)

    def snapshot(self, leave_type: str, on: date) -> Snapshot | None:
        """HR's latest figures in the period around a date."""
        period = self.period(leave_type, on)
        mine = [s for s in self.snapshots if s.leave_type == leave_type and s.as_of in period]
        return max(mine, key=lambda each: each.as_of, default=None)

    def charged_to(self, leave_type: str) -> list[str]:
        """The balances that leave of this type comes out of."""
        other = self.office.leave_type(leave_type).counts_against
        return [leave_type, other] if other else [leave_type]

    def credited(self, leave: Leave) -> list[Day]:
        """Its dropped days that HR's figures still include, and which are therefore given back."""

        def is_included(day: Day) -> bool:
            snapshots = (self.snapshot(key, day.on) for key in self.charged_to(leave.leave_type))
            return any(each and each.includes(day) for each in snapshots)

        return [day for day in leave.days if day.dropped and is_included(day)]

    def balance(self, leave_type: str, on: date | None = None) -> Balance:
        return balance(self.account(leave_type), on or self.today)

    def balances(self, on: date | None = None) -> dict[str, Balance]:
        """Annual leave, and every other type that has figures, or leave in its current period."""
        with_figures = {each.leave_type for each in self.snapshots}
        with_figures.update(each.leave_type for each in self.adjustments)
        taken = {key for each in self.leave for key in self.charged_to(each.leave_type)}
        found = {ANNUAL: self.balance(ANNUAL, on)}
        for key in self.office.leave_types:
            if key != ANNUAL and key in with_figures | taken:
                each = self.balance(key, on)
                has_figures = key in with_figures and (each.source or each.basis)
                if has_figures or each.recorded or each.booked or each.pending:
                    found[key] = each
        return found

    def earned_by(self, leave_type: str, on: date) -> date:
        """The date to judge a balance on. Booked leave is paid for by what accrues before it."""
        if leave_type != ANNUAL or not self.office.annual_leave.accrual:
            return on
        charges = self.account(leave_type).charges(self.period(leave_type, on))
        return max([on, *(charge.day.on for charge in charges if charge.is_approved)])

    def allowance(self, leave_type: str, on: date) -> Fraction | None:
        """What the rules give in a period, whatever HR's figures say."""
        if leave_type == ANNUAL:
            return entitlement(self.employee, self.calendar, on).days
        return self.office.leave_type(leave_type).days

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

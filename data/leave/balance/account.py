"""All that one person's balance of one leave type is worked out from."""

from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import cached_property

from data.home.company import ANNUAL, LeaveType, Office
from data.leave.balance.snapshot import Snapshot
from data.leave.calendar import DAY, Calendar, Period, add_months
from data.leave.day import HALF, Day, Stamp
from data.leave.entitlement import period_of
from data.leave.request import Leave
from data.people.employee import Employee


@dataclass(frozen=True, kw_only=True)
class Adjustment:
    """Days that HR added to a balance, or took off it."""

    employee_id: str
    leave_type: str
    days: Fraction
    hours_a_day: Fraction  # How long those days were.
    on: date
    reason: str
    expires: date | None = None
    revision: int = 0
    id: int = 0

    @property
    def stamp(self) -> Stamp:
        return (self.on, self.revision)


@dataclass(frozen=True, slots=True)
class Charge:
    """One day of leave, and what it costs this balance."""

    leave: Leave
    day: Day
    days: Fraction
    is_approved: bool


@dataclass(frozen=True, kw_only=True)
class Account:
    employee: Employee
    calendar: Calendar
    leave_type: str
    leave: list[Leave]  # Of this type, and of the types that count against it.
    snapshots: list[Snapshot]  # Oldest first.
    adjustments: list[Adjustment]
    today: date
    latest_import: date | None  # The date of the company's latest balances.
    hrbot_is_the_record: bool

    @property
    def office(self) -> Office:
        return self.calendar.office

    @cached_property
    def kind(self) -> LeaveType:
        return self.office.leave_type(self.leave_type)

    @property
    def is_annual(self) -> bool:
        return self.leave_type == ANNUAL

    @property
    def is_unlimited(self) -> bool:
        return self.office.is_unlimited(self.leave_type)

    @property
    def renews(self) -> bool:
        """Whether a rule says what each new period gives."""
        if self.is_annual:
            return not self.is_unlimited
        return self.kind.days is not None and self.kind.period not in ("request", "lots")

    @property
    def pays_unused(self) -> bool:
        return self.office.annual_leave.pay_unused if self.is_annual else self.kind.pay_unused

    @property
    def is_kept_in_hours(self) -> bool:
        if self.kind.unit == "hours":
            return True
        latest = self.snapshots[-1] if self.snapshots else None
        return latest is not None and (latest.unit == "hours" or latest.hours_a_day is not None)

    @property
    def is_taken_by_the_hour(self) -> bool:
        """Whatever unit HR's file had. Whole and half days are no sign of it."""
        taken = [day.amount for x in self.leave for day in x.days if day.has_its_own_length]
        if self.snapshots and self.snapshots[-1].used:
            taken.append(self.snapshots[-1].used)
        return self.is_kept_in_hours or any(days % HALF for days in taken)

    @property
    def last_day(self) -> date:
        return self.employee.end_date or date.max

    def period(self, on: date) -> Period:
        return period_of(self.office, self.kind, self.employee.hire_date, on)

    def in_todays_days(self, days: Fraction, hours_a_day: Fraction | None) -> Fraction:
        """Where HR keeps hours, an amount stays the hours that it was."""
        if hours_a_day is None or hours_a_day == self.office.hours_a_day:
            return days
        if not self.is_kept_in_hours:
            return days
        return days * hours_a_day / self.office.hours_a_day

    def charges(self, period: Period) -> list[Charge]:
        """Cancelled days too, as a snapshot may have them. Leave after the last day is free."""
        found = []
        for leave in self.leave:
            for day in leave.days:
                if period.start <= day.on <= period.end:
                    stands = leave.status == "approved" and not day.dropped
                    days = self.in_todays_days(day.amount, leave.hours_a_day)
                    found.append(Charge(leave, day, days, stands and day.on <= self.last_day))
        return found

    def snapshot_for(self, on: date) -> Snapshot | None:
        """HR's latest figures on or before a date.

        A period keeps only its latest figures, so later ones stand in where they replaced those:
        a file dated today in Taipei is dated tomorrow in New York.
        """
        period = self.period(on)
        earlier = [each for each in self.snapshots if each.as_of <= on]
        later = [each for each in self.snapshots if on < each.as_of <= period.end]
        if later and (on >= self.today or not earlier):
            return later[-1]
        return earlier[-1] if earlier else None


def carry_over_expiry(office: Office, period: Period) -> date | None:
    months = office.annual_leave.carry_over_months
    if not months:
        return None
    expires = add_months(period.start, months) - DAY
    # For someone hired on 29 February, the year before a leap day is a day short of 12 months.
    return period.end if expires == period.end + DAY else expires


def expiry(office: Office, period: Period, snapshot: Snapshot) -> date | None:
    """When a snapshot's carried-over days lapse: as its file said, or by the office's rule."""
    if snapshot.leave_type == ANNUAL and not snapshot.expires:
        return carry_over_expiry(office, period)
    return snapshot.expires

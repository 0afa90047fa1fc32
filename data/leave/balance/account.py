"""All that one person's balance of one leave type is worked out from."""

from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from data.home.company import ANNUAL, Office
from data.home.leave_type import LeaveType
from data.leave.balance.snapshot import Snapshot
from data.leave.calendar import DAY, ENDLESS, Calendar, Period
from data.leave.day import HALF, Day, Stamp
from data.leave.request import Leave
from data.leave.windows import Window
from data.leave.years import Year, leave_year, period_in, year_of
from data.people.employee import Employee


@dataclass(frozen=True, kw_only=True)
class Adjustment:
    """Days that HR added to a balance or took off it, or that overtime earned."""

    employee_id: str
    leave_type: str
    days: Fraction
    hours_a_day: Fraction  # How long those days were.
    on: date
    reason: str
    expires: date | None = None
    # If set, `days` is instead the most that they may carry out of the year that ends on this day.
    carried_from: date | None = None
    worked_on: date | None = None  # If set, it is time off in lieu of that day's overtime.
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
    employee: Employee  # In one spell of employment.
    calendar: Calendar
    day: date  # The one that it is drawn up for.
    office: Office  # Theirs on that day, with that leave year's rules.
    leave_type: str
    leave: list[Leave]  # Of this type, and of the types that count against it.
    snapshots: list[Snapshot]  # Oldest first.
    adjustments: list[Adjustment]
    carry_limits: list[Adjustment]
    deferred: frozenset[date]  # The last days of the years whose unused leave they chose to defer.
    other_leave: list[Leave]  # For annual leave: what may have kept them from taking it.
    window: Window | None  # Its one period, for an event or a rolling year.
    today: date
    latest_import: date | None  # The date of the company's latest balances.
    hrbot_is_the_record: bool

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
        if self.kind.has_windows:
            return self.window is not None
        return self.kind.has_an_amount and self.kind.period not in ("request", "lots")

    @property
    def pays_unused(self) -> bool:
        return self.office.annual_leave.pays if self.is_annual else self.kind.pay_unused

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
        return self.employee.last_day

    @cached_property
    def owed_since(self) -> date | None:
        """When they moved to an office that lacks this type. What they held then never lapses."""
        if self.leave_type in self.office.leave_types:
            return None
        so_far = self.calendar.terms_in(Period(date.min, self.day))
        ends = [x.end for x, terms in so_far if self.leave_type in terms.office.leave_types]
        return ends[-1] + DAY if ends else None

    @cached_property
    def paid_deadlines(self) -> dict[date, date]:
        """By the eve of each move to an office that does not pay for unused annual leave, from one
        that does: when the days that they held would have been paid. They still are."""
        found = {}
        for old, new in pairwise(self.calendar.terms if self.is_annual else ()):
            is_employed = self.employee.first_day < new.since <= self.last_day
            if old.office_key == new.office_key or not is_employed:
                continue
            there = self.year(new.since - DAY)
            if there.rule.pays and not self.year(new.since).rule.pays:
                following = leave_year(old.office, self.employee.hire_date, there.whole.end + DAY)
                deadline = following.carried_until or following.whole.end
                carries = there.rule.carry_over_days and not there.rule.ask_to_defer
                found[new.since - DAY] = deadline if carries else there.whole.end
        return found

    def pays_for(self, expires: date) -> bool:
        """Whether days that expire then are paid, and not lost."""
        if self.pays_unused:
            return True
        return any(
            expires in (self.year(eve).carried_until, deadline)
            for eve, deadline in self.paid_deadlines.items()
        )

    def kind_on(self, day: date) -> LeaveType:
        """As it was on an earlier day."""
        if day >= self.day:
            return self.kind
        return self.calendar.kind_on(self.leave_type, day)

    def year(self, on: date) -> Year:
        return year_of(self.employee, self.calendar, on)

    def period(self, on: date) -> Period:
        if self.window:
            return self.window.with_its_leave
        if self.is_annual and self.kind.period == "leave_year":
            return self.year(on).theirs
        hired = self.employee.hire_date
        if self.owed_since and self.kind.is_earned:
            eve = self.owed_since - DAY
            had = period_in(self.calendar.office_on(eve), self.kind, hired, min(on, eve))
            return Period(had.start, ENDLESS.end) if eve in had else had
        return period_in(self.calendar.office_on(self.day), self.kind, hired, on)

    def carry_limit(self, ending: Period) -> Adjustment | None:
        """HR's latest word on how much they may carry out of a year, if it is not the rule's."""
        return next((x for x in reversed(self.carry_limits) if x.carried_from == ending.end), None)

    def in_todays_days(self, days: Fraction, hours: Fraction | None, on: date) -> Fraction:
        """Where HR keeps hours, an amount stays the hours that it was. `hours` made a day then."""
        now = hours_a_day(self.calendar, self.office, self.leave_type, on)
        if hours is None or hours == now or not self.is_kept_in_hours:
            return days
        return days * hours / now

    def charges(self, period: Period) -> list[Charge]:
        """Cancelled days too, as a snapshot may have them. Leave after the last day is free."""
        found, start = [], max(period.start, self.employee.first_day)
        for leave in self.leave:
            for day in leave.days:
                if start <= day.on <= period.end:
                    stands = leave.status == "approved" and not day.dropped
                    days = self.in_todays_days(day.amount, leave.hours_a_day, leave.start)
                    found.append(Charge(leave, day, days, stands and day.on <= self.last_day))
        return found

    def before(self, snapshot: Snapshot) -> "Account":
        """As it was before these figures came."""
        return replace(
            self,
            snapshots=[each for each in self.snapshots if each.as_of < snapshot.as_of],
            adjustments=[each for each in self.adjustments if each.stamp <= snapshot.stamp],
        )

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


def hours_a_day(calendar: Calendar, office: Office, leave_type: str, on: date) -> Fraction:
    """Annual leave is given in days, so at a move it passes in days. The rest passes in hours."""
    return (calendar.office_on(on) if leave_type == ANNUAL else office).hours_a_day


def days_in(charges: list[Charge]) -> Fraction:
    return sum((charge.days for charge in charges), Fraction())


def expiry(employee: Employee, calendar: Calendar, snapshot: Snapshot) -> date | None:
    """When a snapshot's carried-over days lapse: as its file said, or by the office's rule."""
    if snapshot.leave_type == ANNUAL and not snapshot.expires:
        return year_of(employee, calendar, snapshot.as_of).carried_until
    return snapshot.expires

"""Leave years, and the rules that each is worked out by: those in force on its first day."""

from dataclasses import dataclass
from datetime import date

from data.home.company import ANNUAL, AnnualLeave, Office
from data.home.leave_type import LeaveType
from data.leave.calendar import DAY, ENDLESS, Calendar, Period, add_months
from data.people.employee import Employee


@dataclass(frozen=True, kw_only=True)
class Year:
    whole: Period
    days: Period  # Less than the whole, where the office changed the day on which years start.
    theirs: Period  # Less again, where they moved to or from this office.
    office: Office  # With this year's rules.

    @property
    def rule(self) -> AnnualLeave:
        return self.office.annual_leave

    @property
    def is_half_a_year(self) -> bool:
        """One of the two that start service in Taiwan."""
        return self.whole.days < 360

    @property
    def starts_with_a_move(self) -> bool:
        return self.theirs.start > self.days.start

    @property
    def ends_with_a_move(self) -> bool:
        return self.theirs.end < self.days.end

    @property
    def carried_until(self) -> date | None:
        """The last day to use what was carried into it."""
        if not self.rule.carry_over_months:
            return None
        expires = add_months(self.days.start, self.rule.carry_over_months) - DAY
        # For someone hired on 29 February, the year before a leap day is a day short of 12 months.
        return self.whole.end if expires == self.whole.end + DAY else expires


def year_of(employee: Employee, calendar: Calendar, on: date) -> Year:
    """In the office that they are in on that day."""
    employed_on = min(max(on, employee.first_day), employee.last_day)
    year = leave_year(calendar.office_on(employed_on), employee.hire_date, on)
    stay = calendar.stay_around(employed_on)
    arrives = stay.start if stay.start > employee.first_day else date.min
    leaves = stay.end if stay.end < employee.last_day else date.max
    theirs = year.days.overlap(Period(arrives, leaves))
    return Year(whole=year.whole, days=year.days, theirs=theirs, office=year.office)


def eves_of_moves(employee: Employee, calendar: Calendar, on: date) -> list[date]:
    """The last day of each earlier stay since a leave year last began, the latest first."""
    eves = []
    while (year := year_of(employee, calendar, on)).starts_with_a_move:
        on = year.theirs.start - DAY
        eves.append(on)
    return eves


def leave_year(office: Office, hired: date, on: date) -> Year:
    """For someone who never moves."""
    starts = office.on(on).leave_year
    if starts == "anniversary":
        served = months_between(hired, on) // 12 * 12
        whole = Period(add_months(hired, served), add_months(hired, served + 12) - DAY)
    else:
        whole = fixed_year(starts, on)
    lasts = _while_years_start_alike(office, on)
    rules = office.on(max(whole.start, lasts.start))
    if starts == "anniversary":
        whole = service_period(rules.annual_leave, hired, on)
    days = whole.overlap(lasts)
    return Year(whole=whole, days=days, theirs=days, office=rules)


def fixed_year(starts: str, on: date) -> Period:
    """`starts` is "calendar" or "MM-DD"."""
    start = date.fromisoformat(f"{on.year:04}-{'01-01' if starts == 'calendar' else starts}")
    if start > on:
        start = add_months(start, -12)
    return Period(start, add_months(start, 12) - DAY)


def period_of(employee: Employee, calendar: Calendar, leave_type: str, on: date) -> Period:
    """What one balance covers. Only annual leave starts a new one at a move."""
    office = calendar.office_with(leave_type, on)
    kind = office.leave_type(leave_type)
    if leave_type == ANNUAL and kind.period == "leave_year":
        return year_of(employee, calendar, on).theirs
    return period_in(office, kind, employee.hire_date, on)


def period_in(office: Office, kind: LeaveType, hired: date, on: date) -> Period:
    if kind.period == "leave_year":
        return leave_year(office, hired, on).days
    if kind.period == "lots":
        return ENDLESS
    if kind.period == "month":
        return Period(on.replace(day=1), add_months(on.replace(day=1), 1) - DAY)
    return Period(date(on.year, 1, 1), date(on.year, 12, 31))


def service_period(rule: AnnualLeave, hired: date, on: date) -> Period:
    """A year of service. In Taiwan the first is two periods, as six months earn a grant."""
    months = months_between(hired, on)
    first = months // 12 * 12
    cuts = [first, first + 12]
    if rule.rule == "taiwan":
        cuts += [step for step, _ in rule.steps if first < step < first + 12]
    start = max(cut for cut in cuts if cut <= months)
    end = min(cut for cut in cuts if cut > months)
    return Period(add_months(hired, start), add_months(hired, end) - DAY)


def months_between(start: date, on: date) -> int:
    months = (on.year - start.year) * 12 + on.month - start.month
    return months if add_months(start, months) <= on else months - 1


def _while_years_start_alike(office: Office, on: date) -> Period:
    changes = [
        each.until
        for each in office.earlier
        if each.leave_year not in (None, office.on(each.until + DAY).leave_year)
    ]
    return Period(
        max((until + DAY for until in changes if until < on), default=date.min),
        min((until for until in changes if until >= on), default=date.max),
    )

"""Leave years, and the annual leave that an office's rule gives in one."""

import math
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction

from data.home.company import AnnualLeave, LeaveType, Office
from data.language.week import days_a_week, length
from data.language.words import Text, quantity
from data.leave.calendar import Calendar, add_months
from data.people.employee import Employee

DAY = timedelta(1)


@dataclass(frozen=True, order=True)
class Period:
    start: date
    end: date

    def __contains__(self, day: date) -> bool:
        return self.start <= day <= self.end

    @property
    def days(self) -> int:
        return max((self.end - self.start).days + 1, 0)

    def overlap(self, other: "Period") -> "Period":
        return Period(max(self.start, other.start), min(self.end, other.end))


@dataclass(frozen=True)
class Entitlement:
    days: Fraction | None  # None when unlimited.
    period: Period
    why: Text


def months_between(start: date, on: date) -> int:
    months = (on.year - start.year) * 12 + on.month - start.month
    return months if add_months(start, months) <= on else months - 1


def leave_year(office: Office, hired: date, on: date) -> Period:
    if office.leave_year == "anniversary":
        return _service_period(office.annual_leave, hired, on)
    month_day = "01-01" if office.leave_year == "calendar" else office.leave_year
    start = date.fromisoformat(f"{on.year:04}-{month_day}")
    if start > on:
        start = add_months(start, -12)
    return Period(start, add_months(start, 12) - DAY)


def period_of(office: Office, kind: LeaveType, hired: date, on: date) -> Period:
    if kind.period == "leave_year":
        return leave_year(office, hired, on)
    if kind.period == "month":
        return Period(on.replace(day=1), add_months(on.replace(day=1), 1) - DAY)
    return Period(date(on.year, 1, 1), date(on.year, 12, 31))


def entitlement(employee: Employee, calendar: Calendar, on: date) -> Entitlement:
    office, hired = calendar.office, employee.hire_date
    rule = office.annual_leave
    year = leave_year(office, hired, on)
    employed = year.overlap(Period(hired, employee.end_date or date.max))
    if not employed.days:
        return Entitlement(Fraction(), year, Text("Not employed in this leave year."))
    if rule.rule == "unlimited":
        return Entitlement(None, year, Text("Annual leave is unlimited."))
    if rule.rule == "uk":
        days, why = _uk(rule, calendar, year, employed)
    elif rule.rule == "taiwan" and office.leave_year != "anniversary":
        days, why = _taiwan_by_fixed_year(rule, hired, year)
    else:
        days, why = _fixed_or_by_service(rule, hired, year, employed)
    if rule.includes_holidays:
        weekdays = (day.weekday() for day in calendar.holidays(employed.start, employed.end))
        off = sum((length(part) for i in weekdays if (part := calendar.week[i])), Fraction())
        days = max(days - off, Fraction())
        why = Text("{why} Public holidays take {days} of it.", why=why, days=quantity(off))
    return Entitlement(days, year, why)


def next_increase(employee: Employee, calendar: Calendar, now: Entitlement) -> Entitlement | None:
    """The first leave year in the next ten that gives more than this one."""
    later = now
    for _ in range(10):
        later = entitlement(employee, calendar, later.period.end + DAY)
        if (later.days or 0) > (now.days or 0):
            return later
    return None


def _service_period(rule: AnnualLeave, hired: date, on: date) -> Period:
    """A year of service. In Taiwan the first is two periods, as six months earn a grant."""
    months = months_between(hired, on)
    first = months // 12 * 12
    cuts = [first, first + 12]
    if rule.rule == "taiwan":
        cuts += [step for step, _ in rule.steps if first < step < first + 12]
    start = max(cut for cut in cuts if cut <= months)
    end = min(cut for cut in cuts if cut > months)
    return Period(add_months(hired, start), add_months(hired, end) - DAY)


def _step(rule: AnnualLeave, months: int) -> Fraction:
    return next((days for step, days in reversed(rule.steps) if step <= months), Fraction())


def _fixed_or_by_service(
    rule: AnnualLeave, hired: date, year: Period, employed: Period
) -> tuple[Fraction, Text]:
    if rule.rule == "fixed":
        days = rule.days or Fraction()
        why = Text("The company gives {days} a year.", days=quantity(days))
    else:
        served = months_between(hired, employed.start)
        days = _step(rule, served)
        why = Text(
            "Service on {day} was {years} yr {months} mo, which gives {days}.",
            day=employed.start,
            years=served // 12,
            months=served % 12,
            days=quantity(days),
        )
    if rule.pro_rata and employed.start > year.start:
        return _for_a_joiner(days, why, year, employed.start)
    return days, why


def _uk(
    rule: AnnualLeave, calendar: Calendar, year: Period, employed: Period
) -> tuple[Fraction, Text]:
    """Rounded as the government's holiday calculator rounds."""
    worked = days_a_week(calendar.week)
    days = min(rule.weeks * worked, rule.most_days)
    why = Text(
        "{weeks} weeks of {worked} a week, up to {most}.",
        weeks=rule.weeks,
        worked=quantity(worked),
        most=quantity(rule.most_days),
    )
    if employed.end < year.end:
        why = Text(
            "{why} Pro rata for {days} of employment.", why=why, days=quantity(employed.days)
        )
        return _round_up(days * employed.days / year.days, 10), why
    if employed.start > year.start:
        return _for_a_joiner(days, why, year, employed.start)
    return days, why


def _for_a_joiner(days: Fraction, why: Text, year: Period, joined: date) -> tuple[Fraction, Text]:
    months = months_between(joined, year.end) + 1
    why = Text("{why} Pro rata for {months} of 12 months.", why=why, months=months)
    return _round_up(days * months / 12, 2), why


def _taiwan_by_fixed_year(rule: AnnualLeave, hired: date, year: Period) -> tuple[Fraction, Text]:
    days, on = Fraction(), max(hired, year.start)
    while on <= year.end:
        served = _service_period(rule, hired, on)
        grant = _step(rule, months_between(hired, served.start))
        days += grant * served.overlap(year).days / served.days
        on = served.end + DAY
    return _round_up(days, 100), Text("Each year of service gives its share of this leave year.")


def _round_up(days: Fraction, parts_of_a_day: int) -> Fraction:
    return Fraction(math.ceil(days * parts_of_a_day), parts_of_a_day)

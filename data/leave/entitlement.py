"""Leave years, and the annual leave that an office's rule gives in one."""

import math
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from data.home.company import AnnualLeave, LeaveType, Office
from data.language.week import Week, days_a_week, length, parse_week
from data.language.words import Text, quantity
from data.leave.calendar import DAY, ENDLESS, Calendar, Period, add_months
from data.people.employee import Employee


@dataclass(frozen=True)
class Entitlement:
    days: Fraction | None  # None when unlimited.
    period: Period
    why: Text


@dataclass(frozen=True)
class Increase:
    on: date
    days: Fraction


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
    if kind.period == "lots":
        return ENDLESS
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
    if rule.rule == "taiwan" and office.leave_year != "anniversary":
        days, why = _taiwan_by_fixed_year(rule, hired, year)
    else:
        days, why = _for_a_whole_year(employee, calendar, employed, on)
        if rule.pro_rata or rule.rule == "uk":
            days, why = _for_the_time_employed(days, why, year, employed)
            if len(calendar.weeks_in(employed)) > 1:
                days = _round_up(days, 10)
    if rule.includes_holidays:
        off = _holidays_worked(calendar, employed)
        days = max(days - off, Fraction())
        why = _with_holidays(why, calendar, employed, off)
    return Entitlement(days, year, why)


def yearly_rate(employee: Employee, calendar: Calendar, during: Period) -> Fraction:
    """What a whole year would give, on the working week and the service that they had then."""
    rule = calendar.office.annual_leave
    days, _ = _for_a_whole_year(employee, calendar, during, during.end)
    if rule.includes_holidays:
        year = leave_year(calendar.office, employee.hire_date, during.end)
        days -= _holidays_worked(calendar, year)
    return max(days, Fraction())


def first_year_steps(rule: AnnualLeave, hired: date) -> list[date]:
    """The days on which a joiner reaches a step. Later steps wait for the next leave year."""
    if rule.rule != "service":
        return []
    return [add_months(hired, months) for months, _ in rule.steps if 0 < months < 12]


def next_increase(employee: Employee, calendar: Calendar, on: date) -> Increase | None:
    """The first day in the next ten leave years on which the rule gives more."""
    office, hired = calendar.office, employee.hire_date
    now = entitlement(employee, calendar, on)
    days = [day for day in first_year_steps(office.annual_leave, hired) if day > on]
    year = now.period
    for _ in range(10):
        year = leave_year(office, hired, year.end + DAY)
        days.append(year.start)
    for day in sorted(days):
        later = entitlement(employee, calendar, day).days
        if later and later > (now.days or 0):
            return Increase(day, later)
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


def _for_a_whole_year(
    employee: Employee, calendar: Calendar, during: Period, on: date
) -> tuple[Fraction, Text]:
    """Each working week that they had `during` that time counts for the days that it lasted."""
    weeks = calendar.weeks_in(during)
    amounts = [_for_one_week(employee, calendar.office, week, on) for _, week in weeks]
    if len({days for days, _ in amounts}) == 1:
        return amounts[-1]
    total, shares = Fraction(), []
    for (period, _), (days, _) in zip(weeks, amounts, strict=True):
        total += days * period.days / during.days
        shares.append(Text("{days} a year from {day}", days=quantity(days), day=period.start))
    return total, Text("Pro rata for each working week: {shares}.", shares=shares)


def _for_one_week(
    employee: Employee, office: Office, week: Week, on: date
) -> tuple[Fraction, Text]:
    rule, worked = office.annual_leave, days_a_week(week)
    if rule.rule == "uk":
        why = Text(
            "{weeks} weeks of {worked} a week, up to {most}.",
            weeks=rule.weeks,
            worked=quantity(worked),
            most=quantity(rule.most_days),
        )
        return min(rule.weeks * worked, rule.most_days), why
    if rule.rule == "fixed":
        days = rule.days or Fraction()
        why = Text("The company gives {days} a year.", days=quantity(days))
    else:
        days, why = _by_service(office, employee.hire_date, on)
    full_time = days_a_week(parse_week(office.work_days))
    if rule.pro_rata and worked < full_time:
        why = Text("{why} Pro rata for {worked} a week.", why=why, worked=quantity(worked))
        return days * worked / full_time, why
    return days, why


def _by_service(office: Office, hired: date, on: date) -> tuple[Fraction, Text]:
    reached = [day for day in first_year_steps(office.annual_leave, hired) if day <= on]
    counted_on = max([hired, leave_year(office, hired, on).start, *reached])
    served = months_between(hired, counted_on)
    days = _step(office.annual_leave, served)
    why = Text(
        "Service on {day} was {years} yr {months} mo, which gives {days}.",
        day=counted_on,
        years=served // 12,
        months=served % 12,
        days=quantity(days),
    )
    return days, why


def _for_the_time_employed(
    days: Fraction, why: Text, year: Period, employed: Period
) -> tuple[Fraction, Text]:
    """Rounded as the UK government's holiday calculator rounds."""
    if employed.end < year.end:
        why = Text(
            "{why} Pro rata for {days} of employment.", why=why, days=quantity(employed.days)
        )
        return _round_up(days * employed.days / year.days, 10), why
    if employed.start > year.start:
        months = months_between(employed.start, year.end) + 1
        why = Text("{why} Pro rata for {months} of 12 months.", why=why, months=months)
        return _round_up(days * months / 12, 2), why
    return days, why


def _holidays_worked(calendar: Calendar, period: Period) -> Fraction:
    """The holidays that fall on their working days."""
    days = Fraction()
    for day in calendar.holidays(period.start, period.end):
        if part := calendar.week_on(day)[day.weekday()]:
            days += length(part)
    return days


def _with_holidays(why: Text, calendar: Calendar, period: Period, off: Fraction) -> Text:
    """A part-timer's entitlement has their share of every holiday, whichever weekday it is on.

    Only those on their working days use it up, so two people on the same hours get the same time
    off in all, though one works Mondays and the other does not.
    """
    rule, full_time = calendar.office.annual_leave, parse_week(calendar.office.work_days)
    share = Fraction()
    holidays = [
        day for day in calendar.holidays(period.start, period.end) if full_time[day.weekday()]
    ]
    for day in holidays:
        share += min(days_a_week(calendar.week_on(day)) / days_a_week(full_time), Fraction(1))
    if share == len(holidays) or not (rule.pro_rata or rule.rule == "uk"):
        return Text("{why} Public holidays take {days} of it.", why=why, days=quantity(off))
    return Text(
        "{why} That includes {share} for the {n} public holidays, pro rata. "
        "Those on your working days take {days} of it.",
        why=why,
        share=quantity(share),
        n=len(holidays),
        days=quantity(off),
    )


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

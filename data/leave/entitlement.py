"""The annual leave that an office's rule, or someone's own allowance, gives in a leave year."""

import math
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from data.home.company import AnnualLeave
from data.language.week import days_a_week, length
from data.language.words import Text, quantity, span
from data.leave.calendar import DAY, Calendar, Period, Terms, add_months
from data.leave.years import Year, months_between, service_period, year_of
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


def entitlement(employee: Employee, calendar: Calendar, on: date) -> Entitlement:
    year = year_of(employee, calendar, on)
    employed = year.theirs.overlap(Period(employee.first_day, employee.last_day))
    if not employed.days:
        return Entitlement(Fraction(), year.theirs, Text("Not employed in this leave year."))
    if year.rule.rule == "unlimited":
        return Entitlement(None, year.theirs, Text("Annual leave is unlimited."))
    terms = [each for _, each in calendar.terms_in(employed)]
    has_their_own = any(each.own_days is not None for each in terms)
    if _is_taiwan_by_fixed_year(year) and not has_their_own:
        rest = _not_yet_given(employee, calendar, year, since=employed.start)
        days, why = _taiwan_by_fixed_year(year.rule, employee.hire_date, rest)
    else:
        days, why = _for_a_whole_year(employee, calendar, year, during=employed, on=on)
        days, why = _their_share(days, why, employee, calendar, year)
        if len(terms) > 1 and (has_their_own or _is_pro_rata(year.rule)):
            days = _round_up(days, 10)
    if year.rule.includes_holidays:
        off = holidays_worked(calendar, employed)
        days = max(days - off, Fraction())
        why = _with_holidays(why, calendar, year.rule, employed, off)
    return Entitlement(days, year.theirs, why)


def yearly_rate(
    employee: Employee, calendar: Calendar, during: Period, year: Year | None = None
) -> Fraction:
    """What a whole year would give, on the terms and the service that they had then."""
    year = year or year_of(employee, calendar, during.end)
    days, _ = _for_a_whole_year(employee, calendar, year, during=during, on=during.end)
    if year.rule.includes_holidays:
        days -= holidays_worked(calendar, year.whole)
    return max(days, Fraction())


def first_year_steps(rule: AnnualLeave, hired: date) -> list[date]:
    """The days on which a joiner reaches a step. Later steps wait for the next leave year."""
    if rule.rule != "service":
        return []
    return [add_months(hired, months) for months, _ in rule.steps if 0 < months < 12]


def next_increase(employee: Employee, calendar: Calendar, on: date) -> Increase | None:
    """The first day in the next ten leave years on which the rule gives more."""
    year, now = year_of(employee, calendar, on), entitlement(employee, calendar, on)
    days = [day for day in first_year_steps(year.rule, employee.hire_date) if day > on]
    for _ in range(10):
        days.append(year.theirs.end + DAY)
        year = year_of(employee, calendar, days[-1])
    for day in sorted(days):
        later = entitlement(employee, calendar, day).days
        if later and later > (now.days or 0):
            return Increase(day, later)
    return None


def holidays_worked(calendar: Calendar, period: Period) -> Fraction:
    """The holidays that fall on their working days."""
    days = Fraction()
    for day in calendar.holidays(period.start, period.end):
        if part := calendar.week_on(day)[day.weekday()]:
            days += length(part)
    for day in calendar.half_days(period.start, period.end):
        if calendar.week_on(day)[day.weekday()] in ("day", "afternoon"):
            days += length("afternoon")
    return days


def _is_pro_rata(rule: AnnualLeave) -> bool:
    return rule.pro_rata or rule.rule == "uk"


def _is_taiwan_by_fixed_year(year: Year) -> bool:
    return year.rule.rule == "taiwan" and year.office.leave_year != "anniversary"


def _step(rule: AnnualLeave, months: int) -> Fraction:
    return next((days for step, days in reversed(rule.steps) if step <= months), Fraction())


def _for_a_whole_year(
    employee: Employee, calendar: Calendar, year: Year, *, during: Period, on: date
) -> tuple[Fraction, Text]:
    """Each of the terms that they had `during` that time counts for the days that it lasted."""
    lasted = calendar.terms_in(during)
    amounts = [_on_these_terms(employee.hire_date, year, terms, on) for _, terms in lasted]
    if len({days for days, _ in amounts}) == 1:
        return amounts[-1]
    total, shares = Fraction(), []
    for (period, _), (days, _) in zip(lasted, amounts, strict=True):
        total += days * period.days / during.days
        shares.append(Text("{days} a year from {day}", days=quantity(days), day=period.start))
    return total, Text("Pro rata for each part of the year: {shares}.", shares=shares)


def _on_these_terms(hired: date, year: Year, terms: Terms, on: date) -> tuple[Fraction, Text]:
    rule, worked = year.rule, days_a_week(terms.week)
    if terms.own_days is not None:
        why = Text("Your own allowance is {days} a year.", days=quantity(terms.own_days))
        return terms.own_days / 2 if year.is_half_a_year else terms.own_days, why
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
    elif _is_taiwan_by_fixed_year(year) and not rule.accrual:
        days, why = _taiwan_by_fixed_year(rule, hired, year.whole)
    else:
        days, why = _by_service(hired, year, on)
    full_time = days_a_week(terms.office_week)
    if rule.pro_rata and worked < full_time:
        why = Text("{why} Pro rata for {worked} a week.", why=why, worked=quantity(worked))
        return days * worked / full_time, why
    return days, why


def _by_service(hired: date, year: Year, on: date) -> tuple[Fraction, Text]:
    reached = [day for day in first_year_steps(year.rule, hired) if day <= on]
    counted_on = max([hired, year.days.start, *reached])
    served = months_between(hired, counted_on)
    days = _step(year.rule, served)
    why = Text(
        "Service on {day} was {years} yr {months} mo, which gives {days}.",
        day=counted_on,
        years=served // 12,
        months=served % 12,
        days=quantity(days),
    )
    return days, why


def _their_share(
    days: Fraction, why: Text, employee: Employee, calendar: Calendar, year: Year
) -> tuple[Fraction, Text]:
    """Whatever the rule, a move or a short year is shared by the day, so no time earns twice."""
    start = max(year.theirs.start, employee.returned_on or date.min)
    if _is_pro_rata(year.rule):
        counted = year.theirs.overlap(Period(employee.first_day, employee.last_day))
        if year.theirs == year.whole:
            return _for_the_time_employed(days, why, year.whole, counted)
    elif _is_kept_whole(year):
        counted = _not_yet_given(employee, calendar, year, since=start)
    else:
        counted = Period(start, year.theirs.end)
    if not counted.days:
        return Fraction(), Text("This year's days have been given already.")
    if counted == year.whole:
        return days, why
    why = Text("{why} Pro rata for {dates}.", why=why, dates=span(counted.start, counted.end))
    return _round_up(days * counted.days / year.whole.days, 10), why


def _is_kept_whole(year: Year) -> bool:
    """In Taiwan the days were earned by past service, so a year cut short keeps them all."""
    return year.rule.rule == "taiwan" and (not year.rule.pro_rata or _is_taiwan_by_fixed_year(year))


def _not_yet_given(employee: Employee, calendar: Calendar, year: Year, *, since: date) -> Period:
    """The rest of a year, less any time whose days they kept when an earlier one was cut short."""
    office = calendar.office_on(year.theirs.start)
    eve = year.theirs.start - DAY if len(calendar.terms) > 1 or office.earlier else date.min
    while eve >= max(employee.first_day, year.theirs.start - 366 * DAY):
        earlier = year_of(employee, calendar, eve)
        if _is_kept_whole(earlier):
            since = max(since, earlier.whole.end + DAY)
        eve = earlier.theirs.start - DAY
    return Period(since, year.whole.end)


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


def _with_holidays(
    why: Text, calendar: Calendar, rule: AnnualLeave, period: Period, off: Fraction
) -> Text:
    """A part-timer's entitlement has their share of every holiday, whichever weekday it is on.

    Only those on their working days use it up, so two people on the same hours get the same time
    off in all, though one works Mondays and the other does not.
    """
    full_time = calendar.terms_on(period.end).office_week
    share = Fraction()
    holidays = [
        day for day in calendar.holidays(period.start, period.end) if full_time[day.weekday()]
    ]
    for day in holidays:
        share += min(days_a_week(calendar.week_on(day)) / days_a_week(full_time), Fraction(1))
    if share == len(holidays) or not _is_pro_rata(rule):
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
        served = service_period(rule, hired, on)
        grant = _step(rule, months_between(hired, served.start))
        days += grant * served.overlap(year).days / served.days
        on = served.end + DAY
    return _round_up(days, 100), Text("Each year of service gives its share of this leave year.")


def _round_up(days: Fraction, parts_of_a_day: int) -> Fraction:
    return Fraction(math.ceil(days * parts_of_a_day), parts_of_a_day)

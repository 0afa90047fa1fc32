"""The figures that HR checks in an office's rules."""

from dataclasses import replace
from datetime import date

from bot.ui.cards import Fact
from data.home.company import ANNUAL, Office
from data.home.records import Records
from data.language.week import Week, days_a_week, parse_week, week_names, weekday_names
from data.language.words import Text, listed, quantity
from data.leave.calendar import DAY, Calendar, Terms
from data.settings import places

MOST_EARLIER = 2

RULES = {
    "fixed": Text("The same number of days for everyone"),
    "service": Text("More days with longer service"),
    "taiwan": Text("Taiwan's Labor Standards Act"),
    "uk": Text("The UK's statutory weeks"),
    "unlimited": Text("Unlimited"),
}
LEAVE_YEARS = {
    "calendar": Text("On 1 January"),
    "anniversary": Text("On each person's hire date"),
    "other": Text("On another day"),
}
ASKS_TO_DEFER = Text("Unused days are paid, unless the employee chooses to defer them")
ACCRUALS = {
    "none": Text("All at the start of the leave year"),
    "month": Text("A share each month"),
    "half_month": Text("A share twice a month"),
    "two_weeks": Text("A share every two weeks"),
}


def of_an_office(records: Records, key: str) -> list[Fact]:
    office = records.company.office(key).on(records.today(key))
    hours = Text("{hours} a day", hours=quantity(office.hours_a_day, "hours"))
    week = Fact(Text("Working days"), week_in_short(parse_week(office.work_days)), note=hours)
    if office.is_unlimited(ANNUAL):
        return [annual_leave(office), week, holidays(records, key)]
    after = Text("plus public holidays")
    if office.annual_leave.includes_holidays:
        after = Text("including public holidays")
    given = replace(annual_leave(office), after=after)
    return [given, carry_over(office), week, holidays(records, key)]


def other_rules(office: Office) -> list[Text]:
    """Of annual leave."""
    rule, lines = office.annual_leave, [_leave_year(office)]
    if office.is_unlimited(ANNUAL):
        return lines
    if rule.accrual:
        earned = ACCRUALS[rule.accrual.every]
        if rule.accrual.cap is not None:
            cap = Text("stops at {days}", days=quantity(rule.accrual.cap))
            earned = Text("{line} ({details})", line=earned, details=cap)
        lines.append(Text("{label}: {value}", label=Text("Accrual"), value=earned))
    if rule.pro_rata or rule.rule == "uk":
        lines.append(Text("Pro rata for part-timers, joiners and leavers"))
    if rule.ask_to_defer:
        lines.append(ASKS_TO_DEFER)
    elif rule.pay_unused:
        lines.append(Text("Days that expire are paid, not lost"))
    return lines


def other_times(office: Office, today: date) -> list[Text]:
    """The last few changes: what one that is to come brings, and what a past one replaced."""
    lines = []
    for each in office.earlier[-MOST_EARLIER:]:
        then, later = office.on(each.until), office.on(each.until + DAY)
        shown, other = (later, then) if each.until >= today else (then, later)
        pairs = zip(_in_short(shown), _in_short(other), strict=True)
        rules = [x for x, y in pairs if str(x) != str(y)]
        if each.leave_types:
            types = listed([kind.names for kind in each.leave_types.values()], 3)
            rules.append(Text("other rules for {types}", types=types))
        rules = rules or [Text("other rules for annual leave")]
        if each.until >= today:
            lines.append(Text("From {day}: {rules}", day=each.until + DAY, rules=rules))
        elif each.annual_leave and later.leave_year == "anniversary":
            lines.append(Text("Leave years begun by {day}: {rules}", day=each.until, rules=rules))
        else:
            lines.append(Text("Until {day}: {rules}", day=each.until, rules=rules))
    return lines[::-1]


def _in_short(office: Office) -> list[object]:
    accrual, carried = office.annual_leave.accrual, carry_over(office)
    return [
        annual_leave(office).value,
        Text("{label}: {value}", label=carried.label, value=carried.value),
        ACCRUALS[accrual.every if accrual else "none"],
        _leave_year(office),
        week_in_short(parse_week(office.work_days)),
    ]


def annual_leave(office: Office) -> Fact:
    rule, label = office.annual_leave, Text("Annual leave")
    if rule.rule == "unlimited":
        return Fact(label, RULES["unlimited"])
    if rule.rule == "fixed":
        return Fact(label, Text("{days} a year", days=quantity(rule.days or 0)))
    if rule.rule == "uk":
        full_time = rule.weeks * days_a_week(parse_week(office.work_days))
        days = quantity(min(full_time, rule.most_days))
        note = Text("{n} weeks, up to {days}", n=rule.weeks, days=quantity(rule.most_days))
    else:
        days = Text("{least}–{most}", least=rule.steps[0][1], most=quantity(rule.steps[-1][1]))
        note = Text("By length of service")
    return Fact(label, Text("{days} a year", days=days), note=note)


def carry_over(office: Office) -> Fact:
    rule, label = office.annual_leave, Text("Carry-over")
    carried, months = rule.carry_over_days, rule.carry_over_months
    if carried is None:
        return Fact(label, Text("Not set"))
    days = Text("All unused days") if carried == "all" else quantity(carried)
    if not (carried and months):
        return Fact(label, days)
    note = Text("Use within 1 month") if months == 1 else Text("Use within {n} months", n=months)
    return Fact(label, days, note=note)


def holidays(records: Records, key: str) -> Fact:
    office, year = records.company.office(key), records.today(key).year
    count = len(calendar_of(office).holidays(date(year, 1, 1), date(year, 12, 31)))
    where: object = places.country_names(office.holidays.country)
    if region := places.region_names(office.holidays):
        where = Text("{region}, {country}", region=region, country=where)
    return Fact(Text("Public holidays in {year}", year=year), quantity(count), note=where)


def calendar_of(office: Office) -> Calendar:
    """Without the days off that HR has added."""
    week = parse_week(office.work_days)
    terms = Terms(office_key="", office=office, closures={}, office_week=week, week=week)
    return Calendar(office=office, terms=(terms,))


def week_in_short(week: Week) -> object:
    """As "Mon–Fri", if it is one run of whole days."""
    worked = [day for day, part in enumerate(week) if part]
    if len(worked) < 3 or set(week[worked[0] : worked[-1] + 1]) != {"day"}:
        return week_names(week)
    first, last = weekday_names(worked[0]), weekday_names(worked[-1])
    return Text("{first_day}–{last_day}", first_day=first, last_day=last)


def _leave_year(office: Office) -> Text:
    starts = LEAVE_YEARS.get(office.leave_year)
    if starts is None:
        from babel.dates import get_month_names

        month, day = map(int, office.leave_year.split("-"))
        name = {"en": get_month_names(locale="en")[month], "zh-TW": month}
        starts = Text("On {day} {month}", day=day, month=name)
    return Text("{label}: {value}", label=Text("The leave year starts"), value=starts)

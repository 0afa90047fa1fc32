"""Entitlements, holidays and day counts."""

from collections.abc import Iterable
from datetime import date

from data.approvals import drafts
from data.home.company import ANNUAL
from data.language.layout import Fact
from data.language.words import Refusal, Text, quantity, say, span
from data.leave.calendar import dates
from data.leave.day import Day, total
from data.leave.entitlement import entitlement, next_increase
from data.leave.loading import office_calendar
from data.leave.requests import what_if
from data.leave.requests.effects import effects
from tools import left_after
from tools.accrual import accrual_fields, cap_lines, rate_line
from tools.panels import Panel
from tools.registry import Caller, Result, tool


@tool(
    examples=[
        "what is my annual leave entitlement",
        "how many days of annual leave am I entitled to",
        "when do I get more annual leave",
        "why do I only get this many days",
        "when does my leave year start",
        "我一年有幾天特休",
        "我的特休什麼時候會增加",
        "為什麼我的特休只有這幾天",
        "我的特休是怎麼算的",
    ]
)
def get_leave_entitlement(caller: Caller, on: date | None = None) -> Result:
    """The annual leave that the office's rule gives the asker in the leave year around `on`
    (today by default), why, and when it next rises. This is not what they have left. `days`
    is null if it is unlimited. Where leave is earned bit by bit, `accrual` has the rate, and when
    the cap would be reached."""
    on = on or caller.today
    drafts.check_range(on, on)
    now = entitlement(caller.employee, caller.ledger.as_it_stood_on(on).calendar, on)
    more = next_increase(caller.employee, caller.calendar, on)
    days = Text("Unlimited") if now.days is None else quantity(now.days)
    period = span(now.period.start, now.period.end)
    fields = [Fact(Text("Your annual leave entitlement"), days, note=period)]
    if more:
        since = Text("from {day}", day=more.on)
        fields.append(Fact(Text("It rises to"), quantity(more.days), note=since))
    notes = [now.why]
    data: dict[str, object] = {
        "days": now.days,
        "entitlement": now.days,
        "period_start": now.period.start,
        "period_end": now.period.end,
        "rule": now.why,
        "source": caller.ledger.year(on).rule.source,
        "next_increase": more and {"on": more.on, "days": more.days},
    }
    if earning := what_if.earning(caller.ledger, max(on, caller.today)):
        data["accrual"] = accrual_fields(caller.ledger, earning)
        notes += [rate_line(caller.ledger, earning), *cap_lines(caller.ledger, earning)]
    return Result(data, [Panel(fields=fields, notes=notes)])


@tool(
    examples=[
        "how many days would leave from to cost",
        "how many working days between and",
        "從到要請幾天假",
        "到有幾個工作天",
    ]
)
def count_leave_days(
    caller: Caller, start: date, end: date, leave_type: str | None = None
) -> Result:
    """Count the leave days that a date range, both ends included, would cost the asker, after
    weekends, holidays and their own working week. If they ask what they would have left, give the
    `leave_type`. `remaining_after` is in days, of annual leave by default, with their waiting
    requests counted. It is null if unknown or unlimited. Each call counts its own range alone:
    for several, give no `leave_type`, and show the subtraction. Nothing is drafted."""
    drafts.check_range(start, end)
    ledger = caller.ledger
    key = ledger.office.type_named(leave_type or ANNUAL)
    counted = ledger.calendar.days(start, end, kind=ledger.office.leave_type(key))
    days = total(counted)
    leave = what_if.more_leave(ledger, key, start, end)
    found = effects(ledger, leave, reserve_pending=True) if leave else []
    remaining = [effect.after for effect in found if effect.leave_type == key]
    asked_for = days - leave.cost if leave else 0
    data = {
        "days": days,
        "skipped": skipped_days(caller, start, end, counted),
        "leave_type": key,
        "days_already_asked_for": asked_for,
        "remaining_after": remaining[-1] if remaining else None,
        "balances": left_after.rows(found),
    }
    label = Text("Leave you would need for {dates}", dates=span(start, end))
    name = ledger.office.leave_type(key).names if leave_type else ""
    fields = [Fact(label, quantity(days), note=name)]
    notes: list[object] = []
    if asked_for:
        notes.append(Text("You have already asked for {n} of that.", n=quantity(asked_for)))
    if leave and leave_type:
        fields += left_after.facts(ledger, leave, found, reserve_pending=True)
        notes += left_after.warnings(ledger, found)
    # In one panel with its dates, so that two calls' figures cannot be taken for one sum.
    return Result(data, [Panel(fields=fields, notes=notes)])


@tool(
    general=True,
    examples=[
        "what are the public holidays this year",
        "when is the next public holiday",
        "list the company holidays",
        "which days is the office closed",
        "今年有哪些國定假日",
        "下一個國定假日是什麼時候",
        "公司哪幾天放假",
    ],
)
def list_holidays(caller: Caller, year: int | None = None, office: str | None = None) -> Result:
    """The public holidays and company days off in a year (this one by default), of the asker's
    office or of another `office` that they name."""
    year = caller.today.year if year is None else year
    if not 1950 <= year <= 2100:
        raise Refusal("Dates must be between 1950 and 2100.")
    key = _office_named(caller, office) if office else caller.employee.office
    calendar, whole_year = (
        office_calendar(caller.records, key),
        (date(year, 1, 1), date(year, 12, 31)),
    )
    found: dict[date, object] = dict(calendar.holidays(*whole_year))
    for day, name in calendar.half_days(*whole_year).items():
        found[day] = Text("{line} ({details})", line=name, details=Text("afternoon"))
    days = dict(sorted(found.items()))
    holidays = [
        {"date": day, "weekday": f"{day:%a}", "name": say(name, caller.language)}
        for day, name in days.items()
    ]
    figures = [Text("{day}: {name}", day=day, name=name) for day, name in days.items()]
    return Result({"office": key, "year": year, "holidays": holidays}, figures)


def _office_named(caller: Caller, name: str) -> str:
    company = caller.records.company
    try:
        return company.find_office(name)
    except Refusal:
        names = [office.names for office in company.offices.values()]
        raise Refusal("There is no such office. The offices are {names}.", names=names) from None


def skipped_days(
    caller: Caller, start: date, end: date, counted: Iterable[Day]
) -> list[dict[str, object]]:
    """The days in a range that cost the asker nothing, and why."""
    calendar, charged = caller.calendar, {day.on for day in counted}
    return [
        {"date": day, "reason": say(calendar.why_off(day), caller.language)}
        for day in dates(start, end)
        if day not in charged and not calendar.works(day)
    ]

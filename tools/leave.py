"""Balances, entitlements, holidays and day counts."""

from datetime import date
from fractions import Fraction

from data.language.words import Refusal, Text, quantity, say, span
from data.leave import drafting
from data.leave.calendar import dates
from data.leave.entitlement import entitlement, next_increase
from data.leave.request import total
from tools.figures import balance_line, balance_notes
from tools.registry import Caller, Result, tool


@tool(
    examples=[
        "how many days of annual leave do I have left",
        "what is my leave balance",
        "how many vacation days do I have",
        "how much leave do I have left",
        "my remaining annual leave",
        "how many sick days have I used",
        "how many sick days do I have left",
        "how much annual leave have I taken",
        "我還剩幾天特休",
        "我還有幾天假",
        "我還有多少特休",
        "特休餘額",
        "假期餘額",
        "我的病假還剩幾天",
        "我已經請了幾天病假",
        "我用了幾天特休",
    ]
)
def get_leave_balance(caller: Caller) -> Result:
    """The asker's own leave balances for the current leave year. null means unknown, not zero.
    `remaining` already has `used` and `booked` taken off, but not `pending`."""
    ledger = caller.ledger
    balances = ledger.balances()
    lines = {key: balance_line(ledger, key, balance) for key, balance in balances.items()}

    def amount(key: str, days: Fraction | None) -> Fraction | None:
        return None if days is None else ledger.in_unit(key, days)

    rows = [
        {
            "leave_type": key,
            "unit": ledger.unit(key),
            "total": amount(key, b.total),
            "used": amount(key, b.used if b.snapshot else b.recorded or None),
            "booked": amount(key, b.booked),
            "pending": amount(key, b.pending),
            "remaining": amount(key, b.remaining),
            "as_of": b.snapshot and b.snapshot.as_of,
            "entitlement": amount(key, ledger.allowance(key, caller.today)),
            "period_start": b.period.start,
            "period_end": b.period.end,
            "summary": lines[key],
        }
        for key, b in balances.items()
    ]
    others = [
        {"leave_type": key, "most_days": rules.days, "per": rules.period}
        for key, rules in ledger.office.leave_types.items()
        if rules.days and key not in balances
    ]
    notes = balance_notes(caller.records, ledger, balances)
    data = {"balances": rows, "limits_of_other_types": others, "warnings": notes}
    return Result(data, figures=[*lines.values(), *notes])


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
    (today by default), why, and when it next rises. This is not what they have left."""
    on = on or caller.today
    drafting.check_range(on, on)
    now = entitlement(caller.employee, caller.calendar, on)
    more = next_increase(caller.employee, caller.calendar, now)
    figures = [
        Text(
            "Annual leave entitlement, {period}: {n}. {why}",
            period=span(now.period.start, now.period.end),
            n=Text("unlimited") if now.days is None else quantity(now.days),
            why=now.why,
        )
    ]
    if more and more.days:
        figures.append(
            Text("It rises to {n} on {day}.", n=quantity(more.days), day=more.period.start)
        )
    data = {
        "days": now.days,
        "period_start": now.period.start,
        "period_end": now.period.end,
        "rule": now.why,
        "source": caller.calendar.office.annual_leave.source,
        "next_increase": more and {"on": more.period.start, "days": more.days},
    }
    return Result(data, figures)


@tool(
    examples=[
        "how many days would leave from to cost",
        "how many working days between and",
        "從到要請幾天假",
        "到有幾個工作天",
    ]
)
def count_leave_days(caller: Caller, start: date, end: date) -> Result:
    """Count the leave days that a date range, both ends included, would cost the asker, after
    weekends, holidays and their own working week."""
    drafting.check_range(start, end)
    calendar = caller.calendar
    days = total(calendar.days(start, end))
    skipped = [
        {"date": day, "reason": say(calendar.why_off(day), caller.language)}
        for day in dates(start, end)
        if not calendar.works(day)
    ]
    figure = Text("{dates}: {n} of leave", dates=span(start, end), n=quantity(days))
    return Result({"days": days, "skipped": skipped}, [figure])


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
def list_holidays(caller: Caller, year: int | None = None) -> Result:
    """The public holidays and company days off of the asker's office in a year (this one by
    default)."""
    year = caller.today.year if year is None else year
    if not 1950 <= year <= 2100:
        raise Refusal("Dates must be between 1950 and 2100.")
    days = caller.calendar.holidays(date(year, 1, 1), date(year, 12, 31))
    holidays = [
        {"date": day, "weekday": f"{day:%a}", "name": say(name, caller.language)}
        for day, name in days.items()
    ]
    figures = [Text("{day}: {name}", day=day, name=name) for day, name in days.items()]
    return Result({"office": caller.employee.office, "year": year, "holidays": holidays}, figures)

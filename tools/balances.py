"""What the asker has left, and why."""

from dataclasses import replace
from datetime import date
from fractions import Fraction

from data.approvals import drafts
from data.home.company import ANNUAL
from data.language.layout import Fact
from data.language.words import Refusal, Text, days_and_hours
from data.leave.balance import Balance
from data.leave.balance.ledger import Ledger
from data.leave.balance.pot import ZERO
from data.leave.calendar import ENDLESS
from data.leave.requests import what_if
from tools.accrual import accrual_fields, cap_lines
from tools.figures import SOON, askers_panel, balance_line, statement, yours
from tools.registry import Caller, Result, tool

MOST_LINES = 90  # Of a statement. Slack's tables end at 100 rows.


@tool(
    examples=[
        "how many days of annual leave do I have left",
        "what is my leave balance",
        "how many vacation days do I have",
        "how much leave do I have left",
        "my remaining annual leave",
        "how much leave will I have on",
        "how much do I have",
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
def get_leave_balance(
    caller: Caller,
    on: date | None = None,
    leave_type: str | None = None,
    last_day: date | None = None,
) -> Result:
    """The asker's own leave balances, today or `on` another date, which counts what is earned,
    booked and expired by then. Give `leave_type` if they ask about one type. A null amount is
    unknown, not zero. `remaining` already has `used` and `booked` taken off, but not `pending`.
    If they ask about leaving the company, give their `last_day`: `owed` is what would be left to
    settle, or below zero what they overdrew. Nothing is stored, and nobody is told."""
    ledger = caller.ledger
    for day in filter(None, [on, last_day]):
        drafts.check_range(day, day)
        if day - caller.today > drafts.LONGEST:
            raise Refusal("That is more than two years ahead. Check the year.")
    if last_day and last_day < max(caller.today, caller.employee.hire_date):
        raise Refusal("A last day cannot be in the past, or before the first.")
    if leave_type is None:
        balances = ledger.balances(on)
    else:
        key = ledger.office.type_held(leave_type)
        balances = {key: ledger.balance(key, on)}
    rows = {key: _row(ledger, key, balance) for key, balance in balances.items()}
    others = [
        {"leave_type": key, "most_days": ledger.allowance(key, caller.today), "per": rules.period}
        for key, rules in ledger.office.leave_types.items()
        if rules.has_an_amount and key not in balances and leave_type is None
    ]
    panel = askers_panel(caller.records, ledger, balances)
    fields, notes = panel.fields, list(panel.notes)
    if ANNUAL in rows and (earning := what_if.earning(ledger, on or caller.today)):
        rows[ANNUAL]["accrual"] = accrual_fields(ledger, earning)
        if earning.cap_reached_on and earning.cap_reached_on <= (on or caller.today) + SOON:
            notes += cap_lines(ledger, earning)
    if last_day:
        owed = what_if.owed_on_leaving(ledger, last_day)
        for key, row in rows.items():
            days = owed.get(key, ZERO)
            row["owed"] = None if days is None else ledger.in_unit(key, days)
        settled = [_owed(ledger, key, last_day, owed[key]) for key in rows if key in owed]
        fields = [*settled, *fields]
    data = {"balances": list(rows.values()), "limits_of_other_types": others, "warnings": notes}
    return Result(data, figures=[replace(panel, fields=fields, notes=notes)])


@tool(
    examples=[
        "why is my leave balance so low",
        "why is it 12",
        "how was my balance worked out",
        "explain my leave balance",
        "show my leave statement",
        "where did my leave days go",
        "為什麼我只剩這幾天",
        "為什麼是 12 天",
        "為什麼是這個天數",
        "我的餘額是怎麼算出來的",
        "我的特休明細",
    ]
)
def get_leave_statement(caller: Caller, leave_type: str | None = None) -> Result:
    """Why the asker's balance is what it is: this leave year's lines, which add up to `remaining`.
    Annual leave by default. `days` and `remaining` are in days; a type that is kept in hours has
    `hours` too."""
    ledger = caller.ledger
    key = ledger.office.type_held(leave_type or ANNUAL)
    balance = ledger.balance(key)
    in_hours = ledger.unit(key) == "hours"
    lines = []
    for line in balance.lines:
        row = {"date": line.on, "what": line.what, "days": line.days}
        if in_hours:
            row["hours"] = ledger.in_unit(key, line.days)
        lines.append(row)
    panel = askers_panel(caller.records, ledger, {key: balance})
    data: dict[str, object] = {
        "leave_type": key,
        "lines": lines,
        "remaining": balance.remaining,
        "basis": balance.basis,
        "warnings": panel.notes,
    }
    if in_hours and balance.remaining is not None:
        data["remaining_hours"] = ledger.in_unit(key, balance.remaining)
    if table := statement(ledger, key, balance, most=MOST_LINES):
        # The model is not given the running balance, or the checks would let it pass for the last.
        panel = replace(panel, table=replace(table, as_a_line="{0} · {1} · {2}"))
    return Result(data, figures=[panel])


def _row(ledger: Ledger, key: str, balance: Balance) -> dict[str, object]:
    def amount(days: Fraction | None) -> Fraction | None:
        return None if days is None else ledger.in_unit(key, days)

    has_figures = balance.source is not None or balance.basis is not None
    has_a_period = balance.period != ENDLESS
    unreserved = None if balance.remaining is None else balance.remaining - balance.pending
    return {
        "leave_type": key,
        "unit": ledger.unit(key),
        "total": amount(balance.total),
        "used": amount(balance.used if has_figures else balance.recorded or None),
        "booked": amount(balance.booked),
        "pending": amount(balance.pending),
        "remaining": amount(balance.remaining),
        "remaining_if_pending_is_approved": amount(unreserved),
        **({} if balance.most is None else {"usable_this_period": amount(balance.usable)}),
        **_in_both_units(ledger, balance.remaining),
        "basis": balance.basis,
        "as_of": balance.source and balance.source.as_of,
        "entitlement": amount(ledger.allowance(key, balance.on)),
        "period_start": balance.period.start if has_a_period else None,
        "period_end": balance.period.end if has_a_period else None,
        "summary": balance_line(ledger, key, balance),
    }


def _in_both_units(ledger: Ledger, days: Fraction | None) -> dict[str, object]:
    if days is None:
        return {}
    hours_a_day = ledger.office.hours_a_day
    return {
        "remaining_days": days,
        "remaining_hours": days * hours_a_day,
        "remaining_in_days_and_hours": days_and_hours(days, hours_a_day),
    }


def _owed(ledger: Ledger, key: str, last_day: date, days: Fraction | None) -> Fact:
    label = Text("{type}, if your last day were {day}", type=yours(ledger, key), day=last_day)
    if days is None:
        return Fact(label, Text("Balance unknown"))
    if days < 0:
        return Fact(label, Text("{n} more taken than earned", n=ledger.show(key, -days)))
    return Fact(label, Text("{n} left to settle", n=ledger.show(key, days)))

"""What the asker has left, and why."""

from datetime import date
from fractions import Fraction

from data.home.company import ANNUAL
from data.language.words import Refusal
from data.leave import drafting
from data.leave.balance import Balance
from data.leave.calendar import ENDLESS
from data.leave.ledger import Ledger
from tools.figures import balance_line, balance_notes, statement_lines, yours
from tools.registry import Caller, Result, tool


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
    caller: Caller, on: date | None = None, leave_type: str | None = None
) -> Result:
    """The asker's own leave balances, today or `on` another date, which counts what is earned,
    booked and expired by then. Give `leave_type` if they ask about one type. A null amount is
    unknown, not zero. `remaining` already has `used` and `booked` taken off, but not `pending`."""
    ledger = caller.ledger
    if on is not None:
        drafting.check_range(on, on)
        if on - caller.today > drafting.LONGEST:
            raise Refusal("That is more than two years ahead. Check the year.")
    if leave_type is None:
        balances = ledger.balances(on)
    else:
        key = drafting.type_named(ledger.office, leave_type)
        balances = {key: ledger.balance(key, on)}
    rows = [_row(ledger, key, balance) for key, balance in balances.items()]
    others = [
        {"leave_type": key, "most_days": rules.days, "per": rules.period}
        for key, rules in ledger.office.leave_types.items()
        if rules.days and key not in balances and leave_type is None
    ]
    lines = [yours(balance_line(ledger, key, balance)) for key, balance in balances.items()]
    notes = balance_notes(caller.records, ledger, balances)
    data = {"balances": rows, "limits_of_other_types": others, "warnings": notes}
    return Result(data, figures=[*lines, *notes])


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
    key = drafting.type_named(ledger.office, leave_type or ANNUAL)
    balance = ledger.balance(key)
    in_hours = ledger.unit(key) == "hours"
    lines = []
    for line in balance.lines:
        row = {"date": line.on, "what": line.what, "days": line.days}
        if in_hours:
            row["hours"] = ledger.in_unit(key, line.days)
        lines.append(row)
    notes = balance_notes(caller.records, ledger, {key: balance})
    data: dict[str, object] = {
        "leave_type": key,
        "lines": lines,
        "remaining": balance.remaining,
        "basis": balance.basis,
        "warnings": notes,
    }
    if in_hours and balance.remaining is not None:
        data["remaining_hours"] = ledger.in_unit(key, balance.remaining)
    heading = yours(balance_line(ledger, key, balance))
    return Result(data, figures=[heading, *statement_lines(ledger, key, balance), *notes])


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
        "basis": balance.basis,
        "as_of": balance.source and balance.source.as_of,
        "entitlement": amount(ledger.allowance(key, balance.on)),
        "period_start": balance.period.start if has_a_period else None,
        "period_end": balance.period.end if has_a_period else None,
        "summary": balance_line(ledger, key, balance),
    }

"""What would become of a balance, by the same arithmetic as the real thing. Nothing is stored."""

from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction

from data.approvals.drafts import LONGEST
from data.home.company import ANNUAL, Accrual
from data.leave.balance.grants import accrual_rate
from data.leave.balance.ledger import Ledger
from data.leave.balance.opening import opening
from data.leave.balance.pot import ZERO
from data.leave.calendar import add_months
from data.leave.day import Day
from data.leave.request import Leave

MONTHS_AHEAD = 24  # In which a cap is looked for.


@dataclass(frozen=True, kw_only=True)
class Earning:
    rule: Accrual
    days: Fraction  # In each of its periods.
    cap_reached_on: date | None  # If no more leave is booked.


def more_leave(ledger: Ledger, leave_type: str, start: date, end: date) -> Leave | None:
    """Leave for those dates, less what they have asked for already, so that no day is taken off
    twice. None if they could not have leave then."""
    employee, kind = ledger.employee, ledger.office.leave_type(leave_type)
    if start < employee.first_day or end > employee.last_day:
        return None
    if abs(start - ledger.today) > LONGEST:
        return None
    held: dict[date, Fraction] = {}
    for each in ledger.leave:
        if each.holds_days and each.leave_type == leave_type:
            for day in each.kept:
                held[day.on] = held.get(day.on, ZERO) + day.amount
    days = ledger.calendar.days(start, end, kind=kind)
    new = [replace(day, amount=max(day.amount - held.get(day.on, ZERO), ZERO)) for day in days]
    return Leave(
        employee_id=employee.employee_id,
        leave_type=leave_type,
        start=start,
        end=end,
        part="day",
        status="draft",
        days=tuple(new) or (Day(start, ZERO),),  # Even a weekend has a balance after it.
        hours_a_day=ledger.calendar.office_on(start).hours_a_day,
    )


def owed_on_leaving(ledger: Ledger, last_day: date) -> dict[str, Fraction | None]:
    """For each type that is settled, as the year-end list would have it. Below zero, they have
    taken more than they earned. None is unknown."""
    leaver = replace(ledger, employee=replace(ledger.employee, end_date=last_day))
    owed = {key: each.remaining for key, each in ledger.owed().items()}
    return owed | {
        key: leaver.balance(key, last_day).remaining_pro_rata
        for key, kind in ledger.office.leave_types.items()
        if (key == ANNUAL or kind.pay_unused) and not ledger.office.is_unlimited(key)
    }


def earning(ledger: Ledger, on: date) -> Earning | None:
    """None unless annual leave is earned bit by bit."""
    account, rule = ledger.account(ANNUAL, on), ledger.year(on).rule.accrual
    if rule is None or account.is_unlimited:
        return None
    reached = None
    if rule.cap is not None and (walk := opening(account, on)):
        walk.to(on).to(min(add_months(on, MONTHS_AHEAD), account.last_day))
        full = [day for day, held in walk.held.items() if day >= on and held >= rule.cap]
        reached = min(full, default=None)
    return Earning(rule=rule, days=accrual_rate(account, rule, on), cap_reached_on=reached)

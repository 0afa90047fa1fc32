"""Who carries, loses or is owed what: when their leave year ends, or when they leave."""

from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from data.home.company import ANNUAL
from data.leave.balance.ledger import Ledger
from data.leave.balance.pot import ZERO
from data.leave.calendar import DAY, Period


@dataclass(frozen=True, kw_only=True)
class YearEnd:
    """As things stand, with all booked leave taken. Amounts are in days, and None is unknown."""

    leave_type: str
    ends: date
    is_leaving: bool
    basis: str | None
    unused: Fraction | None = None  # Below zero, they are overdrawn.
    carries: Fraction | None = None
    loses: Fraction | None = None
    owed: Fraction | None = None  # To be paid. Below zero, a leaver owes the company.


def year_ends(ledger: Ledger, on: date) -> list[YearEnd]:
    """For annual leave, and for lots of any type that is paid if unused."""
    employee, year = ledger.employee, ledger.period(ANNUAL, on)
    last_day = employee.end_date or date.max
    if employee.hire_date > year.end or last_day < year.start:
        return []
    found = []
    if not ledger.office.is_unlimited(ANNUAL):
        is_leaving = last_day <= year.end
        found.append(
            _on_leaving(ledger, ANNUAL, last_day) if is_leaving else _at_the_turn(ledger, on)
        )
    if last_day <= year.end:
        for key, kind in ledger.office.leave_types.items():
            if key != ANNUAL and kind.pay_unused and ledger.balance(key, last_day).remaining:
                found.append(_on_leaving(ledger, key, last_day))
    return found + _lots_to_pay(ledger, year.overlap(Period(date.min, last_day - DAY)))


def _lots_to_pay(ledger: Ledger, year: Period) -> list[YearEnd]:
    """A row for each that expires during the year."""
    found = []
    for key, kind in ledger.office.leave_types.items():
        if kind.period != "lots" or not kind.pay_unused:
            continue
        balance = ledger.balance(key, year.end + DAY)
        for lapse in balance.lapsed:
            if lapse.last_day in year:
                found.append(
                    YearEnd(
                        leave_type=key,
                        ends=lapse.last_day,
                        is_leaving=False,
                        basis=balance.basis,
                        unused=lapse.days,
                        carries=ZERO,
                        loses=ZERO,
                        owed=lapse.days,
                    )
                )
    return found


def _on_leaving(ledger: Ledger, key: str, last_day: date) -> YearEnd:
    balance = ledger.balance(key, last_day)
    owed = balance.remaining_pro_rata
    nothing = None if owed is None else ZERO
    return YearEnd(
        leave_type=key,
        ends=last_day,
        is_leaving=True,
        basis=balance.basis,
        unused=owed,
        carries=nothing,
        loses=nothing,
        owed=owed,
    )


def _at_the_turn(ledger: Ledger, on: date) -> YearEnd:
    rule = ledger.office.annual_leave
    end = ledger.period(ANNUAL, on).end
    balance = ledger.balance(ANNUAL, end)
    carries = loses = owed = None
    unused = balance.remaining_pro_rata
    if unused is not None and (rule.carry_over_days is not None or unused <= 0):
        lapsing = sum((lapse.days for lapse in balance.lapsing), ZERO)
        carries = unused - lapsing
        loses, owed = (ZERO, lapsing) if rule.pay_unused else (lapsing, ZERO)
    return YearEnd(
        leave_type=ANNUAL,
        ends=end,
        is_leaving=False,
        basis=balance.basis,
        unused=unused,
        carries=carries,
        loses=loses,
        owed=owed,
    )

"""Who carries, loses or is owed what: when their leave year ends, or when they move or leave."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction

from data.home.company import ANNUAL
from data.leave.balance import Balance, balance
from data.leave.balance.account import Account
from data.leave.balance.grants import grants
from data.leave.balance.ledger import Ledger
from data.leave.balance.pot import ZERO
from data.leave.balance.taken import used_before_a_move
from data.leave.balance.walk import days_of
from data.leave.calendar import DAY, Period
from data.leave.years import year_of
from data.people.employee import Employee


@dataclass(frozen=True, kw_only=True)
class Movements:
    """Of a balance, in one period and before its end is settled."""

    opening: Fraction
    earned: Fraction = ZERO
    adjusted: Fraction = ZERO
    taken: Fraction = ZERO
    lapsed: Fraction = ZERO
    paid: Fraction = ZERO

    @property
    def left(self) -> Fraction:
        return self.opening + self.earned + self.adjusted - self.taken - self.lapsed - self.paid


@dataclass(frozen=True, kw_only=True)
class YearEnd:
    """As things stand, with all booked leave taken. Amounts are in days, and None is unknown."""

    leave_type: str
    office: str
    ends: date
    is_leaving: bool = False
    is_moving: bool = False
    basis: str | None
    unused: Fraction | None = None  # Below zero, they are overdrawn.
    carries: Fraction | None = None
    loses: Fraction | None = None
    owed: Fraction | None = None  # To be paid. Below zero, a leaver owes the company.
    movements: Movements | None = None

    @property
    def lapsed(self) -> Fraction | None:
        """All that was lost, during the period and at its end."""
        if self.movements is None or self.loses is None:
            return None
        return self.loses + self.movements.lapsed

    @property
    def paid(self) -> Fraction | None:
        if self.movements is None or self.owed is None:
            return None
        return self.owed + self.movements.paid


def year_ends(ledger: Ledger, on: date) -> list[YearEnd]:
    """In their leave year around a date."""
    return ends_within(ledger, ledger.year(on).days)


def ends_in_year(ledger: Ledger, year: int) -> list[YearEnd]:
    """In a calendar year. What ended before hrbot knew them is left out, unless HR gave figures."""
    known_since = ledger.employee.known_since or date.min
    found = ends_within(ledger, Period(date(year, 1, 1), date(year, 12, 31)))
    return [end for end in found if end.ends >= known_since or end.basis == "hr"]


def ends_within(ledger: Ledger, during: Period) -> list[YearEnd]:
    """For annual leave, and for any type that is paid if unused."""
    found: list[YearEnd] = []
    for employee in ledger.employee.spells():
        employed = during.overlap(Period(employee.first_day, employee.last_day))
        if not employed.days:
            continue
        for last_day in _last_days(ledger, employee, employed):
            if not ledger.office_on(last_day).is_unlimited(ANNUAL):
                found.append(annual_leave_until(ledger, last_day))
            found += _other_types(ledger, employee, last_day)
        found += _lots_to_pay(ledger, employee, employed)
    return found


def _last_days(ledger: Ledger, employee: Employee, employed: Period) -> Iterator[date]:
    """Of each leave year, each stay in an office, and their employment."""
    day = employed.start
    while day <= employed.end:
        last_day = min(year_of(employee, ledger.calendar, day).theirs.end, employee.last_day)
        if last_day <= employed.end:
            yield last_day
        day = last_day + DAY


def annual_leave_until(ledger: Ledger, last_day: date) -> YearEnd:
    account = ledger.account(ANNUAL, last_day)
    found, year = balance(account, last_day), account.year(last_day)
    unused = found.remaining_pro_rata
    end = _unsettled(account, found)
    if unused is None:
        return end
    end = replace(end, movements=_movements(account, found, unused))
    is_last_counted = end.is_moving and ledger.office_on(last_day + DAY).is_unlimited(ANNUAL)
    if end.is_leaving or is_last_counted:
        return replace(end, carries=ZERO, loses=ZERO, owed=unused)
    has_a_limit = year.rule.carry_over_days is not None or account.carry_limit(year.theirs)
    if unused > 0 and not (has_a_limit or year.rule.ask_to_defer or year.ends_with_a_move):
        return end
    loses = sum((lapse.days for lapse in found.lapsing if not lapse.is_paid), ZERO)
    owed = sum((lapse.days for lapse in found.lapsing if lapse.is_paid), ZERO)
    return replace(end, carries=unused - loses - owed, loses=loses, owed=owed)


def _unsettled(account: Account, found: Balance) -> YearEnd:
    is_leaving = account.day == account.last_day
    return YearEnd(
        leave_type=account.leave_type,
        office=account.calendar.terms_on(account.day).office_key,
        ends=account.day,
        is_leaving=is_leaving,
        is_moving=not is_leaving and account.day == account.calendar.stay_around(account.day).end,
        basis=found.basis,
        unused=found.remaining_pro_rata,
    )


def _other_types(ledger: Ledger, employee: Employee, last_day: date) -> Iterator[YearEnd]:
    """What is paid when they leave, or when they move to an office that lacks its type."""
    is_leaving = last_day == employee.last_day
    # Someone who is back before the year's list closes can still take it.
    later = ledger.calendar.terms_in(Period(last_day + DAY, date((last_day + DAY).year, 12, 31)))
    for key, kind in ledger.calendar.office_on(last_day).leave_types.items():
        is_left_behind = kind.is_earned and all(key not in x.office.leave_types for _, x in later)
        if key == ANNUAL or not (kind.pay_unused if is_leaving else is_left_behind):
            continue
        account = ledger.account(key, last_day)
        found = balance(account, last_day)
        if found.remaining:
            yield _to_pay(_unsettled(account, found), found.remaining)


def _lots_to_pay(ledger: Ledger, employee: Employee, employed: Period) -> Iterator[YearEnd]:
    """A row for each that expires in that time."""
    offices = [terms.office for _, terms in ledger.calendar.terms_in(employed)]
    types = {key: kind for office in offices for key, kind in office.leave_types.items()}
    for key, kind in types.items():
        if kind.period != "lots" or not kind.pay_unused:
            continue
        # New figures leave out what has expired, so each is followed until the next.
        account, start = ledger.account(key, employed.end), employed.start
        eves = [x.as_of - DAY for x in account.snapshots if start < x.as_of <= employed.end]
        for day in (*eves, employed.end):
            figures = [each for each in account.snapshots if each.as_of <= day]
            found = balance(replace(account, snapshots=figures), day)
            for lapse in (*found.lapsed, *found.lapsing):
                if start <= lapse.last_day <= day and lapse.last_day < employee.last_day:
                    office = ledger.calendar.terms_on(lapse.last_day).office_key
                    end = YearEnd(
                        leave_type=key, office=office, ends=lapse.last_day, basis=found.basis
                    )
                    yield _to_pay(end, lapse.days)
            start = day + DAY


def _to_pay(end: YearEnd, days: Fraction) -> YearEnd:
    held = Movements(opening=days)
    return replace(end, unused=days, carries=ZERO, loses=ZERO, owed=days, movements=held)


def _movements(account: Account, found: Balance, unused: Fraction) -> Movements:
    if found.basis != "hr" or found.source is None:
        return _by_its_lines(found)
    figures, period = found.source, found.period
    earlier = [each for each in account.snapshots if each.as_of < period.start]
    by_the_rules = balance(replace(account, snapshots=earlier), found.on)
    own = _by_its_lines(by_the_rules)
    if by_the_rules.remaining is None:
        own = replace(own, earned=sum((grant.days for grant in grants(account, period)), ZERO))
    added = [each.days for each in account.adjustments if each.on in period]
    seen = Movements(
        opening=own.opening or figures.carried_over or ZERO,
        earned=own.earned,
        adjusted=sum(added, ZERO),
        taken=found.recorded if found.used is None else found.used,
        lapsed=-days_of(found.lines, "lapsed"),
        paid=-days_of(found.lines, "paid"),
    )
    twice = min(used_before_a_move(account, found.on), max(unused - seen.left, ZERO), seen.taken)
    seen = replace(seen, taken=seen.taken - twice)
    # Days that HR's figures lack are those that were going to expire and then, if the figures do
    # not say what was taken, leave. Any other difference is HR's adjustment.
    short = max(seen.left - unused, ZERO)
    lapsed = min(short, max(own.lapsed - seen.lapsed, ZERO))
    paid = min(short - lapsed, max(own.paid - seen.paid, ZERO))
    taken = short - lapsed - paid if found.used is None else ZERO
    seen = replace(
        seen, lapsed=seen.lapsed + lapsed, paid=seen.paid + paid, taken=seen.taken + taken
    )
    return replace(seen, adjusted=seen.adjusted + unused - seen.left)


def _by_its_lines(found: Balance) -> Movements:
    return Movements(
        opening=days_of(found.lines, "opening"),
        earned=days_of(found.lines, "earned"),
        adjusted=days_of(found.lines, "adjusted"),
        taken=-days_of(found.lines, "taken"),
        lapsed=-days_of(found.lines, "lapsed"),
        paid=-days_of(found.lines, "paid"),
    )

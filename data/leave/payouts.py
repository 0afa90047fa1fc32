"""Unused days that fall due as pay: at a year's end, when they expire, or on leaving or moving."""

from collections.abc import Iterable, Iterator
from datetime import date
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from data.giving_way import giving_way
from data.home.company import ANNUAL
from data.home.records import Records
from data.leave import adjustments, snapshots
from data.leave.balance.ledger import Ledger
from data.leave.balance.pot import ZERO
from data.leave.balance.year_end import ends_within
from data.leave.calendar import DAY, Period
from data.leave.years import leave_year
from data.people.employee import Employee


class Payout(NamedTuple):
    leave_type: str
    on: date
    days: Fraction
    basis: str | None
    deferred_on: date | None = None  # Such days keep the rate of pay that they had then.


def who_may_be_paid(records: Records, staff: Iterable[Employee], month: Period) -> set[str]:
    """By the calendar alone, which is far quicker than working out everyone's balance."""

    @cache
    def has_a_deadline(key: str, hired: date) -> bool:
        office = records.company.offices.get(key)
        if office is None:
            return False
        year = leave_year(office, hired, month.start)
        pays = year.rule.pays or any(x.pay_unused for x in year.office.leave_types.values())
        return pays and (year.days.end in month or (year.carried_until or date.max) in month)

    found = snapshots.people_with_expiry_in(records, month)
    found |= adjustments.people_with_expiry_in(records, month)
    for person in giving_way(staff):
        has_changed = person.earlier_offices or person.earlier_spells or person.last_day in month
        if has_changed or has_a_deadline(person.office, person.hire_date):
            found.add(person.employee_id)
    return found


def payouts(ledger: Ledger, month: Period) -> list[Payout]:
    """What fell due before hrbot knew them is left out, unless HR gave figures."""
    found = {(x.leave_type, x.on): x for x in _expiring(ledger, month)}
    for end in ends_within(ledger, month):
        is_settled = end.is_leaving or end.is_moving
        if end.owed and (not is_settled or ledger.account(end.leave_type, end.ends).pays_unused):
            found[end.leave_type, end.ends] = Payout(end.leave_type, end.ends, end.owed, end.basis)
    known_since = ledger.employee.known_since or date.min
    known = [x for x in found.values() if x.on >= known_since or x.basis == "hr"]
    return [part for each in known for part in _by_rate(ledger, each) if part.days > 0]


def _by_rate(ledger: Ledger, payout: Payout) -> list[Payout]:
    """Deferred days apart from the year's own."""
    if payout.leave_type != ANNUAL or not ledger.year(payout.on).rule.ask_to_defer:
        return [payout]
    expiring = ledger.balance(ANNUAL, payout.on).lapsing
    days = sum((x.days for x in expiring if x.was_carried_over and x.last_day == payout.on), ZERO)
    deferred = payout._replace(
        days=min(days, payout.days), deferred_on=ledger.year(payout.on).days.start - DAY
    )
    return [deferred, payout._replace(days=payout.days - deferred.days)]


def _expiring(ledger: Ledger, month: Period) -> Iterator[Payout]:
    """From both ends of the month, as a new year or new figures may come between them."""
    for day in (month.start, month.end):
        for key, kind in ledger.office_on(day).leave_types.items():
            if key == ANNUAL or (kind.pay_unused and kind.period != "lots"):
                found = ledger.balance(key, day)
                paid = [x for x in (*found.lapsed, *found.lapsing) if x.is_paid]
                for on in sorted({x.last_day for x in paid if x.last_day in month}):
                    days = sum((x.days for x in paid if x.last_day == on), ZERO)
                    yield Payout(key, on, days, found.basis)

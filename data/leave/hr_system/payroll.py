"""A month's leave by person, type and share of pay, its days to pay out, and its paid overtime.

Leave that crosses the month's edge is split.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction

from data.giving_way import giving_way
from data.home.records import Records
from data.language.words import Refusal
from data.leave import storage
from data.leave.balance.account import hours_a_day
from data.leave.balance.ledger import Ledger
from data.leave.calendar import DAY, Period, add_months
from data.leave.loading import ledger_of
from data.leave.pay import by_share
from data.leave.payouts import payouts, who_may_be_paid
from data.leave.request import Leave
from data.leave.totals import Taken, added_up, days_taken
from data.people import overtime
from data.people.employee import Employee

OVERTIME = "overtime_pay"  # In place of a leave type.


@dataclass(frozen=True, kw_only=True)
class Line(Taken):
    month: date  # Its first day. In another month's file, the line is a correction.
    pay: Fraction | None = None
    is_payout: bool = False
    file_id: int = 0


def month_of(written: str) -> Period:
    if not re.fullmatch(r"(19|20)\d\d-(0[1-9]|1[0-2])", written, re.ASCII):
        raise Refusal("Give the month as YYYY-MM, such as 2026-03.")
    first = date.fromisoformat(f"{written}-01")
    return Period(first, add_months(first, 1) - DAY)


def lines_by_person(
    records: Records, staff: Sequence[Employee], months: Sequence[Period]
) -> Iterator[tuple[Employee, list[Line]]]:
    away = set(storage.people_away_between(records, min(months).start, max(months).end))
    due = {month: who_may_be_paid(records, staff, month) for month in months}
    worked = defaultdict(list)
    for month in months:
        for employee_id, day, hours in overtime.to_be_paid(records, month.start, month.end):
            worked[employee_id].append((day, hours))
    for person in giving_way(staff):
        paid_in = [month for month in months if person.employee_id in due[month]]
        lines: list[Line] = []
        if paid_in or person.employee_id in away:
            ledger = (
                ledger_of(records, person) if person.office in records.company.offices else None
            )
            lines += (x for month in months for x in _leave(records, person, ledger, month))
            if ledger:
                lines += (x for month in paid_in for x in _payouts(ledger, month))
        for day, hours in worked[person.employee_id]:
            if day <= person.as_employed_on(day).last_day:  # It may have been approved ahead.
                lines.append(_overtime(person, day, hours))
        yield person, lines


def undecided_in(records: Records, month: Period, employee_id: str | None = None) -> list[Leave]:
    """The requests that could still add to the month."""
    waiting = storage.everyones_between(records, month.start, month.end, status="pending")
    theirs = [leave for leave in waiting if employee_id in (None, leave.employee_id)]
    return [leave for leave in theirs if any(day.on in month for day in leave.kept)]


def _leave(records: Records, person: Employee, ledger: Ledger | None, month: Period) -> list[Line]:
    requests = ledger.leave if ledger else storage.of_employee(records, person.employee_id)
    grouped = defaultdict(list)
    for leave, day in days_taken(person, requests, month):
        for pay, amount in by_share(ledger, leave, day) if ledger else [(None, day.amount)]:
            part = leave, replace(day, amount=amount)
            grouped[leave.leave_type, person.office_on(day.on), pay].append(part)
    calendar = ledger.calendar if ledger else None
    lines = [
        Line(**vars(added_up(records, person, calendar, days)), month=month.start, pay=pay)
        for (_, _, pay), days in grouped.items()
    ]
    return sorted(lines, key=lambda line: line.leave_type)


def _overtime(person: Employee, day: date, hours: Fraction) -> Line:
    """A line for each day, as the rate depends on the day and on its first hours."""
    return Line(
        employee_id=person.employee_id,
        month=day.replace(day=1),
        office=person.office_on(day),
        leave_type=OVERTIME,
        first_day=day,
        last_day=day,
        days=Fraction(),
        hours=hours,
    )


def _payouts(ledger: Ledger, month: Period) -> Iterator[Line]:
    for key, on, days, _, deferred_on in payouts(ledger, month):
        yield Line(
            employee_id=ledger.employee.employee_id,
            month=month.start,
            office=ledger.employee.office_on(on),
            leave_type=key,
            is_payout=True,
            first_day=deferred_on or on,
            last_day=on,
            days=days,
            hours=days * hours_a_day(ledger.calendar, ledger.office_on(on), key, on),
        )

"""What a change of rules or of terms does to someone's balances, for its preview."""

from collections.abc import Iterator
from datetime import date

from data.home.company import ANNUAL
from data.language.outline import Row
from data.language.words import Text
from data.leave.balance.ledger import Ledger
from data.leave.calendar import DAY


def differences(before: Ledger, after: Ledger) -> Iterator[Row]:
    """For each type, on one day that shows it."""
    for key in _types_to_compare(before, after):
        for day in _days_to_try(before, after, key):
            if row := _difference(before, after, key, day):
                yield row
                break


def _types_to_compare(before: Ledger, after: Ledger) -> list[str]:
    """Those that they have a balance of, and any whose own rules change."""
    keys = list(after.balances())
    if before.employee.office == after.employee.office:
        old = before.office.leave_types
        keys += [
            key for key, kind in after.office.leave_types.items() if old.get(key, kind) != kind
        ]
    return list(dict.fromkeys(keys))


def _days_to_try(before: Ledger, after: Ledger, key: str) -> list[date]:
    """When new terms begin, today, and the next leave year, where carry-over first shows."""
    starts = {each.since for each in (*before.calendar.terms, *after.calendar.terms)}
    days = [*sorted(day for day in starts if day > after.today), after.today]
    if key == ANNUAL:
        days.append(after.period(key, after.today).end + DAY)
        if any(each.until >= after.today for each in after.calendar.office_on(after.today).earlier):
            days.append(after.period(key, days[-1]).end + DAY)  # For next year's carry-over.
    return [day for day in days if day <= max(after.employee.last_day, after.today)]


def _difference(before: Ledger, after: Ledger, key: str, day: date) -> Row | None:
    was, now = (each.balance(key, day).remaining_pro_rata for each in (before, after))
    was_owed, is_owed = (key in each.owed(day) for each in (before, after))
    if (was, was_owed) == (now, is_owed):
        return None
    names = after.office_on(day).leave_type(key).names
    what = Text("{type} left", type=names)
    if day != after.today:
        what = Text("{type} left on {day}", type=names, day=day)
    return Row(
        person=after.employee.name,
        employee_id=after.employee.employee_id,
        what=what,
        before=_shown(before, key, day),
        after=_shown(after, key, day),
        days_more=None if was is None or now is None else now - was,
    )


def _shown(ledger: Ledger, key: str, day: date) -> Text:
    if ledger.office_on(day).is_unlimited(key):
        return Text("Unlimited")
    left = ledger.balance(key, day).remaining_pro_rata
    if left is None:
        return Text("unknown")
    amount = ledger.show(key, left)
    return Text("{n} owed", n=amount) if key in ledger.owed(day) else amount

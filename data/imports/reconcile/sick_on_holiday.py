"""Sick leave in a history file takes its days from annual leave, in the file or already known."""

from collections.abc import Iterable
from dataclasses import replace

from data.imports.reconcile.values import Entry, Outcome, Reach
from data.language.words import Text
from data.leave import sickness
from data.leave.balance.ledger import Ledger
from data.leave.day import Day, start_of
from data.leave.request import Leave

WARNING = Text(
    "Sick or protected leave takes days of this annual leave, so they come back "
    "(check that the HR system gives them back too):"
)


def days_in_hr_system(ledger: Ledger, entries: list[Entry], reach: Reach) -> list[Day]:
    """The sick days in this file, or in an earlier one that this leaves alone."""
    rows = [entry.leave for entry in entries]
    references = {row.reference for row in rows}
    withdrawn_here = set()
    for leave in ledger.leave:
        if leave.imported and not reach.has(leave) and leave.reference not in references:
            rows.append(leave)
        if sickness.takes_holiday(ledger.office, leave.leave_type):
            withdrawn_here |= {day.on for day in leave.days if day.to_remove}
    return [day for day in sickness.sick_days(ledger.office, rows) if day.on not in withdrawn_here]


def rows_around(
    sick: list[Day], entries: list[Entry], ledger: Ledger, outcome: Outcome
) -> list[Entry]:
    """The rows, with annual leave giving way to sick leave."""
    left = []
    for entry in entries:
        row = sickness.counted_around(entry.leave, sick, ledger.calendar)
        if row is entry.leave:
            left.append(entry)
            continue
        if row.cost < entry.leave.cost:
            outcome.warnings.append((WARNING, row))
        if row.days:
            left.append(replace(entry, leave=row))
    return left


def shortened_by(sick: list[Day], known: Iterable[Leave], reach: Reach) -> dict[int, Leave]:
    shortened = {}
    for holiday in filter(sickness.is_holiday, known):
        after = sickness.without_sick_days(holiday, sick, known=start_of(reach.as_of))
        if after is not holiday:
            shortened[holiday.id] = after
    return shortened

"""The leave and balances that a change to someone's record would affect, for its preview."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date

from data.home.company import ANNUAL
from data.home.records import Records
from data.imports.plan import MOST_COMPARED, Change
from data.language.outline import Row
from data.language.words import Text, listed, quantity, span
from data.leave import snapshots, storage
from data.leave.balance.compare import differences
from data.leave.balance.ledger import Ledger
from data.leave.balance.snapshot import Snapshot
from data.leave.calendar import DAY
from data.leave.loading import ledger_of
from data.leave.request import Leave
from data.leave.requests.recount import ended_for_good, recounted, with_its_leave_recounted
from data.people.employee import Employee


def affected_leave(records: Records, changes: Iterable[Change[Employee]]) -> list[Text]:
    found = [
        Text(
            "{name}, {dates}: {what}",
            name=employee.name,
            dates=span(before.start, before.end),
            what=_what_happens(before, after),
        )
        for before, after, employee in recounts(records, changes)
    ]
    why = Text(
        "This changes leave, and each person will be told. "
        "Correcting the record brings it back. {leave}",
        leave=listed(found, 50),
    )
    return [why] if found else []


def with_new_terms(changes: Iterable[Change[Employee]]) -> Iterator[tuple[Change[Employee], date]]:
    """Each with the first day on which they differ."""
    for each in changes:
        if each.after.recount_from and each.before.terms != each.after.terms:
            yield each, each.after.recount_from


def figures_from_before(records: Records, changes: Iterable[Change[Employee]]) -> list[Snapshot]:
    """HR's totals that are dated after new terms begin, marked as not knowing of them. A total
    shows for itself if it did."""
    found = []
    for each, since in with_new_terms(changes):
        for figures in snapshots.of_employee(records, each.after.employee_id):
            is_a_total = figures.leave_type == ANNUAL and figures.total is not None
            if is_a_total and since <= (figures.allows_for_weeks_until or figures.as_of):
                found.append(replace(figures, allows_for_weeks_until=since - DAY))
    return found


def affected_balances(
    records: Records, changes: Iterable[Change[Employee]], *, most: int = MOST_COMPARED
) -> list[Row]:
    """Those that move the most come first."""
    offices = records.company.offices
    moved = [
        each
        for each in changes
        if _calendar(each.before) != _calendar(each.after)
        and each.before.office in offices
        and each.after.office in offices
    ]
    rows: list[Row] = []
    for each in moved[:most]:
        rows += differences(ledger_of(records, each.before), _as_it_will_be(records, each))
    return sorted(rows, key=lambda row: -abs(float(row.days_more or 0)))


def recounts(
    records: Records, changes: Iterable[Change[Employee]]
) -> Iterator[tuple[Leave, Leave, Employee]]:
    """Each leave before and after, and whose it is."""
    moved = [each.after for each in changes if _calendar(each.before) != _calendar(each.after)]
    for employee in moved:
        is_in_an_office = employee.office in records.company.offices
        if not (is_in_an_office and storage.has_leave_from_the_bot(records, employee.employee_id)):
            continue
        ledger = ledger_of(records, employee)
        for leave in ledger.leave:
            if not leave.imported and _what_happens(leave, after := recounted(ledger, leave)):
                yield leave, after, employee


def _as_it_will_be(records: Records, change: Change[Employee]) -> Ledger:
    ledger = ledger_of(records, change.after)
    marked = {(x.leave_type, x.as_of): x for x in figures_from_before(records, [change])}
    figures = [marked.get((each.leave_type, each.as_of), each) for each in ledger.snapshots]
    leave = ledger.leave
    if len(change.after.earlier_spells) > len(change.before.earlier_spells):
        leave = [x if x.imported else ended_for_good(x, change.before.last_day) for x in leave]
    return with_its_leave_recounted(replace(ledger, snapshots=figures, leave=leave))


def _calendar(employee: Employee) -> object:
    return employee.terms, employee.hire_date, employee.first_day, employee.end_date


def _what_happens(before: Leave, after: Leave) -> Text | None:
    if before.holds_days != after.holds_days:
        return Text("comes back") if after.holds_days else Text("is cancelled")
    if before.cost != after.cost:
        return Text("{before} → {after}", before=quantity(before.cost), after=quantity(after.cost))
    if after.after_last_day and not before.after_last_day:
        return Text("runs past their last day")
    return None

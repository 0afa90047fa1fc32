"""The leave and balances that a change to someone's record would affect, for its preview."""

from collections.abc import Iterable, Iterator

from data.home.records import Records
from data.imports.plan import MOST_COMPARED, Change
from data.language.outline import Row
from data.language.words import Text, listed, quantity, span
from data.leave import storage
from data.leave.balance.compare import differences
from data.leave.loading import ledger_of
from data.leave.request import Leave
from data.leave.requests.recount import recounted, with_its_leave_recounted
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
        after = with_its_leave_recounted(ledger_of(records, each.after))
        rows += differences(ledger_of(records, each.before), after)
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

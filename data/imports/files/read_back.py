"""Two of a file's rows in plain words, as they will be stored, so that a misreading shows."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import date
from fractions import Fraction
from functools import reduce
from itertools import islice
from typing import Any, TypeVar

from data import people
from data.home.records import Records
from data.imports.absence import Absence
from data.imports.changes import length_of, terms_of
from data.imports.employees import EmployeeDetails
from data.imports.figures import Figures
from data.imports.overtime import OvertimeEntry
from data.imports.plan import Plan
from data.language.words import Text, days_and_hours, in_a_sentence, quantity, span
from data.leave.balance.snapshot import Snapshot
from data.leave.loading import calendar_of, ledger_of
from data.leave.request import Leave
from data.people.employee import Employee

Given = Absence | Figures | EmployeeDetails | OvertimeEntry
T = TypeVar("T", bound=Given)
Planned = dict[str, list[Any]]  # What will be stored, by employee.

_STATUSES = {
    "approved": Text("approved"),
    "pending": Text("awaiting approval"),
    "declined": Text("declined"),
    "cancelled": Text("cancelled"),
}


class ReadBack:
    def __init__(self) -> None:
        self._by_oddities: dict[tuple[bool, ...], list[Given]] = defaultdict(list)

    def watching(self, rows: Iterable[T]) -> Iterator[T]:
        for row in rows:
            self._by_oddities[tuple(map(bool, _oddities(row)))].append(row)
            yield row

    def lines(self, records: Records, plan: Plan[Any]) -> list[Text]:
        """Of the rows that change something, the oddest, and then the oddest in other ways."""
        planned = defaultdict(list)
        for new in plan.diff.saved:
            planned[new.employee_id].append(new)
        left = []
        for oddities, rows in self._by_oddities.items():
            said = (_IN_WORDS[type(row)](records, row, planned) for row in rows)
            odd = {i for i, is_odd in enumerate(oddities) if is_odd}
            left += [(odd, line) for line in islice(filter(None, said), 2)]
        if len(left) < 2:
            return [Text("One of the file's rows, as I read it:"), left[0][1]] if left else []
        first = max(left, key=lambda each: len(each[0]))
        left.remove(first)
        second = max(left, key=lambda each: len(each[0] - first[0]))
        return [Text("Two of the file's rows, as I read them:"), first[1], second[1]]


def _oddities(row: Given) -> tuple[object, ...]:
    match row:
        case Absence():
            parts = row.amount.denominator if row.amount else 1
            has_a_half = row.names_a_half or row.part != "day"
            status = row.status != "approved", row.status == "declined"
            return has_a_half, parts > 1, parts > 2, row.given_back, *status
        case Figures():
            is_carried = isinstance(row.carried_over, Fraction) and row.carried_over
            return "hours" in row.written_in, "weeks" in row.written_in, is_carried
        case EmployeeDetails():
            is_leaving = isinstance(row.end_date, date) or row.status == "left"
            return is_leaving, isinstance(row.work_days, str), isinstance(row.manager_id, str)
        case OvertimeEntry():
            return not row.is_approved, row.hours.denominator > 1


def _leave(records: Records, row: Absence, planned: Planned) -> Text | None:
    for leave in planned.get(row.employee_id, ()):
        is_within = row.start <= leave.start <= leave.end <= row.end
        if is_within and (leave.leave_type, leave.status) == (row.leave_type, row.status):
            break
    else:
        return None
    office = calendar_of(records, row.employee).office_with(leave.leave_type, leave.start)
    details = [in_a_sentence(office.leave_type(leave.leave_type).names), _when(leave)]
    if leave.kept:
        details.append(length_of(leave, office))
    for day in leave.kept:
        if day.part == "hours" and leave.start < leave.end:
            part = length_of(replace(leave, days=(day,)), office)
            details.append(Text("only {n} on {day}", n=part, day=day.on))
    if row.given_back:
        given_back = days_and_hours(row.given_back, office.hours_a_day)
        details.append(Text("after {n} given back", n=given_back))
    return _about(row.employee, [*details, _STATUSES[row.status]])


def _when(leave: Leave) -> object:
    parts = {day.on: day.part for day in leave.days}
    start, end = (_half(day, parts.get(day)) for day in (leave.start, leave.end))
    if (start, end) == (leave.start, leave.end):
        return span(leave.start, leave.end)
    return start if leave.start == leave.end else Text("{start} to {end}", start=start, end=end)


def _half(day: date, part: str | None) -> object:
    if part == "morning":
        return Text("{day} morning", day=day)
    return Text("{day} afternoon", day=day) if part == "afternoon" else day


def _balance(records: Records, row: Figures, planned: Planned) -> Text | None:
    theirs = planned.get(row.employee_id, ())
    new = next((x for x in theirs if (x.leave_type, x.as_of) == (row.leave_type, row.as_of)), None)
    if new is None:
        return None
    office = calendar_of(records, row.employee).office_with(row.leave_type, row.as_of)

    def amount(days: Fraction) -> Text:
        if "hours" in (new.unit, office.bare_unit(new.leave_type)):
            return quantity(days * office.hours_a_day, "hours")
        return days_and_hours(days, office.hours_a_day) if new.hours_a_day else quantity(days)

    details: list[object] = [in_a_sentence(office.leave_type(new.leave_type).names)]
    if new.remaining is not None:
        left = amount(new.remaining)
        if _has_more_booked(records, row.employee, new):
            details.append(Text("{n} left before booked leave", n=left))
        else:
            details.append(Text("{n} left", n=left))
    if new.carried_over:
        details.append(Text("including {n} carried over", n=amount(new.carried_over)))
    if new.used is not None:
        details.append(Text("{n} used", n=amount(new.used)))
    if new.total is not None:
        details.append(Text("{n} in total", n=amount(new.total)))
    if "weeks" in row.written_in:
        details.append(Text("converted from weeks"))
    return _about(row.employee, [*details, Text("as of {day}", day=new.as_of)])


def _has_more_booked(records: Records, employee: Employee, new: Snapshot) -> bool:
    """The preview's table takes it off, and would seem to contradict the file."""
    now = ledger_of(records, employee).balance(new.leave_type)
    return bool(now.booked) and not new.counts_booked and new.as_of >= now.period.start


def _employee(records: Records, row: EmployeeDetails, planned: Planned) -> Text | None:
    new = planned.get(row.employee_id, [None])[0]
    if new is None or new.latest_office not in records.company.offices:
        return None
    manager = planned.get(new.manager_id, [None])[0] or people.find(records, new.manager_id)
    office = records.company.office(new.latest_office).names
    return _about(new, terms_of(new, office=office, manager=manager.name if manager else None))


def _overtime(records: Records, row: OvertimeEntry, planned: Planned) -> Text | None:
    details = [Text("{n} of overtime on {day}", n=quantity(row.hours, "hours"), day=row.day)]
    if not row.is_approved:
        return _about(row.employee, [*details, Text("left out as not approved")])
    new = next((x for x in planned.get(row.employee_id, ()) if x.day == row.day), None)
    if new and new.hours != row.hours:
        details.append(Text("{n} in total", n=quantity(new.hours, "hours")))
    return _about(row.employee, details) if new else None


def _about(employee: Employee, details: Iterable[object]) -> Text:
    said = reduce(lambda line, more: Text("{line}, {more}", line=line, more=more), details)
    return Text("{name}: {why}", name=employee.name, why=said)


_IN_WORDS: dict[type, Callable[..., Text | None]] = {
    Absence: _leave,
    Figures: _balance,
    EmployeeDetails: _employee,
    OvertimeEntry: _overtime,
}

"""Two of a file's rows in plain words, as they will be stored, so that a misreading shows."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import date
from fractions import Fraction
from functools import reduce
from itertools import chain
from typing import Any, TypeVar

from data import people
from data.home.records import Records
from data.imports.absence import Absence
from data.imports.changes import length_of
from data.imports.employees import EmployeeDetails
from data.imports.figures import Figures
from data.imports.overtime import OvertimeDay, OvertimeEntry
from data.imports.plan import Plan
from data.language.week import parse_week, week_names
from data.language.words import Text, days_and_hours, in_a_sentence, quantity, span
from data.leave import snapshots, storage
from data.leave.balance.snapshot import Snapshot
from data.leave.request import Leave
from data.people import overtime
from data.people.employee import Employee

T = TypeVar("T", Absence, Figures, EmployeeDetails, OvertimeEntry)
Given = Absence | Figures | EmployeeDetails | OvertimeEntry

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
            alike = self._by_oddities[tuple(map(bool, _oddities(row)))]
            if len(alike) < 2:
                alike.append(row)
            yield row

    def lines(self, records: Records, plan: Plan[Any]) -> list[Text]:
        """The oddest row, and then the one that is oddest in other ways."""
        planned = [*plan.diff.added, *(change.after for change in plan.diff.changed)]
        left = [
            ({i for i, is_odd in enumerate(oddities) if is_odd}, row)
            for oddities, rows in self._by_oddities.items()
            for row in rows
        ]
        lines: list[Text] = []
        shown: set[int] = set()
        while left and len(lines) < 2:
            odd, row = left.pop(max(range(len(left)), key=lambda i: len(left[i][0] - shown)))
            if line := _IN_WORDS[type(row)](records, row, planned):
                lines.append(line)
                shown |= odd
        return [Text("From the file, as it will be stored:"), *lines] if lines else []


def _oddities(row: Given) -> tuple[object, ...]:
    match row:
        case Absence():
            parts = row.amount.denominator if row.amount else 1
            has_a_half = row.half_start or row.half_end or row.half_date or row.part != "day"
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


def _leave(records: Records, row: Absence, planned: list[Leave]) -> Text | None:
    for leave in chain(planned, storage.of_employee(records, row.employee_id)):
        what = leave.employee_id, leave.leave_type, leave.status
        is_within = row.start <= leave.start <= leave.end <= row.end
        if is_within and what == (row.employee_id, row.leave_type, row.status):
            break
    else:
        return None  # It was left out, or is part of leave from the bot.
    office = records.company.office(row.employee.office)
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


def _balance(records: Records, row: Figures, planned: list[Snapshot]) -> Text | None:
    stored = chain(planned, snapshots.of_employee(records, row.employee_id))
    which = row.employee_id, row.leave_type, row.as_of
    new = next((x for x in stored if (x.employee_id, x.leave_type, x.as_of) == which), None)
    if new is None:
        return None
    office = records.company.office(row.employee.office)

    def amount(days: Fraction) -> Text:
        if "hours" in (new.unit, office.bare_unit(new.leave_type)):
            return quantity(days * office.hours_a_day, "hours")
        return days_and_hours(days, office.hours_a_day) if new.hours_a_day else quantity(days)

    details: list[object] = [in_a_sentence(office.leave_type(new.leave_type).names)]
    if new.remaining is not None:
        details.append(Text("{n} left", n=amount(new.remaining)))
    if new.carried_over:
        details.append(Text("including {n} carried over", n=amount(new.carried_over)))
    if new.used is not None:
        details.append(Text("{n} used", n=amount(new.used)))
    if new.total is not None:
        details.append(Text("{n} in total", n=amount(new.total)))
    if "weeks" in row.written_in:
        details.append(Text("converted from weeks"))
    return _about(row.employee, [*details, Text("as of {day}", day=new.as_of)])


def _employee(records: Records, row: EmployeeDetails, planned: list[Employee]) -> Text | None:
    def find(who: str | None) -> Employee | None:
        return next((x for x in planned if x.employee_id == who), None) or people.find(records, who)

    if not (new := find(row.employee_id)) or new.office not in records.company.offices:
        return None
    details = [records.company.office(new.office).names, Text("hired {day}", day=new.hire_date)]
    if manager := find(new.manager_id):
        details.append(Text("reports to {name}", name=manager.name))
    if new.work_days:
        details.append(Text("works {days}", days=week_names(parse_week(new.work_days))))
    if new.end_date:
        details.append(Text("last day {day}", day=new.end_date))
    return _about(new, details)


def _overtime(records: Records, row: OvertimeEntry, planned: list[OvertimeDay]) -> Text | None:
    details = [Text("{n} of overtime on {day}", n=quantity(row.hours, "hours"), day=row.day)]
    if not row.is_approved:
        return _about(row.employee, [*details, Text("left out as not approved")])
    stored = overtime.between(records, row.day, row.day)
    for who, day, hours in chain(((x.employee_id, x.day, x.hours) for x in planned), stored):
        if (who, day) == (row.employee_id, row.day):
            if hours != row.hours:
                details.append(Text("{n} in total", n=quantity(hours, "hours")))
            return _about(row.employee, details)
    return None


def _about(employee: Employee, details: Iterable[object]) -> Text:
    said = reduce(lambda line, more: Text("{line}, {more}", line=line, more=more), details)
    return Text("{name}: {why}", name=employee.name, why=said)


_IN_WORDS: dict[type, Callable[..., Text | None]] = {
    Absence: _leave,
    Figures: _balance,
    EmployeeDetails: _employee,
    OvertimeEntry: _overtime,
}

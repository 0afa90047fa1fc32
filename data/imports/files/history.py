"""Reading leave history."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import cast

from data import people
from data.home.company import Office
from data.home.records import Records
from data.imports.absence import Absence, StatedPart, StatedStatus
from data.imports.files.table import Row, Table
from data.imports.roster import Roster
from data.language import values
from data.language.words import Refusal
from data.people.employee import Employee


def read(records: Records, table: Table) -> Iterator[Absence]:
    table.require("leave_type")
    table.require("start")
    table.require("end", "amount", "hours")
    table.require("status")
    table.check()
    roster = Roster(people.everyone(records))
    has_leave = False
    for row in table.rows:
        if table.is_ignored(row, "leave_type") or table.is_ignored(row, "status"):
            continue
        if not (employee := table.employee(row, roster)):
            continue
        with table.reading(row):
            if absence := _in_row(table, row, employee, records.company.office(employee.office)):
                has_leave = True
                yield absence
    if not has_leave:
        table.check()
        raise Refusal("{name} has a header but no rows.", name=table.name)


def _in_row(table: Table, row: Row, employee: Employee, office: Office) -> Absence | None:
    found_before = len(table.problems.found)
    leave_type = table.leave_type(row, office)
    status = table.word(row, "status", "request", required=True)
    part = table.word(row, "part", "part") or "day"
    half_start = table.word(row, "half_start", "part") not in (None, "day")
    half_end = table.word(row, "half_end", "part") not in (None, "day")
    amount = _amount(table, row, office)
    start = table.date(row, "start", required=True)
    end = table.date(row, "end", required=amount is None or amount > 1) or start
    reference = table.get(row, "request_id", str) or ""
    if not (leave_type and start and end) or len(table.problems.found) > found_before:
        return None
    in_hr_system = None
    if "in_hr_system" in table.columns:
        in_hr_system = table.text(row, "in_hr_system").lower() != "no"
    return Absence(
        employee=employee,
        leave_type=leave_type,
        start=start,
        end=end,
        status=cast(StatedStatus, status),
        amount=amount,
        part=cast(StatedPart, part),
        half_start=half_start,
        half_end=half_end,
        start_hour=_hour(f"{table.text(row, 'start')} {table.text(row, 'start_time')}"),
        end_hour=_hour(f"{table.text(row, 'end')} {table.text(row, 'end_time')}"),
        reference=reference,
        in_hr_system=in_hr_system,
        origin=table.origin(row),
    )


def _amount(table: Table, row: Row, office: Office) -> Fraction | None:
    """With columns for both, the hours either repeat the days or are the odd part of one more."""
    days, _ = table.days(row, "amount", office) or (None, None)
    hours, _ = table.days(row, "hours", office, otherwise="hours") or (None, None)
    if days is None or hours is None:
        return hours if days is None else days
    return days + hours if days.denominator == 1 and hours < 1 else days or hours


def _hour(cell: str) -> float:
    """The time of day in a cell, or 0."""
    text = values.folded(cell)
    times = re.findall(r"(?<![\d:+-])(\d\d?):(\d\d)(?::[\d.]+)? ?([ap]m)?", text)
    hour, minute, half = times[-1] if times else (0, 0, "")
    if half or re.search("[上下]午", text):
        hour = int(hour) % 12 + 12 * (half == "pm" or "下午" in text)
    return int(hour) + int(minute) / 60

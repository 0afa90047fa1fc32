"""Reading leave history."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, time
from fractions import Fraction
from typing import cast

from data.home.company import Office
from data.home.records import Records
from data.imports.absence import Absence, StatedPart
from data.imports.files import columns
from data.imports.files.amounts import Scale
from data.imports.files.durations import Durations
from data.imports.files.rows import Row
from data.imports.files.statuses import Statuses
from data.imports.files.table import Table
from data.imports.files.who import Who
from data.language import values
from data.language.words import Refusal, Text
from data.people.employee import Employee

NOT_A_TIME = Text("These are not times of day, so they are not used:")


def read(records: Records, table: Table) -> Iterator[Absence]:
    table.require("leave_type")
    table.require("start")
    table.require("end", "amount", "hours")
    table.require("status")
    table.check()
    who, durations, statuses = Who(table), Durations(records, table), Statuses(table)
    has_leave = False
    for row in table.rows:
        if table.is_ignored(row, "leave_type") or statuses.is_ignored(row):
            continue
        if not (employee := who.of(row)):
            continue
        with table.reading(row):
            start = table.dates.day(row, "start") if employee.earlier_offices else None
            office = table.office_of(row, employee, start)
            if absence := _in_row(table, row, employee, office, statuses):
                absence = _in_local_time(table, row, absence, office, durations)
                absence = durations.checked(row, absence)
            if absence:
                has_leave = True
                yield absence
    durations.finish()
    if not has_leave:
        table.check()
        raise Refusal("{name} has a header but no rows.", name=table.name)


def _in_row(
    table: Table, row: Row, employee: Employee, office: Office, statuses: Statuses
) -> Absence | None:
    found_before = len(table.problems.found)
    leave_type, status = table.leave_type(row, office), statuses.of(row)
    part = table.word(row, "part", "part")
    first_part = table.word(row, "half_start", "part")
    last_part = table.word(row, "half_end", "part")
    start = table.dates.day(row, "start", required=True)
    scale = Scale.of(employee, office, leave_type, start or date.max)
    amount, given_back = _amount(table, row, scale), table.amounts.read(row, "given_back", scale)
    end = table.dates.day(row, "end", required=amount is None or amount > 1) or start
    half_date = table.dates.day(row, "half_date")
    reference = table.get(row, "request_id", str) or ""
    if not (leave_type and status and start and end) or len(table.problems.found) > found_before:
        return None
    if half_date and (part == "day" or not start <= half_date <= end):
        half_date = None  # Left over from before the request was changed.
    if start == end and first_part in ("morning", "afternoon") and last_part in (None, first_part):
        part = first_part
    in_hr_system = None
    if "in_hr_system" in table.columns:
        in_hr_system = table.text(row, "in_hr_system").lower() not in ("no", "否")
    return Absence(
        employee=employee,
        leave_type=leave_type,
        start=start,
        end=end,
        status=status,
        amount=amount,
        part=cast(StatedPart, part or "day"),
        half_start=_is_half(table, "half_start", first_part),
        half_end=_is_half(table, "half_end", last_part),
        half_date=half_date,
        given_back=abs(given_back.days) if given_back else None,
        start_hour=_hour_in(table, row, "start"),
        end_hour=_hour_in(table, row, "end"),
        reference=reference,
        in_hr_system=in_hr_system,
        origin=table.origin(row),
    )


def _amount(table: Table, row: Row, scale: Scale) -> Fraction | None:
    """With columns for both, the hours either repeat the days or are the odd part of one more."""
    days, _ = table.amounts.read(row, "amount", scale) or (None, None)
    hours, _ = table.amounts.read(row, "hours", scale._replace(bare="hours")) or (None, None)
    if days is None or hours is None:
        return hours if days is None else days
    return days + hours if days.denominator == 1 and hours < 1 else days or hours


def _is_half(table: Table, field: str, part: str | None) -> bool:
    """Leave that starts in the morning, or ends in the afternoon, has the whole of that day."""
    if part in (None, "day"):
        return False
    is_whole = part == ("morning" if field == "half_start" else "afternoon")
    return not is_whole or bool(re.search("(?i)half|半[天日]", table.columns[field].header))


def _in_local_time(
    table: Table, row: Row, absence: Absence, office: Office, durations: Durations
) -> Absence:
    """Times in UTC, as they were in the person's office."""
    start = table.dates.utc(row, "start", absence.start)
    end = table.dates.utc(row, "end", absence.end)
    if start is None:
        return absence
    if start.time() == time.min and (end is None or end.time() in (time.min, time(23, 59))):
        return absence  # How many systems write bare dates.
    if end and _is_local_already(start, end, office):
        return absence
    start = start.astimezone(office.time_zone)
    absence = replace(absence, start=start.date(), start_hour=_hour(start.time()))
    if end is None:
        return absence if table.text(row, "end") else replace(absence, end=start.date())
    end = end.astimezone(office.time_zone)
    absence = replace(absence, end=end.date(), end_hour=_hour(end.time()))
    if end.time() == time.min and end.date() > start.date():
        return durations.ending_at_midnight(row, absence)
    return absence


def _is_local_already(start: datetime, end: datetime, office: Office) -> bool:
    """Some systems mark local times as UTC. Office hours would then become the dead of night."""
    are_office_hours = all(6 <= each.hour <= 19 for each in (start, end))
    local = (each.astimezone(office.time_zone).time() for each in (start, end))
    return are_office_hours and any(time.min < each < time(6) for each in local)


def _hour_in(table: Table, row: Row, field: str) -> float:
    """The time of day that goes with a date, or 0."""
    at, cell = None, table.text(row, f"{field}_time")
    if cell and columns.word("part", cell) != "day":  # Such as "All day".
        try:
            at = values.read_time(cell, is_end=field == "end")
        except Refusal:
            table.warn(NOT_A_TIME, Text("row {row}", row=row.number))
    if at is None and re.search("[:：]", table.text(row, field)):
        at = values.time_of_day(table.text(row, field))
    return _hour(at) if at else 0


def _hour(at: time) -> float:
    return at.hour + at.minute / 60

"""The records as tables, in the columns that an import reads back."""

import csv
import io
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from typing import Any, Literal

from data import people
from data.home.records import Records, optional_text
from data.language.words import number
from data.leave import batches, storage
from data.leave.entitlement import period_of
from data.leave.ledger import expiry

Subject = Literal["employees", "balances", "leave", "overtime", "audit"]
Format = Literal["csv", "json", "xlsx"]

_FORMULA = re.compile(r"'*[=+\-@\t\r]")


@dataclass(frozen=True)
class Export:
    columns: Sequence[str]
    rows: list[dict[str, Any]]


def table(records: Records, subject: Subject, employee_id: str | None = None) -> Export:
    whose = "employee_id = ?1" if employee_id else "?1 IS NULL"
    if subject == "balances":
        return _balances(records, whose, employee_id)
    if subject == "leave":
        where = f"{whose} AND {storage.REQUESTED} AND status != 'replaced'"
        leave = storage.select(records, where, employee_id)
        leave.sort(key=lambda each: (each.start, each.employee_id, each.reference, each.status))
        return Export(batches.COLUMNS, [batches.export_row(each) for each in leave])
    columns = {
        "employees": tuple(name for name in people.COLUMNS if name != "roles_lapsed"),
        "overtime": ("employee_id", "date", "hours"),
        "audit": ("id", "at", "actor", "action", "employee_id", "detail"),
    }[subject]
    if subject == "audit" and employee_id:
        whose += " OR actor = ?1"
    sql = f"SELECT {', '.join(columns)} FROM {subject} WHERE {whose} ORDER BY 1, 2"
    rows = [dict(zip(columns, row, strict=True)) for row in records.rows(sql, employee_id)]
    if subject == "overtime":
        rows = [row | {"hours": number(Fraction(row["hours"]), 9)} for row in rows]
    return Export(columns, rows)


def write(export: Export, form: Format) -> bytes:
    if form == "json":
        return json.dumps(export.rows, ensure_ascii=False, indent=2).encode() + b"\n"
    cells = [[row[name] for name in export.columns] for row in export.rows]
    if form == "xlsx":
        return _workbook([list(export.columns), *cells])
    text = io.StringIO()
    csv.writer(text).writerows([export.columns, *([_guarded(c) for c in row] for row in cells)])
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel misreads Chinese.


def _balances(records: Records, whose: str, employee_id: str | None) -> Export:
    """The snapshots as they were imported. Today's figures would count the bot's leave twice."""
    columns = (
        "employee_id", "leave_type", "total", "used", "remaining", "carried_over", "unit",
        "expires", "as_of", "counts",
    )  # fmt: skip
    staff = {person.employee_id: person for person in people.select(records, whose, employee_id)}
    rows = []
    for s in storage.snapshots(records, whose, employee_id):
        person = staff[s.employee_id]
        office = records.company.office(person.office)
        scale = office.hours_a_day if s.unit == "hours" else 1
        period = period_of(office, office.leave_type(s.leave_type), person.hire_date, s.as_of)
        # A stated remainder would be read as already rid of the days that have lapsed.
        has_lapsed = (
            s.carried_over and s.total and (expiry(office, period, s) or date.max) < s.as_of
        )
        figures = (s.total, s.used, None if has_lapsed else s.remaining, s.carried_over)
        amounts = [None if days is None else number(days * scale, 9) for days in figures]
        counts = "booked" if s.counts_booked else "taken"
        row = (
            s.employee_id,
            s.leave_type,
            *amounts,
            s.unit,
            optional_text(s.expires),
            str(s.as_of),
            counts,
        )
        rows.append(dict(zip(columns, row, strict=True)))
    return Export(columns, rows)


def _guarded(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _workbook(rows: list[list[Any]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    def as_text(value: str) -> object:
        cell = WriteOnlyCell(sheet, re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", " ", value))
        cell.data_type = "s"
        return cell

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append([as_text(value) if isinstance(value, str) else value for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()

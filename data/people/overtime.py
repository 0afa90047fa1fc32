"""Overtime worked in a month."""

from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from data.home.records import Records, optional_date
from data.people.employee import Employee


@dataclass(frozen=True)
class Overtime:
    month: str
    hours: Fraction | None  # None when nothing was imported for that office and month.
    limit: Fraction | None
    as_of: date | None


def in_month(records: Records, employee: Employee, month: str) -> Overtime:
    worked = records.rows(
        "SELECT hours, date FROM overtime WHERE employee_id = ? AND date BETWEEN ? AND ?",
        employee.employee_id,
        f"{month}-01",
        f"{month}-31",
    )
    sql = "SELECT as_of FROM overtime_months WHERE office = ? AND month = ?"
    covered = records.value(sql, employee.office, month) or ""
    as_of = optional_date(max([covered, *(day for _, day in worked)]))
    hours = sum((Fraction(hours) for hours, _ in worked), Fraction()) if as_of else None
    return Overtime(month, hours, records.company.office(employee.office).overtime_limit, as_of)

"""Overtime: what HR imports, and what is approved here. A day that has both counts as imported."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from data.home.records import Records, optional_date
from data.language.words import Text, number
from data.people.employee import Employee
from data.privacy.register import KEPT, personal_table

NEAR_THE_LIMIT = Fraction(4, 5)


@dataclass(frozen=True, kw_only=True)
class Overtime:
    month: str
    hours: Fraction | None  # None when nothing was imported or approved for that month.
    limit: Fraction | None
    as_of: date | None  # Of HR's figures.
    approved_here: Fraction  # Of those hours, on days that no import has.

    @property
    def figures(self) -> dict[str, object]:
        return {"month": self.month, "hours": self.hours, "limit": self.limit, "as_of": self.as_of}

    @property
    def when(self) -> Text:
        as_of = Text("as of {day}", day=self.as_of)
        return Text("with approved requests") if self.approved_here else as_of

    @property
    def is_near_the_limit(self) -> bool:
        return self.limit is not None and 0 < self.limit * NEAR_THE_LIMIT <= (self.hours or 0)


def in_month(records: Records, employee: Employee, month: str) -> Overtime:
    rows = records.rows(
        "SELECT hours, date FROM overtime WHERE employee_id = ? AND date BETWEEN ? AND ?",
        employee.employee_id,
        f"{month}-01",
        f"{month}-31",
    )
    sql = "SELECT as_of FROM overtime_months WHERE office = ? AND month = ?"
    known_days = [row["date"] for row in rows]
    if covered_until := records.value(sql, employee.office, month):
        known_days.append(covered_until)
    hours = sum((Fraction(row["hours"]) for row in rows), Fraction())
    sql = """SELECT hours FROM approved_overtime WHERE employee_id = ?1 AND date GLOB ?2 || '*'
             AND date NOT IN (SELECT date FROM overtime WHERE employee_id = ?1)"""
    approved = records.rows(sql, employee.employee_id, month)
    extra = sum((Fraction(row["hours"]) for row in approved), Fraction())
    return Overtime(
        month=month,
        hours=hours + extra if known_days or extra else None,
        approved_here=extra,
        limit=records.company.office(employee.office).overtime_limit,
        as_of=optional_date(max(known_days, default=None)),
    )


def people_with_hours_in(records: Records, month: str) -> set[str]:
    sql = """SELECT employee_id FROM overtime WHERE date BETWEEN ?1 AND ?2
             UNION SELECT employee_id FROM approved_overtime WHERE date BETWEEN ?1 AND ?2"""
    return {row["employee_id"] for row in records.rows(sql, f"{month}-01", f"{month}-31")}


def imported_on(records: Records, employee_id: str, day: date) -> Fraction | None:
    sql = "SELECT hours FROM overtime WHERE employee_id = ? AND date = ?"
    hours = records.value(sql, employee_id, str(day))
    return None if hours is None else Fraction(hours)


def to_be_paid(records: Records, start: date, end: date) -> Iterator[tuple[str, date, Fraction]]:
    """Who, on which date and how many hours, of what was approved here."""
    sql = (
        "SELECT * FROM approved_overtime WHERE NOT as_leave AND date BETWEEN ? AND ? ORDER BY date"
    )
    for row in records.rows(sql, str(start), str(end)):
        yield row["employee_id"], date.fromisoformat(row["date"]), Fraction(row["hours"])


def worked(records: Records, employee_id: str | None = None) -> list[tuple[str, str, Fraction]]:
    """Who, on which date and how many hours: for one person, or for everyone."""
    where = "employee_id = ?1" if employee_id else "?1 IS NULL"
    sql = f"SELECT * FROM overtime WHERE {where} ORDER BY employee_id, date"
    rows = records.rows(sql, employee_id)
    return [(row["employee_id"], row["date"], Fraction(row["hours"])) for row in rows]


def export_rows(records: Records, employee_id: str | None) -> list[dict[str, object]]:
    return [
        {"employee_id": who, "date": day, "hours": number(hours, 9)}
        for who, day, hours in worked(records, employee_id)
    ]


def between(records: Records, start: date, end: date) -> Iterator[tuple[str, date, Fraction]]:
    """Who, on which date and how many hours, for everyone."""
    sql = "SELECT employee_id, date, hours FROM overtime WHERE date BETWEEN ? AND ?"
    for row in records.rows(sql, str(start), str(end)):
        yield row["employee_id"], date.fromisoformat(row["date"]), Fraction(row["hours"])


def known_until(records: Records) -> dict[tuple[str, str], date]:
    """For each office and month, the last day that an import has covered."""
    rows = records.rows("SELECT office, month, as_of FROM overtime_months")
    return {(row["office"], row["month"]): date.fromisoformat(row["as_of"]) for row in rows}


personal_table(
    "overtime",
    about="employee_id",
    export={"overtime": lambda records, person: export_rows(records, person.employee_id)},
    expire=KEPT,
    forget=KEPT,
)

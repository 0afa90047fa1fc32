"""Each person's answer on whether a year's unused annual leave is deferred, or paid."""

from datetime import date

from data.home.records import Records
from data.privacy.register import KEPT, Person, personal_table

DAYS_AHEAD = 30  # Of the year's end, they are asked.


def of_employee(records: Records, employee_id: str) -> dict[date, bool]:
    """By the last day of the leave year."""
    sql = "SELECT year_ends, defers FROM deferrals WHERE employee_id = ?"
    return {date.fromisoformat(day): bool(defers) for day, defers in records.rows(sql, employee_id)}


def keep(records: Records, employee_id: str, year_ends: date, *, defers: bool, on: date) -> None:
    sql = "INSERT OR REPLACE INTO deferrals VALUES (?, ?, ?, ?)"
    records.run(sql, employee_id, str(year_ends), defers, str(on))
    action = "leave_deferred" if defers else "leave_to_be_paid"
    records.audit(employee_id, action, employee_id, str(year_ends))


def _held_on(records: Records, person: Person) -> list[dict[str, object]]:
    sql = """SELECT year_ends AS until, iif(defers, 'yes', 'no') AS defers, answered_on AS made_on
             FROM deferrals WHERE employee_id = ? ORDER BY year_ends"""
    return [dict(row) for row in records.rows(sql, person.employee_id)]


personal_table(
    "deferrals", about="employee_id", export={"deferrals": _held_on}, expire=KEPT, forget=KEPT
)

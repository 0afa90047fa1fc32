"""HR's figures, to and from their rows."""

import json
from datetime import date

from data.home.records import Records, optional_date, optional_text
from data.home.rows import select
from data.leave.balance.snapshot import Snapshot
from data.leave.calendar import DAY, Period


def of_employee(records: Records, employee_id: str) -> list[Snapshot]:
    return _select(records, "employee_id = ?", employee_id)


def of_everyone(records: Records) -> list[Snapshot]:
    return _select(records, "true")


def latest_date(records: Records) -> date | None:
    """The date of the company's latest balances."""
    sql = """SELECT coalesce((SELECT max(as_of) FROM snapshots),
                             (SELECT imported_on FROM imports WHERE kind = 'balances'))"""
    return optional_date(records.value(sql))


def latest_for_each(records: Records) -> dict[str, date]:
    """The date of each current employee's latest figures, for those who have any."""
    sql = """SELECT employee_id, max(as_of) AS as_of
             FROM snapshots JOIN employees USING (employee_id)
             WHERE end_date IS NULL OR end_date >= ? GROUP BY employee_id"""
    rows = records.rows(sql, str(records.today()))
    return {row["employee_id"]: date.fromisoformat(row["as_of"]) for row in rows}


def people_with_expiry_dates(records: Records) -> set[str]:
    sql = "SELECT employee_id FROM snapshots WHERE expires >= ? OR lots IS NOT NULL"
    return {row["employee_id"] for row in records.rows(sql, str(records.today() - DAY))}


def people_with_expiry_in(records: Records, during: Period) -> set[str]:
    sql = """SELECT employee_id FROM snapshots WHERE expires BETWEEN ?1 AND ?2
             OR lots IS NOT NULL AND EXISTS (
               SELECT 1 FROM json_each(lots) WHERE json_extract(value, '$[1]') BETWEEN ?1 AND ?2)"""
    return {row["employee_id"] for row in records.rows(sql, str(during.start), str(during.end))}


def set_revision(records: Records, snapshot: Snapshot, revision: int) -> None:
    sql = "UPDATE snapshots SET revision = ? WHERE (employee_id, leave_type, as_of) = (?, ?, ?)"
    records.run(sql, revision, snapshot.employee_id, snapshot.leave_type, str(snapshot.as_of))


def to_row(snapshot: Snapshot) -> dict[str, object]:
    lots = [(str(lot.days), optional_text(lot.expires)) for lot in snapshot.lots]
    return {
        "employee_id": snapshot.employee_id,
        "leave_type": snapshot.leave_type,
        "as_of": str(snapshot.as_of),
        "total": optional_text(snapshot.total),
        "used": optional_text(snapshot.used),
        "remaining": optional_text(snapshot.remaining),
        "carried_over": optional_text(snapshot.carried_over),
        "expires": optional_text(snapshot.expires),
        "lots": json.dumps(lots) if lots else None,
        "unit": snapshot.unit,
        "hours_a_day": optional_text(snapshot.hours_a_day),
        "allows_for_last_day": optional_text(snapshot.allows_for_last_day),
        "allows_for_weeks_until": optional_text(snapshot.allows_for_weeks_until),
        "counts_booked": snapshot.counts_booked,
        "was_accruing": snapshot.was_accruing,
        "revision": snapshot.revision,
    }


def _select(records: Records, where: str, *values: object) -> list[Snapshot]:
    sql = f"SELECT * FROM snapshots WHERE {where} ORDER BY employee_id, leave_type, as_of"
    return select(records, Snapshot, sql, *values)

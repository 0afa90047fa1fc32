"""HR's figures, to and from their rows."""

from datetime import date
from fractions import Fraction
from functools import lru_cache

from data.home.records import Records, optional_date, optional_text
from data.leave.balance import Snapshot


def of_employee(records: Records, employee_id: str) -> list[Snapshot]:
    return _select(records, "employee_id = ?", employee_id)


def of_everyone(records: Records) -> list[Snapshot]:
    return _select(records, "true")


def latest_date(records: Records) -> date | None:
    return optional_date(records.value("SELECT max(as_of) FROM snapshots"))


def to_row(snapshot: Snapshot) -> dict[str, object]:
    return {
        "employee_id": snapshot.employee_id,
        "leave_type": snapshot.leave_type,
        "as_of": str(snapshot.as_of),
        "total": optional_text(snapshot.total),
        "used": optional_text(snapshot.used),
        "remaining": optional_text(snapshot.remaining),
        "carried_over": optional_text(snapshot.carried_over),
        "expires": optional_text(snapshot.expires),
        "unit": snapshot.unit,
        "counts_booked": snapshot.counts_booked,
        "revision": snapshot.revision,
    }


def _select(records: Records, where: str, *values: object) -> list[Snapshot]:
    sql = f"SELECT * FROM snapshots WHERE {where} ORDER BY employee_id, leave_type, as_of"
    return [
        Snapshot(
            employee_id=row["employee_id"],
            leave_type=row["leave_type"],
            as_of=date.fromisoformat(row["as_of"]),
            total=_amount(row["total"]),
            used=_amount(row["used"]),
            remaining=_amount(row["remaining"]),
            carried_over=_amount(row["carried_over"]),
            expires=optional_date(row["expires"]),
            unit=row["unit"],
            counts_booked=bool(row["counts_booked"]),
            revision=row["revision"],
        )
        for row in records.rows(sql, *values)
    ]


@lru_cache(maxsize=4096)
def _amount(stored: str | None) -> Fraction | None:
    return None if stored is None else Fraction(stored)

"""How fresh HR's data is."""

from datetime import date

from data.home.records import Records, optional_date
from data.leave import snapshots


def count_as_fresh(records: Records, kind: str) -> None:
    """Note that everyone's data of this kind came in today."""
    sql = """INSERT INTO imports VALUES (?1, ?2)
             ON CONFLICT DO UPDATE SET imported_on = ?2 WHERE imported_on != ?2"""
    records.run(sql, kind, str(records.today()))


def of_each_kind(records: Records) -> dict[str, date | None]:
    """When each was last imported. For balances, the date of the oldest that anyone relies on.

    A company with no HR system has no balances or history to bring in.
    """
    known = dict(records.rows("SELECT kind, imported_on FROM imports"))
    kinds = ("employees", "balances", "leave", "overtime", "handbook")
    ages = {kind: optional_date(known.get(kind)) for kind in kinds}
    if not records.company.has_an_hr_system:
        return {kind: ages[kind] for kind in ("employees", "handbook")}
    return ages | {"balances": min(snapshots.latest_for_each(records).values(), default=None)}


def has_balances(records: Records) -> bool:
    return snapshots.latest_date(records) is not None


def has_history(records: Records) -> bool:
    return bool(records.value("SELECT 1 FROM imports WHERE kind = 'leave'"))


def with_stale_balances(records: Records) -> list[str]:
    """Judged for each person: one new row says nothing of the others."""
    if not records.company.has_an_hr_system:
        return []
    today, most = records.today(), records.company.data.stale_after_days
    latest = snapshots.latest_for_each(records)
    return [employee_id for employee_id, day in latest.items() if (today - day).days > most]

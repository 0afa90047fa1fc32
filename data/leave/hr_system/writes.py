"""Leave on its way to the HR system through the live link: one row for each run of days."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from typing import Literal

from data.home.records import Records, optional_text
from data.language.week import Part
from data.language.words import Language
from data.leave.day import Day
from data.leave.request import Leave

State = Literal[
    "queued",
    "sending",  # Committed before the call, so the HR system may or may not have it.
    "created",  # It is there, and not yet read back as approved.
    "confirmed",
    "withdrawing",  # Committed before the call.
    "closed",  # Withdrawn, or no longer needed. The row stays, so that its key is not used again.
]
_OPEN = "state NOT IN ('confirmed', 'closed')"


@dataclass(frozen=True, kw_only=True)
class Item:
    key: str  # What the HR system knows it by.
    leave_id: int
    employee_id: str
    days: tuple[Day, ...]  # With no stamps: see `Day.afresh`.
    state: State = "queued"
    remote_id: str | None = None
    misses: int = 0  # How often it has been looked for in vain since it was first sent.
    conflict: dict[Language, str] | None = None  # Why it waits for HR.

    @property
    def is_open(self) -> bool:
        return self.state not in ("confirmed", "closed")

    @property
    def is_in_doubt(self) -> bool:
        return self.state in ("sending", "created", "withdrawing") and not self.conflict

    @property
    def start(self) -> date:
        return self.days[0].on

    @property
    def end(self) -> date:
        return self.days[-1].on


def add(records: Records, leave: Leave, days: Sequence[Day]) -> Item:
    """The key follows from the request, so a restored backup arrives at the same one."""
    stem = re.sub(r"[^A-Za-z0-9-]", "-", leave.reference)
    earlier = records.value("SELECT count(*) FROM leave_writes WHERE key GLOB ?", f"{stem}_*")
    item = Item(
        key=f"{stem}_{earlier + 1}",
        leave_id=leave.id,
        employee_id=leave.employee_id,
        days=tuple(day.afresh() for day in days),
    )
    return save(records, item)


def save(records: Records, item: Item) -> Item:
    days = [(str(d.on), str(d.amount), d.part, optional_text(d.starts)) for d in item.days]
    records.run(
        """REPLACE INTO leave_writes
               (key, leave_id, employee_id, days, state, remote_id, misses, conflict)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
        item.key,
        item.leave_id,
        item.employee_id,
        json.dumps(days),
        item.state,
        item.remote_id,
        item.misses,
        json.dumps(item.conflict) if item.conflict else None,
    )
    return item


def of_employee(records: Records, employee_id: str) -> list[Item]:
    return _select(records, "employee_id = ?", employee_id)


def still_open(records: Records) -> list[Item]:
    return _select(records, _OPEN)


def try_again(records: Records) -> int:
    sql = f"UPDATE leave_writes SET conflict = NULL, misses = 0 WHERE {_OPEN} AND conflict NOTNULL"
    return records.run(sql)


def close_all(records: Records) -> None:
    records.run(f"UPDATE leave_writes SET state = 'closed', conflict = NULL WHERE {_OPEN}")


def forget_remote_ids(records: Records) -> None:
    """What was still to be withdrawn is looked for afresh, and the rest by its key."""
    records.run("UPDATE leave_writes SET state = 'closed' WHERE state = 'withdrawing'")
    records.run("UPDATE leave_writes SET remote_id = NULL")


def written_types(records: Records) -> set[tuple[str, str]]:
    """Each office and leave type that is written back."""
    rows = records.rows("SELECT office, leave_type FROM written_types")
    return {(row["office"], row["leave_type"]) for row in rows}


def set_written_types(records: Records, types: set[tuple[str, str]]) -> None:
    if types != written_types(records):
        records.run("DELETE FROM written_types")
        for office, leave_type in types:
            records.insert("written_types", office=office, leave_type=leave_type)


def not_for_batches(records: Records) -> set[int]:
    """The leave that is on its way, or that the next cycle will send."""
    sql = f"""SELECT leave_id FROM leave_writes WHERE {_OPEN}
              UNION SELECT id FROM leave JOIN employees USING (employee_id)
                    JOIN written_types USING (office, leave_type) WHERE unentered"""
    return {row["leave_id"] for row in records.rows(sql)}


def _select(records: Records, where: str, *values: object) -> list[Item]:
    return [
        Item(
            key=row["key"],
            leave_id=row["leave_id"],
            employee_id=row["employee_id"],
            days=tuple(_day(*stored) for stored in json.loads(row["days"])),
            state=row["state"],
            remote_id=row["remote_id"],
            misses=row["misses"],
            conflict=json.loads(row["conflict"]) if row["conflict"] else None,
        )
        for row in records.rows(f"SELECT * FROM leave_writes WHERE {where} ORDER BY key", *values)
    ]


def _day(on: str, amount: str, part: Part, starts: str | None) -> Day:
    return Day(
        date.fromisoformat(on), Fraction(amount), part, starts=Fraction(starts) if starts else None
    )

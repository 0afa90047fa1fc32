"""An employee ID that passes to another person. Its earlier holder's records move to a new one."""

from collections.abc import Container

from data.home.records import Records
from data.privacy import every_table
from data.privacy.register import KEPT, personal_table


def former_id(employee_id: str, taken: Container[str]) -> str:
    candidate, number = f"{employee_id}-former", 1
    while candidate in taken:
        number += 1
        candidate = f"{employee_id}-former-{number}"
    return candidate


def every(records: Records) -> set[str]:
    return {row["reused_id"] for row in records.rows("SELECT reused_id FROM reused_ids")}


def move_records(records: Records, *, old: str, new: str) -> None:
    """Afterwards nothing is about, by or for `old`, so whoever gets that ID starts with nothing."""
    every_table.change_id(records, old=old, new=new)
    note(records, reused_id=old, former_id=new)
    records.mark_changed("slack_links")


def note(records: Records, *, reused_id: str, former_id: str) -> None:
    records.run("INSERT OR IGNORE INTO reused_ids VALUES (?, ?)", former_id, reused_id)


personal_table("reused_ids", about=None, expire=KEPT)  # Bare IDs, which must outlast their holders.

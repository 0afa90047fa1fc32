"""An employee ID that passes to another person. Its earlier holder's records move to a new one."""

import json
from collections.abc import Container

from data.home.records import Records

# Any table's column of one of these names, or that ends in "_by", holds an employee ID.
_ID_COLUMNS = frozenset(
    {
        "employee_id",
        "manager_id",
        "author",
        "actor",
        "owner",
        "viewer",
        "asker",
        "stand_in",
        "decided_for",
        "delegate_id",
    }
)
_LISTS_OF_IDS = (("cases", "recipients"), ("leave", "asked"), ("turns", "named"))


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
    columns = records.rows(
        """SELECT t.name AS table_name, c.name AS column_name
           FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'"""
    )
    for row in columns:
        table, column = row["table_name"], row["column_name"]
        if column in _ID_COLUMNS or column.endswith("_by"):
            records.run(f'UPDATE "{table}" SET "{column}" = ? WHERE "{column}" = ?', new, old)
    for table, column in _LISTS_OF_IDS:
        _replace_within(records, table, column, json.dumps(old), json.dumps(new))
    field = '"employee_id": '
    _replace_within(records, "batches", "items", field + json.dumps(old), field + json.dumps(new))
    # What a job has told someone is filed under their ID, alone or before a space.
    records.run(
        """UPDATE told SET subject = ?2 || substr(subject, length(?1) + 1)
           WHERE instr(subject || ' ', ?1 || ' ') = 1""",
        old,
        new,
    )
    records.insert("reused_ids", former_id=new, reused_id=old)
    records.mark_changed("slack_links")


def _replace_within(records: Records, table: str, column: str, old: str, new: str) -> None:
    sql = f"UPDATE {table} SET {column} = replace({column}, ?1, ?2) WHERE instr({column}, ?1)"
    records.run(sql, old, new)

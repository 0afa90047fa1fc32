"""The audit trail, as each of its readers may have it."""

import re
from typing import Any

from data.home.records import Records
from data.language.words import FORMER_EMPLOYEE
from data.privacy.register import KEPT, Person, personal_table

COLUMNS = ("id", "at", "actor", "action", "employee_id", "detail")

# Even the hour of a confidential case could tell who raised it. Nor need HR know who has had
# their own chats erased.
_FOR_HR = """actor != 'confidential' AND NOT (
    action = 'conversations_erased' AND (actor IN (employee_id, 'cli') OR actor GLOB 'cli:*'))"""
# These give other people's IDs in their detail.
_WITH_IDS = re.compile(
    r"leave_(reassigned|(first_)?approved|declined)|delegation_.*|record_changed"
)


def in_full(records: Records, employee_id: str | None = None) -> list[dict[str, Any]]:
    """Every row, or those by or about one person."""
    return _select(records, "?1 IS NULL OR ?1 IN (employee_id, actor)", employee_id)


def for_hr(records: Records, *, first: str, last: str) -> list[dict[str, Any]]:
    return renumbered(_select(records, f"at BETWEEN ? AND ? AND {_FOR_HR}", first, last))


def of_person_for_hr(records: Records, person: Person) -> list[dict[str, Any]]:
    return renumbered(_of_person(records, person, where=_FOR_HR))


def _of_person(records: Records, person: Person, where: str = "true") -> list[dict[str, Any]]:
    rows = _select(records, f"? IN (employee_id, actor) AND {where}", person.employee_id)
    for row in rows:
        if row["employee_id"] not in (person.employee_id, None):  # That is the other person's data.
            row.update(employee_id=None, detail="")
    return rows


def renumbered(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A gap would show where a row is left out."""
    return [row | {"id": number} for number, row in enumerate(rows, 1)]


def _purge(records: Records, person: Person) -> None:
    records.run("DELETE FROM audit WHERE employee_id = ?", person.employee_id)
    for word in filter(None, (person.name, person.email, person.slack_user_id, person.employee_id)):
        for row in _select(records, "instr(detail, ?)", word):
            if word != person.employee_id or _WITH_IDS.fullmatch(row["action"]):
                detail = without(word, row["detail"])
                records.run("UPDATE audit SET detail = ? WHERE id = ?", detail, row["id"])


def without(word: str, text: str) -> str:
    """With a former employee in place of a name, an address or an ID."""
    return re.sub(rf"(?<![\w-]){re.escape(word)}(?![\w-])", FORMER_EMPLOYEE, text, flags=re.ASCII)


def _select(records: Records, where: str, *values: object) -> list[dict[str, Any]]:
    sql = f"SELECT {', '.join(COLUMNS)} FROM audit WHERE {where} ORDER BY id"
    return [dict(row) for row in records.rows(sql, *values)]


personal_table(
    "audit",
    about="employee_id",
    others=["actor"],
    export={"audit": _of_person},
    expire=KEPT,
    forget=KEPT,
    purge=_purge,
)

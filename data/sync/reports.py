"""What a cycle could not do, and what the link holds about each person."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from data.home.records import Records
from data.language.words import Said, Text, in_each_language
from data.leave.hr_system import writes
from data.people import notices
from data.people.employee import Employee
from data.privacy.register import KEPT, Person, personal_table


@dataclass(frozen=True, kw_only=True)
class Conflict:
    employee_id: str | None  # None for someone who is not in hrbot.
    name: str
    why: object

    @property
    def text(self) -> Text:
        return Text("{name}: {why}", name=self.name, why=self.why)


def not_updated(employee: Employee, why: object) -> Conflict:
    why = Text("{why} For now, their leave and balances are not updated.", why=why)
    return Conflict(employee_id=employee.employee_id, name=employee.name, why=why)


def conflicts(records: Records) -> list[Said]:
    return [json.loads(row["text"]) for row in records.rows("SELECT * FROM sync_conflicts")]


def keep_conflicts(records: Records, found: Iterable[Conflict]) -> None:
    """These are now all that there are. Those that were there before are not told again."""
    rows = records.rows("SELECT id, employee_id, text FROM sync_conflicts")
    before = {(row["employee_id"], row["text"]): row["id"] for row in rows}
    now = dict.fromkeys(
        (each.employee_id, json.dumps(in_each_language(each.text))) for each in found
    )
    for employee_id, text in now:
        if before.pop((employee_id, text), None) is None:
            records.insert("sync_conflicts", employee_id=employee_id, text=text)
    for settled in before.values():
        records.run("DELETE FROM sync_conflicts WHERE id = ?", settled)


def take_new_conflicts(records: Records) -> bool:
    return bool(records.run("UPDATE sync_conflicts SET is_told = 1 WHERE NOT is_told"))


def mark(records: Records) -> object:
    """Changes whenever there may be something new to tell."""
    sql = """SELECT (SELECT max(id) FROM sync_conflicts),
                    (SELECT count(*) FROM sync_conflicts), (SELECT max(id) FROM sync_questions),
                    (SELECT count(*) FROM sync_questions WHERE answer IS NULL)"""
    return tuple(records.rows(sql)[0])


def _held_on(records: Records, person: Person) -> dict[str, object]:
    employee_id = person.employee_id

    def english(sql: str) -> list[str]:
        return [json.loads(row[0])["en"] for row in records.rows(sql, employee_id)]

    sql = "SELECT remote_id FROM sync_people WHERE employee_id = ?"
    return {
        "id": records.value(sql, employee_id),
        "written": [
            {
                "key": item.key,
                "start": str(item.start),
                "end": str(item.end),
                "state": item.state,
                "id": item.remote_id,
            }
            for item in writes.of_employee(records, employee_id)
        ],
        "questions": english("SELECT label FROM sync_questions WHERE employee_id = ?"),
        "conflicts": english("SELECT text FROM sync_conflicts WHERE employee_id = ?"),
        "unsent_messages": notices.texts_for(records, person),
    }


personal_table(
    "sync_people", about="employee_id", export={"hr_system": _held_on}, expire=KEPT, forget=KEPT
)
# These three are in that export too.
personal_table("leave_writes", about="employee_id", export={}, expire=KEPT, forget=KEPT)
personal_table("sync_questions", about="employee_id", export={}, expire=KEPT, forget=KEPT)
personal_table("sync_conflicts", about="employee_id", export={}, expire=KEPT, forget=KEPT)
personal_table("sync_link", about=None, expire=KEPT)  # Each cycle replaces its preview's names.

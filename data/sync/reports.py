"""What a cycle has to tell people: conflicts for HR, and changes for those whom they concern."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from data.home.records import Records
from data.language.words import Text
from data.leave.hr_system import writes
from data.sync.link import Said, said


@dataclass(frozen=True, kw_only=True)
class Conflict:
    employee_id: str | None  # None for someone who is not in hrbot.
    name: str
    why: object

    @property
    def text(self) -> Text:
        return Text("{name}: {why}", name=self.name, why=self.why)


@dataclass(frozen=True, kw_only=True)
class News:
    employee_id: str
    text: Said
    for_hr: bool = False
    leave_ids: Sequence[int] = ()


def conflicts(records: Records) -> list[Said]:
    return [json.loads(row["text"]) for row in records.rows("SELECT * FROM sync_conflicts")]


def keep_conflicts(records: Records, found: Iterable[Conflict]) -> None:
    """These are now all that there are. Those that were there before are not told again."""
    rows = records.rows("SELECT id, employee_id, text FROM sync_conflicts")
    before = {(row["employee_id"], row["text"]): row["id"] for row in rows}
    now = dict.fromkeys((each.employee_id, json.dumps(said(each.text))) for each in found)
    for employee_id, text in now:
        if before.pop((employee_id, text), None) is None:
            records.insert("sync_conflicts", employee_id=employee_id, text=text)
    for settled in before.values():
        records.run("DELETE FROM sync_conflicts WHERE id = ?", settled)


def take_new_conflicts(records: Records) -> bool:
    return bool(records.run("UPDATE sync_conflicts SET is_told = 1 WHERE NOT is_told"))


def add_news(records: Records, news: News) -> None:
    records.insert(
        "sync_news",
        employee_id=news.employee_id,
        for_hr=news.for_hr,
        text=json.dumps(news.text),
        leave_ids=json.dumps(list(news.leave_ids)),
    )


def take_news(records: Records, most: int) -> list[News]:
    rows = records.rows("SELECT * FROM sync_news ORDER BY id LIMIT ?", most)
    if rows:
        records.run("DELETE FROM sync_news WHERE id <= ?", rows[-1]["id"])
    return [
        News(
            employee_id=row["employee_id"],
            for_hr=bool(row["for_hr"]),
            text=json.loads(row["text"]),
            leave_ids=json.loads(row["leave_ids"]),
        )
        for row in rows
    ]


def has_news(records: Records) -> bool:
    return bool(records.value("SELECT 1 FROM sync_news LIMIT 1"))


def mark(records: Records) -> object:
    """Changes whenever there may be something new to tell."""
    sql = """SELECT (SELECT max(id) FROM sync_news), (SELECT max(id) FROM sync_conflicts),
                    (SELECT count(*) FROM sync_conflicts), (SELECT max(id) FROM sync_questions),
                    (SELECT count(*) FROM sync_questions WHERE answer IS NULL)"""
    return tuple(records.rows(sql)[0])


def held_on(records: Records, employee_id: str) -> dict[str, object]:
    """For `export person`."""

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
        "unsent_messages": english("SELECT text FROM sync_news WHERE employee_id = ?"),
    }

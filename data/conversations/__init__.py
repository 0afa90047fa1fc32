"""What people asked and were told: kept for follow-ups, then erased."""

import json
from dataclasses import asdict, dataclass
from typing import Literal

from data.home.records import Records
from data.language.words import Language
from data.people.employee import Employee

RECENT = 30 * 60  # How long a direct message's top level remembers, in seconds.
MOST_TURNS = 10
MOST_CHARACTERS = 12_000

Outcome = Literal["answered", "unanswered", "failed", "refused"]

_ERASED = """employee_id = NULL, channel = NULL, thread = NULL, question = NULL, answer = NULL,
             missed_searches = NULL, sensitive = 0"""


@dataclass(frozen=True)
class Place:
    """Where something was said."""

    channel: str
    thread: str
    is_direct: bool = True
    is_top_level: bool = False
    has_outsiders: bool = False


@dataclass(frozen=True)
class Turn:
    employee_id: str
    language: Language
    question: str | None
    answer: str | None
    missed_searches: tuple[str, ...]
    sensitive: bool
    outcome: Outcome
    seconds: float
    input_tokens: int
    cached_tokens: int
    output_tokens: int
    microdollars: int | None


def history(records: Records, employee_id: str, place: Place) -> list[tuple[str, str]]:
    where, values = _around(records, place)
    if place.is_direct:
        # A Slack account can be linked to someone else, who must not inherit the conversation.
        where, values = f"{where} AND employee_id = ?", (*values, employee_id)
    sql = f"""SELECT question, answer FROM turns WHERE {where} AND answer IS NOT NULL
              ORDER BY id DESC LIMIT ?"""
    kept, room = [], MOST_CHARACTERS
    for question, answer in records.rows(sql, *values, MOST_TURNS):
        exchange = question[: MOST_CHARACTERS // 3], answer[: MOST_CHARACTERS // 3]
        room -= sum(map(len, exchange))
        if room < 0:
            break
        kept.append(exchange)
    return kept[::-1]


def follows_a_hard_turn(records: Records, employee_id: str, place: Place) -> bool:
    sql = "SELECT 1 FROM turns WHERE channel = ? AND at > ? AND sensitive AND employee_id = ?"
    since = records.clock.now() - RECENT
    if place.is_direct:
        # What was raised in a channel is answered in the direct message, and carries on there.
        sql = "SELECT 1 FROM turns WHERE at > ? AND sensitive AND employee_id = ?"
        return bool(records.value(sql, since, employee_id))
    return bool(
        records.value(f"{sql} AND thread = ?", place.channel, since, employee_id, place.thread)
    )


def language_for(records: Records, employee: Employee) -> Language:
    """The language that they last wrote in, or else their office's."""
    sql = "SELECT language FROM turns WHERE employee_id = ? ORDER BY id DESC LIMIT 1"
    office = records.company.offices.get(employee.office)
    last: Language | None = records.value(sql, employee.employee_id)
    return last or (office.language if office else "en")


def keep(records: Records, place: Place, turn: Turn) -> int:
    row = asdict(turn)
    row["missed_searches"] = json.dumps(turn.missed_searches) if turn.missed_searches else None
    return records.insert(
        "turns", at=records.clock.now(), channel=place.channel, thread=place.thread, **row
    )


def keep_hard_turn(records: Records, place: Place, employee_id: str, language: Language) -> None:
    keep(
        records, place, Turn(employee_id, language, None, None, (), True, "answered", 0, 0, 0, 0, 0)
    )


def rate(records: Records, employee_id: str, turn_id: int, helpful: bool) -> bool:
    """Record the asker's own verdict. False if the answer was not theirs."""
    sql = "UPDATE turns SET feedback = ? WHERE id = ? AND employee_id = ?"
    return bool(records.run(sql, 1 if helpful else -1, turn_id, employee_id))


def of_employee(records: Records, employee_id: str) -> list[dict[str, object]]:
    sql = """SELECT datetime(at, 'unixepoch') AS at, question, answer, missed_searches, feedback
             FROM turns WHERE employee_id = ? ORDER BY id"""
    return list(records.db.query(sql, [employee_id]))


def erase(records: Records, where: str, *values: object) -> int:
    """Take the words and the person out of turns. The counts stay, for reports."""
    return records.run(
        f"UPDATE turns SET {_ERASED} WHERE employee_id IS NOT NULL AND {where}", *values
    )


def _around(records: Records, place: Place) -> tuple[str, tuple[object, ...]]:
    if place.is_direct and place.is_top_level:
        return "channel = ? AND at > ?", (place.channel, records.clock.now() - RECENT)
    return "channel = ? AND thread = ?", (place.channel, place.thread)

"""What people asked and were told: kept for follow-ups, then erased."""

import json
from collections.abc import Set
from dataclasses import asdict, dataclass
from typing import Literal

from data.home.records import Records
from data.language.words import Language
from data.privacy.register import Person, personal_table

RECENT = 30 * 60  # How long a direct message's top level remembers, in seconds.
MOST_TURNS = 10
MOST_CHARACTERS = 12_000

Outcome = Literal["answered", "unanswered", "failed", "refused"]

_ERASED = """employee_id = NULL, channel = NULL, thread = NULL, question = NULL, answer = NULL,
             missed_searches = NULL, sensitive = 0, named = NULL, account = NULL, was_sent_on = 0"""


@dataclass(frozen=True)
class Place:
    """Where something was said."""

    channel: str
    thread: str
    is_direct: bool = True
    is_top_level: bool = False
    has_outsiders: bool = False


@dataclass(frozen=True, kw_only=True)
class Turn:
    employee_id: str
    account: str | None = None  # The Slack account that asked.
    language: Language
    outcome: Outcome
    question: str | None = None
    answer: str | None = None
    missed_searches: tuple[str, ...] = ()
    may_be_listed: bool = False  # HR may read its missed searches, and not only count them.
    is_hard: bool = False  # About distress or harassment, so what follows it is protected too.
    named: Set[str] = frozenset()  # If it is hard, the IDs of contacts whom it may be about.
    is_personal: bool = True  # Its answer may hold something of the asker's.
    model_replied: bool | None = None  # None if it was not asked.
    seconds: float = 0
    input_tokens: int = 0
    cached_tokens: int = 0
    output_tokens: int = 0
    microdollars: int | None = 0
    verdict: str | None = None  # The second reading's first, or "none". None if there was none.
    reading_microdollars: int | None = 0  # Part of `microdollars`.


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


def follows_a_personal_turn(records: Records, place: Place) -> bool:
    where, values = _around(records, place)
    sql = f"SELECT 1 FROM turns WHERE {where} AND answer IS NOT NULL AND is_personal"
    return bool(records.value(sql, *values))


def follows_a_hard_turn(records: Records, employee_id: str, place: Place) -> bool:
    if place.is_direct:
        # What was raised in a channel is answered in the direct message, and carries on there.
        return had_a_hard_turn_lately(records, employee_id)
    sql = """SELECT 1 FROM turns WHERE sensitive AND employee_id = ? AND at > ?
             AND channel = ? AND thread = ?"""
    since = records.clock.now() - RECENT
    return bool(records.value(sql, employee_id, since, place.channel, place.thread))


def had_a_hard_turn_lately(records: Records, employee_id: str) -> bool:
    sql = "SELECT 1 FROM turns WHERE sensitive AND employee_id = ? AND at > ?"
    return bool(records.value(sql, employee_id, records.clock.now() - RECENT))


def had_an_ordinary_turn(records: Records, employee_id: str, *, at: float) -> bool:
    """Whether a draft made then came of one. A turn is stored just after its drafts."""
    sql = "SELECT 1 FROM turns WHERE NOT sensitive AND employee_id = ?1 AND at - ?2 BETWEEN 0 AND 5"
    return bool(records.value(sql, employee_id, at))


def named_lately(records: Records, employee_id: str) -> frozenset[str]:
    """The contacts whom this person's hard turns of the last half hour named."""
    sql = "SELECT named FROM turns WHERE named IS NOT NULL AND employee_id = ? AND at > ?"
    rows = records.rows(sql, employee_id, records.clock.now() - RECENT)
    return frozenset(each for row in rows for each in json.loads(row["named"]))


def keep(records: Records, place: Place, turn: Turn) -> int:
    row = asdict(turn)
    row["sensitive"] = row.pop("is_hard")
    row["missed_searches"] = json.dumps(turn.missed_searches) if turn.missed_searches else None
    row["named"] = json.dumps(sorted(turn.named)) if turn.is_hard and turn.named else None
    return records.insert(
        "turns", at=records.clock.now(), channel=place.channel, thread=place.thread, **row
    )


def keep_hard_turn(
    records: Records, place: Place, asker: Person, language: Language, *, named: Set[str]
) -> None:
    turn = Turn(
        employee_id=asker.employee_id,
        account=asker.slack_user_id,
        language=language,
        outcome="answered",
        is_hard=True,
        named=named,
    )
    keep(records, place, turn)


def rate(records: Records, employee_id: str, turn_id: int, helpful: bool) -> bool:
    """Record the asker's own verdict. False if the answer was not theirs."""
    sql = "UPDATE turns SET feedback = ? WHERE id = ? AND employee_id = ?"
    return bool(records.run(sql, 1 if helpful else -1, turn_id, employee_id))


def allow_listing(records: Records, employee_id: str, turn_id: int) -> bool:
    """Let HR read what a private question's searches missed. False if it was not theirs."""
    sql = "UPDATE turns SET may_be_listed = 1 WHERE id = ? AND employee_id = ?"
    return bool(records.run(sql, turn_id, employee_id))


def of_person(records: Records, person: Person) -> list[dict[str, object]]:
    sql = """SELECT datetime(at, 'unixepoch') AS at, question, answer, missed_searches, feedback,
                    account FROM turns WHERE employee_id = ? ORDER BY id"""
    return list(records.db.query(sql, [person.employee_id]))


def erase_of(records: Records, person: Person) -> int:
    return _erase(records, "employee_id = ?", person.employee_id)


def _expire(records: Records) -> None:
    """Erase old turns, and hard ones whose half hour of protection is over."""
    since = records.conversations_kept_since
    _erase(records, "at < ?", since)
    _erase(records, "sensitive AND at BETWEEN ? AND ?", since, records.clock.now() - RECENT)


def _erase(records: Records, where: str, *values: object) -> int:
    """Take the words and the person out of turns. The counts stay, for reports."""
    return records.run(
        f"UPDATE turns SET {_ERASED} WHERE employee_id IS NOT NULL AND {where}", *values
    )


def _around(records: Records, place: Place) -> tuple[str, tuple[object, ...]]:
    if place.is_direct and place.is_top_level:
        return "channel = ? AND at > ?", (place.channel, records.clock.now() - RECENT)
    return "channel = ? AND thread = ?", (place.channel, place.thread)


personal_table(
    "turns",
    about="employee_id",
    others=["account"],
    lists=["named"],
    export={"conversations": of_person},
    expire=_expire,
    forget=erase_of,
    purge=erase_of,
)

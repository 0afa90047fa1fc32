"""Events, stored before they are acked, and each handled once."""

import json
import logging
import sqlite3
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.logs import trace_id
from bot.slack.events import Event
from bot.slack.lanes import Job, Lanes, retry_while_locked, write_patiently
from data.home.folder import Home
from data.home.records import Records

ATTEMPTS = 3
RESTARTS = 5  # An event that was in hand at this many crashes may be their cause.
HOLD, LONGEST_HOLD = 0.1, 0.5  # Seconds.

log = logging.getLogger("hrbot")


@dataclass(frozen=True)
class Stored:
    id: int
    kind: str
    slack_user_id: str
    payload: dict[str, Any]
    received_at: float
    restarts: int


# The writes that end an event, made in the transaction that marks it done. Returns its outcome.
Finish = Callable[[Records], str]
Handler = Callable[[Stored], Finish]

_THAT_MINUTE = "slack_user_id = ?1 AND received_at BETWEEN ?2 - 60 AND ?2 + 60"
_HEADS = "SELECT min(id) FROM inbox WHERE outcome IS NULL GROUP BY lane"
# Until an event with signs is handled, nobody knows whether what its sender says next may be
# stored. Only the help line, which has a lane to itself, does not wait for that.
_READY = f"""
    SELECT json_group_array(json_array(id, lane)) FROM (
        SELECT id, lane FROM inbox AS event WHERE id IN ({_HEADS})
        AND (kind != 'message' OR (has_signs AND lane = key) OR NOT EXISTS (
            SELECT 1 FROM inbox WHERE has_signs AND outcome IS NULL
            AND slack_user_id = event.slack_user_id AND id < event.id))
        ORDER BY kind = 'message', id)"""


def store(records: Records, events: Sequence[Event]) -> None:
    """An event that was stored before is left out."""
    now = records.clock.now()
    for event in events:
        sql = "INSERT OR IGNORE INTO mentions VALUES (?, ?)"
        if event.is_mention and not records.run(sql, event.key, now):
            continue
        records.run(
            """INSERT OR IGNORE INTO inbox
               (key, lane, kind, slack_user_id, payload, received_at, has_signs, began)
               VALUES (?, ?, ?, ?, ?, ?, ?, 0)""",
            event.key,
            event.lane,
            event.kind,
            event.slack_user_id,
            json.dumps(event.payload, ensure_ascii=False),
            now,
            event.has_signs,
        )


def store_as_done(records: Records, event: Event) -> bool:
    """For one that is handled before its ack. False if it was stored before."""
    sql = """INSERT OR IGNORE INTO inbox (key, lane, kind, slack_user_id, received_at, outcome)
             VALUES (?, '', ?, ?, ?, 'done')"""
    return bool(records.run(sql, event.key, event.kind, event.slack_user_id, records.clock.now()))


def messages_in_a_minute(records: Records, event: Stored) -> int:
    """How many its sender sent in the minute up to this one."""
    sql = f"SELECT count(*) FROM inbox WHERE {_THAT_MINUTE} AND kind = 'message' AND id <= ?3"
    return int(records.value(sql, event.slack_user_id, event.received_at, event.id))


def was_asked_to_wait(records: Records, event: Stored) -> bool:
    sql = f"SELECT 1 FROM inbox WHERE {_THAT_MINUTE} AND outcome = 'limited'"
    return bool(records.value(sql, event.slack_user_id, event.received_at))


def once(records: Records, work: Callable[[Records], int], *, event_id: int) -> int:
    """Do it, and keep its result with the event, for if that is handled again."""
    sql = "SELECT json_extract(payload, '$.once') FROM inbox WHERE id = ?"
    result: int | None = records.value(sql, event_id)
    if result is None:
        result = work(records)
        sql = "UPDATE inbox SET payload = json_set(payload, '$.once', ?) WHERE id = ?"
        records.run(sql, result, event_id)
    return result


def count_set_aside(records: Records) -> int:
    return int(records.value("SELECT count(*) FROM inbox WHERE outcome = 'set_aside'"))


class Inbox:
    def __init__(
        self,
        home: Home,
        *,
        handle: Handler,
        apologise: Handler,
        after: Callable[[], None],
        workers: int,
    ) -> None:
        self._home = home
        self._handle = handle
        self._apologise = apologise
        self._after = after
        self._held_until = 0.0
        self.lanes = Lanes(self._ready, self._work, workers)

    def start(self, *, after_a_crash: bool) -> None:
        write_patiently(self._home, partial(_restart, after_a_crash=after_a_crash))
        self.lanes.start()

    def add(self, events: Sequence[Event]) -> None:
        """Commit events. If this raises, there is no ack, and Slack sends them again."""
        if not events:
            return
        with self._home.write() as records:
            store(records, events)
        self.lanes.wake()

    def put_this_thread_first(self) -> None:
        self._home.store.put_this_thread_first()

    def hold(self) -> None:
        """Start no work for a moment: busy workers would starve the thread that acks a burst."""
        self._held_until = time.monotonic() + HOLD

    def _ready(self) -> list[Job]:
        limit = time.monotonic() + LONGEST_HOLD
        while (wait := min(self._held_until, limit) - time.monotonic()) > 0:
            time.sleep(wait)
        with self._home.read() as records:
            heads = records.value(_READY)
        return [(event_id, frozenset([lane])) for event_id, lane in json.loads(heads)]

    def _work(self, event_id: int) -> None:
        trace_id.set(f"e{event_id}")
        rows = write_patiently(self._home, partial(_begin, event_id=event_id))
        if not rows:  # Erased, or finished, since it was found.
            return
        [row] = rows
        event = Stored(
            id=event_id,
            kind=row["kind"],
            slack_user_id=row["slack_user_id"],
            payload=json.loads(row["payload"]),
            received_at=row["received_at"],
            restarts=row["attempts"],
        )
        outcome = self._try(event)
        seconds = round(self._home.clock.now() - event.received_at, 3)
        log.info("handled", extra={"kind": event.kind, "outcome": outcome, "seconds": seconds})
        self._after()

    def _try(self, event: Stored) -> str:
        """Handle it, or else apologise, or else only set it aside."""
        tries = ATTEMPTS if event.restarts < RESTARTS else 0
        for attempt in range(1, tries + 2):
            handler = self._handle if attempt <= tries else self._apologise
            try:
                finish = retry_while_locked(partial(handler, event))
                return retry_while_locked(partial(self._commit, event, finish))
            except Exception:
                log.exception("worker crashed", extra={"attempt": attempt})
                time.sleep(0.1 * attempt)
        return retry_while_locked(partial(self._commit, event, lambda _: "set_aside"))

    def _commit(self, event: Stored, finish: Finish) -> str:
        with self._home.write(durable=event.kind == "click") as records:
            sql = """UPDATE inbox SET payload = NULL, has_signs = 0, lane = ''
                     WHERE id = ? AND outcome IS NULL"""
            if not records.run(sql, event.id):
                return "forgotten"
            outcome = finish(records)
            records.run("UPDATE inbox SET outcome = ? WHERE id = ?", outcome, event.id)
            return outcome


def _begin(records: Records, event_id: int) -> list[sqlite3.Row]:
    """Note that work began, as only such an event can be the cause of a crash."""
    return records.rows(
        """UPDATE inbox SET began = 1 WHERE id = ? AND outcome IS NULL
           RETURNING kind, slack_user_id, payload, received_at, attempts""",
        event_id,
    )


def _restart(records: Records, *, after_a_crash: bool) -> None:
    if after_a_crash:
        records.run(f"UPDATE inbox SET attempts = attempts + 1 WHERE began AND id IN ({_HEADS})")
    records.run("UPDATE inbox SET began = 0 WHERE outcome IS NULL")

"""Calls to Slack, stored first and made until they succeed, in order for each conversation."""

import base64
import copy
import json
import logging
import sqlite3
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.error import URLError

from slack_sdk import WebClient

from bot.logs import trace_id
from bot.slack import fitting
from bot.slack.client import BAD_BLOCKS, PERMANENT, backoff, error_code, retry_after
from bot.slack.lanes import Job, Lanes, write_patiently
from bot.slack.text import within_bytes
from data.home.folder import Home
from data.home.records import Records

UPLOAD = "files.upload"
SENDERS = 32
MOST_ATTEMPTS = 2880  # A day of tries. They are counted, not timed, as the clock may jump.
UPDATE_TEXT = 4000  # Bytes.

# A call that timed out may have worked, and making one of these again would show it twice.
_POSTS = {"chat.postMessage", "chat.postEphemeral", UPLOAD}
MOST_COPIES = 2
LAST_TIMEOUT = 120  # Seconds. The last copy waits longer, to learn which message to redraw.

log = logging.getLogger("hrbot")


@dataclass(frozen=True, kw_only=True)
class _Row:
    id: int
    method: str
    channel: str
    fallback: str | None
    payload: str
    post_id: int | None
    trace: str
    attempts: int
    unconfirmed: int
    simplified: bool


def add(
    records: Records,
    *,
    lane: str,
    method: str,
    channel: str,
    payload: Mapping[str, object],
    post_id: int | None = None,
    fallback: str | None = None,
    asker: str | None = None,
) -> None:
    records.insert(
        "outbox",
        lane=lane,
        method=method,
        channel=channel,
        fallback=fallback,
        asker=asker,
        payload=json.dumps(payload, ensure_ascii=False),
        post_id=post_id,
        trace=trace_id.get(),
        created_at=records.clock.now(),
    )


def note_undelivered(records: Records, *, method: str, channel: str, error: str) -> None:
    """For `hrbot doctor` to show."""
    now = records.clock.now()
    records.insert("undelivered", at=now, method=method, channel=channel, error=error)


def undelivered(records: Records, *, since: float) -> list[sqlite3.Row]:
    """The commonest failures, each with its count."""
    sql = """SELECT method, channel, error, count(*) AS count FROM undelivered WHERE at > ?
             GROUP BY method, channel, error ORDER BY count DESC LIMIT 10"""
    return records.rows(sql, since)


class Outbox:
    def __init__(self, home: Home, client: WebClient) -> None:
        self._home = home
        self._client = client
        self._patient_client = copy.copy(client)
        self._patient_client.timeout = LAST_TIMEOUT
        # When a row, or all that shares one of Slack's limits, may be tried again.
        self._paused_until: dict[int | tuple[str, str], float] = {}
        self.lanes = Lanes(self._ready, self._deliver, SENDERS)

    def _ready(self) -> list[Job]:
        with self._home.read() as records:
            heads = records.rows(
                """SELECT id, lane, method, channel FROM outbox
                   WHERE id IN (SELECT min(id) FROM outbox GROUP BY lane) ORDER BY id"""
            )
        paused = self._paused_until
        for key, until in paused.copy().items():
            if until <= time.monotonic():
                del paused[key]
        return [
            (row["id"], frozenset([row["lane"], (row["method"], row["channel"])]))
            for row in heads
            if row["id"] not in paused and _limit(row["method"], row["channel"]) not in paused
        ]

    def _deliver(self, row_id: int) -> None:
        with self._home.read() as records:
            found = records.rows(
                """SELECT id, method, channel, fallback, payload, post_id, trace, attempts,
                          unconfirmed, simplified FROM outbox WHERE id = ?""",
                row_id,
            )
            if not found:  # Erased, or sent, since it was found.
                return
            row = _Row(**found[0])
            sql = "SELECT channel, ts FROM posts WHERE id = ? AND ts IS NOT NULL"
            posted = records.rows(sql, row.post_id) if row.post_id else []
        trace_id.set(row.trace)
        if row.unconfirmed and not self._slack_answers():
            self._later(row, "no_reply")  # The last copy is not spent on an outage.
            return
        started = time.monotonic()
        try:
            response = self._call(row, posted)
        except Exception as error:  # Slack's, or the connection's, or a proxy's.
            self._after_an_error(row, error, seconds=time.monotonic() - started)
        else:
            write_patiently(self._home, lambda records: _done(records, row, response))
            log.info("sent", extra={"method": row.method})

    def _slack_answers(self) -> bool:
        try:
            self._patient_client.auth_test()
        except Exception:
            return False
        return True

    def _call(self, row: _Row, posted: Sequence[sqlite3.Row]) -> Any:
        client = self._patient_client if row.unconfirmed else self._client
        payload = json.loads(row.payload)
        if row.method == UPLOAD:
            opened: Any = client.conversations_open(users=row.channel)
            content = base64.b64decode(payload["content"])
            return client.files_upload_v2(
                channel=opened["channel"]["id"], filename=payload["filename"], file=content
            )
        if row.method == "chat.update":
            if not posted:  # The message that this would have redrawn never went out.
                return None
            payload |= {"channel": posted[0]["channel"], "ts": posted[0]["ts"]}
            payload["text"] = within_bytes(payload["text"], UPDATE_TEXT)
        elif row.method.startswith("chat."):
            payload["channel"] = row.channel
        return client.api_call(row.method, json=payload)

    def _after_an_error(self, row: _Row, error: Exception, *, seconds: float) -> None:
        code = error_code(error)
        log.warning("slack call failed", extra={"method": row.method, "error": code})
        # A URLError is raised before the request has gone out.
        timed_out = code == "no_reply" and seconds >= self._client.timeout
        may_be_posted = timed_out and row.method in _POSTS and not isinstance(error, URLError)
        if code == "ratelimited":
            self._pause(_limit(row.method, row.channel), retry_after(error))
        elif may_be_posted:
            write_patiently(self._home, lambda records: _count_a_copy(records, row))
        elif code in BAD_BLOCKS and json.loads(row.payload).get("blocks") and not row.simplified:
            write_patiently(self._home, lambda records: _simplify(records, row, code))
        elif code in PERMANENT:
            write_patiently(self._home, lambda records: _redirect_or_drop(records, row, code))
        else:
            self._later(row, code)

    def _later(self, row: _Row, code: str) -> None:
        if row.attempts >= MOST_ATTEMPTS:
            write_patiently(self._home, lambda records: _redirect_or_drop(records, row, code))
            return
        self._pause(row.id, backoff(row.attempts))
        sql = "UPDATE outbox SET attempts = attempts + 1 WHERE id = ?"
        write_patiently(self._home, lambda records: records.run(sql, row.id))

    def _pause(self, what: int | tuple[str, str], seconds: float) -> None:
        self._paused_until[what] = time.monotonic() + seconds


def _done(records: Records, row: _Row, response: Any) -> None:
    records.run("DELETE FROM outbox WHERE id = ?", row.id)
    if row.post_id and row.method == "chat.postMessage":
        sql = "UPDATE posts SET channel = ?, ts = ? WHERE id = ?"
        records.run(sql, response.get("channel"), response.get("ts"), row.post_id)


def _count_a_copy(records: Records, row: _Row) -> None:
    if row.unconfirmed + 1 < MOST_COPIES:
        records.run("UPDATE outbox SET unconfirmed = unconfirmed + 1 WHERE id = ?", row.id)
        return
    records.run("DELETE FROM outbox WHERE id = ?", row.id)
    note_undelivered(records, method=row.method, channel=row.channel, error="unconfirmed")


def _redirect_or_drop(records: Records, row: _Row, code: str) -> None:
    note_undelivered(records, method=row.method, channel=row.channel, error=code)
    if not row.fallback or row.fallback == row.channel or code in BAD_BLOCKS:
        records.run("DELETE FROM outbox WHERE id = ?", row.id)
        return
    payload = json.loads(row.payload)
    payload.pop("thread_ts", None)
    sql = "UPDATE outbox SET channel = fallback, payload = ?, attempts = 0 WHERE id = ?"
    records.run(sql, json.dumps(payload, ensure_ascii=False), row.id)


def _simplify(records: Records, row: _Row, code: str) -> None:
    """A refused post goes as plain text, and then its buttons. A redraw has only one message."""
    note_undelivered(records, method=row.method, channel=row.channel, error=code)
    payload = json.loads(row.payload)
    refused = payload["blocks"]

    def with_changes(**changes: object) -> str:
        return json.dumps(payload | changes, ensure_ascii=False)

    buttons = fitting.buttons_in(refused)
    if row.method == "chat.update" or not buttons:
        sql = "UPDATE outbox SET payload = ?, simplified = 1 WHERE id = ?"
        records.run(
            sql, with_changes(blocks=fitting.simplified(refused) if buttons else []), row.id
        )
        return
    if row.post_id:  # Each row of buttons has to say which card it is for.
        buttons = fitting.captioned_buttons(refused)
    records.run(
        """INSERT INTO outbox (lane, method, channel, fallback, asker, post_id, trace, created_at,
                               payload, simplified)
           SELECT lane, method, channel, fallback, asker, post_id, trace, created_at,
                  iif(id = ?1, ?2, payload), id = ?1
           FROM outbox WHERE id = ?1 OR post_id = ?3 ORDER BY id""",
        row.id,
        with_changes(blocks=buttons, text=within_bytes(payload["text"], 200)),
        row.post_id,  # Its waiting redraws are queued again too, to come after the buttons.
    )
    sql = "UPDATE outbox SET payload = ?, post_id = NULL, simplified = 1 WHERE id = ?"
    records.run(sql, with_changes(blocks=[]), row.id)


def _limit(method: str, channel: str) -> tuple[str, str]:
    """Slack limits posting for each channel, and everything else for the workspace."""
    return method, channel if method == "chat.postMessage" else ""

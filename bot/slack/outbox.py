"""Calls to Slack, stored first and made until they succeed, in order for each conversation."""

import base64
import json
import logging
import sqlite3
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from bot.logs import trace_id
from bot.slack.client import error_code, retry_after
from bot.slack.lanes import Job, Lanes, retry_while_locked
from data.home.folder import Home
from data.home.records import Records

UPLOAD = "files.upload"
SENDERS = 32
GIVE_UP_AFTER = 86_400

_PASSING = {"internal_error", "fatal_error", "service_unavailable", "request_timeout", "no_reply"}
_CREDENTIALS = {"invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive"}
_BLOCKS = {"invalid_blocks", "invalid_blocks_format", "msg_blocks_too_long", "msg_too_long"}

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
    created_at: float
    attempts: int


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


class Outbox:
    def __init__(self, home: Home, client: WebClient) -> None:
        self._home = home
        self._client = client
        self._limited_until: dict[tuple[str, str], float] = {}
        self.lanes = Lanes(self._ready, self._deliver, SENDERS)

    def _ready(self) -> list[Job]:
        with self._home.read() as records:
            heads = records.rows(
                """SELECT id, lane, method, channel FROM outbox
                   WHERE id IN (SELECT min(id) FROM outbox GROUP BY lane) AND due_at <= ?
                   ORDER BY id""",
                records.clock.now(),
            )
        for limit, until in list(self._limited_until.items()):
            if until <= time.monotonic():
                del self._limited_until[limit]
        return [
            (row_id, frozenset([lane, (method, channel)]))
            for row_id, lane, method, channel in heads
            if _limit(method, channel) not in self._limited_until
        ]

    def _deliver(self, row_id: int) -> None:
        with self._home.read() as records:
            found = records.rows(
                """SELECT id, method, channel, fallback, payload, post_id, trace, created_at,
                          attempts FROM outbox WHERE id = ?""",
                row_id,
            )
            if not found:  # Erased, or sent, since it was found.
                return
            row = _Row(**found[0])
            sql = "SELECT channel, ts FROM posts WHERE id = ? AND ts IS NOT NULL"
            posted = records.rows(sql, row.post_id) if row.post_id else []
        trace_id.set(row.trace)
        try:
            response = self._call(row, posted)
        except SlackApiError as error:
            self._after_an_error(row, error)
        except Exception:  # No reply, or not Slack's: the connection or a proxy failed.
            self._later(row, "no_reply")
        else:
            self._done(row, response)

    def _call(self, row: _Row, posted: Sequence[sqlite3.Row]) -> Any:
        payload = json.loads(row.payload)
        if row.method == UPLOAD:
            opened: Any = self._client.conversations_open(users=row.channel)
            content = base64.b64decode(payload["content"])
            return self._client.files_upload_v2(
                channel=opened["channel"]["id"], filename=payload["filename"], file=content
            )
        if row.method == "chat.update":
            if not posted:  # The message that this would have redrawn never went out.
                return None
            payload |= {"channel": posted[0]["channel"], "ts": posted[0]["ts"]}
        elif row.method.startswith("chat."):
            payload["channel"] = row.channel
        return self._client.api_call(row.method, json=payload)

    def _after_an_error(self, row: _Row, error: SlackApiError) -> None:
        code, payload = error_code(error), json.loads(row.payload)
        log.warning("slack refused", extra={"method": row.method, "error": code})
        if code == "ratelimited":
            self._limited_until[_limit(row.method, row.channel)] = time.monotonic() + retry_after(
                error
            )
        elif code in _PASSING | _CREDENTIALS:
            self._later(row, code)
        elif code in _BLOCKS and payload.get("blocks"):
            plain = json.dumps(payload | {"blocks": []}, ensure_ascii=False)
            self._write(row, "UPDATE outbox SET payload = ?2 WHERE id = ?1", plain, error=code)
        elif row.fallback and row.fallback != row.channel:
            payload.pop("thread_ts", None)
            sql = "UPDATE outbox SET channel = fallback, payload = ?2 WHERE id = ?1"
            self._write(row, sql, json.dumps(payload, ensure_ascii=False), error=code)
        else:
            self._write(row, "DELETE FROM outbox WHERE id = ?1", error=code)

    def _later(self, row: _Row, code: str) -> None:
        now = self._home.clock.now()
        if now - row.created_at > GIVE_UP_AFTER and row.attempts > 10:
            self._write(row, "DELETE FROM outbox WHERE id = ?1", error=code)
            return
        due = now + min(0.25 * 2 ** min(row.attempts, 10), 30)
        self._write(
            row, "UPDATE outbox SET attempts = attempts + 1, due_at = ?2 WHERE id = ?1", due
        )

    def _done(self, row: _Row, response: Any) -> None:
        def write() -> None:
            with self._home.write() as records:
                records.run("DELETE FROM outbox WHERE id = ?", row.id)
                if row.post_id and row.method == "chat.postMessage":
                    sql = "UPDATE posts SET channel = ?, ts = ? WHERE id = ?"
                    records.run(sql, response.get("channel"), response.get("ts"), row.post_id)

        retry_while_locked(write)
        log.info("sent", extra={"method": row.method})

    def _write(self, row: _Row, sql: str, *values: object, error: str | None = None) -> None:
        def write() -> None:
            with self._home.write() as records:
                records.run(sql, row.id, *values)
                if error:
                    now = records.clock.now()
                    records.insert(
                        "undelivered", at=now, method=row.method, channel=row.channel, error=error
                    )

        retry_while_locked(write)


def _limit(method: str, channel: str) -> tuple[str, str]:
    """Slack limits posting for each channel, and everything else for the workspace."""
    return method, channel if method == "chat.postMessage" else ""

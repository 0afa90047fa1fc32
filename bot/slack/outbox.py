"""Calls to Slack, stored first and made until they succeed, in order for each lane.

What a person is waiting for passes bulk, even in the same lane. But a file or a message with no
card is never redrawn, so those keep their order: the newer could otherwise be undone by the older.
"""

import copy
import json
import logging
import sqlite3
import time
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.error import URLError

from slack_sdk import WebClient

from bot.logs import trace_id
from bot.slack import files, fitting
from bot.slack.client import BAD_BLOCKS, PERMANENT, backoff, error_code, retry_after
from bot.slack.lanes import Job, Lanes, write_patiently
from bot.slack.pacing import BULK_IN_A_WINDOW, POST, REDRAW, UPLOAD, Pacing
from bot.slack.text import escaped, within_bytes
from data.conversations.languages import language_for
from data.home.folder import Home
from data.home.records import Records
from data.language.words import say
from data.people import accounts, notices

SENDERS = 32
SENDERS_FOR_EACH = 4  # For files, and for each kind of bulk call, so that they never take them all.
MOST_ATTEMPTS = 2880  # A day of tries. They are counted, not timed, as the clock may jump.
# While Slack answers other calls: about 8 s for a file that someone expects, and 7 minutes if not.
EXPECTED_FILE_ATTEMPTS, EXTRA_FILE_ATTEMPTS = 5, 20
# A window may have been closed, or a press be too old to open one. Its result is then a message.
_WINDOWS, WINDOW_ATTEMPTS = {"views.open", "views.update"}, 2
OTHERWISE = "otherwise"  # In a window's payload: the notices to send if it cannot be shown.
OUTAGE_PAUSE = 2  # Seconds.
UPDATE_TEXT = 4000  # Bytes.

# A call that timed out may have worked, and making one of these again would show it twice.
_POSTS = {POST, "chat.postEphemeral", UPLOAD}
MOST_COPIES = 2
LAST_TIMEOUT = 120  # Seconds. The last copy waits longer, to learn which message to redraw.

# The first in each lane, unless it is paused (?1), or redraws a message that has yet to go out.
_NEXT = f"""
    SELECT id, lane, method, channel, is_bulk FROM outbox AS this
    WHERE id NOT IN (SELECT value FROM json_each(?1))
    AND id = (SELECT min(id) FROM outbox
              WHERE lane = this.lane AND is_bulk = this.is_bulk AND goes_first = this.goes_first)
    AND NOT (method = '{REDRAW}' AND EXISTS (
        SELECT 1 FROM outbox WHERE post_id = this.post_id AND method != '{REDRAW}'))"""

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
    is_bulk: bool = False,
    goes_first: bool = False,
) -> None:
    if not is_bulk and post_id is None:
        sql = "UPDATE outbox SET is_bulk = 0 WHERE lane = ? AND is_bulk = 1 AND post_id IS NULL"
        records.run(sql, lane)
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
        is_bulk=is_bulk,
        goes_first=goes_first and is_bulk,
    )


def add_redraw(
    records: Records, post_id: int, *, channel: str, payload: Mapping[str, object], is_bulk: bool
) -> None:
    """It takes the place of any that still waits for the same message. If that message itself
    waits in bulk, it goes out as redrawn, and not with words that are no longer true."""
    records.run(
        f"""UPDATE outbox SET payload = json_patch(payload, ?)
            WHERE post_id = ? AND method = '{POST}' AND is_bulk AND NOT simplified""",
        json.dumps(payload, ensure_ascii=False),
        post_id,
    )
    lane = f"post:{post_id}"
    replaced = records.rows("DELETE FROM outbox WHERE lane = ? RETURNING is_bulk", lane)
    add(
        records,
        lane=lane,
        method=REDRAW,
        channel=channel,
        payload=payload,
        post_id=post_id,
        is_bulk=is_bulk and all(row["is_bulk"] for row in replaced),
    )


def drop_bulk_copies(records: Records, *, lane: str, kind: str, subject_id: int) -> None:
    """Unsent messages with only this card, as a newer one is about to follow them."""
    records.run(
        """DELETE FROM outbox WHERE is_bulk = 1 AND post_id IN (
               SELECT post_id FROM post_cards AS this JOIN posts ON posts.id = post_id
               WHERE kind = ? AND subject_id = ? AND posts.lane = ? AND ts IS NULL
               AND (SELECT count(*) FROM post_cards WHERE post_id = this.post_id) = 1)""",
        kind,
        subject_id,
        lane,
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
        self._pacing = Pacing()
        self.lanes = Lanes(self._ready, self._deliver, SENDERS)

    def _ready(self) -> list[Job]:
        pacing = self._pacing
        paused = json.dumps(pacing.paused_rows())
        with self._home.read() as records:
            rows = records.rows(f"{_NEXT} AND is_bulk = 0 ORDER BY id", paused)
            if records.value("SELECT 1 FROM outbox WHERE is_bulk = 1 LIMIT 1"):
                sql = (
                    f"{_NEXT} AND is_bulk = 1 AND method = ?2 ORDER BY goes_first DESC, id LIMIT ?3"
                )
                for method in BULK_IN_A_WINDOW:
                    rows += records.rows(sql, paused, method, pacing.room_for_bulk(method))
        return [(x["id"], _needs(x)) for x in rows if pacing.allows(x["method"], x["channel"])]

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
            self._pacing.count(row.method, row.channel)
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
        payload.pop(OTHERWISE, None)
        if row.method == UPLOAD:
            return files.upload(client, row.channel, payload)
        if row.method == REDRAW:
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
            self._pacing.obey(row.method, row.channel, retry_after(error))
            return
        self._pacing.count(row.method, row.channel)
        if may_be_posted:
            write_patiently(self._home, lambda records: _count_a_copy(records, row))
        elif code in BAD_BLOCKS and json.loads(row.payload).get("blocks") and not row.simplified:
            write_patiently(self._home, lambda records: _simplify(records, row, code))
        elif code in PERMANENT:
            write_patiently(self._home, lambda records: _redirect_or_drop(records, row, code))
        else:
            self._later(row, code)

    def _later(self, row: _Row, code: str) -> None:
        if row.method == UPLOAD and not self._slack_answers():
            self._pacing.pause_row(row.id, OUTAGE_PAUSE)  # A file's few tries are not spent on it.
            return
        if row.attempts >= _most_attempts(row):
            write_patiently(self._home, lambda records: _redirect_or_drop(records, row, code))
            return
        self._pacing.pause_row(row.id, backoff(row.attempts))
        sql = "UPDATE outbox SET attempts = attempts + 1 WHERE id = ?"
        write_patiently(self._home, lambda records: records.run(sql, row.id))


def _needs(row: sqlite3.Row) -> frozenset[Hashable]:
    needs = [row["lane"], (row["method"], row["channel"])]
    if row["is_bulk"] or row["method"] == UPLOAD:
        needs.append((row["method"], row["is_bulk"], row["id"] % SENDERS_FOR_EACH))
    return frozenset(needs)


def _most_attempts(row: _Row) -> int:
    if row.method in _WINDOWS:
        return WINDOW_ATTEMPTS
    if row.method != UPLOAD:
        return MOST_ATTEMPTS
    if files.is_expected(json.loads(row.payload)):
        return EXPECTED_FILE_ATTEMPTS
    return EXTRA_FILE_ATTEMPTS


def _done(records: Records, row: _Row, response: Any) -> None:
    records.run("DELETE FROM outbox WHERE id = ?", row.id)
    if row.post_id and row.method == POST:
        sql = "UPDATE posts SET channel = ?, ts = ? WHERE id = ?"
        records.run(sql, response.get("channel"), response.get("ts"), row.post_id)


def _count_a_copy(records: Records, row: _Row) -> None:
    if row.unconfirmed + 1 < MOST_COPIES:
        records.run("UPDATE outbox SET unconfirmed = unconfirmed + 1 WHERE id = ?", row.id)
        return
    note_undelivered(records, method=row.method, channel=row.channel, error="unconfirmed")
    _drop(records, row, "no_reply")


def _redirect_or_drop(records: Records, row: _Row, code: str) -> None:
    if row.method not in _WINDOWS:
        note_undelivered(records, method=row.method, channel=row.channel, error=code)
    if not row.fallback or row.fallback == row.channel or code in BAD_BLOCKS:
        _drop(records, row, code)
        return
    payload = json.loads(row.payload)
    payload.pop("thread_ts", None)
    sql = "UPDATE outbox SET channel = fallback, payload = ?, attempts = 0 WHERE id = ?"
    records.run(sql, json.dumps(payload, ensure_ascii=False), row.id)


def _drop(records: Records, row: _Row, code: str) -> None:
    """Whoever expects a file is told why it will not come."""
    was_waiting = records.run("DELETE FROM outbox WHERE id = ?", row.id)
    payload = json.loads(row.payload)
    for stored in payload.get(OTHERWISE, ()) if was_waiting else ():
        notices.add(records, notices.StoredNotice(**stored))
    if was_waiting and row.method == UPLOAD and files.is_expected(payload):
        for account, apology in files.apologies(payload, code, to=row.channel).items():
            person = accounts.employee_for(records, account)
            said = escaped(say(apology, language_for(records, person) if person else "en"))
            add(
                records,
                lane=f"{account}:",
                method=POST,
                channel=account,
                payload={"text": said, "unfurl_links": False},
            )


def _simplify(records: Records, row: _Row, code: str) -> None:
    """A refused post goes as plain text, and then its buttons. A redraw has only one message."""
    note_undelivered(records, method=row.method, channel=row.channel, error=code)
    payload = json.loads(row.payload)
    refused = payload["blocks"]

    def with_changes(**changes: object) -> str:
        return json.dumps(payload | changes, ensure_ascii=False)

    buttons = fitting.buttons_in(refused)
    if row.method == REDRAW or not buttons:
        sql = "UPDATE outbox SET payload = ?, simplified = 1 WHERE id = ?"
        records.run(
            sql, with_changes(blocks=fitting.simplified(refused) if buttons else []), row.id
        )
        return
    if row.post_id:  # Each row of buttons has to say which card it is for.
        buttons = fitting.captioned_buttons(refused)
    records.run(
        """INSERT INTO outbox (lane, method, channel, fallback, asker, post_id, trace, created_at,
                               is_bulk, goes_first, payload, simplified)
           SELECT lane, method, channel, fallback, asker, post_id, trace, created_at,
                  is_bulk, goes_first, ?, 1 FROM outbox WHERE id = ?""",
        with_changes(blocks=buttons, text=within_bytes(payload["text"], 200)),
        row.id,
    )
    sql = "UPDATE outbox SET payload = ?, post_id = NULL, simplified = 1 WHERE id = ?"
    records.run(sql, with_changes(blocks=[]), row.id)

"""One tick that does what is due, and notices imports and changes to company.toml."""

import logging
import threading
import time
from collections.abc import Callable

from bot.app import Bot
from bot.jobs import chores
from bot.slack import posting
from bot.slack.identity import Directory
from data.conversations import retention

TICK = 1
ROUNDS = 60  # Seconds between the rounds for reminders, expiry and retention.

log = logging.getLogger("hrbot")


class Housekeeping:
    def __init__(self, bot: Bot, directory: Directory, after: Callable[[], None]) -> None:
        self._bot = bot
        self._directory = directory
        self._after = after
        self._next_round = 0.0
        self._seen: object = None  # The company's settings, the date and the last import.
        self._audited = 0
        self._last_import = 0
        self._embedding = threading.Lock()

    def soon(self) -> None:
        self._next_round = 0

    def run(self, stopping: threading.Event) -> None:
        while not stopping.is_set():
            try:
                self.tick()
            except Exception:
                log.exception("housekeeping failed")
            stopping.wait(TICK)

    def tick(self) -> None:
        home = self._bot.home
        with home.read() as records:
            sql = """SELECT max(id) FROM audit
                     WHERE id > ? AND (action GLOB 'import_*' OR action GLOB '*linked')"""
            self._last_import = records.value(sql, self._audited) or self._last_import
            self._audited = records.revision()
            dates = [records.today(office) for office in records.company.offices]
            now = (records.company, dates, self._last_import)
        changed = now != self._seen
        if changed:
            self._directory.match()
            if self._bot.semantic_index:
                threading.Thread(target=self._embed, daemon=True).start()
        if changed or time.monotonic() >= self._next_round:
            self._next_round = time.monotonic() + ROUNDS
            for chore in chores.due(home, recount=changed):
                with home.write(durable=True) as records:
                    posting.post_change(records, chore(records))
                self._after()
            with home.write() as records:
                retention.expire(records)
            self._seen = now
        # Erased text stays in the write-ahead log until the log is emptied.
        home.store.scrub(patience=0.02)

    def _embed(self) -> None:
        with self._embedding:
            if self._bot.semantic_index:
                self._bot.semantic_index.catch_up(self._bot.home)

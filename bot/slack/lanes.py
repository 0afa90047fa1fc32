"""Running stored jobs: in order within a lane, and each lane on its own thread."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from data.home.folder import Home
from data.home.records import Records

T = TypeVar("T")
Job = tuple[int, frozenset[Hashable]]  # A row's ID, and what it needs to itself while it runs.

POLL = 0.2

log = logging.getLogger("hrbot")


class Lanes:
    def __init__(
        self, ready: Callable[[], Iterable[Job]], run: Callable[[int], None], most: int
    ) -> None:
        self._ready = ready
        self._run = run
        self._most = most
        self._running: dict[int, frozenset[Hashable]] = {}
        self._wake = threading.Event()
        self._stopped = False

    @property
    def is_idle(self) -> bool:
        return not self._running

    def start(self) -> None:
        threading.Thread(target=self._dispatch, daemon=True).start()

    def wake(self) -> None:
        self._wake.set()

    def stop(self) -> None:
        self._stopped = True
        self.wake()

    def _dispatch(self) -> None:
        while not self._stopped:
            self._wake.clear()
            try:
                self._start_what_is_ready()
            except Exception:
                log.exception("could not look for work")
            self._wake.wait(POLL)

    def _start_what_is_ready(self) -> None:
        # Taken before the query: a job that ends in between must not be seen as both free and due.
        running = self._running.copy()
        room = self._most - len(running)
        if room <= 0:
            return
        busy = set().union(*running.values())
        for job_id, needs in self._ready():
            if room > 0 and job_id not in running and busy.isdisjoint(needs):
                self._running[job_id] = needs
                try:
                    threading.Thread(target=self._work, args=(job_id,), daemon=True).start()
                except RuntimeError:
                    del self._running[job_id]
                    raise
                busy |= needs
                room -= 1

    def _work(self, job_id: int) -> None:
        try:
            self._run(job_id)
        except Exception:
            log.exception("job failed")
            time.sleep(1)
        finally:
            del self._running[job_id]
            self.wake()


def retry_while_locked(write: Callable[[], T]) -> T:
    """Wait out a locked database or a full disk, rather than do the work a second time."""
    while True:
        try:
            return write()
        except sqlite3.OperationalError as error:
            if not any(word in str(error) for word in ("locked", "full", "I/O", "readonly")):
                raise
            log.warning("database unavailable; waiting")
            time.sleep(0.5)


def write_patiently(home: Home, change: Callable[[Records], T]) -> T:
    """Make one transaction, as soon as the database will take it."""

    def write() -> T:
        with home.write() as records:
            return change(records)

    return retry_while_locked(write)

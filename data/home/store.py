"""The SQLite file: one writer behind a lock, and a few readers."""

import queue
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path

from sqlite_utils import Database

from data.home import row_ids
from data.home.company import Company
from data.home.migrations import migrations, refuse_if_newer, upgrade
from data.language.words import SetupError

# Slack waits three seconds for an ack, and sends the event again if it gets none.
PATIENCE = 2.5
READERS = 8  # A job or an export may keep one for minutes.
TRIAL_BYTES = 32_768  # About the largest message.


class Store:
    def __init__(self, path: Path, company: Company) -> None:
        self.path = path
        self._lock = threading.Lock()
        self._queue = threading.Lock()  # Writers wait here, so that only one waits at the lock.
        self._goes_first: int | None = None
        # None is a reader that has not been opened yet.
        self._readers: queue.SimpleQueue[Database | None] = queue.SimpleQueue()
        for _ in range(READERS):
            self._readers.put(None)
        try:
            self._writer = self._connect()
            refuse_if_newer(self._writer)
            self._writer.execute("PRAGMA journal_mode = WAL")
            if migrations.pending(self._writer):
                with self._transaction(durable=True) as db:
                    upgrade(db, company)
                    row_ids.prepare(db)
        except sqlite3.DatabaseError as error:
            raise SetupError(
                f"{path} cannot be opened: {error}. Check the disk, or restore a backup."
            ) from None

    @contextmanager
    def read(self) -> Iterator[Database]:
        """One consistent view, which cannot write. Do not nest: readers are few."""
        db = self._readers.get()
        try:
            if db is None:
                db = self._connect()
                db.execute("PRAGMA query_only = ON")
            db.conn.execute("BEGIN")
            try:
                yield db
            finally:
                db.conn.rollback()
        finally:
            self._readers.put(db)

    @contextmanager
    def write(self, *, durable: bool = False) -> Iterator[Database]:
        """One transaction. A durable one outlives a power cut, not only a crash."""
        with self._transaction(durable=durable) as db:
            row_ids.skip_ahead(db)
            yield db

    @contextmanager
    def _transaction(self, *, durable: bool) -> Iterator[Database]:
        with self.writer() as db:
            try:
                if durable:
                    db.execute("PRAGMA synchronous = FULL")
                db.execute("BEGIN IMMEDIATE")
                yield db
                db.conn.commit()
            finally:
                db.conn.rollback()
                if durable:
                    db.execute("PRAGMA synchronous = NORMAL")

    @contextmanager
    def writer(self) -> Iterator[Database]:
        """The writing connection, outside any transaction."""
        is_first = threading.get_ident() == self._goes_first
        with nullcontext() if is_first else _held(self._queue), _held(self._lock):
            yield self._writer

    def put_this_thread_first(self) -> None:
        """For the one that acks, which would otherwise wait behind every worker."""
        self._goes_first = threading.get_ident()

    @contextmanager
    def read_aside(self) -> Iterator[Database]:
        """A connection of its own, for a rare read that may happen inside another."""
        with closing(self._connect()) as db:
            yield db

    def can_write(self) -> bool:
        """Try it: a full disk, a lock that is never let go and a read-only file all show here."""
        try:
            with self.write() as db:
                db.execute("INSERT INTO write_checks VALUES (zeroblob(?))", [TRIAL_BYTES])
                db.execute("DELETE FROM write_checks")
        except sqlite3.Error:
            return False
        return True

    def scrub(self, patience: float = PATIENCE) -> bool:
        """Empty the write-ahead log, which keeps deleted text. False if a reader was in the way."""
        with closing(sqlite3.connect(self.path, timeout=patience)) as connection:
            connection.execute("PRAGMA wal_checkpoint(PASSIVE)")  # The slow part blocks nobody.
            deadline = time.monotonic() + patience
            # SQLite waits for a reader, but gives up at once if another process is emptying it.
            while connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                if time.monotonic() >= deadline:
                    return False
                time.sleep(0.01)
            return True

    def copy_to(self, path: Path) -> None:
        path.touch(mode=0o600)
        with self.read() as db, closing(sqlite3.connect(path)) as copy:
            db.conn.backup(copy)

    def close(self) -> None:
        self._writer.close()
        for _ in range(self._readers.qsize()):
            if db := self._readers.get():
                db.close()
            self._readers.put(db)

    def _connect(self) -> Database:
        connection = sqlite3.connect(
            self.path, timeout=PATIENCE, isolation_level=None, check_same_thread=False
        )
        for pragma in ("foreign_keys = ON", "secure_delete = ON", "synchronous = NORMAL"):
            connection.execute(f"PRAGMA {pragma}")
        return Database(connection, execute_plugins=False)


@contextmanager
def _held(lock: threading.Lock) -> Iterator[None]:
    if not lock.acquire(timeout=PATIENCE):
        raise sqlite3.OperationalError("database is locked")
    try:
        yield
    finally:
        lock.release()

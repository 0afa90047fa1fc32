"""A home: the folder that holds company.toml and hrbot.db."""

import logging
import os
import shutil
import sqlite3
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.resources import files
from pathlib import Path

from data.home import integrity
from data.home.company import Company, load_company
from data.home.records import Clock, Records
from data.home.store import Store
from data.language.words import SetupError

DATABASE = "hrbot.db"
SETTINGS = "company.toml"
_UNFINISHED = "hrbot-unfinished-"

log = logging.getLogger("hrbot")


class Home:
    def __init__(self, path: Path, clock: Clock) -> None:
        for name in (SETTINGS, DATABASE):
            if not (path / name).is_file():
                raise SetupError(
                    f"There is no {name} in {path}. Run `hrbot init`, or set HRBOT_HOME."
                )
        self.path = path
        self.clock = clock
        self._settings_file = path / SETTINGS
        self._saved_at = self._stamp()
        self._company = load_company(self._settings_file)
        # Newer settings that drop an office with people in it.
        self._waiting: Company | None = None
        self._reloading = threading.Lock()
        try:
            self.store = Store(path / DATABASE, self._company)
        except SetupError:
            integrity.require_room(path)  # Restoring a backup would be the wrong cure for that.
            raise

    @property
    def company(self) -> Company:
        """The settings as they are now or, while the file has a mistake, the last good ones."""
        try:
            saved_at = self._stamp()
        except OSError:
            return self._company
        if saved_at != self._saved_at or self._waiting:
            with self._reloading:
                self._reload(saved_at)
        return self._company

    def _stamp(self) -> tuple[int, int]:
        """A file that is replaced twice within one tick of the clock still changes its inode."""
        status = self._settings_file.stat()
        return status.st_mtime_ns, status.st_ino

    def _reload(self, saved_at: tuple[int, int]) -> None:
        is_new = saved_at != self._saved_at
        if is_new:
            try:
                self._waiting = load_company(self._settings_file)
            except SetupError:
                self._waiting = None
                log.error("company.toml has a mistake and was not loaded; run `hrbot doctor`")
            self._saved_at = saved_at
        # Asked again each time, as an import may have moved the people since.
        if self._waiting and not self._leaves_people_without_an_office(self._waiting):
            self._company = self._waiting
            self._waiting = None
        elif self._waiting and is_new:
            log.error("company.toml lacks an office in use and was not loaded; run `hrbot doctor`")

    def _leaves_people_without_an_office(self, newer: Company) -> bool:
        dropped = self._company.offices.keys() - newer.offices.keys()
        if not dropped:
            return False
        sql = """SELECT 1 FROM employees
                 WHERE (end_date IS NULL OR end_date >= ?2) AND (office = ?1 OR EXISTS (
                     SELECT 1 FROM json_each(earlier_offices)
                     WHERE json_extract(value, '$[1]') = ?1 AND json_extract(value, '$[0]') >= ?2))
                 LIMIT 1"""
        with self.store.read_aside() as db:
            records = Records(db, self._company, self.clock, self._settings_file)
            return any(records.value(sql, office, str(records.today(office))) for office in dropped)

    @contextmanager
    def read(self) -> Iterator[Records]:
        company = self.company
        with self.store.read() as db:
            yield Records(db, company, self.clock, self._settings_file)

    @contextmanager
    def write(self, *, durable: bool = False) -> Iterator[Records]:
        company = self.company
        with self.store.write(durable=durable) as db:
            yield Records(db, company, self.clock, self._settings_file)

    @contextmanager
    def rehearse(self) -> Iterator[Records]:
        """A transaction that is rolled back, to see what something would do."""
        with self.write() as records:
            yield records
            records.db.conn.rollback()

    @contextmanager
    def write_a_piece(self, *, durable: bool = False) -> Iterator[Records]:
        """One of many short transactions. It then rests for as long as it took: neither the lock
        nor SQLite is fair, so without that a click could wait for them all."""
        with self.write(durable=durable) as records:
            began = time.monotonic()
            yield records
        time.sleep(time.monotonic() - began)

    def copy_to(self, path: Path) -> None:
        """Make a consistent copy, which is itself a home."""
        settings = self._settings_file.read_bytes()
        with _new_home(path, settings) as database:
            self.store.copy_to(database)

    def close(self) -> None:
        self.store.close()


def default_settings() -> str:
    return (files("data.home") / SETTINGS).read_text(encoding="utf-8")


def create_home(path: Path, clock: Clock, settings: str | None = None) -> Home:
    with _new_home(path, (settings or default_settings()).encode()) as database:
        database.touch(mode=0o600)
    return Home(path, clock)


@contextmanager
def _new_home(path: Path, settings: bytes) -> Iterator[Path]:
    """Yields where to write its database. The files get their places only once they are whole,
    so what a failure or a kill leaves is never taken for a home."""
    if (path / SETTINGS).exists() or (path / DATABASE).exists():
        raise SetupError(f"{path} is already a home, and was left as it is. Choose another folder.")
    was_there = path.exists()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.chmod(0o700)
        for left_by_a_kill in path.glob(f"{_UNFINISHED}*"):
            shutil.rmtree(left_by_a_kill)
        with tempfile.TemporaryDirectory(prefix=_UNFINISHED, dir=path) as folder:
            Path(folder, SETTINGS).touch(mode=0o600)
            with Path(folder, SETTINGS).open("wb") as file:
                file.write(settings)
                file.flush()
                os.fsync(file.fileno())
            yield Path(folder, DATABASE)
            for name in (DATABASE, SETTINGS):
                Path(folder, name).rename(path / name)
    except (OSError, sqlite3.OperationalError) as error:
        if not was_there:
            with suppress(OSError):
                path.rmdir()
        why = error.strerror if isinstance(error, OSError) else error
        raise SetupError(
            f"{path} could not be written ({why}), and nothing was kept. "
            "Check that disk's space and permissions, or choose another folder."
        ) from None

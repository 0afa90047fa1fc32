"""What a rule needs in hand: one transaction, the company's settings and the time."""

import sqlite3
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any, Literal

from sqlite_utils import Database

from data.home.company import Company

Part = Literal["imports", "slack_links", "everyone"]  # The parts of the records that jobs watch.


@dataclass(frozen=True)
class Clock:
    pinned: date | None = None
    now: Callable[[], float] = time.time


@dataclass(frozen=True)
class Records:
    db: Database
    company: Company
    clock: Clock
    settings_file: Path

    def today(self, office: str | None = None) -> date:
        """Today in an office or, with no known one, in the office that is furthest ahead."""
        offices = list(self.company.offices.values())
        if office in self.company.offices:
            offices = [self.company.offices[office]]
        return self.clock.pinned or max(
            datetime.fromtimestamp(self.clock.now(), each.time_zone).date() for each in offices
        )

    def hour(self, office: str) -> int:
        """Of the day there. A pinned date stays at nine in the morning."""
        if self.clock.pinned or office not in self.company.offices:
            return 9
        return datetime.fromtimestamp(self.clock.now(), self.company.offices[office].time_zone).hour

    @property
    def drafts_kept_since(self) -> float:
        return self.clock.now() - self.company.requests.draft_hours * 3600

    @property
    def conversations_kept_since(self) -> float:
        return self.clock.now() - self.company.data.conversation_days * 86_400

    @property
    def latest_true_stamp(self) -> float:
        """A later one was written while the clock was wrong, and says nothing of how long ago."""
        return self.clock.now() + 86_400

    def rows(self, sql: str, *values: object) -> list[Any]:
        """Rows whose columns can be read by name."""
        cursor = self.db.execute(sql, values)
        cursor.row_factory = sqlite3.Row
        return cursor.fetchall()

    def value(self, sql: str, *values: object) -> Any:
        rows = self.rows(sql, *values)
        return rows[0][0] if rows else None

    def run(self, sql: str, *values: object) -> int:
        """Change rows, and say how many."""
        return self.db.execute(sql, values).rowcount

    def insert(self, table: str, **row: object) -> int:
        columns, marks = ", ".join(f'"{name}"' for name in row), ", ".join("?" * len(row))
        sql = f"INSERT INTO {table} ({columns}) VALUES ({marks})"
        return self.db.execute(sql, list(row.values())).lastrowid or 0

    def update(self, table: str, row_id: int, changes: Mapping[str, object]) -> None:
        columns = ", ".join(f'"{name}" = ?' for name in changes)
        self.run(f"UPDATE {table} SET {columns} WHERE id = ?", *changes.values(), row_id)

    def audit(self, actor: str, action: str, employee_id: str | None, detail: str = "") -> int:
        """Record who did what. The row's number orders changes made on the same day."""
        self.audit_each(actor, [(action, employee_id, detail)])
        return self.revision()

    def audit_each(self, actor: str, done: Iterable[tuple[str, str | None, str]]) -> None:
        """Each is an action, whom it is about, and its detail."""
        at = datetime.fromtimestamp(self.clock.now(), UTC).isoformat(timespec="seconds")
        sql = "INSERT INTO audit (at, actor, action, employee_id, detail) VALUES (?, ?, ?, ?, ?)"
        self.db.conn.executemany(sql, ((at, actor, *each) for each in done))

    def revision(self) -> int:
        return int(self.value("SELECT seq FROM sqlite_sequence WHERE name = 'audit'") or 0)

    def audited_since(self, revision: int) -> set[str | None]:
        """Whose records have changed. None stands for a change to no one person's."""
        return {row[0] for row in self.rows("SELECT employee_id FROM audit WHERE id > ?", revision)}

    def mark_changed(self, part: Part) -> None:
        """Let a running bot know, as the change may come from another process."""
        sql = "INSERT INTO versions VALUES (?, 1) ON CONFLICT DO UPDATE SET number = number + 1"
        self.run(sql, part)

    def version(self, part: Part) -> int:
        """A number that rises whenever that part of the records changes."""
        return int(self.value("SELECT number FROM versions WHERE part = ?", part) or 0)


def optional_date(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None


def optional_text(value: object) -> str | None:
    return None if value is None else str(value)

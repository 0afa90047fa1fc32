"""Row IDs follow the clock, so that a restored home never issues one a second time.

A button holds a row's ID. One that was sent after a backup was made then finds no row, however the
home was copied back, and cannot act on someone else's.
"""

import secrets
import time

from sqlite_utils import Database

TICKS_A_SECOND = 100_000
_COUNTED_BY_PEOPLE = "('audit', 'batches', 'inbox', 'outbox')"  # Shown in files or logs.


def fresh() -> int:
    return int(time.time() * TICKS_A_SECOND)


def prepare(db: Database) -> None:
    """SQLite starts a table's counter only at its first row."""
    db.execute(
        """INSERT INTO sqlite_sequence SELECT name, 0 FROM sqlite_schema
           WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%'
           AND name NOT IN (SELECT name FROM sqlite_sequence)"""
    )


def skip_ahead(db: Database) -> None:
    """The random step keeps IDs sparse while the clock is behind them."""
    sql = f"UPDATE sqlite_sequence SET seq = max(seq + ?, ?) WHERE name NOT IN {_COUNTED_BY_PEOPLE}"
    db.execute(sql, [secrets.randbelow(1000), fresh()])

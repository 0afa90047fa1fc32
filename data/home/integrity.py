"""Whether the database file is undamaged, and has room to grow."""

import shutil
import sqlite3
from pathlib import Path

from data.home.records import Records
from data.language.words import SetupError

LEAST_ROOM = 5_000_000  # Bytes. The write-ahead log alone takes 4 MB.


def is_whole(records: Records) -> bool:
    try:
        return bool(records.value("PRAGMA quick_check") == "ok")
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.OperationalError):  # It was not checked.
            raise
        return False


def room(folder: Path) -> int:
    return shutil.disk_usage(folder).free


def is_full(folder: Path) -> bool:
    """A trial write cannot tell, as it may fit into space that the log already has."""
    return room(folder) < LEAST_ROOM


def require_room(folder: Path) -> None:
    if is_full(folder):
        raise SetupError(
            f"The disk that holds {folder} is full, so nothing can be saved. Free some space."
        )

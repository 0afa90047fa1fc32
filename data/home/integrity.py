"""Whether the database file is undamaged."""

from data.home.records import Records


def is_whole(records: Records) -> bool:
    return bool(records.value("PRAGMA quick_check") == "ok")

"""Notices that wait: for the running bot, or for their reader's Slack account to be found."""

from dataclasses import dataclass

from data.home.records import Records
from data.home.rows import insert, select
from data.language.words import Said, say
from data.privacy.register import KEPT, Person, personal_table

Cards = tuple[tuple[str, int], ...]  # Each by its kind and ID.


@dataclass(frozen=True, kw_only=True)
class StoredNotice:
    employee_id: str  # Whom it is for or, if it goes to HR or to an account, about.
    text: Said  # Empty if it has only cards.
    for_hr: bool = False
    account: str | None = None  # A Slack account that may no longer be anyone's.
    cards: Cards = ()
    redraw: Cards = ()
    channel: str = ""
    was_held: bool = False  # Only for want of their account, so `doctor` says if it is never sent.
    id: int = 0


def add(records: Records, notice: StoredNotice) -> None:
    insert(records, "notices", notice)


def waiting(records: Records) -> list[StoredNotice]:
    return select(records, StoredNotice, "SELECT * FROM notices ORDER BY id")


def latest_id(records: Records) -> int:
    return int(records.value("SELECT max(id) FROM notices") or 0)


def take(records: Records, notice: StoredNotice) -> bool:
    """False if it has gone since it was read."""
    return bool(records.run("DELETE FROM notices WHERE id = ?", notice.id))


def texts_for(records: Records, person: Person) -> list[str]:
    theirs = [each for each in waiting(records) if each.employee_id == person.employee_id]
    return [say(each.text, "en") for each in theirs if each.text]


personal_table("notices", about="employee_id", export={"waiting_notices": texts_for}, expire=KEPT)

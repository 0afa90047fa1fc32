"""Each person's copy of an announcement: when it was sent, its reminders, and their answer."""

from dataclasses import dataclass
from datetime import date, timedelta

from data.home.records import Records, optional_text
from data.home.rows import insert, select
from data.language.words import Refusal
from data.people.employee import Employee
from data.privacy import messages
from data.privacy.register import KEPT, Person, personal_table

CARD = "announcement_copy"
REMINDERS = (timedelta(-3), timedelta(1))  # From the day that it is due.
LEAST_TIME = timedelta(7)  # For a joiner, unless everyone was given less.


@dataclass(frozen=True, kw_only=True)
class Copy:
    announcement_id: int
    employee_id: str
    sent_at: float
    due: date | None
    remind_on: date | None
    reminders: int = 0
    acknowledged_at: float | None = None
    edition: str | None = None  # The one that there was when they acknowledged it.
    id: int = 0


def add(
    records: Records, announcement_id: int, person: Employee, *, made_on: date, due: date | None
) -> Copy:
    today = records.today(person.office)
    if due:
        due = max(due, today + min(LEAST_TIME, due - made_on))
    copy = Copy(
        announcement_id=announcement_id,
        employee_id=person.employee_id,
        sent_at=records.clock.now(),
        due=due,
        remind_on=_next_reminder(due, after=today),
    )
    return get(records, person, insert(records, "announcement_copies", copy))


def get(records: Records, person: Employee, copy_id: int) -> Copy:
    if found := _select(records, "id = ? AND employee_id = ?", copy_id, person.employee_id):
        return found[0]
    raise Refusal("That button no longer works.")


def find(records: Records, announcement_id: int, person: Employee) -> Copy | None:
    where = "announcement_id = ? AND employee_id = ?"
    return next(iter(_select(records, where, announcement_id, person.employee_id)), None)


def of_announcement(records: Records, announcement_id: int) -> list[Copy]:
    return _select(records, "announcement_id = ?", announcement_id)


def unacknowledged(records: Records, person: Employee) -> list[Copy]:
    where = "employee_id = ? AND due NOT NULL AND acknowledged_at IS NULL"
    return _select(records, where, person.employee_id)


def next_reminders(records: Records, announcement_id: int) -> dict[str, str | None]:
    """By the ID of everyone who has a copy."""
    sql = "SELECT employee_id, remind_on FROM announcement_copies WHERE announcement_id = ?"
    return dict(records.rows(sql, announcement_id))


def counts(records: Records, announcement_id: int) -> tuple[int, int]:
    """How many were sent, and how many are acknowledged."""
    sql = """SELECT count(*), count(acknowledged_at) FROM announcement_copies
             WHERE announcement_id = ?"""
    [(sent, acknowledged)] = records.rows(sql, announcement_id)
    return sent, acknowledged


def note_reminder(records: Records, copy: Copy, today: date) -> None:
    """A reminder whose day has passed too is not made up for."""
    remind_on = optional_text(_next_reminder(copy.due, after=today))
    changes = {"reminders": copy.reminders + 1, "remind_on": remind_on}
    records.update("announcement_copies", copy.id, changes)


def acknowledge(records: Records, copy: Copy, edition: str) -> None:
    if copy.due and not copy.acknowledged_at:
        changes = {"acknowledged_at": records.clock.now(), "edition": edition, "remind_on": None}
        records.update("announcement_copies", copy.id, changes)


def take_back_unsent(records: Records, announcement_id: int) -> None:
    """The messages that still wait for their turn in Slack. Those people were not told."""
    for copy_id in messages.unsent_cards(records, CARD):
        for copy in _select(records, "id = ? AND announcement_id = ?", copy_id, announcement_id):
            messages.unqueue_cards(records, CARD, copy.id)
            if copy.reminders:
                records.update("announcement_copies", copy.id, {"reminders": copy.reminders - 1})
            elif not copy.acknowledged_at:
                records.run("DELETE FROM announcement_copies WHERE id = ?", copy.id)


def _next_reminder(due: date | None, *, after: date) -> date | None:
    days = [due + gap for gap in REMINDERS] if due else []
    return next((day for day in days if day > after), None)


def _select(records: Records, where: str, *values: object) -> list[Copy]:
    return select(records, Copy, f"SELECT * FROM announcement_copies WHERE {where}", *values)


def _held_on(records: Records, person: Person) -> list[dict[str, object]]:
    sql = """SELECT title, datetime(sent_at, 'unixepoch') AS sent_at, copies.due, reminders,
                    datetime(acknowledged_at, 'unixepoch') AS acknowledged_at, edition
             FROM announcement_copies AS copies
             JOIN announcements ON announcements.id = announcement_id WHERE employee_id = ?"""
    return [dict(row) for row in records.rows(sql, person.employee_id)]


personal_table(
    "announcement_copies",
    about="employee_id",
    export={"announcements": _held_on},
    expire=KEPT,
    forget=KEPT,  # It is the company's proof that they were told.
)

"""What a job has last told people about something, so that it says each thing once."""

from data.home.records import Records, optional_text
from data.privacy.register import Person, personal_table

# A subject that is about a person starts with their ID, alone or before a space.
_IS_ABOUT = "instr(subject || ' ', ?1 || ' ') = 1"


def about(records: Records, topic: str) -> dict[str, str]:
    rows = records.rows("SELECT subject, what FROM told WHERE topic = ?", topic)
    return {row["subject"]: row["what"] for row in rows}


def last(records: Records, topic: str, subject: str) -> str | None:
    sql = "SELECT what FROM told WHERE topic = ? AND subject = ?"
    return optional_text(records.value(sql, topic, subject))


def was_told(records: Records, topic: str, subject: str) -> bool:
    return last(records, topic, subject) is not None


def is_news(records: Records, topic: str, subject: str, what: str) -> bool:
    """Note it as told. False if it had been."""
    sql = """INSERT INTO told VALUES (?, ?, ?)
             ON CONFLICT DO UPDATE SET what = excluded.what WHERE what != excluded.what"""
    return bool(records.run(sql, topic, subject, what))


def take_back(records: Records, topic: str, subject: str) -> None:
    records.run("DELETE FROM told WHERE topic = ? AND subject = ?", topic, subject)


def _held_on(records: Records, person: Person) -> list[dict[str, str]]:
    sql = f"SELECT topic, subject, what FROM told WHERE {_IS_ABOUT}"
    return [dict(row) for row in records.rows(sql, person.employee_id)]


def _expire(records: Records) -> None:
    """What is about a date, or about someone's last day, is stale two months after it."""
    records.run(
        """DELETE FROM told
           WHERE subject GLOB '* ????-??-??' AND substr(subject, -10) < date(?1, '-60 days')
           OR topic = 'last_day' AND what GLOB '* False' AND what < date(?1, '-60 days')""",
        str(records.today()),
    )


def _purge(records: Records, person: Person) -> None:
    records.run(f"DELETE FROM told WHERE {_IS_ABOUT}", person.employee_id)


def _change_id(records: Records, old: str, new: str) -> None:
    sql = f"""UPDATE OR REPLACE told SET subject = ?2 || substr(subject, length(?1) + 1)
              WHERE {_IS_ABOUT}"""
    records.run(sql, old, new)


personal_table(
    "told",
    about=None,
    export={"reminders_sent": _held_on},
    expire=_expire,
    purge=_purge,
    change_id=_change_id,
)

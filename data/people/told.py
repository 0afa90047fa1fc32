"""What a job has last told people about something, so that it says each thing once."""

from data.home.records import Records


def about(records: Records, topic: str) -> dict[str, str]:
    rows = records.rows("SELECT subject, what FROM told WHERE topic = ?", topic)
    return {row["subject"]: row["what"] for row in rows}


def was_told(records: Records, topic: str, subject: str) -> bool:
    return bool(records.value("SELECT 1 FROM told WHERE topic = ? AND subject = ?", topic, subject))


def of_employee(records: Records, employee_id: str) -> list[dict[str, str]]:
    """A subject that is about a person starts with their ID, alone or before a space."""
    sql = "SELECT topic, subject, what FROM told WHERE instr(subject || ' ', ? || ' ') = 1"
    return [dict(row) for row in records.rows(sql, employee_id)]


def is_news(records: Records, topic: str, subject: str, what: str) -> bool:
    """Note it as told. False if it had been."""
    sql = """INSERT INTO told VALUES (?, ?, ?)
             ON CONFLICT DO UPDATE SET what = excluded.what WHERE what != excluded.what"""
    return bool(records.run(sql, topic, subject, what))

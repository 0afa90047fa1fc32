"""The Slack accounts that act as HR because HRBOT_ADMINS names them.

One with no employee record gets a stand-in, which is in no table of staff, so no list, team or
count has it.
"""

from collections.abc import Collection, Mapping
from datetime import date

from data.home.company import NO_OFFICE
from data.home.records import Records
from data.people.employee import Employee
from data.privacy import every_table
from data.privacy.register import FORMER, KEPT, Person, personal_table

PREFIX = "slack:"  # A stand-in's ID is this and the Slack ID, as a command's user is "cli:…".


def appoint(records: Records, slack_user_ids: Collection[str]) -> None:
    """Make these the admins, and nobody else."""
    before = named(records)
    for slack_user_id in before:
        if slack_user_id not in slack_user_ids:
            records.run("UPDATE admins SET is_named = 0 WHERE slack_user_id = ?", slack_user_id)
            records.audit("hrbot", "admin_removed", None, slack_user_id)
    for slack_user_id in slack_user_ids:
        if slack_user_id not in before:
            sql = "INSERT INTO admins VALUES (?, NULL, 1) ON CONFLICT DO UPDATE SET is_named = 1"
            records.run(sql, slack_user_id)
            records.audit("hrbot", "admin_added", None, slack_user_id)
    if set(before) != set(slack_user_ids):
        records.mark_changed("slack_links")


def named(records: Records) -> list[str]:
    """All that the setting names, whether or not Slack would let them in."""
    sql = "SELECT slack_user_id FROM admins WHERE is_named ORDER BY slack_user_id"
    return [row["slack_user_id"] for row in records.rows(sql)]


def active(records: Records) -> list[str]:
    """Those who are full members of the workspace: no guest, bot or deactivated account."""
    sql = """SELECT slack_user_id FROM admins CROSS JOIN slack_accounts USING (slack_user_id)
             WHERE is_named AND is_member ORDER BY slack_user_id"""
    return [row["slack_user_id"] for row in records.rows(sql)]


def lacking_a_name(records: Records) -> list[str]:
    sql = "SELECT slack_user_id FROM admins WHERE is_named AND name IS NULL"
    return [row["slack_user_id"] for row in records.rows(sql)]


def note_name(records: Records, slack_user_id: str, name: str) -> None:
    records.run("UPDATE admins SET name = ? WHERE slack_user_id = ?", name, slack_user_id)


def hand_over(records: Records, links: Mapping[str, str]) -> None:
    """Given employee IDs by Slack account: all that an admin did with no record is now theirs.
    The audit trail keeps the account, or taking a colleague's record would shift the blame."""
    for row in records.rows("SELECT slack_user_id FROM admins"):
        if employee_id := links.get(row["slack_user_id"]):
            every_table.change_id(
                records, old=PREFIX + row["slack_user_id"], new=employee_id, except_in="audit"
            )


def stand_in(records: Records, slack_user_id: str) -> Employee | None:
    """For anyone who is or once was an admin."""
    rows = records.rows("SELECT name FROM admins WHERE slack_user_id = ?", slack_user_id)
    if not rows:
        return None
    return Employee(
        employee_id=PREFIX + slack_user_id,
        name=rows[0]["name"] or slack_user_id,
        email="",
        office=NO_OFFICE,
        hire_date=date.min,
        slack_user_id=slack_user_id,
        has_record=False,
    )


def _purge(records: Records, person: Person) -> None:
    if records.run("DELETE FROM admins WHERE slack_user_id = ?", person.slack_user_id):
        every_table.change_id(records, old=f"{PREFIX}{person.slack_user_id}", new=FORMER)


personal_table("admins", about="slack_user_id", expire=KEPT, forget=KEPT, purge=_purge)

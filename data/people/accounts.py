"""Which Slack account is which employee. An address matches once; after that the ID is pinned."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Literal

from data import people
from data.home.records import Records
from data.home.rows import select
from data.language.words import Refusal
from data.people import admins, relinks
from data.people.employee import Employee
from data.people.relinks import Relink
from data.privacy.register import KEPT, Person, personal_table


@dataclass(frozen=True, kw_only=True)
class Account:
    slack_user_id: str
    email: str
    is_member: bool  # A full, active, human member of this workspace.
    confirmed: bool  # By Slack, or by the setting that trusts every address.
    is_bot: bool = False
    needs_link: bool = False  # Its address has changed, or it was unlinked.


Reason = Literal["no_account", "not_a_member", "taken", "needs_link", "unconfirmed"]


def remember(records: Records, accounts: Iterable[Account]) -> None:
    """Store what Slack says. An account whose address changes is never matched by it again.

    A guest's or an outsider's address is not kept, unless the staff list has it anyway.
    """
    rows = [asdict(account) for account in accounts]
    records.db.conn.executemany(
        """
        INSERT INTO slack_accounts (slack_user_id, email, is_member, confirmed, is_bot)
        VALUES (:slack_user_id, :email, :is_member, :confirmed, :is_bot) ON CONFLICT DO UPDATE SET
            needs_link = needs_link OR (email != '' AND excluded.email NOT IN ('', email)),
            email = iif(excluded.email = '', email, excluded.email),
            is_member = excluded.is_member,
            confirmed = excluded.confirmed
        """,
        rows,
    )
    records.db.conn.executemany(
        """UPDATE slack_accounts SET email = '' WHERE slack_user_id = :slack_user_id
           AND NOT EXISTS (SELECT 1 FROM employees WHERE email = slack_accounts.email)""",
        [row for row in rows if not row["is_member"]],
    )


def matches(records: Records, slack_user_id: str | None = None) -> list[tuple[str, str]]:
    """The (employee, account) pairs that an address joins, and that are both still free."""
    one = "a.slack_user_id = ?2" if slack_user_id else "?2 IS NULL"
    return records.rows(
        f"""
        SELECT e.employee_id, a.slack_user_id
        FROM slack_accounts a CROSS JOIN employees e ON e.email = a.email
        WHERE {one} AND a.is_member AND a.confirmed AND NOT a.needs_link
          AND e.slack_user_id IS NULL AND (e.end_date IS NULL OR e.end_date >= ?1)
          AND NOT EXISTS (SELECT 1 FROM employees WHERE slack_user_id = a.slack_user_id)
        """,
        records.today().isoformat(),
        slack_user_id,
    )


def pin(records: Records, slack_user_id: str) -> None:
    if found := matches(records, slack_user_id):
        employee_id, _ = found[0]
        _set(records, people.get(records, employee_id), slack_user_id, actor="hrbot")


def begin_listing(records: Records) -> None:
    """Until the first list of members ends, nobody is taken to be missing from Slack."""
    if not any_known(records):
        records.run("INSERT OR IGNORE INTO first_listing VALUES (1)")


def end_listing(records: Records) -> None:
    if records.run("DELETE FROM first_listing"):
        records.mark_changed("slack_links")


def known(records: Records) -> list[Account]:
    return _select(records, "true")


def with_addresses(records: Records, addresses: list[str]) -> list[Account]:
    return _select(records, "email IN (SELECT value FROM json_each(?))", json.dumps(addresses))


def _select(records: Records, where: str, *values: object) -> list[Account]:
    sql = f"SELECT * FROM slack_accounts WHERE {where}"
    return select(records, Account, sql, *values)


def unmatched(records: Records, among: Iterable[Account]) -> dict[Reason, list[Employee]]:
    """The current employees whom none of these accounts can be matched to, by reason."""
    sql = "SELECT slack_user_id FROM employees WHERE slack_user_id IS NOT NULL"
    taken = {row["slack_user_id"] for row in records.rows(sql)}
    by_address = defaultdict(list)
    for account in among:
        by_address[account.email].append(account)
    found = defaultdict(list)
    for person in people.not_in_slack(records):
        if reason := _why_unmatched(by_address[person.email], taken):
            found[reason].append(person)
    return dict(found)


def _why_unmatched(with_their_address: list[Account], taken: set[str]) -> Reason | None:
    if not with_their_address:
        return "no_account"
    members = [account for account in with_their_address if account.is_member]
    if not members:
        return "not_a_member"
    free = [account for account in members if account.slack_user_id not in taken]
    if not free:
        return "taken"
    unchanged = [account for account in free if not account.needs_link]
    if not unchanged:
        return "needs_link"
    return None if any(account.confirmed for account in unchanged) else "unconfirmed"


def is_known(records: Records, slack_user_id: str) -> bool:
    return bool(records.rows("SELECT 1 FROM slack_accounts WHERE slack_user_id = ?", slack_user_id))


def is_bot(records: Records, slack_user_id: str) -> bool:
    sql = "SELECT is_bot FROM slack_accounts WHERE slack_user_id = ?"
    return bool(records.value(sql, slack_user_id))


def employee_for(records: Records, slack_user_id: str) -> Employee | None:
    """The current employee, or the admin with no record, whom this account speaks for."""
    employee = people.by_slack_id(records, slack_user_id) or admins.stand_in(records, slack_user_id)
    if employee is None or not people.has_access(records, employee):
        return None
    sql = "SELECT is_member FROM slack_accounts WHERE slack_user_id = ?"
    return employee if records.value(sql, slack_user_id) else None


def is_former_member(records: Records, slack_user_id: str | None) -> bool:
    sql = "SELECT 1 FROM slack_accounts WHERE slack_user_id = ? AND NOT is_member"
    return bool(records.value(sql, slack_user_id))


def count_members(records: Records) -> int:
    return int(records.value("SELECT count(*) FROM slack_accounts WHERE is_member"))


def any_known(records: Records) -> bool:
    """Whether Slack has told of any account yet."""
    return bool(records.value("SELECT 1 FROM slack_accounts LIMIT 1"))


def checked_id(text: str) -> str:
    if not re.fullmatch(r"[UW][A-Z0-9_]+", text):
        raise Refusal('"{text}" is not a Slack member ID, such as U012AB3CD.', text=text)
    return text


def link(records: Records, employee_id: str, slack_user_id: str | None, actor: str) -> None:
    """Set, move or remove a pin. The account that loses it is not matched again by itself."""
    employee = people.get(records, employee_id)
    if employee.employee_id != employee_id or not employee.has_record:
        raise Refusal(
            'No employee "{id}". Import employees first, or correct the ID.', id=employee_id
        )
    holder = people.by_slack_id(records, checked_id(slack_user_id)) if slack_user_id else None
    if holder != employee and actor in (employee_id, holder and holder.employee_id):
        # An admin who shed their record would still be HR, and could decide their own leave.
        raise Refusal("Please ask someone else in HR to change the link to your own account.")
    if holder and holder != employee:
        _set(records, holder, None, actor)
    if employee.slack_user_id != slack_user_id:
        sql = "UPDATE slack_accounts SET needs_link = 1 WHERE slack_user_id = ?"
        records.run(sql, employee.slack_user_id)
        _set(records, employee, slack_user_id, actor)


def _set(records: Records, employee: Employee, slack_user_id: str | None, actor: str) -> None:
    sql = "UPDATE employees SET slack_user_id = ? WHERE employee_id = ?"
    records.run(sql, slack_user_id, employee.employee_id)
    relink = Relink(employee_id=employee.employee_id, old=employee.slack_user_id, new=slack_user_id)
    relinks.follow(records, [relink], actor)


def _held_on(records: Records, person: Person) -> list[dict[str, object]]:
    sql = "SELECT * FROM slack_accounts WHERE slack_user_id = ?"
    return [dict(row) for row in records.rows(sql, person.slack_user_id)]


def _purge(records: Records, person: Person) -> None:
    """With any earlier account of theirs."""
    sql = """DELETE FROM slack_accounts WHERE slack_user_id = ?1 OR email = ?2 AND NOT EXISTS (
                 SELECT 1 FROM employees WHERE slack_user_id = slack_accounts.slack_user_id)"""
    records.run(sql, person.slack_user_id, person.email)


personal_table(
    "slack_accounts",
    about="slack_user_id",
    export={"slack_account": _held_on},
    expire=KEPT,
    forget=KEPT,
    purge=_purge,
)

"""What follows when an employee's Slack account changes: on their card, by a file or by address."""

from collections.abc import Sequence
from dataclasses import dataclass

from data import people
from data.home.records import Records
from data.language.words import Refusal, Text, in_each_language
from data.people import admins, notices
from data.people.employee import Employee
from data.people.notices import StoredNotice


@dataclass(frozen=True, slots=True, kw_only=True)
class Relink:
    employee_id: str
    old: str | None
    new: str | None


def follow(records: Records, relinks: Sequence[Relink], actor: str) -> None:
    """Once the records have the new accounts."""
    if not relinks:
        return
    records.audit_each(actor, map(_for_the_audit, relinks))
    admins.hand_over(records, {each.new: each.employee_id for each in relinks if each.new})
    for each in relinks:
        is_lost = each.old is not None and _is_in_use(records, each.old)
        if is_lost:
            _tell_the_old_account(records, each, actor)
        if each.employee_id in records.company.contacts:
            _follow_a_contact(records, each, actor, is_lost=is_lost)
    records.mark_changed("slack_links")


def restore_roles(records: Records, employee_id: str, actor: str) -> None:
    people.get(records, employee_id)
    moved_by, _ = _lapse_of(records, employee_id)
    mover = people.find(records, moved_by)
    if mover and mover.employee_id == actor:
        raise Refusal("You changed their Slack account, so someone else in HR must give this back.")
    records.run("UPDATE employees SET roles_lapsed = 0 WHERE employee_id = ?", employee_id)
    records.audit(actor, "roles_restored", employee_id)
    records.mark_changed("slack_links")


def was_moved_by(records: Records, person: Employee, actor: Employee) -> bool:
    """Whether the actor has taken from them an account that is still in use."""
    sql = "SELECT actor, detail FROM audit WHERE employee_id = ? AND action GLOB 'slack_*linked'"
    for row in records.rows(sql, person.employee_id):
        _, _, old = row["detail"].removesuffix(")").partition("(was ")
        is_lost = old != person.slack_user_id and _is_in_use(records, old)
        if is_lost and people.find(records, row["actor"]) == actor:
            return True
    return False


def _for_the_audit(relink: Relink) -> tuple[str, str, str]:
    action = "slack_linked" if relink.new else "slack_unlinked"
    detail = [relink.new, relink.old and f"(was {relink.old})"]
    return action, relink.employee_id, " ".join(filter(None, detail))


def _is_in_use(records: Records, account: str) -> bool:
    sql = "SELECT is_member FROM slack_accounts WHERE slack_user_id = ?"
    return bool(records.value(sql, account))


def _tell_the_old_account(records: Records, relink: Relink, actor: str) -> None:
    by = people.find(records, actor)
    text = Text(
        "{by} has unlinked this Slack account from {name}'s record. No other account can read "
        "your chats with me, or your confidential messages. If you did not expect this, tell "
        "someone in HR whom you trust, or whoever runs hrbot.",
        by=by.name if by else Text("Whoever runs hrbot"),
        name=people.get(records, relink.employee_id).name,
    )
    notice = StoredNotice(
        employee_id=relink.employee_id, account=relink.old, text=in_each_language(text)
    )
    notices.add(records, notice)


def _follow_a_contact(records: Records, relink: Relink, actor: str, *, is_lost: bool) -> None:
    """The role stays with the account. Otherwise one person in HR could have new complaints sent
    to a spare account, under the contact's name."""
    _, with_the_role = _lapse_of(records, relink.employee_id)
    if with_the_role and with_the_role == relink.new:
        restore_roles(records, relink.employee_id, "hrbot")
    elif is_lost and not with_the_role and people.find(records, actor):  # Not for a command.
        sql = "UPDATE employees SET roles_lapsed = 1 WHERE employee_id = ?"
        records.run(sql, relink.employee_id)
        records.audit(actor, "roles_lapsed", relink.employee_id, relink.old or "")


def _lapse_of(records: Records, employee_id: str) -> tuple[str | None, str | None]:
    """Who took their account away, and which it was, if their role has lapsed for that."""
    rows = records.rows(
        """SELECT action, actor, detail FROM audit WHERE employee_id = ?
           AND action IN ('roles_lapsed', 'roles_restored') ORDER BY id DESC LIMIT 1""",
        employee_id,
    )
    if rows and rows[0]["action"] == "roles_lapsed":
        return rows[0]["actor"], rows[0]["detail"]
    return None, None

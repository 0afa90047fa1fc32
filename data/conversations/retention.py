"""Keeping less: what is deleted with time, and what goes when someone is forgotten."""

from dataclasses import asdict
from typing import Any, get_args

from data import conversations, people
from data.home.records import Records
from data.imports import exports
from data.leave import storage
from data.people import accounts
from data.support import cases

DAY = 86_400
# Slack stops sending an event again long before this, so its key is no longer needed.
INBOX_KEYS = DAY


def expire(records: Records) -> int:
    """Delete what has been kept long enough, and say how many rows that touched."""
    now = records.clock.now()
    old = now - records.company.data.conversation_days * DAY
    drafts = now - records.company.requests.draft_hours * 3600
    changed = conversations.erase_older(records, old)
    changed += storage.delete_dead_drafts(records, old)
    for sql, before in (
        ("DELETE FROM inbox WHERE outcome IS NOT NULL AND received_at < ?", now - INBOX_KEYS),
        ("DELETE FROM inbox WHERE received_at < ?", old),
        ("DELETE FROM outbox WHERE created_at < ?", old),
        ("DELETE FROM undelivered WHERE at < ?", old),
        ("DELETE FROM uploads WHERE created_at < ?", drafts),
        ("UPDATE posts SET answer = NULL WHERE answer IS NOT NULL AND created_at < ?", old),
        ("DELETE FROM cases WHERE status IN ('draft', 'discarded') AND changed_at < ?", drafts),
        ("DELETE FROM cases WHERE status = 'closed' AND changed_at < ?", old),
        ("UPDATE cases SET summary = NULL WHERE summary IS NOT NULL AND changed_at < ?", old),
    ):
        changed += records.run(sql, before)
    _drop_posts_of_deleted_cases(records)
    return changed


def clear(records: Records, employee_id: str, actor: str) -> int:
    """Erase a person's finished conversations, and say how many. Their leave records stay."""
    count = conversations.erase_of(records, employee_id)
    storage.erase_draft_notes(records, employee_id)
    for sql in (
        "UPDATE posts SET answer = NULL WHERE viewer = ?",
        "DELETE FROM cases WHERE employee_id = ? AND status IN ('draft', 'discarded', 'closed')",
    ):
        records.run(sql, employee_id)
    _drop_posts_of_deleted_cases(records)
    records.audit(actor, "conversations_erased", employee_id)
    return count


def forget(records: Records, employee_id: str, actor: str) -> int:
    """Clear them, and erase what is still in hand too: messages, and the text of open cases."""
    slack_user_id = people.get(records, employee_id).slack_user_id
    for sql in (
        "DELETE FROM outbox WHERE asker = ?",
        "DELETE FROM outbox WHERE post_id IN "
        "(SELECT id FROM posts WHERE viewer = ? AND answer NOT NULL)",
        "UPDATE cases SET summary = NULL WHERE employee_id = ?",
    ):
        records.run(sql, employee_id)
    records.run(
        """UPDATE inbox SET payload = NULL, outcome = 'forgotten'
           WHERE slack_user_id = ? AND kind = 'message' AND outcome IS NULL""",
        slack_user_id,
    )
    return clear(records, employee_id, actor)


def _drop_posts_of_deleted_cases(records: Records) -> None:
    """They would still say who raised the case."""
    records.run(
        """DELETE FROM posts WHERE id IN (SELECT post_id FROM post_cards
           WHERE kind = 'case' AND subject_id NOT IN (SELECT id FROM cases))"""
    )


def everything_on(records: Records, employee_id: str) -> dict[str, Any]:
    employee = people.get(records, employee_id)
    held: dict[str, Any] = {
        subject: exports.table(records, subject, employee_id).rows
        for subject in get_args(exports.Subject)
    }
    # What they did to other people's records is those people's data.
    for row in held["audit"]:
        if row["employee_id"] not in (employee_id, None):
            row.update(employee_id=None, detail="")
    held["leave_notes"] = storage.notes_of(records, employee_id)
    held["slack_account"] = accounts.as_stored(records, employee.slack_user_id)
    held["conversations"] = conversations.of_employee(records, employee_id)
    held["cases"] = [asdict(case) for case in cases.raised_by(records, employee_id)]
    return held

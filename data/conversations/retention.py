"""Keeping less: what is deleted with time, and what goes when someone is forgotten."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, get_args

from data import conversations, people
from data.approvals import delegations
from data.conversations import languages
from data.home.records import Records, optional_text
from data.imports import exports
from data.language.words import number
from data.leave import adjustments, storage
from data.leave.away import away_posts
from data.people import access, accounts, look_ups, told
from data.support import cases, replies
from data.sync import reports

DAY = 86_400
# Slack stops sending an event again long before this, so its key is no longer needed.
INBOX_KEYS = DAY
OWN_EXPORT = "my-hrbot-data.json"  # The name of the file that a person gets of their own data.


def expire(records: Records) -> int:
    """Delete what has been kept long enough, and say how many rows that touched.

    Waiting events and messages are left alone, as the clock may have jumped. Their queues give up
    after a number of tries.
    """
    now = records.clock.now()
    old = now - records.company.data.conversation_days * DAY
    drafts = now - records.company.requests.draft_hours * 3600
    changed = conversations.erase_older(records, old)
    changed += storage.delete_dead_drafts(records, old)
    changed += delegations.delete_dead_drafts(records, min(old, drafts))
    for sql, before in (
        ("DELETE FROM inbox WHERE outcome IS NOT NULL AND received_at < ?", now - INBOX_KEYS),
        ("DELETE FROM undelivered WHERE at < ?", old),
        ("DELETE FROM uploads WHERE created_at < ?", drafts),
        ("UPDATE posts SET answer = NULL WHERE answer IS NOT NULL AND created_at < ?", old),
        ("DELETE FROM cases WHERE status IN ('draft', 'discarded') AND changed_at < ?", drafts),
        ("DELETE FROM cases WHERE status = 'closed' AND changed_at < ?", old),
        ("UPDATE cases SET summary = NULL WHERE summary IS NOT NULL AND changed_at < ?", old),
        ("DELETE FROM case_replies WHERE status != 'sent' AND at < ?", drafts),
        (
            """UPDATE case_replies SET text = NULL WHERE text IS NOT NULL
               AND case_id IN (SELECT id FROM cases WHERE changed_at < ?)""",
            old,
        ),
    ):
        changed += records.run(sql, before)
    _drop_posts_of_deleted_cases(records)
    return changed


def clear(records: Records, employee_id: str, actor: str) -> int:
    """Erase a person's finished conversations, and say how many. Their leave records stay."""
    count = conversations.erase_of(records, employee_id)
    storage.erase_draft_notes(records, employee_id)
    _unqueue_cases(records, [c for c in cases.raised_by(records, employee_id) if not c.is_open])
    for reply in replies.written_by(records, employee_id):
        if reply.status != "sent":
            _unqueue_cards(records, "reply", reply.id)
    records.run(
        """DELETE FROM outbox WHERE method = 'files.upload' AND channel = ?
           AND json_extract(payload, '$.filename') = ?""",
        people.get(records, employee_id).slack_user_id,
        OWN_EXPORT,
    )
    for sql in (
        "UPDATE posts SET answer = NULL WHERE viewer = ?",
        "DELETE FROM cases WHERE employee_id = ? AND status IN ('draft', 'discarded', 'closed')",
        "DELETE FROM case_replies WHERE author = ? AND status != 'sent'",
    ):
        records.run(sql, employee_id)
    _drop_posts_of_deleted_cases(records)
    records.audit(actor, "conversations_erased", employee_id)
    return count


def forget(records: Records, employee_id: str, actor: str) -> int:
    """Clear them, and erase what is still in hand too: messages, the text of open cases and
    their replies, and the replies that they wrote to others."""
    slack_user_id = people.get(records, employee_id).slack_user_id
    _unqueue_cases(records, cases.raised_by(records, employee_id))
    replied_to = {reply.case_id for reply in replies.written_by(records, employee_id)}
    _unqueue_cases(records, [cases.get(records, case_id) for case_id in replied_to])
    for sql in (
        "DELETE FROM held_notices WHERE employee_id = ?",
        "DELETE FROM outbox WHERE asker = ?",
        "DELETE FROM outbox WHERE post_id IN "
        "(SELECT id FROM posts WHERE viewer = ? AND answer NOT NULL)",
        "UPDATE cases SET summary = NULL WHERE employee_id = ?",
        """UPDATE case_replies SET text = NULL
           WHERE author = ?1 OR case_id IN (SELECT id FROM cases WHERE employee_id = ?1)""",
    ):
        records.run(sql, employee_id)
    records.run(
        """UPDATE inbox SET payload = NULL, has_signs = 0, lane = '', outcome = 'forgotten'
           WHERE slack_user_id = ? AND outcome IS NULL
           AND (kind = 'message' OR has_signs
                OR json_extract(payload, '$.action_id') IN ('case_write', 'case_reply'))""",
        slack_user_id,
    )
    return clear(records, employee_id, actor)


def _unqueue_cases(records: Records, erased: Sequence[cases.Case]) -> None:
    """Drop the waiting messages that have these cases' text. An open case stays on its recipients'
    Home tabs, which are drawn afresh when they are next opened."""
    for case in erased:
        _unqueue_cards(records, "case", case.id)
        for reply in replies.of_case(records, case.id):
            _unqueue_cards(records, "reply", reply.id)
    if any(case.status not in ("draft", "discarded") for case in erased):
        records.run("DELETE FROM outbox WHERE method = 'views.publish'")


def _unqueue_cards(records: Records, kind: str, subject_id: int) -> None:
    posts = "SELECT post_id FROM post_cards WHERE kind = ?1 AND subject_id = ?2"
    # The plain copy of a card that Slack refused is tied to it only by its lane.
    records.run(
        f"""DELETE FROM outbox WHERE post_id IN ({posts})
            OR (simplified AND post_id IS NULL
                AND lane IN (SELECT lane FROM posts WHERE id IN ({posts})))""",
        kind,
        subject_id,
    )


def _drop_posts_of_deleted_cases(records: Records) -> None:
    """They would still say who raised the case."""
    records.run(
        """DELETE FROM posts WHERE id IN (SELECT post_id FROM post_cards
           WHERE (kind = 'case' AND subject_id NOT IN (SELECT id FROM cases))
              OR (kind = 'reply' AND subject_id NOT IN (SELECT id FROM case_replies)))"""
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
    held["delegations"] = delegations.held_on(records, employee_id)
    held["who_is_out_posts"] = away_posts.held_on(records, employee_id)
    held["adjustments"] = [
        {
            "leave_type": each.leave_type,
            "days": number(each.days),
            "made_on": str(each.on),
            "expires": optional_text(each.expires),
            "reason": each.reason,
        }
        for each in adjustments.of_employee(records, employee_id)
    ]
    held["earlier_working_weeks"] = [
        {"until": str(until), "work_days": work_days} for until, work_days in employee.earlier_weeks
    ]
    held["reminders_sent"] = told.of_employee(records, employee_id)
    waiting = records.rows("SELECT text FROM held_notices WHERE employee_id = ?", employee_id)
    held["waiting_notices"] = [row["text"] for row in waiting]
    held["hr_system"] = reports.held_on(records, employee_id)
    held["slack_account"] = accounts.as_stored(records, employee.slack_user_id)
    held["access_ended_on"] = optional_text(access.ended_on(records, employee))
    held["looked_up_by"] = look_ups.as_stored(records, employee_id)
    held["conversations"] = conversations.of_employee(records, employee_id)
    held["chosen_language"] = languages.chosen(records, employee_id)
    held["case_replies"] = replies.held_on(records, employee_id)
    held["cases"] = [asdict(case) for case in cases.raised_by(records, employee_id)]
    return held

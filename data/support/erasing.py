"""What cases and their replies hold about people, and when it is erased. Age never erases an open
case, and nor can HR."""

from collections.abc import Iterable
from dataclasses import asdict
from functools import partial

from data.approvals import drafts
from data.home.records import Records
from data.privacy import messages
from data.privacy.register import FORMER, Person, personal_table
from data.support import cases, replies
from data.support.cases import Case


def clear_finished(records: Records, person: Person) -> None:
    """Their unsent replies, replies on requests, and those of their cases that are not open."""
    theirs = cases.raised_by(records, person.employee_id)
    _delete(records, [x for x in theirs if not x.is_open and cases.is_author(person, x)])
    _purge_replies(records, person)


def _delete(records: Records, finished: Iterable[Case]) -> None:
    for case in finished:
        _unqueue(records, case)
        records.run("DELETE FROM cases WHERE id = ?", case.id)
    _drop_posts(records)


def _delete_unsent_replies(records: Records, person: Person) -> None:
    for reply in replies.written_by(records, person.employee_id):
        if reply.status != "sent":
            messages.unqueue_cards(records, "reply", reply.id)
            records.run("DELETE FROM case_replies WHERE id = ?", reply.id)
    _drop_posts(records)


def _unqueue(records: Records, case: Case) -> None:
    """Drop the waiting messages that have its text. If it is open, it stays on the Home tab."""
    messages.unqueue_cards(records, "case", case.id)
    for reply in replies.of_case(records, case.id):
        messages.unqueue_cards(records, "reply", reply.id)
    if case.was_sent:
        messages.unqueue_home_tabs(records)


def _drop_posts(records: Records) -> None:
    """They would still say who raised the case."""
    messages.drop_posts_of_deleted(records, "case", table="cases")
    messages.drop_posts_of_deleted(records, "reply", table="case_replies")


def _expire(records: Records) -> None:
    drafts.delete_unsent("cases", since="changed_at")(records)
    sql = "DELETE FROM cases WHERE status = 'closed' AND changed_at < ?"
    records.run(sql, records.conversations_kept_since)
    # Once both its sides are purged, nobody can ever read it or send it again.
    sql = "DELETE FROM cases WHERE sensitive AND employee_id = ?1 AND recipients = json_array(?1)"
    records.run(sql, FORMER)
    _drop_posts(records)


def _expire_replies(records: Records) -> None:
    drafts.delete_unsent("case_replies", since="at")(records)
    sql = """DELETE FROM case_replies WHERE case_id IS NULL AND at < ? AND (
                 (SELECT status FROM leave WHERE id = leave_id) != 'pending'
                 OR (SELECT status FROM requests WHERE id = request_id) != 'waiting')"""
    records.run(sql, records.conversations_kept_since)
    _drop_posts(records)


def _forget(records: Records, person: Person) -> None:
    _delete(records, [x for x in cases.raised_by(records, person.employee_id) if not x.is_open])
    for case in cases.raised_by(records, person.employee_id):
        _unqueue(records, case)
        records.run("UPDATE cases SET summary = NULL WHERE id = ?", case.id)
        records.run("UPDATE case_replies SET text = NULL WHERE case_id = ?", case.id)


def _forget_replies(records: Records, person: Person) -> None:
    _delete_on_requests(records, person)
    for case_id in {reply.case_id for reply in replies.written_by(records, person.employee_id)}:
        _unqueue(records, cases.get(records, case_id))
    records.run("UPDATE case_replies SET text = NULL WHERE author = ?", person.employee_id)
    _delete_unsent_replies(records, person)


def _purge_replies(records: Records, person: Person) -> None:
    _delete_on_requests(records, person)
    _delete_unsent_replies(records, person)


def _delete_on_requests(records: Records, person: Person) -> None:
    """Those that they wrote, and those on their own leave and other requests."""
    sql = """SELECT r.id FROM case_replies r JOIN leave ON leave.id = leave_id
             WHERE ?1 IN (author, employee_id)
             UNION SELECT r.id FROM case_replies r JOIN requests q ON q.id = request_id
             WHERE ?1 IN (author, employee_id)"""
    for row in records.rows(sql, person.employee_id):
        messages.unqueue_cards(records, "reply", row["id"])
        records.run("DELETE FROM case_replies WHERE id = ?", row["id"])


def _replies_on(records: Records, person: Person, *, table: str) -> list[dict[str, object]]:
    """The table is `leave` or `requests`."""
    about, column = ("reference", "leave_id") if table == "leave" else ("kind", "request_id")
    drafted_by = messages.first_shown_to("reply", "r.id")
    sql = f"""SELECT {about}, author, text, r.status, datetime(at, 'unixepoch') AS at,
                     iif(r.status = 'sent', NULL, {drafted_by}) AS account
              FROM case_replies r JOIN {table} ON {table}.id = {column}
              WHERE author = ?1 OR (employee_id = ?1 AND r.status = 'sent') ORDER BY r.id"""
    return [dict(row) for row in records.rows(sql, person.employee_id)]


def _purge(records: Records, person: Person) -> None:
    _delete(records, [x for x in cases.raised_by(records, person.employee_id) if not x.is_open])
    for sql in (
        f"UPDATE cases SET account = '{FORMER}' WHERE employee_id = ?",
        "UPDATE cases SET status = 'open', owner = NULL WHERE status = 'taken' AND owner = ?",
    ):
        records.run(sql, person.employee_id)


def _cases_of(records: Records, person: Person) -> list[dict[str, object]]:
    theirs = cases.raised_by(records, person.employee_id)
    return [asdict(case) | {"account": case.only_for_account} for case in theirs]


def _replies_of(records: Records, person: Person) -> list[dict[str, object]]:
    """Those in their own cases, and those that they wrote. What they wrote as someone's
    confidential contact is about that person, and is left out."""
    drafted_by = messages.first_shown_to("reply", "r.id")
    sql = f"""SELECT case_id, author, text, r.status, datetime(at, 'unixepoch') AS at,
                    CASE WHEN c.sensitive THEN c.account
                         WHEN r.status != 'sent' THEN {drafted_by} END AS account
             FROM case_replies r JOIN cases c ON c.id = case_id
             WHERE (c.employee_id = ?1 AND (r.status = 'sent' OR author = ?1))
                OR (author = ?1 AND NOT c.sensitive)
             ORDER BY r.id"""
    return [dict(row) for row in records.rows(sql, person.employee_id)]


personal_table(
    "cases",
    about="employee_id",
    others=["owner", "account", "reader_account"],
    lists=["recipients"],
    export={"cases": _cases_of},
    expire=_expire,
    forget=_forget,
    purge=_purge,
)
personal_table(
    "case_replies",
    about="author",
    lists=["recipients"],
    export={
        "case_replies": _replies_of,
        "leave_replies": partial(_replies_on, table="leave"),
        "request_replies": partial(_replies_on, table="requests"),
    },
    expire=_expire_replies,
    forget=_forget_replies,
    purge=_purge_replies,
)

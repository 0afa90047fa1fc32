"""What the two sides of a case or a request write to each other.

No model sees any of it.
"""

import json
from dataclasses import dataclass, replace
from typing import Literal

from data import people
from data.approvals import drafts
from data.home.records import Records
from data.home.rows import select
from data.language.words import Refusal
from data.people.employee import Employee
from data.support import cases
from data.support.attachments import CLIP, Attachment, Files, with_their_names
from data.support.cases import LONGEST, Case


@dataclass(frozen=True, kw_only=True)
class Reply:
    id: int
    case_id: int = 0
    leave_id: int = 0  # In place of a case.
    request_id: int = 0  # In place of a case or leave.
    recipients: tuple[str, ...] = ()  # Of one that is not on a case.
    files: tuple[Attachment, ...] = ()  # Of a draft.
    author: str
    text: str | None  # None once erased.
    status: Literal["draft", "discarded", "sent"]
    at: float
    kept_as: int | None  # The saved answer that was made of it.


def get(records: Records, reply_id: int) -> Reply:
    if found := _select(records, "id = ?", reply_id):
        return found[0]
    raise Refusal("That request no longer exists.")


def of_case(records: Records, case_id: int) -> list[Reply]:
    """Drafts too."""
    return _select(records, "case_id = ?", case_id)


def sent_in(records: Records, case_id: int) -> list[Reply]:
    return _select(records, "case_id = ? AND status = 'sent'", case_id)


def on_request(records: Records, request_id: int) -> list[Reply]:
    return _select(records, "request_id = ? AND status = 'sent'", request_id)


def has_files(records: Records, request_id: int, author: Employee) -> bool:
    sent = on_request(records, request_id)
    return any(x.author == author.employee_id and CLIP in (x.text or "") for x in sent)


def written_by(records: Records, employee_id: str) -> list[Reply]:
    return _select(records, "author = ?", employee_id)


def case_to_reply_to(records: Records, person: Employee, case_id: int) -> Case:
    case = cases.get(records, case_id)
    if not cases.is_a_side(records, person, case):
        raise Refusal("This request is no longer with you.")
    if case.status == "closed":
        raise Refusal("This matter has been closed, so nothing more can be sent in it.")
    if not case.is_open:
        raise Refusal("That message has not been sent.")
    if not readers(records, case, person.employee_id):
        raise Refusal("I can no longer reach the other person, so nothing can be sent.")
    return case


def readers(records: Records, case: Case, author: str) -> list[Employee]:
    """Who is told of a reply: the asker, or whoever has the case, or else all who could take it."""
    if author != case.employee_id:
        return cases.author_to_tell(records, case)
    candidates = people.hr_people(records)
    if case.sensitive:
        candidates = [people.get(records, each) for each in case.recipients]
    able = [
        person
        for person in candidates
        if cases.may_handle(records, person, case) and people.is_reachable(records, person)
    ]
    owner = people.find(records, case.owner)
    return [owner] if owner and owner in able else able


def draft(records: Records, author: Employee, case_id: int, text: str, files: Files = ()) -> Reply:
    case_to_reply_to(records, author, case_id)
    return _keep_draft(records, author, text, files, case_id=case_id)


def draft_to(
    records: Records, author: Employee, text: str, files: Files, to: list[Employee], **about: int
) -> Reply:
    """It is `about` a `leave_id` or a `request_id`."""
    recipients = json.dumps([person.employee_id for person in to])
    return _keep_draft(records, author, text, files, recipients=recipients, **about)


def send(records: Records, actor: Employee, reply_id: int) -> Reply:
    case = case_to_reply_to(records, actor, _own_draft(records, actor, reply_id).case_id)
    reply = mark_sent(records, actor, reply_id)
    cases.note_reply(records, actor, case)
    return reply


def mark_sent(records: Records, actor: Employee, reply_id: int) -> Reply:
    """What it gives still has the files, for delivering them."""
    reply, now = _own_draft(records, actor, reply_id), records.clock.now()
    drafts.require_fresh(records, reply.at)
    records.update("case_replies", reply.id, {"status": "sent", "at": now, "files": None})
    return replace(reply, status="sent", at=now)


def discard(records: Records, actor: Employee, reply_id: int) -> None:
    reply = _own_draft(records, actor, reply_id)
    records.update("case_replies", reply.id, {"status": "discarded", "text": None, "files": None})


def note_kept(records: Records, reply: Reply, answer_id: int) -> None:
    records.update("case_replies", reply.id, {"kept_as": answer_id})


def source_of(records: Records, answer_id: int) -> Reply | None:
    """The reply that a saved answer was made of, for as long as its case is kept."""
    return next(iter(_select(records, "kept_as = ?", answer_id)), None)


def _keep_draft(
    records: Records, author: Employee, text: str, files: Files, **about: object
) -> Reply:
    text = with_their_names(text, files)
    if not 0 < len(text) <= LONGEST:
        raise Refusal("A reply must have between 1 and {n} characters.", n=LONGEST)
    row = {"author": author.employee_id, "text": text, "at": records.clock.now()}
    row["files"] = json.dumps(files)
    return get(records, records.insert("case_replies", status="draft", **row, **about))


def _own_draft(records: Records, actor: Employee, reply_id: int) -> Reply:
    reply = get(records, reply_id)
    drafts.require_own(actor, author=reply.author, status=reply.status)
    return reply


def _select(records: Records, where: str, *values: object) -> list[Reply]:
    sql = f"SELECT * FROM case_replies WHERE {where} ORDER BY at, id"
    return select(records, Reply, sql, *values)

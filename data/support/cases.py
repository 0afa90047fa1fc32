"""Questions handed over to a person. Nothing leaves until its author has seen where it will go."""

import json
from collections.abc import Set
from dataclasses import dataclass, replace
from typing import Literal

from data import people, support
from data.approvals import deciders, drafts
from data.home.records import Records
from data.home.rows import insert, select
from data.language.words import Refusal
from data.people.employee import Employee
from data.privacy.register import Person
from data.support.attachments import Attachment, Files, with_their_names
from data.support.signs import Signs

LONGEST = 2000

Status = Literal["draft", "discarded", "open", "taken", "closed"]


@dataclass(frozen=True, kw_only=True)
class Case:
    employee_id: str
    summary: str | None  # None once erased.
    sensitive: bool
    recipients: tuple[str, ...]  # Empty in a confidential draft, until its author has chosen.
    channel: str  # HR's private channel, if it goes there and not to each recipient.
    status: Status = "draft"
    owner: str | None = None
    changed_at: float = 0
    # The Slack accounts of its author and of a confidential one's reader. HR can link another
    # account to either person, which must not read it. None until that person has one.
    account: str | None = None
    reader_account: str | None = None
    lost_its_reader: bool = False  # Its author has been told so.
    files: tuple[Attachment, ...] = ()  # Of a draft.
    id: int = 0

    @property
    def was_sent(self) -> bool:
        return self.status not in ("draft", "discarded")

    @property
    def only_for_account(self) -> str | None:
        """An ordinary case that was sent follows its author, as all of HR can read it anyway."""
        return self.account if self.sensitive or not self.was_sent else None

    @property
    def is_open(self) -> bool:
        return self.status in ("open", "taken")


def calls_for_confidence(records: Records, author: Employee, signs: Signs) -> bool:
    """Where there is no confidential contact, a false alarm must not cut someone off from HR."""
    return bool(signs.plain or (signs and support.contacts(records, author)))


def draft(
    records: Records,
    author: Employee,
    summary: str,
    *,
    sensitive: bool,
    named: Set[str] = frozenset(),
    files: Files = (),
) -> Case:
    """A sensitive case is not addressed to anyone whom its summary names, or who is `named` around
    it. Its author may still choose them."""
    summary = with_their_names(summary, files)
    if not 0 < len(summary) <= LONGEST:
        raise Refusal("A message for HR must have between 1 and {n} characters.", n=LONGEST)
    to = (
        possible_readers(records, author)
        if sensitive
        else deciders.hr_decides(records, author).people
    )
    if not to:
        raise Refusal("Nobody is set up to receive this here. Please contact HR directly.")
    if sensitive:
        barred = {*named, *support.named_in(records, author, summary)}
        to = [person for person in to if person.employee_id not in barred][:1]
    return Case(
        employee_id=author.employee_id,
        account=author.slack_user_id,
        summary=summary,
        files=tuple(files),
        sensitive=sensitive,
        recipients=tuple(person.employee_id for person in to),
        reader_account=to[0].slack_user_id if sensitive and to else None,
        channel="" if sensitive else records.company.hr.channel,
    )


def possible_readers(records: Records, author: Employee) -> list[Employee]:
    """Of a confidential case."""
    return [x for x in support.contacts(records, author) if people.is_reachable(records, x)]


def keep_draft(records: Records, case: Case) -> Case:
    return get(records, insert(records, "cases", replace(case, changed_at=records.clock.now())))


def get(records: Records, case_id: int) -> Case:
    if found := _select(records, "id = ?", case_id):
        return found[0]
    raise Refusal("That request no longer exists.")


def raised_by(records: Records, employee_id: str) -> list[Case]:
    return _select(records, "employee_id = ?", employee_id)


def unclosed(records: Records) -> list[Case]:
    return _select(records, "status IN ('open', 'taken')")


def send(records: Records, actor: Employee, case_id: int) -> Case:
    case = _own_draft(records, actor, case_id)
    drafts.require_fresh(records, case.changed_at)
    if not case.recipients:
        raise Refusal("Choose who gets it first.")
    if not _still_goes_where_it_said(records, actor, case):
        raise Refusal("Who would receive this has changed, so nothing was sent. Please ask again.")
    return _change(records, actor, replace(case, status="open"))


def choose_reader(records: Records, actor: Employee, case_id: int, reader_id: str) -> Case:
    return _addressed_to(records, actor, _own_draft(records, actor, case_id), reader_id)


def send_again(records: Records, actor: Employee, case_id: int, reader_id: str) -> Case:
    """A confidential case that nobody can read any longer, with its replies."""
    case = get(records, case_id)
    if not (is_author(actor, case) and has_no_reader(records, case)):
        raise Refusal("That request has already been dealt with.")
    case = _addressed_to(records, actor, case, reader_id)
    return _change(records, actor, replace(case, status="open", owner=None))


def discard(records: Records, actor: Employee, case_id: int) -> Case:
    case = replace(_own_draft(records, actor, case_id), status="discarded", summary=None)
    return _change(records, actor, case)


def is_author(person: Person, case: Case) -> bool:
    has_the_account = case.only_for_account in (None, person.slack_user_id)
    return person.employee_id == case.employee_id and has_the_account


def may_handle(records: Records, person: Employee, case: Case) -> bool:
    if not case.was_sent or person.employee_id == case.employee_id:
        return False
    return (
        _is_its_reader(records, person, case) if case.sensitive else people.is_hr(records, person)
    )


def is_a_side(records: Records, person: Employee, case: Case) -> bool:
    return is_author(person, case) or may_handle(records, person, case)


def author_to_tell(records: Records, case: Case) -> list[Employee]:
    """Nobody, if they cannot be reached at the account that wrote it."""
    author = people.get(records, case.employee_id)
    return [author] if is_author(author, case) and people.is_reachable(records, author) else []


def has_no_reader(records: Records, case: Case) -> bool:
    """An ordinary case is for whoever is in HR, so only a confidential one can lose its reader."""
    return case.sensitive and case.is_open and not _reader_can_be_reached(records, case)


def author_must_hear(records: Records, case: Case) -> bool:
    return has_no_reader(records, case) and bool(author_to_tell(records, case))


def note_reader(records: Records, case: Case) -> None:
    """Bring up to date what is stored about a confidential case's reader."""
    reader = people.get(records, case.recipients[0])
    changes = {
        "lost_its_reader": author_must_hear(records, case),
        "reader_account": case.reader_account or reader.slack_user_id,
    }
    records.update("cases", case.id, changes)


def open_for(records: Records, person: Employee) -> list[Case]:
    return [case for case in unclosed(records) if may_handle(records, person, case)]


def take(records: Records, actor: Employee, case_id: int) -> Case:
    case = _theirs(records, actor, case_id, ("open",))
    return _change(records, actor, replace(case, status="taken", owner=actor.employee_id))


def close(records: Records, actor: Employee, case_id: int) -> Case:
    """Its author can, once nobody else is left to."""
    case = get(records, case_id)
    if not (is_author(actor, case) and has_no_reader(records, case)):
        case = _theirs(records, actor, case_id, ("open", "taken"))
    summary = None if case.sensitive else case.summary
    if case.sensitive:
        records.run("UPDATE case_replies SET text = NULL WHERE case_id = ?", case.id)
    return _change(
        records, actor, replace(case, status="closed", owner=actor.employee_id, summary=summary)
    )


def note_reply(records: Records, author: Employee, case: Case) -> None:
    """Whoever last replied to the asker has the case."""
    if author.employee_id != case.employee_id:
        case = replace(case, status="taken", owner=author.employee_id)
    _change(records, author, case, audited_as="case_replied")


def _is_its_reader(records: Records, person: Employee, case: Case) -> bool:
    who = person.employee_id
    if who not in case.recipients or case.reader_account not in (None, person.slack_user_id):
        return False
    is_a_contact = who in records.company.contacts and people.role_holder(records, who) is not None
    return is_a_contact and who != people.get(records, case.employee_id).manager_id


def _reader_can_be_reached(records: Records, case: Case) -> bool:
    readers = [people.get(records, each) for each in case.recipients]
    return any(
        _is_its_reader(records, x, case) and people.is_reachable(records, x) for x in readers
    )


def _addressed_to(records: Records, author: Employee, case: Case, reader_id: str) -> Case:
    chosen = [x for x in possible_readers(records, author) if x.employee_id == reader_id]
    if not (case.sensitive and chosen):
        raise Refusal("Who would receive this has changed, so nothing was sent. Please ask again.")
    changes = {
        "recipients": json.dumps([reader_id]),
        "reader_account": chosen[0].slack_user_id,
        "lost_its_reader": False,
    }
    records.update("cases", case.id, changes)
    return get(records, case.id)


def _still_goes_where_it_said(records: Records, author: Employee, case: Case) -> bool:
    if case.sensitive:
        return _reader_can_be_reached(records, case)
    now = draft(records, author, case.summary or "", sensitive=False)
    return (now.recipients, now.channel) == (case.recipients, case.channel)


def _own_draft(records: Records, actor: Employee, case_id: int) -> Case:
    case = get(records, case_id)
    drafts.require_own(actor, author=case.employee_id, status=case.status)
    if not is_author(actor, case):
        raise Refusal("Only the person who wrote this can do that.")
    return case


def _theirs(records: Records, actor: Employee, case_id: int, statuses: tuple[Status, ...]) -> Case:
    case = get(records, case_id)
    if not may_handle(records, actor, case):
        raise Refusal("That request is not yours to decide.")
    if case.status not in statuses:
        raise Refusal("That request has already been dealt with.")
    return case


def _change(records: Records, actor: Employee, case: Case, *, audited_as: str = "") -> Case:
    changes = {
        "status": case.status,
        "owner": case.owner,
        "summary": case.summary,
        "files": None,
        "changed_at": records.clock.now(),
    }
    records.update("cases", case.id, changes)
    if case.status == "discarded":
        return case
    action = audited_as or f"case_{case.status}"
    if case.sensitive:
        records.audit("confidential", action, None, f"case {case.id}")  # Not in HR's copy.
    else:
        records.audit(actor.employee_id, action, case.employee_id)
    return case


def _select(records: Records, where: str, *values: object) -> list[Case]:
    sql = f"SELECT * FROM cases WHERE {where} ORDER BY id"
    return select(records, Case, sql, *values)

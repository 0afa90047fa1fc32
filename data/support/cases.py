"""Questions handed over to a person. Nothing leaves until its author has seen where it will go."""

import json
from collections.abc import Set
from dataclasses import dataclass, replace
from typing import Literal

from data import people, support
from data.approvals import drafts
from data.home.records import Records
from data.home.rows import select
from data.language.words import Refusal
from data.people.employee import Employee
from data.support.signs import Signs

LONGEST = 2000

Status = Literal["draft", "discarded", "open", "taken", "closed"]


@dataclass(frozen=True, kw_only=True)
class Case:
    employee_id: str
    summary: str | None  # None once erased.
    sensitive: bool
    recipients: tuple[str, ...]
    channel: str  # HR's private channel, if it goes there and not to each recipient.
    status: Status = "draft"
    owner: str | None = None
    changed_at: float = 0
    id: int = 0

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
) -> Case:
    """A sensitive case goes to nobody whom its summary names, or who is `named` around it."""
    if not 0 < len(summary.strip()) <= LONGEST:
        raise Refusal("A message for HR must have between 1 and {n} characters.", n=LONGEST)
    if sensitive:
        barred = {*named, *support.named_in(records, author, summary)}
        allowed = [c for c in support.contacts(records, author) if c.employee_id not in barred]
        to = [person for person in allowed if people.is_reachable(records, person)][:1]
    else:
        others = [p for p in people.hr_people(records) if p.employee_id != author.employee_id]
        to = [person for person in others if people.is_reachable(records, person)]
    if not to:
        raise Refusal("Nobody is set up to receive this here. Please contact HR directly.")
    channel = "" if sensitive else records.company.hr.channel
    return Case(
        employee_id=author.employee_id,
        summary=summary.strip(),
        sensitive=sensitive,
        recipients=tuple(person.employee_id for person in to),
        channel=channel,
    )


def keep_draft(records: Records, case: Case) -> Case:
    case_id = records.insert(
        "cases",
        employee_id=case.employee_id,
        summary=case.summary,
        sensitive=case.sensitive,
        recipients=json.dumps(case.recipients),
        channel=case.channel,
        status="draft",
        changed_at=records.clock.now(),
    )
    return get(records, case_id)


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
    if not _still_goes_where_it_said(records, actor, case):
        raise Refusal("Who would receive this has changed, so nothing was sent. Please ask again.")
    return _change(records, actor, replace(case, status="open"))


def discard(records: Records, actor: Employee, case_id: int) -> Case:
    case = replace(_own_draft(records, actor, case_id), status="discarded", summary=None)
    return _change(records, actor, case)


def may_handle(records: Records, person: Employee, case: Case) -> bool:
    if case.status in ("draft", "discarded") or person.employee_id == case.employee_id:
        return False
    if not case.sensitive:
        return people.is_hr(records, person)
    contacts = support.contacts(records, people.get(records, case.employee_id))
    is_still_a_contact = any(each.employee_id == person.employee_id for each in contacts)
    return is_still_a_contact and person.employee_id in case.recipients


def is_a_side(records: Records, person: Employee, case: Case) -> bool:
    return person.employee_id == case.employee_id or may_handle(records, person, case)


def open_for(records: Records, person: Employee) -> list[Case]:
    return [case for case in unclosed(records) if may_handle(records, person, case)]


def take(records: Records, actor: Employee, case_id: int) -> Case:
    case = _theirs(records, actor, case_id, ("open",))
    return _change(records, actor, replace(case, status="taken", owner=actor.employee_id))


def close(records: Records, actor: Employee, case_id: int) -> Case:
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


def _still_goes_where_it_said(records: Records, author: Employee, case: Case) -> bool:
    if case.sensitive:
        # Not drafted again: a contact may have been passed over for words that were not kept.
        reachable = (
            c for c in support.contacts(records, author) if people.is_reachable(records, c)
        )
        return set(case.recipients) <= {contact.employee_id for contact in reachable}
    now = draft(records, author, case.summary or "", sensitive=False)
    return (now.recipients, now.channel) == (case.recipients, case.channel)


def _own_draft(records: Records, actor: Employee, case_id: int) -> Case:
    case = get(records, case_id)
    drafts.require_own(actor, author=case.employee_id, status=case.status)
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
        "changed_at": records.clock.now(),
    }
    records.db.table("cases").update(case.id, changes)
    if case.status == "discarded":
        return case
    action, detail = audited_as or f"case_{case.status}", f"case {case.id}"
    if case.sensitive:
        # All of HR can read the audit trail, so it does not say who raised the case.
        records.audit("confidential", action, None, detail)
    else:
        records.audit(actor.employee_id, action, case.employee_id, detail)
    return case


def _select(records: Records, where: str, *values: object) -> list[Case]:
    sql = f"SELECT * FROM cases WHERE {where} ORDER BY id"
    return select(records, Case, sql, *values)

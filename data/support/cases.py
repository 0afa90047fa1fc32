"""Questions handed over to a person. Nothing leaves until its author has seen where it will go."""

import json
from dataclasses import dataclass, replace
from typing import Literal

from data import people, support
from data.home.records import Records
from data.language.words import Refusal
from data.people.employee import Employee
from data.support import signs

LONGEST = 2000

Status = Literal["draft", "discarded", "open", "taken", "closed"]


@dataclass(frozen=True)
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


def draft(records: Records, author: Employee, summary: str, *, sensitive: bool) -> Case:
    if not 0 < len(summary.strip()) <= LONGEST:
        raise Refusal("A message for HR must have between 1 and {n} characters.", n=LONGEST)
    sensitive = sensitive or signs.topic_of(summary) is not None
    if sensitive:
        # Someone who is named in a complaint should not be the one to receive it.
        named = [c for c in support.contacts(records, author) if not support.names(summary, c)]
        to = [person for person in named if people.is_reachable(records, person)][:1]
    else:
        others = [p for p in people.hr_people(records) if p.employee_id != author.employee_id]
        to = [person for person in others if people.is_reachable(records, person)]
    if not to:
        raise Refusal("Nobody is set up to receive this here. Please contact HR directly.")
    channel = "" if sensitive else records.company.hr.channel
    return Case(
        author.employee_id, summary.strip(), sensitive, tuple(p.employee_id for p in to), channel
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


def select(records: Records, where: str, *values: object) -> list[Case]:
    return [
        Case(who, summary, bool(sensitive), tuple(json.loads(to)), channel, status, owner, at, i)
        for i, who, summary, sensitive, to, channel, status, owner, at
        in records.rows(f"SELECT * FROM cases WHERE {where} ORDER BY id", *values)
    ]  # fmt: skip


def get(records: Records, case_id: int) -> Case:
    for case in select(records, "id = ?", case_id):
        return case
    raise Refusal("That request no longer exists.")


def send(records: Records, actor: Employee, case_id: int) -> Case:
    case = _own_draft(records, actor, case_id)
    age = records.clock.now() - case.changed_at
    if case.summary is None or age > records.company.requests.draft_hours * 3600:
        raise Refusal("That draft has expired. Please ask again.")
    now = draft(records, actor, case.summary, sensitive=case.sensitive)
    if (now.recipients, now.channel) != (case.recipients, case.channel):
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
    return person.employee_id in case.recipients and person.employee_id in {
        c.employee_id for c in contacts
    }


def open_for(records: Records, person: Employee) -> list[Case]:
    unclosed = select(records, "status IN ('open', 'taken')")
    return [case for case in unclosed if may_handle(records, person, case)]


def take(records: Records, actor: Employee, case_id: int) -> Case:
    case = _theirs(records, actor, case_id, ("open",))
    return _change(records, actor, replace(case, status="taken", owner=actor.employee_id))


def close(records: Records, actor: Employee, case_id: int) -> Case:
    case = _theirs(records, actor, case_id, ("open", "taken"))
    summary = None if case.sensitive else case.summary
    return _change(
        records, actor, replace(case, status="closed", owner=actor.employee_id, summary=summary)
    )


def _own_draft(records: Records, actor: Employee, case_id: int) -> Case:
    case = get(records, case_id)
    if case.employee_id != actor.employee_id:
        raise Refusal("Only the person who wrote this can do that.")
    if case.status != "draft":
        raise Refusal("That request has already been dealt with.")
    return case


def _theirs(records: Records, actor: Employee, case_id: int, statuses: tuple[Status, ...]) -> Case:
    case = get(records, case_id)
    if not may_handle(records, actor, case):
        raise Refusal("That request is not yours to decide.")
    if case.status not in statuses:
        raise Refusal("That request has already been dealt with.")
    return case


def _change(records: Records, actor: Employee, case: Case) -> Case:
    records.run(
        "UPDATE cases SET status = ?, owner = ?, summary = ?, changed_at = ? WHERE id = ?",
        case.status, case.owner, case.summary, records.clock.now(), case.id,
    )  # fmt: skip
    if case.status != "discarded":
        # All of HR can read the audit trail, so it does not say who raised a sensitive case.
        who = ("confidential", None) if case.sensitive else (actor.employee_id, case.employee_id)
        records.audit(who[0], f"case_{case.status}", who[1], f"case {case.id}")
    return case

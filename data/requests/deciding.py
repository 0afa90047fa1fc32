"""Sending, deciding and cancelling a request, each with its effect.

`bot/ui/requests/rights.py` says who may.
"""

from dataclasses import replace

from data import people
from data.approvals import drafts
from data.home.records import Records
from data.language.words import Refusal, say
from data.leave.away import elsewhere
from data.leave.calendar import DAY
from data.people.employee import Employee
from data.requests import drafting, overtime, storage
from data.requests.storage import Request


def send(records: Records, author: Employee, request_id: int) -> Request:
    draft = drafting.own_draft(records, author, request_id)
    drafts.require_fresh(records, draft.changed_at)
    if not drafting.is_complete(records, author, draft):
        raise Refusal("Please fill in the form first.")
    request = drafting.checked(records, author, draft)
    if request.route == "manager" and draft.route != "manager":
        raise Refusal("Who would receive this has changed, so nothing was sent. Please ask again.")
    request = replace(request, status="waiting", sent_on=records.today(author.office))
    return _keep(records, author, request, "request_sent")


def discard(records: Records, author: Employee, request_id: int) -> None:
    draft = drafting.own_draft(records, author, request_id)
    storage.save(records, replace(draft, status="discarded", answers=()))


def approve(records: Records, decider: Employee | None, request: Request) -> Request:
    """With no decider, it needed none."""
    person = people.get(records, request.employee_id)
    if request.does == "overtime":
        request = overtime.grant(records, person, request)
    elif request.does == "elsewhere":
        elsewhere.add(records, person.employee_id, *request.dates)
    request = replace(
        request,
        status="approved",
        decided_by=decider.employee_id if decider else None,
        decided_on=records.today(person.office),
    )
    return _keep(records, decider, request, "request_approved")


def decline(records: Records, decider: Employee, request: Request, reason: str) -> Request:
    request = replace(
        request,
        status="declined",
        decided_by=decider.employee_id,
        decided_on=records.today(decider.office),
        reason=drafts.check_note(reason),
    )
    return _keep(records, decider, request, "request_declined")


def cancel(records: Records, actor: Employee, request: Request) -> Request:
    """Days that its author has already spent elsewhere stay, as they count towards the year."""
    person = people.get(records, request.employee_id)
    if request.status == "approved" and request.does == "overtime":
        overtime.take_back(records, person, request)
    if request.status == "approved" and request.does == "elsewhere":
        start, _ = request.dates
        yesterday = records.today(person.office) - DAY
        elsewhere.remove(records, person.employee_id, start)
        if actor.employee_id == person.employee_id and start <= yesterday:
            elsewhere.add(records, person.employee_id, start, yesterday)
            return _keep(records, actor, replace(request, end=yesterday), "request_shortened")
    return _keep(records, actor, replace(request, status="cancelled"), "request_cancelled")


def _keep(records: Records, actor: Employee | None, request: Request, action: str) -> Request:
    storage.save(records, request)
    detail = f"{say(request.names, 'en')} (R{request.id})"
    records.audit(actor.employee_id if actor else "hrbot", action, request.employee_id, detail)
    return request

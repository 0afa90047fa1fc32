"""Sending, deciding and cancelling a request. `bot/ui/requests/rights.py` says who may."""

from dataclasses import replace

from data import people
from data.approvals import drafts
from data.home.records import Records
from data.language.words import Refusal, say
from data.people.employee import Employee
from data.requests import drafting, overtime, storage
from data.requests.storage import Request


def send(records: Records, author: Employee, request_id: int) -> Request:
    draft = drafting.own_draft(records, author, request_id)
    drafts.require_fresh(records, draft.changed_at)
    if not drafting.is_complete(records, author, draft):
        raise Refusal("Please fill in the form first.")
    request = drafting.checked(records, author, draft)
    if request.route == "manager" and draft.route != "manager":  # Its form said only HR reads it.
        raise Refusal("Who would receive this has changed, so nothing was sent. Please ask again.")
    request = replace(request, status="waiting", sent_on=records.today(author.office))
    return _keep(records, author.employee_id, request, "request_sent")


def approve(records: Records, decider: Employee | None, request: Request) -> Request:
    """With no decider, it needed none."""
    person = people.get(records, request.employee_id)
    by = decider.employee_id if decider else None
    if request.does == "overtime":
        request = overtime.grant(records, person, request)
    today = records.today(person.office)
    request = replace(request, status="approved", decided_by=by, decided_on=today)
    return _keep(records, by or "hrbot", request, "request_approved")


def decline(records: Records, decider: Employee, request: Request, reason: str) -> Request:
    by, today = decider.employee_id, records.today(decider.office)
    why = " ".join(drafts.check_note(reason).split()) or None
    request = replace(request, status="declined", decided_by=by, decided_on=today, reason=why)
    return _keep(records, by, request, "request_declined")


def cancel(records: Records, actor: str, request: Request) -> Request:
    if request.status == "approved" and request.as_leave and request.start:
        overtime.take_back(records, people.get(records, request.employee_id), request.start)
    cancelled = replace(request, status="cancelled")
    return _keep(records, actor, cancelled, "request_cancelled")


def _keep(records: Records, actor: str, request: Request, action: str) -> Request:
    storage.save(records, request)
    records.audit(actor, action, request.employee_id, f"{say(request.names, 'en')} R{request.id}")
    return request

"""An approver asks for other dates, or offers some. The request stays open meanwhile."""

from dataclasses import replace

from data import people
from data.approvals import drafts
from data.home.records import Records
from data.language.words import Refusal
from data.leave import storage
from data.leave.calendar import Period
from data.leave.loading import ledger_of
from data.leave.request import Leave, Offer
from data.leave.requests import amending, approvers, decisions, discretion
from data.people.employee import Employee


def make(
    records: Records, actor: Employee, leave_id: int, dates: Period | None, reason: str
) -> Leave:
    leave = decisions.theirs_to_refuse(records, actor, leave_id)
    if dates and leave.amends:
        raise Refusal("That button no longer works.")
    if dates:
        change = amending.move(
            ledger_of(records, people.get(records, leave.employee_id)),
            leave,
            start=dates.start,
            end=dates.end,
            backdate_days=records.company.requests.backdate_days,
            check=discretion.check,
        )
        dates = Period(change.start, change.end)
    leave = replace(
        leave,
        offer=Offer(actor.employee_id, dates),
        reason=drafts.check_note(reason),
        reason_by=actor.employee_id,
    )
    return storage.change(records, leave, actor.employee_id, "leave_offered", leave.reason)


def accept(records: Records, actor: Employee, leave_id: int) -> Leave:
    """The offer counts as its maker's approval, if the decision is still theirs. New days need a
    first approval again before a second."""
    leave, offer = _with_an_offer(records, actor, leave_id)
    if offer.dates is None:
        raise Refusal("That request has already been dealt with.")
    change = amending.move(
        ledger_of(records, actor),
        leave,
        start=offer.dates.start,
        end=offer.dates.end,
        backdate_days=records.company.requests.backdate_days,
    )
    maker = people.get(records, offer.by)
    may_approve = (
        people.has_access(records, maker) and approvers.rights(records, maker, leave).approve
    )
    decisions.confirm(records, actor, decisions.keep_draft(records, change).id)
    moved = storage.get(records, leave_id)
    if not may_approve or moved.first_approved_by != leave.first_approved_by:
        return decisions.reassign(records, moved)
    storage.save(records, replace(moved, passed_up=leave.passed_up))
    return decisions.approve(records, maker, leave_id)


def turn_down(records: Records, actor: Employee, leave_id: int) -> Leave:
    leave, _ = _with_an_offer(records, actor, leave_id)
    leave = decisions.waiting(records, leave.without_its_offer())
    return storage.change(records, leave, actor.employee_id, "leave_dates_kept")


def _with_an_offer(records: Records, actor: Employee, leave_id: int) -> tuple[Leave, Offer]:
    leave = storage.get(records, leave_id)
    if leave.employee_id != actor.employee_id:
        raise Refusal("Only the person who asked for this leave can do that.")
    if leave.status != "pending" or leave.offer is None:
        raise Refusal("That request has already been dealt with.")
    return leave, leave.offer

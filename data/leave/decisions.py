"""What a click does to a request. Each function checks who is asking, inside the transaction."""

from dataclasses import replace

from data import people
from data.home.records import Records
from data.language.words import Refusal
from data.leave import approvers, drafting, storage
from data.leave.ledger import Ledger
from data.leave.loading import ledger_of
from data.leave.request import Leave
from data.people.employee import Employee


def keep_draft(records: Records, leave: Leave) -> Leave:
    return storage.save(records, replace(leave, waiting_since=records.clock.now()))


def confirm(records: Records, actor: Employee, leave_id: int) -> Leave:
    leave = _own_draft(records, actor, leave_id)
    if not approvers.rights(records, actor, leave).confirm:
        raise Refusal("That draft has expired. Please ask again.")
    ledger = ledger_of(records, actor)
    leave = _counted_again(ledger, leave)
    drafting.check(ledger, leave, reserve_pending=True)
    if ledger.office.leave_type(leave.leave_type).decided_by == "nobody":
        leave = replace(leave, status="approved")
    else:
        asked = approvers.who_decides(records, leave).ids
        leave = replace(leave, status="pending", asked=asked, waiting_since=records.clock.now())
    return storage.change(records, leave, actor.employee_id, "leave_requested")


def discard(records: Records, actor: Employee, leave_id: int) -> Leave:
    leave = replace(_own_draft(records, actor, leave_id), status="discarded", note="")
    return storage.change(records, leave, actor.employee_id, "leave_discarded")


def approve(records: Records, actor: Employee, leave_id: int) -> Leave:
    leave = _theirs_to_decide(records, actor, leave_id)
    ledger = ledger_of(records, people.get_current(records, leave.employee_id))
    leave = _counted_again(ledger, leave)
    try:
        # Other waiting requests are not reserved, or a fall in the balance would block them all.
        drafting.check(ledger, leave, reserve_pending=False)
    except Refusal:
        if approvers.rights(records, actor, leave).see_type:
            raise
        raise Refusal("This request no longer fits the rules. Please ask HR.") from None
    leave = replace(leave, status="approved", decided_by=actor.employee_id)
    return storage.change(records, leave, actor.employee_id, "leave_approved")


def decline(records: Records, actor: Employee, leave_id: int) -> Leave:
    leave = _theirs_to_decide(records, actor, leave_id)
    if not approvers.rights(records, actor, leave).decline:
        raise Refusal("The law does not allow this leave to be refused.")
    leave = replace(leave, status="declined", decided_by=actor.employee_id)
    return storage.change(records, leave, actor.employee_id, "leave_declined")


def give_reason(records: Records, actor: Employee, leave_id: int, reason: str) -> Leave:
    leave = storage.get(records, leave_id)
    if not approvers.rights(records, actor, leave).give_reason:
        raise Refusal("Only the person who decided can add a reason.")
    leave = replace(leave, reason=drafting.check_note(reason))
    return storage.change(records, leave, actor.employee_id, "leave_reason", leave.reason)


def cancel(records: Records, actor: Employee, leave_id: int) -> Leave:
    leave = _own(records, actor, leave_id)
    if not leave.holds_days:
        raise Refusal("That request has already been dealt with.")
    if not approvers.rights(records, actor, leave).cancel:
        raise Refusal("Only HR can change leave that has started, or that waits in the HR system.")
    return storage.change(records, cancelled(leave), actor.employee_id, "leave_cancelled")


def cancelled(leave: Leave) -> Leave:
    return replace(leave.without(day.on for day in leave.days), reason="")


def _own(records: Records, actor: Employee, leave_id: int) -> Leave:
    leave = storage.get(records, leave_id)
    if leave.employee_id != actor.employee_id:
        raise Refusal("Only the person who asked for this leave can do that.")
    return leave


def _own_draft(records: Records, actor: Employee, leave_id: int) -> Leave:
    leave = _own(records, actor, leave_id)
    if leave.status == "expired":
        raise Refusal("That draft has expired. Please ask again.")
    if leave.status != "draft":
        raise Refusal("That request has already been dealt with.")
    return leave


def _theirs_to_decide(records: Records, actor: Employee, leave_id: int) -> Leave:
    leave = storage.get(records, leave_id)
    may = approvers.rights(records, actor, leave)
    if not may.is_approver:
        raise Refusal("That request is not yours to decide.")
    if not may.approve:
        raise Refusal("That request has already been dealt with.")
    return leave


def _counted_again(ledger: Ledger, leave: Leave) -> Leave:
    """The calendar may have changed while the request waited."""
    office = ledger.office
    every_day = office.leave_type(leave.leave_type).calendar_days
    hours = leave.hours(office.hours_a_day)
    days = ledger.calendar.days(leave.start, leave.end, leave.part, hours, every_day=every_day)
    # Days that the calendar took are kept, so that they come back if it gives them back.
    counted = {day.on for day in days}
    suspended = tuple(day for day in leave.days if day.suspended and day.on not in counted)
    return replace(leave, days=days + suspended, hours_a_day=office.hours_a_day)

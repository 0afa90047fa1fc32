"""What a click does to a request. Each function checks who is asking, inside the transaction."""

from dataclasses import replace

from data import people
from data.approvals import drafts
from data.home.records import Records
from data.language.words import Refusal
from data.leave import storage
from data.leave.balance.ledger import Ledger
from data.leave.loading import ledger_of
from data.leave.request import NO_EVENT, Leave
from data.leave.requests import approvers, discretion, drafting, for_a_report, settling, undoable
from data.people.employee import Employee


def keep_draft(records: Records, leave: Leave) -> Leave:
    return storage.save(records, replace(leave, waiting_since=records.clock.now()))


def confirm(records: Records, actor: Employee, leave_id: int) -> Leave:
    leave = _own_draft(records, actor, leave_id)
    drafts.require_fresh(records, leave.waiting_since)
    ledger = ledger_of(records, people.get(records, leave.employee_id))
    leave = replace(drafting.counted_again(ledger, leave), logged_on=ledger.today)
    if leave.logged_by:
        for_a_report.check(ledger, leave)
    else:
        drafting.check(ledger, leave, reserve_pending=True)
    action = "leave_logged" if leave.logged_by else "leave_requested"
    if not approvers.needs_approval(records, ledger, leave):
        if leave.amends and not leave.is_move:  # Giving days back can be undone, as cancelling can.
            with undoable.remembering(records, actor, leave):
                return settling.save(records, _granted(leave), actor.employee_id, action)
        return settling.save(records, _granted(leave), actor.employee_id, action)
    leave = storage.change(records, waiting(records, leave), actor.employee_id, action)
    if approvers.who_decides(records, leave).include(actor):  # A manager who logs it approves it.
        return _approved_by(records, ledger, actor, leave)
    return leave


def for_a_new_event(records: Records, actor: Employee, leave_id: int) -> Leave:
    leave = _own_draft(records, actor, leave_id)
    return storage.save(records, replace(leave, event=leave.event._replace(is_new=True)))


def discard(records: Records, actor: Employee, leave_id: int) -> Leave:
    """It was never sent, so it is not audited."""
    leave = replace(
        _own_draft(records, actor, leave_id), status="discarded", note="", event=NO_EVENT
    )
    return storage.save(records, leave)


def approve(records: Records, actor: Employee, leave_id: int) -> Leave:
    leave = _theirs_to_decide(records, actor, leave_id)
    ledger = ledger_of(records, people.get_current(records, leave.employee_id))
    leave = drafting.counted_again(ledger, leave)
    try:
        # Other waiting requests are not reserved, or a fall in the balance would block them all.
        drafting.check(ledger, leave, reserve_pending=False)
    except Refusal:
        if people.is_hr(records, actor):
            raise
        discretion.check(ledger, leave, reserve_pending=False)
        raise Refusal("This request no longer fits the rules. Please ask HR.") from None
    with undoable.remembering(records, actor, leave):
        return _approved_by(records, ledger, actor, leave.without_its_offer())


def decline(records: Records, actor: Employee, leave_id: int, reason: str = "") -> Leave:
    leave, who = theirs_to_refuse(records, actor, leave_id), actor.employee_id
    leave, for_whom = _on_whose_behalf(records, actor, leave.without_its_offer())
    leave = replace(leave, status="declined", decided_by=who)
    with undoable.remembering(records, actor, leave):
        leave = settling.save(records, leave, who, "leave_declined", for_whom)
    return give_reason(records, actor, leave_id, reason) if reason.strip() else leave


def theirs_to_refuse(records: Records, actor: Employee, leave_id: int) -> Leave:
    leave = _theirs_to_decide(records, actor, leave_id)
    if not approvers.rights(records, actor, leave).decline:
        raise Refusal("The law does not allow this leave to be refused.")
    return leave


def give_reason(records: Records, actor: Employee, leave_id: int, reason: str) -> Leave:
    leave = storage.get(records, leave_id)
    if not approvers.rights(records, actor, leave).give_reason:
        raise Refusal("Only the person who decided can add a reason.")
    leave = replace(leave, reason=drafts.check_note(reason), reason_by=actor.employee_id)
    return storage.change(records, leave, actor.employee_id, "leave_reason", leave.reason)


def cancel(records: Records, actor: Employee, leave_id: int) -> Leave:
    leave = storage.get(records, leave_id)
    if leave.employee_id != actor.employee_id:
        raise Refusal("Only the person who asked for this leave can do that.")
    if not leave.holds_days:
        raise Refusal("That request has already been dealt with.")
    may = approvers.rights(records, actor, leave)
    if not may.cancel and may.change:
        raise Refusal(
            "That leave has started. Use “Give back days” in its ⋮ menu, "
            "and your approver will decide."
        )
    if not may.cancel:
        raise Refusal("That request is waiting in the HR system. Please change it there.")
    with undoable.remembering(records, actor, leave):
        return settling.save(records, cancelled(leave), actor.employee_id, "leave_cancelled")


def cancelled(leave: Leave) -> Leave:
    return replace(leave.without(day.on for day in leave.days), reason="", offer=None)


def reassign(records: Records, leave: Leave) -> Leave:
    """A waiting request, now with whoever's turn it is."""
    after = waiting(records, leave)
    if after.asked == leave.asked:
        return leave
    return storage.change(records, after, "hrbot", "leave_reassigned", " ".join(after.asked))


def waiting(records: Records, leave: Leave) -> Leave:
    asked = approvers.who_decides(records, leave).ids
    return replace(leave, status="pending", asked=asked, waiting_since=records.clock.now())


def _granted(leave: Leave) -> Leave:
    return replace(leave, status="applied" if leave.amends else "approved")


def _approved_by(records: Records, ledger: Ledger, actor: Employee, leave: Leave) -> Leave:
    who = actor.employee_id
    leave, for_whom = _on_whose_behalf(records, actor, leave)
    if not leave.first_approved_by and approvers.needs_two(records, ledger, leave, first=who):
        leave = waiting(records, replace(leave, first_approved_by=who))
        return storage.change(records, leave, who, "leave_first_approved", for_whom)
    leave = replace(_granted(leave), decided_by=who)
    return settling.save(records, leave, who, "leave_approved", for_whom)


def _on_whose_behalf(records: Records, actor: Employee, leave: Leave) -> tuple[Leave, str]:
    """The request, and the audit's words, each naming the manager for whom a delegate acts."""
    if leave.first_approved_by:
        return leave, ""
    manager = approvers.who_decides(records, leave).acting_for.get(actor.employee_id)
    if manager is None:
        return replace(leave, decided_for=None), ""
    return replace(leave, decided_for=manager.employee_id), f"on behalf of {manager.employee_id}"


def _own_draft(records: Records, actor: Employee, leave_id: int) -> Leave:
    leave = storage.get(records, leave_id)
    if not approvers.rights(records, actor, leave).see:
        raise Refusal("Only the person who asked for this leave can do that.")
    drafts.require_own(actor, author=leave.logged_by or leave.employee_id, status=leave.status)
    return leave


def _theirs_to_decide(records: Records, actor: Employee, leave_id: int) -> Leave:
    leave = storage.get(records, leave_id)
    may = approvers.rights(records, actor, leave)
    if leave.status == "pending" and leave.first_approved_by == actor.employee_id:
        raise Refusal("You have approved this already. The second approval is someone else's.")
    if not may.is_approver:
        raise Refusal("That request is not yours to decide.")
    if not may.approve:
        raise Refusal("That request has already been dealt with.")
    return leave

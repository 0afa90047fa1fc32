"""Taking back a decision or a cancellation.

Days change by the same steps as ever, so the HR system hears of whatever it needs to.
"""

from dataclasses import replace

from data import people
from data.home.records import Records
from data.language.words import Refusal
from data.leave import storage
from data.leave.hr_system import batches, writes
from data.leave.loading import ledger_of
from data.leave.request import Leave
from data.leave.requests import approvers, decisions, drafting, settling, undoable
from data.people.employee import Employee

_UNDONE = "leave_undone"


def may_undo(records: Records, actor: Employee, leave: Leave) -> bool:
    """They must still have the right by which they did it."""
    if not (before := undoable.as_it_was(records, actor, leave.id)):
        return False
    if not people.is_current(records, people.get(records, leave.employee_id)):
        return False
    if actor.employee_id == leave.employee_id:
        return True
    may = approvers.rights(records, actor, before[0])
    return may.correct if leave.status == "cancelled" else may.approve


def undo(records: Records, actor: Employee, leave_id: int) -> Leave:
    """Gives the request as it stands again, which may be a new one."""
    leave, who = storage.get(records, leave_id), actor.employee_id
    if not may_undo(records, actor, leave):
        raise Refusal(
            "Only whoever did that can undo it, within {n} minutes and while nothing else has "
            "changed. Please ask HR.",
            n=undoable.MINUTES,
        )
    before, *amended = undoable.as_it_was(records, actor, leave_id)
    undoable.forget(records, leave_id)
    if leave.status == "approved":
        return _no_longer_approved(records, leave, before, who)
    if leave.status == "cancelled":
        return _restore(records, _put_back(leave, before), who)
    if leave.status in ("declined", "pending"):  # The second has only its first approval.
        return _restore(records, _undecided(leave, before), who)
    for each in amended:
        _restore(records, _put_back(storage.get(records, each.id), each), who)
    if before.status == "draft":  # Their own change, which needed nobody's approval.
        return storage.save(records, replace(leave, status="cancelled"))
    return _restore(records, _undecided(leave, before), who)


def _no_longer_approved(records: Records, leave: Leave, before: Leave, who: str) -> Leave:
    """Leave that the HR system may have is cancelled there, and waits here as a new request."""
    for other in storage.waiting(records, among=[leave.employee_id]):
        takes_its_days = other.on_holiday and other.start <= leave.end and leave.start <= other.end
        if takes_its_days or leave.id in other.amends:
            raise _something_changed()
    again = _undecided(leave, before)
    gone = decisions.cancelled(leave)
    if not _may_have_been_entered(records, leave):
        gone = settling.save(records, gone, who, _UNDONE)
        again = replace(again, revision=gone.revision)
        return storage.save(records, decisions.waiting(records, again))
    settling.save(records, replace(gone, stand_in=None), who, _UNDONE)
    days = tuple(day.afresh() for day in leave.kept)
    again = replace(again, id=0, reference="", days=days, announced=())
    return storage.change(records, decisions.waiting(records, again), who, "leave_requested")


def _may_have_been_entered(records: Records, leave: Leave) -> bool:
    in_batches = {leave_id for leave_id, _ in batches.not_yet_marked(records)}
    written = {item.leave_id for item in writes.of_employee(records, leave.employee_id)}
    return leave.id in in_batches | written or any(day.entered for day in leave.days)


def _undecided(leave: Leave, before: Leave) -> Leave:
    return replace(
        leave,
        status="pending",
        first_approved_by=before.first_approved_by,
        decided_by=None,
        decided_for=before.decided_for,
        reason="",
        reason_by=None,
    )


def _put_back(leave: Leave, before: Leave) -> Leave:
    """With the dates and approvals that it had, and all that the HR system has heard since."""
    days, additions = [], []
    for place, day in enumerate(leave.days):
        was = before.days[place] if place < len(before.days) else None
        if was is None:
            day = day.cancelled()
        elif was.dropped:
            day = day.dropped_again_as(was)
        elif day.dropped and day.removed:
            additions.append(day.as_an_addition())
        else:
            day = day.restored()
        days.append(day)
    no_longer_asked = {day.on for day in leave.kept} - {day.on for day in before.kept}
    return replace(
        before,
        days=(*days, *additions),
        given_back=tuple(sorted({*before.given_back, *no_longer_asked})),
        note=leave.note,
        event=leave.event,
        announced=leave.announced,
        stand_in=leave.stand_in,
        stand_in_told=leave.stand_in_told,
        stand_in_told_it_waits=leave.stand_in_told_it_waits,
        stand_in_agreed=leave.stand_in_agreed,
    )


def _restore(records: Records, leave: Leave, who: str) -> Leave:
    if not leave.holds_days:
        return leave
    ledger = ledger_of(records, people.get(records, leave.employee_id))
    if leave.amends:
        leave = drafting.counted_again(ledger, leave)
    if leave.status == "approved":  # What waits to take days of a holiday is not in its way.
        others = [x for x in ledger.leave if not (x.on_holiday and x.status == "pending")]
        ledger = replace(ledger, leave=others)
    try:
        drafting.check(ledger, leave, reserve_pending=True)
    except Refusal:
        raise _something_changed() from None
    if leave.status == "pending":
        leave = decisions.waiting(records, leave)
    return settling.save(records, leave, who, _UNDONE)


def _something_changed() -> Refusal:
    """What it was may not be a manager's to know."""
    return Refusal("That cannot be undone, as other leave has changed since.")

"""HR's changes to someone else's leave."""

from dataclasses import replace
from datetime import date

from data import people
from data.approvals import drafts
from data.home.records import Records
from data.language.words import Refusal
from data.leave import storage
from data.leave.calendar import dates
from data.leave.loading import ledger_of
from data.leave.request import Leave
from data.leave.requests import approvers, changes, decisions, drafting, settling, undoable
from data.people.employee import Employee


def record(
    records: Records,
    actor: Employee,
    employee_id: str,
    wish: drafting.Wish,
    reason: str,
) -> Leave:
    reason = _check_hr(records, actor, employee_id, reason)
    ledger = ledger_of(records, people.get(records, employee_id))
    leave = drafting.draft(ledger, wish, backdate_days=None)
    leave = replace(
        leave,
        status="approved",
        decided_by=actor.employee_id,
        reason=reason,
        reason_by=actor.employee_id,
    )
    return settling.save(records, leave, actor.employee_id, "leave_recorded", reason)


def shorten(
    records: Records, actor: Employee, leave_id: int, start: date, end: date, reason: str
) -> Leave:
    leave, reason = _standing(records, actor, leave_id, reason)
    if not leave.start <= start <= end <= leave.end or (start, end) == (leave.start, leave.end):
        raise Refusal("The new dates must be a shorter part of the old ones.")
    leave = changes.given_back(leave, set(dates(leave.start, leave.end)) - set(dates(start, end)))
    leave = replace(leave, start=start, end=end, reason=reason, reason_by=actor.employee_id)
    return settling.save(records, leave, actor.employee_id, "leave_shortened", reason)


def cancel(records: Records, actor: Employee, leave_id: int, reason: str) -> Leave:
    leave, reason = _standing(records, actor, leave_id, reason)
    leave = replace(decisions.cancelled(leave), reason=reason, reason_by=actor.employee_id)
    with undoable.remembering(records, actor, leave):
        return settling.save(records, leave, actor.employee_id, "leave_cancelled", reason)


def _standing(records: Records, actor: Employee, leave_id: int, reason: str) -> tuple[Leave, str]:
    people.require_hr(records, actor)
    leave = storage.get(records, leave_id)
    reason = _check_hr(records, actor, leave.employee_id, reason)
    if not leave.holds_days:
        raise Refusal("That request has already been dealt with.")
    if not approvers.rights(records, actor, leave).correct:
        raise Refusal("That request is waiting in the HR system. Please change it there.")
    return leave, reason


def _check_hr(records: Records, actor: Employee, employee_id: str, reason: str) -> str:
    people.require_hr(records, actor)
    if employee_id == actor.employee_id:
        raise Refusal("Someone else in HR must record or change your own leave.")
    if not reason.strip():
        raise Refusal("Please give a reason.")
    return drafts.check_note(reason)

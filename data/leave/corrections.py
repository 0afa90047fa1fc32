"""Changes that the requester did not ask for: HR's, the calendar's, and leaving the company."""

from dataclasses import replace
from datetime import date

from data import people
from data.home.records import Records
from data.language.words import Refusal
from data.leave import approvers, decisions, drafting, storage
from data.leave.loading import calendar_of, ledger_of
from data.leave.request import Leave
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
    leave = replace(leave, status="approved", decided_by=actor.employee_id, reason=reason)
    return storage.change(records, leave, actor.employee_id, "leave_recorded", reason)


def shorten(
    records: Records, actor: Employee, leave_id: int, start: date, end: date, reason: str
) -> Leave:
    leave, reason = _standing(records, actor, leave_id, reason)
    if not leave.start <= start <= end <= leave.end or (start, end) == (leave.start, leave.end):
        raise Refusal("The new dates must be a shorter part of the old ones.")
    leave = leave.without(day.on for day in leave.days if not start <= day.on <= end)
    leave = replace(leave, start=start, end=end, reason=reason)
    return storage.change(records, leave, actor.employee_id, "leave_shortened", reason)


def cancel(records: Records, actor: Employee, leave_id: int, reason: str) -> Leave:
    leave, reason = _standing(records, actor, leave_id, reason)
    leave = replace(decisions.cancelled(leave), reason=reason)
    return storage.change(records, leave, actor.employee_id, "leave_cancelled", reason)


def add_day_off(
    records: Records, actor: Employee, office: str, day: date, name: str
) -> list[Leave]:
    """Close an office for a day, and give back the leave that fell on it."""
    people.require_hr(records, actor)
    office = records.company.find_office(office)
    drafting.check_range(day, day)
    if not (name := drafting.check_note(name)):
        raise Refusal("Please give a reason.")
    records.run("INSERT OR REPLACE INTO days_off VALUES (?, ?, ?)", office, str(day), name)
    records.audit(actor.employee_id, "day_off_added", None, f"{office} {day} {name}")
    recounted = []
    for leave in storage.in_office_on(records, office, day):
        kind = records.company.office(office).leave_type(leave.leave_type)
        if not kind.calendar_days and any(kept.on == day for kept in leave.kept):
            shorter = leave.without([day])
            recounted.append(
                storage.change(records, shorter, actor.employee_id, "leave_recounted", name)
            )
    return recounted


def brought_up_to_date(records: Records, leave: Leave) -> Leave:
    """Leave as it stands after any change to holidays, working days or employment."""
    employee = people.get(records, leave.employee_id)
    if not leave.holds_days:
        return leave
    if employee.end_date and not people.is_current(records, employee):
        return after_leaving(leave, employee.end_date)
    calendar = calendar_of(records, employee)
    if calendar.office.leave_type(leave.leave_type).calendar_days:
        return leave
    first = max(leave.start, records.today(employee.office))
    worked = calendar.days(first, leave.end, "day" if leave.part == "hours" else leave.part)
    now_off = {day.on for day in leave.kept if day.on >= first} - {day.on for day in worked}
    # What the HR system has listed is counted its way; the rest follows the bot's calendar.
    if any(day.listed for day in leave.days):
        return leave
    added = [day for day in worked if day.on not in {kept.on for kept in leave.kept}]
    if added and leave.part != "hours":
        ledger = ledger_of(records, employee)
        free = [day for day in added if not ledger.overlapping(replace(leave, days=(day,)))]
        leave = replace(leave, days=(*leave.days, *free))
    return leave.without(now_off)


def after_leaving(leave: Leave, last_day: date) -> Leave:
    if leave.status == "pending":
        return decisions.cancelled(leave)
    shorter = leave.without(day.on for day in leave.days if day.on > last_day)
    return replace(shorter, end=min(leave.end, last_day)) if shorter.holds_days else shorter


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
    return drafting.check_note(reason)

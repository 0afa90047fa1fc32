"""The colleague who is asked to cover for someone's leave."""

from dataclasses import replace

from data import people
from data.approvals import colleagues
from data.home.records import Records
from data.language.words import Refusal
from data.leave import storage
from data.leave.away import time_away
from data.leave.day import Day
from data.leave.request import Leave
from data.leave.requests import approvers, discretion
from data.people.employee import Employee

TOLD_EARLIER = "earlier"  # By a release that did not ask them.


def days_to_cover(leave: Leave) -> list[list[Day]]:
    """In runs, whether or not it is approved yet."""
    is_waiting = leave.status == "pending"
    return time_away.runs(replace(leave, status="approved") if is_waiting else leave)


def when(records: Records, leave: Leave) -> str:
    """Something that changes whenever the time to cover does. Empty if there is none, and while it
    waits for HR, as not even a manager is told of that."""
    kind = approvers.kind_today(records, leave)
    runs = [f"{run[0].on}/{run[-1].on}" for run in days_to_cover(leave)]
    if not runs or (leave.status == "pending" and discretion.goes_to_hr(leave, kind)):
        return ""
    return " ".join([*runs, leave.start_time or "", leave.end_time or ""])


def with_them_told(records: Records, leave: Leave) -> Leave:
    """The same if there is no news for them. They must agree afresh to other times."""
    now = when(records, leave) if leave.stand_in else ""
    return replace(
        leave,
        stand_in_told=now,
        stand_in_told_it_waits=bool(now) and leave.status == "pending",
        stand_in_agreed=leave.stand_in_agreed and now == leave.stand_in_told,
    )


def may_choose(records: Records, person: Employee, leave: Leave) -> bool:
    is_theirs = leave.employee_id == person.employee_id and not leave.amends
    is_in_the_bot = leave.status == "approved" or (leave.status == "pending" and not leave.imported)
    return is_theirs and is_in_the_bot and leave.end > records.today(person.office)


def choose(records: Records, actor: Employee, leave_id: int, colleague: Employee | None) -> Leave:
    leave = storage.get(records, leave_id)
    if not may_choose(records, actor, leave):
        raise Refusal("That request has already been dealt with.")
    chosen = colleagues.to_act_for(records, actor, colleague) if colleague else None
    if chosen == leave.stand_in:
        raise Refusal("That would not change your leave.")
    leave = replace(_with_nobody(leave), stand_in=chosen)
    return storage.change(records, leave, actor.employee_id, "stand_in_chosen")


def answer(records: Records, actor: Employee, leave_id: int, *, agrees: bool) -> Leave:
    leave = storage.get(records, leave_id)
    if leave.stand_in != actor.employee_id or not when(records, leave):
        raise Refusal("You are not standing in for this leave.")
    if agrees:
        return storage.save(records, replace(leave, stand_in_agreed=True))
    return storage.change(records, _with_nobody(leave), actor.employee_id, "stand_in_declined")


def has_left(records: Records, leave: Leave) -> bool:
    stand_in = people.find(records, leave.stand_in)
    return leave.holds_days and stand_in is not None and not people.is_current(records, stand_in)


def release(records: Records, leave: Leave) -> Leave:
    return storage.change(records, _with_nobody(leave), "hrbot", "stand_in_left")


def _with_nobody(leave: Leave) -> Leave:
    return replace(
        leave, stand_in=None, stand_in_told="", stand_in_told_it_waits=False, stand_in_agreed=False
    )

"""Replies on a request for leave, between whoever asked for it and those who may see it."""

from data import people
from data.home.records import Records
from data.language.words import Refusal
from data.leave import storage
from data.leave.request import Leave
from data.leave.requests import approvers
from data.people.employee import Employee
from data.support.replies import Reply


def readers(
    records: Records, author: Employee, leave: Leave, answering: Reply | None = None
) -> list[Employee]:
    """The requester's words go to whoever they answer, or else to those whose turn it is."""
    if not (leave.was_sent and approvers.rights(records, author, leave).see):
        raise Refusal("This request is no longer with you.")
    if author.employee_id != leave.employee_id:
        ids = [leave.employee_id]
    elif answering and answering.author == author.employee_id:
        ids = list(answering.recipients)
    elif answering:
        ids = [answering.author]
    else:
        last = people.find(records, leave.offer.by if leave.offer else leave.decided_by)
        is_still_there = last and approvers.rights(records, last, leave).see
        whom = [last] if last and is_still_there else approvers.who_knows(records, leave)
        ids = [person.employee_id for person in whom]
    return _still_there(records, leave, ids)


def may_read(records: Records, viewer: Employee, reply: Reply) -> bool:
    """A new approver, or a manager who hears of it later, reads nothing from before."""
    is_sent_to_them = reply.status == "sent" and viewer.employee_id in reply.recipients
    if not (is_sent_to_them or viewer.employee_id == reply.author):
        return False
    return approvers.rights(records, viewer, leave_of(records, reply)).see


def recipients(records: Records, actor: Employee, reply: Reply) -> list[Employee]:
    """Of one that is being sent."""
    leave = leave_of(records, reply)
    if not may_read(records, actor, reply):
        raise Refusal("This request is no longer with you.")
    return _still_there(records, leave, list(reply.recipients))


def leave_of(records: Records, reply: Reply) -> Leave:
    return storage.get(records, reply.leave_id or 0)


def _still_there(records: Records, leave: Leave, ids: list[str]) -> list[Employee]:
    found = [
        person
        for person in (people.get(records, employee_id) for employee_id in ids)
        if people.is_reachable(records, person) and approvers.rights(records, person, leave).see
    ]
    if not found:
        raise Refusal("I can no longer reach the other person, so nothing can be sent.")
    return found

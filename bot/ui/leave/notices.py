"""Telling people of a change to leave."""

from collections.abc import Sequence

from bot.ui.cards import Change, Notice, Subject
from data import people
from data.home.records import Records
from data.language.words import Text
from data.leave import approvers
from data.leave.request import Leave
from data.people.employee import Employee


def tell(leave: Leave, whom: Sequence[Employee], text: Text) -> Change:
    """Send them the card, and redraw its earlier copies."""
    subject = Subject("leave", leave.id)
    return Change([Notice(person, text, [subject]) for person in whom], [subject])


def leave_changed(records: Records, leave: Leave, actor: Employee | None, text: Text) -> Change:
    """Tell the requester and their manager of a change, unless they made it."""
    concerned = [people.get(records, leave.employee_id), *approvers.to_tell(records, leave)]
    if actor:
        concerned = [person for person in concerned if person.employee_id != actor.employee_id]
    return tell(leave, concerned, text)


def recounted(records: Records, before: Leave, after: Leave, why: Text) -> Change:
    """Tell the requester why. If the leave went or came back, whoever knew of it hears too."""
    requester = people.get(records, after.employee_id)
    change = tell(after, [requester], why)
    if (before.status, before.end) == (after.status, after.end):
        return change
    if "pending" in (before.status, after.status):
        others = approvers.who_decides(records, after).people
    else:
        others = approvers.to_tell(records, after)
    if after.status == "pending":
        text = Text("This request from {name} stands again.", name=requester.name)
    elif after.cost > before.cost:
        text = Text("This leave stands again: {name} will be away.", name=requester.name)
    elif requester.has_left(records.today(requester.office)):
        text = Text("{name} has left, so this leave has ended.", name=requester.name)
    else:
        text = Text("This leave no longer falls on {name}'s working days.", name=requester.name)
    return change + tell(after, others, text)

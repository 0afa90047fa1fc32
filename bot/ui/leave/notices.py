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

"""Telling people of a change to leave."""

from collections.abc import Sequence

from bot.ui.cards import Change, Notice, Subject
from bot.ui.leave.follow_up import followed_up
from data import people
from data.home.records import Records
from data.language.words import Text
from data.leave import storage
from data.leave.request import Leave
from data.leave.requests import approvers
from data.people.employee import Employee


def tell(leave: Leave, whom: Sequence[Employee], text: Text) -> Change:
    """Send them the card, and redraw its earlier copies."""
    subject = Subject("leave", leave.id)
    return Change([Notice(person, text, [subject]) for person in whom], [subject])


def ask(records: Records, leave: Leave, *, already: Sequence[str] = ()) -> Change:
    """Send the card to whoever's turn it has become."""
    name = people.get(records, leave.employee_id).name
    if leave.first_approved_by:
        text = Text("{name}'s leave needs a second approval.", name=name)
    elif leave.amends:
        text = Text("{name} asks to change their leave.", name=name)
    elif leave.on_holiday:
        text = Text("{name} is ill during annual leave, and asks for those days back.", name=name)
    else:
        text = Text("{name} asks for leave.", name=name)
    subjects = [Subject("leave", leave.id)]
    new = [people.get(records, each) for each in leave.asked if each not in already]
    return Change([Notice(x, text, subjects, asks_to_decide=True) for x in new], subjects)


def who_knows(records: Records, leave: Leave) -> list[Employee]:
    """Besides the requester: those who are deciding it, or else whoever hears of their leave."""
    if not leave.asked or leave.decided_by:
        return approvers.to_tell(records, leave)
    deciding = approvers.who_decides(records, leave).people
    if leave.first_approved_by:
        return list(dict.fromkeys(deciding + approvers.to_tell(records, leave)))
    return deciding


def leave_changed(
    records: Records,
    leave: Leave,
    actor: Employee | None,
    text: Text,
    *,
    discreet: Text | None = None,
) -> Change:
    """Tell the requester and their manager of a change, unless they made it. Someone who may not
    see the type is told the `discreet` text, if the other would hint at it."""
    concerned = [people.get(records, leave.employee_id), *approvers.to_tell(records, leave)]
    if actor:
        concerned = [person for person in concerned if person.employee_id != actor.employee_id]
    changed = [leave]
    if leave.status == "applied":  # What matters now is the leave as it has become.
        changed = [storage.get(records, each) for each in leave.amends]
    told = Change()
    for each in changed:
        told += Change(redraw=[Subject("leave", each.id)])
        for person in concerned:
            may = approvers.rights(records, person, each)
            if may.see:
                told += tell(each, [person], text if may.see_type else discreet or text)
    return followed_up(records, leave, told)


def recounted(records: Records, before: Leave, after: Leave, why: Text) -> Change:
    """Tell the requester why, and anyone else what it means for them."""
    requester = people.get(records, after.employee_id)
    change = followed_up(records, after, tell(after, [requester], why))
    others = approvers.to_tell_of_a_recount(records, before=before, after=after)
    if after.status == "pending":
        text = Text("This request from {name} stands again.", name=requester.name)
    elif after.cost > before.cost:
        text = Text("This leave stands again: {name} will be away.", name=requester.name)
    elif requester.has_left(records.today(requester.office)):
        text = Text("{name} has left, so this leave has ended.", name=requester.name)
    else:
        text = Text("This leave no longer falls on {name}'s working days.", name=requester.name)
    return change + tell(after, others, text)

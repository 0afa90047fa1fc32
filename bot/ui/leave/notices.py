"""Telling people of a change to leave.

A card's title says what has happened, and is what a phone shows. So a notice has words of its own
only for what the card cannot say.
"""

from collections.abc import Sequence

from bot.ui.cards import Change, Notice, Subject
from bot.ui.leave.follow_up import followed_up
from bot.ui.leave.standing import goes_on_longer
from data import people
from data.home.records import Records
from data.language.words import Text, listed, span
from data.leave import sickness, storage
from data.leave.loading import calendar_of
from data.leave.request import Leave
from data.leave.requests import approvers
from data.people.employee import Employee


def tell(leave: Leave, whom: Sequence[Employee], text: Text | None = None) -> Change:
    """Send them the card, and redraw its earlier copies."""
    subject = Subject("leave", leave.id)
    return Change([Notice(person, text, [subject]) for person in whom], [subject])


def ask(
    records: Records, leave: Leave, *, already: Sequence[str] = (), text: Text | None = None
) -> Change:
    """Send the card to whoever's turn it has become."""
    subjects = [Subject("leave", leave.id)]
    new = [people.get(records, each) for each in leave.asked if each not in already]
    return Change([Notice(x, text, subjects, asks_to_decide=True) for x in new], subjects)


def leave_changed(
    records: Records, leave: Leave, actor: Employee | None, text: Text | None = None
) -> Change:
    """Tell the requester and their manager, unless they did it. A change that has been made is
    worded here, so that a private type reads the same however it came about."""
    requester = people.get(records, leave.employee_id)
    is_a_change = leave.status == "applied"  # What matters now is the leave as it has become.
    told = Change()
    for each in [storage.get(records, x) for x in leave.amends] if is_a_change else [leave]:
        told += Change(redraw=[Subject("leave", each.id)])
        if is_a_change:
            others = approvers.who_knows(records, each)
        else:
            others = approvers.to_tell(records, each)
        for person in approvers.those_who_may_see(records, each, [requester, *others]):
            if actor is None or person.employee_id != actor.employee_id:
                said = _what_changed(records, each, leave, person) if is_a_change else text
                told += tell(each, [person], said)
    return followed_up(records, leave, told)


def _what_changed(records: Records, leave: Leave, change: Leave, reader: Employee) -> Text | None:
    requester = people.get(records, leave.employee_id)
    name, approver = requester.name, people.find(records, change.decided_by)
    if approver and reader.employee_id == requester.employee_id:
        return Text("{name} approved the change to this leave.", name=approver.name)
    if not leave.holds_days:
        return None
    if not change.is_move:
        dates = span(change.start, change.end)
        return Text("{name} is no longer off {dates}.", name=name, dates=dates)
    if not goes_on_longer(leave, change, records.today(requester.office)):
        return Text("{name} has changed the dates of this leave.", name=name)
    office = records.company.office(requester.office)
    sees_type = approvers.rights(records, reader, leave).see_type
    if sees_type and sickness.is_sick_leave(office, leave.leave_type):
        return Text("{name} is still off sick, now until {day}.", name=name, day=leave.end)
    return Text("{name} is still away, now until {day}.", name=name, day=leave.end)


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
        text = _why_it_is_not_needed(records, requester, before, after)
    return change + tell(after, others, text)


def _why_it_is_not_needed(
    records: Records, requester: Employee, before: Leave, after: Leave
) -> Text:
    calendar = calendar_of(records, requester)
    gone = sorted({day.on for day in before.kept} - {day.on for day in after.kept})
    if gone and all(map(calendar.holiday, gone)):
        days = [Text("{line} ({details})", line=x, details=calendar.holiday(x)) for x in gone]
        return Text(
            "The office is closed on {days}, so {name} needs no leave then.",
            days=listed(days, 3),
            name=requester.name,
        )
    return Text("{name} no longer works on these days, so needs no leave.", name=requester.name)

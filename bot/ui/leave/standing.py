"""The part of a leave card that says where it stands: who has decided, and who is still to."""

from datetime import date

from bot.ui.cards import Card, Fact, Status
from bot.ui.leave import cost
from bot.ui.leave.view import View
from data import people
from data.language.words import Text, joined, quantity
from data.leave.request import Leave, Offer
from data.leave.requests import approvers, changes

_ENDED = {
    "draft": Text("Draft expired"),  # No job has marked it yet.
    "expired": Text("Draft expired"),
    "discarded": Text("Discarded"),
    "cancelled": Text("Cancelled"),
    "replaced": Text("Changed in the HR system"),
}


def heading(view: View) -> Card:
    """The status and title, with what they need beside them."""
    leave = view.leave
    if view.may.confirm:
        return _draft(view)
    if leave.status == "pending":
        return _offered(view, leave.offer) if leave.offer else _waiting(view)
    if leave.status == "approved":
        return _approved(view)
    if leave.status == "applied":
        return _applied(view)
    if leave.status == "declined":
        return _declined(view)
    state = _ENDED[leave.status]
    if leave.status == "cancelled" and leave.amends:
        state = Text("Withdrawn")
    elif leave.status == "cancelled" and any(day.was_sick for day in leave.days):
        state = Text("Given back")
    return Card(_settled(state, view.what, view), status="ended")


def waiting_for(view: View) -> Text:
    if view.leave.imported:
        return Text("waiting in the HR system")
    if view.leave.offer:
        return Text("asked for other dates")
    return Text("waiting for {names}", names=_whose_turn(view))


def _draft(view: View) -> Card:
    leave, next_step = view.leave, [_once_it_is_sent(view)]
    if leave.amends:
        return Card(_change_question(view), status="draft", small_print=next_step)
    if view.is_ill:
        return _away(view, "draft", [Text("Not sent yet"), *next_step])
    state = Text("Not logged yet") if leave.logged_by else Text("Not sent yet")
    title = Text("{state}: {what}", state=state, what=view.what)
    return Card(title, status="draft", small_print=next_step)


def _change_question(view: View) -> Text:
    change = view.leave
    if not change.is_move:
        question = Text("Cancel {dates}?", dates=view.when)
        return cost.with_what_comes_back(question, view, -cost.added(view))
    standing = changes.amended(view.ledger, change)
    if view.is_ill and any(goes_on_longer(x, change, view.ledger.today) for x in standing):
        return Text("Still off sick, now until {day}", day=change.end)
    return Text("Change your {type} to {dates}?", type=view.type_name, dates=view.when)


def goes_on_longer(leave: Leave, change: Leave, today: date) -> bool:
    """Whether a change adds days to the end of leave that has begun and is not over."""
    if not change.days or change.end < today:
        return False
    begun = [day.on for day in leave.kept if change.start <= day.on <= today]
    return any(on < change.days[0].on for on in begun)


def _once_it_is_sent(view: View) -> Text:
    records, ledger, leave = view.records, view.ledger, view.leave
    if leave.logged_by:
        return Text("{name} will be told, and can correct it", name=view.name)
    if approvers.needs_approval(records, ledger, leave):
        if approvers.needs_two(records, ledger, leave):
            return Text("{names} will decide, and then HR", names=_whose_turn(view))
        return Text("{names} will decide", names=_whose_turn(view))
    if leave.amends:
        return Text("Nothing changes until you press the button")
    told = approvers.to_tell(records, leave)
    names = [person.name for person in told] or Text("HR")
    is_private = ledger.office.leave_type(leave.leave_type).private
    if is_private and not all(people.is_hr(records, person) for person in told):
        return Text("{names} will be told the dates, but not why", names=names)
    return Text("It needs no approval: {names} will be told", names=names)


def _waiting(view: View) -> Card:
    records, leave = view.records, view.leave
    if leave.imported:
        title = Text("{state}: {what}", state=Text("Waiting in the HR system"), what=view.what)
        return Card(title, status="waiting")
    state, notes = Text("Waiting for {names}", names=_whose_turn(view)), []
    first = leave.first_approved_by and _acting(view, leave.first_approved_by, leave.decided_for)
    if view.may.approve:
        title = _asking(view)
        if view.viewer.employee_id not in approvers.who_decides(records, leave).ids:
            notes.append(state)
        if leave.passed_up and len(leave.asked) > 1 and not notes:
            notes.append(
                Text(
                    "As it has not been decided in time, it is now with {names}",
                    names=_whose_turn(view),
                )
            )
        if first:
            notes.append(Text("Approved by {name}, and needs a second approval", name=first))
    else:
        if first:
            state = Text("Approved by {name}, now {waiting}", name=first, waiting=waiting_for(view))
        title = Text("{state}: {what}", state=state, what=view.what)
    if not first and approvers.needs_two(records, view.ledger, leave):
        notes.append(Text("It then needs a second approval, from HR"))
    notes += _why_two(view)
    if leave.amends:
        notes.append(Text("The old dates stand until this is approved"))
    return Card(title, status="waiting", small_print=notes)


def _why_two(view: View) -> list[Text]:
    """Where its own length does not explain that."""
    records, leave = view.records, view.leave
    longest = records.company.requests.second_approval_over_days
    if longest is None or changes.whole_length(view.ledger, leave) > longest:
        return []
    if not approvers.needs_two(records, view.ledger, leave, first=leave.first_approved_by):
        return []
    return [Text("With the leave next to it, it is over {n}", n=quantity(longest))]


def _offered(view: View, offer: Offer) -> Card:
    name, fields = _acting(view, offer.by, None), []
    if offer.dates:  # The rest of the card is about the dates on offer.
        fields.append(Fact(Text("Instead of"), view.when))
    if not view.is_own:
        state = Text("Other dates offered") if offer.dates else Text("Asked to reschedule")
        title = Text("{state}: {what}", state=state, what=view.what)
        notes = [Text("by {name}", name=name), Text("Waiting for {name}'s answer", name=view.name)]
        return Card(title, status="waiting", fields=fields, small_print=notes)
    title = Text("{name} asks you to reschedule your {type}", name=name, type=view.type_name)
    if offer.dates:
        title = Text("{name} offers other dates for your {type}", name=name, type=view.type_name)
    notes = [Text("Your request stays open")]
    if approvers.is_only_asked_to_move(view.ledger, view.leave):
        notes.append(Text("The dates are yours to choose"))
    return Card(title, status="waiting", fields=fields, small_print=notes)


def _asking(view: View) -> Text:
    leave, name, kind = view.leave, view.name, view.type_name
    if leave.is_move:
        return Text("{name} asks to change the dates of {type}", name=name, type=kind)
    if leave.amends:
        return Text("{name} asks to cancel {type}", name=name, type=kind)
    if leave.on_holiday and view.is_sick_leave:
        return Text("{name} is ill during annual leave, and asks for those days back", name=name)
    return Text("{name} asks for {type}", name=name, type=kind)


def _approved(view: View) -> Card:
    leave, kind = view.leave, view.ledger.office.leave_type(view.leave.leave_type)
    if not view.may.see_type and (kind.decided_by != "manager" or kind.is_only_recorded):
        # Whether HR approved it would hint at its type.
        return _away(view, "done", [Text("Recorded, with nothing to decide")])
    if not kind.is_only_recorded or leave.on_holiday:
        title = _settled(Text("Approved"), view.what, view)
        return Card(title, status="done", small_print=_decided_by(view))
    notes = []
    if leave.logged_by:
        notes.append(Text("Recorded by {name}", name=_acting(view, leave.logged_by, None)))
    elif view.is_own and leave.logged_on == view.ledger.today:  # Who it is may change later.
        told = [person.name for person in approvers.to_tell(view.records, leave)]
        notes += [Text("I have told {names}", names=joined(told))] if told else []
    if view.is_sick_leave:
        return _away(view, "done", notes)
    return Card(_settled(Text("Recorded"), view.what, view), status="done", small_print=notes)


def _away(view: View, status: Status, notes: list[Text]) -> Card:
    """For sick leave, and for leave of a type that the viewer may not know."""
    leave, name, today = view.leave, view.name, view.ledger.today
    if view.is_own:
        title = Text("Off sick today") if leave.start == leave.end == today else Text("Off sick")
    elif view.is_sick_leave and leave.end < today:
        title = Text("{name} was off sick", name=name)
    elif view.is_sick_leave:
        title = Text("{name} is off sick", name=name)
    elif leave.end < today:
        title = Text("{name} was away", name=name)
    else:
        title = Text("{name} is away", name=name)
    return Card(title, status=status, details=[view.when], small_print=notes)


def _applied(view: View) -> Card:
    if view.leave.decided_by:
        title = _settled(Text("Approved"), view.what, view)
        return Card(title, status="done", small_print=_decided_by(view))
    state = Text("Changed") if view.leave.is_move else Text("Cancelled")
    return Card(_settled(state, view.whose_leave, view), status="done")


def _declined(view: View) -> Card:
    state, lines = Text("Declined"), []
    if approvers.is_only_asked_to_move(view.ledger, view.leave):  # In an earlier release.
        state = Text("Asked to reschedule")
        if view.is_own:
            lines.append(Text("The dates are yours to choose: talk it over, then ask again."))
    if view.leave.amends:
        lines.append(Text("The old dates stand."))
    title = _settled(state, view.what, view)
    return Card(title, lines, status="ended", small_print=_decided_by(view))


def _settled(state: Text, what: object, view: View) -> Text:
    return Text("{state}: {what}, {dates}", state=state, what=what, dates=view.when)


def _decided_by(view: View) -> list[Text]:
    leave, first = view.leave, view.leave.first_approved_by
    if leave.decided_by is None:
        return []
    names = [_acting(view, leave.decided_by, None if first else leave.decided_for)]
    if first and leave.status != "declined":
        names.insert(0, _acting(view, first, leave.decided_for))
    return [Text("by {name}", name=joined(names))]


def _whose_turn(view: View) -> object:
    deciders = approvers.who_decides(view.records, view.leave)
    names = []
    for person in deciders.people:
        manager = deciders.acting_for.get(person.employee_id)
        names.append(_acting(view, person.employee_id, manager.employee_id if manager else None))
    if deciders.manager is None:
        return Text("HR ({names})", names=names or Text("nobody is set up yet"))
    return names


def _acting(view: View, employee_id: str, manager_id: str | None) -> object:
    person, manager = people.find(view.records, employee_id), people.find(view.records, manager_id)
    name: object = person.name if person else employee_id
    if employee_id == view.viewer.employee_id:
        name = Text("you")
    return Text("{name} (for {manager})", name=name, manager=manager.name) if manager else name

"""An approver's answer to a request: yes, no, or other dates. And taking an answer back."""

from dataclasses import replace

from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Card, Change, Notice, Subject
from bot.ui.forms import Field, FieldRefusal, Form, optional_date
from bot.ui.leave import notices, team_cover
from bot.ui.leave.follow_up import followed_up
from bot.ui.leave.notices import leave_changed, tell
from bot.ui.leave.view import heading_of
from bot.ui.people.picking import REASON
from data import people
from data.home.records import Records
from data.language.layout import warning
from data.language.words import Text, span
from data.leave import storage
from data.leave.away import cover
from data.leave.loading import ledger_of
from data.leave.request import Leave
from data.leave.requests import approvers, decisions, offers, undoable, undoing
from data.people.employee import Employee
from data.privacy import messages


@action(who=any_employee)
def leave_approve(click: Click) -> Change:
    """If their card does not yet show who else is off, the press only brings it up to date."""
    records, leave = click.records, storage.get(click.records, click.id)
    news = None
    if approvers.rights(records, click.actor, leave).decline:
        news = team_cover.also_off(records, leave, cover.newly_off(records, leave))
    if news and _has_a_stale_card(records, click.actor, leave):
        cover.note_warned(records, leave)
        text = Text("Not approved yet, as this has just changed. {news}", news=news)
        return tell(leave, [click.actor], warning(text))
    change = _approved(records, decisions.approve(records, click.actor, click.id), click.actor)
    if news:
        text = Text("Approved, but this changed after you were asked. {news}", news=news)
        return replace(change, aside=warning(text))
    return change


def _has_a_stale_card(records: Records, viewer: Employee, leave: Leave) -> bool:
    is_on_its_way = messages.is_yet_to_be_redrawn(records, "leave", leave.id, viewer.employee_id)
    return is_on_its_way or cover.has_changed(records, leave)


def _approved(records: Records, leave: Leave, actor: Employee) -> Change:
    if leave.status == "pending":
        requester = people.get(records, leave.employee_id)
        return followed_up(records, leave, notices.ask(records, leave) + tell(leave, [requester]))
    return leave_changed(records, leave, actor)


def _decline_form(click: Click) -> Form:
    decisions.theirs_to_refuse(click.records, click.actor, click.id)
    intro = [heading_of(click.records, click.id, click.actor)]
    reason = replace(REASON, optional=True)
    return Form(Text("Decline"), [reason], intro=intro, submit=Text("Decline"))


@action(who=any_employee, form=_decline_form)
def leave_decline_why(click: Click) -> Change:
    return leave_decline(click)


@action(who=any_employee)
def leave_decline(click: Click) -> Change:
    records, leave = click.records, storage.get(click.records, click.id)
    requester = people.get(records, leave.employee_id)
    decisions.theirs_to_refuse(records, click.actor, click.id)
    has_an_office = requester.office in records.company.offices
    if has_an_office and approvers.is_only_asked_to_move(ledger_of(records, requester), leave):
        return leave_offer(click)
    leave = decisions.decline(records, click.actor, click.id, click.fields.get("reason", ""))
    change = tell(leave, [requester])
    if leave.first_approved_by:  # The manager thinks that it is going ahead.
        others = [x for x in approvers.to_tell(records, leave) if x != click.actor]
        change += tell(leave, others, Text("This leave did not get its second approval."))
    return followed_up(records, leave, change)


def _reason_form(click: Click) -> Form:
    return Form(Text("Add a reason"), [REASON], submit=Text("Send"))


@action(who=any_employee, form=_reason_form)
def leave_reason(click: Click) -> Change:
    """One that follows its decision at once goes into the same message."""
    records = click.records
    leave = decisions.give_reason(records, click.actor, click.id, click.fields.get("reason", ""))
    if leave.status == "declined" and undoable.as_it_was(records, click.actor, leave.id):
        return tell(leave, [])
    text = Text("{name} added a reason.", name=click.actor.name)
    return tell(leave, [people.get(records, leave.employee_id)], text)


def _offer_form(click: Click) -> Form:
    leave = decisions.theirs_to_refuse(click.records, click.actor, click.id)
    dates = [
        Field(
            "start",
            Text("First day that you can offer"),
            "date",
            optional=True,
            hint=Text("Leave it empty to let them choose."),
        ),
        Field(
            "end",
            Text("Last day"),
            "date",
            optional=True,
            hint=Text("Leave it empty for as many days as they asked for."),
        ),
    ]
    about = Text("The request stays open. If they accept your dates, that is your approval.")
    intro = [heading_of(click.records, click.id, click.actor)]
    fields = [replace(REASON, optional=True)]
    if not leave.amends:
        fields = [*dates, *fields]
    if not (leave.amends or leave.first_approved_by):
        intro.append(Card(None, small_print=[about]))
    return Form(Text("Ask for other dates"), fields, intro=intro, submit=Text("Send"))


@action(who=any_employee, form=_offer_form)
def leave_offer(click: Click) -> Change:
    fields = click.fields
    start, end = optional_date(fields, "start"), optional_date(fields, "end")
    if end and not start:
        raise FieldRefusal("start", Text("Please fill this in."))
    reason = fields.get("reason", "")
    leave = offers.make(click.records, click.actor, click.id, start=start, end=end, reason=reason)
    return tell(leave, [people.get(click.records, leave.employee_id)])


@action(who=any_employee)
def leave_accept(click: Click) -> Change:
    records, before = click.records, storage.get(click.records, click.id)
    leave = offers.accept(records, click.actor, click.id)
    maker = people.find(records, before.offer.by if before.offer else None)
    whom = approvers.who_knows(records, leave)
    told = approvers.those_who_may_see(records, leave, [maker, *whom] if maker else whom)
    text = Text("{name} accepted the new dates.", name=click.actor.name)
    return followed_up(records, leave, tell(leave, told, text))


@action(who=any_employee)
def leave_keep_dates(click: Click) -> Change:
    records = click.records
    leave = offers.turn_down(records, click.actor, click.id)
    text = Text("{name} would like to keep these dates.", name=click.actor.name)
    return tell(leave, approvers.who_decides(records, leave).people, text)


@action(who=any_employee)
def leave_undo(click: Click) -> Change:
    """Whoever had heard of it, or has to decide it again, is told once."""
    records, actor, was = click.records, click.actor, storage.get(click.records, click.id)
    to_tell = _who_heard(records, was)
    leave = undoing.undo(records, actor, click.id)
    if leave.status == "pending":
        to_tell += approvers.who_decides(records, leave).people
    change = Change(redraw=[Subject("leave", leave.id), Subject("leave", was.id)])
    for person in dict.fromkeys(to_tell):
        if person.employee_id != actor.employee_id:
            change += _news_of_an_undo(records, person, actor, was=was, now=leave)
    if leave.id != was.id:
        change = click.tell_actor(None, Subject("leave", leave.id)) + change
    return followed_up(records, was, followed_up(records, leave, change))


def _who_heard(records: Records, leave: Leave) -> list[Employee]:
    heard = [people.get(records, leave.employee_id)]
    if leave.status == "applied":
        for amended in (storage.get(records, each) for each in leave.amends):
            whom = approvers.who_knows(records, amended)
            heard += approvers.those_who_may_see(records, amended, whom)
    elif leave.status != "declined" or leave.first_approved_by:
        heard += approvers.those_who_may_see(records, leave, approvers.who_knows(records, leave))
    return heard


def _news_of_an_undo(
    records: Records, reader: Employee, actor: Employee, *, was: Leave, now: Leave
) -> Change:
    may_see = approvers.rights(records, reader, now).see
    if was.status == "applied" and not (may_see and now.holds_days):
        text = Text("{name} took back the change, so the old dates stand.", name=actor.name)
        amended = [storage.get(records, each) for each in was.amends]
        shown = [x for x in amended if approvers.rights(records, reader, x).see]
        return Change([Notice(reader, text, [Subject("leave", each.id) for each in shown])])
    if not may_see:  # A manager hears of what goes to HR only while it is approved.
        name, dates = people.get(records, was.employee_id).name, span(was.start, was.end)
        text = Text("{name}'s leave, {dates}, is no longer approved.", name=name, dates=dates)
        return Change([Notice(reader, text)])
    text = Text("{name} took back their decision, so this waits again.", name=actor.name)
    if was.status == "cancelled":
        text = Text("{name} took back the cancellation, so this stands again.", name=actor.name)
    return tell(now, [reader], text)

"""Asking a colleague to cover for someone's leave. They are told when, and never why."""

from dataclasses import replace

from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Button, Card, Change, Fact, Notice, Subject
from bot.ui.drawing import card
from bot.ui.forms import Field, Form
from bot.ui.leave.view import dates_of, heading_of, with_its_part
from data import people
from data.home.records import Records
from data.language.words import Refusal, Text, listed, span
from data.leave import storage
from data.leave.loading import ledger_of
from data.leave.request import Leave
from data.leave.requests import approvers, stand_ins
from data.people.employee import Employee

FIELD = Field(
    "stand_in", Text("Who will cover"), "person", hint=Text("I ask them, and tell them only when.")
)


@card("stand_in")
def stand_in_card(records: Records, leave_id: int, viewer: Employee) -> Card:
    leave = storage.get(records, leave_id)
    if leave.stand_in != viewer.employee_id or not leave.was_sent:
        raise Refusal("You are not standing in for this leave.")
    requester = people.get(records, leave.employee_id)
    if not stand_ins.when(records, leave):
        return Card(_not_needed(requester), status="ended")
    notes = [Text("The leave is not approved yet")] if leave.status == "pending" else []
    no = Button("stand_in_decline", Text("I cannot"), leave.id)
    asked = Card(
        Text("Can you stand in for {name}?", name=requester.name),
        buttons=[Button("stand_in_accept", Text("I can"), leave.id, "primary"), no],
        status="waiting",
        fields=[Fact(Text("When"), _when(records, requester, leave))],
        small_print=notes,
    )
    if not leave.stand_in_agreed:
        return asked
    title = Text("You are standing in for {name}", name=requester.name)
    after_all = replace(no, label=Text("I cannot after all"))
    return replace(asked, title=title, status="done", buttons=[after_all])


def _when(records: Records, requester: Employee, leave: Leave) -> object:
    runs = stand_ins.days_to_cover(leave)
    if len(runs) == 1:
        away = replace(leave, start=runs[0][0].on, end=runs[0][-1].on, only_on=())
        return dates_of(ledger_of(records, requester), away)
    return with_its_part(leave, listed([span(run[0].on, run[-1].on) for run in runs]))


def kept_informed(records: Records, leave_id: int) -> Change:
    """They are asked once it is sent, and again for other times. They hear if it is approved."""
    before = storage.get(records, leave_id)
    stand_in = people.find(records, before.stand_in)
    leave = stand_ins.with_them_told(records, before)
    if stand_in is None or leave == before:
        return Change()
    storage.save(records, leave)
    requester, subjects = people.get(records, leave.employee_id), [Subject("stand_in", leave.id)]
    if leave.end < records.today(requester.office):
        return Change(redraw=subjects)
    text, same_or_unknown = None, ("", stand_ins.TOLD_EARLIER, leave.stand_in_told)
    if leave.stand_in_told == before.stand_in_told and before.stand_in_told_it_waits:
        text = Text("{name}'s leave is approved.", name=requester.name)
    elif leave.stand_in_told and before.stand_in_told not in same_or_unknown:
        text = Text("{name}'s dates have changed.", name=requester.name)
    return Change([Notice(stand_in, text, subjects)], subjects)


def needs_seeing_to(records: Records, leave: Leave) -> bool:
    """After an import or a sync, which tells nobody by itself."""
    if stand_ins.has_left(records, leave):
        return True
    if leave.stand_in_told == stand_ins.TOLD_EARLIER and stand_ins.when(records, leave):
        return False
    return stand_ins.with_them_told(records, leave) != leave


def _not_needed(requester: Employee) -> Text:
    return Text("You need not stand in for {name} after all.", name=requester.name)


def chosen(click: Click) -> Employee | None:
    if not click.fields.get(FIELD.name):
        return None
    if colleague := people.by_slack_id(click.records, click.fields[FIELD.name]):
        return colleague
    raise Refusal("That Slack account is not matched to an employee. Choose another stand-in.")


def _form(click: Click) -> Form:
    intro = [heading_of(click.records, click.id, click.actor)]
    return Form(Text("Stand-in"), [replace(FIELD, optional=True)], intro=intro, submit=Text("Save"))


@action(who=any_employee, form=_form)
def leave_stand_in(click: Click) -> Change:
    records = click.records
    was = storage.get(records, click.id)
    before = people.find(records, was.stand_in) if was.stand_in_told else None
    leave = stand_ins.choose(records, click.actor, click.id, chosen(click))
    told = [Notice(before, _not_needed(click.actor))] if before else []
    return Change(told, _cards(leave)) + kept_informed(records, leave.id)


@action(who=any_employee)
def stand_in_accept(click: Click) -> Change:
    leave = stand_ins.answer(click.records, click.actor, click.id, agrees=True)
    return Change(redraw=_cards(leave))


@action(who=any_employee)
def stand_in_decline(click: Click) -> Change:
    leave = stand_ins.answer(click.records, click.actor, click.id, agrees=False)
    why = Text("{name} cannot stand in for this leave.", name=click.actor.name)
    return _with_nobody(click.records, leave, why)


def see_to(records: Records, leave_id: int) -> Change:
    leave = storage.get(records, leave_id)
    if not stand_ins.has_left(records, leave):
        return kept_informed(records, leave_id)
    name = people.get(records, leave.stand_in or "").name
    why = Text("{name} has left, so this leave has no stand-in.", name=name)
    return _with_nobody(records, stand_ins.release(records, leave), why)


def _with_nobody(records: Records, leave: Leave, why: Text) -> Change:
    """A manager who approved it counted on them. A card that still waits is only redrawn."""
    subjects = [Subject("leave", leave.id)]
    own = Text("{first} {second}", first=why, second=Text("You can choose another in the ⋮ menu."))
    notices = [Notice(people.get(records, leave.employee_id), own, subjects)]
    if leave.status == "approved":
        whom = approvers.those_who_may_see(records, leave, approvers.to_tell(records, leave))
        notices += [Notice(person, why, subjects) for person in whom]
    return Change(notices, _cards(leave))


def _cards(leave: Leave) -> list[Subject]:
    return [Subject("leave", leave.id), Subject("stand_in", leave.id)]

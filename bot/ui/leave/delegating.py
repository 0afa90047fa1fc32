"""Passing a manager's decisions to a colleague: the card, the form and the buttons."""

from dataclasses import replace

from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Button, Card, Change, Menu, Notice, Subject
from bot.ui.drawing import card
from bot.ui.forms import Field, Form, date_field
from bot.ui.leave import notices
from bot.ui.leave.fields import required_person
from bot.ui.people.picking import person_fields
from data import people
from data.approvals import delegations
from data.approvals.delegations import Delegation
from data.home.records import Records
from data.language.words import Refusal, Text, span
from data.leave import storage
from data.leave.requests import decisions
from data.people.employee import Employee

HANDED_ON_AT_ONCE = 10  # The chores see to any more, within a minute.


@card("delegation")
def delegation_card(records: Records, delegation_id: int, viewer: Employee) -> Card:
    found = delegations.get(records, delegation_id)
    was_sent = found.status in ("confirmed", "ended")
    is_the_delegate = viewer.employee_id == found.delegate_id and was_sent
    if viewer.employee_id != found.manager_id and not is_the_delegate:
        raise Refusal("This request is no longer with you.")
    manager, delegate = _both(records, found)
    title = Text("{name} decides requests for you", name=delegate.name)
    if is_the_delegate:
        title = Text("You decide requests for {name}", name=manager.name)
    when = span(found.start, found.end)
    if delegations.has_expired(records, found):
        return Card(title, status="ended", details=[when, Text("This draft has expired.")])
    if found.status == "draft":
        what = Text(
            "Not passed on yet. {name} will get waiting and new requests, and see what you would.",
            name=delegate.name,
        )
        confirm = Button("delegation_confirm", Text("Confirm"), found.id, "primary")
        discard = Button("delegation_discard", Text("Discard"), found.id)
        return Card(title, [what], [confirm, discard], status="draft", details=[when])
    if not delegations.stands(records, found):
        ended = Text("Ended") if was_sent else Text("Discarded")
        return Card(title, status="ended", details=[when, ended])
    menus = [Menu([Button("delegation_end", Text("End it now…"), found.id)])]
    if not people.is_reachable(records, delegate):
        why = Text("I cannot reach {name}, so requests stay with you.", name=delegate.name)
        return Card(title, [why], status="warning", details=[when], menus=menus)
    return Card(title, status="done", details=[when], menus=menus)


def _form(click: Click) -> Form:
    today = str(click.records.today(click.actor.office))
    start = Field("start", Text("First day"), "date", initial=today)
    end = Field("end", Text("Last day"), "date", hint=Text("It ends by itself after this day."))
    fields = [*person_fields(Text("Who decides for you")), start, end]
    return Form(Text("Delegate approvals"), fields, submit=Text("Review delegation"))


def _end_question(click: Click) -> Form:
    standing = delegation_card(click.records, click.id, click.actor)
    manager, delegate = _both(click.records, delegations.end(click.records, click.actor, click.id))
    effect = Text("Requests will go back to {name}, who will be told.", name=manager.name)
    if click.actor.employee_id == manager.employee_id:
        effect = Text(
            "Requests will come back to you, and {name} will be told.", name=delegate.name
        )
    intro = [replace(standing, status=None, lines=[effect], menus=())]
    return Form(Text("End the delegation"), [], intro=intro, submit=Text("End it now"))


@action(who=delegations.require_manager, form=_form)
def delegation_write(click: Click) -> Change:
    start, end = date_field(click.fields, "start"), date_field(click.fields, "end")
    draft = delegations.draft(click.records, click.actor, required_person(click), start, end)
    return click.show_draft(Subject("delegation", delegations.keep_draft(click.records, draft)))


@action(who=any_employee)
def delegation_confirm(click: Click) -> Change:
    found = delegations.confirm(click.records, click.actor, click.id)
    _, delegate = _both(click.records, found)
    subject = Subject("delegation", found.id)
    return Change([Notice(delegate, None, [subject])], [subject]) + _handed_on(click.records, found)


@action(who=any_employee)
def delegation_discard(click: Click) -> Change:
    found = delegations.discard(click.records, click.actor, click.id)
    return Change(redraw=[Subject("delegation", found.id)])


@action(who=any_employee, asks_first=_end_question)
def delegation_end(click: Click) -> Change:
    found = delegations.end(click.records, click.actor, click.id)
    manager, delegate = _both(click.records, found)
    other = delegate if click.actor.employee_id == found.manager_id else manager
    text = Text("{name} ended this early.", name=click.actor.name)
    told = Change([Notice(other, text, [Subject("delegation", found.id)])])
    return told + after_it_ends(click.records, found)


def after_it_runs_out(records: Records, delegation: Delegation) -> Change:
    """Its last day has passed, or one of the two has left."""
    both, subjects = _both(records, delegation), [Subject("delegation", delegation.id)]
    text = Text("This delegation has ended.")
    for person in both:
        if not people.is_current(records, person):
            text = Text("{name} has left, so this delegation has ended.", name=person.name)
    told = Change([Notice(person, text, subjects) for person in both])
    return told + after_it_ends(records, delegation)


def after_it_ends(records: Records, delegation: Delegation) -> Change:
    """What waits goes back, and the delegate's cards close, whoever decided them."""
    below = people.ids_two_down(records, people.get(records, delegation.manager_id))
    seen = storage.sent_for_decision(records, below, since=delegation.drafted_at)
    seen += storage.decided_on_behalf(records, delegation.manager_id, by=delegation.delegate_id)
    cards = dict.fromkeys(Subject("leave", leave.id) for leave in seen)
    redraw = [Subject("delegation", delegation.id), *cards]
    return Change(redraw=redraw) + _handed_on(records, delegation)


def _handed_on(records: Records, delegation: Delegation) -> Change:
    below = people.ids_two_down(records, people.get(records, delegation.manager_id))
    change = Change()
    for before in storage.waiting(records, among=below):
        after = decisions.reassign(records, before)
        if after != before:
            change += notices.ask(records, after, already=before.asked)
        if len(change.redraw) >= HANDED_ON_AT_ONCE:
            break
    return change


def _both(records: Records, delegation: Delegation) -> tuple[Employee, Employee]:
    return people.get(records, delegation.manager_id), people.get(records, delegation.delegate_id)

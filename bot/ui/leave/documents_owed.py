"""Asking for the document that some leave needs, and HR's list of who owes one."""

from dataclasses import replace

from bot.ui import sending
from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Button, Card, Change, Menu, Subject
from bot.ui.drawing import card
from bot.ui.leave.asking_back import send
from data import people
from data.home.records import Records
from data.language.layout import showing
from data.language.words import Refusal, Text, in_a_sentence, span
from data.leave import documents_owed, storage
from data.leave.requests import asking_back
from data.people.employee import Employee

MOST_LISTED = 80


@card("document_owed")
def document_card(records: Records, owed_id: int, viewer: Employee) -> Card:
    owed = documents_owed.get(records, owed_id)
    person, dates = people.get(records, owed.employee_id), span(owed.start, owed.end)
    names = records.company.leave_type(person.office, owed.leave_type).names
    is_own = viewer.employee_id == person.employee_id
    if not is_own:
        people.require_hr(records, viewer)
    if owed.status != "owed":
        title = (
            Text("HR has the document") if owed.status == "received" else Text("No document needed")
        )
        whose = [] if is_own else [person.name]
        return Card(title, status="done", details=[*whose, [names, dates]])
    if is_own:
        title = Text("HR needs a document for your {type}", type=in_a_sentence(names))
        how = Text("Send me a photo or a PDF of it in Messages. Only HR will get it.")
        return Card(title, [how], status="waiting", details=[dates])
    options = [
        Button("document_received", Text("I have it"), owed.id),
        Button("document_waive", Text("No document needed"), owed.id),
    ]
    title = Text("{text}", text=person.name)
    return Card(title, status="waiting", details=[[names, dates]], menus=[Menu(options)])


def for_hr(records: Records) -> list[Card]:
    if not (owed := documents_owed.still_owed(records)):
        return []
    line = Text("⏳ Documents that people owe for leave: {n}", n=len(owed))
    return [Card(None, [line], [Button("documents_owed_list", Text("See who"))])]


@action(who=people.require_hr)
def documents_owed_list(click: Click) -> Change:
    subjects = [Subject("document_owed", x.id) for x in documents_owed.still_owed(click.records)]
    if not subjects:
        raise Refusal("Nobody owes a document.")
    text = showing(MOST_LISTED, of=len(subjects)) if len(subjects) > MOST_LISTED else None
    return click.show(text, *subjects[:MOST_LISTED])


@action(who=people.require_hr)
def document_received(click: Click) -> Change:
    return _settle(click, has_it=True)


@action(who=people.require_hr)
def document_waive(click: Click) -> Change:
    return _settle(click, has_it=False)


def _settle(click: Click, *, has_it: bool) -> Change:
    owed = documents_owed.get(click.records, click.id)
    if owed.employee_id == click.actor.employee_id:
        raise Refusal("Someone else in HR must record or change your own leave.")
    if owed.status != "owed":
        raise Refusal("That request has already been dealt with.")
    settled = replace(owed, status="received" if has_it else "waived")
    documents_owed.settle(click.records, click.actor, settled)
    subject = Subject("document_owed", owed.id)
    return click.show(None, subject) + Change(redraw=[subject])


@action(who=any_employee)
def document_reply(click: Click) -> Change:
    """For whatever they put in that card's thread."""
    leave = storage.get(click.records, documents_owed.get(click.records, click.id).leave_id)
    to = asking_back.in_hr(click.records, click.actor, leave)
    return sending.write(click, send, to=to, leave_id=leave.id)

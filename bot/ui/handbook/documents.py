"""The handbook's documents: listing them, changing whom one is for, and withdrawing one."""

from bot.ui.actions import Click, action
from bot.ui.cards import Button, Card, Change, Menu, Status, Subject
from bot.ui.drawing import card
from bot.ui.forms import Field, Form, are_you_sure
from bot.ui.handbook import listing
from data import people
from data.handbook import changes, library
from data.handbook.library import Document
from data.handbook.sources.pages import is_from_a_source
from data.home.records import Records
from data.language.words import Refusal, Text
from data.people.employee import Employee


@card("document")
def document_card(records: Records, document_id: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    document = changes.get(records, document_id)
    status, standing = _standing(records, document)
    small_print = [document.source, listing.audience(records, document.offices)]
    if document.starts:
        small_print.append(Text("Applies from: {day}", day=document.starts))
    if document.ends and status != "ended":
        small_print.append(Text("No longer used from: {day}", day=document.ends))
    options = [
        Button("announcement_write", Text("Announce a document"), document.id),
        Button("document_offices", Text("Change offices"), document.id),
        Button("document_withdraw", Text("Withdraw it"), document.id),
    ]
    return Card(
        Text("{text}", text=document.title),
        status=status,
        details=[standing],
        small_print=small_print,
        menus=[Menu(options)],
    )


def _standing(records: Records, document: Document) -> tuple[Status, Text]:
    today = records.today()
    if document.starts and document.starts > today:
        return "waiting", Text("Not in use yet")
    if document in library.in_force(records, None, today):
        return "done", Text("In use")
    return "ended", Text("No longer used: a later edition has replaced it.")


@card("more_documents")
def more_documents(records: Records, shown: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    total = len(library.documents(records))
    return listing.more(shown, total, list_action="documents_list", find_action="documents_find")


@action(who=people.require_hr)
def documents_list(click: Click) -> Change:
    documents = sorted(library.documents(click.records), key=lambda each: each.source.casefold())
    return listing.page(click, "document", [each.id for each in documents])


@action(who=people.require_hr, form=listing.find_form)
def documents_find(click: Click) -> Change:
    texts = {each.id: f"{each.title} {each.source}" for each in library.documents(click.records)}
    return listing.found(click, "document", texts)


def _offices_form(click: Click) -> Form:
    document = changes.get(click.records, click.id)
    label = Text("The offices where “{name}” applies", name=document.title)
    fields = [
        Field(
            f"office_{key}",
            Text("{text}", text=office.names),
            "tick",
            initial="yes" if key in document.offices or not document.offices else "no",
            group=label,
        )
        for key, office in click.records.company.offices.items()
    ]
    return Form(Text("Change offices"), fields, submit=Text("Save"))


@action(who=people.require_hr, form=_offices_form)
def document_offices(click: Click) -> Change:
    every = tuple(click.records.company.offices)
    chosen = tuple(key for key in every if click.fields.get(f"office_{key}") == "yes")
    if not chosen:
        raise Refusal("Choose at least one office, or withdraw the document.")
    offices = () if chosen == every else chosen
    changed = changes.set_offices(click.records, click.actor, click.id, offices)
    said = Text(
        "I have changed the offices of {names}. {audience}",
        names=[each.source for each in changed],
        audience=listing.audience(click.records, offices),
    )
    return click.tell_actor(said) + Change(redraw=[Subject("document", d.id) for d in changed])


def _ask_to_withdraw(click: Click) -> Form:
    gone = changes.withdraw(click.records, click.actor, click.id)
    line = Text(
        "I will stop answering from {names}. To bring a document back, send me its file again.",
        names=[each.source for each in gone],
    )
    if is_from_a_source(gone[0]):
        line = Text(
            "I will stop answering from {names}, whatever is changed there. To bring it back, "
            "include it again under Handbook sources.",
            names=[each.source for each in gone],
        )
    question = Text("Withdraw “{name}”?", name=gone[0].title)
    return are_you_sure(Text("Withdraw a document"), question, line, submit=Text("Withdraw it"))


@action(who=people.require_hr, asks_first=_ask_to_withdraw)
def document_withdraw(click: Click) -> Change:
    gone = changes.withdraw(click.records, click.actor, click.id)
    said = Text("I no longer answer from {names}.", names=[each.source for each in gone])
    return click.tell_actor(said) + Change(redraw=[Subject("document", d.id) for d in gone])

"""The one question at hand about a file, with a button for each safe answer."""

from dataclasses import replace

from bot.ui.actions import Click, Ending, SlowClick, action, slow_action
from bot.ui.cards import Button, Card, Change, Menu
from bot.ui.drawing import card
from bot.ui.forms import Field, Form
from bot.ui.uploads.columns import unread_card
from bot.ui.uploads.preview import LANE, ended, name_columns, read_again, redrawn, rereadings
from data import people
from data.home.records import Records
from data.imports import uploads
from data.imports.uploads import Asked, Offer, Upload
from data.language.words import Refusal, Text
from data.people.employee import Employee


@card("upload_question")
def question_card(records: Records, upload_id: int, viewer: Employee) -> Card:
    if closed := uploads.closed(records, viewer, upload_id):
        return Card(None, small_print=[closed.answered]) if closed.answered else ended(closed)
    upload = uploads.get(records, viewer, upload_id)
    if upload.question:
        asks = _card(upload, upload.question)
    elif upload.unread and not upload.has_preview:
        asks = unread_card(upload)
    else:
        return Card(None)
    if upload.has_preview:  # That has the other choices.
        return replace(asks, details=[upload.name])
    pressable = {button.action_id for button in asks.buttons}
    rarer = [each for each in rereadings(upload) if each.action_id not in pressable]
    rarer.append(Button("import_discard", Text("Discard"), upload.id))
    waiting = Text("{name} is not imported yet", name=upload.name)
    return replace(asks, small_print=[waiting, *asks.small_print], menus=[Menu(rarer)])


def _card(upload: Upload, question: Asked) -> Card:
    # The key keeps a second click from answering the question that has taken this one's place.
    asked = f"{upload.id}:{question.key}"
    buttons = [
        Button("import_answer", answer.label, f"{asked}:{place}")
        for place, answer in enumerate(question.answers)
    ]
    if question.dates:
        label = Text("Pick a date…") if len(question.dates) == 1 else Text("Pick the dates…")
        buttons.append(Button("import_options", label, upload.id))
    if question.others:
        buttons.append(Button("import_choose", Text("Choose from a list…"), asked))
    if question.is_about_columns and upload.columns:
        buttons.append(name_columns(upload))
    if question.passing:
        buttons.append(Button("import_pass", question.passing, asked))
    return Card(
        Text("{text}", text=question.asks),
        [question.why] if question.why else [],
        buttons,
        status="warning",
    )


@card("upload_doubt")
def doubt_card(records: Records, upload_id: int, viewer: Employee) -> Card:
    """The same above a preview, which says for both that it is closed."""
    try:
        closed = uploads.closed(records, viewer, upload_id)
        if closed and not closed.answered:
            return Card(None)
        return question_card(records, upload_id, viewer)
    except Refusal:
        return Card(None)


def _at_hand(click: Click) -> tuple[Upload, Asked]:
    upload_id, _, rest = click.value.partition(":")
    upload = uploads.get(click.records, click.actor, replace(click, value=upload_id).id)
    if upload.question is None or upload.question.key != rest.partition(":")[0]:
        raise Refusal("That question has been answered.")
    return upload, upload.question


def _list_form(click: Click) -> Form:
    _, question = _at_hand(click)
    options = {str(place): other.label for place, other in enumerate(question.others)}
    field = Field("answer", Text("{text}", text=question.asks), "choice", options=options)
    return Form(Text("Choose an answer"), [field])


@slow_action(who=people.require_hr, lane=LANE)
def import_answer(click: SlowClick) -> Ending:
    upload, question = _clicked(click)
    return _answer(click, upload, question, _offer(question.answers, click.value.split(":")[-1]))


@slow_action(who=people.require_hr, form=_list_form, lane=LANE)
def import_choose(click: SlowClick) -> Ending:
    upload, question = _clicked(click)
    return _answer(click, upload, question, _offer(question.others, click.fields.get("answer", "")))


@action(who=people.require_hr, lane=LANE)
def import_pass(click: Click) -> Change:
    upload, question = _at_hand(click)
    uploads.pass_over(click.records, upload, question)
    return redrawn(upload)


def _clicked(click: SlowClick) -> tuple[Upload, Asked]:
    with click.home.read() as records:
        return _at_hand(Click(records, click.actor, click.value))


def _offer(offers: tuple[Offer, ...], place: str) -> Offer:
    for each, offer in enumerate(offers):
        if str(each) == place:
            return offer
    raise Refusal("That button no longer works.")


def _answer(click: SlowClick, upload: Upload, question: Asked, offer: Offer) -> Ending:
    chosen = replace(upload, choices=upload.choices.choosing(offer.option, offer.value))
    return read_again(click, chosen, answered=f"{question.asks} → {offer.label}")

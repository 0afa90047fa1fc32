"""An answer that did not help: offering to send it to HR, and HR putting it right."""

from dataclasses import replace

from bot.ui.actions import Click, action
from bot.ui.cards import Button, Card, Change, Subject, card_id
from bot.ui.cases import shortened
from bot.ui.drawing import card
from bot.ui.forms import Form
from bot.ui.handbook import answers, listing
from data import people
from data.conversations import poor_answers
from data.conversations.poor_answers import PoorAnswer
from data.handbook.saved_answers import LONGEST_QUESTION
from data.home.records import Records
from data.language.words import Refusal, Text
from data.people.employee import Employee

OFFER = "poor_answer_offer"


@card(OFFER)
def offer_card(records: Records, turn_id: int, viewer: Employee) -> Card:
    if poor_answers.was_sent(records, viewer, turn_id):
        return Card(Text("Sent to HR, without your name"), status="done")
    poor = poor_answers.to_send(records, viewer, turn_id)
    if poor is None:
        raise Refusal("Only the person who asked can do that, while I remember it.")
    care = Text(
        "HR would get only this, without your name. Check that nothing in it shows who you are, "
        "and that you did not ask it where HR could see."
    )
    value = f"{turn_id} {fingerprint(poor)}"
    return Card(
        Text("Send this to HR, so that they can put it right?"),
        [*_lines(records, poor), care],
        [Button("feedback_send", Text("Send without my name"), value, "primary")],
        status="draft",
    )


def fingerprint(poor: PoorAnswer) -> str:
    return str(card_id(repr([poor.question, poor.answer, poor.office])))


@card("poor_answer")
def poor_answer_card(records: Records, poor_id: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    poor = poor_answers.get(records, poor_id)
    buttons = [
        Button("poor_answer_correct", Text("Write the right answer"), poor.id, "primary"),
        Button("poor_answer_dismiss", Text("Dismiss"), poor.id, warning=Text("I will erase this.")),
    ]
    return Card(
        Text("An answer did not help"),
        _lines(records, poor),
        buttons,
        status="waiting",
        details=[shortened(poor.question, listing.LONGEST_DETAIL)],
        small_print=[Text("Sent without a name. “…” stands for a name or a figure.")],
    )


def _lines(records: Records, poor: PoorAnswer) -> list[object]:
    asked = Text("Question:")
    if poor.office:
        office = records.company.name_of_office(poor.office)
        asked = Text("Question, from {office}:", office=office)
    answered: list[object] = [Text("My answer is left out, as it may hold personal details.")]
    if poor.answer:
        answered = [Text("My answer:"), listing.quoted(poor.answer)]
    return [asked, listing.quoted(poor.question), *answered]


def _correct_form(click: Click) -> Form:
    poor = poor_answers.get(click.records, click.id)
    fields = answers.fields_for(
        click.records,
        question=shortened(poor.question, LONGEST_QUESTION - 1),
        text="",
        office=poor.office or "",
    )
    intro = [Card(None, _lines(click.records, poor))]
    return Form(Text("Write the right answer"), fields, submit=answers.SAVE, intro=intro)


@action(who=people.require_hr, form=_correct_form, is_company_text=True)
def poor_answer_correct(click: Click) -> Change:
    poor_answers.close(click.records, click.id)
    saved = answers.show_saved(click, answers.save_form(click, asker=None))
    return replace(saved, redraw=[Subject("poor_answer", click.id)])


@action(who=people.require_hr)
def poor_answer_dismiss(click: Click) -> Change:
    poor_answers.close(click.records, click.id)
    return Change(redraw=[Subject("poor_answer", click.id)])

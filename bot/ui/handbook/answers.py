"""Saved answers: writing, listing, editing and withdrawing them."""

from dataclasses import replace
from datetime import date

from bot.ui.actions import Click, action
from bot.ui.cards import Button, Card, Change, Menu, Quote, Subject
from bot.ui.drawing import card
from bot.ui.forms import Field, FieldRefusal, Form, are_you_sure
from bot.ui.handbook import listing
from data import people, support
from data.conversations import report
from data.handbook import grounds, saved_answers
from data.handbook.saved_answers import LONGEST_QUESTION, LONGEST_TEXT, SavedAnswer
from data.home.records import Records
from data.language.words import Text
from data.people.employee import Employee
from data.support import cases, replies

EVERY_OFFICE = "*"  # No office can have this key.
SAVE = Text("Save the answer")
NO_NAMES = Text("Others will read this, so leave out anything that shows who asked.")
_SAVED = Text("Saved. The next person who asks gets this answer, with today's date.")


@card("saved_answer")
def saved_answer_card(records: Records, answer_id: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    answer = saved_answers.get(records, answer_id)
    options = [
        Button("answer_edit", Text("Edit"), answer.id),
        Button("answer_withdraw", Text("Withdraw it"), answer.id),
    ]
    drawn = Card(
        Text("{text}", text=answer.question),
        [Quote(answer.text)],
        details=[Text("Until {day}", day=answer.last_day)] if answer.last_day else [],
        small_print=[
            Text("Saved answer of {day}", day=answer.saved_on),
            listing.audience(records, answer.offices),
        ],
        menus=[Menu(options)],
    )
    if answer.last_day and answer.last_day < records.today():
        return replace(drawn, status="ended", details=[Text("Ended on {day}", day=answer.last_day)])
    found = grounds.of(records, answer.id)
    if not (found and found.changed):
        return drawn
    lines = [*drawn.lines, Text("The handbook has changed in: {names}", names=found.changed)]
    if found.new_text:
        lines.append(listing.quoted(found.new_text))
    holds = Button("answer_confirm", Text("It still holds"), answer.id, "primary")
    return replace(
        drawn,
        status="warning",
        details=[Text("Does this answer still hold?")],
        lines=lines,
        buttons=[holds, options[0]],
        menus=[Menu(options[1:])],
    )


@card("more_saved_answers")
def more_saved_answers(records: Records, shown: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    total = saved_answers.count(records)
    return listing.more(shown, total, list_action="answers_list", find_action="answers_find")


def fields_for(
    records: Records, *, question: str, text: str, office: str, last_day: date | None = None
) -> list[Field]:
    offices: dict[str, object] = {EVERY_OFFICE: Text("All offices")}
    offices |= {key: each.names for key, each in records.company.offices.items()}
    return [
        Field("question", Text("The question"), initial=question, read_by=NO_NAMES),
        Field("answer", Text("The answer"), "lines", initial=text, read_by=NO_NAMES),
        Field("office", Text("Who gets this answer"), "choice", initial=office, options=offices),
        Field(
            "last_day",
            Text("Last day"),
            "date",
            optional=True,
            initial=str(last_day or ""),
            hint=Text("After this day I stop giving this answer."),
        ),
    ]


def check(question: str, text: str, asker: Employee | None, *, text_field: str = "answer") -> None:
    for field, written, longest in (
        (text_field, text, LONGEST_TEXT),
        ("question", question, LONGEST_QUESTION),
    ):
        if not 0 < len(written) <= longest:
            raise FieldRefusal(field, listing.needs_characters(longest))
        if asker and support.names(written, asker):
            why = Text(
                "This seems to name {name}, who asked, and others would read it. Please reword it.",
                name=asker.name,
            )
            raise FieldRefusal(field, why)


def save_form(
    click: Click, *, asker: Employee | None, answer_id: int | None = None, topic: str = ""
) -> SavedAnswer:
    """Save what was entered in `fields_for`."""
    question = " ".join(click.fields.get("question", "").split()) or topic
    text, office = click.fields.get("answer", "").strip(), click.fields.get("office", "")
    check(question, text, asker)
    if office != EVERY_OFFICE and office not in click.records.company.offices:
        raise FieldRefusal("office", Text("Choose an office, or all of them."))
    last_day = listing.coming_day(click, "last_day", office)
    return saved_answers.save(
        click.records,
        click.actor,
        question=question,
        text=text,
        offices=() if office == EVERY_OFFICE else (office,),
        answer_id=answer_id,
        last_day=last_day,
    )


def show_saved(click: Click, answer: SavedAnswer) -> Change:
    return click.tell_actor(_SAVED, Subject("saved_answer", answer.id))


def _new_form(click: Click) -> Form:
    question, *rest = fields_for(click.records, question="", text="", office=EVERY_OFFICE)
    topics = report.report(click.records).missed_searches
    if not topics:
        return Form(Text("Write an answer"), [question, *rest], submit=SAVE)
    label = Text("An unanswered topic")
    topic = Field("topic", label, "choice", optional=True, options={t: t for t in topics})
    hint = Text("As people would ask it. Left empty, it is the topic.")
    question = replace(question, optional=True, hint=hint)
    return Form(Text("Write an answer"), [topic, question, *rest], submit=SAVE)


@action(who=people.require_hr, form=_new_form, is_company_text=True)
def answer_write(click: Click) -> Change:
    topic = click.fields.get("topic", "")
    answer = save_form(click, asker=None, topic=topic)
    if topic:
        report.mark_answered(click.records, topic)
    return show_saved(click, answer)


def _edit_form(click: Click) -> Form:
    answer = saved_answers.get(click.records, click.id)
    office = answer.offices[0] if answer.offices else EVERY_OFFICE
    fields = fields_for(
        click.records,
        question=answer.question,
        text=answer.text,
        office=office,
        last_day=answer.last_day,
    )
    return Form(Text("Edit the answer"), fields, submit=SAVE)


@action(who=people.require_hr, form=_edit_form, is_company_text=True)
def answer_edit(click: Click) -> Change:
    records, asker = click.records, None
    if reply := replies.source_of(records, click.id):
        asker = people.get(records, cases.get(records, reply.case_id).employee_id)
    save_form(click, asker=asker, answer_id=click.id)
    return Change(redraw=[Subject("saved_answer", click.id)], aside=_SAVED)


@action(who=people.require_hr)
def answer_confirm(click: Click) -> Change:
    saved_answers.confirm(click.records, click.actor, click.id)
    return Change(redraw=[Subject("saved_answer", click.id)])


def _ask_to_withdraw(click: Click) -> Form:
    answer = saved_answers.get(click.records, click.id)
    return are_you_sure(
        Text("Withdraw an answer"),
        Text("Withdraw “{name}”?", name=answer.question),
        Text("I will stop giving this answer, and erase it."),
        submit=Text("Withdraw it"),
    )


@action(who=people.require_hr, asks_first=_ask_to_withdraw)
def answer_withdraw(click: Click) -> Change:
    redraw = [Subject("saved_answer", click.id)]
    if reply := replies.source_of(click.records, click.id):
        redraw.append(Subject("reply", reply.id))
    saved_answers.withdraw(click.records, click.actor, click.id)
    return Change(redraw=redraw)


@action(who=people.require_hr)
def answers_list(click: Click) -> Change:
    ids = [each.id for each in saved_answers.every(click.records)]
    return listing.page(click, "saved_answer", ids)


@action(who=people.require_hr, form=listing.find_form)
def answers_find(click: Click) -> Change:
    texts = {each.id: f"{each.question} {each.text}" for each in saved_answers.every(click.records)}
    return listing.found(click, "saved_answer", texts)

"""Messages for HR or the confidential contact."""

from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Button, Card, Change, Notice, Subject
from bot.ui.disclosures import named_by, with_support
from bot.ui.drawing import card
from bot.ui.forms import Field, Form
from data import people
from data.home.records import Records
from data.language.words import Refusal, Text
from data.people.employee import Employee
from data.support import cases, replies

ERASED = Text("(The text has been erased.)")
LATEST_REPLIES, LONGEST_SHOWN = 3, 300


def _card_for_channel(records: Records, case_id: int) -> Card:
    case = cases.get(records, case_id)
    if not case.channel:
        raise Refusal("This request is no longer with you.")
    return _card(records, case, is_own=False)


@card("case", for_channel=_card_for_channel)
def case_card(records: Records, case_id: int, viewer: Employee) -> Card:
    case = cases.get(records, case_id)
    if not cases.is_a_side(records, viewer, case):
        raise Refusal("This request is no longer with you.")
    return _card(records, case, is_own=viewer.employee_id == case.employee_id)


def reply_button(case: cases.Case) -> Button:
    return Button("case_reply", Text("Reply"), case.id, "primary")


def shortened(text: str, longest: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= longest else f"{text[:longest]}…"


def _card(records: Records, case: cases.Case, *, is_own: bool) -> Card:
    if case.status == "discarded":
        return Card(None, [Text("Discarded")])
    author = people.get(records, case.employee_id)
    if case.sensitive:
        title = Text("Confidential message from {name}", name=author.name)
    else:
        title = Text("Message for HR from {name}", name=author.name)
    sent = [reply for reply in replies.sent_in(records, case.id) if reply.text]
    lines = [case.summary or ERASED]
    for reply in sent[-LATEST_REPLIES:]:
        name, text = people.get(records, reply.author).name, reply.text or ""
        lines.append(Text("↳ {name}: {text}", name=name, text=shortened(text, LONGEST_SHOWN)))
    lines.append(_status(records, case))
    if case.is_open:
        lines.append(_how_to_reply(case, is_own=is_own))
    buttons = _buttons(case, is_own=is_own)
    if len(sent) > LATEST_REPLIES or any(len(each.text or "") > LONGEST_SHOWN for each in sent):
        buttons.append(Button("case_replies", Text("Show all replies"), case.id))
    return Card(title, lines, buttons)


def _how_to_reply(case: cases.Case, *, is_own: bool) -> Text:
    if is_own:
        return Text("To add something, press Reply.")
    if case.channel:
        return Text("To answer them, press Reply.")
    return Text("To answer them, press Reply. Anything that you write in its thread goes to them.")


def _status(records: Records, case: cases.Case) -> Text:
    to: object = [people.get(records, recipient).name for recipient in case.recipients]
    if case.channel:
        to = Text("HR's private channel")
    owner = people.find(records, case.owner)
    return {
        "draft": Text("Not sent yet. This text and your name would go to: {names}", names=to),
        "open": Text("Sent to: {names}", names=to),
        "taken": Text("{name} has this.", name=owner and owner.name),
        "closed": Text("Closed by {name}", name=owner and owner.name),
    }[case.status]


def _buttons(case: cases.Case, *, is_own: bool) -> list[Button]:
    if case.status == "draft":
        return [
            Button("case_send", Text("Send"), case.id, "primary"),
            Button("case_discard", Text("Discard"), case.id),
        ]
    if case.status == "closed":
        return []
    buttons = [reply_button(case)]
    if is_own:
        return buttons
    if case.status == "open":
        buttons.append(Button("case_take", Text("Take it"), case.id))
    warning = Text("Closing erases the message and its replies, even one that is still unread.")
    close = Button(
        "case_close", Text("Close"), case.id, warning=warning if case.sensitive else None
    )
    return [*buttons, close]


def _message_form(click: Click) -> Form:
    label = Text("Your message. You will see it again before it is sent.")
    readers = {"no": Text("HR"), "yes": Text("Only the confidential contact")}
    to = Field("confidential", Text("For"), "choice", initial="no", options=readers)
    return Form(Text("Ask HR"), [Field("summary", label, "lines"), to])


@action(who=any_employee, form=_message_form)
def case_write(click: Click) -> Change:
    summary = click.fields.get("summary", "")

    def draft() -> Subject:
        records, author = click.records, click.actor
        was_asked_for = click.fields.get("confidential") == "yes"
        sensitive = was_asked_for or cases.calls_for_confidence(records, author, click.signs)
        case = cases.draft(records, author, summary, sensitive=sensitive, named=named_by(click))
        return Subject("case", cases.keep_draft(click.records, case).id)

    return with_support(click, draft)


@action(who=any_employee)
def case_send(click: Click) -> Change:
    case = cases.send(click.records, click.actor, click.id)
    subjects = [Subject("case", case.id)]
    recipients = case.recipients[:1] if case.channel else case.recipients
    return Change(
        [Notice(people.get(click.records, i), None, subjects, case.channel) for i in recipients],
        subjects,
    )


@action(who=any_employee)
def case_discard(click: Click) -> Change:
    case = cases.discard(click.records, click.actor, click.id)
    return Change(redraw=[Subject("case", case.id)])


@action(who=any_employee)
def case_take(click: Click) -> Change:
    case = cases.take(click.records, click.actor, click.id)
    text = Text("{name} has your message, and will be in touch.", name=click.actor.name)
    # With the card, what they write in this message's thread is known to be about the case.
    subjects = [Subject("case", case.id)]
    return Change([Notice(people.get(click.records, case.employee_id), text, subjects)], subjects)


@action(who=any_employee)
def case_close(click: Click) -> Change:
    case = cases.close(click.records, click.actor, click.id)
    text = Text("{name} has closed the matter that you raised.", name=click.actor.name)
    its_replies = [Subject("reply", each.id) for each in replies.of_case(click.records, case.id)]
    return Change(
        [Notice(people.get(click.records, case.employee_id), text)],
        [Subject("case", case.id), *its_replies],
    )

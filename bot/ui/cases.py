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
from data.support import cases


def _card_for_channel(records: Records, case_id: int) -> Card:
    case = cases.get(records, case_id)
    if not case.channel:
        raise Refusal("This request is no longer with you.")
    return _card(records, case, is_own=False)


@card("case", for_channel=_card_for_channel)
def case_card(records: Records, case_id: int, viewer: Employee) -> Card:
    case = cases.get(records, case_id)
    is_own = viewer.employee_id == case.employee_id
    if not (is_own or cases.may_handle(records, viewer, case)):
        raise Refusal("This request is no longer with you.")
    return _card(records, case, is_own=is_own)


def _card(records: Records, case: cases.Case, *, is_own: bool) -> Card:
    if case.status == "discarded":
        return Card(None, [Text("Discarded")])
    author = people.get(records, case.employee_id)
    if case.sensitive:
        title = Text("Confidential message from {name}", name=author.name)
    else:
        title = Text("Message for HR from {name}", name=author.name)
    lines = [case.summary or Text("(The text has been erased.)"), _status(records, case)]
    return Card(title, lines, _buttons(case, is_own=is_own))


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
    if is_own or case.status == "closed":
        return []
    close = Button("case_close", Text("Close"), case.id)
    if case.status == "open":
        return [Button("case_take", Text("Take it"), case.id, "primary"), close]
    return [close]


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
    return _tell_author(
        click, case, Text("{name} has your message, and will be in touch.", name=click.actor.name)
    )


@action(who=any_employee)
def case_close(click: Click) -> Change:
    case = cases.close(click.records, click.actor, click.id)
    return _tell_author(
        click, case, Text("{name} has closed the matter that you raised.", name=click.actor.name)
    )


def _tell_author(click: Click, case: cases.Case, text: Text) -> Change:
    return Change(
        [Notice(people.get(click.records, case.employee_id), text)], [Subject("case", case.id)]
    )

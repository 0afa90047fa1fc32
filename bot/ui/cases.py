"""Messages for HR or the confidential contact."""

from dataclasses import replace

from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Button, Card, Change, Notice, Quote, Subject
from bot.ui.disclosures import named_in
from bot.ui.drawing import card
from bot.ui.forms import Field, Form
from data import people
from data.home.records import Records
from data.language.words import Refusal, Text
from data.people.employee import Employee
from data.support import cases, replies

ERASED = Text("(The text has been erased.)")
LATEST_REPLIES, LONGEST_SHOWN = 3, 300
_REPLY_MARK = "↳"  # Only the bot may write it.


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


def quoted(text: str | None) -> Quote | Text:
    return Quote(text.replace(_REPLY_MARK, "→")) if text else ERASED


def shortened(text: str, longest: int) -> str:
    text = " ".join(text.replace(_REPLY_MARK, "→").split())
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
    lines: list[object] = [quoted(case.summary)]
    for reply in sent[-LATEST_REPLIES:]:
        name, text = people.get(records, reply.author).name, reply.text or ""
        lines.append(Text("↳ {name}: {text}", name=name, text=shortened(text, LONGEST_SHOWN)))
    if is_own and cases.has_no_reader(records, case):
        return _to_send_again(records, case, Card(title, lines))
    lines.append(_status(records, case))
    if case.is_open and not (is_own or cases.author_to_tell(records, case)):
        lines.append(Text("I can no longer pass replies to them. Please reach them another way."))
    elif case.is_open:
        lines.append(_how_to_reply(case, is_own=is_own))
    buttons = _buttons(case, is_own=is_own) if case.was_sent else _draft_buttons(records, case)
    if len(sent) > LATEST_REPLIES or any(len(each.text or "") > LONGEST_SHOWN for each in sent):
        buttons.append(Button("case_replies", Text("Show all replies"), case.id))
    return Card(title, lines, buttons)


def _to_send_again(records: Records, case: cases.Case, so_far: Card) -> Card:
    buttons = [
        Button(
            "case_resend",
            Text("Send to {name}", name=person.name),
            f"{case.id} {person.employee_id}",
            warning=Text("{name} will read your message and its replies.", name=person.name),
        )
        for person in cases.possible_readers(records, people.get(records, case.employee_id))
    ]
    line = Text("Its contact can no longer read this. You can send it to another.")
    if not buttons:
        line = Text(
            "Its contact can no longer read this, and no other is set up. Please talk to any "
            "senior person whom you trust."
        )
    withdraw = Button(
        "case_close",
        Text("Withdraw my message"),
        case.id,
        warning=Text("I will erase it and its replies."),
    )
    return Card(so_far.title, [*so_far.lines, line], [*buttons, withdraw])


def _how_to_reply(case: cases.Case, *, is_own: bool) -> Text:
    if is_own:
        return Text("To add something, press Reply.")
    if case.channel:
        return Text("To answer them, press Reply.")
    return Text("To answer them, press Reply. Anything that you write in its thread goes to them.")


def _status(records: Records, case: cases.Case) -> Text:
    if not case.recipients:
        return Text(
            "Not sent yet. Choose who gets this text and your name, or talk to any senior person "
            "whom you trust."
        )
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


def _draft_buttons(records: Records, case: cases.Case) -> list[Button]:
    discard = Button("case_discard", Text("Discard"), case.id)
    if not case.sensitive:
        return [Button("case_send", Text("Send"), case.id, "primary"), discard]
    buttons = [
        Button(
            "case_send",
            Text("Send to {name}", name=people.get(records, each).name),
            case.id,
            "primary",
        )
        for each in case.recipients
    ]
    for person in cases.possible_readers(records, people.get(records, case.employee_id)):
        if person.employee_id not in case.recipients:
            label = Text("Choose {name}", name=person.name)
            if case.recipients:
                label = Text("Choose {name} instead", name=person.name)
            buttons.append(Button("case_choose", label, f"{case.id} {person.employee_id}"))
    return [*buttons, discard]


def _buttons(case: cases.Case, *, is_own: bool) -> list[Button]:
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
    summary = Field(
        "summary",
        Text("Your message"),
        "lines",
        read_by=Text("You will see who gets it before it is sent."),
        keeps_back="nothing",
    )
    readers = {"no": Text("HR"), "yes": Text("Only the confidential contact")}
    to = Field("confidential", Text("For"), "choice", initial="no", options=readers)
    return Form(Text("Ask HR"), [summary, to])


@action(who=any_employee, form=_message_form)
def case_write(click: Click) -> Change:
    records, author = click.records, click.actor
    was_asked_for = click.fields.get("confidential") == "yes"
    case = cases.draft(
        records,
        author,
        click.fields.get("summary", ""),
        sensitive=was_asked_for or cases.calls_for_confidence(records, author, click.signs),
        named=named_in(records, author, click.fields),
    )
    return click.tell_actor(None, Subject("case", cases.keep_draft(records, case).id))


@action(who=any_employee)
def case_choose(click: Click) -> Change:
    case = cases.choose_reader(click.records, click.actor, *_case_and_reader(click))
    return Change(redraw=[Subject("case", case.id)])


@action(who=any_employee)
def case_send(click: Click) -> Change:
    return _deliver(click.records, cases.send(click.records, click.actor, click.id))


@action(who=any_employee)
def case_resend(click: Click) -> Change:
    case = cases.send_again(click.records, click.actor, *_case_and_reader(click))
    return _deliver(click.records, case)


def _case_and_reader(click: Click) -> tuple[int, str]:
    case_id, _, reader_id = click.value.partition(" ")
    return replace(click, value=case_id).id, reader_id


def _deliver(records: Records, case: cases.Case) -> Change:
    subjects = [Subject("case", case.id)]
    recipients = case.recipients[:1] if case.channel else case.recipients
    notices = [Notice(people.get(records, i), None, subjects, case.channel) for i in recipients]
    return Change(notices, subjects)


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
    told = [Notice(author, text, subjects) for author in cases.author_to_tell(click.records, case)]
    return Change(told, subjects)


@action(who=any_employee)
def case_close(click: Click) -> Change:
    case = cases.close(click.records, click.actor, click.id)
    text = Text("{name} has closed the matter that you raised.", name=click.actor.name)
    its_replies = [Subject("reply", each.id) for each in replies.of_case(click.records, case.id)]
    return Change(
        [Notice(x, text) for x in cases.author_to_tell(click.records, case) if x != click.actor],
        [Subject("case", case.id), *its_replies],
    )

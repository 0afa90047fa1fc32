"""Messages for HR or the confidential contact."""

from dataclasses import replace

from bot.ui import sending
from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Button, Card, Change, Menu, Notice, Quote, Subject
from bot.ui.disclosures import named_in
from bot.ui.drawing import card
from bot.ui.forms import Field, Form
from data import people
from data.home.records import Records
from data.language.layout import warning
from data.language.words import Refusal, Text
from data.people.employee import Employee
from data.support import cases, replies

ERASED = Text("(The text has been erased.)")
NOT_SENT_YET = Text("Not sent yet")
DISCARDED = Card(Text("Discarded"), status="ended")
LATEST_REPLIES, LONGEST_SHOWN = 3, 300
_REPLY_MARK = "↳"  # Only the bot may write it.
_CANNOT_BE_REACHED = Text("I can no longer pass replies to them. Please reach them another way.")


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


def latest_replies(records: Records, sent: list[replies.Reply]) -> list[Text]:
    return [
        Text(
            "↳ {name}: {text}",
            name=people.get(records, reply.author).name,
            text=shortened(reply.text or "", LONGEST_SHOWN),
        )
        for reply in sent[-LATEST_REPLIES:]
    ]


def _card(records: Records, case: cases.Case, *, is_own: bool) -> Card:
    if case.status == "discarded":
        return DISCARDED
    if case.status == "draft":
        return _draft_card(records, case)
    sent = [reply for reply in replies.sent_in(records, case.id) if reply.text]
    lines: list[object] = [quoted(case.summary)]
    if case.sensitive and not is_own:
        lines.insert(0, Text("From {name}:", name=people.get(records, case.employee_id).name))
    lines += latest_replies(records, sent)
    title = _title(records, case, is_own=is_own)
    if is_own and cases.has_no_reader(records, case):
        return _to_send_again(records, case, Card(title, lines))
    buttons, small_print = _buttons(case, is_own=is_own), []
    if case.is_open and not is_own:
        small_print.append(Text("Sent to: {names}", names=_recipients(records, case)))
        if not cases.author_to_tell(records, case):
            lines.append(warning(_CANNOT_BE_REACHED))
            buttons = [each for each in buttons if each.action_id != "case_reply"]
        elif not case.channel:
            small_print.append(Text("What you write in this message's thread goes to them."))
    if len(sent) > LATEST_REPLIES or any(len(each.text or "") > LONGEST_SHOWN for each in sent):
        buttons.append(Button("case_replies", Text("Show all replies"), case.id))
    return Card(
        title,
        lines,
        buttons[:3],
        status="waiting" if case.is_open else "done",
        details=[_standing(records, case, is_own=is_own)],
        small_print=small_print,
        menus=[Menu(buttons[3:])],
    )


def _title(records: Records, case: cases.Case, *, is_own: bool) -> Text:
    """Others may glimpse it on the Home tab, so it does not say who wrote in confidence."""
    if case.sensitive:
        return Text("Confidential message")
    if is_own:
        return Text("Message for HR")
    return Text("Message for HR from {name}", name=people.get(records, case.employee_id).name)


def _standing(records: Records, case: cases.Case, *, is_own: bool) -> Text:
    owner = people.find(records, case.owner)
    if case.status == "closed":
        return Text("Closed by {name}", name=owner and owner.name)
    if case.status == "taken":
        return Text("{name} has this", name=owner and owner.name)
    if is_own:
        return Text("Sent to: {names}", names=_recipients(records, case))
    return Text("Not answered yet")


def _recipients(records: Records, case: cases.Case) -> object:
    if case.channel:
        return Text("HR's private channel")
    return [people.get(records, recipient).name for recipient in case.recipients]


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
    return Card(so_far.title, [*so_far.lines, line], [*buttons, withdraw], status="warning")


def _draft_card(records: Records, case: cases.Case) -> Card:
    where = Text("This text and your name would go to: {names}", names=_recipients(records, case))
    if not case.recipients:
        where = Text(
            "Choose who gets this text and your name, or talk to any senior person whom you trust."
        )
    return Card(
        NOT_SENT_YET,
        [quoted(case.summary), where],
        _draft_buttons(records, case),
        status="draft",
        details=[_title(records, case, is_own=True)],
    )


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
    return [
        *buttons,
        replace(discard, warning=Text("I will erase what you wrote. Nobody has read it.")),
    ]


def _buttons(case: cases.Case, *, is_own: bool) -> list[Button]:
    if case.status == "closed":
        return []
    if is_own:
        return [Button("case_reply", Text("Add something"), case.id)]
    buttons = [reply_button(case)]
    if case.status == "open":
        buttons.append(Button("case_take", Text("Take it"), case.id))
    asked = Text("They will be told, and neither of you can reply to it any more.")
    if case.sensitive:
        asked = Text("Closing erases the message and its replies, even one that is still unread.")
    return [*buttons, Button("case_close", Text("Close the matter"), case.id, warning=asked)]


def _message_form(click: Click) -> Form:
    summary = Field(
        "summary",
        Text("Your message"),
        "lines",
        read_by=Text("You will see who gets it before it is sent."),
        keeps_back="nothing",
    )
    readers = {"no": Text("HR"), "yes": Text("Only the confidential contact")}
    to = Field(
        "confidential",
        Text("For"),
        "choice",
        initial="no",
        options=readers,
        shows_every_option=True,
    )
    return Form(Text("Ask HR"), [summary, to], submit=Text("Review message"))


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
    draft = Subject("case", cases.keep_draft(records, case).id)
    if case.sensitive or click.signs:
        # These words were hard to write. They wait in Messages if the window is closed, and Send
        # is not where the form's button was, so a double click cannot send them.
        return click.tell_actor(None, draft)
    return click.show_draft(draft)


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
    to = [people.get(records, each) for each in case.recipients]
    files = sending.files_for(to, case.files, sender=people.get(records, case.employee_id))
    return Change(notices, subjects) + files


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

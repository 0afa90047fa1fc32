"""Going back and forth on a case or a request, and keeping HR's reply as an answer for others."""

from dataclasses import replace

from bot.ui import sending
from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Button, Card, Change, Notice, Subject
from bot.ui.cases import DISCARDED, NOT_SENT_YET, case_card, quoted, reply_button, shortened
from bot.ui.disclosures import named_in
from bot.ui.drawing import card
from bot.ui.forms import Field, FieldRefusal, Form
from bot.ui.handbook import answers
from bot.ui.leave import asking_back as on_leave
from bot.ui.leave.view import view_of
from bot.ui.requests import asking_back as on_requests
from bot.ui.requests import rights
from data import people
from data.handbook import saved_answers
from data.home.records import Records
from data.language.words import Refusal, Text
from data.leave.requests.asking_back import may_read
from data.people.employee import Employee
from data.requests import storage
from data.support import anonymity, cases, replies
from data.support.cases import Case
from data.support.replies import Reply

_CLOSED = Text("This matter is closed.")
_IN_THE_THREAD = Text("You can also answer, or send a file, in this message's thread.")
_NOT_FOR_ALL_OF_HR = Text(
    "I have not sent that, as everyone in HR could read it. You can send it in confidence "
    "instead, or discard it and reply in other words."
)


def _card_for_channel(records: Records, reply_id: int) -> Card:
    reply = replies.get(records, reply_id)
    case = cases.get(records, reply.case_id)
    if not case.channel or reply.status != "sent":
        raise Refusal("This request is no longer with you.")
    buttons = [reply_button(case)] if case.is_open else []
    return Card(
        _from(records, reply, case), [quoted(reply.text)], buttons, small_print=_about(case)
    )


@card("reply", for_channel=_card_for_channel)
def reply_card(records: Records, reply_id: int, viewer: Employee) -> Card:
    reply = replies.get(records, reply_id)
    if reply.leave_id:
        return _card_on_leave(records, reply, viewer)
    if reply.request_id:
        return _card_on_a_request(records, reply, viewer)
    case = cases.get(records, reply.case_id)
    is_author = reply.author == viewer.employee_id
    if not (cases.is_a_side(records, viewer, case) and (is_author or reply.status == "sent")):
        raise Refusal("This request is no longer with you.")
    if reply.status == "discarded":
        return DISCARDED
    if reply.status == "draft" and not case.is_open:
        return Card(Text("Your reply, not sent"), [quoted(reply.text), _CLOSED], status="ended")
    if reply.status == "draft":
        return _draft_card(reply, to=_to(records, reply, case), about=_about(case))
    lines, keep = [quoted(reply.text)], []
    if viewer.employee_id != case.employee_id and _may_be_kept(reply, case):
        keep.append(Button("reply_keep", Text("Keep as an answer"), reply.id))
    if is_author:
        title = Text("Your reply, sent to {names}", names=_to(records, reply, case))
        return Card(title, lines, keep, status="done")
    title = _from(records, reply, case)
    if not case.is_open:
        return Card(title, lines, keep, small_print=[*_about(case), _CLOSED])
    return Card(
        title, lines, [reply_button(case), *keep], small_print=[*_about(case), _IN_THE_THREAD]
    )


def _card_on_leave(records: Records, reply: Reply, viewer: Employee) -> Card:
    view = view_of(records, reply.leave_id, viewer)
    if view is None or not may_read(records, viewer, reply):
        raise Refusal("This request is no longer with you.")
    about = Text("About {what}, {dates}", what=view.what, dates=view.when)
    answer = Button("leave_reply", Text("Reply"), on_leave.value_for(reply))
    return _addressed_card(records, reply, viewer, about, answer)


def _card_on_a_request(records: Records, reply: Reply, viewer: Employee) -> Card:
    request = storage.get(records, reply.request_id)
    is_for_them = reply.status == "sent" or reply.author == viewer.employee_id
    if not (is_for_them and rights.sees_all_of(records, viewer, request)):
        raise Refusal("This request is no longer with you.")
    answer = Button("request_reply", Text("Reply"), request.id)
    return _addressed_card(records, reply, viewer, Text("About {what}", what=request.names), answer)


def _addressed_card(
    records: Records, reply: Reply, viewer: Employee, about: Text, answer: Button
) -> Card:
    to = [people.get(records, employee_id).name for employee_id in reply.recipients]
    if reply.status != "sent":
        return _draft_card(reply, to=to, about=[about]) if reply.status == "draft" else DISCARDED
    if reply.author == viewer.employee_id:
        title = Text("Your reply, sent to {names}", names=to)
        return Card(title, [quoted(reply.text)], status="done")
    return Card(
        Text("Reply from {name}", name=people.get(records, reply.author).name),
        [quoted(reply.text)],
        [answer],
        small_print=[about, _IN_THE_THREAD],
    )


def _draft_card(reply: Reply, *, to: object, about: list[Text]) -> Card:
    for_me = Text("If it was a question for me, discard it and ask me in a new message.")
    return Card(
        NOT_SENT_YET,
        [quoted(reply.text)],
        [
            Button("reply_send", Text("Send"), reply.id, "primary"),
            Button("reply_discard", Text("Discard"), reply.id),
        ],
        status="draft",
        details=[Text("Your reply to {names}", names=to)],
        small_print=about if reply.files else [for_me],
    )


def _from(records: Records, reply: Reply, case: Case) -> Text:
    name = people.get(records, reply.author).name
    if case.sensitive:
        return Text("Confidential reply from {name}", name=name)
    return Text("Reply from {name}", name=name)


def _to(records: Records, reply: Reply, case: Case) -> object:
    if reply.author != case.employee_id:
        return people.get(records, case.employee_id).name
    if case.sensitive:
        return [people.get(records, each).name for each in case.recipients]
    return Text("HR's private channel") if case.channel else Text("HR")


def _about(case: Case) -> list[Text]:
    return [Text("About: {text}", text=shortened(case.summary, 150))] if case.summary else []


def _may_be_kept(reply: Reply, case: Case) -> bool:
    is_from_hr = reply.author != case.employee_id and not case.sensitive
    return is_from_hr and reply.status == "sent" and bool(reply.text) and reply.kept_as is None


def _reply_form(click: Click) -> Form:
    records = click.records
    case = replies.case_to_reply_to(records, click.actor, click.id)
    asker = people.get(records, case.employee_id)
    readers = Text("Only the two of you can read it. It is erased when the matter is closed.")
    if not case.sensitive:
        readers = Text("{name} and everyone in HR can read it.", name=asker.name)
    fields = [Field("reply", Text("Your reply"), "lines", read_by=readers, keeps_back="nothing")]
    if not case.sensitive and click.actor.employee_id != case.employee_id:
        fields += _keep_fields(records, case, asker)
    so_far = case_card(records, case.id, click.actor)
    # A press on one of its buttons would replace the window, and what they have typed.
    intro = [replace(so_far, buttons=(), menus=(), small_print=())]
    return Form(Text("Reply"), fields, submit=Text("Send"), intro=intro)


def _keep_fields(records: Records, case: Case, asker: Employee) -> list[Field]:
    options = {"no": Text("No, it is only for this person")}
    if office := records.company.offices.get(asker.office):
        options["yes"] = Text("Yes, for everyone in {office}", office=office.names)
    options["all"] = Text("Yes, for all offices")
    label = Text("Keep it as an answer for the next person who asks?")
    question = Field(
        "question",
        Text("The question that it answers"),
        optional=True,
        only_if=("keep", {"yes", "all"}),
        initial=anonymity.suggested_question(case.summary or "", asker),
        read_by=answers.NO_NAMES,
        keeps_back="nothing",
    )
    keep = Field("keep", label, "choice", initial="no", options=options, shows_every_option=True)
    return [keep, question]


@action(who=any_employee, form=_reply_form)
def case_reply(click: Click) -> Change:
    if click.fields.get("keep") in ("yes", "all") and not click.signs.plain:
        return _send_and_keep(click)
    return _write(click, ask_first=False)


@action(who=any_employee)
def reply_draft(click: Click) -> Change:
    """For words that were typed where they may have been meant for the bot."""
    return _write(click, ask_first=True)


@action(who=any_employee)
def reply_send(click: Click) -> Change:
    reply = replies.get(click.records, click.id)
    if reply.leave_id:
        return on_leave.send(click.records, click.actor, reply.id)
    if reply.request_id:
        return on_requests.send(click.records, click.actor, reply.id)
    return _deliver(click.records, replies.send(click.records, click.actor, click.id))


@action(who=any_employee)
def reply_discard(click: Click) -> Change:
    replies.discard(click.records, click.actor, click.id)
    return Change(redraw=[Subject("reply", click.id)])


@action(who=any_employee)
def case_replies(click: Click) -> Change:
    if not cases.is_a_side(click.records, click.actor, cases.get(click.records, click.id)):
        raise Refusal("This request is no longer with you.")
    sent = replies.sent_in(click.records, click.id)
    return Change([Notice(click.actor, None, [Subject("reply", each.id)]) for each in sent])


def _keep_form(click: Click) -> Form:
    reply, case, asker = _reply_to_keep(click)
    fields = answers.fields_for(
        click.records,
        question=anonymity.suggested_question(case.summary or "", asker),
        text=anonymity.without_greeting(reply.text or "", asker),
        office=asker.office,
    )
    return Form(Text("Keep as an answer"), fields, submit=answers.SAVE)


@action(who=people.require_hr, form=_keep_form, is_company_text=True)
def reply_keep(click: Click) -> Change:
    reply, _, asker = _reply_to_keep(click)
    answer = answers.save_form(click, asker=asker)
    replies.note_kept(click.records, reply, answer.id)
    return Change(redraw=[Subject("reply", reply.id)]) + answers.show_saved(click, answer)


def _reply_to_keep(click: Click) -> tuple[Reply, Case, Employee]:
    reply = replies.get(click.records, click.id)
    case = cases.get(click.records, reply.case_id)
    if not (cases.may_handle(click.records, click.actor, case) and _may_be_kept(reply, case)):
        raise Refusal("That button no longer works.")
    return reply, case, people.get(click.records, case.employee_id)


def _write(click: Click, *, ask_first: bool) -> Change:
    records, actor, text = click.records, click.actor, click.fields.get("reply", "")
    case = replies.case_to_reply_to(records, actor, click.id)
    is_asker = actor.employee_id == case.employee_id
    if is_asker and not case.sensitive and cases.calls_for_confidence(records, actor, click.signs):
        named = named_in(records, actor, click.fields)
        confidential = cases.draft(
            records, actor, text, sensitive=True, named=named, files=click.files
        )
        drafted = Subject("case", cases.keep_draft(records, confidential).id)
        return click.tell_actor(_NOT_FOR_ALL_OF_HR, drafted)
    reply = replies.draft(records, actor, case.id, text, click.files)
    shown = click.tell_actor(None, Subject("reply", reply.id))
    if ask_first or (click.signs and not case.sensitive and (is_asker or click.signs.plain)):
        return shown
    return _deliver(records, replies.send(records, actor, reply.id)) + shown


def _send_and_keep(click: Click) -> Change:
    records, actor, fields = click.records, click.actor, click.fields
    case = replies.case_to_reply_to(records, actor, click.id)
    if case.sensitive or actor.employee_id == case.employee_id:
        raise FieldRefusal("keep", Text("This reply cannot be kept as an answer."))
    asker = people.get(records, case.employee_id)
    offices = () if fields["keep"] == "all" else (asker.office,)
    if offices and asker.office not in records.company.offices:
        raise FieldRefusal("keep", Text("Choose an office, or all of them."))
    reply = replies.draft(records, actor, case.id, fields.get("reply", ""))
    text = anonymity.without_greeting(reply.text or "", asker)
    question = " ".join(fields.get("question", "").split())
    question = question or anonymity.suggested_question(case.summary or "", asker)
    answers.check(question, text, asker, text_field="reply")
    answer = saved_answers.save(records, actor, question=question, text=text, offices=offices)
    replies.note_kept(records, reply, answer.id)
    sent = _deliver(records, replies.send(records, actor, reply.id))
    shown = click.tell_actor(None, Subject("reply", reply.id))
    return sent + shown + answers.show_saved(click, answer)


def _deliver(records: Records, reply: Reply) -> Change:
    case = cases.get(records, reply.case_id)
    readers, subjects = replies.readers(records, case, reply.author), [Subject("reply", reply.id)]
    notices = [Notice(reader, None, subjects) for reader in readers]
    if case.status == "open" and case.channel and case.channel == records.company.hr.channel:
        notices = [Notice(readers[0], None, subjects, case.channel)]  # Nobody has taken it yet.
    files = sending.files_for(readers, reply.files, sender=people.get(records, reply.author))
    return Change(notices, redraw=[Subject("case", case.id), *subjects]) + files

"""The card of a request: in full while it is open, and short once it is settled."""

from dataclasses import replace

from bot.ui.cards import Button, Card, Fact, Menu, Quote, Subject
from bot.ui.cases import DISCARDED, latest_replies
from bot.ui.drawing import card
from bot.ui.requests import figures, rights
from bot.ui.requests.rights import REQUESTS
from bot.ui.settings.pages import LANGUAGES
from data import people
from data.home.records import Records
from data.language.layout import warning
from data.language.words import Refusal, Text, quantity, span
from data.people.employee import Employee
from data.requests import drafting, letters, storage
from data.requests.storage import Request
from data.support import replies

LONGEST_LETTER = 2500  # Characters that are shown.


@card("request")
def request_card(records: Records, request_id: int, viewer: Employee) -> Card:
    request = storage.get(records, request_id)
    if not rights.sees_all_of(records, viewer, request):
        if not rights.sees_the_outcome(records, viewer, request):
            raise Refusal("This request is no longer with you.")
        return heading(records, request, viewer)
    if request.sent_on is None:
        return _draft(records, request, viewer) if request.status == "draft" else DISCARDED
    top, body = heading(records, request, viewer), _body(records, request)
    lines = [*top.lines, *body.lines]
    reply = Button("request_reply", Text("Reply…"), request.id)
    buttons, options = [], [reply]
    if REQUESTS.may_decide(records, viewer, request.id):
        buttons = [_approve(request), reply]
        options = []
        if request.does != "document":
            buttons.append(Button("request_decline_why", Text("Decline…"), request.id))
            options.append(Button("request_decline", Text("Decline, with no reason"), request.id))
        if request.does == "letter":
            lines += _letter(records, request)
            options.append(Button("request_letter", Text("Send me the file to check"), request.id))
    if rights.may_cancel(records, viewer, request):
        options.append(Button("request_cancel", Text("Cancel it…"), request.id))
    if request.reason:
        lines.append(Text("Reason: {text}", text=request.reason))
    lines += latest_replies(records, replies.on_request(records, request.id))
    return replace(top, fields=body.fields, lines=lines, buttons=buttons, menus=[Menu(options)])


def one_line(records: Records, subject: Subject, viewer: Employee) -> Card:
    top = heading(records, storage.get(records, subject.id), viewer)
    opens = Button("waiting_show", Text("Open"), f"request {subject.id}")
    return replace(top, buttons=[opens], small_print=[])


def heading(records: Records, request: Request, viewer: Employee) -> Card:
    """Of one that was sent. It has none of what was typed."""
    author, what = people.get(records, request.employee_id), request.names
    is_own = viewer.employee_id == author.employee_id
    when = _when(request)
    if request.status != "waiting" or not people.is_current(records, author):
        decider = people.find(records, request.decided_by if request.status != "cancelled" else "")
        return Card(
            Text("{state}: {what}", state=_outcome(request), what=what),
            status="done" if request.status == "approved" else "ended",
            details=when if is_own else [author.name, *when],
            small_print=[Text("by {name}", name=decider.name)] if decider else [],
        )
    lines = []
    if not is_own and request.does == "document":
        title = Text("{name} has been asked for: {what}", name=author.name, what=what)
    elif not is_own:
        title = Text("{name} asks for: {what}", name=author.name, what=what)
    elif request.does == "document" and not replies.has_files(records, request.id, author):
        title = Text("HR needs: {what}", what=what)
        lines.append(
            Text("In Messages, put a photo or a PDF in the thread under this. Only HR gets it.")
        )
    else:
        state = Text("Waiting for {names}", names=_whose_turn(records, request))
        title = Text("{state}: {what}", state=state, what=what)
    return Card(title, lines, status="waiting", details=when)


def _when(request: Request) -> list[object]:
    hours = [quantity(request.hours, "hours")] if request.hours else []
    return [span(*request.dates), *hours] if request.start else []


def _whose_turn(records: Records, request: Request) -> object:
    if request.route == "hr":
        return Text("HR")
    asked = REQUESTS.asks(records, people.get(records, request.employee_id), request.id)
    return [each.name for each in asked] or Text("HR")


def _outcome(request: Request) -> Text:
    if request.status != "approved":
        return Text("Declined") if request.status == "declined" else Text("Cancelled")
    if request.route == "nobody":
        return Text("Recorded")
    if request.route == "hr" and not request.is_working_time:
        return Text("Done")
    return Text("Approved")


def _draft(records: Records, request: Request, author: Employee) -> Card:
    title = Text("{state}: {what}", state=Text("Not sent yet"), what=request.names)
    discard = Button("request_discard", Text("Discard"), request.id)
    if not drafting.is_complete(records, author, request):
        fill_in = Button("request_edit", Text("Fill in the form…"), request.id, "primary")
        return Card(title, buttons=[fill_in, discard], status="draft", details=_when(request))
    next_step = Text("It goes to {names}", names=_whose_turn(records, request))
    send = Button("request_confirm", Text("Send request"), request.id, "primary")
    return replace(
        _body(records, request),
        title=title,
        status="draft",
        details=_when(request),
        buttons=[send, Button("request_edit", Text("Change…"), request.id), discard],
        small_print=[Text("It needs no approval") if request.route == "nobody" else next_step],
    )


def _body(records: Records, request: Request) -> Card:
    person, effect = people.get(records, request.employee_id), Card(None)
    is_open = request.status in ("draft", "waiting")
    if request.does == "overtime" and is_open:
        effect = figures.of_overtime(records, person, request)
    elif request.does == "overtime" and request.status == "approved":
        effect = Card(None, fields=[figures.taken_as(records, person, request)])
    elif request.does == "elsewhere" and is_open:
        effect = figures.of_working_elsewhere(records, person, request)
    elif request.does == "letter":
        effect = Card(None, fields=[Fact(Text("Language"), LANGUAGES[request.language])])
    answers = [Fact(answer.names, answer.value) for answer in request.answers]
    return replace(effect, fields=[*effect.fields, *answers])


def _letter(records: Records, request: Request) -> list[object]:
    try:
        text = letters.preview(records, request)
    except Refusal as refusal:
        return [warning(refusal.text)]
    return [Quote(text if len(text) <= LONGEST_LETTER else f"{text[:LONGEST_LETTER]}…")]


def _approve(request: Request) -> Button:
    label = Text("Approve")
    if request.does == "letter":
        label = Text("Approve and send")
    elif request.route == "hr" and not request.is_working_time:
        label = Text("Done")
    return Button("request_approve", label, request.id, "primary")

"""The card of a request: in full while it is open, and short once it is settled."""

from collections.abc import Iterator
from dataclasses import replace

from bot.ui.cards import Button, Card, Fact, Menu, Status, Subject
from bot.ui.cases import DISCARDED, latest_replies
from bot.ui.drawing import card
from bot.ui.requests import figures, rights
from bot.ui.requests.rights import REQUESTS
from data import people
from data.approvals import drafts
from data.home.records import Records
from data.language.words import Refusal, Text, in_a_sentence, quantity, span
from data.people.employee import Employee
from data.requests import drafting, storage
from data.requests.storage import Request
from data.support import replies


@card("request")
def request_card(records: Records, request_id: int, viewer: Employee) -> Card:
    request = storage.get(records, request_id)
    if not rights.sees_all_of(records, viewer, request):
        if not rights.sees_the_outcome(records, viewer, request):
            raise Refusal("This request is no longer with you.")
        return heading(records, request, viewer)
    if request.status == "discarded":
        return DISCARDED
    if request.status == "draft":
        return _draft(records, request, viewer)
    may_decide = REQUESTS.may_decide(records, viewer, request.id)
    effect, top = _effect(records, request, may_decide), heading(records, request, viewer)
    said = [
        x for x in replies.on_request(records, request.id) if rights.may_read(records, viewer, x)
    ]
    reason = (
        [Text("Reason: {text}", text=" ".join(request.reason.split()))] if request.reason else []
    )
    return replace(
        top,
        fields=[*effect.fields, *_answers(request)],
        lines=[*effect.lines, *reason, *latest_replies(records, said)],
        small_print=[*top.small_print, *effect.small_print],
        buttons=list(_buttons(request, may_decide=may_decide)),
        menus=[Menu(list(_options(records, request, viewer, may_decide=may_decide)))],
    )


def one_line(records: Records, subject: Subject, viewer: Employee) -> Card:
    """For a list of their own."""
    request = storage.get(records, subject.id)
    top = heading(records, request, viewer)
    details = [_figures_in_brief(request)] if request.status == "waiting" and request.start else []
    opens = Button("waiting_show", Text("Open"), f"request {request.id}")
    return Card(top.title, buttons=[opens], status=top.status, details=details)


def heading(records: Records, request: Request, viewer: Employee) -> Card:
    """Of one that was sent. It has none of what was typed."""
    author = people.get(records, request.employee_id)
    what: object = request.names
    if viewer.employee_id != author.employee_id:
        what = Text("{name}'s {type}", name=author.name, type=in_a_sentence(request.names))
    if request.status == "waiting" and people.is_current(records, author):
        if REQUESTS.may_decide(records, viewer, request.id):
            title = Text("{name} asks for: {what}", name=author.name, what=request.names)
        else:
            state = Text("Waiting for {names}", names=whose_turn(records, request))
            title = Text("{state}: {what}", state=state, what=what)
        return Card(title, status="waiting")
    status: Status = "done" if request.status == "approved" else "ended"
    decider = people.find(records, request.decided_by)
    was_decided = decider and request.status in ("approved", "declined")
    return Card(
        Text("{state}: {what}", state=_outcome(request), what=what),
        status=status,
        details=[_figures_in_brief(request)] if request.start else [],
        small_print=[Text("by {name}", name=decider.name)] if decider and was_decided else [],
    )


def whose_turn(records: Records, request: Request) -> object:
    if request.route == "hr":
        return Text("HR")
    asked = REQUESTS.asks(records, people.get(records, request.employee_id), request.id)
    return [person.name for person in asked] or Text("HR")


def _outcome(request: Request) -> Text:
    if request.status == "declined":
        return Text("Declined")
    if request.status != "approved":
        return Text("Cancelled") if request.decided_on else Text("Withdrawn")
    if request.route == "nobody":
        return Text("Recorded")
    return Text("Done") if _is_a_task(request) or request.does == "letter" else Text("Approved")


def _is_a_task(request: Request) -> bool:
    """HR does it, which is more than saying yes."""
    return request.route == "hr" and request.does is None


def _figures_in_brief(request: Request) -> object:
    when = span(*request.dates)
    return [when, quantity(request.hours, "hours")] if request.hours else when


def _draft(records: Records, request: Request, author: Employee) -> Card:
    if drafts.has_expired(records, request.changed_at):
        return Card(Text("Draft expired"), status="ended", details=[request.names])
    title = Text("{state}: {what}", state=Text("Not sent yet"), what=request.names)
    discard = Button("request_discard", Text("Discard"), request.id)
    if not drafting.is_complete(records, author, request):
        fill_in = Button("request_edit", Text("Fill in the form…"), request.id, "primary")
        details = [span(*request.dates)] if request.start else []
        return Card(title, buttons=[fill_in, discard], status="draft", details=details)
    next_step = Text("{names} will decide", names=whose_turn(records, request))
    if request.route == "nobody":
        next_step = Text("It needs no approval")
    elif _is_a_task(request):
        next_step = Text("It goes only to HR")
    effect = _effect(records, request, may_decide=False)
    send = Button("request_confirm", Text("Send request"), request.id, "primary")
    return Card(
        title,
        effect.lines,
        [send, Button("request_edit", Text("Change…"), request.id), discard],
        status="draft",
        fields=[*effect.fields, *_answers(request)],
        small_print=[next_step, *effect.small_print],
    )


def _effect(records: Records, request: Request, may_decide: bool) -> Card:
    person = people.get(records, request.employee_id)
    is_open = request.status in ("draft", "waiting")
    if request.does == "overtime":
        return figures.of_overtime(records, person, request, is_open=is_open)
    if request.does == "elsewhere" and is_open:
        return figures.of_working_elsewhere(records, person, request)
    if request.does == "letter" and is_open:
        return figures.of_a_letter(records, request, is_to_decide=may_decide)
    return Card(None)


def _answers(request: Request) -> list[Fact]:
    return [Fact(answer.names, answer.value) for answer in request.answers]


def _buttons(request: Request, *, may_decide: bool) -> Iterator[Button]:
    if not may_decide:
        return
    label = Text("Approve and send") if request.does == "letter" else Text("Approve")
    yield Button(
        "request_approve", Text("Done") if _is_a_task(request) else label, request.id, "primary"
    )
    yield Button("request_reply", Text("Reply…"), request.id)
    yield Button("request_decline_why", Text("Decline…"), request.id)


def _options(
    records: Records, request: Request, viewer: Employee, *, may_decide: bool
) -> Iterator[Button]:
    if may_decide and request.does == "letter":
        yield Button("request_letter", Text("Send me the file to check"), request.id)
    if may_decide:
        yield Button("request_decline", Text("Decline, with no reason"), request.id)
    else:
        yield Button("request_reply", Text("Reply…"), request.id)
    if rights.may_cancel(records, viewer, request):
        label = Text("Withdraw request…") if request.status == "waiting" else Text("Cancel it…")
        yield Button("request_cancel", label, request.id)

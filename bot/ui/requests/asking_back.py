"""Writing to the other side of a request. `bot/ui/replies.py` draws what is written."""

from bot.ui import sending
from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Change, Subject
from bot.ui.forms import Form
from bot.ui.requests import rights
from bot.ui.requests.card import heading
from bot.ui.requests.rights import REQUESTS
from data.approvals import deciders
from data.home.records import Records
from data.language.words import Refusal
from data.people.employee import Employee
from data.requests import storage
from data.requests.storage import Request
from data.support import replies
from data.support.replies import Reply


def readers(
    records: Records, author: Employee, request: Request, answering: Reply | None = None
) -> list[Employee]:
    """The requester's words go to whoever they answer, or else to whoever has the request."""
    if not (request.sent_on and rights.sees_all_of(records, author, request)):
        raise Refusal("This request is no longer with you.")
    if author.employee_id != request.employee_id:
        ids = [request.employee_id]
    elif answering:
        ids = replies.other_side(answering, author)
    elif request.status == "waiting":
        ids = [person.employee_id for person in REQUESTS.asks(records, author, request.id)]
    elif request.route == "manager" and request.decided_by:
        ids = [request.decided_by]
    else:
        ids = list(deciders.hr_decides(records, author).ids)
    return _still_there(records, request, ids)


def _still_there(records: Records, request: Request, ids: list[str]) -> list[Employee]:
    return replies.reachable(records, ids, lambda x: rights.sees_all_of(records, x, request))


def _addressed(click: Click) -> tuple[Request, list[Employee]]:
    request_id, answering = sending.ids_in(click)
    request = storage.get(click.records, request_id)
    if answering and not (
        answering.request_id == request.id
        and rights.may_read(click.records, click.actor, answering)
    ):
        raise Refusal("This request is no longer with you.")
    return request, readers(click.records, click.actor, request, answering)


def _form(click: Click) -> Form:
    request, to = _addressed(click)
    intro = heading(click.records, request, click.actor)
    return sending.form(intro, to, and_hr=request.route != "manager")


@action(who=any_employee, form=_form)
def request_reply(click: Click) -> Change:
    request, to = _addressed(click)
    return sending.write(click, send, to=to, request_id=request.id)


def send(records: Records, author: Employee, reply_id: int) -> Change:
    reply = replies.mark_sent(records, author, reply_id)
    if not rights.may_read(records, author, reply):
        raise Refusal("This request is no longer with you.")
    request = storage.get(records, reply.request_id)
    to = _still_there(records, request, list(reply.recipients))
    return sending.delivered(reply, author, to) + Change(redraw=[Subject("request", request.id)])

"""Writing to the other side of a request. Whoever sees all of the request reads its replies."""

from bot.ui import sending
from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Change, Subject
from bot.ui.forms import Form
from bot.ui.requests.card import heading
from bot.ui.requests.rights import REQUESTS, sees_all_of
from data import people
from data.approvals import deciders
from data.home.records import Records
from data.language.words import Refusal, Text
from data.people.employee import Employee
from data.requests import storage
from data.support import replies


def readers(records: Records, author: Employee, request_id: int) -> list[Employee]:
    """Who is told of a reply: the requester, or whoever has the request, or else HR."""
    request = storage.get(records, request_id)
    if not (request.sent_on and sees_all_of(records, author, request)):
        raise Refusal("This request is no longer with you.")

    def able(some: list[Employee]) -> list[Employee]:
        return [
            x for x in some if people.is_reachable(records, x) and sees_all_of(records, x, request)
        ]

    if author.employee_id != request.employee_id:
        to = able([people.get(records, request.employee_id)])
    elif request.status == "waiting":
        to = able(REQUESTS.asks(records, author, request.id))
    else:
        decider = people.current_among(records, [request.decided_by or ""])
        to = able(decider) or able(deciders.hr_decides(records, author).people)
    if not to:
        raise Refusal("I can no longer reach the other person, so nothing can be sent.")
    return to


def _form(click: Click) -> Form:
    names = [person.name for person in readers(click.records, click.actor, click.id)]
    intro = heading(click.records, storage.get(click.records, click.id), click.actor)
    return sending.form(intro, Text("It goes to {names}. HR can read it too.", names=names))


@action(who=any_employee, form=_form)
def request_reply(click: Click) -> Change:
    to = readers(click.records, click.actor, click.id)
    # On a request that is not HR's, a file may be a fit note, put in the wrong thread.
    ask_first = bool(click.files) and not storage.goes_to_hr(click.records, click.id)
    return sending.write(click, send, to=to, ask_first=ask_first, request_id=click.id)


def send(records: Records, author: Employee, reply_id: int) -> Change:
    reply = replies.mark_sent(records, author, reply_id)
    to = readers(records, author, reply.request_id)
    if tuple(person.employee_id for person in to) != reply.recipients:
        raise Refusal("Who would receive this has changed, so nothing was sent. Please ask again.")
    redraw = Change(redraw=[Subject("request", reply.request_id)])
    return sending.delivered(reply, author, to) + redraw

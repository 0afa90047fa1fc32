"""Writing to the other side of a request for leave. `bot/ui/replies.py` draws what is written."""

from bot.ui import sending
from bot.ui.actions import Click, action, any_employee, button_id
from bot.ui.cards import Change
from bot.ui.forms import Form
from bot.ui.leave.view import heading_of
from data import people
from data.approvals import deciders
from data.home.records import Records
from data.language.words import Refusal, Text, joined
from data.leave import storage
from data.leave.request import Leave
from data.leave.requests import asking_back
from data.people.employee import Employee
from data.support import replies
from data.support.replies import Reply


def value_for(reply: Reply) -> str:
    """A request's ID alone is for a reply to its card."""
    return f"{reply.leave_id} {reply.id}"


def _addressed(click: Click) -> tuple[Leave, list[Employee]]:
    ids = [button_id(each) for each in click.value.split(" ", 1)]
    leave = storage.get(click.records, ids[0])
    answering = replies.get(click.records, ids[1]) if ids[1:] else None
    if answering and not (
        answering.leave_id == leave.id
        and asking_back.may_read(click.records, click.actor, answering)
    ):
        raise Refusal("This request is no longer with you.")
    return leave, asking_back.readers(click.records, click.actor, leave, answering)


def _form(click: Click) -> Form:
    leave, readers = _addressed(click)
    read_by = Text("Only {names} can read it.", names=joined([x.name for x in readers]))
    return sending.form(heading_of(click.records, leave.id, click.actor), read_by)


@action(who=any_employee, form=_form)
def leave_reply(click: Click) -> Change:
    records = click.records
    leave, readers = _addressed(click)
    is_own = click.actor.employee_id == leave.employee_id
    if click.files and is_own and not all(people.is_hr(records, each) for each in readers):
        # It may be medical, so it goes to HR, once they have seen that it does.
        hr = deciders.hr_decides(records, click.actor).people
        return sending.write(click, send, to=hr, ask_first=True, leave_id=leave.id)
    return sending.write(click, send, to=readers, leave_id=leave.id)


def send(records: Records, author: Employee, reply_id: int) -> Change:
    reply = replies.mark_sent(records, author, reply_id)
    return sending.delivered(reply, author, asking_back.recipients(records, author, reply))

"""Writing to the other side of a request for leave. `bot/ui/replies.py` draws what is written."""

from bot.ui import sending
from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Change, Subject
from bot.ui.forms import Form
from bot.ui.leave.view import heading_of
from data import people
from data.home.records import Records
from data.language.words import Refusal
from data.leave import documents_owed, storage
from data.leave.request import Leave
from data.leave.requests import asking_back
from data.people.employee import Employee
from data.support import replies


def _addressed(click: Click) -> tuple[Leave, list[Employee]]:
    leave_id, answering = sending.ids_in(click)
    leave = storage.get(click.records, leave_id)
    if answering and not (
        answering.leave_id == leave.id
        and asking_back.may_read(click.records, click.actor, answering)
    ):
        raise Refusal("This request is no longer with you.")
    return leave, asking_back.readers(click.records, click.actor, leave, answering)


def _form(click: Click) -> Form:
    leave, readers = _addressed(click)
    return sending.form(heading_of(click.records, leave.id, click.actor), readers)


@action(who=any_employee, form=_form)
def leave_reply(click: Click) -> Change:
    leave, readers = _addressed(click)
    is_own = click.actor.employee_id == leave.employee_id
    if click.files and is_own and not all(people.is_hr(click.records, x) for x in readers):
        # It may be medical, so it goes to HR, once they have seen that it does.
        to = asking_back.in_hr(click.records, click.actor, leave)
        return sending.write(click, send, to=to, ask_first=True, leave_id=leave.id)
    return sending.write(click, send, to=readers, leave_id=leave.id)


def send(records: Records, author: Employee, reply_id: int) -> Change:
    reply = replies.mark_sent(records, author, reply_id)
    leave, settled = asking_back.leave_of(records, reply), []
    readers = asking_back.recipients(records, author, reply)
    if reply.files and author.employee_id == leave.employee_id:
        settled = documents_owed.note_sent(records, author, leave)
    redraw = Change(redraw=[Subject("document_owed", owed.id) for owed in settled])
    return sending.delivered(reply, author, readers) + redraw

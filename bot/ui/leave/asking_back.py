"""Writing to the other side of a request for leave. `bot/ui/replies.py` draws what is written."""

from bot.ui.actions import Click, action, any_employee, button_id
from bot.ui.cards import Button, Change, Notice, Subject
from bot.ui.forms import Field, Form
from bot.ui.leave.view import heading_of
from data.home.records import Records
from data.language.words import Refusal, Text, joined
from data.leave import storage
from data.leave.request import Leave
from data.leave.requests import asking_back
from data.people.employee import Employee
from data.support import replies
from data.support.replies import Reply

ASK_FIRST = "ask_first"  # For words that were typed where they may have been meant for the bot.


def button_for(reply: Reply) -> Button:
    return Button("leave_reply", Text("Reply"), value_for(reply))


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
    field = Field("reply", Text("Your reply"), "lines", read_by=read_by, keeps_back="plain phrases")
    intro = [heading_of(click.records, leave.id, click.actor)]
    return Form(Text("Reply"), [field], submit=Text("Send"), intro=intro)


@action(who=any_employee, form=_form)
def leave_reply(click: Click) -> Change:
    leave, readers = _addressed(click)
    text = click.fields.get("reply", "")
    reply = replies.draft_on_leave(click.records, click.actor, leave.id, text, to=readers)
    if click.signs or click.fields.get(ASK_FIRST):
        return click.tell_actor(None, Subject("reply", reply.id))
    return send(click.records, click.actor, reply.id) + click.show(None, Subject("reply", reply.id))


def send(records: Records, author: Employee, reply_id: int) -> Change:
    readers = asking_back.send(records, author, reply_id)
    subjects = [Subject("reply", reply_id)]
    return Change([Notice(reader, None, subjects) for reader in readers], subjects)

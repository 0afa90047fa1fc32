"""What replies have in common, whether they are on a case, on leave or on another request."""

from collections.abc import Callable, Sequence

from bot.ui.actions import Click, button_id
from bot.ui.cards import Card, Change, Notice, Subject
from bot.ui.forms import Field, Form
from data.home.records import Records
from data.language.words import Text, joined
from data.people.employee import Employee
from data.support import replies
from data.support.attachments import Attachment
from data.support.replies import Reply

ASK_FIRST = "ask_first"  # For words that were typed where they may have been meant for the bot.

Send = Callable[[Records, Employee, int], Change]


def value_for(reply: Reply) -> str:
    """For a button that answers it. A request's ID alone is for a reply to its card."""
    return f"{reply.leave_id or reply.request_id} {reply.id}"


def ids_in(click: Click) -> tuple[int, Reply | None]:
    """The request's ID, and the reply that is being answered."""
    ids = [button_id(each) for each in click.value.split(" ", 1)]
    return ids[0], replies.get(click.records, ids[1]) if ids[1:] else None


def form(intro: Card, to: Sequence[Employee], *, and_hr: bool = False) -> Form:
    names = joined([person.name for person in to])
    read_by = Text("Only {names} can read it.", names=names)
    if and_hr:
        read_by = Text("It goes to {names}. Everyone in HR can read it.", names=names)
    field = Field("reply", Text("Your reply"), "lines", read_by=read_by, keeps_back="plain phrases")
    return Form(Text("Reply"), [field], submit=Text("Send"), intro=[intro])


def write(
    click: Click, send: Send, *, to: list[Employee], ask_first: bool = False, **about: int
) -> Change:
    """It is sent at once, unless its author should look at it first."""
    text = click.fields.get("reply", "")
    reply = replies.draft_to(click.records, click.actor, text, click.files, to=to, **about)
    subject = Subject("reply", reply.id)
    if ask_first or click.signs or click.fields.get(ASK_FIRST):
        return click.tell_actor(None, subject)
    return send(click.records, click.actor, reply.id) + click.show(None, subject)


def delivered(reply: Reply, author: Employee, to: Sequence[Employee]) -> Change:
    subjects = [Subject("reply", reply.id)]
    cards = Change([Notice(reader, None, subjects) for reader in to], subjects)
    return cards + files_for(to, reply.files, sender=author)


def files_for(to: Sequence[Employee], files: Sequence[Attachment], *, sender: Employee) -> Change:
    """To each one's direct messages, and never to a channel."""
    caption = Text("From {name}:", name=sender.name)
    return Change([Notice(x, caption, passed_on=(sender, file)) for x in to for file in files])

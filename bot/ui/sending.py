"""What replies have in common, whether they are on a case, on leave or on another request."""

from collections.abc import Callable, Sequence

from bot.ui.actions import Click
from bot.ui.cards import Card, Change, Notice, Subject
from bot.ui.forms import Field, Form
from data.home.records import Records
from data.language.words import Text
from data.people.employee import Employee
from data.support import replies
from data.support.attachments import Files

ASK_FIRST = "ask_first"  # For words that were typed where they may have been meant for the bot.

Send = Callable[[Records, Employee, int], Change]


def form(intro: Card, read_by: Text) -> Form:
    field = Field("reply", Text("Your reply"), "lines", read_by=read_by, keeps_back="plain phrases")
    return Form(Text("Reply"), [field], submit=Text("Send"), intro=[intro])


def write(
    click: Click, send: Send, *, to: list[Employee], ask_first: bool = False, **about: int
) -> Change:
    """It is sent at once, unless its author should look at it first."""
    text = click.fields.get("reply", "")
    reply = replies.draft_to(click.records, click.actor, text, click.files, to, **about)
    if ask_first or click.signs or click.fields.get(ASK_FIRST):
        return click.tell_actor(None, Subject("reply", reply.id))
    return send(click.records, click.actor, reply.id) + click.show(None, Subject("reply", reply.id))


def delivered(reply: replies.Reply, author: Employee, to: Sequence[Employee]) -> Change:
    subjects = [Subject("reply", reply.id)]
    cards = Change([Notice(reader, None, subjects) for reader in to], subjects)
    return cards + files_for(to, reply.files, sender=author)


def files_for(to: Sequence[Employee], files: Files, *, sender: Employee) -> Change:
    """To each one's direct messages, and never to a channel."""
    caption = Text("From {name}:", name=sender.name)
    return Change([Notice(x, caption, passed_on=(sender, file)) for x in to for file in files])

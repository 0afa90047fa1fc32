"""What someone writes in a form may call for support, whatever the form is for."""

from collections.abc import Callable

from bot.ui.actions import Click
from bot.ui.cards import Change, Notice, Subject
from data import conversations, support
from data.conversations import Place
from data.conversations.languages import language_for
from data.language.words import Refusal, Text

NOTE_LEFT_OFF = Text("I have left your note off the request, as others would read it.")

_A_FORM = Place(channel="form", thread="")


def note_to_keep(click: Click) -> str:
    """A disclosure is answered, and is kept off the card that the manager sees."""
    return "" if click.signs else click.fields.get("note", "")


def named_by(click: Click) -> frozenset[str]:
    """The contacts whom this form names, or a hard turn just before it did."""
    records, actor = click.records, click.actor
    in_the_form = support.named_in(records, actor, "\n".join(click.fields.values()))
    return in_the_form | conversations.named_lately(records, actor.employee_id)


def with_support(click: Click, draft: Callable[[], Subject]) -> Change:
    """Show a form's draft to its author, with any support."""
    said = NOTE_LEFT_OFF if click.signs and click.fields.get("note") else None
    return supported(click, lambda: click.tell_actor(said, draft()))


def supported(click: Click, work: Callable[[], Change]) -> Change:
    """A form's work, with the support that its words call for, even if it is refused."""
    if not click.signs:
        return work()
    try:
        done = work()
    except Refusal as refusal:
        done = click.tell_actor(refusal.text)
    records, actor, signs, named = click.records, click.actor, click.signs, named_by(click)
    language = language_for(records, actor)
    if signs.plain:
        conversations.keep_hard_turn(records, _A_FORM, actor.employee_id, language, named=named)
    above, below = [], []
    for topic in signs.topics:
        if topic in signs.plain:
            text = support.text_for(records, actor, topic, language, named=named)
            above.append(Notice(actor, Text("{text}", text=text)))
        else:
            below.append(Notice(actor, support.gentle_line(records, actor, topic, named=named)))
    return Change(above) + done + Change(below)

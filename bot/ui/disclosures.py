"""What someone writes in a form may call for support, whatever the form is for."""

from collections.abc import Callable

from bot.ui.actions import Click
from bot.ui.cards import Change, Notice, Subject
from data import conversations, support
from data.language.words import Refusal, Text
from data.support import signs


def note_to_keep(click: Click) -> str:
    """A disclosure is answered, and is kept off the card that the manager sees."""
    note = click.fields.get("note", "")
    return "" if signs.topic_of(note) else note


def with_support(click: Click, draft: Callable[[], Subject]) -> Change:
    """A form's draft, after any support text that its words call for, even if it is refused."""
    records, actor = click.records, click.actor
    language = conversations.language_for(records, actor)
    topics = signs.topics_of("\n".join(click.fields.values()))
    texts = [support.text_for(records, actor, topic, language) for topic in topics]
    helped = Change([Notice(actor, Text("{text}", text=text)) for text in texts])
    try:
        return helped + click.tell_actor(None, draft())
    except Refusal as refusal:
        if not texts:
            raise
        return helped + click.tell_actor(refusal.text)

"""A question, with all that is known about it before a model sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from bot.agent.cues import without_names
from bot.app import Bot
from data import conversations
from data.conversations import Place
from data.language.words import Language, language_of
from data.people.employee import Employee
from data.support import signs


@dataclass(frozen=True, kw_only=True)
class Concern:
    """What code can tell of distress or harassment."""

    topics: Sequence[signs.Topic]  # Those that the message shows signs of.
    follows_a_hard_turn: bool

    @property
    def needs_help_at_once(self) -> bool:
        return "self_harm" in self.topics

    @property
    def is_sensitive(self) -> bool:
        return bool(self.topics) or self.follows_a_hard_turn


@dataclass(frozen=True, kw_only=True)
class Question:
    text: str
    asker: Employee
    mentioned: tuple[Employee, ...]
    place: Place
    language: Language
    today: date
    concern: Concern


def read_question(
    bot: Bot, asker: Employee, text: str, place: Place, mentioned: tuple[Employee, ...] = ()
) -> Question:
    own_words = without_names(text, [person.name for person in mentioned])
    topics = signs.topics_of(text)  # Slow on a long text, so no connection is held for it.
    with bot.home.read() as records:
        follows = conversations.follows_a_hard_turn(records, asker.employee_id, place)
        if asker.has_record:
            usual = records.company.office(asker.office).language
        else:
            usual = conversations.language_for(records, asker)
        return Question(
            text=text,
            asker=asker,
            mentioned=mentioned,
            place=place,
            language=language_of(own_words, usual),
            today=records.today(asker.office),
            concern=Concern(topics=topics, follows_a_hard_turn=follows),
        )

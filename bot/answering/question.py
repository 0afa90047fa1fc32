"""A question, with all that is known about it before a model sees it."""

from dataclasses import dataclass
from datetime import date

from bot.agent.cues import without_names
from bot.app import Bot
from data import conversations, support
from data.conversations import Place
from data.language.words import Language, language_of
from data.people.employee import Employee
from data.support.signs import Signs


@dataclass(frozen=True, kw_only=True)
class Concern:
    """What code can tell of distress or harassment."""

    signs: Signs
    follows_a_hard_turn: bool
    named: frozenset[str]  # The IDs of contacts whom the conversation may be about.

    @property
    def is_sensitive(self) -> bool:
        return bool(self.signs) or self.follows_a_hard_turn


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
    bot: Bot,
    asker: Employee,
    text: str,
    place: Place,
    *,
    mentioned: tuple[Employee, ...],
    signs: Signs,
    language: Language | None,
) -> Question:
    own_words = without_names(text, [person.name for person in mentioned])
    who = asker.employee_id
    with bot.home.read() as records:
        # "She keeps harassing me" may be about whoever the question before it named.
        before = [asked for asked, _ in conversations.history(records, who, place)[-1:]]
        named = support.named_in(records, asker, "\n".join([*before, text]), mentioned)
        if asker.has_record:
            usual = records.company.office(asker.office).language
        else:
            usual = conversations.language_for(records, asker)
        return Question(
            text=text,
            asker=asker,
            mentioned=mentioned,
            place=place,
            language=language or language_of(own_words, usual),
            today=records.today(asker.office),
            concern=Concern(
                signs=signs,
                follows_a_hard_turn=conversations.follows_a_hard_turn(records, who, place),
                named=named | conversations.named_lately(records, who),
            ),
        )

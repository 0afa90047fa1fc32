"""A question, with all that is known about it before a model sees it."""

from dataclasses import dataclass
from datetime import date

from bot.agent.cues import without_names
from bot.app import Bot
from data import conversations, support
from data.conversations import Place, languages
from data.language.words import Language
from data.people import bare_names
from data.people.bare_names import BareName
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
    own_words: str  # Without what they forwarded, and with "@x" for each colleague's name.
    asker: Employee
    mentioned: tuple[Employee, ...]
    bare_names: tuple[BareName, ...]
    place: Place
    language: Language
    today: date
    concern: Concern
    is_a_trial: bool = False  # HR is trying it out, and the asker is nobody.


def read_question(
    bot: Bot,
    asker: Employee,
    text: str,
    place: Place,
    *,
    mentioned: tuple[Employee, ...],
    signs: Signs,
    own_words: str,
    is_a_trial: bool = False,
) -> Question:
    own_words = without_names(own_words, [person.name for person in mentioned])
    who = asker.employee_id
    with bot.home.read() as records:
        # "She keeps harassing me" may be about whoever the question before it named.
        before = [asked for asked, _ in conversations.history(records, who, place)[-1:]]
        named = support.named_in(records, asker, "\n".join([*before, text]), mentioned)
        bare = bare_names.find(records, asker, own_words)
        own_words = bare_names.as_mentions(own_words, bare)
        return Question(
            text=text,
            own_words=own_words,
            is_a_trial=is_a_trial,
            asker=asker,
            mentioned=mentioned,
            bare_names=bare,
            place=place,
            language=languages.to_answer_in(records, asker, own_words),
            today=records.today(asker.office),
            concern=Concern(
                signs=signs,
                follows_a_hard_turn=conversations.follows_a_hard_turn(records, who, place),
                named=named | conversations.named_lately(records, who),
            ),
        )

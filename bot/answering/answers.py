"""An answer, as the front ends get it."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

from bot.agent.model import Call, Usage
from data.conversations import Outcome
from data.handbook.search import Passage
from data.language.words import Language, Text
from data.leave.request import Leave
from data.support.cases import Case
from data.support.signs import NO_SIGNS, Signs, Topic
from tools.cards import NewSubject, Subject


@dataclass(frozen=True, kw_only=True)
class Answer:
    language: Language
    outcome: Outcome
    private: bool  # Only the asker may see it.

    # What is shown, in this order.
    notices: Sequence[str] = ()  # The bot's and the company's own words.
    text: str = ""  # The model's words, which are not to be trusted.
    figures: Sequence[str] = ()
    sources: Sequence[Passage] = ()
    sources_are_cited: bool = False  # If not, they are only what the model was given.
    small_print: Sequence[str] = ()  # The bot's own remarks on the answer.
    gentle_lines: Sequence[str] = ()  # For signs that may mean nothing.
    is_unbacked: bool = False  # It rests on no tool's result and no cited passage.
    drafts: Sequence[Leave | Case] = ()
    cards: Sequence[Subject | NewSubject] = ()

    # Hard conversations.
    topics: Sequence[Topic] = ()  # Those that the model raised.
    signs_in_drafts: Signs = NO_SIGNS
    is_hard: bool = False  # It has the full text, or carries on from a turn that had.
    sensitive: bool = False  # It is hard, may be, or follows a hard turn: private and not stored.
    named: Set[str] = frozenset()  # The IDs of contacts whom it may be about.

    # For reports and scenarios.
    does_not_know: bool = False  # It says so.
    withheld: bool = False  # The model's text failed the checks twice.
    missed_searches: Sequence[str] = ()
    may_be_listed: bool = False  # HR may read those without asking, as a channel already has.
    calls: Sequence[Call] = ()
    usages: Sequence[Usage] = ()  # One for each call of the model.
    model_replied: bool | None = None  # None if it was not asked.
    seconds: float = 0

    @property
    def usage(self) -> Usage:
        return sum(self.usages, Usage())

    @property
    def model_calls(self) -> int:
        return len(self.usages)

    @property
    def needs_a_person(self) -> bool:
        """Whether to offer a way to ask HR."""
        return (self.outcome != "answered" or self.is_unbacked) and not self.drafts

    @property
    def asks_to_list(self) -> bool:
        return bool(self.missed_searches) and not self.may_be_listed

    @property
    def sources_heading(self) -> Text:
        return Text("Sources:") if self.sources_are_cited else Text("Handbook sections consulted:")

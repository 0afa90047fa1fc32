"""An answer, as the front ends get it."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from datetime import date

from bot.agent.model import Call, Usage
from bot.answering.second_reading import Reading
from bot.ui.cards import Button, Card, at_most
from data.conversations import Outcome
from data.handbook.search import Passage
from data.home.request_type import RequestType
from data.language.words import Language, Text, say
from data.leave.request import Leave
from data.support.cases import Case
from data.support.signs import NO_SIGNS, Signs, Topic
from tools.cards import NewSubject, Subject
from tools.panels import Figure, as_panels, in_words

MOST_OFFERED = 2  # Kinds of request.
MOST_LINES = 500  # Of figures in a row.


@dataclass(frozen=True, kw_only=True)
class Answer:
    language: Language
    outcome: Outcome
    private: bool  # Only the asker may see it.
    today: date | None = None  # The asker's, so that a date can leave out this year.

    # What is shown, in this order.
    notices: Sequence[str] = ()  # The bot's and the company's own words.
    text: str = ""  # The model's words, which are not to be trusted.
    days_not_drafted: Sequence[date] = ()  # Asked for, beside those that were drafted.
    leave_is_missing: bool = False  # They plainly want leave, and none was drafted.
    is_ill_today: bool = False  # By their own words.
    quote: str = ""  # The handbook's own words, which the second reading found to bear it out.
    figures: Sequence[Figure] = ()
    sources: Sequence[Passage] = ()
    sources_are_cited: bool = False  # If not, they are only what the model was given.
    small_print: Sequence[str] = ()  # The bot's own remarks on the answer.
    gentle_lines: Sequence[str] = ()  # For signs that may mean nothing.
    is_doubtful: bool = False  # The small print warns of it.
    drafts: Sequence[Leave | Case] = ()
    cards: Sequence[Subject | NewSubject] = ()
    requests_named: Mapping[str, RequestType] = field(default_factory=dict)  # It is about them.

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
    readings: Sequence[Reading] = ()  # Those calls that were second readings.
    model_replied: bool | None = None  # None if it was not asked.
    seconds: float = 0

    @property
    def usage(self) -> Usage:
        return sum(self.usages, Usage())

    @property
    def model_calls(self) -> int:
        return len(self.usages)

    @property
    def not_done(self) -> str:
        """What code says did not happen, whatever the model says."""
        if self.leave_is_missing:
            return say(Text("Nothing has been logged from this message."), self.language)
        if self.days_not_drafted:
            not_drafted = Text("Not drafted: {days}.", days=self.days_not_drafted)
            return say(not_drafted, self.language, self.today)
        return ""

    @property
    def figures_in_words(self) -> list[str]:
        return in_words(self.figures, self.language)

    @property
    def figures_as_cards(self) -> list[Card]:
        return [
            Card(
                None,
                at_most(panel.notes, MOST_LINES),
                fields=panel.fields,
                table=panel.table,
                small_print=panel.small_print,
            )
            for panel in as_panels(self.figures)
        ]

    @property
    def needs_a_person(self) -> bool:
        has_a_message_to_hr = any(isinstance(draft, Case) for draft in self.drafts)
        if self.is_doubtful or self.withheld:
            return not has_a_message_to_hr
        return self.outcome in ("unanswered", "failed") and not self.drafts

    @property
    def next_steps(self) -> list[Button]:
        buttons = []
        if self.leave_is_missing and self.is_ill_today:
            buttons.append(Button("leave_sick_today", Text("I'm sick today"), style="primary"))
            buttons.append(Button("leave_request", Text("Request leave")))
        elif self.leave_is_missing:
            buttons.append(Button("leave_request", Text("Request leave"), style="primary"))
        if not (self.drafts or self.cards or self.sensitive):
            for key, kind in list(self.requests_named.items())[:MOST_OFFERED]:
                buttons.append(
                    Button("request_write", Text("Request: {what}", what=kind.names), key)
                )
        if self.needs_a_person and not self.is_hard:
            buttons.append(Button("case_write", Text("Ask HR")))
        return buttons

    @property
    def asks_to_list(self) -> bool:
        return bool(self.missed_searches) and not self.may_be_listed

    @property
    def sources_heading(self) -> Text:
        return Text("Sources:") if self.sources_are_cited else Text("Handbook sections consulted:")

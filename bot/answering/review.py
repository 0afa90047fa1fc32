"""The two checks that the model's answer passes before anyone sees it: code's, then a reader's."""

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.agent import loop
from bot.agent.model import Conversation, Reply
from bot.agent.routing import Guess
from bot.answering import briefing, checking, looking_ahead, numbers, second_reading
from bot.answering.evidence import Evidence, sentences
from bot.answering.question import Question
from bot.answering.second_reading import Reading
from bot.answering.toolbox import Toolbox
from bot.app import Bot
from data.handbook.excerpts import tokens_in
from data.handbook.search import Passage

LONGEST_LEAD_IN = 50  # Tokens: about 20 words.
_SAYS_IT_IS_DONE = re.compile(
    r"\b(?:(?<!your )booked|logged|recorded|sent|submitted|approved|cancell?ed|told|notified)\b"
    r"|已經?(?:幫[你您]|為[你您])?(?:登記|送出|取消|通知|核准|請好)",
    re.IGNORECASE,
)


@dataclass(kw_only=True)
class Review:
    """Checks each answer to one question, and remembers what it found."""

    bot: Bot
    question: Question
    guess: Guess
    toolbox: Toolbox
    deadline: float
    trace: loop.Trace

    evidence: Evidence | None = None  # For the latest answer.
    reading: Reading | None = None  # For the latest that was read.
    readings: list[Reading] = field(default_factory=list)
    _contradicted: dict[str, Reading] = field(default_factory=dict)  # By the answer's text.
    _likely: Sequence[Passage] | None = None

    def by_code(self, reply: Reply, conversation: Conversation) -> str | None:
        self.evidence = Evidence(reply, conversation)
        return checking.objection(
            self.evidence,
            own_words=self.question.own_words,
            asks_for_records=self.guess.asks_for_records,
            has_a_sign=bool(self.question.concern.signs),
            is_to_distress=self._is_to_distress(self.evidence),
            likely_passages=lambda: self._likely_passages(conversation),
        )

    def by_the_reader(self, reply: Reply, conversation: Conversation) -> str | None:
        """For an answer that `by_code` has just passed."""
        evidence = self.evidence
        if evidence is None or not self._needs_reading(evidence):
            return None
        reading = Reading()
        if (left := self.deadline - time.monotonic()) > 0:
            reading = second_reading.read(
                self.bot.model,
                self.question,
                evidence,
                self._likely_passages(conversation),
                seconds=min(self.bot.settings.hrbot_second_reading_seconds, left),
                trace=self.trace,
            )
            self.readings.append(reading)
        if reading.verdict is None and self._contradicted:
            # Silence does not clear a model that has just been found wrong.
            reading = self._contradicted.get(evidence.text, replace(reading, verdict="unsupported"))
        self.reading = reading
        if reading.verdict != "contradicted":
            return None
        self._contradicted[evidence.text] = reading
        return f"A second reader found it wrong: {reading.reason}"

    def _needs_reading(self, evidence: Evidence) -> bool:
        if not self.bot.settings.has_a_second_reading:
            return False
        if self.question.concern.is_sensitive or self.toolbox.topics or self.toolbox.signs:
            return False
        return bool(self._contradicted) or not self._only_leads_in(evidence)

    def _only_leads_in(self, evidence: Evidence) -> bool:
        """One short sentence with no figure, above code's own figures or cards."""
        text = evidence.text
        # "One" and 一 are mostly not figures.
        has_a_figure = evidence.numbers or numbers.in_words(text) - {1}
        is_short = len(sentences(text)) <= 1 and tokens_in(text) <= LONGEST_LEAD_IN
        if has_a_figure or evidence.cited or not is_short:
            return False
        if self.guess.has_two_parts or _SAYS_IT_IS_DONE.search(text):
            return False  # Code's figures and cards may not be all that it says.
        return any(
            result.draft or result.cards or self.toolbox.figures_to_show(call, result)
            for call, result in looking_ahead.wanted_results(evidence, self.guess)
        )

    def _is_to_distress(self, evidence: Evidence) -> bool:
        """Kind words, and not the answer to an ordinary question in a hard conversation."""
        concern = self.question.concern
        if "self_harm" in self.toolbox.topics:
            return True
        is_hard = self.toolbox.topics or concern.signs.plain or concern.follows_a_hard_turn
        only_support = all(result.topic for result in evidence.looked_up)
        return bool(is_hard) and only_support and not evidence.cited

    def _likely_passages(self, conversation: Conversation) -> Sequence[Passage]:
        if self._likely is None:
            self._likely = briefing.on_the_subject(self.bot, self.question, conversation)
        return self._likely

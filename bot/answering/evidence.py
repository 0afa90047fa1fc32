"""An answer of the model, with all that it could rest on. Each text is read for numbers once."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from bot.agent.model import Conversation, Reply
from bot.answering import admissions, small_talk
from bot.answering.numbers import Number, in_a_source, in_digits
from data.handbook.search import Passage
from data.language.terms import terms
from tools.registry import Result


@dataclass(frozen=True)
class Evidence:
    reply: Reply
    conversation: Conversation

    @cached_property
    def text(self) -> str:
        """The answer as it would be shown."""
        return small_talk.without_the_mark(admissions.without_the_mark(self.reply.text))

    @cached_property
    def looked_up(self) -> list[Result]:
        """From every tool but the handbook's search."""
        return [result for _, result in self.conversation.results() if _tells_something(result)]

    @cached_property
    def searched(self) -> list[Passage]:
        return [each for _, result in self.conversation.results() for each in result.passages or ()]

    @cached_property
    def cited(self) -> list[Passage]:
        """A citation of something that the model was not given is dropped. Of a long section's
        passages, the one most like the answer is first."""
        cited: list[Passage] = []
        for section in dict.fromkeys(self.reply.cited):
            passages = [each for each in self.conversation.passages() if each.section == section]
            if len(passages) > 1:
                said = set(terms(self.text))
                passages.sort(key=lambda each: -len(said.intersection(terms(each.text))))
            cited += dict.fromkeys(passages)
        return cited

    @property
    def consulted(self) -> list[Passage]:
        """What the model's own searches found on its subject."""
        return [passage for passage in self.searched if passage.is_close]

    @property
    def is_backed(self) -> bool:
        return bool(self.looked_up or self.cited or self.consulted)

    @cached_property
    def does_not_know(self) -> bool:
        return self.reply.gave_up or admissions.does_not_know(
            self.reply.text, has_backing=bool(self.cited or self.looked_up)
        )

    @cached_property
    def numbers(self) -> list[Number]:
        return in_digits(self.text)

    @cached_property
    def asked(self) -> set[float]:
        """The numbers that the asker gave, now or earlier."""
        earlier = [question for question, _ in self.conversation.earlier]
        return in_a_source("\n".join([*earlier, self.conversation.question]))

    @cached_property
    def in_passages(self) -> set[float]:
        return numbers_of([*self.cited, *self.searched])

    @cached_property
    def sourced(self) -> set[float]:
        """Every number that the answer has a source for."""
        results = in_a_source("\n".join(result.text for result in self.looked_up))
        return self.asked | self.in_passages | results


def sentences(text: str) -> list[str]:
    """Each keeps its closing mark."""
    return [each for each in re.split(r"(?<=[.!?])\s+|(?<=[。！？])|\n", text) if each.strip()]


def numbers_of(passages: Sequence[Passage]) -> set[float]:
    return set[float]().union(*map(_numbers_in_a_passage, passages))


@lru_cache(maxsize=1024)
def _numbers_in_a_passage(passage: Passage) -> frozenset[float]:
    return frozenset(in_a_source(f"{passage.citation}\n{passage.title}\n{passage.text}"))


def _tells_something(result: Result) -> bool:
    """A refusal, such as "that overlaps your leave", is a fact. A bad call or a crash is not."""
    return result.is_refusal if result.is_error else result.passages is None

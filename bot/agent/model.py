"""What the loop needs of a model, whatever its wire format."""

import json
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from datetime import date
from typing import Any, Literal, Protocol

from data.handbook.excerpts import Excerpt
from data.handbook.search import Passage
from data.language.words import Language
from tools.registry import Result, Tool

Stop = Literal["calls", "answer", "paused", "malformed", "cut_off", "refused", "unknown"]


@dataclass(frozen=True)
class Call:
    id: str
    name: str
    arguments: object


@dataclass(frozen=True, kw_only=True)
class Usage:
    input: int = 0  # All of it, with what was read from and written to the cache.
    cache_read: int = 0
    cache_written: int = 0
    cache_written_for_an_hour: int = 0  # Part of cache_written, at a higher price.
    output: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            input=self.input + other.input,
            cache_read=self.cache_read + other.cache_read,
            cache_written=self.cache_written + other.cache_written,
            cache_written_for_an_hour=self.cache_written_for_an_hour
            + other.cache_written_for_an_hour,
            output=self.output + other.output,
        )


@dataclass(frozen=True)
class Claim:
    """A stretch of an answer, and the sections that it cites: their sources and titles."""

    text: str
    sections: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Reply:
    stop: Stop
    text: str = ""
    _: KW_ONLY
    calls: Sequence[Call] = ()
    claims: Sequence[Claim] = ()
    usage: Usage = Usage()
    raw: Any = None  # As it came, to be sent back unchanged.
    gave_up: bool = False

    @property
    def cited(self) -> list[tuple[str, str]]:
        return [section for claim in self.claims for section in claim.sections]


@dataclass(frozen=True)
class Results:
    """What code says back to the model."""

    pairs: Sequence[tuple[Call, Result]]
    correction: str = ""  # Why its answer was not shown.


@dataclass(frozen=True, kw_only=True)
class Conversation:
    """One answer in the making. Thinking is bound to all that precedes it, so steps only grow."""

    system: str
    tools: Sequence[Tool]
    earlier: Sequence[tuple[str, str]]  # Questions and answers.
    context: str
    question: str
    language: Language
    today: date
    mentioned: Sequence[str] = ()  # The names that follow an "@" in the question.
    without_bare_names: str = ""  # The asker's words with "@x" for each, if they hold any.
    handbook: Excerpt = field(default_factory=Excerpt)  # What goes with the first call.
    # A look-up that code made, for a service that takes only calls of the model's own.
    told_as_text: Sequence[tuple[Call, Result]] = ()
    is_a_reading: bool = False  # The second reading: quick, at low effort, and not vital.
    steps: list[Reply | Results] = field(default_factory=list)

    def opening(self) -> list[dict[str, Any]]:
        """The messages before the first step, which both wire formats write alike. Each
        adds the handbook's passages in its own way."""
        messages = []
        for question, answer in self.earlier:
            messages.append({"role": "user", "content": question})
            messages.append({"role": "assistant", "content": answer})
        looked_up = [
            f"<looked_up>\nCode has called {call.name} with {json.dumps(call.arguments)} for you. "
            f"Its result:\n{result.text}\n</looked_up>"
            for call, result in self.told_as_text
        ]
        parts = [self._about_the_handbook(), self.context, *looked_up, self.question]
        messages.append({"role": "user", "content": "\n\n".join(filter(None, parts))})
        return messages

    def results(self) -> list[tuple[Call, Result]]:
        rounds = [step.pairs for step in self.steps if isinstance(step, Results)]
        return [pair for pairs in (self.told_as_text, *rounds) for pair in pairs]

    def passages(self) -> list[Passage]:
        """Every passage that the model has been given, in the order of the request."""
        found = [passage for _, result in self.results() for passage in result.passages or ()]
        return [*self.handbook.passages, *found]

    def number_of(self, wanted: Result) -> int:
        """The place in `passages`, from 1, at which a result's own begin."""
        number = len(self.handbook.passages) + 1
        for _, result in self.results():
            if result is wanted:
                break
            number += len(result.passages or ())
        return number

    def _about_the_handbook(self) -> str:
        if self.handbook.is_whole:
            return "(You have been given the whole handbook, so there is no need to search it.)"
        if self.handbook.outline:
            return (
                "(You have been given only the likeliest passages. The handbook's outline:\n"
                f"{self.handbook.outline})"
            )
        return ""


class Model(Protocol):
    def reply(self, conversation: Conversation, seconds: float) -> Reply:
        """The model's next message, within the time. Raises ModelError."""

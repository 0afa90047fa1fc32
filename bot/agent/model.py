"""What the loop needs of a model, whatever its wire format."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from datetime import date
from typing import Any, Literal, Protocol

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
class Reply:
    stop: Stop
    text: str = ""
    _: KW_ONLY
    calls: Sequence[Call] = ()
    cited: Sequence[tuple[str, str]] = ()  # Sources and titles.
    usage: Usage = Usage()
    raw: Any = None  # As it came, to be sent back unchanged.
    gave_up: bool = False


@dataclass(frozen=True)
class Results:
    pairs: Sequence[tuple[Call, Result]]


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
    steps: list[Reply | Results] = field(default_factory=list)

    def opening(self) -> list[dict[str, Any]]:
        """The messages before the first step, which both wire formats write alike."""
        messages = []
        for question, answer in self.earlier:
            messages.append({"role": "user", "content": question})
            messages.append({"role": "assistant", "content": answer})
        messages.append({"role": "user", "content": f"{self.context}\n\n{self.question}"})
        return messages


class Model(Protocol):
    def reply(self, conversation: Conversation, seconds: float) -> Reply:
        """The model's next message, within the time. Raises ModelError."""

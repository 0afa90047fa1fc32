"""Recognising a hard conversation from its words, by plain_phrases.toml and signs.toml."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from data.language.terms import normal
from data.language.words import HAN

Topic = Literal["self_harm", "harassment"]
TOPICS: tuple[Topic, ...] = ("self_harm", "harassment")

_GAP_IN_CHINESE = re.compile(rf"(?<=[{HAN}])\s(?=[{HAN}])")
_END_OF_CLAUSE = r"(?= ?(?:[^\w ]|$))"


@dataclass(frozen=True, kw_only=True)
class Signs:
    """What a text shows. It is false if that is nothing."""

    topics: tuple[Topic, ...] = ()
    plain: tuple[Topic, ...] = ()  # Those of them that it leaves no doubt about.

    def __bool__(self) -> bool:
        return bool(self.topics)

    def __or__(self, other: "Signs") -> "Signs":
        return Signs(
            topics=tuple(topic for topic in TOPICS if topic in self.topics + other.topics),
            plain=tuple(topic for topic in TOPICS if topic in self.plain + other.plain),
        )

    @property
    def needs_help_at_once(self) -> bool:
        return "self_harm" in self.plain


NO_SIGNS = Signs()


def assess(written: str) -> Signs:
    """Slow on a long text: call it once, outside any transaction, and pass the result down."""
    lines = re.sub(r"[-_*~`]", " ", normal(written).replace(" - ", "\n")).splitlines()
    text = "\n".join(" ".join(words) for line in lines if (words := line.split()))
    # A space in Chinese may be a slip, or stand for a full stop.
    text, in_clauses = _GAP_IN_CHINESE.sub("", text), _GAP_IN_CHINESE.sub("\n", text)
    bare = _emphasis().sub("", f"{text}\n{in_clauses}")
    plain = tuple(topic for topic in TOPICS if _plain_phrases(topic).search(bare))
    topics = tuple(topic for topic in TOPICS if topic in plain or _patterns(topic).search(text))
    return Signs(topics=topics, plain=plain)


@cache
def _file(name: str) -> dict[str, Any]:
    return tomllib.loads((files("data.support") / f"{name}.toml").read_text(encoding="utf-8"))


def _any_of(phrases: list[str]) -> str:
    """As whole words. Chinese has no spaces, so there a phrase matches anywhere."""
    english = "|".join(re.escape(each) for each in phrases if each.isascii())
    chinese = "|".join(re.escape(normal(each)) for each in phrases if not each.isascii())
    return f"(?:(?<![a-z])(?:{english})(?![a-z])|{chinese})"


@cache
def _emphasis() -> re.Pattern[str]:
    return re.compile(_any_of(_file("plain_phrases")["emphasis"]) + " ?")


@cache
def _plain_phrases(topic: Topic) -> re.Pattern[str]:
    listed = _file("plain_phrases")[topic]
    pattern = _any_of(listed["anywhere"])
    if "at_the_end" in listed:
        pattern += f"|{_any_of(listed['at_the_end'])}{_END_OF_CLAUSE}"
    return re.compile(pattern)


@cache
def _patterns(topic: Topic) -> re.Pattern[str]:
    english, chinese = ("|".join(_file("signs")[topic][name]) for name in ("signs_en", "signs_zh"))
    pattern = f"(?<![a-z])(?:{english})(?![a-z])|{chinese}"
    for name, part in _file("signs")["parts"].items():
        pattern = pattern.replace(name, part)
    pattern = re.sub(f"[{HAN}]+", lambda run: normal(run[0]), pattern).replace(" ", r"\s")
    pattern = re.sub(r"\((?!\?)", "(?:", pattern)  # Capturing is many times slower.
    return re.compile(pattern, re.ASCII | re.DOTALL)  # \w and \b stop at Chinese.

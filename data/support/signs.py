"""Recognising a hard conversation from its words, by the patterns in signs.toml."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal

from data.language.terms import normal
from data.language.words import HAN

Topic = Literal["self_harm", "harassment"]
TOPICS: tuple[Topic, ...] = ("self_harm", "harassment")

_GAP_IN_CHINESE = re.compile(rf"(?<=[{HAN}])\s(?=[{HAN}])")


def topics_of(message: str) -> list[Topic]:
    lines = re.sub(r"[-_*~`]", " ", normal(message).replace(" - ", "\n")).splitlines()
    text = "\n".join(" ".join(words) for line in lines if (words := line.split()))
    return [topic for topic in TOPICS if _tells_of(topic, text)]


def topic_of(message: str) -> Topic | None:
    return next(iter(topics_of(message)), None)


def _tells_of(topic: Topic, text: str) -> bool:
    if not _phrases(topic, "intent").search(text):
        text = _phrases(topic, "idioms").sub("…", text)
    return bool(_phrases(topic, "signs").search(_GAP_IN_CHINESE.sub("", text)))


def patterns(topic: Topic, kind: str) -> tuple[list[str], list[str]]:
    """The English and the Chinese patterns of one kind, with their named parts written out."""
    tables = tomllib.loads((files("data.support") / "signs.toml").read_text(encoding="utf-8"))
    english, chinese = (tables[topic].get(f"{kind}_{language}", []) for language in ("en", "zh"))
    for name, part in reversed(tables["parts"].items()):
        english = [pattern.replace(name, part) for pattern in english]
        chinese = [pattern.replace(name, part) for pattern in chinese]
    return english, chinese


@cache
def _phrases(topic: Topic, kind: str) -> re.Pattern[str]:
    english, chinese = ("|".join(listed) or "(?!)" for listed in patterns(topic, kind))
    pattern = f"(?<![a-z])(?:{english})(?![a-z])|{chinese}"
    pattern = re.sub(f"[{HAN}]+", lambda run: normal(run[0]), pattern)
    if kind != "idioms":
        pattern = pattern.replace(" ", r"\s")
    pattern = re.sub(r"\((?!\?)", "(?:", pattern)  # Capturing is many times slower.
    return re.compile(pattern, re.ASCII | re.DOTALL)  # \w and \b stop at Chinese.

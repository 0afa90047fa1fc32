"""Recognising a hard conversation from its words, by the patterns in signs.toml."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal

from data.handbook.terms import normal
from data.words import HAN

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


@cache
def _phrases(topic: Topic, kind: str) -> re.Pattern[str]:
    tables = tomllib.loads((files("data") / "signs.toml").read_text(encoding="utf-8"))
    english, chinese = (
        "|".join(tables[topic].get(f"{kind}_{language}", ["(?!)"])) for language in ("en", "zh")
    )
    pattern = f"(?<![a-z])(?:{english})(?![a-z])|{chinese}"
    for name, part in reversed(tables["parts"].items()):
        pattern = pattern.replace(name, part)
    pattern = re.sub(f"[{HAN}]+", lambda run: normal(run[0]), pattern)
    if kind != "idioms":
        pattern = pattern.replace(" ", r"\s")
    pattern = re.sub(r"\((?!\?)", "(?:", pattern)  # Capturing is many times slower.
    return re.compile(pattern, re.ASCII | re.DOTALL)  # \w and \b stop at Chinese.

"""A working week, as people write it: "Mon Tue Wed", "Mon-Fri", "週一至週五", "Mon Thu:am"."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from data.language.words import Language, Refusal

Part = Literal["day", "morning", "afternoon", "hours"]
Week = tuple[Part | None, ...]  # What is worked on Monday, Tuesday, ...

_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_HALVES: dict[str, Part] = {"": "day", "am": "morning", "pm": "afternoon"}


def length(part: Part) -> Fraction:
    return Fraction(1) if part == "day" else Fraction(1, 2)


def days_a_week(week: Week) -> Fraction:
    return sum((length(part) for part in week if part), Fraction())


@lru_cache(maxsize=512)
def parse_week(written: str) -> Week:
    text = unicodedata.normalize("NFKC", written).lower()
    text = re.sub("星期|禮拜|週|周", "", text).replace("天", "日")
    text = re.sub("[一二三四五六日]", lambda m: f" {_NAMES['一二三四五六日'.index(m[0])]} ", text)
    text = re.sub(r"\s*(?:[-–~至到]|\bto\b)\s*", "-", text)
    week: list[Part | None] = [None] * 7
    not_a_week = Refusal('"{text}" is not a list of weekdays, such as "Mon Tue Wed".', text=written)
    for word in re.findall(r"[^\s,;/、|&]+", text):
        days, _, half = word.partition(":")
        ends = [_weekday(name) for name in days.split("-")]
        if half not in _HALVES or len(ends) > 2 or -1 in ends:
            raise not_a_week
        for offset in range((ends[-1] - ends[0]) % 7 + 1):
            week[(ends[0] + offset) % 7] = _HALVES[half]
    if not any(week):
        raise not_a_week
    return tuple(week)


def write_week(week: Week) -> str:
    suffixes = {part: f":{half}" if half else "" for half, part in _HALVES.items()}
    return " ".join(
        name[:3].title() + suffixes[part] for name, part in zip(_NAMES, week, strict=True) if part
    )


def week_names(week: Week) -> dict[Language, str]:
    halves = {"day": "", "morning": "上午", "afternoon": "下午"}
    days = [
        f"週{name}{halves[part]}" for name, part in zip("一二三四五六日", week, strict=True) if part
    ]
    return {"en": write_week(week), "zh-TW": "、".join(days)}


def _weekday(name: str) -> int:
    name = name.rstrip(".")
    return next((i for i, full in enumerate(_NAMES) if name[1:] and full.startswith(name)), -1)

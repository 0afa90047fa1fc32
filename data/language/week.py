"""A working week, as people write it: "Mon Tue Wed", "Mon-Fri", "週一至週五", "Mon Thu:am"."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from data.language.calendar_names import Names, bare, by_language
from data.language.words import Language, Refusal

Part = Literal["day", "morning", "afternoon", "hours"]
Week = tuple[Part | None, ...]  # What is worked on Monday, Tuesday, ...

_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_ENGLISH = {name[:size]: day for day, name in enumerate(_NAMES) for size in range(2, 10)}
_HALVES: dict[str, Part] = {"": "day", "am": "morning", "pm": "afternoon"}


def length(part: Part) -> Fraction:
    return Fraction(1) if part == "day" else Fraction(1, 2)


@lru_cache(maxsize=256)
def days_a_week(week: Week) -> Fraction:
    return sum((length(part) for part in week if part), Fraction())


@lru_cache(maxsize=512)
def parse_week(written: str) -> Week:
    text = unicodedata.normalize("NFKC", written).lower()
    if week := _week(_in_english(text), _ENGLISH):
        return week
    text = _in_any_language(text)
    weeks = {week for names in by_language("days").values() if (week := _week(text, names))}
    if len(weeks) > 1:
        raise Refusal(
            '"{text}" could be {days}. Write the names in full.',
            text=written,
            days=" / ".join(sorted(map(write_week, weeks))),
        )
    if not weeks:
        raise Refusal('"{text}" is not a list of weekdays, such as "Mon Tue Wed".', text=written)
    return weeks.pop()


def _in_english(text: str) -> str:
    text = re.sub("星期|禮拜|週|周|全天", "", text).replace("天", "日")
    text = re.sub("[一二三四五六日]", lambda m: f" {_NAMES['一二三四五六日'.index(m[0])]} ", text)
    text = re.sub(r"\s*\(?([上下])午\)?", lambda m: ":am " if m[1] == "上" else ":pm ", text)
    return re.sub(r"\s*(?:[-–~至到]|\bto\b)\s*", "-", text)


def _in_any_language(text: str) -> str:
    """Here "to" joins nothing: it is Thursday in the Nordic languages."""
    text = re.sub("曜日?|요일", " ", bare(text))
    text = re.sub("[月火水木金土日월화수목금토일]", r" \g<0> ", text)
    text = re.sub(r"\b(?:und|et|y|e|en|og|och|von|du|de|dal|van)\b|・", " ", text)
    return re.sub(r"\s*(?:[-–~〜]|\b(?:bis|a|au|al|t/m|till?)\b)\s*", "-", text)


def _week(text: str, names: Names) -> Week | None:
    week: list[Part | None] = [None] * 7
    for word in re.findall(r"[^\s,;/、|&]+", text):
        days, _, half = word.partition(":")
        ends = [names.get(name.rstrip("."), -1) for name in days.split("-")]
        if half not in _HALVES or len(ends) > 2 or -1 in ends:
            return None
        for offset in range((ends[-1] - ends[0]) % 7 + 1):
            week[(ends[0] + offset) % 7] = _HALVES[half]
    return tuple(week) if any(week) else None


def write_week(week: Week) -> str:
    suffixes = {part: f":{half}" if half else "" for half, part in _HALVES.items()}
    return " ".join(
        name[:3].title() + suffixes[part] for name, part in zip(_NAMES, week, strict=True) if part
    )


def weekday_names(*weekdays: int) -> dict[Language, str]:
    """Monday is 0."""
    return week_names(tuple("day" if day in weekdays else None for day in range(7)))


def week_names(week: Week) -> dict[Language, str]:
    halves = {"day": "", "morning": "上午", "afternoon": "下午"}
    days = [
        f"週{name}{halves[part]}" for name, part in zip("一二三四五六日", week, strict=True) if part
    ]
    return {"en": write_week(week), "zh-TW": "、".join(days)}

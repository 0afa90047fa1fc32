"""The bot's own words. English is written in place; zh_TW/ has the translations, by topic."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import Literal, get_args

from data.language import dates

Language = Literal["en", "zh-TW"]
Unit = Literal["days", "hours"]
Said = dict[Language, str]  # Words that are stored before their reader is known.

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002fa1f"
_KANA = "\u3041-\u3096\u30a1-\u30fa"
_BOPOMOFO = "\u3105-\u312f"


class Text:
    """A sentence and its values, put into a language only when its reader is known."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return say(self, "en")


class _Span(Text):
    def __init__(self, start: date, end: date) -> None:
        super().__init__("{start} to {end}", start=start, end=end)
        self.days = start, end


@dataclass(frozen=True)
class Month:
    first_day: date


class Word(str):
    """English that `say` translates, for where only a `str` will do."""

    __slots__ = ()


FORMER_EMPLOYEE = Word("a former employee")


class Refusal(Exception):
    """Something that cannot be done, with a sentence for the person who asked."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template)
        self.text = Text(template, **values)

    def __str__(self) -> str:
        return str(self.text)


class SetupError(Exception):
    """A fault in the installation, with a sentence for whoever runs it."""


def say(value: object, language: Language, today: date | None = None) -> str:
    """Write a sentence, date, amount, list or set of translated names in one language.

    With `today`, a date in this year leaves its year out."""
    match value:
        case _Span():
            return dates.some_days(*value.days, language, today)
        case Text():
            template = _catalogue(language).get(value.template, value.template)
            said = {name: say(each, language, today) for name, each in value.values.items()}
            return template.format_map(said)
        case Word():
            return _catalogue(language).get(value, value)
        case date():
            return dates.one_day(value, language, today)
        case Month(first_day):
            return _month(first_day, language, today)
        case Fraction():
            return str(number(value, places=3))
        case Mapping():
            return str(value.get(language) or value.get("en") or next(iter(value.values())))
        case list() | tuple():
            comma = "、" if language == "zh-TW" else ", "
            return comma.join(say(each, language, today) for each in value)
    return str(value)


def in_each_language(*lines: object) -> Said:
    return {each: "\n".join(say(line, each) for line in lines) for each in get_args(Language)}


def number(amount: Fraction, places: int = 4) -> int | float:
    """An exact amount as a JSON number. Only what is shown is ever rounded."""
    rounded = amount if amount.denominator == 1 else round(amount, places)
    return int(rounded) if rounded.denominator == 1 else float(rounded)


def quantity(amount: Fraction | int, unit: Unit = "days") -> Text:
    if unit == "hours":
        return Text("1 hour") if amount == 1 else Text("{n} hours", n=amount)
    return Text("1 day") if amount == 1 else Text("{n} days", n=amount)


def days_and_hours(days: Fraction, hours_a_day: Fraction) -> Text:
    """6.75 as "6 days 6 hours"."""
    in_hours = round(days * hours_a_day, 2)  # First, or nearly 7 days would be "6 days 8 hours".
    whole = int(in_hours / hours_a_day)
    hours = in_hours - whole * hours_a_day
    if not hours:
        return quantity(whole)
    if not whole:
        return quantity(hours, "hours")
    return Text("{days} {hours}", days=quantity(whole), hours=quantity(abs(hours), "hours"))


def days_or_odd_hours(days: Fraction, hours_a_day: Fraction) -> Text:
    """Whole and half days are "6.5 days", and anything else is "6 days 6 hours"."""
    if days % Fraction(1, 2) == 0:
        return quantity(days)
    return days_and_hours(days, hours_a_day)


def span(start: date, end: date) -> Text | date:
    return start if start == end else _Span(start, end)


def in_a_sentence(names: Mapping[Language, str]) -> Said:
    """As in "your annual leave", but "your FMLA leave"."""
    return {
        language: name[0].lower() + name[1:] if name[1:].islower() else name
        for language, name in names.items()
    }


def capitalised(said: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone, as in "Slack ID"."""
    return said[:1].upper() + said[1:]


def joined(parts: Sequence[object]) -> object:
    """As in "a, b and c"."""
    if len(parts) == 1:
        return parts[0]
    return Text("{some} and {last}", some=list(parts[:-1]), last=parts[-1])


class _CutShort(Text):
    def __init__(self, text: Text, every: Sequence[object]) -> None:
        super().__init__(text.template, **text.values)
        self.every = every


def listed(names: Sequence[object], most: int = 12) -> object:
    """Some names, cut short with a count of the rest."""
    if len(names) <= most:
        return list(names)
    text = Text("{names} and {n} more", names=list(names[:most]), n=len(names) - most)
    return _CutShort(text, names)


def relisted(value: object, most: int | None) -> object:
    """A sentence with each of its lists cut to another length or, with None, in full."""
    if isinstance(value, _CutShort):
        value = list(value.every)
    if isinstance(value, list):
        return value if most is None else listed(value, most)
    if isinstance(value, Text) and not isinstance(value, _Span):
        return Text(value.template, **{k: relisted(v, most) for k, v in value.values.items()})
    return value


def language_of(text: str, otherwise: Language) -> Language:
    """Which of the bot's languages suits a message, going by its script: English, unless it is
    Chinese. A Chinese name or term in an English sentence leaves it English, and the reverse.
    """
    if is_japanese(text):
        return "en"
    characters = len(re.findall(f"[{HAN}]", text))
    others = re.sub(f"[{HAN}{_BOPOMOFO}]", " ", text)
    words = len(re.findall(r"(?<![\w@#/.])[^\W\d_]{2,}", others))
    if not characters and not words:
        return otherwise
    return "zh-TW" if characters > words else "en"


def is_japanese(text: str) -> bool:
    """A playful の, or a borrowed word in a Chinese sentence, is not enough."""
    kana = len(re.findall(f"[{_KANA}]", text.replace("の", "")))
    return kana > 0 and 5 * kana >= len(re.findall(f"[{HAN}]", text))


def storable(text: str) -> str:
    """JSON can carry half a surrogate pair, which neither SQLite nor HTTP will take."""
    return text.encode("utf-8", "replace").decode().replace("\0", "")


def _month(first_day: date, language: Language, today: date | None) -> str:
    from babel.dates import format_date

    with_year, no_year = ("MMMM y", "MMMM") if language == "en" else ("y年M月", "M月")
    pattern = no_year if today and today.year == first_day.year else with_year
    return format_date(first_day, pattern, locale="en")


@cache
def _catalogue(language: Language) -> dict[str, str]:
    if language == "en":
        return {}
    from babel.messages.pofile import read_po

    translations = {}
    for topic in (files("data.language") / language.replace("-", "_")).iterdir():
        if topic.name.endswith(".po"):
            with topic.open("rb") as file:
                for entry in read_po(file):
                    if entry.id and entry.string:
                        translations[str(entry.id)] = str(entry.string)
    return translations

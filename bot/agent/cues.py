"""What a question says, as the cues of cues.toml, and the words that no cue explains."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache, lru_cache
from importlib.resources import files

from bot.agent.periods import Period, period_in
from data.language.terms import concepts_in, is_chinese, normal, synonyms, terms
from data.language.words import HAN

LONGEST = 400  # Characters. The rest is not read.
MOST_UNEXPLAINED = 4  # English words and Chinese characters.
HINTS = {"unwell", "what_if", "only_asks"}  # Cues that no route uses, so they explain no word.

_WORD = re.compile(f"[{HAN}]+|[^\\W_{HAN}]+")
_NOBODY = (
    "what|when|who|how|where|it|that|there|here|let|year|month|week|\\w*day|tomorrow|team|company"
    "|office|request|holiday|vacation|manager|boss|supervisor|january|february|march|april|may|june"
    "|july|august|september|october|november|december"
)
_SOMEONES = re.compile(f"\\b(?!(?:{_NOBODY})['’])[a-z]+['’]s\\b", re.IGNORECASE)
_OPENING = re.compile(f".+?(?:[,.!?~，。！？～\\n]|(?<=[{HAN}]) )\\s*(?=\\S)")
_ONLY_A_NAME = {"plain", "leave", "other_leave", "days"}
_IS_LEAVE = re.compile("leave|假")  # "Compassionate leave" names a type; "funeral" does not.
# As prompt.context writes them: "Leave types: annual (Annual leave), sick (Sick leave)".
_LEAVE_TYPES = re.compile(r"^Leave types: (.*)$", re.MULTILINE)
_OFFICES = re.compile(r"^All offices: (.*)$", re.MULTILINE)
_LEAVE_TYPE = re.compile(r"(?:^|, )([^,()]+) \((.*?)\)(?=, [^,()]+ \(|$)")


@dataclass(frozen=True, kw_only=True)
class Reading:
    text: str  # The question without its dates.
    cues: frozenset[str]
    unexplained: tuple[str, ...]  # Words, and runs of Chinese.
    period: Period | None
    leave_types: frozenset[str]  # The keys of those that it names.
    offices: frozenset[str] = frozenset()

    @property
    def is_plain(self) -> bool:
        """Whether so little is unexplained that it can hardly be about something else."""
        return _doubt(self.unexplained) <= 1


def without_names(question: str, mentioned: Sequence[str]) -> str:
    """A name says nothing of what is asked, or in which language, even if it is April or 王."""
    for name in sorted(mentioned, key=len, reverse=True):
        question = re.sub(f"@{re.escape(name)}(['’]s)?", " @x ", question)
    return question


def read(question: str, today: date, context: str) -> Reading:
    patterns = _patterns("cues.toml")
    whole = normal(_SOMEONES.sub("their", without_a_greeting(question[:LONGEST])))
    is_past = any(patterns[cue].search(whole) for cue in ("overtime", "used", "who_was"))
    looks_back = is_past and not patterns["will_have"].search(whole)
    period, text = period_in(whole, today, looks_back=looks_back)
    text = " ".join(patterns["framing"].sub(" ", text.replace("-", " ")).split())

    found = {cue: spans for cue, pattern in patterns.items() if (spans := _spans(pattern, text))}
    cues = set(found)
    explained = [span for cue in cues - HINTS for span in found[cue]]
    types = _leave_types(context)
    named = {key: spans for key, pattern in types.items() if (spans := _spans(pattern, text))}
    # "Marriage leave" is a matter for the handbook, unless they ask what is left of it, ask for
    # it, or only name it, as a follow-up does.
    if named and (cues & {"left", "used", "book"} or cues - HINTS <= _ONLY_A_NAME):
        cues.add("leave")
        explained += [span for spans in named.values() for span in spans]
    offices = {
        key: spans for key, name in _offices(context).items() if (spans := _spans(name, text))
    }
    if "public_holiday" in cues:
        explained += [span for spans in offices.values() for span in spans]
    unexplained = _words_outside(explained, text)
    if concepts_in(terms(" ".join(unexplained))):
        cues.add("policy")
    if any(_names_a_kind_of_leave(word, text) for word in unexplained):
        cues.add("unknown_leave")
    if not unexplained:
        cues |= {"explained", "own"}
    if "me" in cues:
        cues.add("own")
    if _doubt(unexplained) > MOST_UNEXPLAINED:
        cues.add("wordy")
    return Reading(
        text=text,
        cues=frozenset(cues | _cues_of(period, today)),
        unexplained=unexplained,
        period=period,
        leave_types=frozenset({*named, *(cues & {"annual", "sick"} & types.keys())}),
        offices=frozenset(offices),
    )


def small_talk_in(message: str) -> str | None:
    """Its cue in small_talk.toml, if the message says nothing else."""
    if len(message) > LONGEST:
        return None
    text = " ".join(normal(message).replace("-", " ").split())
    found = {cue: _spans(pattern, text) for cue, pattern in _patterns("small_talk.toml").items()}
    if _words_outside([span for spans in found.values() for span in spans], text):
        return None
    return next((cue for cue, spans in found.items() if spans and cue != "padding"), None)


def without_a_greeting(question: str) -> str:
    """Small talk before a question would count as words that no cue explains."""
    while (opening := _OPENING.match(question)) and small_talk_in(opening[0]):
        question = question[opening.end() :]
    return question


def _names_a_kind_of_leave(word: str, text: str) -> bool:
    """As "volunteering" does in "how many volunteering days", or 生 in 生日假."""
    return bool(re.search(rf"{re.escape(word)}(?: (?:days?|leave|hours|time)\b|\w?假)", text))


def _doubt(unexplained: tuple[str, ...]) -> int:
    return sum(len(word) if is_chinese(word) else 1 for word in unexplained)


def _spans(pattern: re.Pattern[str], text: str) -> list[tuple[int, int]]:
    return [match.span() for match in pattern.finditer(text)]


def _words_outside(spans: list[tuple[int, int]], text: str) -> tuple[str, ...]:
    letters = list(text)
    for start, end in spans:
        letters[start:end] = " " * (end - start)
    return tuple(_WORD.findall("".join(letters)))


def _cues_of(period: Period | None, today: date) -> set[str]:
    if period is None:
        return set()
    cues = {"period"}
    if period.names_days or period.end - period.start < timedelta(7):
        cues.add("dates")
    if period.start.year > today.year:
        cues.add("next_year")
    return cues


@cache
def _patterns(file: str) -> dict[str, re.Pattern[str]]:
    cues = tomllib.loads((files("bot.agent") / file).read_text(encoding="utf-8"))
    return {cue: _any_of(ways.get("en", []), ways.get("zh", [])) for cue, ways in cues.items()}


def _any_of(english: list[str], chinese: list[str]) -> re.Pattern[str]:
    ways = [normal(way) for way in chinese]
    if english:
        # Not \b, which sees no break between a Chinese character and a letter.
        ways.append(f"(?<![a-z0-9])(?:{'|'.join(english)})(?![a-z0-9])")
    return re.compile("|".join(ways))


def _leave_types(context: str) -> dict[str, re.Pattern[str]]:
    line = _LEAVE_TYPES.search(context)
    return _names_of_types(line[1]) if line else {}


def _offices(context: str) -> dict[str, re.Pattern[str]]:
    """They are listed as leave types are."""
    line = _OFFICES.search(context)
    return _names_of_types(line[1]) if line else {}


@lru_cache(maxsize=32)
def _names_of_types(listed: str) -> dict[str, re.Pattern[str]]:
    """Each type by its key, its names, and the glossary's other names for it."""
    patterns = {}
    for key, written in _LEAVE_TYPE.findall(listed):
        names = {key.replace("_", " "), *re.split(", |、", written)}
        names |= {other for name in names for other in synonyms(name) if _IS_LEAVE.search(other)}
        longest_first = sorted((normal(n).replace("-", " ") for n in names), key=len, reverse=True)
        patterns[key] = _any_of(
            [f"{re.escape(name)}s?" for name in longest_first if name and not is_chinese(name)],
            [re.escape(name) for name in longest_first if is_chinese(name)],
        )
    return patterns

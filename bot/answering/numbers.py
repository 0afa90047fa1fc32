"""Bare numbers, so that those in an answer can be looked for in its sources.

No unit or date is read: "15 days", "15%" and "15 June" all hold 15.
"""

import re
from dataclasses import dataclass

_ENGLISH = {
    word: value
    for words, values in (
        ("one two three four five six seven eight nine ten", range(1, 11)),
        ("eleven twelve thirteen fourteen fifteen", range(11, 16)),
        ("sixteen seventeen eighteen nineteen", range(16, 20)),
        ("twenty thirty forty fifty sixty seventy eighty ninety", range(20, 100, 10)),
    )
    for word, value in zip(words.split(), values, strict=True)
}
_CHINESE = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"兩": 2, "〇": 0}
_POWERS = {"十": 10, "百": 100, "千": 1000}

_WORD = "|".join(_ENGLISH)
_IN_ENGLISH = re.compile(rf"\b({_WORD})(?:(?<=ty)[ -]({_WORD}))?\b")
_IN_CHINESE = re.compile("[一二兩三四五六七八九十][零〇一二兩三四五六七八九十百千萬]{0,11}")
_IN_DIGITS = re.compile(
    r"(?:\d{1,3}(?:(?:[., \u00a0\u202f]|(?<=[０-９])，)\d{3})+(?!\d)|\d+)(?:[.,．]\d+)?"
)
_NOT_A_NUMBER = re.compile(
    r"^ *\d{1,2}[.)、](?!\d)"  # The numbering of a list.
    r"|(?<![a-z0-9])(?!usd|gbp|eur|twd|nt)[a-z]+-?\d+(?!\d| ?[天日])"  # A name: E003, W-2.
    r"|https?://[!-~]+",
    re.MULTILINE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Number:
    written: str
    values: frozenset[float]  # "1.200" is one thing in English and another in German.

    def is_in(self, known: set[float]) -> bool:
        return not self.values.isdisjoint(known)


def in_digits(text: str) -> list[Number]:
    found = _IN_DIGITS.findall(_NOT_A_NUMBER.sub(" ", text))
    return [Number(written, _values(written)) for written in found]


def in_words(text: str) -> set[float]:
    english = _IN_ENGLISH.findall(text.lower())
    found = {_ENGLISH[first] + _ENGLISH.get(second, 0) for first, second in english}
    return {*found, *map(_from_chinese, _IN_CHINESE.findall(text))}


def in_a_source(text: str) -> set[float]:
    return in_words(text).union(*(number.values for number in in_digits(text)))


def _values(written: str) -> frozenset[float]:
    *groups, last = re.split(r"\D", written)
    if not groups:
        return frozenset({float(last)})
    with_decimals, whole = float(f"{''.join(groups)}.{last}"), float("".join([*groups, last]))
    if len(last) != 3:
        return frozenset({with_decimals})
    return frozenset({whole} if last.endswith("0") else {whole, with_decimals})


def _from_chinese(written: str) -> int:
    total = digits = 0
    for character in written:
        if character == "萬":
            total, digits = (total + digits) * 10_000, 0
        elif character in _POWERS:
            total, digits = total + (digits or 1) * _POWERS[character], 0
        else:
            digits = digits * 10 + _CHINESE[character]
    return total + digits

"""The stored words of a change to the settings.

A line is its text in each language, with tabs between any cells, and may say which `part` of the
card it is. Earlier releases stored lines with no part, which are drawn as plain lines.
"""

from collections.abc import Sequence
from typing import Literal, get_args

from data.language.words import Language, say

Line = dict[str, str]
Part = Literal["field", "note", "button", "danger"]

_LANGUAGES: tuple[Language, ...] = get_args(Language)


def line(*cells: object, part: Part | None = None) -> Line:
    said: Line = {
        language: "\t".join(say(cell, language).replace("\t", " ") for cell in cells)
        for language in _LANGUAGES
    }
    return said | {"part": part} if part else said


def of_part(lines: Sequence[Line], part: Part | None) -> list[Line]:
    return [each for each in lines if each.get("part") == part]


def cells_of(stored: Line) -> list[Line]:
    in_each = zip(*(stored[language].split("\t") for language in _LANGUAGES), strict=True)
    return [dict(zip(_LANGUAGES, cell, strict=True)) for cell in in_each]


def as_plain_lines(lines: Sequence[Line]) -> list[Line]:
    kept = [each for each in lines if each.get("part") != "button"]
    return [{x: each[x].strip().replace("\t", " · ") for x in _LANGUAGES} for each in kept]


def for_the_audit_trail(lines: Sequence[Line]) -> str:
    said = [each["en"] for each in lines if each.get("part") not in ("button", "danger")]
    return "; ".join(" ".join(text.replace("\t", ": ", 1).split()) for text in said)

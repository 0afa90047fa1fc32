"""What a file or a sync would change, as values that wait until HR has decided."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from datetime import date
from typing import Literal, Self, get_args

from pydantic import BaseModel, ConfigDict

from data.language.words import Language, Said, Text, relisted, say

MOST_NAMES, LONGEST_LINE = 8, 600

Count = Literal[
    "added",
    "changed",
    "removed",
    "unchanged",
    "joining",
    "updated",
    "leaving",
    "balances",
    "booked",
    "unbooked",
    "sent",
]


@dataclass(frozen=True, slots=True, kw_only=True)
class Row:
    """One change."""

    person: str
    what: object
    before: object = ""
    after: object = ""
    # The same for a command line and the audit trail. Fingerprints are made of it, so a preview
    # that waits through an upgrade applies only if this wording stays.
    line: Text

    def cells(self, language: Language, today: date) -> list[str]:
        what, before, after = (
            say(x, language, today) for x in (self.what, self.before, self.after)
        )
        return [say(_in_words(self.person), language), what[:1].upper() + what[1:], before, after]


class Outline(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    counts: Mapping[Count, int] = {}
    changes: int = 0  # How many there are to apply.
    leavers: Said | None = None  # Their names.
    losses: int = 0  # Records that go, wholly or in part.
    warnings: Sequence[Said] = ()
    lines: Sequence[Said] = ()
    rows: Sequence[Sequence[Said]] = ()  # The first few.
    all_rows: int = 0
    notes: Sequence[Said] = ()


class Coded(str):
    """With the IDs that a command line gives, and the same `in_words` for HR."""

    __slots__ = ("in_words",)
    in_words: object

    @classmethod
    def of(cls, code: str, in_words: object) -> Self:
        coded = cls(code)
        coded.in_words = in_words
        return coded


def on_a_day(code: str, name: str, day: date) -> Coded:
    return Coded.of(code, Text("{line} ({details})", line=name, details=day))


def in_full(value: object, language: Language, today: date) -> str:
    return say(_in_words(relisted(value, None)), language, today)


def in_brief(value: object, today: date, most_names: int = MOST_NAMES) -> Said:
    short = _in_words(relisted(value, most_names))
    said: Said = {each: say(short, each, today) for each in get_args(Language)}
    return {k: v if len(v) <= LONGEST_LINE else f"{v[:LONGEST_LINE]}…" for k, v in said.items()}


def first_rows(sorts: Sequence[Sequence[Row]], about: int, today: date) -> list[list[Said]]:
    """Some of each sort, so that a common change never hides a rare one."""
    most = 1
    while most < about and sum(min(len(rows), most) for rows in sorts) < about:
        most += 1
    shown = [row for rows in sorts for row in rows[:most]]
    return [_in_each_language(row, today) for row in shown]


def _in_each_language(row: Row, today: date) -> list[Said]:
    languages = get_args(Language)
    columns = zip(*(row.cells(each, today) for each in languages), strict=True)
    return [dict(zip(languages, cell, strict=True)) for cell in columns]


def _in_words(value: object) -> object:
    if isinstance(value, Coded):
        return value.in_words
    if isinstance(value, list):
        return [_in_words(each) for each in value]
    if isinstance(value, Text):
        worded = copy(value)  # A span of dates stays one.
        worded.values = {name: _in_words(each) for name, each in value.values.items()}
        return worded
    return value


def as_fingerprinted(value: object) -> object:
    """With both ends of a span written out, as in the fingerprints of earlier releases."""
    if isinstance(value, list):
        return [as_fingerprinted(each) for each in value]
    if isinstance(value, Text):
        return Text(value.template, **{k: as_fingerprinted(v) for k, v in value.values.items()})
    return value

"""What a file, a sync or new settings would change, as one value that each front end lays out."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from datetime import date
from fractions import Fraction
from typing import Any, NamedTuple, Self, get_args

from pydantic import BaseModel, ConfigDict, Field

from data.language.words import Language, Said, Text, in_each_language, relisted, say

MOST_NAMES, LONGEST_LINE, MOST_WARNINGS, MOST_NOTES = 20, 600, 10, 6


class Row(NamedTuple):
    """One change. What is new has no `before`."""

    person: object
    what: object
    before: object = ""
    after: object = ""
    employee_id: str = ""
    days_more: Fraction | None = None  # Where both are amounts.

    @property
    def line(self) -> Text:
        person, what, before, after = self[:4]
        if not before:
            new = Text("{name}, {dates}: {what}", name=person, dates=what, what=after)
            return Text("Added: {names}", names=new)
        said = {"name": person, "field": what, "before": before, "after": after}
        return Text("{name}'s {field}: {before} → {after}", **said)


class Sort(NamedTuple):
    """Changes of one sort. There may be a great many, so each is worded only if it is shown."""

    changes: Sequence[Any]
    as_a_row: Callable[[Any], Row] = lambda row: row

    def rows(self, most: int | None = None) -> list[Row]:
        return [self.as_a_row(each) for each in self.changes[:most]]


class Outline(BaseModel):
    """Its words are anything that `say` can write. Once `shortened`, it can be stored."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    counts: Mapping[str, int] = {}  # bot/ui/outline.py has their labels.
    changes: int = 0  # How many there are to apply.
    leavers: object = None  # Their names.
    losses: int = 0  # Records that go, wholly or in part.
    warnings: Sequence[object] = ()
    lines: Sequence[object] = ()
    notes: Sequence[object] = ()
    told: Sequence[object] = ()  # Who will hear of it.
    sorts: Sequence[Sort] = Field((), exclude=True)  # What matters most comes first.
    details: Sequence[Sort] = Field((), exclude=True)  # Only for a workbook.
    rows: Sequence[Sequence[object]] = ()  # What is kept of `sorts`.
    all_rows: int = 0
    has_a_workbook: bool = False

    def first_rows(self, about: int) -> list[Row]:
        """Some of each sort, so that a common change never hides a rare one."""
        most = 1
        while most < about and sum(min(len(x.changes), most) for x in self.sorts) < about:
            most += 1
        return [row for sort in self.sorts for row in sort.rows(most)]

    def shortened(self, today: date, *, rows: int) -> Self:
        short = {
            "leavers": in_brief(self.leavers, today) if self.leavers else None,
            "warnings": _first_few(self.warnings, today, MOST_WARNINGS),
            "lines": [in_brief(each, today) for each in self.lines],
            "notes": _first_few(self.notes, today, MOST_NOTES),
            "told": [in_each_language(each) for each in self.told],
            "rows": [[in_brief(x, today) for x in row[:4]] for row in self.first_rows(rows)],
        }
        return self.model_copy(update=short | {"sorts": (), "details": ()})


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


def _first_few(texts: Sequence[object], today: date, most: int) -> list[Said]:
    if len(texts) > most + 1:
        texts = [*texts[:most], Text("…and {n} more like this.", n=len(texts) - most)]
    return [in_brief(text, today) for text in texts]


def in_brief(value: object, today: date) -> Said:
    short = in_words(relisted(value, MOST_NAMES))
    said: Said = {each: say(short, each, today) for each in get_args(Language)}
    return {k: v if len(v) <= LONGEST_LINE else f"{v[:LONGEST_LINE]}…" for k, v in said.items()}


def in_words(value: object) -> object:
    if isinstance(value, Coded):
        return value.in_words
    if isinstance(value, list):
        return [in_words(each) for each in value]
    if isinstance(value, Text):
        worded = copy(value)  # A span of dates stays one.
        worded.values = {name: in_words(each) for name, each in value.values.items()}
        return worded
    return value

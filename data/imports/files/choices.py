"""What the person importing can say about a file. The command line and Slack offer the same."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Literal

from data.language.values import DateOrder
from data.language.words import Refusal, Unit

Kind = Literal["employees", "balances", "leave", "overtime"]
Counts = Literal["taken", "booked"]


@dataclass(frozen=True, kw_only=True)
class Choices:
    as_of: date | None = None
    maps: tuple[str, ...] = ()  # "Header=field" or "Value=meaning"
    ask_again: bool = False  # Set aside what is remembered for these headers.
    sets: tuple[str, ...] = ()  # "field=value", for a column that the file lacks
    date_order: DateOrder | None = None
    unit: Unit | None = None
    encoding: str | None = None
    sheet: str | None = None
    counts: Counts | None = None
    has_leave: tuple[str, ...] = ()  # Request IDs, or "all"
    deactivate_missing: bool = False
    same_person: tuple[str, ...] = ()  # Employee IDs whose rows look like someone else
    another_person: tuple[str, ...] = ()
    start: date | None = None  # The period that a history or overtime file covers
    end: date | None = None


def pairs(written: Iterable[str]) -> dict[str, str]:
    found = {}
    for pair in written:
        left, equals, right = pair.rpartition("=")
        if not equals or not left.strip():
            raise Refusal('"{text}" should have the form "Name=meaning".', text=pair)
        found[left.strip()] = right.strip()
    return found

"""Cards, buttons and notices, as values that either front end can draw."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from data.language.words import Text
from data.people.employee import Employee
from tools.cards import Subject

__all__ = ["Button", "Card", "Change", "Notice", "Quote", "Subject", "at_most", "card_id"]


@dataclass(frozen=True)
class Button:
    action_id: str
    label: Text | str
    value: object = "-"
    style: Literal["primary", "danger"] | None = None
    warning: Text | None = None  # Asked before acting, for what cannot be undone.


@dataclass(frozen=True)
class Quote:
    """A line of a card in someone's own words, set apart so that none can pass for the bot's."""

    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Card:
    title: Text | None
    lines: Sequence[object] = ()
    buttons: Sequence[Button] = ()
    stands_for: int = 0  # In a list, how many of its items. A full Home tab leaves these out first.


@dataclass(frozen=True)
class Notice:
    """A message for someone other than the asker of a question."""

    to: Employee
    text: Text | None
    subjects: Sequence[Subject] = ()
    channel: str = ""  # HR's channel, if it goes there. Then `to` gets it only if that fails.
    file: tuple[str, bytes] | None = None
    file_is_extra: bool = False  # Nobody expects it, so the text goes with it or not at all.


@dataclass(frozen=True)
class Change:
    """What an action leaves to be sent and redrawn."""

    notices: Sequence[Notice] = ()
    redraw: Sequence[Subject] = ()
    aside: Text | None = None  # A passing remark for whoever clicked.

    def __add__(self, other: "Change") -> "Change":
        return Change([*self.notices, *other.notices], [*self.redraw, *other.redraw])


def at_most(lines: Sequence[object], most: int) -> list[object]:
    """The first lines and, if there are more, one that says so."""
    if len(lines) <= most:
        return list(lines)
    return [*lines[:most], Text("Showing {n} of {all}.", n=most, all=len(lines))]


def card_id(key: str) -> int:
    """The number for a Subject that has only a key, such as an office."""
    return zlib.crc32(key.encode())

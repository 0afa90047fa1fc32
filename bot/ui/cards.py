"""Cards, buttons and notices, as values that either front end can draw."""

import zlib
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from data.home.records import Records
from data.language.layout import Fact, Table, showing
from data.language.words import Text, in_each_language
from data.people import notices
from data.people.employee import Employee
from data.support.attachments import Attachment
from tools.cards import Subject

__all__ = [
    "Button",
    "Card",
    "Change",
    "Fact",
    "Menu",
    "Notice",
    "Quote",
    "Section",
    "Subject",
    "Table",
    "at_most",
    "card_id",
]

Status = Literal["draft", "waiting", "done", "ended", "warning"]

_MARKS = {"draft": "📝", "waiting": "⏳", "done": "✅", "ended": "🚫", "warning": "⚠️"}


@dataclass(frozen=True)
class Button:
    action_id: str
    label: Text | str
    value: object = "-"
    style: Literal["primary", "danger"] | None = None
    warning: Text | None = None  # Asked before acting, for what cannot be undone.


@dataclass(frozen=True)
class Menu:
    """Buttons that are seldom needed, or that destroy something, behind a "⋮"."""

    options: Sequence[Button]
    label: Text | None = None  # In place of the "⋮". Only the Home tab can clear such a menu.

    def __post_init__(self) -> None:
        if any(option.warning for option in self.options):
            raise ValueError("Slack cannot warn of one option. Give its action `asks_first`.")


@dataclass(frozen=True)
class Quote:
    """A line of a card in someone's own words, set apart so that none can pass for the bot's."""

    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Card:
    """Drawn in this order: status, title and details, fields, lines, table, small print,
    buttons and menus."""

    title: Text | None
    lines: Sequence[object] = ()
    buttons: Sequence[Button] = ()
    _: KW_ONLY
    status: Status | None = None
    details: Sequence[object] = ()  # On the title's line.
    fields: Sequence[Fact] = ()
    table: Table | None = None
    small_print: Sequence[object] = ()  # On one line.
    menus: Sequence[Menu] = ()
    stands_for: int = 0  # In a list, how many of its items. A full Home tab leaves these out first.

    @property
    def mark(self) -> str:
        return _MARKS[self.status] if self.status else ""

    @property
    def choices(self) -> list[Button]:
        """All that can be pressed, in a menu or not."""
        return [*self.buttons, *(option for menu in self.menus for option in menu.options)]

    @property
    def says_only_why_not(self) -> bool:
        """As a card does for someone who may no longer see it."""
        return not (self.title or self.fields or self.choices)


Section = tuple[Text | None, list[Card]]  # Of the Home tab: a heading, and what is under it.


@dataclass(frozen=True)
class Notice:
    """A message for someone other than the asker of a question."""

    to: Employee
    text: Text | None
    subjects: Sequence[Subject] = ()
    channel: str = ""  # HR's channel, if it goes there. Then `to` gets it only if that fails.
    file: tuple[str, bytes] | None = None
    file_is_extra: bool = False  # Nobody expects it, so the text goes with it or not at all.
    passed_on: tuple[Employee, Attachment] | None = None  # Whose file it is. The text goes with it.
    asks_to_decide: bool = False  # It brings a request that they have not seen.
    is_for_a_window: bool = False  # It is a message only if it cannot be shown where they pressed.
    is_draft: bool = False  # If a form made it, that form sends it.

    def keep_for_later(self, records: Records, *, was_held: bool = False) -> None:
        """Its file is not kept."""
        if not (self.file_is_extra or self.passed_on):
            notices.add(records, self.as_stored(was_held=was_held))

    def as_stored(self, *, was_held: bool = False) -> notices.StoredNotice:
        return notices.StoredNotice(
            employee_id=self.to.employee_id,
            text=in_each_language(self.text) if self.text else {},
            cards=tuple((subject.kind, subject.id) for subject in self.subjects),
            channel=self.channel,
            was_held=was_held,
        )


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
    return [*lines[:most], showing(most, of=len(lines))]


def card_id(key: str) -> int:
    """The number for a Subject that has only a key, such as an office."""
    return zlib.crc32(key.encode())

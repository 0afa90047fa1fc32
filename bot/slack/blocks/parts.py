"""The blocks that hold words, and Slack's limits on them."""

import html
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Self, TypeVar

from bot.slack.text import cut, defused, escaped, pieces
from data.home.records import Records
from data.language.layout import Fact, Table, showing
from data.language.words import Language, say

T = TypeVar("T")
Block = dict[str, Any]

SECTION, FIELD, CELL, MARKDOWN = 3000, 2000, 200, 12_000  # Characters.
MESSAGE_BLOCKS, VIEW_BLOCKS = 50, 100
FIELDS_IN_A_SECTION = 10
TABLE_ROWS = 99  # Besides the headings.


@dataclass(frozen=True)
class Reader:
    """What the wording depends on."""

    language: Language
    today: date
    addresses: Collection[str] = ()  # The only ones that may become links.

    @classmethod
    def of(cls, records: Records, language: Language) -> Self:
        return cls(language, records.today(), records.company.addresses)

    def say(self, words: object) -> str:
        return say(words, self.language, self.today)

    def safe(self, words: object) -> str:
        return defused(self.say(words), self.addresses)

    def bold(self, words: object) -> str:
        return f"*{defused(self.say(words), ())}*"

    def plain(self, words: object, longest: int) -> Block:
        return {"type": "plain_text", "text": cut(escaped(self.say(words)), longest)}


@dataclass(frozen=True)
class Content:
    """Some blocks, and the same as plain text: for notifications, and if the blocks are refused."""

    blocks: Sequence[Block] = ()
    text: str = ""

    def __add__(self, other: "Content") -> "Content":
        return Content(
            [*self.blocks, *other.blocks], "\n".join(filter(None, [self.text, other.text]))
        )


NOTHING = Content()


def sections(safe: str) -> Content:
    blocks = [{"type": "section", "text": _mrkdwn(piece)} for piece in pieces(safe, SECTION)]
    return Content(blocks, safe)


def small_print(safe: str) -> Content:
    blocks = [{"type": "context", "elements": [_mrkdwn(piece)]} for piece in pieces(safe, SECTION)]
    return Content(blocks, safe)


def markdown(safe: str) -> Content:
    return Content([{"type": "markdown", "text": safe}], safe)


def facts(shown: Sequence[Fact], reader: Reader) -> Content:
    texts = []
    for fact in shown:
        value = f"{reader.bold(fact.value)} {reader.safe(fact.after)}".rstrip()
        lines = filter(None, [reader.safe(fact.label), value, reader.safe(fact.note)])
        texts.append(cut("\n".join(lines), FIELD))
    blocks = [
        {"type": "section", "fields": [_mrkdwn(text) for text in group]}
        for group in in_groups(texts, FIELDS_IN_A_SECTION)
    ]
    return Content(blocks, "\n".join(texts))


def table(shown: Table, reader: Reader, *, in_a_view: bool = False) -> Content:
    """Slack draws a table only in a message, so a view gets a line for each row."""
    rows = [[cut(defused(reader.say(x), ()), CELL) for x in row] for row in shown.rows[:TABLE_ROWS]]
    drawn = sections("\n".join(shown.line(row) for row in rows))
    if rows and not in_a_view:
        headings = [escaped(reader.say(heading)) for heading in shown.headings]
        cells = [[_cell(text) for text in row] for row in [headings, *rows]]
        wrapped = [{"is_wrapped": True}] * len(headings)
        drawn = Content([{"type": "table", "rows": cells, "column_settings": wrapped}], drawn.text)
    if len(shown.rows) > len(rows):
        drawn += small_print(reader.say(showing(len(rows), of=len(shown.rows))))
    return drawn


def in_groups(items: Sequence[T], most: int) -> list[Sequence[T]]:
    return [items[start : start + most] for start in range(0, len(items), most)]


def _cell(safe: str) -> Block:
    """A cell is shown letter for letter, so it cannot be escaped, and it cannot be empty."""
    text = html.unescape(safe).replace("<", "‹").replace(">", "›")
    return {"type": "raw_text", "text": text.strip() or "–"}


def _mrkdwn(safe: str) -> Block:
    return {"type": "mrkdwn", "text": safe, "verbatim": True}

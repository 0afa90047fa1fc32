"""What every kind of file is read into: headings, paragraphs and the rows of tables."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from data.documents.lines import article_at, join_lines, parted_at_articles
from data.language.words import Text

# Below any other heading.
_ARTICLE_LEVELS = {"章": 101, "節": 102, "节": 102, "條": 103, "条": 103}
_FINISHED = tuple("。：；！？")


@dataclass(frozen=True)
class Block:
    text: str
    level: int = 0  # Above 0 for a heading.
    header: str = ""  # For a table's row.
    page: int | None = None
    is_guess: bool = False  # For a heading that is known only by its type.


@dataclass(frozen=True, kw_only=True)
class Reading:
    blocks: list[Block]
    details: dict[str, Any] = field(default_factory=dict)  # The title, or front matter.
    warnings: list[Text] = field(default_factory=list)


def table(cells: Sequence[Sequence[str]]) -> list[Block]:
    return rows(["| " + " | ".join(cell.replace("|", "/") for cell in row) + " |" for row in cells])


def rows(lines: list[str]) -> list[Block]:
    header, *others = (re.sub(" +", " ", line) for line in lines)
    return [Block(row, header=header) for row in others] or [Block(header)]


def paragraph(lines: Iterable[str]) -> Iterator[Block]:
    """Its lines joined again, and split where an article such as 第二條 begins."""
    text = ""
    for line in (part for each in lines for part in parted_at_articles(each.strip())):
        if article := article_at(line, mid_sentence=bool(text) and not text.endswith(_FINISHED)):
            yield Block(text)
            rest = article[3].strip(" \u3000：:*")
            is_title = len(rest) <= 20 and not re.search("[。，；,]", rest)
            title = f"{article[1]} {rest}".strip() if is_title else article[1]
            yield Block(title, level=_ARTICLE_LEVELS[article[2]])
            # A short remainder may be the whole rule, so it stays as text too.
            text = rest if article[2] in "條条" or not is_title else ""
        elif not text:
            text = line
        elif text.endswith(_FINISHED):
            text += "\n" + line
        else:
            text = join_lines(text, line)
    yield Block(text)

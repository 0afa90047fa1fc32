"""As much of an office's handbook as a budget of tokens allows."""

import itertools
import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING

from data.handbook.library import Document, in_force
from data.handbook.search import Passage, search
from data.home.records import Records

if TYPE_CHECKING:
    from data.handbook.semantic import SemanticIndex

BEST = 20  # Passages for one question, if the budget allows.
BEST_FOR_THE_LAST_QUESTION = 3
WRAPPING = 12  # Tokens around each passage.
OUTLINE_SHARE = 0.1
LONGEST_OUTLINE = 2000
MOST_EDITIONS = 64


@dataclass(frozen=True, kw_only=True, eq=False)
class Excerpt:
    """A whole handbook is one object for all who share it, so work on it can be done once."""

    passages: Sequence[Passage] = ()
    outline: str = ""
    is_whole: bool = False
    tokens: int = 0


@dataclass(frozen=True, kw_only=True)
class _Edition:
    whole: Excerpt | None  # None if it is over the budget.
    outline: str


_editions: dict[tuple[tuple[Document, ...], int], _Edition] = {}


def tokens_in(text: str) -> int:
    """An estimate: one for 2.5 ASCII characters, and one for any other character."""
    plain = len(text.encode("ascii", "ignore"))
    return math.ceil(plain / 2.5) + len(text) - plain


def whole(records: Records, office: str, today: date, budget: int) -> Excerpt | None:
    """All that applies in an office today, if there is any and it fits."""
    return _edition(records, office, today, budget).whole


def best(
    records: Records,
    office: str,
    today: date,
    budget: int,
    *,
    question: str,
    last_question: str = "",
    semantic_index: "SemanticIndex | None" = None,
) -> Excerpt:
    """An outline, and the passages most likely to hold the answer."""
    outline = _edition(records, office, today, budget).outline
    found = search(records, question, office, BEST, semantic_index, today)
    if last_question:
        # A follow-up, such as "and for part-timers?", does not name its subject.
        earlier = search(
            records, last_question, office, BEST_FOR_THE_LAST_QUESTION, semantic_index, today
        )
        in_turn = itertools.chain.from_iterable(itertools.zip_longest(found, earlier))
        found = [passage for passage in in_turn if passage]
    chosen: dict[tuple[str, str], Passage] = {}
    tokens = tokens_in(outline)
    for passage in found:
        key = passage.source, passage.text
        if key not in chosen and tokens + _size(passage) <= budget:
            chosen[key] = passage
            tokens += _size(passage)
    return Excerpt(passages=list(chosen.values()), outline=outline, tokens=tokens)


def _edition(records: Records, office: str, today: date, budget: int) -> _Edition:
    documents = tuple(sorted(in_force(records, office, today), key=lambda each: each.id))
    key = documents, budget  # A document holds the digest of its content.
    if known := _editions.get(key):
        return known
    edition = _Edition(
        whole=_whole(records, documents, budget),
        outline=_outline(records, documents, min(int(budget * OUTLINE_SHARE), LONGEST_OUTLINE)),
    )
    if len(_editions) >= MOST_EDITIONS:
        _editions.clear()
    return _editions.setdefault(key, edition)  # Another thread may have been first.


def _whole(records: Records, documents: Sequence[Document], budget: int) -> Excerpt | None:
    passages = []
    tokens = 0
    for passage in _passages(records, documents):
        passages.append(passage)
        tokens += _size(passage)
        if tokens > budget:
            return None
    return Excerpt(passages=passages, is_whole=True, tokens=tokens) if passages else None


def _passages(records: Records, documents: Sequence[Document]) -> Iterator[Passage]:
    sql = "SELECT title, text, page FROM passages WHERE document_id = ? ORDER BY id"
    for document in documents:
        for row in records.rows(sql, document.id):
            yield Passage(
                source=document.source,
                title=row["title"],
                text=row["text"],
                page=row["page"],
                url=document.url,
            )


def _outline(records: Records, documents: Sequence[Document], budget: int) -> str:
    """Each document with its main headings or, if that is too long, as many titles as fit."""
    rows = records.rows(
        """SELECT title FROM passages WHERE document_id IN (SELECT value FROM json_each(?))
           ORDER BY id""",
        json.dumps([document.id for document in documents]),
    )
    headings: dict[str, dict[str, None]] = {}
    for row in rows:
        title, *below = row["title"].split(" › ")
        headings.setdefault(title, {}).update(dict.fromkeys(below[:1]))
    full = "\n".join(
        f"{title}: {'; '.join(below)}" if below else title for title, below in headings.items()
    )
    if tokens_in(full) <= budget:
        return full
    titles = []
    for title in headings:
        budget -= tokens_in(title) + 1
        if budget <= 0:
            titles.append("…")
            break
        titles.append(title)
    return "\n".join(titles)


def _size(passage: Passage) -> int:
    return tokens_in(passage.citation + passage.title + passage.text) + WRAPPING

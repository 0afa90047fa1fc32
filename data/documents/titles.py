"""A document's title, and headings that do not say it again."""

import re
from dataclasses import replace
from pathlib import Path

from data.documents.passages import LONGEST_LABEL, Piece
from data.language.terms import without_radicals

_NOTION_ID = re.compile(r"[ _-][0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}$")
_BETWEEN_PAGE_AND_SITE = re.compile(r" [-–—:·|] |[|｜]")


def title_of(source: str, stated: str, pieces: list[Piece]) -> str:
    """The one that it states, or else the heading that all is under, or else its file's name."""
    if stated:
        return _NOTION_ID.sub("", without_radicals(stated))
    name = _NOTION_ID.sub("", Path(source).stem)
    tops = list(dict.fromkeys(piece.headings[0] for piece in pieces if piece.headings))
    # Notion names a file after its page, cut short if need be. Its sections are top headings too.
    is_notion = name != Path(source).stem
    if is_notion and not (tops and _plain(tops[0]).startswith(_plain(name))):
        return name
    # A company's name or a date often stands above the title.
    above = sum(len(piece.text) for piece in pieces if not piece.headings)
    has_sections = any(piece.headings[1:] for piece in pieces)
    if is_notion or (len(tops) == 1 and (not above or (has_sections and above < LONGEST_LABEL))):
        return _NOTION_ID.sub("", tops[0])
    return tops[0] if tops and _plain(tops[0]) == _plain(name) else name


def without_repeats(title: str, pieces: list[Piece]) -> list[Piece]:
    names = {_plain(name) for name in [title, *_BETWEEN_PAGE_AND_SITE.split(title)]}
    # "Handbook" over the whole of "Acme handbook 2026" is the title again.
    tops = {_plain(piece.headings[0]) for piece in pieces if piece.headings}
    if len(tops) == 1 and min(tops) in _plain(title):
        names |= tops
    result = []
    for piece in pieces:
        headings: dict[str, str] = {}
        for heading in piece.headings:
            heading = _NOTION_ID.sub("", heading)
            if _plain(heading) not in names:
                headings.setdefault(_plain(heading), heading)
        result.append(replace(piece, headings=tuple(headings.values())))
    return result


def _plain(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())

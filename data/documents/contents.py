"""A table of contents. It names every subject and answers nothing, so search is better without."""

import re
from itertools import pairwise

MOST_BETWEEN = 2  # Lines between two entries: a wrapped title, or the name of a part.

_TITLE = re.compile(r"(tableof)?contents?(continued)?|目[錄次录]|index")
_LEADER = ".…·‧．_-⋯ \t"
_PAGE = re.compile(r"(?:(?<!\d)(\d{1,3})|(?<![a-z])[ivx]{1,4})$")


def find(lines: list[str]) -> set[int]:
    """Which of a document's lines list its contents. A tab stands for a wide gap."""
    last_seen = {_letters(line): i for i, line in enumerate(lines)}
    found: set[int] = set()
    at = 0
    while at < len(lines):
        is_titled = bool(_TITLE.fullmatch(_letters(lines[at])))
        entries = _entries(lines, at + 1 if is_titled else at, last_seen, is_titled)
        # Without a title, a list of allowances looks the same. Its entries are no later headings.
        named = sum(last_seen.get(_letters(_split(lines[i])[0]), 0) > entries[-1] for i in entries)
        if entries and (is_titled or named >= max(3, len(entries) * 0.6)):
            found.update(range(at, entries[-1] + 1))
        at = entries[-1] + 1 if entries else at + 1
    return found


def _entries(lines: list[str], start: int, last_seen: dict[str, int], is_titled: bool) -> list[int]:
    entries: list[int] = []
    pages: list[int] = []
    titles = set()
    for at in range(start, len(lines)):
        title, page = _split(lines[at])
        letters = _letters(title)
        if page is None and letters in titles:
            break  # The first of the listed headings.
        comes_again = bool(letters) and last_seen.get(letters, 0) > at
        is_bare = is_titled and comes_again and not any(pages) and len(title) < 100
        if page is not None and (not pages or page >= pages[-1] or comes_again):
            pages.append(page)
        elif not is_bare:
            since = at - (entries[-1] if entries else start - 1)
            is_prose = lines[at].endswith((".", "。"))
            if since > MOST_BETWEEN or is_prose or not (entries or is_titled):
                break
            continue
        entries.append(at)
        titles.add(letters)
    falls = sum(after < before for before, after in pairwise(pages))
    return entries if is_titled or not falls else []


def _split(line: str) -> tuple[str, int | None]:
    """An entry's title, and its page if leaders or a gap come before that."""
    line = line.strip()
    if number := _PAGE.search(line[-8:]):
        rest = line.removesuffix(number[0])
        title = rest.rstrip(_LEADER)
        between = rest[len(title) :]
        if title and ("\t" in between or "…" in between or len(between) >= 3):
            return title, int(number[1] or 0)
    return line, None


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.casefold()))

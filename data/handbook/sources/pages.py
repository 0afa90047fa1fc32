"""A source's pages as a tree, and where each stands with HR."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from data.handbook import library
from data.handbook.library import Document
from data.home import rows
from data.home.folder import Home
from data.home.records import Records
from data.language.words import Said

Standing = Literal["included", "excluded", "waiting", "left_out", "gone"]

_ORIGIN = "source:"


@dataclass(frozen=True, kw_only=True)
class Page:
    id: int = 0
    source_id: int
    key: str
    parent: str = ""
    title: str = ""
    is_folder: bool = False
    choice: Literal["included", "excluded"] | None = None  # HR's, for this page alone.
    is_closed: bool = False  # HR has excluded its branch, with whatever comes into that.
    offices: tuple[str, ...] | None = None  # HR's, in place of the source's.
    is_left_out: bool = False  # It cannot be included, and `problem` says why.
    is_gone: bool = False  # With so many others that its text stays until HR agrees.
    problem: Said | None = None
    stamp: str = ""  # Of what its document was made from, if the source has versions.
    was_announced: bool = False  # HR has been told that it waits.

    @property
    def origin(self) -> str:
        return f"{_ORIGIN}{self.source_id}:{self.key}"

    @property
    def has_hrs_limits(self) -> bool:
        return self.choice == "excluded" or self.is_closed or self.offices is not None

    def only_remembered(self) -> "Page":
        """It has gone, and its text with it. If it comes back, HR's limits on it still hold."""
        choice = None if self.choice == "included" else self.choice
        return replace(self, is_gone=True, choice=choice)


class Tree:
    def __init__(self, pages: Iterable[Page]) -> None:
        self.pages = {page.key: page for page in pages}

    def above(self, page: Page) -> list[Page]:
        """From the root down."""
        found: list[Page] = []
        while parent := self.pages.get(page.parent):
            found.insert(0, parent)
            page = parent
        return found

    def under(self, branch: Page) -> list[Page]:
        return [page for page in self.pages.values() if branch in self.above(page)]

    def closed_over(self, page: Page) -> set[str]:
        """The keys of the excluded branches that it is in."""
        return {each.key for each in [*self.above(page), page] if each.is_closed}

    def standing(self, page: Page) -> Standing:
        if page.is_gone:
            return "gone"
        if page.choice == "included":
            return "included"
        if page.choice == "excluded" or self.closed_over(page):
            return "excluded"
        return "left_out" if page.is_left_out else "waiting"

    def that_are(self, standing: Standing) -> list[Page]:
        """A folder has no text, so it counts only where it is left out."""
        found = [page for page in self.pages.values() if self.standing(page) == standing]
        if standing == "gone":
            found = [page for page in found if page.choice == "included"]
        return self.in_order(x for x in found if standing == "left_out" or not x.is_folder)

    def unread(self) -> list[Page]:
        return [page for page in self.that_are("included") if page.problem]

    def in_order(self, pages: Iterable[Page]) -> list[Page]:
        def place(page: Page) -> list[tuple[str, str]]:
            return [(each.title.casefold(), each.key) for each in [*self.above(page), page]]

        return sorted(pages, key=place)

    def path(self, page: Page) -> str:
        return " › ".join(each.title for each in [*self.above(page)[1:], page])

    def mark(self, standing: Standing) -> int:
        """For a button, so that it acts only on the pages that HR was shown."""
        return zlib.crc32(repr(sorted(page.id for page in self.that_are(standing))).encode())


def tree(records: Records, source_id: int) -> Tree:
    sql = "SELECT * FROM source_pages WHERE source_id = ? ORDER BY id"
    return Tree(rows.select(records, Page, sql, source_id))


def save(records: Records, page: Page) -> None:
    if page.id:
        rows.update(records, "source_pages", page)
    else:
        rows.insert(records, "source_pages", page)


def delete(records: Records, pages: Iterable[Page]) -> None:
    for page in pages:
        records.run("DELETE FROM source_pages WHERE id = ?", page.id)


def key_in(origin: str) -> str | None:
    """A page's, which outlasts a new title and its source being added again. None for a file."""
    return origin.split(":", 2)[2] if origin.startswith(_ORIGIN) else None


def is_from_a_source(document: Document) -> bool:
    return document.origin.startswith(_ORIGIN)


def documents(records: Records) -> dict[str, Document]:
    """Those of every source, by origin."""
    return {each.origin: each for each in library.documents(records) if is_from_a_source(each)}


def remove_what_is_not_included(home: Home) -> None:
    """Bring the documents into line with the pages. After a kill, the next call does the rest."""
    sql = f"""SELECT id FROM documents WHERE origin GLOB '{_ORIGIN}*'
              AND origin NOT IN (SELECT origin FROM source_pages WHERE choice = 'included')"""
    with home.read() as records:
        strays = [row["id"] for row in records.rows(sql)]
    for document_id in strays:
        with home.write_a_piece() as records:
            records.run(f"DELETE FROM documents WHERE id = ? AND id IN ({sql})", document_id)
    if strays:
        with home.write(durable=True) as records:
            library.drop_old_words(records)

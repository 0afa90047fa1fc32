"""One page as a document, by the readers that files go through."""

import re
import signal
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from data import memory
from data.documents import readers
from data.documents.passages import Piece
from data.guards import check_size
from data.handbook.library import Document
from data.handbook.sources.pages import Page, Tree
from data.handbook.sources.remote import Content, Listed
from data.handbook.sources.state import Source
from data.handbook.sources.web import name_of
from data.home.company import Company
from data.imports.editions import ReadDocuments, Scope
from data.imports.files.handbook import document_of
from data.language.words import Refusal, storable

SECONDS = 300  # Of the processor, for one page.
MOST_PASSAGES = 1000  # They are written in one transaction.

Read = tuple[Document, list[Piece]]


def names(source: Source, tree: Tree) -> dict[str, str]:
    """What each included page is cited as, by key. No two are alike, and none gives away the
    title of a page above it that is not included."""
    found, used = {}, Counter[str]()
    for page in tree.pages.values():
        if source.kind == "web":
            name = name_of(page.key)
        else:
            above = [x for x in tree.above(page)[1:] if _may_be_named(tree, x)]
            name = f"{source.service}: {' / '.join(x.title for x in [*above, page])}"
        found[page.key] = storable(name)
    for page in sorted(tree.that_are("included"), key=lambda each: each.key):
        used[found[page.key]] += 1
        if (twins := used[found[page.key]]) > 1:
            found[page.key] += f" ({twins})"
    return found


def _may_be_named(tree: Tree, page: Page) -> bool:
    return not tree.closed_over(page) if page.is_folder else page.choice == "included"


def document(
    content: Content, listed: Listed, company: Company, *, scope: Scope, origin: str, name: str
) -> Read:
    stem = (listed.title or name.rstrip("/").rpartition("/")[2]).removesuffix(content.suffix)
    file_name = re.sub(r"[/\0]", " ", storable(stem))[:60] + content.suffix
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, file_name)
        path.write_bytes(content.data)
        check_size(path, readers.LARGEST, readers.LARGEST_UNPACKED)
        if content.suffix not in (".pdf", ".docx"):
            readers.check_text(file_name, content.data)
        try:
            with memory.limited(memory.for_importing(path, people=0)):
                reading = readers.read(path, on_page=lambda _page, _pages: None)
        except MemoryError:
            raise _too_long() from None
    if content.title:
        reading = replace(reading, details={"title": content.title})
    read = ReadDocuments(origin=origin, is_folder=False, scope=scope)
    made, pieces = document_of(reading, file_name, company, read)
    if len(pieces) > MOST_PASSAGES:
        raise _too_long()
    # A link is put into messages as it is.
    url = quote(listed.url, safe=":/?#&=%+,;@~!$'") if listed.url.startswith("http") else None
    return replace(made, source=name, title=storable(made.title), url=url), pieces


@contextmanager
def in_time() -> Iterator[None]:
    """Like the limit on memory, this is on the whole process, so the bot reads in a child."""

    def give_up(*_: object) -> None:
        raise _too_long()

    before = signal.signal(signal.SIGPROF, give_up)
    signal.setitimer(signal.ITIMER_PROF, SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)


def _too_long() -> Refusal:
    return Refusal("It is too long for me to read. Split it.")

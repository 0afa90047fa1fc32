"""Reading a source, with no transaction open and nothing written."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import islice

from data.handbook.library import Document, digest
from data.handbook.sources import pages
from data.handbook.sources.pages import Page, Tree
from data.handbook.sources.remote import MOST_PAGES, Adapter, Gone, Listed, too_many_pages
from data.handbook.sources.services import Keys, connected
from data.handbook.sources.state import Source
from data.handbook.sources.web import name_of
from data.home.company import Company
from data.home.folder import Home
from data.http import Failure, NotDone, understood
from data.imports.editions import Scope
from data.imports.refresh import merging, reading
from data.imports.refresh.reading import Read
from data.language.words import Refusal, Text, in_each_language, storable

LONGEST_TITLE = 200


@dataclass(kw_only=True)
class Look:
    """What was found. Each mapping is by a page's key."""

    source: Source
    listing: dict[str, Listed] = field(default_factory=dict)  # Complete, or else empty.
    changed: dict[str, Read | None] = field(default_factory=dict)  # None if it is now blank.
    problems: dict[str, Text | None] = field(default_factory=dict)  # For each page that was read.
    stamps: dict[str, str] = field(default_factory=dict)
    to_include: set[str] = field(default_factory=set)
    failure: Failure | None = None

    def over(self, old: Tree, loaded: dict[str, Document]) -> Tree:
        """The pages as they will be. HR may have chosen since the read, so it is given `old`."""
        if not self.listing:
            return old
        new = merging.listed_pages(old, list(self.listing.values()), self.source.id)
        for key, page in new.pages.items():
            if key in self.problems:
                why = self.problems[key]
                page = replace(page, problem=in_each_language(why) if why else None)
            if key in self.stamps and key not in self.changed:
                page = replace(page, stamp=self.stamps[key])
            new.pages[key] = replace(page, title=page.title or name_of(key))
        kept = merging.missing_pages_to_keep(old, new, loaded, has_failed=bool(self.failure))
        return Tree([*new.pages.values(), *kept])


def look(home: Home, source: Source, keys: Keys, *, include_new: bool = False) -> Look:
    with home.read() as records:
        old, loaded = pages.tree(records, source.id), pages.documents(records)
    found = Look(source=source)
    try:
        with connected(source, keys) as (adapter, http):
            try:
                found.listing = _listing(adapter, source, old)
                tree = merging.listed_pages(old, list(found.listing.values()), source.id)
                if include_new:
                    for page in tree.that_are("waiting"):
                        found.to_include.add(page.key)
                        tree.pages[page.key] = replace(page, choice="included")
                _read_pages(found, adapter, tree, loaded, home.company)
            finally:
                found.source = replace(source, not_before=http.not_before)
    except Failure as failure:
        found.failure = failure
    return found


def _listing(adapter: Adapter, source: Source, old: Tree) -> dict[str, Listed]:
    with understood(source.service):
        listing = list(islice(adapter.pages(), MOST_PAGES + 1))
    if len(listing) > MOST_PAGES:
        raise too_many_pages()
    if old.pages and listing[0].key not in old.pages:  # A notice, in place of the sitemap.
        raise Failure(Text("I could not read the whole of the sitemap."))
    return {each.key: replace(each, title=_on_one_line(each.title)) for each in listing}


def _read_pages(
    found: Look, adapter: Adapter, tree: Tree, loaded: dict[str, Document], company: Company
) -> None:
    """A page that cannot be read keeps its text. If that is so of many, the read has failed."""
    names = reading.names(found.source, tree)
    # A web page that waits is read for its title, and its text is not kept.
    untitled = [page for page in tree.that_are("waiting") if not page.title or page.problem]
    # What has no text yet goes first, in case the time runs out.
    included = sorted(tree.that_are("included"), key=lambda page: page.origin in loaded)
    failures: dict[str, Failure] = {}
    for page in [*included, *untitled]:
        try:
            with understood(found.source.service), reading.in_time():
                _read_page(found, adapter, page, loaded.get(page.origin), company, names[page.key])
        except Gone:
            del found.listing[page.key]
        except NotDone:
            raise
        except Failure as failure:
            failures[page.key] = failure
        except Refusal as refusal:
            failures[page.key] = Failure(refusal.text)
    in_use = [x.key for x in included if x.origin in loaded and x.key in found.listing]
    for key in _suddenly_alike(found, in_use):
        del found.changed[key], found.stamps[key]
        failures[key] = Failure(Text("Many pages are suddenly blank, or all say the same."))
    found.problems |= {key: failure.why for key, failure in failures.items()}
    lost = [failures[key] for key in in_use if key in failures]
    if merging.is_large(len(lost), of=len(in_use)):
        raise lost[0]


def _suddenly_alike(found: Look, in_use: list[str]) -> list[str]:
    """As when a site answers every address with one notice."""
    by_text = defaultdict(list)
    for key in (each for each in in_use if each in found.changed):
        read = found.changed[key]
        by_text[tuple(piece.text for piece in read[1]) if read else ()].append(key)
    groups = [keys for keys in by_text.values() if len(keys) > 1]
    return [key for keys in groups if merging.is_large(len(keys), of=len(in_use)) for key in keys]


def _read_page(
    found: Look, adapter: Adapter, page: Page, old: Document | None, company: Company, name: str
) -> None:
    listed, offices = found.listing[page.key], found.source.offices
    stamp = digest(repr((listed, name, offices))) if listed.version else ""
    if old and stamp and stamp == page.stamp and not page.problem:
        return
    read = None
    if content := adapter.read(listed):
        scope = Scope(offices=offices)
        read = reading.document(
            content, listed, company, scope=scope, origin=page.origin, name=name
        )
    found.problems[page.key] = None
    if read and not listed.title:
        found.listing[page.key] = replace(listed, title=_on_one_line(read[0].title))
    if page.choice == "included":
        found.stamps[page.key] = stamp
        new = with_hrs_offices(read[0], page) if read else None
        if new != (replace(old, id=0) if old else None):
            found.changed[page.key] = read


def with_hrs_offices(document: Document, page: Page) -> Document:
    return document if page.offices is None else replace(document, offices=page.offices)


def _on_one_line(title: str) -> str:
    return " ".join(storable(title).split())[:LONGEST_TITLE]

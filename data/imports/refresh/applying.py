"""Writing what a look found, in short transactions. A kill between two leaves each page whole,
and the next read does the rest."""

from collections.abc import Iterator
from contextlib import suppress

from data.handbook.library import Document
from data.handbook.sources import choices, pages, state
from data.home.folder import Home
from data.home.records import Records
from data.imports import handbook, plan
from data.imports.refresh.looking import Look, with_hrs_offices
from data.language.words import Refusal

PASSAGES_IN_A_PIECE = 200


def apply(home: Home, found: Look, actor: str, *, accept_drop: bool = False) -> None:
    with home.write_a_piece(durable=True) as records:
        if state.find(records, found.source.id):
            _save_the_pages(records, found, actor, accept_drop=accept_drop)
    pages.remove_what_is_not_included(home)
    for keys in _in_pieces(found):
        # If the records keep changing under it, this piece is left for the next read.
        with suppress(Refusal):
            _save_documents(home, found, keys, actor)
    with home.write() as records:
        state.note_the_try(records, found.source, found.failure)


def _save_the_pages(records: Records, found: Look, actor: str, *, accept_drop: bool) -> None:
    source = found.source
    old = pages.tree(records, source.id)
    new = found.over(old, pages.documents(records))
    pages.delete(records, [page for key, page in old.pages.items() if key not in new.pages])
    for key, page in new.pages.items():
        if page != old.pages.get(key):
            pages.save(records, page)
        if not (page.parent or page.is_gone) and page.title != source.title:
            records.update("handbook_sources", source.id, {"title": page.title})
    if found.to_include:
        waiting = pages.tree(records, source.id).that_are("waiting")
        choices.include(records, actor, [page for page in waiting if page.key in found.to_include])
    if accept_drop:
        choices.drop_what_has_gone(records, actor, pages.tree(records, source.id))


def _in_pieces(found: Look) -> Iterator[list[str]]:
    keys: list[str] = []
    size = 0
    for key, read in found.changed.items():
        passages = len(read[1]) if read else 1
        if keys and size + passages > PASSAGES_IN_A_PIECE:
            yield keys
            keys, size = [], 0
        keys.append(key)
        size += passages
    if keys:
        yield keys


def _save_documents(home: Home, found: Look, keys: list[str], actor: str) -> None:
    def planned() -> plan.Plan[Document]:
        """From what HR has chosen by now. A later choice is audited, and so outdates the plan."""
        with home.read() as records:
            source = state.get(records, found.source.id)
            tree = pages.tree(records, source.id)
            documents, origins = {}, set()
            for page in tree.that_are("included"):
                if page.key in keys and source.offices == found.source.offices:
                    origins.add(page.origin)
                    if read := found.changed[page.key]:
                        documents[with_hrs_offices(read[0], page)] = read[1]
            return handbook.plan_by_origin(records, documents, origins)

    def stamp(records: Records) -> None:
        sql = "UPDATE source_pages SET stamp = ? WHERE source_id = ? AND key = ?"
        for key in keys:
            records.run(sql, found.stamps[key], found.source.id, key)

    plan.apply(home, planned(), actor, again=planned, also=stamp)

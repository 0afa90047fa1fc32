"""What HR decides about a source's pages. A page that is no longer included keeps its document
until `pages.remove_what_is_not_included`."""

import json
from collections.abc import Sequence
from dataclasses import replace

from data.handbook.library import Document
from data.handbook.sources import pages, state
from data.handbook.sources.pages import Page, Tree
from data.home.records import Records
from data.language.words import listed, say


def include(records: Records, actor: str, chosen: Sequence[Page]) -> None:
    for page in chosen:
        pages.save(records, replace(page, choice="included"))
    _audit(records, actor, "source_pages_included", chosen)


def exclude(records: Records, actor: str, chosen: Sequence[Page]) -> None:
    for page in chosen:
        pages.save(records, replace(page, choice="excluded"))
    _audit(records, actor, "source_pages_excluded", chosen)


def include_branch(records: Records, actor: str, tree: Tree, branch: Page) -> None:
    """As it is now. What HR has excluded by itself, further down, stays so."""
    opened = replace(branch, is_closed=False, choice=None)
    pages.save(records, opened)
    around = tree.closed_over(branch)
    chosen = [
        page
        for page in [opened, *tree.under(branch)]
        if tree.closed_over(page) <= around and page.choice is None
    ]
    include(records, actor, [x for x in chosen if not (x.is_folder or x.is_left_out or x.is_gone)])


def exclude_branch(records: Records, actor: str, tree: Tree, branch: Page) -> None:
    pages.save(records, replace(branch, is_closed=True, choice=None))
    included = [page for page in tree.under(branch) if page.choice == "included"]
    for page in included:
        pages.save(records, replace(page, choice=None))
    _audit(records, actor, "source_pages_excluded", [branch, *included])


def drop_what_has_gone(records: Records, actor: str, tree: Tree) -> None:
    for page in (each for each in tree.pages.values() if each.is_gone):
        if page.has_hrs_limits:
            pages.save(records, page.only_remembered())
        else:
            pages.delete(records, [page])
    _audit(records, actor, "source_pages_dropped", tree.that_are("gone"))


def keep_withdrawn(records: Records, document: Document) -> None:
    """Or the next read would bring it back."""
    records.run("UPDATE source_pages SET choice = 'excluded' WHERE origin = ?", document.origin)


def keep_offices(records: Records, document: Document, offices: Sequence[str]) -> None:
    sql = "UPDATE source_pages SET offices = ? WHERE origin = ?"
    records.run(sql, json.dumps(sorted(offices)), document.origin)


def _audit(records: Records, actor: str, action: str, chosen: Sequence[Page]) -> None:
    if chosen:
        source = state.get(records, chosen[0].source_id)
        titles = say(listed([page.title for page in chosen]), "en")
        records.audit(actor, action, None, f"{source.name}: {titles}")

"""What a complete listing makes of the pages that were known."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from data.handbook.sources.pages import Page, Tree
from data.handbook.sources.remote import Listed
from data.language.words import in_each_language

FEW, MANY = 2, 20  # Pages.
LARGE_SHARE = 0.2


def listed_pages(old: Tree, listing: Sequence[Listed], source_id: int) -> Tree:
    """Each keeps what HR chose for it, unless it is now restricted or in an excluded branch."""
    found = []
    for listed in listing:
        known = old.pages.get(listed.key) or Page(source_id=source_id, key=listed.key)
        page = replace(
            known,
            parent=listed.parent,
            title=listed.title or known.title,
            is_folder=listed.is_folder,
            is_left_out=listed.left_out is not None,
            is_gone=False,
        )
        if listed.left_out:
            page = replace(page, problem=in_each_language(listed.left_out))
        elif known.is_left_out:
            page = replace(page, problem=None)
        found.append(page)
    new = Tree(found)
    for page in found:
        if page.choice == "included":
            was_moved_in = new.closed_over(page) - old.closed_over(old.pages[page.key])
            if was_moved_in or page.is_left_out:
                new.pages[page.key] = replace(page, choice=None)
    return new


def missing_pages_to_keep(
    old: Tree, new: Tree, loaded: Collection[str], *, has_failed: bool
) -> list[Page]:
    """Those that are no longer listed stay in use if the read failed later on, or if they are in a
    large drop. What is in a folder that has become restricted goes in any case."""
    restricted = {page.key for page in new.pages.values() if page.is_left_out}
    missing = [page for page in old.pages.values() if page.key not in new.pages]
    may_stay = {x.key for x in missing if restricted.isdisjoint(y.key for y in old.above(x))}
    lost = sum(old.pages[key].origin in loaded for key in may_stay)
    had = sum(page.origin in loaded for page in old.pages.values())
    kept = []
    for page in missing:
        if page.key in may_stay and has_failed:
            kept.append(page)
        elif page.key in may_stay and (page.is_gone or is_large(lost, of=had)):
            kept.append(replace(page, is_gone=True))
        elif page.has_hrs_limits:
            kept.append(page.only_remembered())
    return kept


def is_large(some: int, *, of: int) -> bool:
    """Too many pages to be an ordinary change."""
    return some > MANY or some > max(FEW, of * LARGE_SHARE) or 0 < some == of

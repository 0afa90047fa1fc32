"""Reading the handbook's sources each hour, and telling HR what needs them."""

import logging
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.app import Bot
from bot.handbook_sources import keys_from
from bot.jobs.schedule import MINUTE, Step, job
from bot.ui.cards import Change, Notice, Subject
from data import people
from data.handbook.library import digest
from data.handbook.sources import pages, state
from data.handbook.sources.pages import Tree
from data.handbook.sources.state import Source
from data.home.records import Records
from data.imports.refresh import apart
from data.people import told

STARTED = time.time()  # Keys are read at the start, so a restart may have mended a source.

log = logging.getLogger("hrbot")


@job(on_change=lambda records: records.company.handbook)
def follow_the_named_sources(bot: Bot) -> None:
    """Apart from the reading, which can take half an hour."""
    with bot.home.write() as records:
        state.follow_the_settings(records)
        state.forget_those_no_longer_named(records)
    pages.remove_what_is_not_included(bot.home)


@job(every=MINUTE, on_change=lambda records: [x.reads_wanted for x in state.every(records)])
def read_the_sources(bot: Bot) -> None:
    with bot.home.read() as records:
        sources = state.every(records)
    for source in sources:
        may_be_mended = source.failure and (source.last_try or 0) < STARTED
        if source.is_due(bot.home.clock.now()) or may_be_mended:
            started = time.monotonic()
            apart.run(bot.home, source, keys_from(bot.settings))
            log.info("source read", extra={"seconds": round(time.monotonic() - started, 1)})


@job(on_change=lambda records: (state.every(records), records.version("slack_links")))
def tell_of_the_sources(bot: Bot) -> Iterator[Step]:
    """Apart from the reading, which `hrbot refresh` may have done."""
    with bot.home.read() as records:
        sources = state.every(records)
    for source in sources:
        yield partial(_tell_hr, source_id=source.id)


def _tell_hr(records: Records, source_id: int) -> Change:
    """Each thing once. Cards that HR already has are redrawn."""
    source = state.find(records, source_id)
    hr = people.reachable_hr(records)
    if source is None or not hr:
        return Change()
    tree = pages.tree(records, source_id)
    has_new_pages = _note_new_pages(records, tree)
    has_new_trouble = _note_new_trouble(records, source, tree)
    subject = Subject("source", source_id)
    shown = digest(repr((source.failure, source.reads_done, list(tree.pages.values()))))
    has_changed = told.is_news(records, "sources", f"card:{source_id}", shown)
    notices = [Notice(person, None, [subject]) for person in hr if has_new_pages or has_new_trouble]
    return Change(notices, [subject] if has_changed else [])


def _note_new_pages(records: Records, tree: Tree) -> bool:
    """Whether any waits that HR has not heard of. One that comes to wait again is news again."""
    waiting = {page.key for page in tree.that_are("waiting")}
    is_news = False
    for page in tree.pages.values():
        waits = page.key in waiting
        if page.was_announced != waits:
            pages.save(records, replace(page, was_announced=waits))
            is_news = is_news or waits
    return is_news


def _note_new_trouble(records: Records, source: Source, tree: Tree) -> bool:
    is_news = False
    troubles = {"failing": source.is_failing, "gone": bool(tree.that_are("gone"))}
    for trouble, is_so in troubles.items():
        if told.is_news(records, "sources", f"{trouble}:{source.id}", str(is_so)) and is_so:
            is_news = True
    left_out, about = len(tree.that_are("left_out")), f"left out:{source.id}"
    if left_out > int(told.last(records, "sources", about) or 0):  # Some may have been in use.
        is_news = True
    told.is_news(records, "sources", about, str(left_out))
    return is_news

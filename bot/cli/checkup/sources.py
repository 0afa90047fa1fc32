"""Checking the handbook's sources."""

from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime

from bot.cli.checkup.finding import Finding
from bot.handbook_sources import for_the_operator, keys_from
from bot.settings import Settings
from data.handbook.sources import pages, state
from data.handbook.sources.services import Keys, connected
from data.handbook.sources.state import Source
from data.home.folder import Home
from data.home.records import Records
from data.http import Failure, understood
from data.language.words import SetupError, say

OVERDUE = 3 * state.HOUR


def check(settings: Settings) -> Iterator[Finding]:
    try:
        home = Home(settings.hrbot_home, settings.clock)
    except SetupError:
        return  # The check of the home has said so.
    with closing(home):
        if not home.company.handbook.sources:
            return
        with home.rehearse() as records:  # So that a source that is new has a row.
            state.follow_the_settings(records)
            state.forget_those_no_longer_named(records)
            sources = state.every(records)
        for source in sources:
            yield from _reach(source, keys_from(settings))
            with home.read() as records:
                findings = list(_last_read(records, source))
            yield from findings


def _reach(source: Source, keys: Keys) -> Iterator[Finding]:
    try:
        with connected(source, keys) as (adapter, _), understood(source.service):
            next(adapter.pages())
    except Failure as failure:
        yield Finding("FAIL", "sources", for_the_operator(source, failure))


def _last_read(records: Records, source: Source) -> Iterator[Finding]:
    name = source.name
    if source.last_good is None:
        yield Finding("warn", "sources", f"{name} has never been read. Run: hrbot refresh")
    else:
        at = datetime.fromtimestamp(source.last_good, UTC)
        is_overdue = abs(records.clock.now() - source.last_good) > OVERDUE
        text = f"{name}: last good read {at:%Y-%m-%d %H:%M} UTC."
        yield Finding("warn" if is_overdue else "ok", "sources", text)
    if source.failure:
        why = say(source.failure, "en")
        yield Finding("warn", "sources", f"{name}: the last read failed. {why}")
    tree = pages.tree(records, source.id)
    counts = {
        "new pages that wait for HR": len(tree.that_are("waiting")),
        "pages that have gone, and wait for HR": len(tree.that_are("gone")),
        "pages that could not be read": len(tree.unread()),
    }
    for what, count in counts.items():
        if count:
            yield Finding("warn", "sources", f"{name}: {what}: {count}. See: hrbot refresh")

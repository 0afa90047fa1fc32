"""Erasing what has been kept long enough, and keeping the search index whole."""

from collections.abc import Iterator

from bot.app import Bot
from bot.jobs.schedule import MINUTE, Step, job
from bot.ui.cards import Change
from data.conversations import retention
from data.home.records import Records
from data.settings import changes


@job(every=MINUTE, on_change=lambda records: records.company)
def erase_old_records(bot: Bot) -> Iterator[Step]:
    def erase(records: Records) -> Change:
        retention.expire(records)
        changes.erase_old_effects(records)
        return Change()

    yield erase


@job(every=1)
def empty_the_log(bot: Bot) -> None:
    """Erased text stays in the write-ahead log until the log is emptied."""
    bot.home.store.scrub(patience=0.02)


@job(on_change=lambda records: records.version("imports"))
def embed_new_passages(bot: Bot) -> None:
    if bot.semantic_index:
        bot.semantic_index.catch_up(bot.home)

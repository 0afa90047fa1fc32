"""Erasing what has been kept long enough, and keeping the search index whole."""

from collections.abc import Iterator
from functools import partial

from bot.app import Bot
from bot.jobs.chores import people_and_calendars
from bot.jobs.schedule import MINUTE, Step, job
from bot.ui.cards import Change
from data import people
from data.home.records import Records
from data.people import leavers
from data.privacy import every_table


@job(every=MINUTE, on_change=lambda records: records.company)
def erase_old_records(bot: Bot) -> Iterator[Step]:
    def erase(records: Records) -> Change:
        every_table.expire(records)
        return Change()

    yield erase


@job(on_change=people_and_calendars)
def purge_leavers(bot: Bot) -> Iterator[Step]:
    with bot.home.read() as records:
        due = [person.employee_id for person in leavers.time_is_up(records)]
    for employee_id in due:
        yield partial(_purge, employee_id=employee_id)


def _purge(records: Records, employee_id: str) -> Change:
    person = people.find(records, employee_id)
    if person is None or not leavers.is_time_up(records, person):  # It has changed meanwhile.
        return Change()
    if not leavers.may_be_a_mistake(records, person):
        leavers.purge(records, employee_id, "hrbot")
    return Change()


@job(every=1)
def empty_the_log(bot: Bot) -> None:
    """Erased text stays in the write-ahead log until the log is emptied."""
    bot.home.store.scrub(patience=0.02)


@job(on_change=lambda records: records.version("imports"))
def embed_new_passages(bot: Bot) -> None:
    if bot.semantic_index:
        bot.semantic_index.catch_up(bot.home)

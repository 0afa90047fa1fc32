"""Blanking a person's cards in Slack when their viewer has lost the right, or they are old."""

from collections.abc import Iterator
from functools import partial

from bot.app import Bot
from bot.jobs.chores import people_and_calendars
from bot.jobs.schedule import Step, job
from bot.ui.cards import Change
from bot.ui.people.picking import cards_of
from data.home.records import Records
from data.people import look_ups


@job(on_change=people_and_calendars)
def close_look_ups(bot: Bot) -> Iterator[Step]:
    with bot.home.read() as records:
        due = look_ups.to_close(records)
    for look_up_id in due:
        yield partial(_close, look_up_id=look_up_id)


def _close(records: Records, look_up_id: int) -> Change:
    look_ups.close(records, look_up_id)
    return Change(redraw=cards_of(look_up_id))

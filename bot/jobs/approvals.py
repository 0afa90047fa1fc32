"""Keeping each waiting request with whoever decides it now, and its cards true once it ends."""

from collections.abc import Iterator
from functools import partial

from bot.app import Bot
from bot.jobs.chores import people_and_calendars
from bot.jobs.schedule import MINUTE, Step, job
from bot.ui import approvals
from data.approvals import delegations
from data.people import launch


@job(
    every=MINUTE,
    on_change=lambda records: (people_and_calendars(records), delegations.confirmed(records)),
    about=launch.WAITING_REQUESTS,
)
def follow_deciders(bot: Bot) -> Iterator[Step]:
    for kind in approvals.every():
        with bot.home.read() as records:
            now, before = kind.asked(records), kind.asked_so_far(records)
        for request_id, ids in now.items():
            if ids != before.get(request_id):
                yield partial(kind.ask, request_id=request_id)
        for request_id in before.keys() - now.keys():
            yield partial(kind.settle, request_id=request_id)

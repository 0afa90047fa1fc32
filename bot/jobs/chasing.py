"""Requests that sit: one summary on an approver's working morning, and passing them up in time."""

from collections.abc import Iterator
from functools import partial

from bot.app import Bot
from bot.jobs.chores import people_and_calendars
from bot.jobs.schedule import MINUTE, Step, job
from bot.ui.cards import Change, Notice, Subject
from bot.ui.leave import notices
from data import people
from data.giving_way import giving_way
from data.home.folder import Home
from data.home.records import Records
from data.language.words import Text, joined
from data.leave import storage
from data.leave.requests import chasing
from data.people import launch

MOST_CARDS = 5


@job(every=10 * MINUTE, on_change=people_and_calendars, about=launch.WAITING_REQUESTS)
def chase_requests(bot: Bot) -> Iterator[Step]:
    return due(bot.home)


def due(home: Home) -> Iterator[Step]:
    with home.read() as records:
        waiting = storage.waiting(records)
        to_remind = {
            employee_id: [leave.id for leave in theirs]
            for employee_id, theirs in giving_way(chasing.by_approver(waiting).items())
            if chasing.needs_a_summary(records, people.get(records, employee_id), theirs)
        }
        late = [x.id for x in giving_way(waiting) if chasing.how_far_up(records, x) > x.passed_up]
    for employee_id, leave_ids in to_remind.items():
        yield partial(_summarise, employee_id=employee_id, leave_ids=leave_ids)
    for leave_id in late:
        yield partial(_pass_up, leave_id=leave_id)


def _summarise(records: Records, employee_id: str, leave_ids: list[int]) -> Change:
    approver = people.get(records, employee_id)
    found = filter(None, (storage.find(records, leave_id) for leave_id in leave_ids))
    waiting = [x for x in found if x.status == "pending" and employee_id in x.asked]
    if not (waiting and chasing.needs_a_summary(records, approver, waiting)):
        return Change()
    chasing.note_summary(records, approver)
    text = Text("Reminder: this still needs your decision.")
    if len(waiting) > MOST_CARDS:
        text = Text(
            "Reminder: {n} requests need your decision. These start first, and the rest are on my "
            "Home tab.",
            n=len(waiting),
        )
    elif len(waiting) > 1:
        text = Text("Reminder: {n} requests need your decision.", n=len(waiting))
    return Change([Notice(approver, text, [Subject("leave", x.id) for x in waiting[:MOST_CARDS]])])


def _pass_up(records: Records, leave_id: int) -> Change:
    before = storage.get(records, leave_id)
    leave = chasing.pass_up(records, before)
    if leave == before:
        return Change()
    new = [people.get(records, each) for each in leave.asked if each not in before.asked]
    text = Text("This leave starts soon, and has not been decided.")
    if leave.passed_up == chasing.ON_THE_DAY:
        text = Text("This leave's first day has come, and it has not been decided.")
    follows = Text("Please speak to whoever decides it before you take it.")
    if new:
        follows = Text("I have now also asked {names}.", names=joined([x.name for x in new]))
    if leave.offer:
        follows = Text("Please answer: accept or change the dates, or keep your own.")
    own = Text("{first} {second}", first=text, second=follows)
    told = notices.tell(leave, [people.get(records, leave.employee_id)], own)
    return told + notices.ask(records, leave, already=before.asked, text=text)

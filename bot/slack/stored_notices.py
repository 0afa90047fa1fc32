"""Sending the notices and redraws that were left for later, or by another process."""

from collections.abc import Iterator
from functools import partial

from bot.app import Bot
from bot.jobs.schedule import Job, Step
from bot.slack import outbox, posting
from bot.ui.cards import Change, Notice, Subject
from data import people
from data.conversations.languages import language_for
from data.home.records import Records
from data.language.words import Text
from data.people import launch, notices
from data.people.notices import StoredNotice

AT_ONCE = 10


def send_stored_notices(bot: Bot) -> Iterator[Step]:
    with bot.home.read() as records:
        due = [each for each in notices.waiting(records) if not _must_wait(records, each)]
    for start in range(0, len(due), AT_ONCE):
        yield partial(_send, due=due[start : start + AT_ONCE])


def _must_wait(records: Records, stored: StoredNotice) -> bool:
    if launch.holds(records, stored):
        return True
    person = people.find(records, stored.employee_id)
    if person is None or person.slack_user_id or stored.for_hr or stored.account:
        return False
    return people.is_reachable(records, person)  # They are still being looked for.


def _send(records: Records, due: list[StoredNotice]) -> Change:
    change = Change()
    for stored in due:
        if notices.take(records, stored):
            redraw = [Subject(*each) for each in stored.redraw]
            change += Change(_addressed(records, stored), redraw)
    return change


def _addressed(records: Records, stored: StoredNotice) -> list[Notice]:
    text = Text("{text}", text=stored.text) if stored.text else None
    person = people.find(records, stored.employee_id)
    if stored.for_hr:
        return [Notice(each, text) for each in people.hr_people(records)]
    if person and stored.account:
        posting.tell(records, posting.Address(stored.account), text, language_for(records, person))
        return []
    if person and people.is_reachable(records, person):
        return [Notice(person, text, [Subject(*each) for each in stored.cards], stored.channel)]
    if stored.was_held:
        outbox.note_undelivered(
            records, method="chat.postMessage", channel=stored.employee_id, error="not_in_slack"
        )
    return []


def _news(records: Records) -> object:
    return notices.latest_id(records), records.version("slack_links"), records.version("imports")


JOB = Job(work=send_stored_notices, on_change=_news, before_launch=True)

"""Notices for people whose account has not been looked up yet, as can happen on the first day."""

import json
from collections.abc import Iterator

from bot.app import Bot
from bot.jobs.schedule import Job, Step
from bot.slack import outbox
from bot.ui.cards import Change, Notice, Subject
from data import people
from data.conversations.languages import language_for
from data.home.records import Records
from data.language.words import Text, say


def keep(records: Records, notice: Notice) -> None:
    records.insert(
        "held_notices",
        employee_id=notice.to.employee_id,
        text=say(notice.text or "", language_for(records, notice.to)),
        subjects=json.dumps([vars(subject) for subject in notice.subjects]),
        channel=notice.channel,
    )


def send_held_notices(bot: Bot) -> Iterator[Step]:
    yield _release


def _release(records: Records) -> Change:
    """Those whose readers are still being looked for are held again."""
    notices = []
    for row in records.rows("SELECT * FROM held_notices ORDER BY id"):
        person = people.find(records, row["employee_id"])
        if person is None or not people.is_reachable(records, person):
            outbox.note_undelivered(
                records, method="chat.postMessage", channel=row["employee_id"], error="not_in_slack"
            )
            continue
        text = Text("{text}", text=row["text"]) if row["text"] else None
        subjects = [Subject(**subject) for subject in json.loads(row["subjects"])]
        notices.append(Notice(to=person, text=text, subjects=subjects, channel=row["channel"]))
    records.run("DELETE FROM held_notices")
    return Change(notices)


JOB = Job(
    work=send_held_notices,
    on_change=lambda records: (records.version("slack_links"), records.version("imports")),
)

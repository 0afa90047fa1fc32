"""One nudge for someone who wrote that they are ill today, and did not send the draft."""

from collections.abc import Iterator
from functools import partial

from bot.app import Bot
from bot.jobs.schedule import MINUTE, Step, job
from bot.ui.cards import Change, Notice, Subject
from data import conversations, people
from data.home.records import Records
from data.language.words import Refusal, Text
from data.leave import storage
from data.leave.loading import ledger_of
from data.leave.request import Leave
from data.leave.requests import off_sick
from data.people import told

SOONEST, LATEST = 20 * MINUTE, 60 * MINUTE  # After the draft, which lasts at least an hour.

_TOPIC = "unsent_draft"


@job(every=MINUTE, before_launch=True)
def nudge_the_sick(bot: Bot) -> Iterator[Step]:
    with bot.home.read() as records:
        now = records.clock.now()
        drafts = storage.drafted_between(records, now - LATEST, now - SOONEST)
        due = [draft.id for draft in drafts if _is_due(records, draft)]
    for leave_id in due:
        yield partial(_nudge, leave_id=leave_id)


def _is_due(records: Records, draft: Leave) -> bool:
    """A form's draft has no turn: they closed its review, with the button in front of them."""
    if draft.status != "draft" or draft.logged_by:
        return False
    if not conversations.had_an_ordinary_turn(records, draft.employee_id, at=draft.waiting_since):
        return False
    try:
        ledger = ledger_of(records, people.get_current(records, draft.employee_id))
    except Refusal:
        return False
    was_nudged = told.was_told(records, _TOPIC, f"{draft.employee_id} {ledger.today}")
    return not was_nudged and off_sick.is_still_to_send(records, ledger, draft)


def _nudge(records: Records, leave_id: int) -> Change:
    draft = storage.find(records, leave_id)
    if draft is None or not _is_due(records, draft):
        return Change()
    author = people.get(records, draft.employee_id)
    told.is_news(records, _TOPIC, f"{author.employee_id} {records.today(author.office)}", "done")
    if conversations.had_a_hard_turn_lately(records, author.employee_id):
        return Change()  # Nor later, when that turn has been erased.
    text = Text("I have not told anyone yet that you are off today.")
    return Change([Notice(author, text, [Subject("leave", draft.id)])])

"""What falls due for leave with nobody clicking: expiry, reminders, new managers and recounts."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.app import Bot
from bot.jobs.schedule import MINUTE, Step, job
from bot.ui.cards import Change, Notice, Subject
from data import people
from data.home.folder import Home
from data.home.records import Records
from data.language.words import Refusal, Text
from data.leave import approvers, corrections, storage
from data.leave.request import Leave
from data.people import accounts

PINS = 200  # Accounts in one transaction.


def _people_and_calendars(records: Records) -> object:
    dates = [records.today(office) for office in records.company.offices]
    return records.company, dates, records.version("imports"), records.version("slack_links")


@job(every=MINUTE)
def expire_and_remind(bot: Bot) -> Iterator[Step]:
    return due(bot.home, recount=False)


@job(on_change=_people_and_calendars)
def follow_changes(bot: Bot) -> Iterator[Step]:
    """Newcomers get their accounts first, or a new manager's requests would go to HR."""
    with bot.home.read() as records:
        matched = [slack_user_id for _, slack_user_id in accounts.matches(records)]
    for start in range(0, len(matched), PINS):
        yield partial(_pin, slack_user_ids=matched[start : start + PINS])
    yield from due(bot.home, recount=True)


def due(home: Home, *, recount: bool) -> Iterator[Step]:
    """Find the work without the write lock. Each step looks again inside its own transaction."""
    with home.read() as records:
        drafts = storage.drafts(records)
        open_ones = storage.upcoming(records) if recount else storage.waiting(records)
        changing = [leave.id for leave in drafts + open_ones if _next(records, leave) != leave]
    for leave_id in changing:
        yield partial(_advance, leave_id=leave_id)


def _pin(records: Records, slack_user_ids: list[str]) -> Change:
    for slack_user_id in slack_user_ids:
        accounts.pin(records, slack_user_id)
    return Change()


def _next(records: Records, leave: Leave) -> Leave:
    if approvers.has_expired(records, leave):
        return replace(leave, status="expired", note="")
    try:
        leave = corrections.brought_up_to_date(records, leave)
        if leave.status != "pending":
            return leave
        asked = approvers.who_decides(records, leave).ids
    except Refusal:  # Their office has left company.toml, which `hrbot doctor` reports.
        return leave
    waited = records.clock.now() - leave.waiting_since
    if asked != leave.asked or waited > records.company.requests.remind_after_hours * 3600:
        return replace(leave, asked=asked, waiting_since=records.clock.now())
    return leave


def _advance(records: Records, leave_id: int) -> Change:
    before = storage.get(records, leave_id)
    after = _next(records, before)
    if after == before:  # A click or another job got there first.
        return Change()
    subjects = [Subject("leave", leave_id)]
    requester = people.get(records, after.employee_id)
    notices = []
    if after.days != before.days:
        storage.change(records, after, "hrbot", "leave_recounted")
        text = Text("Your calendar has changed, so this leave was counted again.")
        notices.append(Notice(requester, text, subjects))
    elif after.asked != before.asked:
        storage.change(records, after, "hrbot", "leave_reassigned", " ".join(after.asked))
    else:
        storage.save(records, after)
    if after.status == "pending" and after.waiting_since != before.waiting_since:
        is_reminder = after.asked == before.asked
        text = Text("{name} asks for leave.", name=requester.name)
        if is_reminder:
            text = Text("Reminder: {name} is still waiting for a decision.", name=requester.name)
        whom = [i for i in after.asked if is_reminder or i not in before.asked]
        notices += [Notice(people.get(records, i), text, subjects) for i in whom]
    return Change(notices, subjects)

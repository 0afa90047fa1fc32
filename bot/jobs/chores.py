"""What falls due for leave with nobody clicking: expiry, reminders, new managers and recounts."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.app import Bot
from bot.jobs.schedule import MINUTE, Step, job
from bot.ui.cards import Change, Subject
from bot.ui.leave import delegating, follow_up, notices
from data import people
from data.approvals import delegations
from data.home.folder import Home
from data.home.records import Records
from data.language.words import Refusal, Text
from data.leave import storage
from data.leave.loading import ledger_of
from data.leave.request import Leave
from data.leave.requests import approvers
from data.leave.requests.recount import recounted
from data.people import accounts
from data.people.employee import Employee

PINS = 200  # Accounts in one transaction.


def people_and_calendars(records: Records) -> object:
    dates = [records.today(office) for office in records.company.offices]
    return records.company, dates, records.version("imports"), records.version("slack_links")


@job(every=MINUTE)
def expire_and_remind(bot: Bot) -> Iterator[Step]:
    return due(bot.home, recount=False)


@job(on_change=people_and_calendars)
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
        open_ones = storage.open_to_recount(records) if recount else storage.waiting(records)
        changing = [leave.id for leave in drafts + open_ones if _next(records, leave) != leave]
        run_out = delegations.run_out(records)
        announced = storage.announced_and_not_over(records) if recount else []
        changed_by_an_import = [x.id for x in announced if follow_up.is_to_announce(records, x)]
    for delegation in run_out:
        yield partial(_close, delegation_id=delegation.id)
    for leave_id in changing:
        yield partial(_advance, leave_id=leave_id)
    for leave_id in changed_by_an_import:
        yield partial(_announce, leave_id=leave_id)


def _pin(records: Records, slack_user_ids: list[str]) -> Change:
    for slack_user_id in slack_user_ids:
        accounts.pin(records, slack_user_id)
    return Change()


def _announce(records: Records, leave_id: int) -> Change:
    return follow_up.followed_up(records, storage.get(records, leave_id), Change())


def _close(records: Records, delegation_id: int) -> Change:
    found = delegations.get(records, delegation_id)
    if found.status != "confirmed":
        return Change()
    return delegating.after_it_ends(records, delegations.close(records, found))


def _next(records: Records, leave: Leave) -> Leave:
    if approvers.has_expired(records, leave):
        return replace(leave, status="expired", note="")
    if leave.status == "draft":
        return leave
    try:
        leave = recounted(ledger_of(records, people.get(records, leave.employee_id)), leave)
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
    requester = people.get(records, after.employee_id)
    change = Change(redraw=[Subject("leave", leave_id)])
    if after.amends and (before.status, after.status) == ("pending", "cancelled"):
        storage.change(records, after, "hrbot", "leave_cancelled")
    elif after.kept != before.kept:
        change += _recount(records, before, after, requester)
    elif after.asked != before.asked:
        storage.change(records, after, "hrbot", "leave_reassigned", " ".join(after.asked))
    else:
        storage.save(records, after)
    if after.after_last_day != before.after_last_day:
        change += _flag(records, before, after, requester)
    still_waits = before.status == after.status == "pending"
    if still_waits and after.waiting_since != before.waiting_since:
        change += _ask(records, before, after, requester)
    return change


def _recount(records: Records, before: Leave, after: Leave, requester: Employee) -> Change:
    action = "leave_recounted"
    why = Text("Your calendar has changed, so this leave was counted again.")
    if requester.has_left(records.today(requester.office)):
        action, why = "leave_ended_on_leaving", Text("This leave ended with your employment.")
    elif after.holds_days and (before.status, before.end) != (after.status, after.end):
        action, why = (
            "leave_restored",
            Text("Your record was corrected, so this leave stands again."),
        )
    return notices.recounted(records, before, storage.change(records, after, "hrbot", action), why)


def _flag(records: Records, before: Leave, after: Leave, requester: Employee) -> Change:
    """Leave after someone's last day stands until they leave, in case the date is wrong."""
    whom = [person for person in people.hr_people(records) if person != requester]
    if after.after_last_day:
        text = Text(
            "This leave runs past {name}'s last day, {day}. "
            "The days after that are not charged, and will be cancelled.",
            name=requester.name,
            day=requester.end_date,
        )
    else:
        text = Text("This leave no longer runs past {name}'s last day.", name=requester.name)
    if after.kept == before.kept:  # Otherwise they have just heard of the recount.
        whom.insert(0, requester)
    return notices.tell(after, whom, text)


def _ask(records: Records, before: Leave, after: Leave, requester: Employee) -> Change:
    if after.asked != before.asked:
        return notices.ask(records, after, already=before.asked)
    text = Text("Reminder: {name} is still waiting for a decision.", name=requester.name)
    return notices.tell(after, [people.get(records, each) for each in after.asked], text)

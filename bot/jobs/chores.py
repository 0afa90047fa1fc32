"""What falls due for leave with nobody clicking: expiry, new managers, recounts and redraws."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from weakref import WeakKeyDictionary

from bot.app import Bot
from bot.jobs.schedule import MINUTE, Step, job
from bot.ui.cards import Change, Subject
from bot.ui.leave import delegating, follow_up, notices, standing_in, team_cover
from data import people
from data.approvals import delegations
from data.giving_way import giving_way
from data.home.folder import Home
from data.home.records import Records
from data.language.words import Refusal, Text
from data.leave import since, storage
from data.leave.away import cover
from data.leave.balance.ledger import Ledger
from data.leave.loading import ledger_of
from data.leave.request import NO_EVENT, Leave
from data.leave.requests import approvers, undoable
from data.leave.requests.recount import recounted
from data.people import accounts, launch
from data.people.employee import Employee

PINS = 50  # Accounts in one transaction.
PEOPLE_AT_ONCE = 200

_DONE_UP_TO: WeakKeyDictionary[Home, since.Mark] = WeakKeyDictionary()


def people_and_calendars(records: Records) -> object:
    dates = [records.today(office) for office in records.company.offices]
    return records.company, dates, records.version("imports"), records.version("slack_links")


@job(every=MINUTE, on_change=people_and_calendars, about=launch.WAITING_REQUESTS)
def follow_changes(bot: Bot) -> Iterator[Step]:
    return due(bot.home)


def due(home: Home) -> Iterator[Step]:
    """Find the work without the write lock. Each step looks again inside its own transaction."""
    with home.read() as records:
        before, now = _DONE_UP_TO.get(home), since.mark(records)
        run_out = delegations.run_out(records)
        whose, matched = [], []
        if before != now:
            whose = sorted(since.to_recount(records, before=before, now=now))
            matched = [slack_user_id for _, slack_user_id in accounts.matches(records)]
    # Newcomers get their accounts first, or a new manager's requests would go to HR.
    for start in range(0, len(matched), PINS):
        yield partial(_pin, slack_user_ids=matched[start : start + PINS])
    for delegation in run_out:
        yield partial(_close, delegation_id=delegation.id)
    for start in range(0, len(whose), PEOPLE_AT_ONCE):
        yield from _recounts(home, whose[start : start + PEOPLE_AT_ONCE])
    with home.read() as records:
        changing = storage.expired_drafts(records)
        past_undoing = undoable.run_out(records)
        waiting, uncovered = [], []
        if before != now:
            waiting = storage.waiting(records)
            covered = giving_way(storage.with_a_stand_in(records))
            uncovered = [x for x in covered if standing_in.needs_seeing_to(records, x)]
        changing += [
            leave for leave in giving_way(waiting) if _with_its_approvers(records, leave) != leave
        ]
    for leave in changing:
        yield partial(_advance, leave_id=leave.id)
    for leave in uncovered:
        yield partial(standing_in.see_to, leave_id=leave.id)
    for leave_id in past_undoing:
        yield partial(_too_late_to_undo, leave_id=leave_id)
    with home.read() as records:
        waiting = since.with_new_cover(records, before=before, now=now)
        untrue = [leave for leave in giving_way(waiting) if cover.has_changed(records, leave)]
    for leave in untrue:
        yield partial(team_cover.redrawn, leave_id=leave.id)
    _DONE_UP_TO[home] = now


def _recounts(home: Home, employee_ids: list[str]) -> Iterator[Step]:
    with home.read() as records:
        ledger = cache(partial(_ledger, records))
        open_ones = storage.open_to_recount(records, among=employee_ids)
        changing = [x for x in giving_way(open_ones) if _recounted(ledger(x.employee_id), x) != x]
        announced = storage.announced_and_not_over(records, among=employee_ids)
        with_new_terms = people.to_recount(records, among=employee_ids)
        changed_by_an_import = [x for x in announced if follow_up.is_to_announce(records, x)]
    for leave in changing:
        yield partial(_advance, leave_id=leave.id)
    if with_new_terms:
        yield partial(_mark_recounted, revisions=with_new_terms)
    for leave in changed_by_an_import:
        yield partial(_announce, leave_id=leave.id)


def _mark_recounted(records: Records, revisions: dict[str, int]) -> Change:
    """Their past leave then stays as it is, whatever changes later."""
    for employee_id, revision in revisions.items():
        people.mark_recounted(records, employee_id, revision)
    return Change()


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
    return delegating.after_it_runs_out(records, delegations.close(records, found))


def _next(records: Records, leave: Leave) -> Leave:
    if approvers.has_expired(records, leave):
        return replace(leave, status="expired", note="", event=NO_EVENT)
    return _with_its_approvers(records, _recounted(_ledger(records, leave.employee_id), leave))


def _ledger(records: Records, employee_id: str) -> Ledger | None:
    try:
        return ledger_of(records, people.get(records, employee_id))
    except Refusal:  # Their office has left company.toml, which `hrbot doctor` reports.
        return None


def _recounted(ledger: Ledger | None, leave: Leave) -> Leave:
    try:
        return recounted(ledger, leave) if ledger else leave
    except Refusal:
        return leave


def _with_its_approvers(records: Records, leave: Leave) -> Leave:
    """With whoever's turn it is now. It waits afresh if that has changed."""
    if leave.status != "pending":
        return leave
    try:
        asked = approvers.who_decides(records, leave).ids
    except Refusal:
        return leave
    if asked != leave.asked:
        return replace(leave, asked=asked, waiting_since=records.clock.now())
    return leave


def _too_late_to_undo(records: Records, leave_id: int) -> Change:
    if leave_id in undoable.run_out(records):
        undoable.forget(records, leave_id)
    return Change(redraw=[Subject("leave", leave_id)])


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
    elif after.after_last_day != before.after_last_day:
        action = "leave_past_last_day" if after.after_last_day else "leave_within_last_day"
        storage.change(records, after, "hrbot", action)
    else:
        storage.save(records, after)
    if after.after_last_day != before.after_last_day:
        change += _flag(records, before, after, requester)
    still_waits = before.status == after.status == "pending"
    if still_waits and after.asked != before.asked:
        change += notices.ask(records, after, already=before.asked)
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
        text = Text("Leave after the last day of employment is not charged, and will be cancelled.")
    else:
        text = Text("This leave no longer runs past {name}'s last day.", name=requester.name)
    if after.kept == before.kept:  # Otherwise they have just heard of the recount.
        whom.insert(0, requester)
    return notices.tell(after, whom, text)

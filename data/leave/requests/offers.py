"""An approver asks for other dates, or offers some. The request stays open meanwhile."""

from dataclasses import replace
from datetime import date

from data import people
from data.approvals import drafts
from data.home.records import Records
from data.language.words import Refusal
from data.leave import storage
from data.leave.balance.ledger import Ledger
from data.leave.calendar import DAY, Calendar, Period
from data.leave.counting import days_asked, on_its_weekdays
from data.leave.loading import ledger_of
from data.leave.request import Leave, Offer
from data.leave.requests import amending, approvers, changes, decisions, discretion, drafting
from data.people.employee import Employee


def make(
    records: Records,
    actor: Employee,
    leave_id: int,
    *,
    start: date | None,
    end: date | None,
    reason: str,
) -> Leave:
    """With no `start`, it only asks for other dates. With no `end`, they are as long as the old."""
    leave, dates = decisions.theirs_to_refuse(records, actor, leave_id), None
    if start and leave.amends:
        raise Refusal("That button no longer works.")
    if start:
        ledger = ledger_of(records, people.get(records, leave.employee_id))
        drafts.check_range(start, start)
        end = end or _as_long(ledger.calendar, leave, start)
        if start < min(ledger.today, leave.start):
            raise Refusal("Those dates have passed. Check the year.")
        if (start, end) == (leave.start, leave.end):
            raise Refusal("Those are the dates that they asked for.")
        change = amending.move(
            ledger,
            leave,
            start=start,
            end=end,
            backdate_days=records.company.requests.backdate_days,
            check=discretion.check,
        )
        dates = Period(change.start, change.end)
    leave = replace(
        leave,
        offer=Offer(actor.employee_id, dates),
        reason=drafts.check_note(reason),
        reason_by=actor.employee_id,
    )
    return storage.change(records, leave, actor.employee_id, "leave_offered", leave.reason)


def accept(records: Records, actor: Employee, leave_id: int) -> Leave:
    """The offer counts as its maker's approval, if the decision is still theirs. New days need a
    first approval again before a second."""
    leave, offer = _with_an_offer(records, actor, leave_id)
    if offer.dates is None:
        raise Refusal("That request has already been dealt with.")
    change = amending.move(
        ledger_of(records, actor),
        leave,
        start=offer.dates.start,
        end=offer.dates.end,
        backdate_days=records.company.requests.backdate_days,
    )
    maker = people.get(records, offer.by)
    may_approve = (
        people.has_access(records, maker) and approvers.rights(records, maker, leave).approve
    )
    decisions.confirm(records, actor, decisions.keep_draft(records, change).id)
    moved = storage.get(records, leave_id)
    if not may_approve or moved.first_approved_by != leave.first_approved_by:
        return decisions.reassign(records, moved)
    storage.save(records, replace(moved, passed_up=leave.passed_up))
    return decisions.approve(records, maker, leave_id)


def turn_down(records: Records, actor: Employee, leave_id: int) -> Leave:
    leave, _ = _with_an_offer(records, actor, leave_id)
    leave = decisions.waiting(records, leave.without_its_offer())
    return storage.change(records, leave, actor.employee_id, "leave_dates_kept")


def as_offered(ledger: Ledger, leave: Leave, dates: Period) -> Leave:
    """The request as accepting those dates would leave it, to show. Nothing is written."""
    change = amending.unchecked_move(ledger, leave, start=dates.start, end=dates.end)
    moved = changes.made(leave, drafting.counted_again(ledger, change))
    # It still waits even if the calendar has since closed every one of those days.
    return drafting.counted_again(ledger, replace(moved, status=leave.status))


def _as_long(calendar: Calendar, leave: Leave, start: date) -> date:
    """The day by which leave from `start` has as many days as this."""
    far = replace(leave, start=start, end=start + 2 * (leave.end - leave.start) + 31 * DAY)
    days = days_asked(calendar, on_its_weekdays(replace(far, part="day", given_back=())), None)
    return days[: len(leave.kept)][-1].on if days else start


def _with_an_offer(records: Records, actor: Employee, leave_id: int) -> tuple[Leave, Offer]:
    leave = storage.get(records, leave_id)
    if leave.employee_id != actor.employee_id:
        raise Refusal("Only the person who asked for this leave can do that.")
    if leave.status != "pending" or leave.offer is None:
        raise Refusal("That request has already been dealt with.")
    return leave, leave.offer

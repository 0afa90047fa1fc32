"""Saving a request that has been settled, with all that follows for the person's other leave."""

from dataclasses import replace

from data import people
from data.home.company import ANNUAL
from data.home.records import Records
from data.leave import sickness, storage
from data.leave.balance.ledger import Ledger
from data.leave.loading import ledger_of
from data.leave.request import Leave
from data.leave.requests import changes


def save(records: Records, leave: Leave, actor: str, action: str, reason: str = "") -> Leave:
    """For leave that is approved, shortened or cancelled, and for a change that is `applied`."""
    leave = storage.change(records, leave, actor, action, reason)
    employee = people.get(records, leave.employee_id)
    touched = [leave]
    if leave.status == "applied":
        amended = changes.amended(ledger_of(records, employee), leave)
        touched = [_amend(records, each, leave, actor) for each in amended]
    for each in touched:
        if not each.holds_days:
            _drop_its_changes(records, each)
    office = records.company.offices.get(employee.office)
    for each in touched:
        if office and sickness.takes_holiday(office, each.leave_type):
            _fit_holidays_around(records, ledger_of(records, employee), each, actor)
    return leave


def bound_up_with(records: Records, leave: Leave) -> list[Leave]:
    """The other leave that `save` may have changed along with this."""
    amended = [storage.get(records, each) for each in leave.amends]
    theirs = storage.of_employee(records, leave.employee_id)
    found = list(amended)
    for each in amended or [leave]:
        found += storage.changes_to(records, each)
        found += _holidays_sharing_dates(theirs, each)
    return [each for each in found if each.id != leave.id]


def _amend(records: Records, leave: Leave, change: Leave, actor: str) -> Leave:
    after = changes.made(leave, change).without_its_offer()
    if change.days:  # Whoever approved the old dates has not approved these.
        after = replace(
            after,
            first_approved_by=change.first_approved_by,
            decided_by=change.decided_by,
            decided_for=change.decided_for,
            passed_up=change.passed_up,
            # Leave that they have extended is no longer only their manager's word.
            logged_by=None,
            logged_on=None if change.decided_by else leave.logged_on,
        )
    action = "leave_moved" if change.is_move else "leave_given_back"
    was = f"was {leave.start}..{leave.end}" if change.is_move else f"{change.start}..{change.end}"
    return storage.change(records, after, actor, action, f"({was})")


def _drop_its_changes(records: Records, leave: Leave) -> None:
    for change in storage.changes_to(records, leave):
        standing = (storage.get(records, each).holds_days for each in change.amends)
        if change.status == "pending" and not any(standing):
            storage.change(records, replace(change, status="cancelled"), "hrbot", "leave_cancelled")


def _fit_holidays_around(records: Records, ledger: Ledger, sick: Leave, actor: str) -> None:
    for holiday in _holidays_sharing_dates(ledger.leave, sick):
        others = [x for x in ledger.leave if x.holds_days and x.id != holiday.id]
        after = sickness.with_days_back(holiday, [day for x in others for day in x.kept])
        back = {day.on for day in after.kept} - {day.on for day in holiday.kept}
        if closed := [on for on in back if not ledger.calendar.works(on)]:
            after = after.without(closed, for_now=True)
        if sickness.is_holiday(after) and sick.status == "approved":
            after = sickness.without_sick_days(after, sick.kept)
        if after != holiday:
            action = "leave_restored" if after.cost > holiday.cost else "leave_taken_by_sickness"
            saved = storage.change(records, after, actor, action, f"({sick.reference})")
            if not saved.holds_days:
                _drop_its_changes(records, saved)


def _holidays_sharing_dates(theirs: list[Leave], leave: Leave) -> list[Leave]:
    if leave.leave_type == ANNUAL:
        return []
    its_dates = {day.on for day in leave.days}
    return [
        each
        for each in theirs
        if each.leave_type == ANNUAL
        and each.status in ("approved", "cancelled")
        and any(day.on in its_dates for day in each.days)
    ]

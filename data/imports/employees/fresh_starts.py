"""A rehire, or a newcomer with a used ID: nothing from before passes to them."""

from dataclasses import replace
from datetime import date

from data import people
from data.home.records import Records
from data.imports.employees.details import Details, Staff, Today
from data.imports.given import NOT_GIVEN
from data.imports.plan import Write, update_of
from data.leave import storage
from data.leave.requests import recount
from data.people import accounts, reused_ids
from data.people.employee import Employee
from data.people.leavers import TO_CORRECT


def set_apart(records: Records, who: str, before: Staff, after: Staff, today: Today) -> str:
    """Give an ID's earlier holder a new one, which is returned, and a last day if they had none.

    `before` becomes the records as they are once moved, so that the newcomer is simply added.
    """
    former = reused_ids.former_id(who, taken=after)
    leaver = before[former] = replace(before.pop(who), employee_id=former)
    after[former] = leaver if leaver.end_date else today.left_yesterday(leaver)
    after[who] = replace(after[who], roles_lapsed=who in _with_roles(records))
    for staff in (before, after):
        for report in [each for each in staff.values() if each.manager_id == who]:
            staff[report.employee_id] = replace(report, manager_id=former)
    return former


def is_rehired(old: Employee, new: Employee, today: Today) -> bool:
    if old.end_date is None or today.has_left(new):
        return False
    if new.hire_date > old.end_date >= old.hire_date:
        return True
    # With the same hire date, a last day that is soon taken back was a mistake.
    noticed_by = max(old.end_date, old.end_date_set_on or date.min) + TO_CORRECT
    return today.has_left(old) and today.of(new) > noticed_by


def _with_roles(records: Records) -> set[str]:
    return {*records.company.hr.people, *records.company.contacts}


def end_old_roles(records: Records, rehired: list[Employee], given: Details, after: Staff) -> None:
    """A rehired person does not get back their roles, their reports or a closed Slack account."""
    with_roles = _with_roles(records)
    for old in rehired:
        who, new = old.employee_id, after[old.employee_id]
        if accounts.is_former_member(records, new.slack_user_id):
            new = replace(new, slack_user_id=None)
        after[who] = replace(new, roles_lapsed=who in with_roles)
        for report in people.listed_under(records, who):
            details = given.get(report.employee_id)
            if details is None or details.manager_id is NOT_GIVEN:
                after[report.employee_id] = replace(after[report.employee_id], manager_id=None)


def end_roles_of_the_purged(records: Records, before: Staff, after: Staff) -> None:
    """company.toml may still name the ID of someone whose record is gone."""
    for who in _with_roles(records) & reused_ids.every(records):
        if who in after and who not in before:
            after[who] = replace(after[who], roles_lapsed=True)


def end_old_leave(records: Records, rehired: list[Employee]) -> Write:
    """Close a rehired person's old requests."""
    closed = []
    for old in rehired:
        for leave in storage.of_employee(records, old.employee_id):
            if old.end_date and (leave.holds_days or leave.resumes_as) and not leave.imported:
                ended = recount.ended_for_good(leave, old.end_date)
                if ended != leave:
                    closed.append(ended)
    return update_of(closed)

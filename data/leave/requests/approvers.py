"""Whose turn it is on a request for leave, and what each viewer may do."""

from collections.abc import Sequence
from dataclasses import dataclass

from data import people
from data.approvals import deciders, delegations, drafts
from data.approvals.deciders import Deciders
from data.home.company import ANNUAL, Office
from data.home.leave_type import LeaveType
from data.home.records import Records
from data.leave import sickness, storage
from data.leave.away import team
from data.leave.balance.ledger import Ledger
from data.leave.day import Day
from data.leave.request import Leave
from data.leave.requests import changes, discretion
from data.people.employee import Employee


@dataclass(frozen=True, kw_only=True)
class Rights:
    """What one person may do with one request as it stands. Cards and clicks both go by this."""

    see: bool = False
    see_type: bool = False  # With its note.
    see_reason: bool = False
    is_approver: bool = False  # Whether or not it still waits.
    confirm: bool = False  # Or discard.
    cancel: bool = False
    change: bool = False  # Ask to give back days of it, or to move it.
    approve: bool = False
    decline: bool = False
    give_reason: bool = False
    correct: bool = False  # Shorten or cancel it, as HR.


def who_decides(records: Records, leave: Leave) -> Deciders:
    """Whose turn it is: the manager's, or after a first approval HR's."""
    if leave.first_approved_by is None:
        return _first_to_decide(records, leave)
    second = _could_be_second(records, leave, first=leave.first_approved_by)
    requester = people.get(records, leave.employee_id)
    asked = [x for x in second if deciders.can_act(records, x, requester=requester)]
    is_hr = all(people.is_hr(records, person) for person in asked)
    return Deciders(people=asked, manager=None if is_hr else asked[0])


def needs_approval(records: Records, ledger: Ledger, leave: Leave) -> bool:
    is_only_recorded = kind_today(records, leave).is_only_recorded and not leave.on_holiday
    if not leave.amends:
        return not is_only_recorded
    # A request that still waits is simply changed, and is then decided as a whole.
    approved = [each for each in changes.amended(ledger, leave) if each.status == "approved"]
    if approved and leave.days and not is_only_recorded:
        return True
    return not all(
        _may_withdraw(records, ledger.employee, each, changes.days_given_up(each, leave))
        for each in approved
    )


def needs_two(records: Records, ledger: Ledger, leave: Leave, *, first: str | None = None) -> bool:
    """Whether an approval by `first`, or by whoever is asked, would have to be followed by HR's."""
    longest, types = records.company.requests.second_approval_over_days, ledger.office.leave_types
    counted = [key for key, x in types.items() if x.decided_by == "manager" and not x.protected]
    if longest is None or leave.leave_type not in counted or leave.on_holiday or not leave.days:
        return False
    if changes.with_its_neighbours(ledger, leave, counted) <= longest:
        return False
    first = first or next(iter(_first_to_decide(records, leave).ids), "")
    return bool(_could_be_second(records, leave, first=first))


def is_only_asked_to_move(ledger: Ledger, leave: Leave) -> bool:
    """Where the dates are the worker's to choose, an approver cannot refuse them."""
    return leave.leave_type == ANNUAL and ledger.office.worker_chooses_dates and bool(leave.days)


def types_a_manager_may_log(office: Office) -> dict[str, LeaveType]:
    return {
        key: kind
        for key, kind in office.leave_types.items()
        if kind.decided_by != "hr" and (not kind.private or sickness.is_sick_leave(office, key))
    }


def is_manager_of(records: Records, manager: Employee, report: Employee) -> bool:
    found = people.manager_of(records, report)
    is_theirs = found is not None and found.employee_id == manager.employee_id
    return is_theirs and people.is_current(records, report)


def rights(records: Records, viewer: Employee, leave: Leave) -> Rights:
    if viewer.employee_id == leave.employee_id:
        return _own_rights(records, viewer, leave)
    requester, kind = people.get(records, leave.employee_id), kind_today(records, leave)
    is_hr = people.is_hr(records, viewer)
    is_approver = was_asked_first = False
    if not leave.imported:
        is_approver = is_hr or who_decides(records, leave).include(viewer)
    if leave.first_approved_by:
        was_asked_first = _first_to_decide(records, leave).include(viewer)
    if not leave.was_sent:
        if viewer.employee_id != leave.logged_by or not is_manager_of(records, viewer, requester):
            return Rights(is_approver=is_approver)
        return Rights(see=True, see_type=True, confirm=_is_live_draft(records, leave))

    # A manager hears of what goes to HR only once it is approved.
    was_approved = leave.decided_by is not None and leave.status != "declined"
    goes_to_hr = discretion.goes_to_hr(leave, kind)
    manager_knows = not goes_to_hr or was_approved or leave.logged_by == viewer.employee_id
    is_manager = viewer.employee_id == requester.manager_id
    if not (is_hr or is_approver or was_asked_first or (is_manager and manager_knows)):
        return Rights()
    waits_here = leave.status == "pending" and not leave.imported
    may_decide = is_approver and waits_here and viewer.employee_id != leave.first_approved_by
    office = records.company.offices.get(requester.office)
    # Someone who is ill on holiday has the time off either way, and only asks for the days back.
    is_ill_on_holiday = (
        leave.on_holiday and office and sickness.is_sick_leave(office, leave.leave_type)
    )
    asks_for_time_off = bool(leave.days) and not is_ill_on_holiday
    is_decided = leave.status in ("approved", "declined")
    is_private = kind.is_private(leave.event.case)
    return Rights(
        see=True,
        see_type=is_hr or not is_private or leave.logged_by == viewer.employee_id,
        see_reason=is_hr or leave.reason_by == viewer.employee_id,
        is_approver=is_approver,
        approve=may_decide,
        decline=may_decide and not (kind.protected and asks_for_time_off),
        give_reason=is_decided and leave.decided_by == viewer.employee_id,
        correct=is_hr and not leave.amends and (waits_here or leave.status == "approved"),
    )


def those_who_may_see(records: Records, leave: Leave, among: Sequence[Employee]) -> list[Employee]:
    return [person for person in dict.fromkeys(among) if rights(records, person, leave).see]


def to_tell(records: Records, leave: Leave) -> list[Employee]:
    """Who hears of leave that they did not decide: the manager, or else HR."""
    return deciders.to_tell(records, people.get(records, leave.employee_id))


def who_knows(records: Records, leave: Leave) -> list[Employee]:
    """Besides the requester: those who are deciding it, or else whoever hears of their leave."""
    if not leave.asked or leave.decided_by:
        return to_tell(records, leave)
    deciding = who_decides(records, leave).people
    if leave.first_approved_by:
        return list(dict.fromkeys(deciding + to_tell(records, leave)))
    return deciding


def to_tell_of_a_recount(records: Records, *, before: Leave, after: Leave) -> list[Employee]:
    """Besides the requester: if the leave went or came back, whoever knew of it."""
    if (before.status, before.end) == (after.status, after.end):
        return []
    if "pending" in (before.status, after.status):
        return who_decides(records, after).people
    return to_tell(records, after)


def waiting_for(records: Records, person: Employee) -> list[Leave]:
    """What this person may decide: for HR everything, with what was sent to them first."""
    if people.is_hr(records, person):
        others = [
            leave
            for leave in storage.waiting(records)
            if person.employee_id not in (leave.employee_id, leave.first_approved_by)
        ]
        return sorted(others, key=lambda leave: person.employee_id not in leave.asked)
    below = people.ids_two_down(records, person)
    for each in delegations.involving(records, person):
        below += people.ids_two_down(records, people.get(records, each.manager_id))
    waiting = storage.waiting(records, among=below)
    return [leave for leave in waiting if rights(records, person, leave).approve]


def has_expired(records: Records, leave: Leave) -> bool:
    return leave.status == "draft" and drafts.has_expired(records, leave.waiting_since)


def kind_today(records: Records, leave: Leave) -> LeaveType:
    """Its type as the requester's office now has it."""
    office = people.get(records, leave.employee_id).office
    return records.company.leave_type(office, leave.leave_type)


def _first_to_decide(records: Records, leave: Leave) -> Deciders:
    requester = people.get(records, leave.employee_id)
    if discretion.goes_to_hr(leave, kind_today(records, leave)):
        return deciders.hr_decides(records, requester)
    return deciders.who_decides(
        records, requester, is_away=team.is_away_today, passed_up=leave.passed_up
    )


def _could_be_second(records: Records, leave: Leave, *, first: str) -> list[Employee]:
    """HR. If HR is only the requester or the first approver, the nearest manager who is neither."""
    taken = (leave.employee_id, first)
    if hr := [person for person in people.hr_people(records) if person.employee_id not in taken]:
        return hr
    manager = people.manager_of(records, people.get(records, leave.employee_id))
    above = manager and people.manager_of(records, manager)
    return [person for person in (manager, above) if person and person.employee_id not in taken][:1]


def _own_rights(records: Records, requester: Employee, leave: Leave) -> Rights:
    if leave.logged_by and not leave.was_sent:
        return Rights()
    waits_here = leave.status == "pending" and not leave.imported
    is_approved = leave.status == "approved"
    return Rights(
        see=True,
        see_type=True,
        see_reason=True,
        confirm=_is_live_draft(records, leave),
        cancel=waits_here or (is_approved and _may_withdraw(records, requester, leave, leave.kept)),
        change=(waits_here or is_approved) and not leave.amends,
    )


def _is_live_draft(records: Records, leave: Leave) -> bool:
    return leave.status == "draft" and not has_expired(records, leave)


def _may_withdraw(records: Records, requester: Employee, leave: Leave, days: Sequence[Day]) -> bool:
    """Whether approved days can be given back without asking anyone."""
    today = records.today(requester.office)
    if all(day.on > today for day in days):
        return True
    if leave.logged_on is None or leave.on_holiday:
        return False
    if leave.logged_by:  # They never asked for it, and may not have been in to see it.
        return (today - leave.logged_on).days <= records.company.requests.backdate_days
    return leave.logged_on == today and leave.decided_by is None

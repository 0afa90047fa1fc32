"""Who decides a request, and what each viewer may do. Worked out afresh, never stored."""

from dataclasses import dataclass

from data import people
from data.home.records import Records
from data.leave import storage
from data.leave.request import Leave, total
from data.people.employee import Employee


@dataclass(frozen=True, kw_only=True)
class Deciders:
    people: list[Employee]  # Who is asked.
    manager: Employee | None  # None when the request goes to HR.

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(person.employee_id for person in self.people)


@dataclass(frozen=True, kw_only=True)
class Rights:
    """What one person may do with one request as it stands. Cards and clicks both go by this."""

    see: bool = False
    see_type: bool = False  # With its note, its reason and the balance.
    is_approver: bool = False  # Whether or not it still waits.
    confirm: bool = False  # Or discard.
    cancel: bool = False
    approve: bool = False
    decline: bool = False
    give_reason: bool = False
    correct: bool = False  # Shorten or cancel it, as HR.


def who_decides(records: Records, leave: Leave) -> Deciders:
    """The manager, joined by their own manager while they are away, or else HR."""
    requester = people.get(records, leave.employee_id)
    kind = records.company.leave_type(requester.office, leave.leave_type)
    manager = _manager_who_can_act(records, requester, leave)
    if manager is None or kind.decided_by == "hr":
        return Deciders(people=_hr_who_can_act(records, leave), manager=None)
    asked = [manager]
    above = _manager_who_can_act(records, manager, leave)
    if above and _is_on_leave(records, manager):
        asked.append(above)
    return Deciders(people=asked, manager=manager)


def rights(records: Records, viewer: Employee, leave: Leave) -> Rights:
    if viewer.employee_id == leave.employee_id:
        return Rights(
            see=True,
            see_type=True,
            confirm=leave.status == "draft" and not has_expired(records, leave),
            cancel=_requester_may_cancel(records, viewer, leave),
        )
    requester = people.get(records, leave.employee_id)
    kind = records.company.leave_type(requester.office, leave.leave_type)
    is_hr = people.is_hr(records, viewer)
    is_approver = False
    if not leave.imported:
        is_approver = is_hr or viewer.employee_id in who_decides(records, leave).ids
    if leave.status in ("draft", "discarded", "expired"):
        return Rights(is_approver=is_approver)

    # A manager hears of what goes to HR only once it is approved.
    was_approved = leave.decided_by is not None and leave.status != "declined"
    manager_knows = kind.decided_by != "hr" or was_approved
    is_manager = viewer.employee_id == requester.manager_id
    if not (is_hr or is_approver or (is_manager and manager_knows)):
        return Rights()
    waits_here = leave.status == "pending" and not leave.imported
    is_decided = leave.status in ("approved", "declined")
    return Rights(
        see=True,
        see_type=is_hr or not kind.private,
        is_approver=is_approver,
        approve=is_approver and waits_here,
        decline=is_approver and waits_here and not kind.protected,
        give_reason=is_decided and leave.decided_by == viewer.employee_id,
        correct=is_hr and (waits_here or leave.status == "approved"),
    )


def to_tell(records: Records, leave: Leave) -> list[Employee]:
    """Who hears of leave that they did not decide: the manager, or else HR."""
    manager = _manager_who_can_act(records, people.get(records, leave.employee_id), leave)
    return [manager] if manager else _hr_who_can_act(records, leave)


def waiting_for(records: Records, person: Employee) -> list[Leave]:
    """What this person may decide: for HR everything, with what was sent to them first."""
    if people.is_hr(records, person):
        others = [x for x in storage.waiting(records) if x.employee_id != person.employee_id]
        return sorted(others, key=lambda leave: person.employee_id not in leave.asked)
    below = storage.waiting(records, among=people.ids_below(records, person))
    return [leave for leave in below if rights(records, person, leave).approve]


def has_expired(records: Records, leave: Leave) -> bool:
    age = records.clock.now() - leave.waiting_since
    return leave.status == "draft" and age > records.company.requests.draft_hours * 3600


def _requester_may_cancel(records: Records, requester: Employee, leave: Leave) -> bool:
    if leave.status == "pending":
        return not leave.imported
    today = records.today(requester.office)
    return leave.status == "approved" and all(day.on > today for day in leave.kept)


def _is_on_leave(records: Records, person: Employee) -> bool:
    today = records.today(person.office)
    around = storage.approved_between(records, person.employee_id, today, today)
    # A weekend in the middle of whole days off is still time away.
    if any(leave.part == "day" and leave.start < today < leave.end for leave in around):
        return True
    return total(day for leave in around for day in leave.kept if day.on == today) >= 1


def _manager_who_can_act(records: Records, employee: Employee, leave: Leave) -> Employee | None:
    manager = people.manager_of(records, employee)
    return manager if manager and _can_act(records, manager, leave) else None


def _hr_who_can_act(records: Records, leave: Leave) -> list[Employee]:
    return [person for person in people.hr_people(records) if _can_act(records, person, leave)]


def _can_act(records: Records, person: Employee, leave: Leave) -> bool:
    return person.employee_id != leave.employee_id and people.is_reachable(records, person)

"""Who decides a request, and who may see it. Always worked out afresh, never stored."""

from data import people
from data.home.records import Records
from data.leave import storage
from data.leave.request import Leave, total
from data.people.employee import Employee


def approvers(records: Records, leave: Leave) -> list[Employee]:
    """Who is asked to decide: the manager, their own manager while they are away, or else HR."""
    if manager := deciding_manager(records, leave):
        above = people.manager_of(records, manager)
        if above and is_on_leave(records, manager) and _can_act(records, above, leave):
            return [manager, above]
        return [manager]
    return [person for person in people.hr_people(records) if _can_act(records, person, leave)]


def deciding_manager(records: Records, leave: Leave) -> Employee | None:
    requester = people.get(records, leave.employee_id)
    kind = records.company.office(requester.office).leave_type(leave.leave_type)
    manager = people.manager_of(records, requester)
    return (
        manager
        if manager and kind.decided_by != "hr" and _can_act(records, manager, leave)
        else None
    )


def to_tell(records: Records, leave: Leave) -> list[Employee]:
    """Who hears of leave that they did not decide: the manager, or else HR."""
    manager = people.manager_of(records, people.get(records, leave.employee_id))
    if manager and _can_act(records, manager, leave):
        return [manager]
    return [person for person in people.hr_people(records) if _can_act(records, person, leave)]


def may_decide(records: Records, person: Employee, leave: Leave) -> bool:
    if leave.imported or person.employee_id == leave.employee_id:
        return False
    asked = {approver.employee_id for approver in approvers(records, leave)}
    return person.employee_id in asked or people.is_hr(records, person)


def may_see(records: Records, person: Employee, leave: Leave) -> bool:
    if person.employee_id == leave.employee_id:
        return True
    if leave.status in ("draft", "discarded", "expired"):
        return False
    requester = people.get(records, leave.employee_id)
    kind = records.company.office(requester.office).leave_type(leave.leave_type)
    # A manager hears of what goes to HR only once it is approved.
    is_news = kind.decided_by != "hr" or (leave.decided_by and leave.status != "declined")
    return bool(
        (person.employee_id == requester.manager_id and is_news)
        or people.is_hr(records, person)
        or may_decide(records, person, leave)
    )


def may_see_type(records: Records, person: Employee, leave: Leave) -> bool:
    office = records.company.office(people.get(records, leave.employee_id).office)
    is_own = person.employee_id == leave.employee_id
    return (
        is_own or not office.leave_type(leave.leave_type).private or people.is_hr(records, person)
    )


def waiting(records: Records) -> list[Leave]:
    return storage.select(records, "NOT imported AND status = 'pending'")


def waiting_for(records: Records, person: Employee) -> list[Leave]:
    """What this person may decide: for HR everything, with what was sent to them first."""
    if people.is_hr(records, person):
        others = [leave for leave in waiting(records) if leave.employee_id != person.employee_id]
        return sorted(others, key=lambda leave: person.employee_id not in leave.asked)
    below = storage.select(
        records,
        """status = 'pending' AND employee_id IN (
            SELECT employee_id FROM employees WHERE manager_id = ?1
            OR manager_id IN (SELECT employee_id FROM employees WHERE manager_id = ?1))""",
        person.employee_id,
    )
    return [leave for leave in below if may_decide(records, person, leave)]


def is_on_leave(records: Records, person: Employee) -> bool:
    today = records.today(person.office)
    where = """employee_id = ? AND status = 'approved' AND ? BETWEEN start AND "end" """
    around = storage.select(records, where, person.employee_id, str(today))
    # A weekend in the middle of whole days off is still time away.
    if any(leave.part == "day" and leave.start < today < leave.end for leave in around):
        return True
    return total(day for leave in around for day in leave.kept if day.on == today) >= 1


def _can_act(records: Records, person: Employee, leave: Leave) -> bool:
    return person.employee_id != leave.employee_id and people.is_reachable(records, person)

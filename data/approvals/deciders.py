"""Who decides a person's requests, of any kind. Worked out afresh, never stored."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from data import people
from data.approvals import delegations
from data.home.records import Records
from data.people.employee import Employee

IsAway = Callable[[Records, Employee], bool]


@dataclass(frozen=True, kw_only=True)
class Deciders:
    people: list[Employee]  # Who is asked.
    manager: Employee | None  # None when the request goes to HR.
    acting_for: Mapping[str, Employee] = field(default_factory=dict)  # By each delegate's ID.

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(person.employee_id for person in self.people)

    def include(self, person: Employee) -> bool:
        """A manager who has delegated is not asked, but may still decide."""
        delegating = [manager.employee_id for manager in self.acting_for.values()]
        return person.employee_id in (*self.ids, *delegating)


def who_decides(
    records: Records, requester: Employee, *, is_away: IsAway | None = None, passed_up: int = 0
) -> Deciders:
    """Their manager or that manager's delegate, or else HR. Given `is_away`, the next manager up
    joins in while that person is away. They also do once it is `passed_up` a step, and HR does at
    the second, or if that manager is missing or away."""
    manager = _manager_who_can_act(records, requester, requester=requester)
    if manager is None:
        return hr_decides(records, requester)
    asked = _or_their_delegate(records, manager, requester=requester)
    acting = [(asked, manager)]
    above = _manager_who_can_act(records, manager, requester=requester)
    are_away = is_away and is_away(records, manager) and is_away(records, asked)
    if above and (are_away or passed_up):
        acting.append((_or_their_delegate(records, above, requester=requester), above))
    if passed_up:
        highest, _ = acting[-1]
        has_nobody_new = highest == asked or (is_away and is_away(records, highest))
        if has_nobody_new or passed_up > 1:
            acting += [(person, person) for person in hr_decides(records, requester).people]
    return Deciders(
        people=list(dict.fromkeys(person for person, _ in acting)),
        manager=manager,
        acting_for={
            person.employee_id: owner for person, owner in acting if person not in (owner, manager)
        },
    )


def hr_decides(records: Records, requester: Employee) -> Deciders:
    hr = people.hr_people(records)
    able = [person for person in hr if can_act(records, person, requester=requester)]
    return Deciders(people=able, manager=None)


def to_tell(records: Records, requester: Employee) -> list[Employee]:
    """Who hears of what they did not decide: the manager, or else HR."""
    manager = _manager_who_can_act(records, requester, requester=requester)
    return [manager] if manager else hr_decides(records, requester).people


def can_act(records: Records, person: Employee, *, requester: Employee) -> bool:
    return person.employee_id != requester.employee_id and people.is_reachable(records, person)


def _or_their_delegate(records: Records, manager: Employee, *, requester: Employee) -> Employee:
    """A delegate's own requests stay with the manager, and a delegate cannot pass them on."""
    delegate = delegations.delegate_of(records, manager)
    return delegate if delegate and can_act(records, delegate, requester=requester) else manager


def _manager_who_can_act(
    records: Records, employee: Employee, *, requester: Employee
) -> Employee | None:
    manager = people.manager_of(records, employee)
    return manager if manager and can_act(records, manager, requester=requester) else None

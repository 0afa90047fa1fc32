"""A manager's decisions, passed to a colleague for a time. `deciders` says what that allows."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal

from data import people
from data.approvals import colleagues, drafts
from data.home.records import Records
from data.home.rows import insert, select
from data.language.words import Refusal, span
from data.people.employee import Employee
from data.privacy.register import KEPT, Person, personal_table

LONGEST = timedelta(days=366)


@dataclass(frozen=True, kw_only=True)
class Delegation:
    manager_id: str
    delegate_id: str
    start: date
    end: date
    status: Literal["draft", "discarded", "confirmed", "ended"] = "draft"
    drafted_at: float = 0
    id: int = 0


def draft(
    records: Records, manager: Employee, delegate: Employee, start: date, end: date
) -> Delegation:
    require_manager(records, manager)
    drafts.check_range(start, end, LONGEST)
    if end < records.today(manager.office):
        raise Refusal("Those dates have passed. Check the year.")
    delegate_id = colleagues.to_act_for(records, manager, delegate)
    for other in _standing(records, "manager_id = ?", manager.employee_id):
        if other.start <= end and start <= other.end:
            raise Refusal(
                "{name} already decides for you, {dates}. End that first, on my Home tab.",
                name=people.get(records, other.delegate_id).name,
                dates=span(other.start, other.end),
            )
    return Delegation(manager_id=manager.employee_id, delegate_id=delegate_id, start=start, end=end)


def require_manager(records: Records, employee: Employee) -> None:
    if not people.reports_of(records, employee):
        raise Refusal("This is for managers, and nobody reports to you.")


def keep_draft(records: Records, delegation: Delegation) -> int:
    return insert(records, "delegations", replace(delegation, drafted_at=records.clock.now()))


def confirm(records: Records, actor: Employee, delegation_id: int) -> Delegation:
    found = _own_draft(records, actor, delegation_id)
    drafts.require_fresh(records, found.drafted_at)
    draft(records, actor, people.get(records, found.delegate_id), found.start, found.end)
    return _save(records, replace(found, status="confirmed"), actor.employee_id)


def discard(records: Records, actor: Employee, delegation_id: int) -> Delegation:
    found = _own_draft(records, actor, delegation_id)
    return _save(records, replace(found, status="discarded"), actor.employee_id)


def end(records: Records, actor: Employee, delegation_id: int) -> Delegation:
    """Either of the two may end it early."""
    found = get(records, delegation_id)
    if actor.employee_id not in (found.manager_id, found.delegate_id):
        raise Refusal("That request is not yours to decide.")
    if found.status != "confirmed":
        raise Refusal("That request has already been dealt with.")
    return _save(records, replace(found, status="ended"), actor.employee_id)


def confirmed(records: Records) -> list[Delegation]:
    return _select(records, "status = 'confirmed'")


def run_out(records: Records) -> list[Delegation]:
    """Those that no longer count, and have yet to be closed."""
    return [x for x in confirmed(records) if not stands(records, x)]


def close(records: Records, delegation: Delegation) -> Delegation:
    return _save(records, replace(delegation, status="ended"), "hrbot")


def stands(records: Records, delegation: Delegation) -> bool:
    """Now or still to come. It does not outlast the employment of either, even after a rehire."""
    if delegation.status != "confirmed":
        return False
    manager = people.get(records, delegation.manager_id)
    both = (manager, people.get(records, delegation.delegate_id))
    are_employed = all(
        people.is_current(records, person) and person.hire_date <= delegation.start
        for person in both
    )
    return are_employed and records.today(manager.office) <= delegation.end


def delegate_of(records: Records, manager: Employee) -> Employee | None:
    """Who decides for them today."""
    for each in _standing(records, "manager_id = ?", manager.employee_id):
        if each.start <= records.today(manager.office):
            return people.get(records, each.delegate_id)
    return None


def involving(records: Records, person: Employee) -> list[Delegation]:
    return _standing(records, "(manager_id = ?1 OR delegate_id = ?1)", person.employee_id)


def has_expired(records: Records, delegation: Delegation) -> bool:
    return delegation.status == "draft" and drafts.has_expired(records, delegation.drafted_at)


def get(records: Records, delegation_id: int) -> Delegation:
    if found := _select(records, "id = ?", delegation_id):
        return found[0]
    raise Refusal("That request no longer exists.")


def _own_draft(records: Records, actor: Employee, delegation_id: int) -> Delegation:
    found = get(records, delegation_id)
    drafts.require_own(actor, author=found.manager_id, status=found.status)
    return found


def _save(records: Records, delegation: Delegation, actor: str) -> Delegation:
    records.run("UPDATE delegations SET status = ? WHERE id = ?", delegation.status, delegation.id)
    if delegation.status != "discarded":
        detail = f"to {delegation.delegate_id} {delegation.start}..{delegation.end}"
        records.audit(actor, f"delegation_{delegation.status}", delegation.manager_id, detail)
    return delegation


def _standing(records: Records, where: str, employee_id: str) -> list[Delegation]:
    confirmed = _select(records, f"status = 'confirmed' AND {where}", employee_id)
    return [each for each in confirmed if stands(records, each)]


def _select(records: Records, where: str, *values: object) -> list[Delegation]:
    sql = f"SELECT * FROM delegations WHERE {where} ORDER BY start"
    return select(records, Delegation, sql, *values)


def _held_on(records: Records, person: Person) -> list[dict[str, object]]:
    sql = """SELECT manager_id, delegate_id, start, "end", status FROM delegations
             WHERE manager_id = ?1 OR delegate_id = ?1 AND status IN ('confirmed', 'ended')"""
    return [dict(row) for row in records.rows(sql, person.employee_id)]


personal_table(
    "delegations",
    about="manager_id",
    others=["delegate_id"],
    export={"delegations": _held_on},
    expire=drafts.delete_unsent("delegations", since="drafted_at"),
    forget=KEPT,
)

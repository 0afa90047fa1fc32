"""Who may look someone up, and the look-ups whose cards are open."""

from dataclasses import dataclass
from typing import Literal

from data import people
from data.home.company import ANNUAL
from data.home.records import Records
from data.home.rows import select
from data.language.words import Refusal
from data.people.employee import Employee
from data.privacy.register import KEPT, Person, personal_table

SeenAs = Literal["self", "hr", "manager"]

CARD_KINDS = ("person", "person_record", "person_statement")  # Each has its look-up's ID.


@dataclass(frozen=True, kw_only=True)
class LookUp:
    viewer_id: str
    employee_id: str
    seen_as: SeenAs
    leave_type: str = ANNUAL  # The one that its statement is of.
    id: int = 0


def seen_as(records: Records, viewer: Employee, person: Employee) -> SeenAs | None:
    """By what right the viewer sees this person's card, if any."""
    if not (person.has_record and people.has_access(records, viewer)):
        return None
    if viewer.employee_id == person.employee_id:
        return "self"
    if people.is_hr(records, viewer):
        return "hr"
    if viewer.employee_id == person.manager_id and people.is_current(records, person):
        return "manager"
    return None


def allowed(records: Records, viewer: Employee, person: Employee) -> LookUp | None:
    right = seen_as(records, viewer, person)
    if right is None:
        return None
    return LookUp(viewer_id=viewer.employee_id, employee_id=person.employee_id, seen_as=right)


def keep(records: Records, look_up: LookUp) -> int:
    """HR's is audited here: once, however often its card is drawn."""
    if look_up.seen_as == "hr":
        records.audit(look_up.viewer_id, "person_looked_up", look_up.employee_id)
    return records.insert(
        "look_ups",
        viewer=look_up.viewer_id,
        employee_id=look_up.employee_id,
        seen_as=look_up.seen_as,
        leave_type=look_up.leave_type,
        at=records.clock.now(),
    )


def get(records: Records, look_up_id: int, viewer: Employee) -> LookUp:
    """Only for whoever made it, and while they have the right that they made it by."""
    for look_up in _select(records, "id = ? AND viewer = ?", look_up_id, viewer.employee_id):
        if _still_holds(records, look_up):
            return look_up
    raise Refusal("This card is closed.")


def get_in_full(records: Records, look_up_id: int, viewer: Employee) -> LookUp:
    """For a statement or a record, which a manager may not see."""
    look_up = get(records, look_up_id, viewer)
    if look_up.seen_as == "manager":
        raise Refusal("Only HR and the employee can see that.")
    return look_up


def show_statement(records: Records, look_up: LookUp, leave_type: str) -> None:
    records.run("UPDATE look_ups SET leave_type = ? WHERE id = ?", leave_type, look_up.id)


def to_close(records: Records) -> list[int]:
    """Those as old as a conversation may be, and those whose viewer's right has changed."""
    old = records.conversations_kept_since
    lost = [x for x in _select(records, "at >= ?", old) if not _still_holds(records, x)]
    return [look_up.id for look_up in (*_select(records, "at < ?", old), *lost)]


def close(records: Records, look_up_id: int) -> None:
    records.run("DELETE FROM look_ups WHERE id = ?", look_up_id)


def _held_on(records: Records, person: Person) -> list[dict[str, object]]:
    sql = "SELECT viewer, seen_as, at FROM look_ups WHERE employee_id = ? ORDER BY id"
    return [dict(row) for row in records.rows(sql, person.employee_id)]


def _still_holds(records: Records, look_up: LookUp) -> bool:
    viewer = people.find(records, look_up.viewer_id)
    person = people.find(records, look_up.employee_id)
    if viewer is None or person is None:
        return False
    return seen_as(records, viewer, person) == look_up.seen_as


def _select(records: Records, where: str, *values: object) -> list[LookUp]:
    sql = f"SELECT *, viewer AS viewer_id FROM look_ups WHERE {where} ORDER BY id"
    return select(records, LookUp, sql, *values)


# A job deletes each row, as it has first to blank the card in Slack.
personal_table(
    "look_ups",
    about="employee_id",
    others=["viewer"],
    export={"looked_up_by": _held_on},
    expire=KEPT,
    forget=KEPT,
    purge=KEPT,
)

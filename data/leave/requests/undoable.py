"""How leave stood before a decision or a cancellation, for as long as that can be undone."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from data.home.records import Records
from data.leave import storage
from data.leave.request import NO_EVENT, Leave
from data.people.employee import Employee
from data.privacy.register import KEPT, personal_table

MINUTES = 10


@contextmanager
def remembering(records: Records, actor: Employee, leave: Leave) -> Iterator[None]:
    """Around whatever settles it."""
    before = _with_what_it_amends(records, leave.id)
    yield
    bare = [replace(each, note="", event=NO_EVENT) for each in before]
    records.run(
        "REPLACE INTO undoable VALUES (?, ?, ?, ?, ?, ?)",
        leave.id,
        leave.employee_id,
        actor.employee_id,
        records.clock.now(),
        json.dumps([storage.to_row(each) | {"id": each.id} for each in bare]),
        _state(records, leave.id),
    )


def as_it_was(records: Records, actor: Employee, leave_id: int) -> list[Leave]:
    """The leave, and then any that it amends. Empty unless they settled it in the last ten
    minutes, and it has not changed since."""
    sql = "SELECT before, after FROM undoable WHERE leave_id = ? AND actor = ? AND abs(at - ?) <= ?"
    found = records.rows(sql, leave_id, actor.employee_id, records.clock.now(), MINUTES * 60)
    if not found or found[0]["after"] != _state(records, leave_id):
        return []
    return [storage.from_row(row) for row in json.loads(found[0]["before"])]


def run_out(records: Records) -> list[int]:
    sql = "SELECT leave_id FROM undoable WHERE abs(at - ?) > ?"
    return [row["leave_id"] for row in records.rows(sql, records.clock.now(), MINUTES * 60)]


def forget(records: Records, leave_id: int) -> None:
    records.run("DELETE FROM undoable WHERE leave_id = ?", leave_id)


def _with_what_it_amends(records: Records, leave_id: int) -> list[Leave]:
    leave = storage.get(records, leave_id)
    return [leave, *(storage.get(records, each) for each in leave.amends)]


def _state(records: Records, leave_id: int) -> str:
    return json.dumps(
        [
            (each.status, bool(each.first_approved_by), len(each.days), [x.on for x in each.kept])
            for each in _with_what_it_amends(records, leave_id)
        ],
        default=str,
    )


def _forget_all(records: Records, *_: object) -> None:
    """Any row may name them, and none matters for long."""
    records.run("DELETE FROM undoable")


personal_table(
    "undoable",
    about="employee_id",
    others=["actor"],
    export={},  # It is their leave as it was a few minutes ago.
    expire=KEPT,  # A job deletes each row, as it also takes the button off the card.
    purge=_forget_all,
    change_id=_forget_all,
)

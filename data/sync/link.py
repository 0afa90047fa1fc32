"""The state of the link: whether HR has confirmed it, how its last cycle went, and who is who."""

from collections.abc import Mapping
from typing import Literal

from pydantic import BaseModel, ConfigDict

from data.home.records import Records
from data.language.outline import Outline
from data.language.words import Refusal, Said
from data.leave.hr_system import writes

ACTOR = "sync"  # In the audit trail.


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Drop(_Stored):
    """How many people would leave, and how many records of leave would go."""

    people: int = 0
    leave: int = 0


class Preview(_Stored):
    """A cycle that waits for HR."""

    number: int  # What HR approves. A drop of another size gets a new one.
    why: Literal["first", "drop"]
    drop: Drop
    outline: Outline | None = None
    lines: list[Said] = []  # In its place, from an earlier release.


class Link(_Stored):
    system: str  # Its name.
    address: str
    is_on: bool = True
    writes_back: bool = False
    confirmed_at: int | None = None  # This and the next are revisions of the records.
    read_at: int = 0
    last_good: float | None = None
    notes: list[Said] = []
    failure: Said | None = None
    failures: int = 0  # In a row.
    key_refused_at: float | None = None
    is_unsupported: bool = False  # Its version, until a cycle next works.
    not_before: float = 0
    preview: Preview | None = None
    accepted: Drop = Drop()  # By HR, for the next cycle.
    wanted: int = 0  # Rises whenever HR asks for a cycle.
    asked_by: list[str] = []  # Who is to hear how it went.


def find(records: Records) -> Link | None:
    stored = records.value("SELECT state FROM sync_link")
    return Link.model_validate_json(stored) if stored else None


def live(records: Records) -> Link | None:
    link = find(records)
    return link if link and link.is_on else None


def get(records: Records) -> Link:
    if link := live(records):
        return link
    raise Refusal("There is no live link to an HR system.")


def update(records: Records, **changes: object) -> Link:
    before = get(records)
    after = before.model_copy(update=changes)
    return after if after == before else _save(records, after)


def switch_on(records: Records, *, system: str, address: str, writes_back: bool) -> Link:
    """IDs mean nothing in another HR system, so a new address starts again from a preview."""
    before = find(records)
    link = before or Link(system=system, address=address)
    if (link.system, link.address) != (system, address):
        for table in ("sync_people", "sync_questions", "sync_conflicts"):
            records.run(f"DELETE FROM {table}")
        writes.forget_remote_ids(records)
        link = Link(system=system, address=address, wanted=link.wanted)
    link = link.model_copy(update={"is_on": True, "writes_back": writes_back})
    return link if link == before else _save(records, link)


def switch_off(records: Records) -> None:
    """Leave goes back to batches."""
    if live(records):
        update(records, is_on=False)
        writes.set_written_types(records, set())
        writes.close_all(records)


def ask_for_a_cycle(records: Records, employee_id: str) -> None:
    link = get(records)
    asked_by = sorted({*link.asked_by, employee_id})
    update(records, wanted=link.wanted + 1, asked_by=asked_by, key_refused_at=None)


def accept(records: Records, number: int, actor: str) -> None:
    link = get(records)
    if link.preview is None or link.preview.number != number:
        raise Refusal("That preview is out of date.")
    revision = records.audit(actor, "sync_confirmed", None, f"{link.system}, {link.preview.why}")
    confirmed_at = revision if link.confirmed_at is None else link.confirmed_at
    update(records, preview=None, accepted=link.preview.drop, confirmed_at=confirmed_at)


def employee_ids(records: Records) -> dict[str, str]:
    """By each person's ID in the HR system."""
    rows = records.rows("SELECT remote_id, employee_id FROM sync_people")
    return {row["remote_id"]: row["employee_id"] for row in rows}


def remember_people(records: Records, employee_ids: Mapping[str, str]) -> None:
    sql = "REPLACE INTO sync_people (remote_id, employee_id) VALUES (?, ?)"
    records.db.conn.executemany(sql, employee_ids.items())


def digests(records: Records) -> dict[str, str]:
    """For each employee whose leave has ever been applied. Empty if it must be planned again."""
    rows = records.rows("SELECT employee_id, digest FROM sync_people WHERE digest NOTNULL")
    return {row["employee_id"]: row["digest"] for row in rows}


def set_digests(records: Records, by_employee: Mapping[str, str]) -> None:
    sql = "UPDATE sync_people SET digest = ?2 WHERE employee_id = ?1 AND digest IS NOT ?2"
    records.db.conn.executemany(sql, by_employee.items())


def changed_since(records: Records, revision: int) -> set[str | None]:
    """Whose records have changed. None is everyone's, as after an import by someone else."""
    sql = """SELECT DISTINCT employee_id FROM audit
             WHERE id > ? AND (employee_id NOTNULL OR actor != ?)"""
    return {row["employee_id"] for row in records.rows(sql, revision, ACTOR)}


def _save(records: Records, link: Link) -> Link:
    records.run("REPLACE INTO sync_link VALUES (1, ?)", link.model_dump_json())
    return link

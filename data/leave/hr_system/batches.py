"""Numbered batches of the approvals and cancellations that the HR system does not have yet."""

import json
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from typing import Any

from data import people
from data.giving_way import giving_way
from data.home import row_ids
from data.home.folder import Home
from data.home.records import Records
from data.language.week import Part
from data.language.words import Refusal, Text, number
from data.leave import storage
from data.leave.calendar import DAY, dates
from data.leave.day import Day, total
from data.leave.hr_system import writes
from data.leave.request import Leave
from data.privacy.register import KEPT, Person, personal_table

ROWS_AT_ONCE = 100
COLUMNS = (
    "request_id",
    "employee_id",
    "leave_type",
    "start",
    "end",
    "status",
    "part",
    "amount",
    "unit",
    "in_hr_system",
)


@dataclass(frozen=True)
class Batch:
    id: int
    rows: list[dict[str, Any]]
    overlaps: tuple[int, ...] = ()  # Earlier batches, not marked yet, that share rows with this.

    @property
    def warning(self) -> Text | None:
        if not self.overlaps:
            return None
        return Text(
            "Batch {n} repeats rows from batch {earlier}, which is not marked as entered. "
            "Do not enter them twice.",
            n=self.id,
            earlier=self.overlaps,
        )


def export_rows(leave: Leave) -> list[dict[str, Any]]:
    """One row, unless one range would put its amount on the wrong days."""
    has_a_gap = any(leave.start < day < leave.end for day in leave.given_back)
    is_uneven = any(day.was_sick or day.starts is not None for day in leave.days)
    if not (leave.holds_days and (has_a_gap or is_uneven)):
        return [_row(leave)]
    kept = [i for i, day in enumerate(leave.days) if not day.dropped]
    return [_row_for(leave, run) for run in _runs(leave, kept)]


def _row(leave: Leave) -> dict[str, Any]:
    was_entered = any(day.entered for day in leave.days) and not leave.is_unentered
    amount = _before_it_was_cancelled(leave) if leave.status == "cancelled" else leave.cost
    return {
        "request_id": leave.reference,
        "employee_id": leave.employee_id,
        "leave_type": leave.leave_type,
        "start": str(leave.start),
        "end": str(leave.end),
        "status": leave.status,
        "part": _half(leave.part),
        "amount": number(amount, 9),
        "unit": "days",
        "in_hr_system": "yes" if leave.imported or was_entered else "no",
    }


def _before_it_was_cancelled(leave: Leave) -> Fraction:
    """Leave that was changed still has the days of its earlier dates, and may have a date twice."""
    latest = {day.on: day for day in leave.days if day.on not in leave.given_back}
    return total(day for day in latest.values() if leave.start <= day.on <= leave.end)


def to_enter_by_hand(records: Records) -> list[Leave]:
    written_back = writes.not_for_batches(records)
    return [leave for leave in storage.unentered(records) if leave.id not in written_back]


def make(home: Home, actor: str) -> Batch | None:
    """Everything not yet entered. Asking twice with nothing changed gives the same batch.

    It is worked out without the lock, and again after any batch, import or undo in between.
    """
    while True:
        with home.read() as records:
            revision = records.revision()
            items = [
                item for leave in giving_way(to_enter_by_hand(records)) for item in _items(leave)
            ]
            unmarked = records.rows("SELECT id, items FROM batches WHERE entered_on IS NULL")
        if not items:
            return None
        earlier = {row["id"]: json.loads(row["items"]) for row in unmarked}
        rows = [item["row"] for item in items]
        for batch_id, theirs in earlier.items():
            if theirs == items:
                return Batch(batch_id, rows)
        if new_id := _add(home, items, actor, unless_changed_since=revision):
            return Batch(new_id, rows, _sharing(rows, earlier))


def _add(
    home: Home, items: list[dict[str, Any]], actor: str, *, unless_changed_since: int
) -> int | None:
    stored = json.dumps(items)
    with home.write(durable=True) as records:
        undone = "SELECT 1 FROM audit WHERE id > ? AND action = 'leave_undone'"
        was_undone = records.value(undone, unless_changed_since)
        if was_undone or None in records.audited_since(unless_changed_since):
            return None
        batch_id = records.insert(
            "batches", items=stored, made_on=str(records.today()), button_id=row_ids.fresh()
        )
        records.audit(actor, "batch_made", None, f"batch {batch_id}, {len(items)} rows")
        return batch_id


def _sharing(
    rows: list[dict[str, Any]], earlier: dict[int, list[dict[str, Any]]]
) -> tuple[int, ...]:
    ours = {tuple(row.values()) for row in rows}
    return tuple(
        batch_id
        for batch_id, theirs in earlier.items()
        if any(tuple(item["row"].values()) in ours for item in theirs)
    )


def get(records: Records, batch_id: int) -> Batch:
    return Batch(batch_id, [item["row"] for item in _stored(records, batch_id)])


def first_rows(records: Records, batch_id: int, most: int) -> tuple[list[dict[str, Any]], int]:
    """With how many there are. A card is drawn under the lock, so the rest are not loaded."""
    sql = """SELECT json_extract(value, '$.row') FROM batches, json_each(items)
             WHERE batches.id = ? LIMIT ?"""
    count = records.value("SELECT json_array_length(items) FROM batches WHERE id = ?", batch_id)
    return [json.loads(row[0]) for row in records.rows(sql, batch_id, most)], count or 0


def entered_on(records: Records, batch_id: int) -> date | None:
    day = records.value("SELECT entered_on FROM batches WHERE id = ?", batch_id)
    return date.fromisoformat(day) if day else None


def button_id(records: Records, batch_id: int) -> int:
    """Its own number will not do for a button, as a restored home issues that again."""
    return int(records.value("SELECT button_id FROM batches WHERE id = ?", batch_id))


def behind_button(records: Records, button_id: int) -> int:
    if batch_id := records.value("SELECT id FROM batches WHERE button_id = ?", button_id):
        return int(batch_id)
    raise Refusal("That button no longer works.")


def not_yet_marked(records: Records) -> dict[tuple[int, int], int]:
    """The batch from which HR may be entering each day, by its request's ID and its position."""
    return {
        (item["leave"], position): row["id"]
        for row in records.rows("SELECT id, items FROM batches WHERE entered_on IS NULL")
        for item in json.loads(row["items"])
        if item["row"]["status"] == "approved"
        for position in item["days"]
    }


def mark_entered(home: Home, batch_id: int, actor: str) -> bool:
    """Record that the HR system has this batch, as it was exported. False if already marked.

    It counts as marked only at the end, so what is cut short can simply be done again.
    """
    with home.read() as records:
        items = _stored(records, batch_id)
    for start in range(0, len(items) or 1, ROWS_AT_ONCE):
        end = min(start + ROWS_AT_ONCE, len(items))
        with home.write_a_piece(durable=end == len(items)) as records:
            if entered_on(records, batch_id):
                return False
            # Each piece is audited, so that an import which was planned before it starts again.
            which = f", rows {start + 1} to {end}" if len(items) > ROWS_AT_ONCE else ""
            revision = records.audit(actor, "batch_entered", None, f"batch {batch_id}{which}")
            for item in items[start:end]:
                _mark(records, item, revision)
            if end == len(items):
                records.update("batches", batch_id, {"entered_on": str(records.today())})
    return True


def _mark(records: Records, item: dict[str, Any], revision: int) -> None:
    leave = storage.find(records, item["leave"])
    if leave is None:  # A history import has removed it since.
        return
    stamp = (records.today(people.get(records, leave.employee_id).office), revision)
    days = list(leave.days)
    for i in item["days"]:
        if item["row"]["status"] == "approved":
            days[i] = days[i].marked_as_entered(stamp)
        elif days[i].dropped:
            days[i] = days[i].marked_as_removed(stamp)
        else:  # It has come back since the batch was made, so it must be entered again.
            days.append(days[i].as_an_addition())
            days[i] = days[i].gone_from_the_hr_system(stamp)
    storage.save(records, replace(leave, days=tuple(days)))


def _items(leave: Leave) -> list[dict[str, Any]]:
    items = []
    for status, positions in (
        ("cancelled", [i for i, day in enumerate(leave.days) if day.to_remove]),
        ("approved", [i for i, day in enumerate(leave.days) if leave.to_enter(day)]),
    ):
        for run in _runs(leave, positions):
            row = _row_for(leave, run) | {"status": status}
            items.append({"leave": leave.id, "days": run, "row": row})
    return items


def _row_for(leave: Leave, run: list[int]) -> dict[str, Any]:
    days = [leave.days[i] for i in run]
    row = _row(leave) | {"amount": number(total(days), 9)}
    is_part_day = _is_part_of_a_day(leave, days[0])
    if len(run) < len(leave.days) or leave.given_back or is_part_day:
        row |= {"start": str(days[0].on), "end": str(days[-1].on)}
    if is_part_day:
        row["part"] = _half(days[0].part)
    return row


def _runs(leave: Leave, positions: list[int]) -> list[list[int]]:
    """Split the days so that each row is a range with nothing else in it, or one part day."""
    chosen = {leave.days[i].on for i in positions}
    others = {day.on for day in leave.days} - chosen

    def follows_on(earlier: Day, later: Day) -> bool:
        if _is_part_of_a_day(leave, earlier) or _is_part_of_a_day(leave, later):
            return False
        between = set(dates(earlier.on + DAY, later.on - DAY))
        if leave.given_back:
            # Days to enter stop at what was given back, and days to remove at what never was leave.
            removable = {*leave.given_back, *dates(leave.start, leave.end)}
            stops = leave.only_on or not later.dropped
            if between - removable or (stops and between & set(leave.given_back)):
                return False
        return not between & others

    runs: list[list[int]] = []
    for i in sorted(positions, key=lambda i: leave.days[i].on):
        if runs and follows_on(leave.days[runs[-1][-1]], leave.days[i]):
            runs[-1].append(i)
        else:
            runs.append([i])
    return runs


def _is_part_of_a_day(leave: Leave, day: Day) -> bool:
    """In leave that is otherwise for whole days."""
    return day.has_its_own_length and leave.part != "hours"


def _half(part: Part) -> str | None:
    return part if part in ("morning", "afternoon") else None


def _stored(records: Records, batch_id: int) -> list[dict[str, Any]]:
    stored = records.value("SELECT items FROM batches WHERE id = ?", batch_id)
    if stored is None:
        raise Refusal("There is no batch {n}.", n=batch_id)
    return list(json.loads(stored))


def _rows_of(records: Records, person: Person) -> list[dict[str, Any]]:
    return [
        {"batch": batch_id} | item["row"]
        for batch_id, items in _with_rows_of(records, person.employee_id).items()
        for item in items
        if item["row"]["employee_id"] == person.employee_id
    ]


def _take_out(records: Records, person: Person) -> None:
    for batch_id, items in _with_rows_of(records, person.employee_id).items():
        others = [item for item in items if item["row"]["employee_id"] != person.employee_id]
        records.run("UPDATE batches SET items = ? WHERE id = ?", json.dumps(others), batch_id)


def _change_id(records: Records, old: str, new: str) -> None:
    sql = "UPDATE batches SET items = replace(items, ?1, ?2) WHERE instr(items, ?1)"
    records.run(sql, _as_stored(old), _as_stored(new))


def _with_rows_of(records: Records, employee_id: str) -> dict[int, list[dict[str, Any]]]:
    rows = records.rows("SELECT * FROM batches WHERE instr(items, ?)", _as_stored(employee_id))
    return {row["id"]: json.loads(row["items"]) for row in rows}


def _as_stored(employee_id: str) -> str:
    return f'"employee_id": {json.dumps(employee_id)}'


personal_table(
    "batches",
    about=None,
    export={"batches": _rows_of},
    expire=KEPT,
    purge=_take_out,
    change_id=_change_id,
)

"""Leave and snapshots, to and from their rows."""

import json
import secrets
from dataclasses import fields, replace
from datetime import date
from fractions import Fraction
from functools import lru_cache
from typing import Any

from data.home.records import Records, optional_date, optional_text
from data.language.words import Refusal
from data.leave.balance import Snapshot
from data.leave.request import Day, Leave, Stamp

LEAVE_COLUMNS = (
    "reference", "employee_id", "leave_type", "start", "end", "part", "status", "imported", "days",
    "unentered", "note", "decided_by", "reason", "asked", "waiting_since", "revision",
)  # fmt: skip
SNAPSHOT_COLUMNS = tuple(field.name for field in fields(Snapshot))
_QUOTED = ", ".join(f'"{name}"' for name in LEAVE_COLUMNS)
_fraction = lru_cache(maxsize=4096)(Fraction)

# Leave that was asked for, as opposed to drafts.
REQUESTED = "status NOT IN ('draft', 'discarded', 'expired')"


def select(records: Records, where: str, *values: object) -> list[Leave]:
    sql = f"SELECT id, {_QUOTED} FROM leave WHERE {where} ORDER BY start, id"
    return [_leave(row) for row in records.rows(sql, *values)]


def get(records: Records, leave_id: int) -> Leave:
    for leave in select(records, "id = ?", leave_id):
        return leave
    raise Refusal("That request no longer exists.")


def of_employee(records: Records, employee_id: str) -> list[Leave]:
    return select(records, f"employee_id = ? AND {REQUESTED}", employee_id)


def save(records: Records, leave: Leave) -> Leave:
    if leave.id:
        marks = ", ".join("?" * len(LEAVE_COLUMNS))
        sql = f"UPDATE leave SET ({_QUOTED}) = ({marks}) WHERE id = ?"
        records.run(sql, *leave_row(leave), leave.id)
        return leave
    # Random, so that it cannot be mistaken for an ID from the HR system or from another home.
    leave = replace(leave, reference=leave.reference or f"L-{secrets.token_hex(5).upper()}")
    row = dict(zip(LEAVE_COLUMNS, leave_row(leave), strict=True))
    return replace(leave, id=records.insert("leave", **row))


def change(records: Records, leave: Leave, actor: str, action: str, reason: str = "") -> Leave:
    """Save a change made in the bot, with its audit row."""
    leave = save(records, replace(leave, imported=False))
    detail = f"{leave.reference} {leave.leave_type} {leave.start}..{leave.end} {reason}".strip()
    revision = records.audit(actor, action, leave.employee_id, detail)
    return save(records, replace(leave, revision=revision))


def snapshots(records: Records, where: str, *values: object) -> list[Snapshot]:
    sql = f"SELECT {', '.join(SNAPSHOT_COLUMNS)} FROM snapshots WHERE {where} ORDER BY 1, 2, 3"
    return [
        Snapshot(who, kind, date.fromisoformat(as_of), _amount(total), _amount(used), _amount(left),
                 _amount(carried), optional_date(expires), unit, bool(booked), revision)
        for who, kind, as_of, total, used, left, carried, expires, unit, booked, revision
        in records.rows(sql, *values)
    ]  # fmt: skip


def snapshot_row(s: Snapshot) -> tuple[object, ...]:
    texts = map(optional_text, (s.as_of, s.total, s.used, s.remaining, s.carried_over, s.expires))
    return (s.employee_id, s.leave_type, *texts, s.unit, s.counts_booked, s.revision)


def leave_row(leave: Leave) -> tuple[object, ...]:
    days = [
        (str(d.on), str(d.amount), d.part, d.dropped, d.entered, d.removed, d.listed)
        for d in leave.days
    ]
    return (
        leave.reference,
        leave.employee_id,
        leave.leave_type,
        str(leave.start),
        str(leave.end),
        leave.part,
        leave.status,
        leave.imported,
        json.dumps(days, default=str, separators=(",", ":")),
        any(leave.to_enter(day) or day.to_remove for day in leave.days),
        leave.note,
        leave.decided_by,
        leave.reason,
        json.dumps(leave.asked),
        leave.waiting_since,
        leave.revision,
    )


def _leave(row: tuple[Any, ...]) -> Leave:
    (leave_id, reference, who, kind, start, end, part, status, imported, days, _, note, decided_by,
     reason, asked, waiting_since, revision) = row  # fmt: skip
    days = tuple(
        Day(
            date.fromisoformat(on),
            _fraction(amount),
            half,
            dropped,
            _stamp(had),
            _stamp(lost),
            seen,
        )
        for on, amount, half, dropped, had, lost, seen in json.loads(days)
    )
    return Leave(
        who, kind, date.fromisoformat(start), date.fromisoformat(end), part, status, days, leave_id,
        reference, bool(imported), note, decided_by, reason, tuple(json.loads(asked)),
        waiting_since, revision,
    )  # fmt: skip


def _stamp(stored: tuple[str, int] | None) -> Stamp | None:
    return (date.fromisoformat(stored[0]), stored[1]) if stored else None


def _amount(stored: str | None) -> Fraction | None:
    return None if stored is None else _fraction(stored)

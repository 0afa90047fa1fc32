"""Leave, to and from its rows."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from fractions import Fraction
from functools import lru_cache
from typing import Any

from data import people
from data.home.records import Records, optional_date, optional_text
from data.language.words import Refusal
from data.leave.calendar import Period
from data.leave.day import Day, Stamp
from data.leave.request import NO_EVENT, Event, Leave, Offer, Status
from data.privacy.messages import first_shown_to
from data.privacy.register import Person

_NEVER_SENT = "('draft', 'discarded', 'expired')"
_IN_OFFICE_ON = f"""?2 BETWEEN start AND "end" AND amends IS NULL
    AND employee_id IN (SELECT employee_id FROM employees WHERE {people.office_on("?2")} = ?1)"""
_fraction = lru_cache(maxsize=4096)(Fraction)


def find(records: Records, leave_id: int) -> Leave | None:
    found = _select(records, "id = ?", leave_id)
    return found[0] if found else None


def get(records: Records, leave_id: int) -> Leave:
    if leave := find(records, leave_id):
        return leave
    raise Refusal("That request no longer exists.")


def has_reference(records: Records, reference: str) -> bool:
    return bool(records.value("SELECT 1 FROM leave WHERE reference = ?", reference))


def of_employee(records: Records, employee_id: str) -> list[Leave]:
    """All that they asked for, which leaves out drafts. A change is here only while it waits."""
    where = f"""employee_id = ? AND status NOT IN {_NEVER_SENT}
                AND (amends IS NULL OR status = 'pending')"""
    return _select(records, where, employee_id)


def changes_to(records: Records, leave: Leave) -> list[Leave]:
    where = f"""employee_id = ? AND status NOT IN {_NEVER_SENT}
                AND ? IN (SELECT value FROM json_each(amends))"""
    return _select(records, where, leave.employee_id, leave.id)


def of_everyone(records: Records) -> list[Leave]:
    return _select(records, f"status NOT IN {_NEVER_SENT} AND amends IS NULL")


def approved_between(records: Records, employee_id: str, start: date, end: date) -> list[Leave]:
    where = """employee_id = ? AND status = 'approved' AND start <= ? AND "end" >= ?"""
    return _select(records, where, employee_id, str(end), str(start))


def everyones_between(records: Records, start: date, end: date, *, status: Status) -> list[Leave]:
    where = """status = ? AND start <= ? AND "end" >= ? AND amends IS NULL"""
    return _select(records, where, status, str(end), str(start))


def under(records: Records, manager_id: str, start: date, end: date) -> list[Leave]:
    """What a manager's direct reports have approved or waiting, around these dates."""
    # Each "+" keeps SQLite off that column's index, so that it starts from the few people.
    where = """employee_id IN (SELECT employee_id FROM employees WHERE manager_id = ?)
               AND +status IN ('pending', 'approved') AND +start <= ? AND +"end" >= ?"""
    return _select(records, where, manager_id, str(end), str(start))


def waiting_under(records: Records, manager_id: str) -> list[Leave]:
    where = """NOT imported AND status = 'pending'
               AND employee_id IN (SELECT employee_id FROM employees WHERE manager_id = ?)"""
    return _select(records, where, manager_id)


def with_a_stand_in(records: Records, stand_in: str | None = None) -> list[Leave]:
    """That is not over: with anyone, or with this one."""
    where = """stand_in IS NOT NULL AND "end" >= date(?, '-1 day')
               AND stand_in = coalesce(?, stand_in)"""
    return _select(records, where, str(records.today()), stand_in)


def people_away_between(records: Records, start: date, end: date) -> list[str]:
    """Those whose approved leave spans any of these days, the earliest first."""
    sql = """SELECT employee_id FROM leave WHERE status = 'approved' AND start <= ? AND "end" >= ?
             GROUP BY employee_id ORDER BY min(start), employee_id"""
    return [row["employee_id"] for row in records.rows(sql, str(end), str(start))]


def ids_on(records: Records, office: str, day: date) -> list[int]:
    """An office's leave that spans this day: approved, waiting in the bot, or suspended."""
    sql = f"""SELECT id FROM leave WHERE {_IN_OFFICE_ON}
              AND (status = 'approved' OR status = 'pending' AND NOT imported OR suspended)
              ORDER BY start, id"""
    return [row["id"] for row in records.rows(sql, office, str(day))]


def count_charged_on(records: Records, office: str, day: date, *, but: Sequence[str]) -> int:
    """How many of `ids_on` have this day among their cost, leaving out some types."""
    sql = f"""SELECT count(*) FROM leave WHERE {_IN_OFFICE_ON}
              AND (status = 'approved' OR status = 'pending' AND NOT imported)
              AND leave_type NOT IN (SELECT value FROM json_each(?3))
              AND EXISTS (SELECT 1 FROM json_each(days) WHERE json_extract(value, '$[0]') = ?2
                          AND NOT json_extract(value, '$[3]'))"""
    return int(records.value(sql, office, str(day), json.dumps(but)))


def recounted_since(records: Records, office: str, day: date, *, revision: int) -> list[Leave]:
    """Among an office's leave that spans this day."""
    where = f"""{_IN_OFFICE_ON} AND revision > ?3 AND employee_id IN (
        SELECT employee_id FROM audit
        WHERE id > ?3 AND action IN ('leave_recounted', 'leave_restored'))"""
    return _select(records, where, office, str(day), revision)


def decided_on_behalf(records: Records, manager_id: str, *, by: str) -> list[Leave]:
    where = "NOT imported AND decided_for = ? AND ? IN (decided_by, first_approved_by)"
    return _select(records, where, manager_id, by)


def sent_for_decision(records: Records, among: Sequence[str], *, since: float) -> list[Leave]:
    where = """NOT imported AND asked != '[]' AND waiting_since >= ?
               AND employee_id IN (SELECT value FROM json_each(?))"""
    return _select(records, where, since, json.dumps(among))


def announced_and_not_over(records: Records, among: Sequence[str]) -> list[Leave]:
    where = """NOT imported AND status IN ('approved', 'cancelled') AND "end" >= date(?, '-1 day')
               AND announced IS NOT NULL AND employee_id IN (SELECT value FROM json_each(?))"""
    return _select(records, where, str(records.today()), json.dumps(among))


def expired_drafts(records: Records) -> list[Leave]:
    where = "NOT imported AND status = 'draft' AND waiting_since NOT BETWEEN ? AND ?"
    return _select(records, where, records.drafts_kept_since, records.latest_true_stamp)


def drafted_between(records: Records, earliest: float, latest: float) -> list[Leave]:
    where = "NOT imported AND status = 'draft' AND waiting_since BETWEEN ? AND ?"
    return _select(records, where, earliest, latest)


def all_spanning(records: Records, employee_id: str, day: date) -> list[Leave]:
    """Whatever has become of it, and with their drafts."""
    where = """employee_id = ?1 AND start <= ?2 AND "end" >= ?2"""
    return _select(records, where, employee_id, str(day))


def waiting(records: Records, among: Sequence[str] | None = None) -> list[Leave]:
    """Requests that wait for a decision in the bot: everyone's, or only some people's."""
    where = "NOT imported AND status = 'pending'"
    if among is None:
        return _select(records, where)
    where += " AND employee_id IN (SELECT value FROM json_each(?))"
    return _select(records, where, json.dumps(among))


def open_to_recount(records: Records, among: Sequence[str] | None = None) -> list[Leave]:
    """What a change of calendar or employment could affect: the bot's own leave that is not over,
    or that follows a last day or terms that are new, and leave with suspended days."""
    where = """(suspended OR NOT imported AND (
        status = 'pending' OR status = 'approved' AND ("end" >= date(?, '-1 day') OR EXISTS (
            SELECT 1 FROM employees e WHERE e.employee_id = leave.employee_id
            AND ("end" > e.end_date OR "end" >= e.recount_from)))))"""
    if among is None:
        return _select(records, where, str(records.today()))
    where += " AND employee_id IN (SELECT value FROM json_each(?))"
    return _select(records, where, str(records.today()), json.dumps(among))


def people_asking_for_a_change(records: Records) -> set[str]:
    sql = """SELECT employee_id FROM leave
             WHERE NOT imported AND status = 'pending' AND amends IS NOT NULL"""
    return {row["employee_id"] for row in records.rows(sql)}


def people_around_days_off(records: Records) -> set[str]:
    """Those with leave, not yet over, that spans a day off or has days suspended."""
    sql = """SELECT employee_id FROM leave
             WHERE NOT imported AND status IN ('pending', 'approved', 'cancelled') AND "end" >= ?
             AND (suspended OR EXISTS (SELECT 1 FROM days_off WHERE day BETWEEN start AND "end"))"""
    return {row["employee_id"] for row in records.rows(sql, str(records.today()))}


def unentered(records: Records) -> list[Leave]:
    """Leave with an approval or a cancellation that the HR system does not have yet."""
    return _select(records, "unentered")


def count_unentered(records: Records) -> int:
    return int(records.value("SELECT count(*) FROM leave WHERE unentered"))


def people_with_changes(records: Records) -> set[str]:
    """Those whose leave is more than a copy of the last history file."""
    sql = "SELECT DISTINCT employee_id FROM leave WHERE NOT imported OR status = 'replaced'"
    return {row["employee_id"] for row in records.rows(sql)}


def has_leave_from_the_bot(records: Records, employee_id: str) -> bool:
    sql = "SELECT 1 FROM leave WHERE employee_id = ? AND NOT imported LIMIT 1"
    return bool(records.value(sql, employee_id))


def notes_of(records: Records, person: Person) -> list[dict[str, object]]:
    sql = f"""SELECT reference, status, note, reason, decided_by, first_approved_by, decided_for,
                     logged_by, stand_in, start_time, end_time,
                     json_extract(event, '$[1]') AS event_date, json_extract(event, '$[3]') AS event
              FROM leave
              WHERE employee_id = ? AND NOT imported AND status NOT IN {_NEVER_SENT}"""
    return [dict(row) for row in records.rows(sql, person.employee_id)]


def drafts_of(records: Records, person: Person) -> list[dict[str, object]]:
    """Each with the Slack account that was shown it, as nobody else has seen it."""
    sql = f"""SELECT leave_type, start, "end", status, note,
                     {first_shown_to("leave", "leave.id")} AS account
              FROM leave WHERE employee_id = ? AND status IN {_NEVER_SENT}"""
    return [dict(row) for row in records.rows(sql, person.employee_id)]


def save(records: Records, leave: Leave) -> Leave:
    if leave.id:
        records.update("leave", leave.id, to_row(leave))
        return leave
    # Random, so that it cannot be mistaken for an ID from the HR system or from another home.
    leave = replace(leave, reference=leave.reference or f"L-{secrets.token_hex(5).upper()}")
    return replace(leave, id=records.insert("leave", **to_row(leave)))


def change(records: Records, leave: Leave, actor: str, action: str, reason: str = "") -> Leave:
    """Save a change made in the bot, with its audit row."""
    leave = replace(leave, imported=False)
    if not leave.id:
        leave = save(records, leave)
    detail = f"{leave.reference} {leave.leave_type} {leave.start}..{leave.end} {reason}".strip()
    revision = records.audit(actor, action, leave.employee_id, detail)
    return save(records, replace(leave, revision=revision))


def erase_draft_notes(records: Records, person: Person) -> None:
    sql = f"""UPDATE leave SET note = '', event = NULL
              WHERE employee_id = ? AND status IN {_NEVER_SENT}"""
    records.run(sql, person.employee_id)


def delete_dead_drafts(records: Records) -> None:
    sql = """DELETE FROM leave WHERE NOT imported AND status IN ('expired', 'discarded')
             AND waiting_since < ?"""
    records.run(sql, records.conversations_kept_since)


def delete_all_of(records: Records, employee_id: str) -> list[int]:
    rows = records.rows("DELETE FROM leave WHERE employee_id = ? RETURNING id", employee_id)
    return [row["id"] for row in rows]


def to_row(leave: Leave) -> dict[str, object]:
    """Every column but the ID."""
    days = [_day_to_row(day) for day in leave.days]
    offered = leave.offer.dates if leave.offer else None
    return {
        "reference": leave.reference,
        "employee_id": leave.employee_id,
        "leave_type": leave.leave_type,
        "start": str(leave.start),
        "end": str(leave.end),
        "part": leave.part,
        "status": leave.status,
        "imported": leave.imported,
        "days": json.dumps(days, default=str, separators=(",", ":")),
        "unentered": leave.is_unentered,
        "note": leave.note,
        "decided_by": leave.decided_by,
        "reason": leave.reason,
        "reason_by": leave.reason_by,
        "asked": json.dumps(leave.asked),
        "waiting_since": leave.waiting_since,
        "revision": leave.revision,
        "hours_a_day": optional_text(leave.hours_a_day),
        "resumes_as": leave.resumes_as,
        "suspended": any(day.suspended for day in leave.days),
        "after_last_day": leave.after_last_day,
        "start_time": leave.start_time,
        "end_time": leave.end_time,
        "given_back": _list_to_row(leave.given_back),
        "only_on": _list_to_row(leave.only_on),
        "stand_in": leave.stand_in,
        "stand_in_told": leave.stand_in_told,
        "stand_in_told_it_waits": leave.stand_in_told_it_waits,
        "stand_in_agreed": leave.stand_in_agreed,
        "offered_by": leave.offer and leave.offer.by,
        "offered_dates": offered and _list_to_row([offered.start, offered.end]),
        "passed_up": leave.passed_up,
        "logged_by": leave.logged_by,
        "logged_on": optional_text(leave.logged_on),
        "first_approved_by": leave.first_approved_by,
        "decided_for": leave.decided_for,
        "on_holiday": leave.on_holiday,
        "event": None if leave.event == NO_EVENT else _list_to_row(leave.event),
        "announced": _list_to_row(leave.announced),
        "amends": _list_to_row(leave.amends),
        "is_move": leave.is_move,
    }


def _day_to_row(day: Day) -> tuple[object, ...]:
    amount = str(day.on), str(day.amount), day.part
    state = day.dropped, day.entered, day.removed, day.listed, day.suspended
    if day.was_sick or day.starts is not None or day.added_later:
        return *amount, *state, day.was_sick, day.starts, day.added_later
    return *amount, *state  # The usual day, of which a history has very many.


def _list_to_row(values: Sequence[object]) -> str | None:
    return json.dumps(values, default=str) if values else None


def _list(stored: str | None) -> tuple[Any, ...]:
    return tuple(json.loads(stored)) if stored else ()


def _select(records: Records, where: str, *values: object) -> list[Leave]:
    sql = f"SELECT * FROM leave WHERE {where} ORDER BY start, id"
    return [from_row(row) for row in records.rows(sql, *values)]


def from_row(row: Any) -> Leave:
    return Leave(
        id=row["id"],
        reference=row["reference"],
        employee_id=row["employee_id"],
        leave_type=row["leave_type"],
        start=date.fromisoformat(row["start"]),
        end=date.fromisoformat(row["end"]),
        part=row["part"],
        status=row["status"],
        days=tuple(_day(stored, row) for stored in json.loads(row["days"])),
        imported=bool(row["imported"]),
        note=row["note"],
        decided_by=row["decided_by"],
        reason=row["reason"],
        reason_by=row["reason_by"],
        asked=tuple(json.loads(row["asked"])),
        waiting_since=row["waiting_since"],
        revision=row["revision"],
        hours_a_day=_fraction(row["hours_a_day"]) if row["hours_a_day"] else None,
        resumes_as=row["resumes_as"],
        after_last_day=bool(row["after_last_day"]),
        start_time=row["start_time"],
        end_time=row["end_time"],
        given_back=tuple(map(date.fromisoformat, _list(row["given_back"]))),
        only_on=_list(row["only_on"]),
        stand_in=row["stand_in"],
        stand_in_told=row["stand_in_told"] or "",
        stand_in_told_it_waits=bool(row["stand_in_told_it_waits"]),
        stand_in_agreed=bool(row["stand_in_agreed"]),
        offer=_offer(row) if row["offered_by"] else None,
        passed_up=row["passed_up"] or 0,
        logged_by=row["logged_by"],
        logged_on=optional_date(row["logged_on"]),
        first_approved_by=row["first_approved_by"],
        decided_for=row["decided_for"],
        on_holiday=bool(row["on_holiday"]),
        event=_event(row["event"]) if row["event"] else NO_EVENT,
        announced=_list(row["announced"]),
        amends=_list(row["amends"]),
        is_move=bool(row["is_move"]),
    )


def _offer(row: Any) -> Offer:
    dates = [date.fromisoformat(each) for each in _list(row["offered_dates"])]
    return Offer(row["offered_by"], Period(*dates) if dates else None)


def _day(stored: list[Any], row: Any) -> Day:
    on, amount, part, dropped, entered, removed, listed, *later = stored
    if later:
        suspended = later[0]
    else:
        # In the first format, only the calendar dropped days from the middle of standing leave.
        stands = row["status"] in ("pending", "approved") and row["start"] <= on <= row["end"]
        suspended = dropped and stands and not listed
    was_sick, starts, added_later = later[1:] or (False, None, False)
    return Day(
        on=date.fromisoformat(on),
        amount=_fraction(amount),
        part=part,
        dropped=dropped,
        entered=_stamp(entered),
        removed=_stamp(removed),
        listed=listed,
        suspended=suspended,
        was_sick=was_sick,
        added_later=added_later,
        starts=_fraction(starts) if starts else None,
    )


def _event(stored: str) -> Event:
    is_new, on, until, case = json.loads(stored)
    return Event(is_new, optional_date(on), optional_date(until), case)


def _stamp(stored: tuple[str, int] | None) -> Stamp | None:
    return (date.fromisoformat(stored[0]), stored[1]) if stored else None

"""People's leave and HR's figures: their rows in an export, and when they are erased."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from data import people
from data.home.records import Records, optional_text
from data.language.words import number
from data.leave import snapshots, storage
from data.leave.balance.account import expiry
from data.leave.balance.snapshot import Snapshot
from data.leave.calendar import Calendar
from data.leave.hr_system import batches
from data.leave.loading import Calendars
from data.people.employee import Employee
from data.privacy import messages
from data.privacy.register import KEPT, Person, personal_table

BALANCE_COLUMNS = (
    "employee_id",
    "leave_type",
    "total",
    "used",
    "remaining",
    "carried_over",
    "unit",
    "expires",
    "as_of",
    "counts",
)


def leave_rows(records: Records, employee_id: str | None) -> list[dict[str, Any]]:
    every = (
        storage.of_employee(records, employee_id) if employee_id else storage.of_everyone(records)
    )
    leave = [each for each in every if each.status != "replaced"]
    leave.sort(key=lambda each: (each.start, each.employee_id, each.reference, each.status))
    return [row for each in leave for row in batches.export_rows(each)]


def balance_rows(records: Records, employee_id: str | None) -> list[dict[str, Any]]:
    """The snapshots as they were imported. Today's figures would count the bot's leave twice."""
    if employee_id:
        staff, found = (
            [people.get(records, employee_id)],
            snapshots.of_employee(records, employee_id),
        )
    else:
        staff, found = people.everyone(records), snapshots.of_everyone(records)
    by_id = {person.employee_id: person for person in staff}
    calendars, rows = Calendars(records), []
    for each in found:
        person = by_id[each.employee_id]
        rows += _lots(person, calendars.of(person), each)
    return rows


def _lots(person: Employee, calendar: Calendar, snapshot: Snapshot) -> list[dict[str, Any]]:
    lots = [replace(snapshot, remaining=lot.days, expires=lot.expires) for lot in snapshot.lots]
    return [_balance(person, calendar, each) for each in lots or [snapshot]]


def _balance(person: Employee, calendar: Calendar, snapshot: Snapshot) -> dict[str, Any]:
    office = calendar.office_with(snapshot.leave_type, snapshot.as_of)
    snapshot = snapshot.in_days_of(office.hours_a_day)
    scale = office.hours_a_day if snapshot.unit == "hours" else 1

    def amount(days: Fraction | None) -> float | None:
        return None if days is None else number(days * scale, 9)

    remaining = snapshot.remaining
    expires = expiry(person, calendar, snapshot)
    has_expired = expires is not None and expires < snapshot.as_of
    if has_expired and snapshot.carried_over and snapshot.total:
        # On import, `remaining` is assumed to exclude expired days. This one still has them.
        remaining = None
    return {
        "employee_id": snapshot.employee_id,
        "leave_type": snapshot.leave_type,
        "total": amount(snapshot.total),
        "used": amount(snapshot.used),
        "remaining": amount(remaining),
        "carried_over": amount(snapshot.carried_over),
        "unit": snapshot.unit,
        "expires": optional_text(snapshot.expires),
        "as_of": str(snapshot.as_of),
        "counts": "booked" if snapshot.counts_booked else "taken",
    }


def _purge(records: Records, person: Person) -> None:
    for leave_id in storage.delete_all_of(records, person.employee_id):
        messages.unqueue_cards(records, "leave", leave_id)


personal_table(
    "leave",
    about="employee_id",
    others=[
        "decided_by",
        "first_approved_by",
        "decided_for",
        "logged_by",
        "stand_in",
        "reason_by",
        "offered_by",
    ],
    lists=["asked"],
    export={
        "leave": lambda records, person: leave_rows(records, person.employee_id),
        "leave_notes": storage.notes_of,
        "leave_drafts": storage.drafts_of,
    },
    expire=storage.delete_dead_drafts,
    forget=storage.erase_draft_notes,
    purge=_purge,
)
personal_table(
    "snapshots",
    about="employee_id",
    export={"balances": lambda records, person: balance_rows(records, person.employee_id)},
    expire=KEPT,
    forget=KEPT,
)

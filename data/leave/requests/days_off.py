"""Days on which HR closes an office, such as for a typhoon."""

from datetime import date

from data import people
from data.approvals import drafts
from data.home.records import Records
from data.language.words import Refusal
from data.leave import storage
from data.leave.loading import ledger_of
from data.leave.request import Leave
from data.leave.requests.recount import recounted
from data.people.employee import Employee

Recount = tuple[Leave, Leave]  # Before and after.


def add(records: Records, actor: Employee, office: str, day: date, name: str) -> list[Recount]:
    """Close an office for a day, and give back the leave that fell on it."""
    people.require_hr(records, actor)
    office = records.company.find_office(office)
    drafts.check_range(day, day)
    if not (name := drafts.check_note(name)):
        raise Refusal("Please give a reason.")
    records.run("INSERT OR REPLACE INTO days_off VALUES (?, ?, ?)", office, str(day), name)
    records.audit(actor.employee_id, "day_off_added", None, f"{office} {day} {name}")
    changed = []
    for leave in storage.in_office_on(records, office, day):
        kind = records.company.office(office).leave_type(leave.leave_type)
        if not kind.calendar_days and any(kept.on == day for kept in leave.kept):
            shorter = leave.without([day], for_now=True)
            after = storage.change(records, shorter, actor.employee_id, "leave_recounted", name)
            changed.append((leave, after))
    return changed


def remove(records: Records, actor: Employee, office: str, day: date) -> list[Recount]:
    """Open it again, and bring back the leave that fell on that day."""
    people.require_hr(records, actor)
    office = records.company.find_office(office)
    if not records.run("DELETE FROM days_off WHERE office = ? AND day = ?", office, str(day)):
        raise Refusal("{day} is not a day off that was added here.", day=day)
    records.audit(actor.employee_id, "day_off_removed", None, f"{office} {day}")
    around = storage.suspended(records) + storage.in_office_on(records, office, day)
    changed = []
    for leave in {each.id: each for each in around if each.start <= day <= each.end}.values():
        employee = people.get(records, leave.employee_id)
        if employee.office != office or leave.imported:
            continue
        # As of that day, so that one which has passed is counted again too.
        today = min(day, records.today(office))
        back = recounted(ledger_of(records, employee, today), leave)
        if back.days != leave.days:
            after = storage.change(records, back, actor.employee_id, "leave_recounted")
            changed.append((leave, after))
    return changed


def added(records: Records) -> list[tuple[str, date, str]]:
    """Each with its office and its name, the latest first."""
    rows = records.rows("SELECT office, day, name FROM days_off ORDER BY day DESC, office")
    return [(row["office"], date.fromisoformat(row["day"]), row["name"]) for row in rows]

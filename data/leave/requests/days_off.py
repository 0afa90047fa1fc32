"""Days on which HR closes an office, such as for a typhoon."""

from datetime import date

from data import people
from data.approvals import drafts
from data.home.records import Records
from data.language.words import Refusal
from data.leave import storage
from data.leave.loading import closures, ledger_of
from data.leave.request import Leave
from data.leave.requests.recount import recounted
from data.people.employee import Employee


def add(records: Records, actor: Employee, office: str, day: date, name: str) -> int:
    """Close an office for a day, and give the audit's number. Its leave is then to be recounted."""
    people.require_hr(records, actor)
    drafts.check_range(day, day)
    if not (name := drafts.check_note(name)):
        raise Refusal("Please give a reason.")
    records.run("INSERT OR REPLACE INTO days_off VALUES (?, ?, ?)", office, str(day), name)
    return records.audit(actor.employee_id, "day_off_added", None, f"{office} {day} {name}")


def remove(records: Records, actor: Employee, office: str, day: date) -> int:
    """The reverse of `add`."""
    people.require_hr(records, actor)
    if not records.run("DELETE FROM days_off WHERE office = ? AND day = ?", office, str(day)):
        raise Refusal("{day} is not a day off that was added here.", day=day)
    return records.audit(actor.employee_id, "day_off_removed", None, f"{office} {day}")


def recount(records: Records, actor: Employee, leave: Leave, day: date) -> Leave | None:
    """Give that day back if the office is closed on it now, or else count it again."""
    employee = people.get(records, leave.employee_id)
    if name := closures(records, employee.office_on(day)).get(day, ""):
        kind = records.company.leave_type(employee.office_on(day), leave.leave_type)
        if kind.holidays_count:
            return None  # Whether it is in a whole week is for the job that recounts to say.
        if kind.calendar_days or not leave.holds_days or day not in (x.on for x in leave.kept):
            return None
        after = leave.without([day], for_now=True)
    elif leave.imported:
        return None
    else:
        # As of that day, so that one which has passed is counted again too.
        today = min(day, records.today(employee.office))
        after = recounted(ledger_of(records, employee, today), leave)
    if after.days == leave.days:
        return None
    return storage.change(records, after, actor.employee_id, "leave_recounted", name)


def added(records: Records) -> list[tuple[str, date, str]]:
    """Each with its office and its name, the latest first."""
    rows = records.rows("SELECT office, day, name FROM days_off ORDER BY day DESC, office")
    return [(row["office"], date.fromisoformat(row["day"]), row["name"]) for row in rows]

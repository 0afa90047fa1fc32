"""Dates when leave is hard to spare, or the fewest who must be in. They only ever warn."""

from dataclasses import dataclass
from datetime import date, timedelta

from data import people
from data.approvals import drafts
from data.home import rows
from data.home.records import Records
from data.language.words import Refusal
from data.leave.request import Leave
from data.people.employee import Employee
from data.privacy.register import KEPT, Person, personal_table

LONGEST_NAME = 100
MOST_EACH = 20  # For one team, one office or the company.


@dataclass(frozen=True, kw_only=True)
class Busy:
    marked_by: str
    manager_id: str | None = None  # With no office either, it is for the whole company.
    office: str | None = None
    start: date
    end: date | None = None  # Only `fewest` can go on with no end.
    fewest: int | None = None  # Of that manager's direct reports. Without it, any leave is warned.
    name: str = ""
    id: int = 0

    def __contains__(self, day: date) -> bool:
        return self.start <= day <= (self.end or date.max)


def may_change(records: Records, person: Employee, busy: Busy) -> bool:
    return busy.manager_id == person.employee_id or people.is_hr(records, person)


def mark(records: Records, actor: Employee, busy: Busy) -> int:
    if not may_change(records, actor, busy):
        raise Refusal("Only HR can do that.")
    drafts.check_range(busy.start, busy.end or busy.start, timedelta(days=366))
    if busy.end and busy.end < records.today(actor.office):
        raise Refusal("Those dates have passed. Check the year.")
    if len(busy.name) > LONGEST_NAME:
        raise Refusal("Please keep this under {n} characters.", n=LONGEST_NAME)
    others = _select(records, "manager_id IS ? AND office IS ?", busy.manager_id, busy.office)
    if len(others) >= MOST_EACH:
        raise Refusal("There are {n} of these already. Remove one first.", n=MOST_EACH)
    records.audit(actor.employee_id, "busy_marked", busy.manager_id, _dates(busy))
    return rows.insert(records, "busy_periods", busy)


def remove(records: Records, actor: Employee, busy_id: int) -> None:
    busy = get(records, busy_id)
    if not may_change(records, actor, busy):
        raise Refusal("Only HR can do that.")
    records.audit(actor.employee_id, "busy_removed", busy.manager_id, _dates(busy))
    records.run("DELETE FROM busy_periods WHERE id = ?", busy_id)


def get(records: Records, busy_id: int) -> Busy:
    if found := _select(records, "id = ?", busy_id):
        return found[0]
    raise Refusal("This busy period has ended, or was removed.")


def kept_by(records: Records, person: Employee) -> list[Busy]:
    """Their team's, and for HR those that are not a manager's own."""
    where = "manager_id = ?1 OR (?2 AND marked_by IS NOT manager_id)"
    return _select(records, where, person.employee_id, people.is_hr(records, person))


def during(records: Records, requester: Employee, leave: Leave) -> list[Busy]:
    """Those that a request runs into. A manager's dates hold for everyone under them."""
    where = """start <= ? AND coalesce("end", '9999') >= ?"""
    found = _select(records, where, str(leave.end), str(leave.start))
    if not found:
        return []
    above = [x.employee_id for x in people.with_those_above(records, requester.manager_id)]

    def applies(busy: Busy) -> bool:
        if busy.manager_id is None:
            return busy.office in (None, requester.office_on(leave.start))
        return busy.manager_id in ([requester.manager_id] if busy.fewest else above)

    return [x for x in found if applies(x) and any(day.on in x for day in leave.kept)]


def _dates(busy: Busy) -> str:
    return f"{busy.start}..{busy.end or ''}"


def _select(records: Records, where: str, *values: object) -> list[Busy]:
    sql = f"SELECT * FROM busy_periods WHERE {where} ORDER BY start, id"
    return rows.select(records, Busy, sql, *values)


def _held_on(records: Records, person: Person) -> list[dict[str, object]]:
    sql = """SELECT start, "end", fewest, name FROM busy_periods
             WHERE ? IN (manager_id, marked_by)"""
    return [dict(row) for row in records.rows(sql, person.employee_id)]


def _expire(records: Records) -> None:
    sql = """DELETE FROM busy_periods WHERE "end" < date(?, '-1 day')"""
    records.run(sql, str(records.today()))


personal_table(
    "busy_periods",
    about="manager_id",
    others=["marked_by"],
    export={"busy_periods": _held_on},
    expire=_expire,
    forget=KEPT,
)

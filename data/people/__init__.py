"""Looking people up, and what they are to each other."""

import json
from collections.abc import Collection
from datetime import date
from fractions import Fraction

from data.home.company import NO_OFFICE
from data.home.records import Records, optional_text
from data.home.rows import select
from data.language.words import FORMER_EMPLOYEE, Refusal, number
from data.people import access, admins
from data.people.employee import Employee
from data.privacy.register import FORMER, KEPT, Person, personal_table

# What a staff list says of someone. The other fields are hrbot's own bookkeeping.
COLUMNS = (
    "employee_id",
    "name",
    "email",
    "office",
    "hire_date",
    "department",
    "manager_id",
    "end_date",
    "work_days",
    "slack_user_id",
    "annual_days",
)

_AS_TEXT = (
    "hire_date",
    "end_date",
    "annual_days",
    "returned_on",
    "known_since",
    "end_date_set_on",
    "joined_after",
    "recount_from",
)
_AS_LISTS = ("earlier_weeks", "earlier_offices", "earlier_allowances", "earlier_spells")

MOST_NOTED = 5000  # Noting more people as changed would hold the lock too long.

_PURGED = Employee(
    employee_id=FORMER,
    name=FORMER_EMPLOYEE,
    email="",
    office=NO_OFFICE,
    hire_date=date.min,
    has_record=False,
)


def office_on(day: str) -> str:
    """SQL for an employee's office on the day that this parameter holds."""
    return f"""CASE WHEN earlier_offices IS NULL THEN office ELSE coalesce(
        (SELECT json_extract(value, '$[1]') FROM json_each(earlier_offices)
         WHERE json_extract(value, '$[0]') >= {day} ORDER BY key), office) END"""


def count(records: Records) -> int:
    return int(records.value("SELECT count(*) FROM employees"))


def everyone(records: Records) -> list[Employee]:
    """Leavers too."""
    return _select(records, "true")


def names_and_offices(records: Records) -> dict[str, tuple[str, str]]:
    """By ID, leavers too. Far quicker than reading everyone's record."""
    rows = records.rows("SELECT employee_id, name, office FROM employees")
    return {employee_id: (name, office) for employee_id, name, office in rows}


def current(records: Records) -> list[Employee]:
    return [person for person in everyone(records) if is_current(records, person)]


def current_among(records: Records, employee_ids: Collection[str]) -> list[Employee]:
    where = "employee_id IN (SELECT value FROM json_each(?))"
    found = _select(records, where, json.dumps(list(employee_ids)))
    return [person for person in found if is_current(records, person)]


def leaving_between(records: Records, start: date, end: date) -> list[Employee]:
    return _select(records, "end_date BETWEEN ? AND ?", str(start), str(end))


def find(records: Records, employee_id: str | None) -> Employee | None:
    """An employee or, by the ID that they acted under, an admin who had no record or someone
    who has been purged."""
    if found := _select(records, "employee_id = ?", employee_id):
        return found[0]
    if employee_id and employee_id.startswith(admins.PREFIX):
        return _admin(records, employee_id.removeprefix(admins.PREFIX))
    return _PURGED if employee_id == FORMER else None


def count_under(records: Records, manager_id: str) -> int:
    """Their direct reports who have not left."""
    sql = "SELECT count(*) FROM employees WHERE manager_id = ? AND coalesce(end_date, '9') >= ?"
    return int(records.value(sql, manager_id, str(records.today())))


def any_imported(records: Records) -> bool:
    return bool(records.value("SELECT 1 FROM employees LIMIT 1"))


def by_slack_id(records: Records, slack_user_id: str | None) -> Employee | None:
    found = _select(records, "slack_user_id = ?", slack_user_id)
    return found[0] if found else None


def with_address(records: Records, email: str) -> list[Employee]:
    return _select(records, "email = ?", email)


def first_with_no_end_date(records: Records) -> Employee | None:
    sql = "SELECT min(employee_id) FROM employees WHERE end_date IS NULL"
    return find(records, records.value(sql))


def not_in_slack(records: Records) -> list[Employee]:
    """Current employees who are matched to no Slack account."""
    where = "slack_user_id IS NULL AND (end_date IS NULL OR end_date >= ?)"
    return _select(records, where, str(records.today()))


def ids_in(records: Records, offices: list[str]) -> set[str]:
    """Leavers too, and those who have moved or are to."""
    sql = """SELECT DISTINCT employee_id FROM employees, json_each(?) AS wanted
             WHERE office = wanted.value OR instr(earlier_offices, json_quote(wanted.value))"""
    return {row["employee_id"] for row in records.rows(sql, json.dumps(offices))}


def anyone_in(records: Records, office: str) -> bool:
    """Now or at any time."""
    sql = """SELECT 1 FROM employees
             WHERE office = ?1 OR instr(earlier_offices, json_quote(?1)) LIMIT 1"""
    return bool(records.value(sql, office))


def hired_after(records: Records, day: date) -> list[str]:
    """Those who are not yet known to have joined after some balances."""
    sql = """SELECT employee_id FROM employees
             WHERE hire_date > ? AND (joined_after IS NULL OR joined_after >= hire_date)"""
    return [row["employee_id"] for row in records.rows(sql, str(day))]


def to_recount(records: Records, among: Collection[str]) -> dict[str, int]:
    """Those whose terms have changed, each with the number of the import that did it."""
    sql = """SELECT employee_id, revision FROM employees WHERE recount_from IS NOT NULL
             AND employee_id IN (SELECT value FROM json_each(?))"""
    return dict(records.rows(sql, json.dumps(list(among))))


def mark_recounted(records: Records, employee_id: str, revision: int) -> None:
    """Unless another import has changed them since."""
    sql = "UPDATE employees SET recount_from = NULL WHERE employee_id = ? AND revision IS ?"
    records.run(sql, employee_id, revision)


def note_imported(records: Records, employee_ids: Collection[object], revision: int) -> None:
    """An import has one row in the audit, however many people it changes."""
    if len(employee_ids) > MOST_NOTED:
        records.mark_changed("everyone")
        return
    sql = "UPDATE employees SET revision = ? WHERE employee_id IN (SELECT value FROM json_each(?))"
    records.run(sql, revision, json.dumps(list(employee_ids)))


def changed_since(records: Records, revision: int) -> set[str]:
    """Those whose record or leave has changed, by an import or in the bot."""
    imported = records.rows("SELECT employee_id FROM employees WHERE revision > ?", revision)
    audited = {each for each in records.audited_since(revision) if each}
    return audited | {row["employee_id"] for row in imported}


def offices_in_use(records: Records) -> list[str]:
    return [row["office"] for row in records.rows("SELECT DISTINCT office FROM employees")]


def get(records: Records, employee_id: str) -> Employee:
    if employee := find(records, employee_id):
        return employee
    raise Refusal('No employee "{id}". Import employees first, or correct the ID.', id=employee_id)


def get_current(records: Records, employee_id: str) -> Employee:
    employee = get(records, employee_id)
    if not is_current(records, employee):
        raise Refusal("Employee {id} has left the company.", id=employee_id)
    return employee


def is_current(records: Records, employee: Employee) -> bool:
    if not employee.has_record:
        return employee.slack_user_id in admins.active(records)
    if employee.end_date is None:
        return True
    office = employee.office if employee.office in records.company.offices else None
    return not employee.has_left(records.today(office))


def has_access(records: Records, employee: Employee) -> bool:
    """Whether they may use the bot: they have not left, and HR has not shut them out."""
    return is_current(records, employee) and access.ended_on(records, employee) is None


def is_reachable(records: Records, employee: Employee) -> bool:
    """Whether a message can get to them. Someone not looked up yet counts as in Slack."""
    if not has_access(records, employee):
        return False
    sql = "SELECT is_member FROM slack_accounts WHERE slack_user_id = ?"
    is_member = records.value(sql, employee.slack_user_id)
    if is_member is None:
        return not is_slack_listed(records)
    return bool(is_member)


def is_slack_listed(records: Records) -> bool:
    """Whether Slack's list of members has been read to its end."""
    sql = (
        "SELECT EXISTS (SELECT 1 FROM slack_accounts) AND NOT EXISTS (SELECT 1 FROM first_listing)"
    )
    return bool(records.value(sql))


def gets_messages(records: Records, employee: Employee) -> bool:
    """Whether a message sent now would arrive, for what is only said once."""
    return employee.slack_user_id is not None and is_reachable(records, employee)


def manager_of(records: Records, employee: Employee) -> Employee | None:
    manager = find(records, employee.manager_id)
    if manager and manager.employee_id != employee.employee_id and is_current(records, manager):
        return manager
    return None


def reports_of(records: Records, manager: Employee) -> list[Employee]:
    reports = listed_under(records, manager.employee_id)
    return [report for report in reports if is_current(records, report)]


def listed_under(records: Records, manager_id: str) -> list[Employee]:
    """Everyone whose record names this manager, leavers too."""
    return _select(records, "manager_id = ?1 AND employee_id != ?1", manager_id)


def ids_two_down(records: Records, manager: Employee) -> list[str]:
    """Their reports, and those people's reports: all whose requests can come to them."""
    sql = """SELECT employee_id FROM employees WHERE manager_id = ?1
             UNION SELECT employee_id FROM employees
                   WHERE manager_id IN (SELECT employee_id FROM employees WHERE manager_id = ?1)"""
    return [row["employee_id"] for row in records.rows(sql, manager.employee_id)]


def ids_under(records: Records, manager: Employee) -> set[str]:
    """Current employees at any depth. UNION ends a reporting line that loops."""
    sql = """WITH RECURSIVE under (id, last_day) AS (
                 SELECT ?1, NULL
                 UNION SELECT employee_id, end_date FROM employees JOIN under ON manager_id = id)
             SELECT id FROM under WHERE id != ?1 AND (last_day IS NULL OR last_day >= ?2)"""
    today = str(records.today(manager.office))
    return {row["id"] for row in records.rows(sql, manager.employee_id, today)}


def with_those_above(records: Records, employee_id: str | None) -> list[Employee]:
    """That person, their manager, and so on to the top. Leavers too."""
    where = """employee_id IN (WITH RECURSIVE above (id) AS (
        SELECT ? UNION SELECT manager_id FROM employees JOIN above ON employee_id = id)
        SELECT id FROM above)"""
    return _select(records, where, employee_id)


def team_of(records: Records, employee: Employee) -> list[Employee]:
    """Their manager, that manager's other reports, and their own reports."""
    manager = manager_of(records, employee)
    around = [manager, *reports_of(records, manager)] if manager else []
    around += reports_of(records, employee)
    team = {person.employee_id: person for person in around}
    team.pop(employee.employee_id, None)
    return list(team.values())


def role_holder(records: Records, employee_id: str) -> Employee | None:
    """The person whom company.toml names for a role, if they may still hold it."""
    person = find(records, employee_id)
    if person is None or person.employee_id != employee_id or not person.has_record:
        return None
    return person if has_access(records, person) and not person.roles_lapsed else None


def hr_people(records: Records) -> list[Employee]:
    """Those whom company.toml names, and then the admins."""
    found = [role_holder(records, name) for name in records.company.hr.people]
    found += [_admin(records, slack_user_id) for slack_user_id in admins.active(records)]
    return list(dict.fromkeys(person for person in found if person and has_access(records, person)))


def reachable_hr(records: Records) -> list[Employee]:
    return [person for person in hr_people(records) if is_reachable(records, person)]


def is_hr(records: Records, employee: Employee) -> bool:
    if employee.slack_user_id in admins.active(records):
        return has_access(records, employee)
    named = employee.employee_id in records.company.hr.people
    return named and role_holder(records, employee.employee_id) is not None


def require_hr(records: Records, employee: Employee) -> None:
    if not is_hr(records, employee):
        raise Refusal("Only HR can do that.")


def to_row(employee: Employee) -> dict[str, object]:
    row = {column: getattr(employee, column) for column in (*COLUMNS, "roles_lapsed")}
    row["office"] = employee.latest_office
    for column in _AS_TEXT:
        row[column] = optional_text(getattr(employee, column))
    for column in _AS_LISTS:
        earlier = getattr(employee, column)
        row[column] = json.dumps(earlier, default=str) if earlier else None
    return row


def export_row(employee: Employee) -> dict[str, object]:
    row = to_row(employee) | {
        "office": employee.office,
        "annual_days": _figure(employee.annual_days),
    }
    return {column: row[column] for column in COLUMNS}


def _admin(records: Records, slack_user_id: str) -> Employee | None:
    stand_in = admins.stand_in(records, slack_user_id)
    return stand_in and (by_slack_id(records, slack_user_id) or stand_in)


def _select(records: Records, where: str, *values: object) -> list[Employee]:
    sql = f"SELECT * FROM employees WHERE {where} ORDER BY employee_id"
    return [
        each.in_todays_office(records.today(each.office)) if each.earlier_offices else each
        for each in select(records, Employee, sql, *values)
    ]


def _record_of(records: Records, person: Person) -> list[dict[str, object]]:
    return [export_row(get(records, person.employee_id))]


def _earlier_weeks_of(records: Records, person: Person) -> list[dict[str, object]]:
    weeks = get(records, person.employee_id).earlier_weeks
    return [{"until": str(until), "work_days": work_days} for until, work_days in weeks]


def _earlier_terms_of(records: Records, person: Person) -> list[dict[str, object]]:
    employee = get(records, person.employee_id)
    blank = dict.fromkeys(("until", "office", "annual_days", "hire_date"))
    rows: list[dict[str, object]] = []
    for until, office in employee.earlier_offices:
        rows.append(blank | {"until": str(until), "office": office})
    for until, days in employee.earlier_allowances:
        rows.append(blank | {"until": str(until), "annual_days": _figure(days)})
    for spell in employee.earlier_spells:
        rows.append(blank | {"until": str(spell.last_day), "hire_date": str(spell.first_day)})
    return rows


def _figure(days: Fraction | None) -> float | None:
    return None if days is None else number(days)


def _purge(records: Records, person: Person) -> None:
    records.run("UPDATE employees SET manager_id = NULL WHERE manager_id = ?", person.employee_id)
    records.run("DELETE FROM employees WHERE employee_id = ?", person.employee_id)


personal_table(
    "employees",
    about="employee_id",
    others=["manager_id"],
    export={
        "employees": _record_of,
        "earlier_working_weeks": _earlier_weeks_of,
        "earlier_terms": _earlier_terms_of,
    },
    expire=KEPT,  # Until `leavers` purges them.
    forget=KEPT,
    purge=_purge,
)

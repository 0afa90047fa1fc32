"""Looking people up, and what they are to each other."""

from dataclasses import fields
from datetime import date

from data.home.records import Records, optional_date
from data.language.words import Refusal
from data.people.employee import Employee

COLUMNS = tuple(field.name for field in fields(Employee))


def select(records: Records, where: str = "true", *values: object) -> list[Employee]:
    sql = f"SELECT {', '.join(COLUMNS)} FROM employees WHERE {where} ORDER BY employee_id"
    return [
        Employee(i, name, email, office, date.fromisoformat(hired), department, manager,
                 optional_date(ended), week, slack, bool(lapsed))
        for i, name, email, office, hired, department, manager, ended, week, slack, lapsed
        in records.rows(sql, *values)
    ]  # fmt: skip


def find(records: Records, employee_id: str | None) -> Employee | None:
    return next(iter(select(records, "employee_id = ?", employee_id)), None)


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
    if employee.end_date is None:
        return True
    office = employee.office if employee.office in records.company.offices else None
    return not employee.has_left(records.today(office))


def is_reachable(records: Records, employee: Employee) -> bool:
    """Whether a message can get to them. Until Slack is connected, everyone counts as in it."""
    if not is_current(records, employee):
        return False
    sql = "SELECT is_member FROM slack_accounts WHERE slack_user_id = ?"
    is_member = records.value(sql, employee.slack_user_id)
    if is_member is None:
        return not records.value("SELECT 1 FROM slack_accounts LIMIT 1")
    return bool(is_member)


def manager_of(records: Records, employee: Employee) -> Employee | None:
    manager = find(records, employee.manager_id)
    if manager and manager.employee_id != employee.employee_id and is_current(records, manager):
        return manager
    return None


def reports_of(records: Records, manager: Employee) -> list[Employee]:
    reports = select(records, "manager_id = ?1 AND employee_id != ?1", manager.employee_id)
    return [report for report in reports if is_current(records, report)]


def team_of(records: Records, employee: Employee) -> list[Employee]:
    """Their manager, that manager's other reports, and their own reports."""
    manager = manager_of(records, employee)
    around = [manager, *reports_of(records, manager)] if manager else []
    team = {person.employee_id: person for person in around + reports_of(records, employee)}
    team.pop(employee.employee_id, None)
    return list(team.values())


def role_holder(records: Records, employee_id: str) -> Employee | None:
    """The person whom company.toml names for a role, if they may still hold it."""
    person = find(records, employee_id)
    return person if person and is_current(records, person) and not person.roles_lapsed else None


def hr_people(records: Records) -> list[Employee]:
    named = dict.fromkeys(records.company.hr.people)
    return [person for name in named if (person := role_holder(records, name))]


def is_hr(records: Records, employee: Employee) -> bool:
    named = employee.employee_id in records.company.hr.people
    return named and role_holder(records, employee.employee_id) is not None


def require_hr(records: Records, employee: Employee) -> None:
    if not is_hr(records, employee):
        raise Refusal("Only HR can do that.")

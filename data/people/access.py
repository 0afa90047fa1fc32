"""Shutting someone out of the bot at once, and letting them back in. Their employment, leave and
balances are not touched."""

from datetime import date

from data.home.records import Records, optional_date, optional_text
from data.language.words import Refusal
from data.people.employee import Employee
from data.privacy.register import KEPT, Person, personal_table


def ended_on(records: Records, employee: Person) -> date | None:
    sql = "SELECT ended_on FROM ended_access WHERE employee_id = ?"
    return optional_date(records.value(sql, employee.employee_id))


def end(records: Records, employee: Employee, actor: str) -> None:
    today = str(records.today(employee.office))
    sql = "INSERT OR IGNORE INTO ended_access VALUES (?, ?)"
    if not records.run(sql, employee.employee_id, today):
        raise Refusal("{name}'s access has been ended already.", name=employee.name)
    records.audit(actor, "access_ended", employee.employee_id)
    records.mark_changed("slack_links")


def restore(records: Records, employee: Employee, actor: str) -> None:
    if not records.run("DELETE FROM ended_access WHERE employee_id = ?", employee.employee_id):
        raise Refusal("{name}'s access has been restored already.", name=employee.name)
    records.audit(actor, "access_restored", employee.employee_id)
    records.mark_changed("slack_links")


def _held_on(records: Records, person: Person) -> str | None:
    return optional_text(ended_on(records, person))


personal_table(
    "ended_access",
    about="employee_id",
    export={"access_ended_on": _held_on},
    expire=KEPT,
    forget=KEPT,
)

"""Erasing a leaver's records, once the company need no longer keep them."""

from datetime import date, timedelta

from data import people
from data.home.records import Records
from data.language.words import Refusal
from data.people import reused_ids
from data.people.employee import Employee
from data.privacy import every_table

TO_CORRECT = timedelta(days=31)  # A last day that is taken back within this was a mistake.


def kept_until(records: Records, person: Employee) -> date | None:
    """None if they have no last day, or the company has set no `record_years`."""
    years, last_day = records.company.data.record_years, person.end_date
    if years is None or last_day is None or last_day.year + years > date.max.year:
        return None
    return last_day.replace(year=last_day.year + years, day=1) + timedelta(last_day.day - 1)


def is_time_up(records: Records, person: Employee) -> bool:
    until = kept_until(records, person)
    return until is not None and until < records.today(person.office)


def time_is_up(records: Records) -> list[Employee]:
    everyone = people.leaving_between(records, date.min, records.today())
    return [person for person in everyone if is_time_up(records, person)]


def may_be_a_mistake(records: Records, person: Employee) -> bool:
    """A wrong last day must not erase someone before anyone can notice."""
    return records.today(person.office) <= may_be_corrected_until(person)


def may_be_corrected_until(person: Employee) -> date:
    return (person.end_date_set_on or date.min) + TO_CORRECT


def get(records: Records, employee_id: str) -> Employee:
    person = people.get(records, employee_id)
    if not person.has_record or people.is_current(records, person):
        raise Refusal("{name} has not left, so their records stay.", name=person.name)
    return person


def purge(records: Records, employee_id: str, actor: str) -> None:
    """An open case stays, without their name, until it is closed."""
    every_table.purge(records, get(records, employee_id))
    reused_ids.note(records, reused_id=employee_id, former_id=employee_id)
    records.audit(actor, "leaver_purged", None, employee_id)
    records.mark_changed("imports")

"""What HR has confirmed while setting up: each office's rules, and that no leave was taken."""

from collections.abc import Iterable

from data import people
from data.home.records import Records
from data.imports import freshness
from data.language.words import Refusal
from data.people import launch, told
from data.people.employee import Employee

_TOPIC = "getting_started"


def lacking(records: Records) -> list[str]:
    """The offices still to confirm. A launched home that has its staff is not asked."""
    if launch.is_launched(records) and (
        people.any_imported(records) or told.was_told(records, _TOPIC, "offices")
    ):
        return []
    return [x for x in records.company.offices if not told.was_told(records, _TOPIC, f"office {x}")]


def confirm(records: Records, actor: Employee, office: str) -> None:
    records.company.office(office)
    if told.is_news(records, _TOPIC, f"office {office}", "confirmed"):
        records.audit(actor.employee_id, "office_confirmed", None, office)


def forget(records: Records, offices: Iterable[str]) -> None:
    """An office that is added under the name of a removed one has other rules."""
    for office in offices:
        told.take_back(records, _TOPIC, f"office {office}")


def knows_what_was_taken(records: Records) -> bool:
    """With no HR system: HR has sent figures or a history of leave, or said that there is none."""
    has_a_file = freshness.has_balances(records) or freshness.has_history(records)
    return has_a_file or told.was_told(records, _TOPIC, "nothing taken")


def waits_for_what_was_taken(records: Records) -> bool:
    """Until then, every balance is too high."""
    if launch.is_launched(records) or records.company.has_an_hr_system:
        return False
    return not knows_what_was_taken(records)


def confirm_nothing_taken(records: Records, actor: Employee) -> None:
    if not people.any_imported(records):
        raise Refusal("Send me the staff list first.")
    if told.is_news(records, _TOPIC, "nothing taken", "confirmed"):
        records.audit(actor.employee_id, "nothing_taken_confirmed", None)

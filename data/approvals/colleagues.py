"""Who can be named to act for someone: as their stand-in, or as their delegate."""

from data import people
from data.home.records import Records
from data.language.words import Refusal
from data.people.employee import Employee


def to_act_for(records: Records, person: Employee, colleague: Employee) -> str:
    """The colleague's ID, if they can."""
    if colleague.employee_id == person.employee_id:
        raise Refusal("Choose a colleague other than yourself.")
    if not colleague.has_record or not people.is_reachable(records, colleague):
        raise Refusal("I cannot reach {name} in Slack. Choose someone else.", name=colleague.name)
    return colleague.employee_id

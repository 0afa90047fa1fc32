"""What no change to the settings may do, whether it is a Save or an Undo."""

from dataclasses import replace

from data import people
from data.home.company import Company
from data.home.records import Records
from data.language.words import Refusal, listed
from data.leave import storage
from data.people import relinks
from data.people.employee import Employee


def check(records: Records, new: Company, actor: Employee) -> None:
    _keep_offices_in_use(records, new)
    _keep_leave_types_in_use(records, new)
    _keep_the_actor_in_hr(records, new, actor)
    _name_no_contact_with_a_spare_account(records, new, actor)
    _add_no_web_address(records, new)


def _add_no_web_address(records: Records, new: Company) -> None:
    """The bot would fetch it from inside the company's network."""
    known = {source.place for source in records.company.handbook.sources}
    added = {source.place for source in new.handbook.sources} - known
    if any(kind == "web" for kind, _ in added):
        raise Refusal("Only whoever runs hrbot can add a web address.")


def _keep_offices_in_use(records: Records, new: Company) -> None:
    for key in sorted(records.company.offices.keys() - new.offices.keys()):
        if staff := [x for x in people.current(records) if key in (x.office, x.moving_to)]:
            raise Refusal(
                "{office} cannot be removed while people work there: {names}. "
                "Move them to another office in the staff list first.",
                office=records.company.office(key).names,
                names=listed([person.name for person in staff], 5),
            )


def _keep_leave_types_in_use(records: Records, new: Company) -> None:
    removed = {
        (key, leave_type)
        for key, office in records.company.offices.items()
        if key in new.offices
        for leave_type in office.leave_types.keys() - new.offices[key].leave_types.keys()
    }
    if not removed:
        return
    for leave in storage.open_to_recount(records):
        person = people.get(records, leave.employee_id)
        is_open = leave.status == "pending" or leave.end >= records.today(person.office)
        if leave.holds_days and is_open and (person.office, leave.leave_type) in removed:
            raise Refusal(
                "{type} cannot be removed while {name} has it booked or waiting. "
                "Cancel that leave first, or wait until it is over.",
                type=records.company.leave_type(person.office, leave.leave_type).names,
                name=person.name,
            )


def _keep_the_actor_in_hr(records: Records, new: Company, actor: Employee) -> None:
    """So someone is always left, and can finish or undo what they began."""
    if not people.is_hr(replace(records, company=new), actor):
        raise Refusal("That would take you out of HR. Please ask someone else in HR to do it.")


def _name_no_contact_with_a_spare_account(records: Records, new: Company, actor: Employee) -> None:
    for employee_id in sorted(new.contacts - records.company.contacts):
        person = people.find(records, employee_id)
        if person and relinks.was_moved_by(records, person, actor):
            raise Refusal(
                "You changed {name}'s Slack account, so someone else in HR must name them as a "
                "contact.",
                name=person.name,
            )

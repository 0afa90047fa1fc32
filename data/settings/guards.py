"""What no change to the settings may do, whether it is a Save or an Undo."""

from dataclasses import replace

from data import people
from data.home.company import Company
from data.home.records import Records
from data.language.words import Refusal, listed
from data.leave import storage


def check(records: Records, new: Company) -> None:
    _keep_offices_in_use(records, new)
    _keep_leave_types_in_use(records, new)
    _keep_someone_in_hr(records, new)


def _keep_offices_in_use(records: Records, new: Company) -> None:
    for key in sorted(records.company.offices.keys() - new.offices.keys()):
        if staff := [person for person in people.current(records) if person.office == key]:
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


def _keep_someone_in_hr(records: Records, new: Company) -> None:
    hr = people.hr_people(replace(records, company=new))
    if new.hr != records.company.hr and not any(people.is_reachable(records, each) for each in hr):
        raise Refusal("That would leave nobody in HR. Add someone else first.")

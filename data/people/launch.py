"""A new home is quiet until HR launches it: who may be told meanwhile, and what waits."""

import json
from dataclasses import dataclass

from data import people
from data.home.records import Records
from data.language.words import Said, Text, in_each_language
from data.people import notices, told
from data.people.employee import Employee
from data.people.notices import StoredNotice

CHANGED_LEAVE = Text("changes to leave")
WAITING_REQUESTS = Text("requests that wait for their decision")

_TOPIC = "held"


@dataclass(frozen=True, kw_only=True)
class Held:
    about: Said
    people: int


def is_launched(records: Records) -> bool:
    return records.company.launched


def must_wait(records: Records, person: Employee) -> bool:
    """Whether a job may not write to them yet."""
    if is_launched(records):
        return False
    return people.is_reachable(records, person) and not people.is_hr(records, person)


def holds(records: Records, stored: StoredNotice) -> bool:
    """Whether it waits for the launch. One that followed from a message or a click does not."""
    if is_launched(records) or stored.for_hr or stored.account or stored.was_held:
        return False
    person = people.find(records, stored.employee_id)
    return person is not None and must_wait(records, person)


def note_held(records: Records, job: str, about: Text, count: int) -> None:
    """To how many people a job would have written."""
    if count:
        what = json.dumps({"about": in_each_language(about), "people": count})
        told.is_news(records, _TOPIC, job, what)
    else:
        told.take_back(records, _TOPIC, job)


def held(records: Records) -> list[Held]:
    """What a launch would send now, the most widely sent first."""
    found = [Held(**json.loads(each)) for each in told.about(records, _TOPIC).values()]
    readers = {each.employee_id for each in notices.waiting(records) if holds(records, each)}
    if readers:
        found.append(Held(about=in_each_language(CHANGED_LEAVE), people=len(readers)))
    return sorted(found, key=lambda each: -each.people)

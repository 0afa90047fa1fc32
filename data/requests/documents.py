"""The document, such as a fit note, that a leave type asks for after so many days in a row.

It is a request that hrbot opens for the employee, and that HR marks as done.
"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from data import people
from data.approvals import deciders
from data.home.records import Records
from data.language.words import Text, in_a_sentence, in_each_language
from data.leave import storage
from data.leave.calendar import DAY
from data.leave.day import total
from data.leave.loading import calendar_of
from data.leave.spells import spells
from data.people.employee import Employee
from data.requests.storage import Request, standing

# Nobody is asked about leave that ended longer ago, as when HR first turns the rule on.
ASKED_FOR = 14 * DAY


def any_type_asks(records: Records) -> bool:
    kinds = (x for office in records.company.offices.values() for x in office.leave_types.values())
    return any(kind.document_after_days is not None for kind in kinds)


def people_concerned(records: Records) -> set[str]:
    """The IDs of those who owe a document, or whose leave may need one."""
    sql = "SELECT employee_id FROM requests WHERE status = 'waiting' AND does = 'document'"
    found = {row["employee_id"] for row in records.rows(sql)}
    if any_type_asks(records):
        found.update(storage.people_away_between(records, records.today() - ASKED_FOR, date.max))
    return found


def to_save(records: Records, employee_id: str) -> list[Request]:
    """Those that are new, have other dates, or are no longer needed."""
    person = people.get(records, employee_id)
    if not (people.is_current(records, person) and deciders.hr_decides(records, person).people):
        return []
    known = standing(records, employee_id, "document")
    needed = list(_needed(records, person))
    since = records.today(person.office) - ASKED_FOR
    found = []
    for request in needed:
        is_known = any(each.kind == request.kind and each.overlaps(request) for each in known)
        _, last_day = request.dates
        if last_day >= since and not is_known:
            found.append(request)
    for request in (each for each in known if each.status == "waiting"):
        spell = next((x for x in needed if x.kind == request.kind and x.overlaps(request)), None)
        if spell is None:
            found.append(replace(request, status="cancelled"))
        elif spell.dates != request.dates:
            found.append(replace(request, start=spell.start, end=spell.end))
    return found


def _needed(records: Records, person: Employee) -> Iterator[Request]:
    """Leave that the HR system took has its documents there."""
    office = records.company.offices.get(person.office)
    leave = storage.of_employee(records, person.employee_id)
    for key, kind in office.leave_types.items() if office else ():
        taken = [
            x for x in leave if (x.leave_type, x.status) == (key, "approved") and not x.imported
        ]
        if kind.document_after_days is None or not taken:
            continue
        for days in spells(calendar_of(records, person), taken):
            if total(days) > kind.document_after_days:
                yield Request(
                    employee_id=person.employee_id,
                    kind=f"document_{key}",
                    names=in_each_language(
                        Text("Document for {type}", type=in_a_sentence(kind.names))
                    ),
                    does="document",
                    route="hr",
                    status="waiting",
                    start=days[0].on,
                    end=days[-1].on,
                    sent_on=records.today(person.office),
                )

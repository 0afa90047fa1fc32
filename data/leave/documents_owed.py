"""The documents, such as a fit note, that a leave type asks for after so many days in a row.

Only whether one has come is kept here, and never the file.
"""

from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from data import people
from data.home import rows
from data.home.company import Company
from data.home.records import Records
from data.language.words import Refusal
from data.leave import storage
from data.leave.calendar import DAY
from data.leave.day import total
from data.leave.loading import calendar_of
from data.leave.request import Leave
from data.leave.spells import spells
from data.people.employee import Employee
from data.privacy.register import KEPT, personal_table

# Nobody is asked about leave that ended longer ago, as when HR first turns the rule on.
ASKED_FOR = 14 * DAY


@dataclass(frozen=True, kw_only=True)
class Owed:
    employee_id: str
    leave_id: int  # One request in the spell, for replies to be about.
    leave_type: str
    start: date
    end: date
    status: Literal["owed", "received", "waived"] = "owed"
    id: int = 0

    def overlaps(self, other: "Owed") -> bool:
        is_same_type = self.leave_type == other.leave_type
        return is_same_type and self.start <= other.end and other.start <= self.end


def any_type_asks(company: Company) -> bool:
    kinds = (kind for office in company.offices.values() for kind in office.leave_types.values())
    return any(kind.document_after_days is not None for kind in kinds)


def get(records: Records, owed_id: int) -> Owed:
    if found := _select(records, "id = ?", owed_id):
        return found[0]
    raise Refusal("No document is needed any more.")


def owed_by(records: Records, person: Employee) -> list[Owed]:
    return _select(records, "status = 'owed' AND employee_id = ?", person.employee_id)


def still_owed(records: Records) -> list[Owed]:
    """By anyone who has not left."""
    found = _select(records, "status = 'owed'")
    here = {x.employee_id for x in people.current_among(records, {x.employee_id for x in found})}
    return [each for each in found if each.employee_id in here]


def people_concerned(records: Records) -> set[str]:
    """Those who owe one and, if any type asks, those with recent or coming leave."""
    found = {each.employee_id for each in _select(records, "status = 'owed'")}
    if any_type_asks(records.company):
        since = records.today() - ASKED_FOR - DAY
        found.update(storage.people_away_between(records, since, date.max))
    return found


def differences(records: Records, person: Employee) -> tuple[list[Owed], list[Owed]]:
    """What is new or has other dates, and what is no longer needed."""
    stored = _select(records, "employee_id = ?", person.employee_id)
    needed, changed = _long_spells(records, person), []
    for spell in needed:
        known = [each for each in stored if each.overlaps(spell)]
        if not known and spell.end >= records.today(person.office) - ASKED_FOR:
            changed.append(spell)
        elif known and known[0].status == "owed" and known[0] != replace(spell, id=known[0].id):
            changed.append(replace(spell, id=known[0].id))
    owed = [each for each in stored if each.status == "owed"]
    return changed, [x for x in owed if not any(x.overlaps(spell) for spell in needed)]


def save(records: Records, owed: Owed) -> int:
    if not owed.id:
        return rows.insert(records, "documents_owed", owed)
    rows.update(records, "documents_owed", owed)
    return owed.id


def delete(records: Records, owed: Owed) -> None:
    records.run("DELETE FROM documents_owed WHERE id = ?", owed.id)


def note_sent(records: Records, author: Employee, leave: Leave) -> list[Owed]:
    """A file that comes before it is asked for counts too. Gives those that were owed."""
    sent = Owed(
        employee_id=leave.employee_id,
        leave_id=leave.id,
        leave_type=leave.leave_type,
        start=leave.start,
        end=leave.end,
        status="received",
    )
    if records.company.leave_type(author.office, leave.leave_type).document_after_days is None:
        return []
    owed = [each for each in owed_by(records, author) if each.overlaps(sent)]
    for each in owed or [sent]:
        settle(records, author, replace(each, status="received"))
    return owed


def settle(records: Records, actor: Employee, owed: Owed) -> None:
    save(records, owed)
    action = f"leave_document_{owed.status}"
    records.audit(actor.employee_id, action, owed.employee_id, f"{owed.start}..{owed.end}")


def _long_spells(records: Records, person: Employee) -> list[Owed]:
    """Leave that only the HR system took has its documents there."""
    if person.office not in records.company.offices:
        return []
    calendar, found = calendar_of(records, person), []
    approved = [
        x for x in storage.of_employee(records, person.employee_id) if x.status == "approved"
    ]
    for key, kind in records.company.office(person.office).leave_types.items():
        if kind.document_after_days is None:
            continue
        of_this_type = [leave for leave in approved if leave.leave_type == key]
        for days in spells(calendar, of_this_type):
            ours = [x.id for x in of_this_type if not x.imported and set(x.kept) & set(days)]
            if ours and total(days) > kind.document_after_days:
                found.append(
                    Owed(
                        employee_id=person.employee_id,
                        leave_id=ours[0],
                        leave_type=key,
                        start=days[0].on,
                        end=days[-1].on,
                    )
                )
    return found


def _select(records: Records, where: str, *values: object) -> list[Owed]:
    sql = f"SELECT * FROM documents_owed WHERE {where} ORDER BY id"
    return rows.select(records, Owed, sql, *values)


personal_table("documents_owed", about="employee_id", expire=KEPT, forget=KEPT)

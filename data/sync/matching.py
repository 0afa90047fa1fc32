"""Which employee each person in the HR system is.

Once matched, their ID there decides. Until then it is their address, and anything less certain is
HR's to say: a wrong match would show one person another's balance.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from data import people
from data.home.records import Records
from data.imports.employees import checked_email
from data.imports.roster import Roster, loose
from data.language.words import Refusal, Text
from data.people.employee import Employee
from data.people.names import same
from data.sync import link
from data.sync.names import IGNORE, Names, Question
from data.sync.remote import Person
from data.sync.reports import Conflict

NEW = "new"


@dataclass
class Matches:
    employee_ids: dict[str, str]  # By their ID in the HR system. Newcomers have been given one.
    gone: set[str]  # Employees who were there, and no longer are.
    settled_by_hr: set[str] = field(default_factory=set)
    without_address: list[str] = field(default_factory=list)
    conflicts: list[Conflict] = field(default_factory=list)


def address_of(person: Person) -> str | None:
    try:
        return checked_email(person.email.strip())
    except Refusal:
        return None


def match(
    records: Records, roster: Roster, persons: Sequence[Person], names: Names, system: str
) -> Matches:
    known = {k: who for k, who in link.employee_ids(records).items() if who in roster.by_id}
    found = Matches({p.id: known[p.id] for p in persons if p.id in known}, gone=set())
    unmatched = [person for person in persons if person.id not in known]
    strangers = _by_address(records, roster, unmatched, found, taken=set(known.values()))

    active = {person.id for person in persons if person.is_active}
    taken = {who for remote_id, who in found.employee_ids.items() if remote_id in active}
    numbers = Counter(loose(person.staff_number) for person in strangers)
    for person in strangers:
        alike = [roster.find(text) for text in (address_of(person), person.staff_number) if text]
        alike += [roster.by_id[who] for who in roster.names.alike(person.name)]
        free = [employee for employee in alike if employee and employee.employee_id not in taken]
        answer = names.ask(_who_is(person, free, system)) if free else NEW
        if answer == NEW and not address_of(person):
            found.without_address.append(person.name)
        elif answer == NEW:
            number = person.staff_number.strip()
            is_usable = number and numbers[loose(number)] == 1 and not roster.find(number)
            found.employee_ids[person.id] = (
                number if is_usable else _made_up_id(person, roster, system)
            )
        elif answer and answer != IGNORE:
            found.employee_ids = {k: who for k, who in found.employee_ids.items() if who != answer}
            found.employee_ids[person.id] = answer
            found.settled_by_hr.add(answer)
            taken.add(answer)
    found.gone = set(known.values()) - set(found.employee_ids.values())
    return found


def _by_address(
    records: Records, roster: Roster, persons: list[Person], found: Matches, taken: set[str]
) -> list[Person]:
    """Match whom their address allows, and return the active people who are left."""
    holders = Counter(address_of(person) for person in persons if person.is_active)
    strangers = []
    for person in sorted(persons, key=lambda each: not each.is_active):
        address = address_of(person)
        employee = roster.find(address) if address else None
        if person.is_active and address and holders[address] > 1:
            why = Text("Someone else there has the same work email, {email}.", email=address)
            found.conflicts.append(Conflict(employee_id=None, name=person.name, why=why))
        elif employee and employee.employee_id not in taken and _fits(records, person, employee):
            if person.is_active or not holders[address]:
                found.employee_ids[person.id] = employee.employee_id
                taken.add(employee.employee_id)
        elif person.is_active:
            strangers.append(person)
    return strangers


def _fits(records: Records, person: Person, employee: Employee) -> bool:
    """A leaver's address may have passed to someone else."""
    both_work_here = person.is_active and people.is_current(records, employee)
    return both_work_here or same(person.name, employee.name)


def _who_is(person: Person, alike: list[Employee], system: str) -> Question:
    options: dict[str, object] = {
        each.employee_id: f"{each.employee_id} {each.name} ({each.email})" for each in alike
    }
    return Question(
        kind="person",
        name=f"{system.lower()}:{person.id}",
        employee_id=alike[0].employee_id,
        label=Text(
            "Is {name} ({email}) in {system} someone I already know?",
            name=person.name,
            email=person.email or "-",
            system=system,
        ),
        options=options | {NEW: Text("No, someone new"), IGNORE: Text("Leave this person out")},
    )


def _made_up_id(person: Person, roster: Roster, system: str) -> str:
    employee_id = f"{system.lower()}-{person.id}"
    while roster.find(employee_id):  # From an earlier link.
        employee_id += "a"
    return employee_id

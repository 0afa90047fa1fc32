"""Planning the list of employees from the HR system's people."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from data import people
from data.home.records import Records
from data.imports import employees
from data.imports.employees import EmployeeDetails
from data.imports.given import NOT_GIVEN, NotGiven
from data.imports.plan import Plan
from data.imports.problems import Problem, Problems
from data.imports.roster import Roster
from data.language.week import parse_week, write_week
from data.language.words import Refusal, Text, listed
from data.people.employee import Employee
from data.sync.matching import Matches, address_of, match
from data.sync.names import Names, Question
from data.sync.remote import Person
from data.sync.reports import Conflict

SAME, ANOTHER = "same", "another"


@dataclass(frozen=True, kw_only=True)
class Staff:
    plan: Plan[Employee]
    matched: dict[str, Employee]  # By their ID in the HR system, as they are after the plan.
    in_doubt: frozenset[str]  # Employees who may be someone else now. Their leave is left alone.
    conflicts: list[Conflict]
    notes: list[Text]
    current: int  # Before the plan.
    leaving: list[Employee]


def plan(records: Records, persons: Sequence[Person], names: Names, system: str) -> Staff:
    roster = Roster(people.everyone(records))
    matches = match(records, roster, persons, names, system)
    by_employee = {matches.employee_ids[p.id]: p for p in persons if p.id in matches.employee_ids}
    conflicts, details = list(matches.conflicts), {}
    for who, person in by_employee.items():
        try:
            if found := _details(records, person, who, roster.by_id.get(who), matches, names):
                details[who] = found
                if person.to_correct:
                    known = who if who in roster.by_id else None
                    conflicts.append(
                        Conflict(employee_id=known, name=person.name, why=person.to_correct)
                    )
        except Refusal as refusal:
            conflicts.append(Conflict(employee_id=None, name=person.name, why=refusal.text))
    for who in matches.gone:
        if people.is_current(records, roster.by_id[who]):
            details[who] = EmployeeDetails(employee_id=who, status="left")

    same = matches.settled_by_hr | {
        who for who, each in details.items() if _is_only_renamed(records, each, roster)
    }
    another: set[str] = set()
    in_doubt = set()
    while True:  # Each round settles or leaves out someone, so that they hold up nobody else.
        try:
            given = _with_known_managers(details, roster)
            made = employees.plan(records, given, same_person=same, another_person=another)
            break
        except Problems as problems:
            for who, problem in _one_each(problems.found).items():
                if problem.field != employees.IDENTITY:
                    conflicts.append(_conflict(problem, details.pop(who), roster))
                elif answer := names.ask(_still_them(details[who], roster.by_id[who], system)):
                    (same if answer == SAME else another).add(who)
                else:
                    del details[who]
                    in_doubt.add(who)

    after = roster.by_id | {new.employee_id: new for new in made.diff.saved}
    current = [each for each in roster.by_id.values() if people.is_current(records, each)]
    return Staff(
        plan=made,
        matched={person.id: after[who] for who, person in by_employee.items() if who in after},
        in_doubt=frozenset(in_doubt | another),
        conflicts=conflicts,
        notes=_notes(persons, matches, current, system),
        current=len(current),
        leaving=[x for x in current if not people.is_current(records, after[x.employee_id])],
    )


def _details(
    records: Records, person: Person, who: str, old: Employee | None, matches: Matches, names: Names
) -> EmployeeDetails | None:
    """None for a newcomer whose office is not settled, or is left out."""
    if person.is_active is None and (old is None or old.end_date):
        return None  # Nobody comes in, or comes back, on a guess.
    says_where = person.is_active is not False and (person.office or old is None)
    office = (names.office(person.office) if says_where else None) or (old and old.office)
    if not office:
        return None
    if old is None and person.hire_date is None:
        raise Refusal(
            "I cannot add them without a hire date. Give them one there (in Odoo, the start of "
            "their contract), or import them once from a file."
        )
    manager = person.manager
    if isinstance(manager, str):
        manager = matches.employee_ids.get(manager, NOT_GIVEN)
    return EmployeeDetails(
        employee_id=who,
        name=person.name.strip() or NOT_GIVEN,
        email=address_of(person) or NOT_GIVEN,
        office=office if office in records.company.offices else NOT_GIVEN,
        hire_date=_hire_date(person, old),
        end_date=person.end_date,
        department=person.department,
        manager_id=None if manager == who else manager,
        work_days=_work_days(records, person, old, office),
        status="left" if person.is_active is False else "active",
    )


def _hire_date(person: Person, old: Employee | None) -> date | NotGiven:
    if person.hire_date and old and person.may_have_joined_earlier:
        is_rehired = old.end_date is not None and old.end_date < person.hire_date
        return person.hire_date if is_rehired else min(person.hire_date, old.hire_date)
    return person.hire_date or NOT_GIVEN


def _work_days(
    records: Records, person: Person, old: Employee | None, office: str
) -> str | NotGiven | None:
    if person.week is NOT_GIVEN or office not in records.company.offices:
        return NOT_GIVEN
    if old and old.work_days and parse_week(old.work_days) == person.week:
        return NOT_GIVEN
    is_the_offices = person.week == parse_week(records.company.offices[office].work_days)
    return None if is_the_offices else write_week(person.week)


def _is_only_renamed(records: Records, details: EmployeeDetails, roster: Roster) -> bool:
    """The HR system may well have 林美 as Mei Lin."""
    old = roster.by_id.get(details.employee_id)
    if old is None or details.name == old.name:
        return False
    return details.email == old.email and people.is_current(records, old)


def _with_known_managers(
    details: dict[str, EmployeeDetails], roster: Roster
) -> list[EmployeeDetails]:
    """Someone whose manager is left out keeps the one that they have."""
    known = details.keys() | roster.by_id.keys()
    return [
        replace(each, manager_id=NOT_GIVEN)
        if isinstance(each.manager_id, str) and each.manager_id not in known
        else each
        for each in details.values()
    ]


def _one_each(problems: list[Problem]) -> dict[str, Problem]:
    return {problem.employee_id or "": problem for problem in reversed(problems)}


def _conflict(problem: Problem, details: EmployeeDetails, roster: Roster) -> Conflict:
    old = roster.by_id.get(details.employee_id)
    name = details.name if isinstance(details.name, str) else details.employee_id
    return Conflict(
        employee_id=old.employee_id if old else None,
        name=old.name if old else name,
        why=problem.why,
    )


def _still_them(details: EmployeeDetails, old: Employee, system: str) -> Question:
    name = details.name if isinstance(details.name, str) else old.name
    email = details.email if isinstance(details.email, str) else old.email
    return Question(
        kind="identity",
        name=f"{old.employee_id}:{email}",
        employee_id=old.employee_id,
        label=Text(
            "In {system}, the record of {old} now reads {name} ({email}). Is it the same person?",
            system=system,
            old=old.name,
            name=name,
            email=email,
        ),
        options={SAME: Text("Yes, the same person"), ANOTHER: Text("No, someone new")},
    )


def _notes(
    persons: Sequence[Person], matches: Matches, current: list[Employee], system: str
) -> list[Text]:
    notes = []
    if hidden := [person.name for person in persons if person.is_active is None]:
        notes.append(
            Text(
                "{system} does not show me whether these people still work here, so I neither "
                "add them nor mark them as having left: {names}",
                system=system,
                names=listed(hidden),
            )
        )
    if matches.without_address:
        names = listed(matches.without_address)
        notes.append(Text("Left out, as they have no work email: {names}", names=names))
    there = matches.gone | set(matches.employee_ids.values())
    if only_here := [each.name for each in current if each.employee_id not in there]:
        notes.append(
            Text(
                "Not found in {system}, and kept as they are: {names}",
                system=system,
                names=listed(only_here),
            )
        )
    return notes

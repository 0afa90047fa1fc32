"""Planning changes to the list of employees."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any, Literal

from data import people
from data.home.records import Records
from data.imports import identity
from data.imports.affected import affected_leave
from data.imports.fields import field_name
from data.imports.given import NOT_GIVEN, NotGiven
from data.imports.plan import Change, Diff, Plan, Write, write_of
from data.imports.problems import Origin, ProblemLog, repeated
from data.imports.questions import Answer, Asking, Question
from data.imports.roster import Roster, clean_id
from data.language.words import Refusal, Text, listed
from data.leave import recount, storage
from data.people import accounts, reused_ids
from data.people.employee import Employee

NEEDED = ("name", "email", "office", "hire_date")  # For someone new.
_COPIED = (*NEEDED, "end_date", "department", "work_days", "slack_user_id")
TO_CORRECT = timedelta(days=31)
IDENTITY = "identity"

# What to do about current employees whom the source does not mention.
Missing = Literal["ignore", "warn", "deactivate"]


@dataclass(frozen=True, slots=True, kw_only=True)
class EmployeeDetails:
    """What a source says about one person. None clears a field, and NOT_GIVEN keeps it."""

    employee_id: str
    name: str | NotGiven = NOT_GIVEN
    email: str | NotGiven = NOT_GIVEN  # As `checked_email` returns it.
    office: str | NotGiven = NOT_GIVEN  # Its key in company.toml.
    hire_date: date | NotGiven = NOT_GIVEN
    end_date: date | NotGiven | None = NOT_GIVEN
    department: str | NotGiven | None = NOT_GIVEN
    manager_id: str | NotGiven | None = NOT_GIVEN  # An ID or an email address.
    work_days: str | NotGiven | None = NOT_GIVEN  # As `write_week` writes them.
    effective_date: date | None = None  # From when `work_days` apply. By default, today.
    slack_user_id: str | NotGiven = NOT_GIVEN
    status: Literal["active", "left"] | NotGiven = NOT_GIVEN
    is_unreadable: bool = False  # The reader has reported a problem with a needed field.
    origin: Origin | None = None

    @property
    def marks(self) -> identity.Marks:
        return identity.Marks(name=self.name, email=self.email, hire_date=self.hire_date)


Details = dict[str, EmployeeDetails]  # By the person's ID in the records.
Staff = dict[str, Employee]


class _Today:
    """Today in each office, worked out once for what may be 100,000 people."""

    def __init__(self, records: Records) -> None:
        self._in_office = {key: records.today(key) for key in records.company.offices}
        self._elsewhere = records.today()

    def in_office(self, office: str) -> date:
        return self._in_office.get(office, self._elsewhere)

    def of(self, employee: Employee) -> date:
        return self.in_office(employee.office)

    def has_left(self, employee: Employee) -> bool:
        return employee.has_left(self.of(employee))


def plan(
    records: Records,
    details: Iterable[EmployeeDetails],
    *,
    missing: Missing = "ignore",
    same_person: Iterable[str] = (),
    another_person: Iterable[str] = (),
    problems: ProblemLog | None = None,
) -> Plan[Employee]:
    """Details that look like someone other than their ID's holder are a problem, until that ID is
    in `same_person` or `another_person`. The problem's field is `IDENTITY`."""
    problems = problems or ProblemLog()
    roster, today = Roster(people.everyone(records)), _Today(records)
    said = identity.verdicts(roster, same_person=same_person, another_person=another_person)
    given, after = _merge(records, details, roster, said, today, problems)
    before = dict(roster.by_id)
    reused = [who for who in given if _is_newcomer(given[who], before.get(who), said)]
    moved = {who: _set_apart(records, who, before, after, today) for who in reused}
    accounted_for = {*given, *moved.values()}
    absent = [e for who, e in before.items() if who not in accounted_for and not today.has_left(e)]
    if missing == "deactivate":
        for employee in absent:
            yesterday = today.of(employee) - timedelta(1)
            after[employee.employee_id] = replace(
                employee, end_date=yesterday, end_date_set_on=today.of(employee)
            )
    _set_managers(given, after, problems)
    rehired = [old for old in before.values() if _is_rehired(old, after[old.employee_id], today)]
    _end_old_roles(records, rehired, given, after)

    current = [employee for employee in after.values() if not today.has_left(employee)]
    _check_unique("email", current, given, problems)
    _check_unique("slack_user_id", after.values(), given, problems)
    _check_loops(given, after, problems)
    problems.raise_if_any()

    diff = Diff(
        added=[new for who, new in after.items() if who not in before],
        changed=[
            Change(before=old, after=after[who]) for who, old in before.items() if after[who] != old
        ],
        unchanged=sum(after[who] == before.get(who) for who in given),
    )
    not_staying = {*moved.values(), *(employee.employee_id for employee in rehired)}
    staying = [each for each in diff.changed if each.after.employee_id not in not_staying]
    summary = diff.summary_without_removals()
    return Plan(
        kind="employees",
        diff=diff,
        summary=summary,
        lines=[summary, *_examples(diff)],
        warnings=[
            *(_kept_apart(after[former], after[who]) for who, former in moved.items()),
            *_warnings(absent, missing, rehired),
            *affected_leave(records, staying),
        ],
        moved=moved,
        writes=[*_writes(diff), *_end_old_leave(records, rehired, after)],
        revision=records.revision(),
        relinked=frozenset(
            change.after.employee_id
            for change in diff.changed
            if change.after.slack_user_id != change.before.slack_user_id
        ),
        people=frozenset([*moved, *(change.after.employee_id for change in diff.changed)]),
        audit=[
            *(("id_reused", former, f"was {who}") for who, former in moved.items()),
            *(("rehired", employee.employee_id, "") for employee in rehired),
        ],
    )


def checked_email(text: str) -> str:
    address = clean_id(text).lower().removeprefix("mailto:")
    if not re.fullmatch(r"[^@\s,;<>]+@[^@\s,;<>]+\.[^@\s,;<>]+", address):
        raise Refusal('"{text}" is not an email address.', text=text)
    return address


def _merge(
    records: Records,
    details: Iterable[EmployeeDetails],
    before: Roster,
    said: identity.Verdicts,
    today: _Today,
    problems: ProblemLog,
) -> tuple[Details, Staff]:
    """What was given for each person, and everyone as they would be, apart from their managers."""
    given: Details = {}
    after = dict(before.by_id)
    for each in details:
        old = before.find(each.employee_id)
        if old and old.employee_id != each.employee_id:
            is_settled = old.employee_id in said.same_person | said.another_person
            if each.email not in (NOT_GIVEN, old.email) and not is_settled:
                why = Text(
                    '"{id}" looks like {who}, but has another address.',
                    id=each.employee_id,
                    who=_named(old),
                )
                problems.add(each, why, "employee_id")
            each = replace(each, employee_id=old.employee_id)
        who = each.employee_id
        if who in given:
            problems.add(each, repeated("employee_id", given[who].origin))
        given[who] = each
        if _is_newcomer(each, old, said):
            old = None
        elif old and _needs_a_verdict(each, old, said, today):
            problems.add(each, identity.question_for_hr(old), IDENTITY)
        if each.is_unreadable or not _check_needed(records, each, old, problems):
            # A stand-in keeps this person's reports from being refused too.
            stand_in = Employee(employee_id=who, name="", email="", office="", hire_date=date.min)
            after.setdefault(who, stand_in)
            continue
        new = _with_fields(each, old, today)
        new = _with_status(new, old, each, today.of(new))
        new = _with_dates(new, old, each, today.of(new))
        if _ends_before_it_starts(new, each):
            problems.add(each, Text("The end date is before the hire date."), "end_date")
        after[who] = new
    return given, after


def _needs_a_verdict(
    details: EmployeeDetails, old: Employee, said: identity.Verdicts, today: _Today
) -> bool:
    if old.employee_id in said.same_person:
        return False
    return details.marks.suggest_another_person(old, has_left=today.has_left(old))


def _is_newcomer(details: EmployeeDetails, old: Employee | None, said: identity.Verdicts) -> bool:
    """Once they have the ID nothing differs, so the same import again moves nobody."""
    if old is None or old.employee_id not in said.another_person:
        return False
    return details.marks.differ_from(old)


def _set_apart(records: Records, who: str, before: Staff, after: Staff, today: _Today) -> str:
    """Give an ID's earlier holder a new one, which is returned, and a last day if they had none.

    `before` becomes the records as they are once moved, so that the newcomer is simply added.
    """
    former = reused_ids.former_id(who, taken=after)
    leaver = before[former] = replace(before.pop(who), employee_id=former)
    if leaver.end_date is None:
        day = today.of(leaver)
        leaver = replace(leaver, end_date=day - timedelta(1), end_date_set_on=day)
    after[former] = leaver
    after[who] = replace(after[who], roles_lapsed=who in _with_roles(records))
    for staff in (before, after):
        for report in [each for each in staff.values() if each.manager_id == who]:
            staff[report.employee_id] = replace(report, manager_id=former)
    return former


def _kept_apart(leaver: Employee, newcomer: Employee) -> Text:
    return Text(
        "{newcomer} starts afresh as {id}, with none of the leave, reports or roles of {leaver}, "
        "whose last day is {day} and whose records are kept as {former}.",
        newcomer=newcomer.name,
        id=newcomer.employee_id,
        leaver=leaver.name,
        day=leaver.end_date,
        former=leaver.employee_id,
    )


def _check_needed(
    records: Records, details: EmployeeDetails, old: Employee | None, problems: ProblemLog
) -> bool:
    """Whether the needed fields are usable. Those that are not are noted."""
    found_before = len(problems.found)
    for field in NEEDED:
        value = getattr(details, field)
        try:
            if not value or (value is NOT_GIVEN and old is None):
                raise Refusal("This is empty, and is needed.")
            if field == "office" and value is not NOT_GIVEN:
                records.company.office(value)
        except Refusal as refusal:
            problems.add(details, refusal.text, field)
    return len(problems.found) == found_before


def _with_fields(details: EmployeeDetails, old: Employee | None, today: _Today) -> Employee:
    fields: dict[str, Any] = {
        field: value for field in _COPIED if (value := getattr(details, field)) is not NOT_GIVEN
    }
    if old:
        return replace(old, **fields)
    # The manager is checked later. As written it is nearly always right, which saves a copy.
    return Employee(
        employee_id=details.employee_id,
        manager_id=None if details.manager_id is NOT_GIVEN else details.manager_id,
        known_since=today.in_office(fields["office"]),
        **fields,
    )


def _with_status(
    new: Employee, old: Employee | None, details: EmployeeDetails, today: date
) -> Employee:
    """Set or clear the end date, where a status or a later hire date calls for it."""
    if details.status == "left":
        if new.end_date:
            return new
        left_on = old.end_date if old and old.has_left(today) else today - timedelta(1)
        return replace(new, end_date=left_on)
    if not new.end_date:
        return new
    is_active, end_is_old = details.status == "active", details.end_date is NOT_GIVEN
    is_hired_again = new.hire_date > new.end_date and (is_active or end_is_old)
    is_back = is_active and end_is_old and new.has_left(today)
    return replace(new, end_date=None) if is_hired_again or is_back else new


def _with_dates(
    new: Employee, old: Employee | None, details: EmployeeDetails, today: date
) -> Employee:
    """Note when each thing changed, so that the time before it stays as it was."""
    if old is None:
        return new
    if new.end_date != old.end_date:
        new = replace(new, end_date_set_on=today if new.end_date else None)
    if old.end_date and new.hire_date > old.end_date:
        return replace(new, earlier_weeks=())
    is_dated = details.effective_date is not None and details.work_days is not NOT_GIVEN
    if is_dated or new.work_days != old.work_days:
        since = details.effective_date or today
        return replace(new, work_days=old.work_days).working(new.work_days, since)
    return new


def _ends_before_it_starts(new: Employee, details: EmployeeDetails) -> bool:
    if details.status is not NOT_GIVEN or not isinstance(details.end_date, date):
        return False
    return details.end_date < new.hire_date


def _set_managers(given: Details, after: Staff, problems: ProblemLog) -> None:
    roster = Roster(after.values())
    for who, details in given.items():
        if details.manager_id is NOT_GIVEN:
            continue
        manager_id = None
        try:
            if details.manager_id:
                manager_id = roster.get(details.manager_id).employee_id
        except Refusal:
            why = Text(
                'No employee "{id}". Give the ID, email or full name of the manager.',
                id=details.manager_id,
            )
            problems.add(details, why, "manager_id")
        if manager_id != after[who].manager_id:
            after[who] = replace(after[who], manager_id=manager_id)


def _is_rehired(old: Employee, new: Employee, today: _Today) -> bool:
    if old.end_date is None or today.has_left(new):
        return False
    if new.hire_date > old.end_date >= old.hire_date:
        return True
    # With the same hire date, a last day that is soon taken back was a mistake.
    noticed_by = max(old.end_date, old.end_date_set_on or date.min) + TO_CORRECT
    return today.has_left(old) and today.of(new) > noticed_by


def _with_roles(records: Records) -> set[str]:
    company = records.company
    in_offices = (office.contact for office in company.offices.values())
    return {*company.hr.people, company.support.contact, company.support.alternative, *in_offices}


def _end_old_roles(records: Records, rehired: list[Employee], given: Details, after: Staff) -> None:
    """A rehired person does not get back their roles, their reports or a closed Slack account."""
    with_roles = _with_roles(records)
    for old in rehired:
        who, new = old.employee_id, after[old.employee_id]
        if accounts.is_former_member(records, new.slack_user_id):
            new = replace(new, slack_user_id=None)
        after[who] = replace(new, roles_lapsed=who in with_roles)
        for report in people.listed_under(records, who):
            details = given.get(report.employee_id)
            if details is None or details.manager_id is NOT_GIVEN:
                after[report.employee_id] = replace(after[report.employee_id], manager_id=None)


def _end_old_leave(records: Records, rehired: list[Employee], after: Staff) -> list[Write]:
    """Close a rehired person's old requests and, if the hire date is new, drop their balances."""
    closed, starting_again = [], []
    for old in rehired:
        for leave in storage.of_employee(records, old.employee_id):
            if old.end_date and (leave.holds_days or leave.resumes_as) and not leave.imported:
                ended = recount.ended_for_good(leave, old.end_date)
                if ended != leave:
                    closed.append({"id": leave.id} | storage.to_row(ended))
        if after[old.employee_id].hire_date != old.hire_date:
            starting_again.append({"employee_id": old.employee_id})
    return [
        write_of("leave", closed, "update"),
        write_of("snapshots", starting_again, "delete"),
        write_of("adjustments", starting_again, "delete"),
    ]


def _check_unique(
    field: str, among: Iterable[Employee], given: Details, problems: ProblemLog
) -> None:
    holders = defaultdict(list)
    for employee in among:
        if value := getattr(employee, field):
            holders[value].append(employee)
    for first, *others in holders.values():
        for other in others:
            kept, clashing = (first, other) if other.employee_id in given else (other, first)
            if clashing.employee_id not in given:
                continue
            if kept.employee_id in given and given[kept.employee_id].origin:
                why = repeated(field, given[kept.employee_id].origin)
            else:
                why = Text(
                    "{who} already has this {field}.", who=_named(kept), field=field_name(field)
                )
            problems.add(given[clashing.employee_id], why, field)


def _check_loops(given: Details, after: Staff, problems: ProblemLog) -> None:
    checked: set[str] = set()
    for start in given:
        chain: dict[str, int] = {}  # Each person on the way up, and their place in the chain.
        who = start
        while who in after and who not in checked and who not in chain:
            chain[who] = len(chain)
            who = after[who].manager_id or ""
        if who in chain:
            loop = list(chain)[chain[who] :]
            why = Text(
                "A reporting loop: {loop}. Whoever is at the top has no manager.",
                loop=" → ".join([*loop[:20], who]),
            )
            blamed = next((member for member in loop if member in given), start)
            problems.add(given[blamed], why, "manager_id")
        checked.update(chain)


def _writes(diff: Diff[Employee]) -> list[Write]:
    # Slack IDs are cleared first, so that two people can swap theirs.
    unpinned = (
        {"employee_id": change.after.employee_id, "slack_user_id": None}
        for change in diff.changed
        if change.after.slack_user_id != change.before.slack_user_id
    )
    return [
        write_of("employees", unpinned, "update"),
        write_of("employees", (people.to_row(change.after) for change in diff.changed), "update"),
        write_of("employees", map(people.to_row, sorted(diff.added, key=_named)), "insert"),
    ]


def _examples(diff: Diff[Employee]) -> list[Text]:
    lines = [
        Text("Add {who}, hired {day}", who=_named(new), day=new.hire_date) for new in diff.added[:5]
    ]
    for change in diff.changed[:10]:
        old, new = change.before, change.after
        changes: list[object] = [
            f"{field} {getattr(old, field) or '-'} → {getattr(new, field) or '-'}"
            for field in people.COLUMNS
            if getattr(old, field) != getattr(new, field)
        ]
        if new.earlier_weeks and new.earlier_weeks != old.earlier_weeks:
            changes.append(
                Text("new working days from {day}", day=new.earlier_weeks[-1][0] + timedelta(1))
            )
        lines.append(Text("Change {who}: {changes}", who=_named(old), changes=changes))
    return lines


def _warnings(absent: list[Employee], missing: Missing, rehired: list[Employee]) -> list[Text]:
    warnings = []
    if absent and missing != "ignore":
        names = listed([_named(employee) for employee in absent], 50)
        if missing == "deactivate":
            warnings.append(
                Text("Not in this file, and will be marked as having left: {names}", names=names)
            )
        else:
            yes = Answer(label=Text("They have all left"), option="deactivate-missing", value="yes")
            question = Question(
                asks=Text("Have they left?"), answers=(yes,), otherwise=Text("Keep them")
            )
            why = Text("Not in this file, and kept: {names}", names=names)
            warnings.append(Asking(why, question))
    if rehired:
        warnings.append(
            Text(
                "Rehired, so their old requests and roles do not come back: {names}",
                names=listed([_named(employee) for employee in rehired]),
            )
        )
    return warnings


def _named(employee: Employee) -> str:
    return f"{employee.employee_id} {employee.name}"

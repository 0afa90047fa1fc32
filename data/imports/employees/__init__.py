"""Planning changes to the list of employees."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from data import people
from data.home.records import Records
from data.imports.affected import affected_leave, figures_from_before
from data.imports.employees import fresh_starts, new_terms, warnings
from data.imports.employees.checks import check_loops, check_unique
from data.imports.employees.details import (
    NEEDED,
    EmployeeDetails,
    Missing,
    Today,
    checked_allowance,
    checked_email,
)
from data.imports.employees.identity import Verdicts
from data.imports.employees.merging import IDENTITY, merge, set_managers
from data.imports.plan import Diff, Plan, Write, write_of
from data.imports.problems import ProblemLog
from data.imports.roster import Roster, named
from data.leave import snapshots
from data.people.employee import Employee
from data.people.relinks import Relink

__all__ = ["IDENTITY", "NEEDED", "EmployeeDetails", "checked_allowance", "checked_email", "plan"]


def plan(
    records: Records,
    details: Iterable[EmployeeDetails],
    *,
    missing: Missing = "ignore",
    same_person: Iterable[str] = (),
    another_person: Iterable[str] = (),
    problems: ProblemLog | None = None,
    among: Sequence[Employee] = (),
) -> Plan[Employee]:
    """Details that look like someone other than their ID's holder are a problem, until that ID is
    in `same_person` or `another_person`. The problem's field is `IDENTITY`.

    Given `among`, the staff list is taken to be only those people.
    """
    problems = problems or ProblemLog()
    roster, today = Roster(among or people.everyone(records)), Today(records)
    said = Verdicts(roster, same=same_person, another=another_person)
    given, after = merge(records, details, roster, said, today, problems)
    before = dict(roster.by_id)
    reused = [who for who in given if said.is_newcomer(given[who], before.get(who))]
    moved = {who: fresh_starts.set_apart(records, who, before, after, today) for who in reused}
    accounted_for = {*given, *moved.values()}
    absent = [e for who, e in before.items() if who not in accounted_for and not today.has_left(e)]
    if missing == "deactivate":
        for employee in absent:
            after[employee.employee_id] = today.left_yesterday(employee)
    set_managers(given, after, problems)
    rehired = [x for who, x in before.items() if fresh_starts.is_rehired(x, after[who], today)]
    fresh_starts.end_old_roles(records, rehired, given, after)
    fresh_starts.end_roles_of_the_purged(records, before, after)

    current = [employee for employee in after.values() if not today.has_left(employee)]
    check_unique("email", current, given, problems)
    check_unique("slack_user_id", after.values(), given, problems)
    check_loops(given, after, problems)
    problems.raise_if_any()

    unchanged = sum(after[who] == before.get(who) for who in given)
    diff = replace(Diff.between(before, after), unchanged=unchanged)
    not_staying = {*moved.values(), *(employee.employee_id for employee in rehired)}
    staying = [each for each in diff.changed if each.after.employee_id not in not_staying]
    return Plan(
        kind="employees",
        diff=diff,
        warnings=[
            *(warnings.kept_apart(after[former], after[who]) for who, former in moved.items()),
            *warnings.not_listed(absent, missing),
            *warnings.starting_again([after[each.employee_id] for each in rehired]),
            *new_terms.warnings(records, staying),
            *affected_leave(records, staying),
            *warnings.past_keeping(records, diff),
        ],
        notes=list(new_terms.notes(staying, given)),
        moved=moved,
        writes=[
            *_writes(diff),
            fresh_starts.end_old_leave(records, rehired),
            write_of(
                "snapshots", map(snapshots.to_row, figures_from_before(records, staying)), "replace"
            ),
        ],
        revision=records.revision(),
        relinks=_relinks(diff),
        people=frozenset([*moved, *(change.after.employee_id for change in diff.changed)]),
        audit=[
            *(("id_reused", former, f"was {who}") for who, former in moved.items()),
            *(("rehired", employee.employee_id, "") for employee in rehired),
        ],
    )


def _relinks(diff: Diff[Employee]) -> list[Relink]:
    accounts = [(each.after, each.before.slack_user_id) for each in diff.changed]
    accounts += [(new, None) for new in diff.added]
    return [
        Relink(employee_id=person.employee_id, old=old, new=person.slack_user_id)
        for person, old in accounts
        if person.slack_user_id != old
    ]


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
        write_of("employees", map(people.to_row, sorted(diff.added, key=named)), "insert"),
    ]

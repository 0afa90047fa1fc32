"""Planning leave history: what reconciling it with the known leave would do."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date

from data.home.records import Records
from data.imports.absence import Absence, Counting
from data.imports.given import covered, covers
from data.imports.plan import Diff, Effect, Plan, update_of, write_of
from data.imports.problems import ProblemLog
from data.imports.reconcile import reconcile
from data.imports.reconcile.values import Entry, Outcome, Reach
from data.imports.roster import EarlierHolders
from data.language.outline import on_a_day
from data.language.words import Text, listed
from data.leave import storage
from data.leave.balance.ledger import Ledger
from data.leave.calendar import Period
from data.leave.loading import ledger_of
from data.leave.request import Leave
from data.people.employee import Employee

Entries = dict[Employee, list[Entry]]
Outcomes = dict[Employee, Outcome]


def plan(
    records: Records,
    absences: Iterable[Absence],
    *,
    start: date | None = None,
    end: date | None = None,
    as_of: date | None = None,
    complete_for: Mapping[Employee, frozenset[str]] | None = None,
    problems: ProblemLog | None = None,
) -> Plan[Leave]:
    """The absences replace what was imported for their people and leave types.

    That is from `start` to `end` or, if those are not given, over the absences' own dates. A source
    that is `complete_for` some people's leave types speaks for those even where it has no rows.
    """
    problems = problems or ProblemLog()
    earlier_holders = EarlierHolders(records)
    their_own = (each for each in absences if not earlier_holders.had(each.employee, each.end))
    entries = _entries(records, their_own, problems)
    complete_for = complete_for or {}
    for employee in complete_for:
        entries.setdefault(employee, [])
    if not entries:
        problems.raise_if_any()
        return Plan(kind="leave", warnings=earlier_holders.warnings(), revision=records.revision())
    every = [entry.leave for theirs in entries.values() for entry in theirs]
    period = _period(every, start, end) if every else Period(start or date.max, end or date.min)
    types = frozenset(leave.leave_type for leave in every)
    outcomes: Outcomes = {}
    for employee, theirs in entries.items():
        their_period = Period(
            start or min([period.start, *(entry.leave.start for entry in theirs)]),
            end or max([period.end, *(entry.leave.end for entry in theirs)]),
        )
        ledger = ledger_of(records, employee)
        reach = Reach(
            period=their_period,
            types=complete_for.get(employee, types),
            is_stated=bool(start or end),
            as_of=as_of or ledger.today,
        )
        outcomes[employee] = reconcile(ledger, theirs, reach, problems)
    problems.raise_if_any()

    diff = _diff(outcomes)
    # Leave that is only "replaced" is shown as removed, but its row is updated.
    updated = [leave for outcome in outcomes.values() for leave in outcome.updated]
    deleted = [leave for outcome in outcomes.values() for leave in outcome.removed]
    keys = ({"id": leave.id, "employee_id": leave.employee_id} for leave in deleted)
    from_the_bot = [change.after for change in diff.changed if not change.after.imported]
    notes = [covers(period.start, period.end, people=len(entries))]
    if not (start or end) and (wider := _reaching_outside(period, every)):
        notes = [wider]
    if recognised := sum(outcome.recognised for outcome in outcomes.values()):
        notes.append(
            Text("Rows recognised as leave from the bot, and not added again: {n}", n=recognised)
        )
    return Plan(
        kind="leave",
        diff=diff,
        notes=notes,
        effect=_effect(outcomes, [*updated, *deleted, *diff.added]),
        warnings=[*earlier_holders.warnings(), *_warnings(outcomes)],
        writes=[
            write_of("leave", keys, "delete"),
            update_of(updated),
            write_of("leave", map(storage.to_row, diff.added), "insert"),
        ],
        revision=records.revision(),
        people=frozenset(employee.employee_id for employee in entries),
        audit=[
            ("leave_in_history", leave.employee_id, f"{leave.reference} {leave.status}")
            for leave in from_the_bot
        ],
    )


def _entries(records: Records, absences: Iterable[Absence], problems: ProblemLog) -> Entries:
    entries: Entries = defaultdict(list)
    counting = Counting(records)
    for absence in absences:
        with problems.checking(absence):
            entry = Entry(counting.as_leave(absence), source=absence)
            entries[absence.employee].append(entry)
    return entries


def _period(every: list[Leave], start: date | None, end: date | None) -> Period:
    # An export has all leave that touches its period, and long leave may reach far outside it.
    # So the period is only known to run from the earliest end to the latest start.
    first, last = min(leave.end for leave in every), max(leave.start for leave in every)
    covered(first=first, last=last, start=start, end=end)
    return Period(start or min(first, last), end or max(first, last))


def _reaching_outside(period: Period, every: list[Leave]) -> Text | None:
    """Alone, a period that is shorter than the file's leave would look like a misreading."""
    first = min((leave.start for leave in every), default=period.start)
    last = max((leave.end for leave in every), default=period.end)
    if (first, last) == (period.start, period.end):
        return None
    return Text(
        "Its leave runs from {first} to {last}. It replaces earlier imports from {start} to {end}, "
        "or as far as each person's own leave runs.",
        first=first,
        last=last,
        start=period.start,
        end=period.end,
    )


def _diff(outcomes: Outcomes) -> Diff[Leave]:
    changed, removed = [], []
    for outcome in outcomes.values():
        removed += outcome.removed
        for change in outcome.changed:
            if change.after.status == "replaced":
                removed.append(change.before)
            else:
                changed.append(change)
    return Diff(
        added=[leave for outcome in outcomes.values() for leave in outcome.added],
        changed=changed,
        removed=removed,
        unchanged=sum(outcome.unchanged for outcome in outcomes.values()),
    )


def _effect(outcomes: Outcomes, written: list[Leave]) -> Effect:
    def after_import(ledger: Ledger) -> Ledger:
        outcome = outcomes[ledger.employee]
        gone = {leave.id for leave in outcome.updated + outcome.removed}
        kept = [leave for leave in ledger.leave if leave.id not in gone]
        return replace(ledger, leave=kept + outcome.updated + outcome.added)

    staff = {employee.employee_id: employee for employee in outcomes}
    touched = dict.fromkeys((leave.employee_id, leave.leave_type) for leave in written)
    return Effect(touched=[(staff[who], key) for who, key in touched], changed=after_import)


def _warnings(outcomes: Outcomes) -> list[Text]:
    named = defaultdict(list)
    for employee, outcome in outcomes.items():
        for why, leave in outcome.warnings:
            code = f"{leave.reference} ({leave.employee_id} {leave.start})"
            named[why].append(on_a_day(code, employee.name, leave.start))
    return [
        Text("{why} {names}", why=why, names=listed(list(dict.fromkeys(names))))
        for why, names in named.items()
    ]

"""Planning balances: snapshots of the HR system's figures on one date."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from datetime import date

from data.home.company import ANNUAL
from data.home.records import Records
from data.imports.figures import Figures, as_snapshot, completed, without_expired_days
from data.imports.plan import Change, Diff, Plan, Write, write_of
from data.imports.problems import Origin, ProblemLog, repeated
from data.imports.samples import before_and_after
from data.language.words import Refusal, Text, listed
from data.leave import snapshots, storage
from data.leave.balance import Snapshot
from data.leave.entitlement import period_of
from data.leave.ledger import Ledger
from data.leave.loading import ledger_of
from data.leave.request import Day, Leave
from data.people.employee import Employee

Held = dict[tuple[str, str], list[Snapshot]]  # By employee and leave type.
Replacing = dict[Snapshot, Snapshot | None]  # Each new snapshot, and the one that it replaces.


def plan(
    records: Records,
    figures: Iterable[Figures],
    *,
    has_leave: Collection[str] = (),
    as_of: date | None = None,
    problems: ProblemLog | None = None,
) -> Plan[Snapshot]:
    """`has_leave` names the bot's requests that the figures already count, or is ["all"].

    `as_of` is the date that the person importing expects. They are warned if the figures differ.
    """
    problems = problems or ProblemLog()
    held: Held = defaultdict(list)
    for snapshot in snapshots.of_everyone(records):
        held[snapshot.employee_id, snapshot.leave_type].append(snapshot)
    given, staff = _snapshots(records, figures, held, problems)
    problems.raise_if_any()

    revision = records.revision()
    changes = {
        replace(new, revision=revision): old
        for new, old in given.items()
        if old is None or new != replace(old, revision=0)
    }
    for new, old in changes.items():
        key = new.employee_id, new.leave_type
        held[key] = [*(snapshot for snapshot in held[key] if snapshot != old), new]
    marked, unmarked = _split_by_has_leave(records, given, staff, held, has_leave)

    diff = Diff(
        added=[new for new, old in changes.items() if old is None],
        changed=[Change(before=old, after=new) for new, old in changes.items() if old],
        unchanged=len(given) - len(changes),
    )
    summary = diff.summary_without_removals()
    lines = [
        Text("As of: {days}", days=listed(sorted({new.as_of for new in given}), 3)),
        summary,
        *_examples(records, changes, marked, staff, held),
    ]
    return Plan(
        kind="balances",
        diff=diff,
        summary=summary,
        lines=lines,
        warnings=list(_warnings(records, changes, unmarked, as_of)),
        writes=_writes(changes, marked),
        revision=revision,
        people=frozenset(staff),
        audit=[("leave_in_snapshot", leave.employee_id, leave.reference) for leave in marked],
    )


def _snapshots(
    records: Records, figures: Iterable[Figures], held: Held, problems: ProblemLog
) -> tuple[Replacing, dict[str, Employee]]:
    """The snapshots that the figures come to, and the people whom they are for."""
    given: Replacing = {}
    staff = {}
    origins: dict[object, Origin | None] = {}  # By person, leave type and leave year.
    refused_row = None
    for each in figures:
        if each.origin and each.origin is refused_row:
            continue  # One problem is enough for a row that has several leave types.
        try:
            office = records.company.office(each.employee.office)
            new = as_snapshot(each, office)
            rules = office.leave_type(new.leave_type)
            period = period_of(office, rules, each.employee.hire_date, new.as_of)
        except Refusal as refusal:
            problems.add(each, refusal.text)
            refused_row = each.origin
            continue
        key = new.employee_id, new.leave_type, period
        is_same_row = each.origin is not None and origins.get(key) is each.origin
        if key in origins and not is_same_row:
            problems.add(each, repeated("leave_type", origins[key]))
            refused_row = each.origin
            continue
        origins[key] = each.origin
        earlier = held[new.employee_id, new.leave_type]
        old = next((snapshot for snapshot in reversed(earlier) if snapshot.as_of in period), None)
        if old:
            new = completed(new, old, each)
        given[without_expired_days(new, each, office, period)] = old
        staff[new.employee_id] = each.employee
    return given, staff


def _with_snapshots(ledger: Ledger, held: Held) -> Ledger:
    who = ledger.employee.employee_id
    theirs = [each for key in ledger.office.leave_types for each in held.get((who, key), ())]
    return replace(ledger, snapshots=theirs)


def _split_by_has_leave(
    records: Records,
    given: Replacing,
    staff: dict[str, Employee],
    held: Held,
    has_leave: Collection[str],
) -> tuple[list[Leave], list[Leave]]:
    """Leave that the figures may count: what `has_leave` names, now marked, and the rest."""
    for reference in has_leave:
        if reference != "all" and not storage.has_reference(records, reference):
            raise Refusal('There is no request "{id}".', id=reference)
    dated = {(new.employee_id, new.leave_type, new.as_of) for new in given}
    marked, unmarked = [], []
    for who in sorted(staff.keys() & storage.people_with_changes(records)):
        ledger = _with_snapshots(ledger_of(records, staff[who]), held)
        for leave in ledger.leave:
            days = tuple(_as_counted(ledger, leave, day, dated) for day in leave.days)
            if days == leave.days:
                continue
            if "all" in has_leave or leave.reference in has_leave:
                marked.append(replace(leave, days=days))
            else:
                unmarked.append(leave)
    return marked, unmarked


def _as_counted(ledger: Ledger, leave: Leave, day: Day, dated: set[tuple[str, str, date]]) -> Day:
    """This day, marked as known to the HR system by the date of a new snapshot that covers it."""
    for key in ledger.charged_to(leave.leave_type):
        snapshot = ledger.snapshot(key, day.on)
        if not snapshot or (leave.employee_id, key, snapshot.as_of) not in dated:
            continue
        if day.dropped and snapshot.includes(day):
            return replace(day, removed=(snapshot.as_of, 0))
        is_taken = leave.status == "approved" and not day.dropped
        if is_taken and snapshot.covers(day) and not snapshot.includes(day):
            return replace(day, entered=(snapshot.as_of, 0))
    return day


def _examples(
    records: Records,
    changes: Replacing,
    marked: list[Leave],
    staff: dict[str, Employee],
    held: Held,
) -> list[Text]:
    marked_by_id = {leave.id: leave for leave in marked}

    def after_import(ledger: Ledger) -> Ledger:
        leave = [marked_by_id.get(each.id, each) for each in ledger.leave]
        return replace(_with_snapshots(ledger, held), leave=leave)

    touched = [(new.employee_id, new.leave_type) for new in changes]
    touched += [(leave.employee_id, leave.leave_type) for leave in marked]
    shown = ((staff[who], leave_type) for who, leave_type in dict.fromkeys(touched))
    lines = before_and_after(records, shown, after_import)
    if marked:
        lines.append(Text("Taken to be in this file: {names}", names=_listed(marked)))
    return lines


def _writes(changes: Replacing, marked: list[Leave]) -> list[Write]:
    replaced = (
        {"employee_id": old.employee_id, "leave_type": old.leave_type, "as_of": str(old.as_of)}
        for old in changes.values()
        if old
    )
    return [
        write_of("snapshots", replaced, "delete"),
        write_of("snapshots", map(snapshots.to_row, changes), "replace"),
        write_of("leave", ({"id": leave.id} | storage.to_row(leave) for leave in marked), "update"),
    ]


def _is_implausibly_large(snapshot: Snapshot) -> bool:
    return snapshot.leave_type == ANNUAL and max(snapshot.total or 0, snapshot.remaining or 0) > 60


def _warnings(
    records: Records, changes: Replacing, unmarked: list[Leave], as_of: date | None
) -> Iterator[Text]:
    if older := [old for new, old in changes.items() if old and new.as_of < old.as_of]:
        yield Text(
            "This file is older than {n} of the balances that it would replace, dated up to {day}.",
            n=len(older),
            day=max(old.as_of for old in older),
        )
    if any(new.as_of > records.today() for new in list(changes)[:100]):
        yield Text("The as-of date is in the future. Check it.")
    if as_of and any(new.as_of != as_of for new in changes):
        yield Text("The file's own dates are used, not --as-of.")
    if large := [new for new in changes if _is_implausibly_large(new)]:
        yield Text(
            "{n} annual balances are over 60 days. If they are hours, give --unit hours.",
            n=len(large),
        )
    if unmarked:
        yield Text(
            "These approvals and cancellations were not marked as entered in the HR system by that "
            "date, so they will be applied on top of this file. If it has them already, give "
            "--has-leave ID or --has-leave all: {names}",
            names=_listed(unmarked),
        )
    elif waiting := storage.count_unentered(records):
        yield Text("Leave not yet entered in the HR system: {n}. It stays deducted.", n=waiting)


def _listed(leave: list[Leave]) -> object:
    return listed(
        [f"{x.reference} ({x.employee_id} {x.leave_type} {x.start} {x.status})" for x in leave], 50
    )

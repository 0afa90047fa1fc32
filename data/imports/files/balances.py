"""Importing balances: snapshots of the HR system's figures on one date."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from fractions import Fraction

from data import people
from data.home.company import ANNUAL, Office
from data.home.records import Records
from data.imports.files.columns import MEASURES
from data.imports.files.roster import Roster
from data.imports.files.table import Row, Table
from data.imports.plan import Plan, Write, write_of
from data.imports.samples import before_and_after
from data.language.words import Refusal, Text, listed, quantity
from data.leave import snapshots as stored_snapshots
from data.leave import storage
from data.leave.balance import Snapshot
from data.leave.entitlement import period_of
from data.leave.ledger import Ledger, expiry
from data.leave.loading import ledger_of
from data.leave.request import Day, Leave
from data.people.employee import Employee

ROUNDING = Fraction(2, 100)  # How far a file's own figures may be from adding up.

Snapshots = dict[tuple[str, str], list[Snapshot]]  # By employee and leave type.


def plan(records: Records, table: Table) -> Plan:
    if not table.choices.as_of and "as_of" not in table.columns:
        raise Refusal("Balances need --as-of: the date on which the file's figures were true.")
    roster, groups = Roster(people.everyone(records)), _groups(table)
    held: Snapshots = defaultdict(list)
    for snapshot in stored_snapshots.of_everyone(records):
        held[snapshot.employee_id, snapshot.leave_type].append(snapshot)

    read: dict[Snapshot, Snapshot | None] = {}  # Each, with the one that it would replace.
    seen: dict[object, int] = {}
    for row in table.rows:
        if table.is_ignored(row, "leave_type") or not (employee := roster.in_row(table, row)):
            continue
        with table.reading(row):
            office = records.company.office(employee.office)
            for new in _snapshots(table, row, employee, office, groups):
                rules = office.leave_type(new.leave_type)
                period = period_of(office, rules, employee.hire_date, new.as_of)
                if (
                    seen.setdefault((new.employee_id, new.leave_type, period), row.number)
                    != row.number
                ):
                    first = seen[new.employee_id, new.leave_type, period]
                    raise Refusal(
                        "The same {field} is in row {row}.", field="leave_type", row=first
                    )
                mine = held[new.employee_id, new.leave_type]
                old = next((s for s in reversed(mine) if s.as_of in period), None)
                fields = groups.get(new.leave_type) or groups[""]
                new = _completed(new, old, fields)
                # Once carried-over days have lapsed, what HR says is left no longer has them.
                is_net = table.text(row, fields.get("remaining", "")) or (
                    "total" in fields and "carried_over" not in fields
                )
                if (
                    is_net
                    and new.carried_over
                    and (expiry(office, period, new) or date.max) < new.as_of
                ):
                    new = replace(new, carried_over=None, expires=None)
                read[new] = old
    table.check()
    if not read:
        raise Refusal("{name} has no figures in it.", name=table.name)

    revision = records.revision()
    changes = {
        replace(new, revision=revision): old
        for new, old in read.items()
        if old is None or new != replace(old, revision=0)
    }
    after: Snapshots = {key: list(snapshots) for key, snapshots in held.items()}
    for new, old in changes.items():
        mine = after[new.employee_id, new.leave_type]
        mine[:] = [*(snapshot for snapshot in mine if snapshot != old), new]

    def with_the_file(ledger: Ledger) -> Ledger:
        who = ledger.employee.employee_id
        snapshots = [s for key in ledger.office.leave_types for s in after.get((who, key), ())]
        return replace(
            ledger, snapshots=snapshots, leave=[marked.get(x.id, x) for x in ledger.leave]
        )

    marked: dict[int, Leave] = {}
    in_file = {(s.employee_id, s.leave_type, s.as_of) for s in read}
    unmarked = []
    everyone = frozenset(who for who, _, _ in in_file)
    sql = "SELECT DISTINCT employee_id FROM leave WHERE NOT imported OR status = 'replaced'"
    for who in sorted(everyone.intersection(row[0] for row in records.rows(sql))):
        for leave, settled in _unmarked(
            with_the_file(ledger_of(records, roster.by_id[who])), in_file
        ):
            if {"all", leave.reference} & set(table.choices.has_leave):
                marked[leave.id] = settled
            else:
                unmarked.append(leave)
    for reference in set(table.choices.has_leave) - {
        "all",
        *(x.reference for x in marked.values()),
    }:
        if not records.value("SELECT 1 FROM leave WHERE reference = ?", reference):
            raise Refusal('There is no request "{id}".', id=reference)

    shown = [(roster.by_id[s.employee_id], s.leave_type) for s in changes]
    shown += [(roster.by_id[leave.employee_id], leave.leave_type) for leave in marked.values()]
    lines = [
        *table.lines,
        Text("As of: {days}", days=listed(sorted({as_of for _, _, as_of in in_file}), 3)),
        Text(
            "{added} to add, {changed} to change, {same} unchanged.",
            added=sum(old is None for old in changes.values()),
            changed=sum(old is not None for old in changes.values()),
            same=len(read) - len(changes),
        ),
        *before_and_after(records, dict.fromkeys(shown), with_the_file),
    ]
    if marked:
        lines.append(
            Text("Taken to be in this file: {names}", names=_listed(list(marked.values())))
        )
    replaced = [(s.employee_id, s.leave_type, str(s.as_of)) for s in changes.values() if s]
    writes = [
        Write("snapshots", ("employee_id", "leave_type", "as_of"), replaced, "delete"),
        write_of("snapshots", map(stored_snapshots.to_row, changes), "replace"),
        write_of("leave", ({"id": i} | storage.to_row(x) for i, x in marked.items()), "update"),
    ]
    warnings = list(_warnings(records, table, changes, unmarked))
    audit = [("leave_in_snapshot", x.employee_id, x.reference) for x in marked.values()]
    return Plan("balances", lines, warnings, writes, revision, everyone, audit, table.mapping)


def _groups(table: Table) -> dict[str, dict[str, str]]:
    """For each leave type, the field that holds each figure. "" is the type that a row names."""
    groups: dict[str, dict[str, str]] = defaultdict(dict)
    for field in table.columns:
        leave_type, _, figure = field.rpartition(".")
        if figure in (*MEASURES, "expires"):
            groups[leave_type][figure] = field
    if "" in groups and "leave_type" not in table.columns:
        if len(groups) != 2:
            raise Refusal(
                "{name} does not say which leave type its figures are for. "
                'Use --map "Header=leave_type" or --set leave_type=annual.',
                name=table.name,
            )
        # As in "今年度年假, 今年已請天數": one header names the type for the rest.
        untyped = groups.pop("")
        groups = {leave_type: untyped | figures for leave_type, figures in groups.items()}
    if not any(set(figures) - {"carried_over", "expires"} for figures in groups.values()):
        table.require("remaining")
        table.check()
    return dict(groups)


def _snapshots(
    table: Table, row: Row, employee: Employee, office: Office, groups: dict[str, dict[str, str]]
) -> Iterator[Snapshot]:
    as_of = table.date(row, "as_of", required=not table.choices.as_of) or table.choices.as_of
    booked = (table.word(row, "counts", "counts") or table.choices.counts) == "booked"
    for named, fields in groups.items():
        leave_type = named or table.leave_type(row, office)
        cells = {f: table.days(row, field, office) for f, field in fields.items() if f != "expires"}
        given = {figure: cell[0] for figure, cell in cells.items() if cell}
        if not (leave_type and as_of and given.keys() - {"carried_over"}):
            continue
        if leave_type not in office.leave_types:
            if not any(given.values()):
                continue
            raise Refusal(
                '{office} has no leave type "{text}".', office=office.names, text=leave_type
            )
        if any(abs(days) > 731 for days in given.values()):
            raise Refusal("That is over two years of leave. If it is hours, give --unit hours.")
        total, used, remaining = _figures(given, booked)
        in_hours = all(cell[1] == "hours" for cell in cells.values() if cell)
        yield Snapshot(
            employee_id=employee.employee_id,
            leave_type=leave_type,
            as_of=as_of,
            total=total,
            used=used,
            remaining=remaining,
            carried_over=given.get("carried_over"),
            expires=table.date(row, fields.get("expires", "")),
            unit="hours" if in_hours and leave_type != ANNUAL else "days",
            counts_booked=booked,
        )


def _figures(
    given: dict[str, Fraction], counts_booked: bool
) -> tuple[Fraction | None, Fraction | None, Fraction | None]:
    """Total, used and remaining, with the third worked out where two are given."""
    total, used, remaining = given.get("total"), given.get("used"), given.get("remaining")
    carried = given.get("carried_over", Fraction())
    if min(given.get(figure, 0) for figure in ("total", "used", "carried_over")) < 0:
        raise Refusal("Only what remains can be less than 0.")
    if total is None and given.keys() & {"opening", "accrued"}:
        total = given.get("opening", carried) + given.get("accrued", 0)
        if "opening" not in given and remaining is not None and total - (used or 0) != remaining:
            total = None  # What accrued lately says nothing of what was there before.
    if total is not None and used is not None and remaining is not None:
        gap = total - used - remaining
        if abs(gap + carried) <= ROUNDING < abs(gap):
            total += carried  # The file shows last year's days beside the total, not in it.
        elif abs(gap) > ROUNDING and not (counts_booked and gap > 0):
            raise Refusal(
                "{total} less {used} is not {remaining}. If booked leave is taken off too, give "
                '--counts booked; or leave a column out with --map "Header=ignore".',
                total=quantity(total), used=quantity(used), remaining=quantity(remaining),
            )  # fmt: skip
    if total is not None and carried > total:
        raise Refusal("More is carried over than the total, which should include it.")
    if total is not None and remaining is not None:
        if remaining > total + ROUNDING:
            raise Refusal("More remains than the total, which should include what is carried over.")
        return total, max(total - remaining, Fraction()), remaining
    if used is not None and remaining is not None:
        return used + remaining, used, remaining
    return total, used, remaining if total is None or used is None else total - used


def _completed(new: Snapshot, old: Snapshot | None, fields: dict[str, str]) -> Snapshot:
    """Keep what the file has no column for, where it is still true at the new date."""
    if old is None:
        return new
    if "carried_over" not in fields:
        new = replace(new, carried_over=old.carried_over)
    if "expires" not in fields:
        new = replace(new, expires=old.expires)
    if fields.keys() & {"remaining", "opening", "accrued"}:
        return new
    total = new.total if "total" in fields else old.total
    used = new.used if "used" in fields or new.as_of != old.as_of else old.used
    remaining = None if total is None or used is None else total - used
    return replace(new, total=total, used=used, remaining=remaining)


def _unmarked(ledger: Ledger, in_file: set[tuple[str, str, date]]) -> Iterator[tuple[Leave, Leave]]:
    """Leave that the file covers but is not known to have, and the same leave marked as had."""

    def settled(leave: Leave, day: Day) -> Day:
        for key in ledger.charged_to(leave.leave_type):
            snapshot = ledger.snapshot(key, day.on)
            if not snapshot or (leave.employee_id, key, snapshot.as_of) not in in_file:
                continue
            if day.dropped and snapshot.includes(day):
                return replace(day, removed=(snapshot.as_of, 0))
            is_taken = leave.status == "approved" and not day.dropped
            if is_taken and snapshot.covers(day) and not snapshot.includes(day):
                return replace(day, entered=(snapshot.as_of, 0))
        return day

    for leave in ledger.leave:
        days = tuple(settled(leave, day) for day in leave.days)
        if days != leave.days:
            yield leave, replace(leave, days=days)


def _warnings(
    records: Records, table: Table, changes: dict[Snapshot, Snapshot | None], unmarked: list[Leave]
) -> Iterator[Text]:
    if older := [old for new, old in changes.items() if old and new.as_of < old.as_of]:
        yield Text(
            "This file is older than {n} of the balances that it would replace, dated up to {day}.",
            n=len(older),
            day=max(old.as_of for old in older),
        )
    if any(new.as_of > records.today() for new in list(changes)[:100]):
        yield Text("The as-of date is in the future. Check it.")
    if table.choices.as_of and any(new.as_of != table.choices.as_of for new in changes):
        yield Text("The file's own dates are used, not --as-of.")
    if large := [
        s for s in changes if s.leave_type == ANNUAL and max(s.total or 0, s.remaining or 0) > 60
    ]:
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
    elif waiting := records.value("SELECT count(*) FROM leave WHERE unentered"):
        yield Text("Leave not yet entered in the HR system: {n}. It stays deducted.", n=waiting)


def _listed(leave: list[Leave]) -> object:
    return listed(
        [f"{x.reference} ({x.employee_id} {x.leave_type} {x.start} {x.status})" for x in leave], 50
    )

"""Importing leave history: reading its rows, and previewing what reconciling them does."""

import hashlib
from collections import Counter, defaultdict
from dataclasses import replace

from data import people
from data.home.records import Records
from data.imports.files.absence import read_leave
from data.imports.files.choices import covered
from data.imports.files.reconcile import Entry, Outcome, Reach, reconcile
from data.imports.files.roster import Roster
from data.imports.files.table import Table
from data.imports.plan import Plan, Write, write_of
from data.imports.samples import before_and_after
from data.language.words import Refusal, Text, listed
from data.leave import storage
from data.leave.calendar import Calendar
from data.leave.entitlement import Period
from data.leave.ledger import Ledger
from data.leave.loading import calendar_of, ledger_of


def plan(records: Records, table: Table) -> Plan:
    for fields in (("leave_type",), ("start",), ("end", "amount", "hours"), ("status",)):
        table.require(*fields)
    table.check()
    roster = Roster(people.everyone(records))
    entries = _read(records, table, roster)
    if not entries:
        table.check()
        raise Refusal("{name} has a header but no rows.", name=table.name)
    every = [entry.leave for mine in entries.values() for entry in mine]
    # An export has all leave that touches its period, so a long one may reach far outside that.
    first, last = min(leave.end for leave in every), max(leave.start for leave in every)
    given = table.choices.start, table.choices.end
    covered(table.choices, first, last)
    period = Period(given[0] or min(first, last), given[1] or max(first, last))
    types = frozenset(leave.leave_type for leave in every)
    outcomes: dict[str, Outcome] = {}
    for who, mine in entries.items():
        ledger = ledger_of(records, roster.by_id[who])
        start = given[0] or min(period.start, *(entry.leave.start for entry in mine))
        end = given[1] or max(period.end, *(entry.leave.end for entry in mine))
        reach = Reach(Period(start, end), types, is_stated=any(given))
        outcomes[who] = reconcile(ledger, mine, reach, table.choices.as_of or ledger.today)
        for row, why in outcomes[who].problems:
            table.problem(row, why)
    table.check()

    def with_the_file(ledger: Ledger) -> Ledger:
        outcome = outcomes[ledger.employee.employee_id]
        gone = {leave.id for leave in outcome.changed + outcome.removed}
        kept = [leave for leave in ledger.leave if leave.id not in gone]
        return replace(ledger, leave=kept + outcome.changed + outcome.added)

    added = [leave for outcome in outcomes.values() for leave in outcome.added]
    changed = [leave for outcome in outcomes.values() for leave in outcome.changed]
    removed = [leave for outcome in outcomes.values() for leave in outcome.removed]
    own = [leave for leave in changed if not leave.imported]
    touched = dict.fromkeys(
        (leave.employee_id, leave.leave_type) for leave in changed + removed + added
    )
    lines = [
        *table.lines,
        Text(
            "Covers {start} to {end}, for {n} people.",
            start=period.start,
            end=period.end,
            n=len(entries),
        ),
        Text(
            "{added} to add, {changed} to change, {same} unchanged, {removed} to remove.",
            added=len(added),
            changed=len(own),
            same=sum(outcome.unchanged for outcome in outcomes.values()),
            removed=len(removed) + len(changed) - len(own),
        ),
        *before_and_after(
            records, ((roster.by_id[who], key) for who, key in touched), with_the_file
        ),
    ]
    if recognised := sum(outcome.recognised for outcome in outcomes.values()):
        lines.append(
            Text("Rows recognised as leave from the bot, and not added again: {n}", n=recognised)
        )
    notes = defaultdict(list)
    for outcome in outcomes.values():
        for warning, leave in outcome.warnings:
            notes[warning].append(f"{leave.reference} ({leave.employee_id} {leave.start})")
    warnings = [Text("{why} {names}", why=why, names=listed(names)) for why, names in notes.items()]
    writes = [
        Write("leave", ("id",), [(leave.id,) for leave in removed], "delete"),
        write_of("leave", ({"id": x.id} | storage.to_row(x) for x in changed), "update"),
        write_of("leave", map(storage.to_row, added), "insert"),
    ]
    audit = [("leave_in_history", x.employee_id, f"{x.reference} {x.status}") for x in own]
    return Plan(
        "leave",
        lines,
        warnings,
        writes,
        records.revision(),
        frozenset(entries),
        audit,
        table.mapping,
    )


def _read(records: Records, table: Table, roster: Roster) -> dict[str, list[Entry]]:
    entries: dict[str, list[Entry]] = defaultdict(list)
    calendars: dict[object, Calendar] = {}
    repeats: Counter[object] = Counter()
    for row in table.rows:
        if table.is_ignored(row, "leave_type") or table.is_ignored(row, "status"):
            continue
        if not (employee := roster.in_row(table, row)):
            continue
        with table.reading(row):
            pattern = employee.office, employee.work_days
            if pattern not in calendars:
                calendars[pattern] = calendar_of(records, employee)
            if leave := read_leave(table, row, employee.employee_id, calendars[pattern]):
                what = leave.employee_id, leave.leave_type, leave.start, leave.end, leave.part
                if not leave.reference:
                    # The same row gets the same ID from every file.
                    repeats[what] += 1
                    digest = hashlib.sha256(repr((what, repeats[what])).encode()).hexdigest()
                    leave = replace(leave, reference=f"H-{digest[:10].upper()}")
                entries[leave.employee_id].append(
                    Entry(row, leave, "in_hr_system" in table.columns)
                )
    return entries

"""Importing leave history: reading its rows, and previewing what reconciling them does."""

import hashlib
import re
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date
from fractions import Fraction

from data import people
from data.imports.choices import covered
from data.imports.plan import Plan, Write, listed
from data.imports.reconcile import Entry, Outcome, reconcile
from data.imports.roster import Roster
from data.imports.samples import before_and_after
from data.imports.table import Row, Table
from data.leave import drafting, storage
from data.leave.calendar import Calendar, dates
from data.leave.entitlement import Period
from data.leave.ledger import Ledger, calendar_of, ledger_of
from data.leave.request import ALWAYS, Day, Leave, Status, total
from data.records import Records
from data.week import Part
from data.words import Refusal, Text, quantity

_STATUSES: dict[str | None, Status] = {
    s: s for s in ("approved", "pending", "declined", "cancelled")
}
_HALVES: dict[str | None, Part] = {"morning": "morning", "afternoon": "afternoon"}


def plan(records: Records, table: Table) -> Plan:
    for fields in (("leave_type",), ("start",), ("end", "amount"), ("status",)):
        table.require(*fields)
    table.check()
    roster = Roster(people.select(records))
    entries = _read(records, table, roster)
    if not entries:
        table.check()
        raise Refusal("{name} has a header but no rows.", name=table.name)
    every = [entry.leave for mine in entries.values() for entry in mine]
    first, last = min(leave.start for leave in every), max(leave.end for leave in every)
    period = Period(*covered(table.choices, first, last))
    outcomes: dict[str, Outcome] = {}
    for who, mine in entries.items():
        ledger = ledger_of(records, roster.by_id[who])
        outcomes[who] = reconcile(ledger, mine, period, table.choices.as_of or ledger.today)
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
        Write(
            "leave",
            ("id", *storage.LEAVE_COLUMNS),
            [(x.id, *storage.leave_row(x)) for x in changed],
            "update",
        ),
        Write(
            "leave", storage.LEAVE_COLUMNS, [storage.leave_row(leave) for leave in added], "insert"
        ),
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
        if table.is_ignored(row, "leave_type") or not (employee := roster.in_row(table, row)):
            continue
        with table.reading(row):
            pattern = employee.office, employee.work_days
            if pattern not in calendars:
                calendars[pattern] = calendar_of(records, employee)
            if leave := _leave(table, row, employee.employee_id, calendars[pattern]):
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


def _leave(table: Table, row: Row, employee_id: str, calendar: Calendar) -> Leave | None:
    problems = len(table.problems)
    leave_type = table.leave_type(row, calendar.office)
    status = table.word(row, "status", "request", required=True)
    said_part = table.word(row, "part", "part")
    amount, _ = table.days(row, "amount", calendar.office) or (None, None)
    start = table.date(row, "start", required=True)
    end = table.date(row, "end", required=amount is None or amount > 1) or start
    reference = table.get(row, "request_id", str) or ""
    if not (leave_type and start and end) or len(table.problems) > problems:
        return None
    drafting.check_range(start, end)
    part = _HALVES.get(said_part, "day")
    every_day = calendar.office.leave_types[leave_type].calendar_days
    days = calendar.days(start, end, part, every_day=every_day)
    if amount is None and said_part == "half" and start == end:
        amount = total(days) / 2
    has_times = re.search(r"[ T](?!0?0:00|12:00(:00)? ?AM)\d\d?:\d\d", table.text(row, "start"))
    if amount is None and (said_part in ("half", "hours") or (has_times and part == "day")):
        raise Refusal("This is for part of a day, so it needs an amount of days or hours.")
    if amount is not None and amount != total(days):
        days = _spread(amount, days, start, end)
    from_hr = table.text(row, "in_hr_system").lower() != "no"
    if status == "approved" and from_hr:
        days = tuple(Day(d.on, d.amount, d.part, entered=ALWAYS, listed=True) for d in days)
    elif status == "cancelled":
        days = tuple(Day(d.on, d.amount, d.part, dropped=True) for d in days)
    if not from_hr and part == "day" and len(days) == 1 and days[0].part == "hours":
        part = "hours"
    return Leave(
        employee_id, leave_type, start, end, part, _STATUSES[status], days, 0, reference, from_hr
    )


def _spread(amount: Fraction, worked: tuple[Day, ...], start: date, end: date) -> tuple[Day, ...]:
    """The HR system's count is the record. Fill the working days in order, and then the others."""
    if not 0 <= amount <= (end - start).days + 1:
        raise Refusal(
            "{days} do not fit those dates. If it is hours, give --unit hours.",
            days=quantity(amount),
        )
    room = {day.on: day.amount for day in worked}
    if amount > total(worked):
        room = dict.fromkeys([*room, *dates(start, end)], Fraction(1))
    days = []
    for on, most in room.items():
        if taken := min(most, amount):
            days.append(Day(on, taken, "day" if taken == 1 else "hours"))
            amount -= taken
    return tuple(sorted(days, key=lambda day: day.on))

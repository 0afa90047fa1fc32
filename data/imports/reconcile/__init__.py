"""Fitting one person's rows of leave history to the leave that is already known.

A row that repeats leave from the bot marks that leave as entered. The other rows replace what
earlier files said about the same period.
"""

from collections import defaultdict
from dataclasses import replace
from datetime import date

from data.imports.plan import Change
from data.imports.problems import ProblemLog
from data.imports.reconcile import earlier_files, from_the_bot, sick_on_holiday
from data.imports.reconcile.values import Entry, Outcome, Reach, approved
from data.language.words import Text
from data.leave import sickness
from data.leave.balance.ledger import Ledger
from data.leave.day import Day, clashes
from data.leave.request import Leave


def reconcile(ledger: Ledger, entries: list[Entry], reach: Reach, problems: ProblemLog) -> Outcome:
    known = {leave.id: leave for leave in ledger.leave if not leave.amends}
    # The bot's own export proves nothing about the HR system.
    echoed = {entry.leave.reference for entry in entries if entry.source.is_own_export}
    echoed &= {leave.reference for leave in known.values() if not leave.imported}
    outcome = Outcome(unchanged=sum(entry.leave.reference in echoed for entry in entries))
    entries = [entry for entry in entries if entry.leave.reference not in echoed]

    sick = sick_on_holiday.days_in_hr_system(ledger, entries, reach)
    entries = sick_on_holiday.rows_around(sick, entries, ledger, outcome)
    shortened = sick_on_holiday.shortened_by(sick, known.values(), reach)
    ledger = replace(ledger, leave=list((known | shortened).values()))
    _check_overlaps(entries, problems)

    own = {leave.id: leave for leave in ledger.leave if not leave.imported}
    compared = [leave for leave in own.values() if leave.reference not in echoed]
    rest, matched = from_the_bot.recognise(entries, compared)
    outcome.recognised = len(entries) - len(rest)
    for leave in compared:
        after = from_the_bot.as_the_file_has_it(leave, entries, matched[leave.id], reach)
        for why in from_the_bot.warnings(ledger, leave, after, matched[leave.id], reach):
            outcome.warnings.append((why, leave))
        if after != leave:
            outcome.changed.append(Change(before=known[leave.id], after=after))
            own[leave.id] = after

    sick_here = sickness.sick_days(ledger.office, own.values())
    rest = sick_on_holiday.rows_around(sick_here, rest, ledger, outcome)
    _check_against_the_bot(rest, list(own.values()), problems)
    earlier_files.replace_with([entry.leave for entry in rest], ledger, reach, outcome)
    outcome.added = earlier_files.deducted_if_moved(ledger, outcome, reach)

    dealt_with = {leave.id for leave in outcome.updated + outcome.removed}
    for leave in shortened.values():
        outcome.warnings.append((sick_on_holiday.WARNING, leave))
        if leave.id not in dealt_with:
            outcome.changed.append(Change(before=known[leave.id], after=leave))
    return outcome


def _check_overlaps(entries: list[Entry], problems: ProblemLog) -> None:
    taken: dict[date, list[Day]] = defaultdict(list)
    first_on: dict[date, Entry] = {}
    for entry in approved(entries):
        for day in entry.leave.days:
            if taken[day.on] and clashes(day, taken[day.on]):
                why = Text("This leave overlaps other leave on {day}.", day=day.on)
                if origin := first_on[day.on].source.origin:
                    why = Text("This leave overlaps row {row}.", row=origin.row)
                problems.add(entry.source, why)
                break
            taken[day.on].append(day)
            first_on.setdefault(day.on, entry)


def _check_against_the_bot(entries: list[Entry], own: list[Leave], problems: ProblemLog) -> None:
    for entry in approved(entries):
        for leave in own:
            if leave.status == "approved" and any(clashes(d, leave.kept) for d in entry.leave.days):
                why = Text(
                    "This differs from {id} ({type}, {start}, {days}), which was approved in the "
                    "bot. Correct it in the HR system, or cancel that leave from the Home tab.",
                    id=leave.reference,
                    type=leave.leave_type,
                    start=leave.start,
                    days=leave.cost,
                )
                problems.add(entry.source, why)

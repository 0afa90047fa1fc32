"""Fitting one person's rows of leave history to the leave that is already known.

A row that repeats leave from the bot marks that leave as entered. The other rows replace what
earlier files said about the same period.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from fractions import Fraction

from data.imports.plan import Change
from data.imports.problems import Origin
from data.imports.questions import Asking, Question, which_period
from data.imports.sick_on_holiday import around_sick_days
from data.language.words import Text
from data.leave import sickness
from data.leave.balance.ledger import Ledger
from data.leave.balance.snapshot import Snapshot
from data.leave.calendar import Period
from data.leave.day import Day, clashes, start_of, total
from data.leave.request import Leave

Place = tuple[int, int]  # A request's ID, and a day's position in it.

STILL_LISTED = Text("Cancelled in the bot but still in this file, so it stays cancelled:")
NOT_LISTED = Text("Approved in the bot but not in this file, so it stays deducted:")
TAKEN_AWAY = Text("Moved or cancelled in the HR system, so it is cancelled in the bot:")
OUTSIDE = Asking(
    Text("Outside this file's dates, so it is kept, even if it was moved:"), which_period()
)
SICK_ON_HOLIDAY = Text(
    "Sick leave takes days of this annual leave, so they come back "
    "(check that the HR system gives them back too):"
)
AFTER_SNAPSHOT = Asking(
    Text("The balances are older than this file, and are taken not to have these changes:"),
    Question(asks=Text("If both were exported on one day, which day was it?"), dates=("as-of",)),
)


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Entry:
    leave: Leave
    is_own_export: bool  # The bot's own export proves nothing about the HR system.
    origin: Origin | None

    @property
    def employee_id(self) -> str:
        return self.leave.employee_id


@dataclass(frozen=True, kw_only=True)
class Reach:
    """The dates and leave types that a file covers. Leave within them that it lacks is gone."""

    period: Period
    types: frozenset[str]
    is_stated: bool  # By --from or --to. Otherwise the period is only that of the rows.

    def has(self, leave: Leave) -> bool:
        is_inside = leave.start in self.period and leave.end in self.period
        return is_inside and leave.leave_type in self.types


@dataclass
class Outcome:
    added: list[Leave] = field(default_factory=list)
    changed: list[Change[Leave]] = field(default_factory=list)
    removed: list[Leave] = field(default_factory=list)
    unchanged: int = 0
    recognised: int = 0
    problems: list[tuple[Entry, Text]] = field(default_factory=list)
    warnings: list[tuple[Text, Leave]] = field(default_factory=list)

    @property
    def updated(self) -> list[Leave]:
        return [change.after for change in self.changed]


def reconcile(ledger: Ledger, entries: list[Entry], reach: Reach, as_of: date) -> Outcome:
    outcome = Outcome()
    known = {leave.id: leave for leave in ledger.leave if not leave.amends}
    own = [leave for leave in known.values() if not leave.imported]
    echoed = {e.leave.reference for e in entries if e.is_own_export} & {x.reference for x in own}
    outcome.unchanged = sum(entry.leave.reference in echoed for entry in entries)
    entries = [entry for entry in entries if entry.leave.reference not in echoed]

    sick = _sick_days(ledger, entries, reach)
    entries = _around(sick, entries, ledger, outcome)
    shortened = _shortened_by(sick, known.values(), as_of)
    ledger = replace(ledger, leave=list((known | shortened).values()))
    _check_overlaps(entries, outcome)

    own = [leave for leave in ledger.leave if not leave.imported]
    comparable = [leave for leave in own if leave.reference not in echoed]
    matched: set[Place] = set()
    rest = _not_from_the_bot(entries, comparable, matched) if comparable else entries
    outcome.recognised = len(entries) - len(rest)
    after = {leave.id: leave for leave in own}
    for leave in comparable:
        after[leave.id] = _as_the_file_has_it(leave, entries, matched, reach, as_of, outcome)
        if after[leave.id] != leave:
            outcome.changed.append(Change(before=known[leave.id], after=after[leave.id]))
            if _shifts_a_balance_later(ledger, leave, after[leave.id], as_of):
                outcome.warnings.append((AFTER_SNAPSHOT, leave))
    rest = _around(sickness.sick_days(ledger.office, after.values()), rest, ledger, outcome)
    _check_against_the_bot(rest, list(after.values()), outcome)
    _replace_imported(ledger, [entry.leave for entry in rest], reach, as_of, outcome)
    outcome.added = _after_the_snapshot_if_moved(ledger, outcome.updated, outcome.added, as_of)

    dealt_with = {leave.id for leave in outcome.updated + outcome.removed}
    for leave in shortened.values():
        outcome.warnings.append((SICK_ON_HOLIDAY, leave))
        if leave.id not in dealt_with:
            outcome.changed.append(Change(before=known[leave.id], after=leave))
    return outcome


def _sick_days(ledger: Ledger, entries: list[Entry], reach: Reach) -> list[Day]:
    """Those that the HR system has: in this file, or in an earlier one that this leaves alone."""
    rows = [entry.leave for entry in entries]
    references = {row.reference for row in rows}
    earlier = [
        leave
        for leave in ledger.leave
        if leave.imported and not reach.has(leave) and leave.reference not in references
    ]
    withdrawn_here = {
        day.on
        for leave in ledger.leave
        for day in leave.days
        if day.to_remove and sickness.is_sick_leave(ledger.office, leave.leave_type)
    }
    listed = sickness.sick_days(ledger.office, rows + earlier)
    return [day for day in listed if day.on not in withdrawn_here]


def _around(sick: list[Day], entries: list[Entry], ledger: Ledger, outcome: Outcome) -> list[Entry]:
    """The rows, with annual leave giving way to sick leave."""
    if not sick:
        return entries
    left = []
    for entry in entries:
        row = around_sick_days(entry.leave, sick, ledger.calendar)
        if row is entry.leave:
            left.append(entry)
            continue
        if row.cost < entry.leave.cost:
            outcome.warnings.append((SICK_ON_HOLIDAY, row))
        if row.days:
            left.append(replace(entry, leave=row))
    return left


def _shortened_by(sick: list[Day], known: Iterable[Leave], as_of: date) -> dict[int, Leave]:
    shortened = {}
    for holiday in filter(sickness.is_holiday, known):
        after = sickness.without_sick_days(holiday, sick, known=start_of(as_of))
        if after is not holiday:
            shortened[holiday.id] = after
    return shortened


def _approved(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.leave.status == "approved"]


def _check_overlaps(entries: list[Entry], outcome: Outcome) -> None:
    taken: dict[date, list[Day]] = defaultdict(list)
    first_origin: dict[date, Origin | None] = {}
    for entry in _approved(entries):
        for day in entry.leave.days:
            if taken[day.on] and clashes(day, taken[day.on]):
                if origin := first_origin[day.on]:
                    why = Text("This leave overlaps row {row}.", row=origin.row)
                else:
                    why = Text("This leave overlaps other leave on {day}.", day=day.on)
                outcome.problems.append((entry, why))
                break
            taken[day.on].append(day)
            first_origin.setdefault(day.on, entry.origin)


def _may_be_in_hr_system(leave: Leave, day: Day) -> bool:
    if not day.dropped:
        return leave.status == "approved"
    was_approved = bool(day.entered or leave.decided_by or not leave.asked)
    return was_approved and day.removed is None


def _not_from_the_bot(entries: list[Entry], own: list[Leave], matched: set[Place]) -> list[Entry]:
    """What is left of the rows once the days that the bot has are taken out and noted."""
    pool = {
        (leave.id, i): (leave, day)
        for leave in own
        for i, day in enumerate(leave.days)
        if _may_be_in_hr_system(leave, day)
    }

    def take(row: Leave, start: date, end: date, amount: Fraction, part: str = "day") -> bool:
        near = {
            place: day
            for place, (leave, day) in pool.items()
            if place not in matched
            and leave.leave_type == row.leave_type
            and start <= day.on <= end
            and {day.part, part} != {"morning", "afternoon"}
        }
        kept = {place: day for place, day in near.items() if not day.dropped}
        singles = [{place: day} for place, day in (kept | near).items()]
        for days in (kept, near, *singles):
            if days and total(days.values()) == amount:
                matched.update(days)
                return True
        return False

    left: dict[Entry, list[Day]] = {}
    for entry in entries:
        row = entry.leave
        if row.status != "approved":
            if not any(_is_about(row, leave) for leave in own):
                left[entry] = list(row.days)
        elif not take(row, row.start, row.end, row.cost, row.part):
            left[entry] = [d for d in row.days if not take(row, d.on, d.on, d.amount, d.part)]
    # The HR system may list as two halves what the bot has as one day.
    approved = _approved(left)
    for entry in approved:
        alike = [other for other in approved if other.leave.leave_type == entry.leave.leave_type]
        for day in list(left[entry]):
            halves = [(other, half) for other in alike for half in left[other] if half.on == day.on]
            amount = total(half for _, half in halves)
            if len(halves) > 1 and take(entry.leave, day.on, day.on, amount):
                for other, half in halves:
                    left[other].remove(half)
    return [
        replace(entry, leave=replace(entry.leave, days=tuple(days)))
        for entry, days in left.items()
        if days or not entry.leave.days
    ]


def _is_about(row: Leave, leave: Leave) -> bool:
    same_dates = (row.leave_type, row.start, row.end) == (leave.leave_type, leave.start, leave.end)
    return row.reference == leave.reference or (
        same_dates and (leave.holds_days or row.status != "pending")
    )


def _as_the_file_has_it(
    leave: Leave,
    entries: list[Entry],
    matched: set[Place],
    reach: Reach,
    as_of: date,
    outcome: Outcome,
) -> Leave:
    """A request from the bot, with what the file shows of it entered and what it lacks removed."""
    by_id = [entry.leave for entry in entries if entry.leave.reference == leave.reference]
    undone = [
        e.leave
        for e in entries
        if e.leave.status in ("cancelled", "declined") and _is_about(e.leave, leave)
    ]
    any_matched = any((leave.id, i) in matched for i in range(len(leave.days)))
    is_moved = not any_matched and any(row.status == "approved" for row in by_id)
    alike = [e.leave for e in _approved(entries) if e.leave.leave_type == leave.leave_type]
    in_the_file = [day for row in alike for day in row.days]
    is_covered = any_matched or reach.has(leave)
    days = []
    for i, day in enumerate(leave.days):
        if (leave.id, i) in matched:
            day = day.seen_in_the_hr_system((as_of, leave.revision))
        elif day.added_later and day.entered is None:
            pass  # The file is from before a change made in the bot, and says nothing of it.
        elif day.removed is None and (leave.status == "approved" or day.to_remove):
            said_undone = any(
                row.start <= day.on <= row.end and (day.dropped or day.entered or row in by_id)
                for row in undone
            )
            was_there = day.listed or any(row.status == "approved" for row in by_id)
            has_vanished = was_there and is_covered and day.on in reach.period
            # Cancelled here and asked for again: the file's one row has gone to the new request.
            is_asked_again = day.to_remove and clashes(day, in_the_file)
            if is_moved or said_undone or has_vanished or is_asked_again:
                day = day.gone_from_the_hr_system(start_of(as_of))
        days.append(day)
    after = replace(leave, days=tuple(days))
    if len(after.kept) < len(leave.kept):
        outcome.warnings.append((TAKEN_AWAY, leave))
        ends = sorted(day.on for day in after.kept) or [leave.start, leave.end]
        after = replace(
            after.without(()),
            start=ends[0],
            end=ends[-1],
            start_time=leave.times_on(ends[0])[0],
            end_time=leave.times_on(ends[-1])[1],
        )
    if any(day.dropped and (leave.id, i) in matched for i, day in enumerate(days)):
        outcome.warnings.append((STILL_LISTED, leave))
    unlisted = [day for day in after.kept if not day.listed and day.on in reach.period]
    if any(after.to_enter(day) for day in days) or (unlisted and after.status == "approved"):
        outcome.warnings.append((NOT_LISTED, leave))
    return after


def _shifts_a_balance_later(ledger: Ledger, before: Leave, after: Leave, as_of: date) -> bool:
    """Whether an older snapshot is assumed not to have one of these changes."""
    for old, new in zip(before.days, after.days, strict=True):
        snapshot = ledger.snapshot(before.leave_type, new.on)
        if old == new or snapshot is None or snapshot.as_of >= as_of:
            continue
        if _is_behind_on(snapshot, new):
            return True
    return False


def _is_behind_on(snapshot: Snapshot, day: Day) -> bool:
    """Whether it still counts a day that was dropped, or does not yet count one that stands."""
    if day.dropped:
        return snapshot.includes(day)
    return snapshot.covers(day) and not snapshot.includes(day)


def _check_against_the_bot(entries: list[Entry], own: list[Leave], outcome: Outcome) -> None:
    approved = [leave for leave in own if leave.status == "approved"]
    for entry in _approved(entries):
        for leave in approved:
            if any(clashes(day, leave.kept) for day in entry.leave.days):
                why = Text(
                    "This differs from {id} ({type}, {start}, {days}), which was approved in the "
                    "bot. Correct it in the HR system, or cancel that leave from the Home tab.",
                    id=leave.reference,
                    type=leave.leave_type,
                    start=leave.start,
                    days=leave.cost,
                )
                outcome.problems.append((entry, why))


def _replace_imported(
    ledger: Ledger, rows: list[Leave], reach: Reach, as_of: date, outcome: Outcome
) -> None:
    def content(leave: Leave) -> object:
        # Days are left out: a later change of calendar must not recount what HR has counted.
        what = leave.reference, leave.leave_type, leave.start, leave.end, leave.part, leave.status
        return what, leave.cost or total(leave.days)

    earlier = defaultdict(list)
    for leave in ledger.leave:
        if leave.imported:
            earlier[content(leave)].append(leave)
    for row in rows:
        if same := earlier.get(content(row)):
            same.pop()
            outcome.unchanged += 1
        else:
            outcome.added.append(row)
    references = {row.reference for row in rows}
    taken = [day for row in rows if row.status == "approved" for day in row.days]
    for leave in (leave for same in earlier.values() for leave in same):
        is_redone = leave.reference in references or any(
            clashes(d, taken) for d in leave.kept if taken
        )
        outside = [day.on for day in leave.kept if day.on not in reach.period]
        if is_redone and outside and reach.is_stated and all(map(reach.has, rows)):
            # The export cuts leave at its edges, so it says nothing of the days beyond them.
            days = tuple(d if d.on in outside else _taken_away(d, as_of) for d in leave.days)
            if days != leave.days:
                cut = replace(leave, days=days, start=outside[0], end=outside[-1])
                outcome.changed.append(Change(before=leave, after=cut))
            if outcome.added:
                outcome.warnings.append((OUTSIDE, leave))
        elif is_redone or reach.has(leave):
            days = tuple(_taken_away(day, as_of) for day in leave.days)
            gone = replace(leave, status="replaced", days=days)
            if not _credited(ledger, gone):
                outcome.removed.append(leave)
            elif gone != leave:
                outcome.changed.append(Change(before=leave, after=gone))
        elif leave.status == "approved" and leave.end >= ledger.today and outcome.added:
            outcome.warnings.append((OUTSIDE, leave))


def _taken_away(day: Day, as_of: date) -> Day:
    return day.replaced(start_of(as_of))


def _credited(ledger: Ledger, leave: Leave) -> list[Day]:
    """The dropped days that a snapshot still includes."""
    return [
        day
        for day in leave.days
        if day.dropped
        and any(
            (snapshot := ledger.snapshot(key, day.on)) and snapshot.includes(day)
            for key in ledger.charged_to(leave.leave_type)
        )
    ]


def _after_the_snapshot_if_moved(
    ledger: Ledger, changed: list[Leave], added: list[Leave], as_of: date
) -> list[Leave]:
    """Deduct moved leave at its new dates.

    The snapshot counted it at its old dates, and those days are now given back. The same number
    of new days are marked as entered after the snapshot, so the balance stays the same.
    """
    was_kept = {
        leave.id: {day.on for day in leave.days if day.was_sick or not day.dropped}
        for leave in ledger.leave
    }
    credit = total(
        day for leave in changed for day in _credited(ledger, leave) if day.on in was_kept[leave.id]
    )
    if not credit:
        return added
    types = {leave.leave_type for leave in changed}
    result = []
    for leave in sorted(added, key=lambda each: (each.leave_type not in types, each.start)):
        days = list(leave.days)
        for i, day in enumerate(days):
            if credit > 0 and day.entered:
                days[i] = day.entered_as_of(start_of(as_of))
                credit -= day.amount
        result.append(replace(leave, days=tuple(days)))
    return result

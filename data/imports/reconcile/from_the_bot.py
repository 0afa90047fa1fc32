"""What a file shows of leave that was approved in the bot: entered, still to enter, or gone."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from fractions import Fraction

from data.imports.questions import Asking, Question
from data.imports.reconcile.values import Entry, Reach, approved
from data.language.words import Text
from data.leave.balance.ledger import Ledger
from data.leave.day import Day, clashes, start_of, total
from data.leave.request import Leave

Matched = dict[int, set[int]]  # By a request's ID, the positions of its days that the file has.

STILL_LISTED = Text("Cancelled in the bot but still in this file, so it stays cancelled:")
NOT_LISTED = Text("Approved in the bot but not in this file, so it stays deducted:")
TAKEN_AWAY = Text("Moved or cancelled in the HR system, so it is cancelled in the bot:")
AFTER_SNAPSHOT = Asking(
    Text("The balances are older than this file, and are taken not to have these changes:"),
    Question(asks=Text("If both were exported on one day, which day was it?"), dates=("as-of",)),
)


def recognise(entries: list[Entry], own: list[Leave]) -> tuple[list[Entry], Matched]:
    """What is left of the rows once the bot's days are taken out, and which days those are."""
    matched: Matched = defaultdict(set)
    if not own:
        return entries, matched

    def take(row: Leave, start: date, end: date, amount: Fraction, part: str = "day") -> bool:
        near = {
            (leave.id, i): day
            for leave in own
            if leave.leave_type == row.leave_type
            for i, day in enumerate(leave.days)
            if start <= day.on <= end and i not in matched[leave.id]
            if leave.may_be_in_hr_system(day) and {day.part, part} != {"morning", "afternoon"}
        }
        kept = {place: day for place, day in near.items() if not day.dropped}
        singles = [{place: day} for place, day in (kept | near).items()]
        for days in (kept, near, *singles):
            if days and total(days.values()) == amount:
                for leave_id, i in days:
                    matched[leave_id].add(i)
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
    for entry in approved(left):
        alike = [x for x in approved(left) if x.leave.leave_type == entry.leave.leave_type]
        for day in list(left[entry]):
            halves = [(other, half) for other in alike for half in left[other] if half.on == day.on]
            amount = total(half for _, half in halves)
            if len(halves) > 1 and take(entry.leave, day.on, day.on, amount):
                for other, half in halves:
                    left[other].remove(half)
    rest = [
        replace(entry, leave=replace(entry.leave, days=tuple(days)))
        for entry, days in left.items()
        if days or not entry.leave.days
    ]
    return rest, matched


def _is_about(row: Leave, leave: Leave) -> bool:
    same_dates = (row.leave_type, row.start, row.end) == (leave.leave_type, leave.start, leave.end)
    return row.reference == leave.reference or (
        same_dates and (leave.holds_days or row.status != "pending")
    )


def as_the_file_has_it(
    leave: Leave, entries: list[Entry], matched: set[int], reach: Reach
) -> Leave:
    """A request, with what the file shows of it entered and what it lacks removed."""
    rows = [entry.leave for entry in entries]
    undone = [x for x in rows if x.status in ("cancelled", "declined") and _is_about(x, leave)]
    standing = [row for row in rows if row.status == "approved"]
    has_its_id = any(row.reference == leave.reference for row in standing)
    of_its_type = [d for row in standing if row.leave_type == leave.leave_type for d in row.days]

    def is_gone(day: Day) -> bool:
        if day.added_later and day.entered is None:
            return False  # The file is from before a change made in the bot.
        if day.removed or not (leave.status == "approved" or day.to_remove):
            return False
        is_moved = has_its_id and not matched
        is_said_to_be = any(
            day.dropped or day.entered or row.reference == leave.reference
            for row in undone
            if row.start <= day.on <= row.end
        )
        is_covered = day.on in reach.period and (bool(matched) or reach.has(leave))
        has_vanished = is_covered and (day.listed or has_its_id)
        # Cancelled here and asked for again: the file's one row has gone to the new request.
        is_asked_again = day.to_remove and clashes(day, of_its_type)
        return is_moved or is_said_to_be or has_vanished or is_asked_again

    days = list(leave.days)
    for i, day in enumerate(leave.days):
        if i in matched:
            days[i] = day.seen_in_the_hr_system((reach.as_of, leave.revision))
        elif is_gone(day):
            days[i] = day.gone_from_the_hr_system(start_of(reach.as_of))
    after = replace(leave, days=tuple(days))
    return after.narrowed() if len(after.kept) < len(leave.kept) else after


def warnings(
    ledger: Ledger, before: Leave, after: Leave, matched: set[int], reach: Reach
) -> Iterator[Text]:
    if len(after.kept) < len(before.kept):
        yield TAKEN_AWAY
    if any(after.days[i].dropped for i in matched):
        yield STILL_LISTED
    unlisted = [day for day in after.kept if not day.listed and day.on in reach.period]
    if any(map(after.to_enter, after.days)) or (unlisted and after.status == "approved"):
        yield NOT_LISTED
    for old, new in zip(before.days, after.days, strict=True):
        snapshot = ledger.snapshot(before.leave_type, new.on) if old != new else None
        if snapshot and snapshot.as_of < reach.as_of and snapshot.is_behind_on(new):
            yield AFTER_SNAPSHOT
            return

"""A file's rows replace the leave that earlier files brought in."""

from collections import defaultdict
from dataclasses import replace
from itertools import chain

from data.imports.plan import Change
from data.imports.questions import Asking, which_period
from data.imports.reconcile.values import Outcome, Reach
from data.language.words import Text
from data.leave.balance.ledger import Ledger
from data.leave.day import clashes, start_of, total
from data.leave.request import Leave

OUTSIDE = Asking(
    Text("Outside this file's dates, so it is kept, even if it was moved:"), which_period()
)


def replace_with(rows: list[Leave], ledger: Ledger, reach: Reach, outcome: Outcome) -> None:
    earlier = defaultdict(list)
    for leave in ledger.leave:
        if leave.imported:
            earlier[_content(leave)].append(leave)
    for row in rows:
        if not (same := earlier.get(_content(row))):
            outcome.added.append(row)
        elif corrected := _with_its_short_day(known := same.pop(), row):
            outcome.changed.append(Change(before=known, after=corrected))
        else:
            outcome.unchanged += 1
    references, stamp = {row.reference for row in rows}, start_of(reach.as_of)
    taken = [day for row in rows if row.status == "approved" for day in row.days]
    # Such an export says nothing of a leave's days beyond its edges.
    cuts_leave = reach.is_stated and all(map(reach.has, rows))
    for leave in chain.from_iterable(earlier.values()):
        is_redone = leave.reference in references or any(
            clashes(day, taken) for day in leave.kept if taken
        )
        outside = [day.on for day in leave.kept if day.on not in reach.period]
        if is_redone and outside and cuts_leave:
            days = tuple(day if day.on in outside else day.replaced(stamp) for day in leave.days)
            if days != leave.days:
                cut = replace(leave, days=days, start=outside[0], end=outside[-1])
                outcome.changed.append(Change(before=leave, after=cut))
            if outcome.added:
                outcome.warnings.append((OUTSIDE, leave))
        elif is_redone or reach.has(leave):
            days = tuple(day.replaced(stamp) for day in leave.days)
            gone = replace(leave, status="replaced", days=days)
            if not ledger.credited(gone):
                outcome.removed.append(leave)
            elif gone != leave:
                outcome.changed.append(Change(before=leave, after=gone))
        elif leave.status == "approved" and leave.end >= ledger.today and outcome.added:
            outcome.warnings.append((OUTSIDE, leave))


def _content(leave: Leave) -> object:
    """Without its days: a later change of calendar must not recount what HR has counted."""
    what = leave.reference, leave.leave_type, leave.start, leave.end, leave.part, leave.status
    return what, leave.cost or total(leave.days)


def _with_its_short_day(known: Leave, row: Leave) -> Leave | None:
    """If the row says that another day is the half. One that does not say has it last."""
    has_its_dates = [day.on for day in row.days] == [day.on for day in known.days]
    if not has_its_dates or any(day.dropped for day in known.days):
        return None
    pairs = list(zip(known.days, row.days, strict=True))
    if not any(new.amount < old.amount for old, new in pairs[:-1]):
        return None
    days = tuple(replace(old, amount=new.amount, part=new.part) for old, new in pairs)
    return replace(known, days=days)


def deducted_if_moved(ledger: Ledger, outcome: Outcome, reach: Reach) -> list[Leave]:
    """The added leave, with what was moved deducted at its new dates.

    The snapshot counted it at its old dates, and those days are now given back. The same number
    of new days are marked as entered after the snapshot, so the balance stays the same.
    """
    was_kept = {(x.id, d.on) for x in ledger.leave for d in x.days if d.was_sick or not d.dropped}
    changed = outcome.updated
    credit = total(d for x in changed for d in ledger.credited(x) if (x.id, d.on) in was_kept)
    if not credit:
        return outcome.added
    types = {leave.leave_type for leave in changed}
    added = []
    for leave in sorted(outcome.added, key=lambda x: (x.leave_type not in types, x.start)):
        days = list(leave.days)
        for i, day in enumerate(days):
            if credit > 0 and day.entered:
                days[i] = day.entered_as_of(start_of(reach.as_of))
                credit -= day.amount
        added.append(replace(leave, days=tuple(days)))
    return added

"""What a plan does to the days that people are away, whatever it does to the records."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from fractions import Fraction

from data.home.company import Office
from data.imports.changes import length_of
from data.imports.plan import Diff
from data.language.words import Text, listed, span
from data.leave.request import Leave

RECENT = timedelta(31)  # Older leave that turns up is history, not news.


@dataclass
class Difference:
    """One person's. Each leave has only the days that are concerned."""

    lost: list[Leave] = field(default_factory=list)
    gained: list[Leave] = field(default_factory=list)
    redrawn: list[int] = field(default_factory=list)  # The leave whose cards are out of date.


def of_each(diff: Diff[Leave]) -> dict[str, Difference]:
    before = [*diff.removed, *(change.before for change in diff.changed)]
    found: dict[str, Difference] = defaultdict(Difference)
    for leave in _without(before, diff.saved):
        found[leave.employee_id].lost.append(leave)
        found[leave.employee_id].redrawn.append(leave.id)
    for leave in _without(diff.saved, before):
        found[leave.employee_id].gained.append(leave)
    return dict(found)


def lines(difference: Difference, office: Office, today: date, system: str) -> list[Text]:
    """What to tell the employee, if anything."""
    lost, gained = difference.lost, difference.gained
    if not lost:
        gained = [leave for leave in gained if leave.end >= today - RECENT]
    if not lost and not gained:
        return []
    said = [Text("Your leave was changed in {system}.", system=system)]
    if lost:
        said.append(Text("No longer booked: {leave}", leave=_described(lost, office)))
    if gained:
        said.append(Text("Now booked: {leave}", leave=_described(gained, office)))
    return [*said, Text("If that is not what you expected, please ask HR.")]


def _without(some: Iterable[Leave], others: Iterable[Leave]) -> list[Leave]:
    """The approved days of some leave that the others do not have."""
    held: dict[tuple[str, str, date], Fraction] = defaultdict(Fraction)
    for leave in others:
        for day in leave.kept if leave.status == "approved" else ():
            held[leave.employee_id, leave.leave_type, day.on] += day.amount
    found = []
    for leave in some:
        days = []
        for day in leave.kept if leave.status == "approved" else ():
            place = leave.employee_id, leave.leave_type, day.on
            shared = min(held.get(place, Fraction()), day.amount)
            if shared:
                held[place] -= shared
            if shared < day.amount:
                days.append(replace(day, amount=day.amount - shared) if shared else day)
        if days:
            dates = sorted(day.on for day in days)
            found.append(replace(leave, days=tuple(days), start=dates[0], end=dates[-1]))
    return found


def _described(leave: list[Leave], office: Office) -> object:
    return listed(
        [
            Text(
                "{type} on {dates} ({days})",
                type=office.leave_type(each.leave_type).names,
                dates=span(each.start, each.end),
                days=length_of(each, office),
            )
            for each in sorted(leave, key=lambda each: each.start)
        ],
        5,
    )

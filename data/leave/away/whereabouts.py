"""Whether one person is in, when they are back, and who covers.

It goes by their working days alone, and as if they had no last day, so that it is the same for
every type of leave, however that was asked for or counted.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction
from typing import Literal

from data import people
from data.approvals import delegations
from data.home.records import Records
from data.language.week import length
from data.leave import storage
from data.leave.away import elsewhere, time_away
from data.leave.calendar import DAY, Name, dates
from data.leave.loading import calendar_of
from data.people.employee import Employee

FURTHEST = timedelta(days=4 * 366)  # How far to look for the day that they are back.

Status = Literal["in", "working elsewhere", "away", "away for part of the day", "not a working day"]


@dataclass(frozen=True, kw_only=True)
class Whereabouts:
    name: str
    day: date
    status: Status
    holiday: Name | None = None
    back_on: date | None = None
    away_until: date | None = None  # If that is a later day.
    covered_by: str | None = None
    cover_has_agreed: bool = False


def between(records: Records, person: Employee, start: date, end: date) -> list[Whereabouts]:
    """On one day or, for several, on the first day of each time away."""
    calendar = calendar_of(records, person)
    taken: dict[date, Fraction] = defaultdict(Fraction)
    for leave in storage.approved_between(records, person.employee_id, start, start + FURTHEST):
        for kept in leave.kept:
            taken[kept.on] += kept.amount

    def status_on(day: date) -> Status:
        if not (part := calendar.works(day)):
            return "not a working day"
        if not taken[day]:
            return "in"
        return "away" if taken[day] >= length(part) else "away for part of the day"

    def on(day: date) -> Whereabouts:
        status = status_on(day)
        if status == "in":
            if elsewhere.between(records, day, day, among=[person.employee_id]):
                status = "working elsewhere"
            return Whereabouts(name=person.name, day=day, status=status)
        missed, back_on = [], None
        for later in dates(day + DAY, day + FURTHEST):
            if status_on(later) == "away":
                missed.append(later)
            elif calendar.works(later):
                back_on = later
                break
        needs_cover = missed[:1] if status == "not a working day" else [day]
        covers = (x for each in needs_cover for x in _who_covers(records, person, each))
        cover, has_agreed = next(covers, (None, False))
        return Whereabouts(
            name=person.name,
            day=day,
            status=status,
            holiday=calendar.holiday(day),
            back_on=back_on if missed or status != "away for part of the day" else None,
            away_until=missed[-1] if missed and status == "away" else None,
            covered_by=cover,
            cover_has_agreed=has_agreed,
        )

    if start == end:
        return [on(start)]
    found: list[Whereabouts] = []
    for day in dates(start, end):
        is_covered = found and day < (found[-1].back_on or found[-1].day)
        if status_on(day).startswith("away") and not is_covered:
            found.append(on(day))
    return found


def _who_covers(records: Records, person: Employee, day: date) -> Iterator[tuple[str, bool]]:
    """The stand-in, and then the delegate. Falling ill on holiday does not change the stand-in."""
    named = [
        (leave.stand_in, leave.stand_in_agreed)
        for leave in storage.of_employee(records, person.employee_id)
        if leave.stand_in and any(x.on == day for run in time_away.runs(leave) for x in run)
    ]
    named += [
        (each.delegate_id, True)
        for each in delegations.involving(records, person)
        if each.manager_id == person.employee_id and each.start <= day <= each.end
    ]
    for employee_id, has_agreed in named:
        yield from ((x.name, has_agreed) for x in people.current_among(records, [employee_id]))

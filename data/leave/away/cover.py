"""How a request would leave its team: who is off, who else is asking, and how many would be in."""

import json
import zlib
from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from data import people
from data.home.records import Records
from data.language.week import length
from data.leave import storage
from data.leave.away import busy, team
from data.leave.loading import Calendars
from data.leave.request import Leave
from data.people.employee import Employee
from data.privacy.register import personal_table

MOST_COUNTED = 20_000  # People times days, as a card is drawn under the lock.


@dataclass(frozen=True, kw_only=True)
class Headcount:
    day: date
    present: int
    of: int


def head_of_the_team(requester: Employee) -> str:
    return requester.manager_id or requester.employee_id


def others_leave(records: Records, requester: Employee, leave: Leave) -> list[Leave]:
    """Their teammates' leave on any of its days, approved or waiting."""
    wanted = {day.on for day in leave.kept}
    theirs = storage.under(records, head_of_the_team(requester), leave.start, leave.end)
    return [
        each
        for each in theirs
        if each.employee_id != requester.employee_id and any(x.on in wanted for x in each.kept)
    ]


def also_off(records: Records, leave: Leave, others: list[Leave]) -> list[team.Absence]:
    ids = {each.employee_id for each in others if each.status == "approved"}
    employed = people.current_among(records, ids)
    return on_its_days(leave, team.absences(records, employed, leave.start, leave.end))


def on_its_days(leave: Leave, absences: list[team.Absence]) -> list[team.Absence]:
    return [x for x in absences if any(x.start <= day.on <= x.end for day in leave.kept)]


def fewest_in(
    records: Records, requester: Employee, leave: Leave, others: list[Leave], days: list[date]
) -> Headcount | None:
    """On the thinnest of these days, if it were approved. Someone off for a part of it is in."""
    members = people.reports_of(records, people.get(records, head_of_the_team(requester)))
    members = [x for x in members if x != requester and x.office in records.company.offices]
    members.append(requester)
    off: dict[tuple[str, date], Fraction] = defaultdict(Fraction)
    for each in (leave, *(x for x in others if x.status == "approved")):
        for day in each.kept:
            off[each.employee_id, day.on] += day.amount
    calendars = Calendars(records)

    def is_in(person: Employee, day: date) -> bool:
        part = calendars.of(person).works(day) if person.first_day <= day else None
        return part is not None and off.get((person.employee_id, day), 0) < length(part)

    worked = [day for day in days if calendars.of(requester).works(day)]
    counts = [
        Headcount(day=day, present=sum(is_in(x, day) for x in members), of=len(members))
        for day in worked[: max(MOST_COUNTED // len(members), 1)]
    ]
    return min(counts, key=lambda each: each.present, default=None)


def has_changed(records: Records, leave: Leave) -> bool:
    """Since a waiting request's cards were last drawn."""
    drawn = records.value("SELECT drawn FROM covers WHERE leave_id = ?", leave.id)
    return bool(drawn != _fingerprint(records, leave))


def note_drawn(records: Records, leave: Leave) -> None:
    sql = "INSERT INTO covers VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET drawn = excluded.drawn"
    records.run(sql, leave.id, _fingerprint(records, leave), json.dumps(_off(records, leave)))


def newly_off(records: Records, leave: Leave) -> list[Leave]:
    """Leave that has been approved since this was sent, or since `note_warned`."""
    known = records.value("SELECT known FROM covers WHERE leave_id = ?", leave.id)
    new = set(_off(records, leave)) - set(json.loads(known)) if known else set()
    return [storage.get(records, leave_id) for leave_id in sorted(new)]


def note_warned(records: Records, leave: Leave) -> None:
    records.run("DELETE FROM covers WHERE leave_id = ?", leave.id)
    note_drawn(records, leave)


def _off(records: Records, leave: Leave) -> list[int]:
    others = others_leave(records, people.get(records, leave.employee_id), leave)
    return [each.id for each in others if each.status == "approved"]


def _fingerprint(records: Records, leave: Leave) -> str:
    requester = people.get(records, leave.employee_id)
    others = [
        (each.id, each.status, each.asked, [(day.on, day.amount) for day in each.kept])
        for each in others_leave(records, requester, leave)
    ]
    size = people.count_under(records, head_of_the_team(requester))
    return str(zlib.crc32(repr((others, size, busy.during(records, requester, leave))).encode()))


def _expire(records: Records) -> None:
    records.run(
        """DELETE FROM covers WHERE NOT EXISTS (
               SELECT 1 FROM leave WHERE id = leave_id AND status = 'pending')"""
    )


personal_table("covers", about=None, expire=_expire)

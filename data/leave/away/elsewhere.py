"""Who is working elsewhere. They are at work, so nothing here counts as being away."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from data import people
from data.home.records import Records
from data.language.week import length
from data.language.words import Text, span
from data.leave import storage
from data.leave.calendar import dates
from data.leave.day import total
from data.leave.loading import calendar_of
from data.leave.spells import works_between
from data.people.employee import Employee

MOST_NAMED = 30


@dataclass(frozen=True)
class Stay:
    name: str
    start: date
    end: date


def working_days(records: Records, person: Employee, start: date, end: date) -> list[date]:
    """Without those that leave takes up."""
    calendar = calendar_of(records, person)
    leave = storage.approved_between(records, person.employee_id, start, end)
    off = [day for each in leave for day in each.kept]
    due = {day: length(part) for day in dates(start, end) if (part := calendar.works(day))}
    return [day for day in due if total(x for x in off if x.on == day) < due[day]]


def between(records: Records, start: date, end: date, among: Collection[str] | None) -> list[Stay]:
    """The first few among some IDs or, with None, in the company. Leave splits a stay."""
    sql = """SELECT employee_id, max(start, ?1), min("end", ?2) FROM working_elsewhere
             WHERE "end" >= ?1 AND start <= ?2 ORDER BY 2, 1"""
    stays: list[Stay] = []
    for employee_id, first, last in records.rows(sql, str(start), str(end)):
        if len(stays) <= MOST_NAMED and (among is None or employee_id in among):
            person = people.get(records, employee_id)
            if people.is_current(records, person) and person.office in records.company.offices:
                stays += _stays(
                    records, person, date.fromisoformat(first), date.fromisoformat(last)
                )
    return stays


def in_a_line(stays: list[Stay]) -> list[Text]:
    """There is none for nobody."""
    names = [Text("{name} ({dates})", name=x.name, dates=span(x.start, x.end)) for x in stays]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED:] = [Text("and others")]
    return [Text("Working elsewhere: {names}", names=names)] if names else []


def _stays(records: Records, person: Employee, start: date, end: date) -> list[Stay]:
    calendar = calendar_of(records, person)
    stays: list[Stay] = []
    for day in working_days(records, person, start, end):
        if stays and not works_between(calendar, stays[-1].end, day):
            stays[-1] = Stay(person.name, stays[-1].start, day)
        else:
            stays.append(Stay(person.name, day, day))
    return stays

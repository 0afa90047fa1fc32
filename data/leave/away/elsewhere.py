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
from data.privacy.register import KEPT, personal_table

MOST_NAMED = 30


@dataclass(frozen=True)
class Stay:
    name: str
    start: date
    end: date


def add(records: Records, employee_id: str, start: date, end: date) -> None:
    records.insert("working_elsewhere", employee_id=employee_id, start=str(start), end=str(end))


def remove(records: Records, employee_id: str, start: date) -> None:
    sql = "DELETE FROM working_elsewhere WHERE employee_id = ? AND start = ?"
    records.run(sql, employee_id, str(start))


def working_days(records: Records, person: Employee, start: date, end: date) -> list[date]:
    """Without those that leave takes up."""
    calendar = calendar_of(records, person)
    leave = storage.approved_between(records, person.employee_id, start, end)
    off = [day for each in leave for day in each.kept]
    return [
        day
        for day in dates(start, end)
        if (part := calendar.works(day)) and total(x for x in off if x.on == day) < length(part)
    ]


def people_between(records: Records, start: date, end: date) -> set[str]:
    sql = 'SELECT employee_id FROM working_elsewhere WHERE "end" >= ? AND start <= ?'
    return {row["employee_id"] for row in records.rows(sql, str(start), str(end))}


def between(
    records: Records, start: date, end: date, *, among: Collection[str] | None = None
) -> list[Stay]:
    """The first few, in the company or `among` some IDs. Leave in the middle splits a stay."""
    sql = """SELECT employee_id, max(start, ?1) AS start, min("end", ?2) AS "end"
             FROM working_elsewhere WHERE "end" >= ?1 AND start <= ?2 ORDER BY 2, 1"""
    stays: list[Stay] = []
    for row in records.rows(sql, str(start), str(end)):
        if among is not None and row["employee_id"] not in among:
            continue
        person = people.get(records, row["employee_id"])
        if people.is_current(records, person) and person.office in records.company.offices:
            first, last = date.fromisoformat(row["start"]), date.fromisoformat(row["end"])
            stays += _stays(records, person, first, last)
        if len(stays) > MOST_NAMED:
            break
    return stays


def in_a_line(stays: list[Stay]) -> list[Text]:
    """None for nobody."""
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


personal_table("working_elsewhere", about="employee_id", expire=KEPT, forget=KEPT)

"""Who is away: names and dates, and never why."""

from dataclasses import dataclass, replace
from datetime import date

from data.home.records import Records
from data.language.words import Refusal, Text, span
from data.leave import storage
from data.leave.calendar import dates
from data.leave.loading import calendar_of
from data.leave.request import total
from data.people.employee import Employee


@dataclass(frozen=True)
class Absence:
    name: str
    start: date
    end: date
    whole_day: bool

    @property
    def text(self) -> Text:
        when = span(self.start, self.end)
        if self.whole_day:
            return Text("{name}: away {dates}", name=self.name, dates=when)
        return Text("{name}: away for part of {dates}", name=self.name, dates=when)


def absences(records: Records, team: list[Employee], start: date, end: date) -> list[Absence]:
    found = [absence for person in team for absence in _away(records, person, start, end)]
    return sorted(found, key=lambda absence: (absence.start, absence.name))


def _away(records: Records, person: Employee, start: date, end: date) -> list[Absence]:
    """Working days only, joined across requests, so that the shape says nothing of the type."""
    leave = storage.approved_between(records, person.employee_id, start, end)
    if not leave:
        return []
    kept = [day for each in leave for day in each.kept]
    try:
        working_days = list(filter(calendar_of(records, person).works, dates(start, end)))
    except Refusal:  # Their office is not set up, which must not hide the rest of the team.
        working_days = list(dates(start, end))
    runs: list[Absence] = []
    running = False
    for day in working_days:
        amount = total(each for each in kept if each.on == day)
        if amount >= 1 and running:
            runs[-1] = replace(runs[-1], end=day)
        elif amount:
            runs.append(Absence(person.name, day, day, whole_day=amount >= 1))
        running = amount >= 1
    return runs

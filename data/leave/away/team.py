"""Who is away: names and dates, and never why."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date

from data import people
from data.home.records import Records
from data.language.words import Refusal, Text, span
from data.leave import storage
from data.leave.away import elsewhere
from data.leave.calendar import dates
from data.leave.day import total
from data.leave.loading import calendar_of
from data.people.employee import Employee

_MANY = 500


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

    @property
    def in_brief(self) -> Text:
        """For a list whose heading says that they are away."""
        when: object = span(self.start, self.end)
        if not self.whole_day:
            when = Text("part of {day}", day=when)
        return Text("{name} ({dates})", name=self.name, dates=when)

    @property
    def without_dates(self) -> Text | str:
        """For a list whose heading names the day too."""
        if self.whole_day:
            return self.name
        return Text("{line} ({details})", line=self.name, details=Text("part day"))


def may_know_of(records: Records, viewer: Employee, person: Employee) -> bool:
    """Whether the viewer may know when this person is away."""
    if records.company.data.away_visible_to == "company" or people.is_hr(records, viewer):
        return True
    above = people.with_those_above(records, person.employee_id)
    if viewer.employee_id in [each.employee_id for each in above]:
        return True
    manager = people.manager_of(records, viewer)
    return manager is not None and manager.employee_id in (person.employee_id, person.manager_id)


def absences(records: Records, team: list[Employee], start: date, end: date) -> list[Absence]:
    found = [absence for person in team for absence in _away(records, person, start, end)]
    return sorted(found, key=_in_order)


def in_the_company(
    records: Records, start: date, end: date, most: int
) -> tuple[list[Absence], int]:
    """The absences of the first `most` people to be away, and how many others have leave then."""

    def away(person: Employee) -> list[Absence]:
        return _away(records, person, start, min(end, person.end_date or end))

    return _first(records, storage.people_away_between(records, start, end), away, most)


def in_their_teams(
    records: Records, viewer: Employee, start: date, end: date, most: int, *, peers: bool = True
) -> tuple[list[Absence], int]:
    """The same for everyone under the viewer and, with `peers`, for their manager and teammates.
    Those further down are the first to be left out."""
    near = people.team_of(records, viewer) if peers else people.reports_of(records, viewer)
    near_ids = {person.employee_id for person in near}
    covered = near_ids | people.ids_under(records, viewer)
    with_leave = _with_leave(records, covered, start, end)
    with_leave.sort(key=lambda employee_id: employee_id not in near_ids)
    return _first(records, with_leave, lambda person: _away(records, person, start, end), most)


def working_elsewhere(
    records: Records, viewer: Employee, start: date, end: date
) -> list[elsewhere.Stay]:
    """Among those whose absences the viewer's lists have."""
    if people.is_hr(records, viewer):
        return elsewhere.between(records, start, end, among=None)
    near = {person.employee_id for person in people.team_of(records, viewer)}
    return elsewhere.between(records, start, end, among=near | people.ids_under(records, viewer))


def is_away_today(records: Records, person: Employee) -> bool:
    today = records.today(person.office)
    around = storage.approved_between(records, person.employee_id, today, today)
    for leave in around:
        # A weekend in the middle of whole days off is still time away.
        if (
            leave.part == "day"
            and leave.start < today < leave.end
            and today not in leave.given_back
        ):
            return True
    return total(day for leave in around for day in leave.kept if day.on == today) >= 1


def _with_leave(records: Records, among: set[str], start: date, end: date) -> list[str]:
    """Reading everyone's leave at once is the quicker only for a great many people."""
    if len(among) > _MANY:
        return [who for who in storage.people_away_between(records, start, end) if who in among]
    return [who for who in sorted(among) if storage.approved_between(records, who, start, end)]


def _first(
    records: Records, with_leave: list[str], away: Callable[[Employee], list[Absence]], most: int
) -> tuple[list[Absence], int]:
    found: list[Absence] = []
    listed = 0
    for looked_at, employee_id in enumerate(with_leave, 1):
        if theirs := away(people.get(records, employee_id)):
            found += theirs
            listed += 1
        if listed == most:
            return sorted(found, key=_in_order), len(with_leave) - looked_at
    return sorted(found, key=_in_order), 0


def _in_order(absence: Absence) -> tuple[date, str]:
    return absence.start, absence.name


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

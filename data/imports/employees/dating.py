"""From when each change to a record applies, so that the time before it stays as it was."""

from dataclasses import replace
from datetime import date
from typing import TypeGuard, TypeVar

from data.home.records import Records
from data.imports.employees.details import EmployeeDetails, Today
from data.imports.employees.fresh_starts import is_rehired
from data.imports.given import NOT_GIVEN, NotGiven
from data.leave.calendar import DAY
from data.leave.years import leave_year
from data.people.employee import Employee, Spell, last_change

T = TypeVar("T")


def with_dates(
    records: Records, new: Employee, old: Employee, details: EmployeeDetails, today: Today
) -> Employee:
    """`new` has all that was given but the office, the working week and the allowance."""
    now = today.of(new)
    if new.end_date != old.end_date:
        new = replace(new, end_date_set_on=now if new.end_date else None)
    new = _with_spells(new, old, details, today)
    is_back = len(new.earlier_spells) > len(old.earlier_spells)
    if is_back:
        new = new.allowed(None, new.first_day)  # It was in the old contract.
    since = new.first_day if is_back else details.effective_date or now
    before, is_ahead = new, bool(details.effective_date) and since >= now
    if _is_new(details.office, new.latest_office, new.office, is_ahead=is_ahead):
        new = new.moved(details.office, since, today=now)
    if details.work_days not in (NOT_GIVEN, new.work_days):
        new = new.working(details.work_days, since)
    if _is_new(details.annual_days, new.annual_days, new.annual_days_on(now), is_ahead=is_ahead):
        is_their_first = new.annual_days is None and not new.earlier_allowances
        if is_their_first and not (is_back or details.effective_date):
            # It is no rise: HR is saying what their contract gives.
            year = leave_year(records.company.office(new.office), new.hire_date, now)
            new = new.allowed(details.annual_days, year.days.start)
        else:
            new = new.allowed(details.annual_days, since)
    if new is before and details.effective_date and not is_back:
        new = _with_the_date_corrected(new, details, since, now)
    if first := _first_day_that_differs(old, new):
        new = replace(new, recount_from=min(first, old.recount_from or first))
    return new


def _is_new(given: T | NotGiven, latest: T, todays: T, *, is_ahead: bool) -> TypeGuard[T]:
    """A list that still has today's value does not call off a change that is to come."""
    return given not in (NOT_GIVEN, latest) and (given != todays or is_ahead)


def _first_day_that_differs(old: Employee, new: Employee) -> date | None:
    if old.terms == new.terms:
        return None
    days = {new.spells()[0].hire_date}
    for each in (old, new):
        earlier = (*each.earlier_offices, *each.earlier_weeks, *each.earlier_allowances)
        days.update(until + DAY for until, _ in earlier)

    def terms(person: Employee, day: date) -> object:
        return person.office_on(day), person.work_days_on(day), person.annual_days_on(day)

    return min((day for day in days if terms(old, day) != terms(new, day)), default=None)


def _with_spells(new: Employee, old: Employee, details: EmployeeDetails, today: Today) -> Employee:
    if old.end_date and old.end_date >= old.first_day:
        ended = (*old.earlier_spells, Spell(old.hire_date, old.first_day, old.end_date))
        if new.hire_date > old.end_date:
            return replace(new, earlier_spells=ended, returned_on=None)
        if is_rehired(old, new, today):
            dated = details.effective_date
            back_on = dated if dated and dated > old.end_date else today.of(new)
            return _back_on(replace(new, earlier_spells=ended), back_on)
    if not old.earlier_spells:
        return new
    if new.hire_date > old.earlier_spells[-1].last_day:
        return replace(new, returned_on=None)
    if new.last_day < old.first_day:  # They never came back after all.
        return _as_one_spell(new)
    return replace(new, returned_on=old.first_day)


def _back_on(person: Employee, day: date) -> Employee:
    never_left = day == person.earlier_spells[-1].last_day + DAY
    return _as_one_spell(person) if never_left else replace(person, returned_on=day)


def _as_one_spell(person: Employee) -> Employee:
    before = person.spells()[-2]
    return replace(person, earlier_spells=before.earlier_spells, returned_on=before.returned_on)


def _with_the_date_corrected(
    person: Employee, details: EmployeeDetails, since: date, today: date
) -> Employee:
    """Only the date is new. In a full staff list it may be about something else, such as a
    promotion, so there it can only put off or bring forward what is still to come."""
    moved, raised = last_change(person.earlier_offices), last_change(person.earlier_allowances)
    if since in (moved, raised, last_change(person.earlier_weeks), person.returned_on):
        return person
    is_about_employment = (details.end_date, details.status) != (NOT_GIVEN, NOT_GIVEN)
    if person.returned_on and is_about_employment:
        last_day = person.earlier_spells[-1].last_day
        if last_day < since < person.returned_on:
            return _back_on(person, since)
    if details.work_days is not NOT_GIVEN:
        person = person.working(person.work_days, since)
    rest = {details.name, details.hire_date, details.department, details.manager_id}
    earliest = date.min if rest == {NOT_GIVEN} else today + DAY
    if moved and details.office == person.latest_office and min(since, moved) >= earliest:
        office, was = person.latest_office, person.office_on(moved - DAY)
        person = person.moved(was, moved, today=today).moved(office, since, today=today)
    if raised and details.annual_days == person.annual_days and min(since, raised) >= earliest:
        days, had = person.annual_days, person.annual_days_on(raised - DAY)
        person = person.allowed(had, raised).allowed(days, since)
    return person

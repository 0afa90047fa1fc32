"""A small invented company. Its dates are set from today, so it makes sense on any day."""

import csv
import io
from collections.abc import Callable, Iterator
from datetime import timedelta
from fractions import Fraction
from importlib.resources import as_file, files
from pathlib import Path
from typing import Any

from data import people
from data.home.company import ANNUAL
from data.home.folder import Home, create_home, default_settings
from data.home.records import Clock, Records
from data.imports import balances, employees, handbook, history, overtime
from data.imports.absence import Absence
from data.imports.editions import Scope
from data.imports.employees import EmployeeDetails
from data.imports.figures import Figures
from data.imports.files.handbook import read_documents
from data.imports.overtime import OvertimeEntry
from data.imports.plan import Plan, apply
from data.language.words import number
from data.leave.calendar import add_months, dates
from data.leave.entitlement import entitlement
from data.leave.loading import calendar_of

Person = dict[str, str]  # A row of people.csv.

_SICK_DAYS = {"taipei": Fraction(30), "new-york": Fraction(10)}
_FILLED_IN = {
    "days = 7  # 56 hours, given": "days = 10  # As the handbook says, given",
    "most_days = 7": "most_days = 10",
    "\nlaunched = false": "\nlaunched = true",
    "\npeople = []": '\npeople = ["E004", "E011"]',
    '\ncontact = ""': '\ncontact = "E004"',
    '\nalternative = ""': '\nalternative = "E011"',
}


def create_sample(path: Path, clock: Clock) -> Home:
    settings = default_settings()
    for blank, filled in _FILLED_IN.items():
        settings = settings.replace(blank, filled)
    home = create_home(path, clock, settings)
    text = (files(__name__) / "people.csv").read_text(encoding="utf-8")
    staff = list(csv.DictReader(io.StringIO(text)))
    current = [person for person in staff if not person["has_left"]]
    with as_file(files(__name__) / "handbook") as folder:
        documents = read_documents(folder, home.company, Scope(), origin="sample")

    _load(home, lambda records: employees.plan(records, _employees(records, staff)))
    _load(home, lambda records: balances.plan(records, _balances(records, current)))
    _load(home, lambda records: history.plan(records, _booked_leave(records, current)))
    _load(
        home, lambda records: overtime.plan(records, _overtime(records, staff), end=records.today())
    )
    _load(home, lambda records: handbook.plan(records, documents))
    return home


def _load(home: Home, planner: Callable[[Records], Plan[Any]]) -> None:
    def plan() -> Plan[Any]:
        with home.read() as records:
            return planner(records)

    apply(home, plan(), "sample", again=plan)


def _employees(records: Records, staff: list[Person]) -> Iterator[EmployeeDetails]:
    for person in staff:
        today = records.today(person["office"])
        yield EmployeeDetails(
            employee_id=person["employee_id"],
            name=person["name"],
            email=f"{person['login']}@example.com",
            office=person["office"],
            hire_date=add_months(today.replace(day=1), -int(person["months_here"])),
            end_date=today - timedelta(40) if person["has_left"] else None,
            department=person["department"],
            manager_id=person["manager_id"] or None,
            work_days=person["work_days"] or None,
        )


def _balances(records: Records, staff: list[Person]) -> Iterator[Figures]:
    for person in staff:
        employee = people.get(records, person["employee_id"])
        today = records.today(employee.office)
        given = entitlement(employee, calendar_of(records, employee), today)
        carried = Fraction(person["carried"] or 0)
        total = (given.days or 0) + carried
        # Nobody has used more days than the leave year has had.
        used = min(Fraction(person["used"]), total, Fraction((today - given.period.start).days))
        yield Figures(
            employee=employee,
            leave_type=ANNUAL,
            as_of=today,
            total=_rounded(total),
            used=_rounded(used),
            carried_over=carried or None,
            expires=given.period.end if carried else None,
        )
        yield Figures(
            employee=employee,
            leave_type="sick",
            as_of=today,
            total=_SICK_DAYS.get(employee.office),
            used=Fraction(min(int(person["sick"]), today.timetuple().tm_yday - 1)),
        )


def _rounded(days: Fraction) -> Fraction:
    """As an HR system would state it."""
    return Fraction(str(number(days)))


def _booked_leave(records: Records, staff: list[Person]) -> Iterator[Absence]:
    for person in staff:
        employee = people.get(records, person["employee_id"])
        calendar, today = calendar_of(records, employee), records.today(employee.office)
        next_monday = today + timedelta(7 - today.weekday())
        ahead = filter(calendar.works, dates(next_monday, next_monday + timedelta(30)))
        if away := list(ahead)[: int(person["booked"] or 0)]:
            yield Absence(
                employee=employee, leave_type=ANNUAL, start=away[0], end=away[-1], status="approved"
            )


def _overtime(records: Records, staff: list[Person]) -> Iterator[OvertimeEntry]:
    """Each month's hours, spread over its first days so far."""
    for person in staff:
        employee = people.get(records, person["employee_id"])
        today = records.today(employee.office)
        for column, back in (("overtime", 0), ("overtime_last_month", 1)):
            first = add_months(today.replace(day=1), -back)
            hours = Fraction(person[column] or 0)
            for day in dates(first, min(today, first + timedelta(27))):
                if worked := min(hours, Fraction(4)):
                    yield OvertimeEntry(employee=employee, day=day, hours=worked)
                    hours -= worked

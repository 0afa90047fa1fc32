"""A small invented company. Its dates are set from today, so it makes sense on any day."""

import csv
import io
import tempfile
from datetime import date, timedelta
from fractions import Fraction
from importlib.resources import as_file, files
from pathlib import Path

from data import people
from data.home.company import ANNUAL
from data.home.folder import Home, create_home, default_settings
from data.home.records import Clock
from data.imports.files.choices import Choices, Kind
from data.imports.files.documents import importing
from data.imports.files.planning import plan_import
from data.imports.plan import apply
from data.language.words import number
from data.leave.calendar import add_months, dates
from data.leave.entitlement import entitlement
from data.leave.loading import calendar_of

Rows = list[dict[str, object]]

_ROLES = {
    "\npeople = []": '\npeople = ["E004", "E011"]',
    '\ncontact = ""': '\ncontact = "E004"',
    '\nalternative = ""': '\nalternative = "E011"',
}


def create_sample(path: Path, clock: Clock) -> Home:
    settings = default_settings()
    for blank, filled in _ROLES.items():
        settings = settings.replace(blank, filled)
    home = create_home(path, clock, settings)
    with home.read() as records:
        todays = {office: records.today(office) for office in records.company.offices}
    staff = list(
        csv.DictReader(io.StringIO((files(__name__) / "people.csv").read_text(encoding="utf-8")))
    )
    _load(
        home,
        "employees",
        [_employee(person, todays[person["office"]]) for person in staff],
        Choices(),
    )
    balances, leave = _leave(home, staff)
    _load(home, "balances", balances, Choices())
    _load(home, "leave", leave, Choices())
    _load(home, "overtime", _overtime(staff, todays), Choices(end=max(todays.values())))
    with as_file(files(__name__) / "handbook") as folder:
        shelf = importing.read(folder, home.company, importing.Scope(), origin="sample")
    with home.read() as records:
        plan = importing.plan(records, shelf)
    apply(home, plan, "sample", lambda: plan)
    return home


def _employee(person: dict[str, str], today: date) -> dict[str, object]:
    kept = ("employee_id", "name", "office", "department", "manager_id", "work_days")
    return {name: person[name] for name in kept} | {
        "email": f"{person['login']}@example.com",
        "hire_date": add_months(today.replace(day=1), -int(person["months_here"])),
        "end_date": today - timedelta(40) if person["has_left"] else "",
    }


def _leave(home: Home, staff: list[dict[str, str]]) -> tuple[Rows, Rows]:
    balances: Rows = []
    leave: Rows = []
    with home.read() as records:
        for person in (person for person in staff if not person["has_left"]):
            employee = people.get(records, person["employee_id"])
            calendar, today = calendar_of(records, employee), records.today(employee.office)
            given = entitlement(employee, calendar, today)
            carried = Fraction(person["carried"] or 0)
            total = (given.days or 0) + carried
            # Nobody has used more days than the leave year has had.
            used = min(Fraction(person["used"]), total, Fraction((today - given.period.start).days))
            row: dict[str, object] = {
                "employee_id": employee.employee_id,
                "as_of": today,
                "carried_over": "",
                "expires": "",
            }
            annual = row | {"leave_type": ANNUAL, "total": number(total), "used": number(used)}
            if carried:
                annual |= {"carried_over": number(carried), "expires": given.period.end}
            sick = {"taipei": 30, "new-york": 10}.get(employee.office, "")
            sick_used = min(int(person["sick"]), today.timetuple().tm_yday - 1)
            balances += [annual, row | {"leave_type": "sick", "total": sick, "used": sick_used}]
            next_monday = today + timedelta(7 - today.weekday())
            ahead = filter(calendar.works, dates(next_monday, next_monday + timedelta(30)))
            if away := list(ahead)[: int(person["booked"] or 0)]:
                leave.append(
                    {"employee_id": employee.employee_id, "leave_type": ANNUAL, "start": away[0],
                     "end": away[-1], "status": "approved"}
                )  # fmt: skip
    return balances, leave


def _overtime(staff: list[dict[str, str]], todays: dict[str, date]) -> Rows:
    """Each month's hours, spread over its first days so far."""
    rows: Rows = []
    for person in staff:
        today = todays[person["office"]]
        for column, back in (("overtime", 0), ("overtime_last_month", 1)):
            first = add_months(today.replace(day=1), -back)
            hours = Fraction(person[column] or 0)
            for day in dates(first, min(today, first + timedelta(27))):
                if worked := min(hours, Fraction(4)):
                    rows.append(
                        {"employee_id": person["employee_id"], "date": day, "hours": number(worked)}
                    )
                    hours -= worked
    return rows


def _load(home: Home, kind: Kind, rows: Rows, choices: Choices) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"{kind}.csv")
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
        plan = plan_import(home, kind, path, choices)
    apply(home, plan, "sample", lambda: plan)

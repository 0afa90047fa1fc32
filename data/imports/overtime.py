"""Planning overtime, which replaces what was there for its people and its dates."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction

from data import people
from data.home.records import Records
from data.imports.given import covered, covers
from data.imports.plan import Diff, Plan, Write, write_of
from data.imports.problems import Origin, ProblemLog
from data.imports.roster import EarlierHolders
from data.language.outline import on_a_day
from data.language.words import Text, listed
from data.leave.calendar import add_months
from data.people import overtime
from data.people.employee import Employee

MOST_HOURS = 31 * 24  # One entry may hold a whole month.

Hours = dict[tuple[str, date], Fraction]  # By employee and date.


@dataclass(frozen=True, slots=True, kw_only=True)
class OvertimeEntry:
    employee: Employee
    day: date
    hours: Fraction
    is_approved: bool = True
    origin: Origin | None = None

    @property
    def employee_id(self) -> str:
        return self.employee.employee_id


@dataclass(frozen=True, slots=True)
class OvertimeDay:
    """One person's approved entries on one date, added up."""

    employee_id: str
    day: date
    hours: Fraction


def plan(
    records: Records,
    entries: Iterable[OvertimeEntry],
    *,
    start: date | None = None,
    end: date | None = None,
    problems: ProblemLog | None = None,
) -> Plan[OvertimeDay]:
    problems = problems or ProblemLog()
    hours: Hours = defaultdict(Fraction)
    offices, days, unapproved = {}, set(), 0
    earlier_holders = EarlierHolders(records)
    for entry in entries:
        if earlier_holders.had(entry.employee, entry.day):
            continue
        if not 0 <= entry.hours <= MOST_HOURS:
            why = Text("Overtime cannot be less than 0, or more than a month has hours.")
            problems.add(entry, why, "hours")
        offices[entry.employee_id] = entry.employee.office
        days.add(entry.day)
        if entry.is_approved:
            hours[entry.employee_id, entry.day] += entry.hours
        else:
            unapproved += 1
    problems.raise_if_any()
    warnings = earlier_holders.warnings()
    if not days:
        return Plan(kind="overtime", warnings=warnings, revision=records.revision())

    start, end = covered(first=min(days), last=max(days), start=start, end=end)
    held = overtime.between(records, start, end)
    theirs = {(who, day): worked for who, day, worked in held if who in offices}
    diff = Diff.between(_as_days(theirs), _as_days(hours))
    notes = [covers(start, end, people=len(offices))]
    if unapproved:
        notes.append(Text("Rows left out because they are not approved: {n}", n=unapproved))
    if long := [key for key, worked in hours.items() if worked > 24]:
        names = [on_a_day(f"{who} {day}", people.get(records, who).name, day) for who, day in long]
        warnings.append(Text("More than 24 hours on one date: {names}", names=listed(names)))
    return Plan(
        kind="overtime",
        diff=diff,
        notes=notes,
        warnings=warnings,
        writes=[*_writes(diff), _months_covered(records, set(offices.values()), start, end)],
        revision=records.revision(),
    )


def _as_days(hours: Hours) -> dict[tuple[str, date], OvertimeDay]:
    return {key: OvertimeDay(*key, worked) for key, worked in hours.items()}


def _writes(diff: Diff[OvertimeDay]) -> list[Write]:
    def key(each: OvertimeDay) -> dict[str, object]:
        return {"employee_id": each.employee_id, "date": str(each.day)}

    saved = sorted(diff.saved, key=lambda each: (each.employee_id, each.day))
    return [
        write_of("overtime", map(key, diff.removed), "delete"),
        write_of("overtime", (key(each) | {"hours": str(each.hours)} for each in saved), "replace"),
    ]


def _months_covered(records: Records, offices: set[str], start: date, end: date) -> Write:
    """Note how far each month is now known, so that no overtime can be told from no figures."""
    known_until = overtime.known_until(records)
    months = (
        {"office": office, "month": f"{day:%Y-%m}", "as_of": str(day)}
        for office in sorted(offices)
        for day in _month_ends(start, end)
        if known_until.get((office, f"{day:%Y-%m}"), date.min) < day
    )
    return write_of("overtime_months", months, "replace")


def _month_ends(start: date, end: date) -> list[date]:
    """The last day of each month in a range, or of the range itself."""
    count = (end.year - start.year) * 12 + end.month - start.month + 1
    firsts = (add_months(start.replace(day=1), n + 1) for n in range(count))
    return [min(first - timedelta(1), end) for first in firsts]

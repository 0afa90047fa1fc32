"""Importing overtime. A file replaces what was there for its people and its dates."""

from collections import defaultdict
from datetime import date, timedelta
from fractions import Fraction

from data import people
from data.home.records import Records
from data.imports.files.choices import covered
from data.imports.files.roster import Roster
from data.imports.files.table import Table
from data.imports.plan import Plan, Write
from data.language.words import Refusal, Text, listed
from data.leave.calendar import add_months


def plan(records: Records, table: Table) -> Plan:
    table.require("date")
    table.require("hours")
    table.check()
    roster = Roster(people.everyone(records))
    hours: dict[tuple[str, str], Fraction] = defaultdict(Fraction)
    everyone, days, unapproved = set(), set(), 0
    fields = [field for field in table.columns if field.endswith("hours")]
    for row in table.rows:
        if table.is_ignored(row, "status"):
            continue
        employee, day = roster.in_row(table, row), table.date(row, "date", required=True)
        status = table.word(row, "status", "request", required="status" in table.columns)
        filled = [field for field in fields if table.text(row, field)]
        if not filled:
            table.get(row, "hours", str, required=True)
        if employee is None or day is None or not filled:
            continue
        with table.reading(row, "hours"):
            office = records.company.office(employee.office)
            cells = (table.days(row, field, office, otherwise="hours") for field in filled)
            amount = sum((cell[0] for cell in cells if cell), Fraction())
            if not 0 <= amount * office.hours_a_day <= 31 * 24:
                raise Refusal("Overtime cannot be less than 0, or more than a month has hours.")
            everyone.add(employee.employee_id)
            days.add(day)
            if status in (None, "approved"):
                hours[employee.employee_id, str(day)] += amount * office.hours_a_day
            else:
                unapproved += 1
    table.check()
    if not days:
        raise Refusal("{name} has a header but no rows.", name=table.name)

    start, end = covered(table.choices, min(days), max(days))
    sql = "SELECT employee_id, date, hours FROM overtime WHERE date BETWEEN ? AND ?"
    old = {
        (who, day): n for who, day, n in records.rows(sql, str(start), str(end)) if who in everyone
    }
    changed = {key: str(n) for key, n in hours.items() if old.get(key) != str(n)}
    removed = [key for key in old if key not in hours]
    known = {
        (office, month): day for office, month, day in records.rows("SELECT * FROM overtime_months")
    }
    months = [
        (office, f"{day:%Y-%m}", str(day))
        for office in sorted({roster.by_id[who].office for who in everyone})
        for day in _month_ends(start, end)
        if known.get((office, f"{day:%Y-%m}"), "") < str(day)
    ]
    lines = [
        *table.lines,
        Text("Covers {start} to {end}, for {n} people.", start=start, end=end, n=len(everyone)),
        Text(
            "{added} to add, {changed} to change, {same} unchanged, {removed} to remove.",
            added=sum(key not in old for key in changed),
            changed=sum(key in old for key in changed),
            same=len(hours) - len(changed),
            removed=len(removed),
        ),
    ]
    if unapproved:
        lines.append(Text("Rows left out because they are not approved: {n}", n=unapproved))
    warnings = []
    if long := [f"{who} {day}" for (who, day), n in hours.items() if n > 24]:
        warnings.append(Text("More than 24 hours on one date: {names}", names=listed(long)))
    writes = [
        Write("overtime", ("employee_id", "date"), removed, "delete"),
        Write(
            "overtime",
            ("employee_id", "date", "hours"),
            sorted((*k, n) for k, n in changed.items()),
            "replace",
        ),
        Write("overtime_months", ("office", "month", "as_of"), months, "replace"),
    ]
    return Plan("overtime", lines, warnings, writes, records.revision(), mapping=table.mapping)


def _month_ends(start: date, end: date) -> list[date]:
    """The last day of each month in a range, or of the range itself."""
    count = (end.year - start.year) * 12 + end.month - start.month + 1
    firsts = (add_months(start.replace(day=1), n + 1) for n in range(count))
    return [min(first - timedelta(1), end) for first in firsts]

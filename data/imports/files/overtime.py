"""Reading overtime. Several columns of hours are added up."""

from collections.abc import Iterator
from fractions import Fraction

from data.home.records import Records
from data.imports.files.amounts import Scale
from data.imports.files.statuses import Statuses
from data.imports.files.table import Table
from data.imports.files.who import Who
from data.imports.overtime import OvertimeEntry
from data.language.words import Refusal


def read(records: Records, table: Table) -> Iterator[OvertimeEntry]:
    table.require("date")
    table.require("hours")
    table.check()
    who, statuses = Who(table), Statuses(table)
    fields = [field for field in table.columns if field.endswith("hours")]
    has_entries = False
    for row in table.rows:
        if statuses.is_ignored(row):
            continue
        employee = who.of(row)
        office = records.company.offices.get(employee.office) if employee else None
        day = table.dates.day_in(office.time_zone if office else None, row, "date", required=True)
        status = statuses.of(row)
        filled = [field for field in fields if table.text(row, field)]
        if not filled:
            table.get(row, "hours", str, required=True)
        if employee is None or day is None or not filled:
            continue
        with table.reading(row, "hours"):
            office = records.company.office(employee.office)
            scale = Scale("hours", office.hours_a_day.as_integer_ratio(), office.work_days)
            cells = (table.amounts.read(row, field, scale) for field in filled)
            days = sum((cell.days for cell in cells if cell), Fraction())
            has_entries = True
            yield OvertimeEntry(
                employee=employee,
                day=day,
                hours=days * office.hours_a_day,
                is_approved=status in (None, "approved"),
                origin=table.origin(row),
            )
    if not has_entries:
        table.check()
        raise Refusal("{name} has a header but no rows.", name=table.name)

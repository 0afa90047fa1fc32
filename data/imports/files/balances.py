"""Reading balances, with a row or a group of columns for each leave type."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from data import people
from data.home.company import Office
from data.home.records import Records
from data.imports.figures import Figures
from data.imports.files.columns import MEASURES
from data.imports.files.table import Row, Table
from data.imports.roster import Roster
from data.language.words import Refusal
from data.people.employee import Employee


def read(records: Records, table: Table) -> Iterator[Figures]:
    if not table.choices.as_of and "as_of" not in table.columns:
        raise Refusal("Balances need --as-of: the date on which the file's figures were true.")
    roster, groups = Roster(people.everyone(records)), _groups(table)
    has_figures = False
    for row in table.rows:
        if table.is_ignored(row, "leave_type") or not (employee := table.employee(row, roster)):
            continue
        with table.reading(row):
            office = records.company.office(employee.office)
            for figures in _in_row(table, row, employee, office, groups):
                has_figures = True
                yield figures
    if not has_figures:
        table.check()
        raise Refusal("{name} has no figures in it.", name=table.name)


def _in_row(
    table: Table, row: Row, employee: Employee, office: Office, groups: dict[str, dict[str, str]]
) -> Iterator[Figures]:
    as_of = table.date(row, "as_of", required=not table.choices.as_of) or table.choices.as_of
    counts = table.word(row, "counts", "counts") or table.choices.counts
    origin = table.origin(row)
    for named_type, fields in groups.items():
        leave_type = named_type or table.leave_type(row, office)
        cells = {
            figure: table.days(row, field, office)
            for figure, field in fields.items()
            if figure != "expires"
        }
        given: dict[str, Any] = dict.fromkeys(cells)
        units = set()
        for figure, cell in cells.items():
            if cell:
                given[figure], unit = cell
                units.add(unit)
        has_a_balance = any(cell for figure, cell in cells.items() if figure != "carried_over")
        if not (leave_type and as_of and has_a_balance):
            continue
        if leave_type not in office.leave_types and not any(given.values()):
            continue  # Zeros, under another office's leave type.
        if "expires" in fields:
            given["expires"] = table.date(row, fields["expires"])
        yield Figures(
            employee=employee,
            leave_type=leave_type,
            as_of=as_of,
            unit="hours" if units == {"hours"} else "days",
            has_hours=any(
                table.has_hours(row, fields[figure]) for figure in cells if cells[figure]
            ),
            counts_booked=counts == "booked",
            origin=origin,
            **given,
        )


def _groups(table: Table) -> dict[str, dict[str, str]]:
    """For each leave type, the field that holds each figure. "" is the type that a row names."""
    groups: dict[str, dict[str, str]] = defaultdict(dict)
    for field in table.columns:
        leave_type, _, figure = field.rpartition(".")
        if figure in (*MEASURES, "expires"):
            groups[leave_type][figure] = field
    if "" in groups and "leave_type" not in table.columns:
        if len(groups) != 2:
            raise Refusal(
                "{name} does not say which leave type its figures are for. "
                'Use --map "Header=leave_type" or --set leave_type=annual.',
                name=table.name,
            )
        # As in "今年度年假, 今年已請天數": one header names the type for the rest.
        untyped = groups.pop("")
        groups = {leave_type: untyped | figures for leave_type, figures in groups.items()}
    if not any(set(figures) - {"carried_over", "expires"} for figures in groups.values()):
        table.require("remaining")
        table.check()
    return dict(groups)

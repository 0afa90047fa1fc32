"""Reading balances, with a row or a group of columns for each leave type."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import Any

from data.home.company import ANNUAL, Company, Office
from data.home.records import Records
from data.imports.figures import Figures
from data.imports.files import asking
from data.imports.files.amounts import Scale
from data.imports.files.columns import MEASURES
from data.imports.files.leave_years import LeaveYears
from data.imports.files.rows import Row
from data.imports.files.table import Table
from data.imports.files.who import Who
from data.imports.questions import Answer, Asking, Question, Unsettled, meaning, which_export_date
from data.imports.sums import BESIDE, can_be_checked
from data.language.words import Refusal, Text
from data.people.employee import Employee

Groups = dict[str, dict[str, str]]  # For each leave type, the field that holds each figure.
_OF_ONE_YEAR = ("remaining", "remaining_without_carried", "used")


def read(records: Records, table: Table) -> Iterator[Figures]:
    if not table.choices.as_of and "as_of" not in table.columns:
        why = Text("Balances need the date on which the file's figures were true.")
        raise Unsettled(why, which_export_date())
    who, groups = Who(table), _groups(records.company, table)
    for fields in groups.values():
        _say_what_is_assumed(table, fields)
        table.warnings += table.amounts.doubts(fields.values())
    years, has_figures = LeaveYears(table, records.today()), False
    for row in table.rows:
        if table.is_ignored(row, "leave_type") or not (employee := who.of(row)):
            continue
        with table.reading(row):
            office = table.office_of(row, employee, table.choices.as_of)
            for figures, headers in _in_row(table, row, employee, office, groups):
                if dated := years.dated(row, figures, office, headers):
                    has_figures = True
                    yield dated
    if not has_figures:
        table.check()
        years.refuse_if_any_were_left_out()
        raise Refusal("{name} has no figures in it.", name=table.name)


def _in_row(
    table: Table, row: Row, employee: Employee, office: Office, groups: Groups
) -> Iterator[tuple[Figures, list[str]]]:
    """Each with the headers that may name its year. A total's may be "2025 contract"."""
    as_of = table.choices.as_of
    if "as_of" in table.columns:
        as_of = table.dates.day(row, "as_of", required=not as_of) or as_of
    counts = table.word(row, "counts", "counts") or table.choices.counts
    origin = table.origin(row)
    for named_type, fields in groups.items():
        leave_type = named_type or table.leave_type(row, office)
        scale = Scale.of(employee, office, leave_type, as_of or date.max)
        cells = {
            figure: table.amounts.read(row, field, scale)
            for figure, field in fields.items()
            if figure != "expires"
        }
        given: dict[str, Any] = {figure: cell and cell.days for figure, cell in cells.items()}
        units = frozenset(unit for cell in cells.values() if cell for unit in cell.units)
        if (without := given.pop("remaining_without_carried", None)) is not None:
            given.setdefault("remaining", without + (given.get("carried_over") or 0))
        stated = [fields[figure] for figure, cell in cells.items() if cell and figure not in BESIDE]
        if not (leave_type and as_of and stated):
            continue
        if leave_type not in office.leave_types and not any(given.values()):
            continue  # Zeros, under another office's leave type.
        if "expires" in fields:
            given["expires"] = table.dates.day(row, fields["expires"])
        figures = Figures(
            employee=employee,
            leave_type=leave_type,
            as_of=as_of,
            unit="hours" if units == {"hours"} else "days",
            is_unit_assumed=scale.bare == "days" and table.amounts.is_unit_assumed(row, stated[0]),
            written_in=units,
            counts_booked=counts == "booked",
            origin=origin,
            **given,
        )
        telling = [fields[figure] for figure in _OF_ONE_YEAR if figure in fields] or stated[-1:]
        yield figures, [table.columns[field].header for field in telling]


def _groups(company: Company, table: Table) -> Groups:
    """The type "" is whichever one a row names."""
    groups: Groups = defaultdict(dict)
    for field in table.columns:
        leave_type, _, figure = field.rpartition(".")
        if figure in (*MEASURES, "expires"):
            groups[leave_type][figure] = field
    if "leave_type" in table.columns:
        groups = _decided_by_the_row(table, dict(groups))
    elif "" in groups:
        if len(groups) != 2:
            raise asking.no_leave_type(table.name, table.layout.sheet.titles, company, table.types)
        # As in "今年度年假, 今年已請天數": one header names the type for the rest.
        untyped = groups.pop("")
        groups = {leave_type: untyped | figures for leave_type, figures in groups.items()}
    if not any(set(figures) - {*BESIDE, "expires"} for figures in groups.values()):
        table.require("remaining")
        table.check()
    return dict(groups)


def _decided_by_the_row(table: Table, groups: Groups) -> Groups:
    """Beside a column of leave types, "Annual allowance" is the yearly allowance of each row's."""
    column = table.columns["leave_type"]
    named = [leave_type for leave_type in groups if leave_type]
    untyped = groups.get("", {})
    is_given = column.index < 0 and not table.layout.is_grouped  # One type, for every row.
    if len(named) != 1 or (named != [ANNUAL] and (untyped or is_given)):
        return groups
    typed = groups[named[0]]
    names = [table.mapped(cell) for cell in set(table.cells("leave_type"))]
    if not untyped and all(table.types.resembled(name) == named[0] for name in names):
        return groups  # The header and the rows agree.
    if column.is_vague and not untyped and not any(map(table.types.mentioned, names)):
        return groups  # Such as "Type: Full time".
    if is_given and untyped.keys() & typed.keys():
        return groups  # One type was given for the other columns, and these are a second.
    for figure, field in typed.items():  # For the preview.
        table.columns[field] = replace(table.columns[field], field=figure)
    return {"": typed | untyped}


def _say_what_is_assumed(table: Table, fields: dict[str, str]) -> None:
    def has_days(figure: str) -> bool:
        cells = (table.text(row, fields[figure]) for row in table.rows)
        return figure in fields and any(re.search("[1-9]", cell) for cell in cells)

    if has_days("pending"):
        header = table.columns[fields["pending"]].header
        why = Text('Leave under "{name}" is not deducted until it is approved.', name=header)
        table.warnings.append(why)
    if can_be_checked(fields):
        return  # Each row then shows what is counted in what.
    is_said = table.choices.counts or "counts" in table.columns
    if "remaining" in fields and not is_said and has_days("scheduled"):
        answers = (
            Answer(label=Text("Booked leave is taken off too"), option="counts", value="booked"),
            Answer(label=Text("Only leave already taken"), option="counts", value="taken"),
        )
        why = Text("Leave that is booked for later is assumed not to be taken off yet.")
        question = Question(asks=Text("What do the balances count?"), answers=answers)
        table.warnings.append(Asking(why, question))
    if has_days("carried_over") and "remaining_without_carried" not in fields:
        _ask_if_carried_days_are_extra(table, fields)


def _ask_if_carried_days_are_extra(table: Table, fields: dict[str, str]) -> None:
    figure = "remaining" if "remaining" in fields else "total"
    if figure not in fields:
        return
    whole, carried = table.columns[fields[figure]], table.columns[fields["carried_over"]]
    if carried.header == carried.field or table.layout.is_mapped(whole):
        return  # Our own name for it is defined as part of the whole.
    without = "accrued" if figure == "total" else "remaining_without_carried"
    why = Text(
        '"{total}" is assumed to include "{carried}".', total=whole.header, carried=carried.header
    )
    answers = (
        meaning(whole.header, fields[figure].replace(figure, without), Text("They are extra")),
        meaning(whole.header, fields[figure], Text("They are included")),
    )
    question = Question(asks=Text("Are the carried-over days extra?"), answers=answers)
    table.warnings.append(Asking(why, question))

"""From a file to a plan: each kind of export's reader, joined to its planner."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from data.home.folder import Home
from data.home.records import Records
from data.imports import balances, employees, history, overtime
from data.imports.files import accounting, report
from data.imports.files.balances import read as read_balances
from data.imports.files.choices import Choices, Kind
from data.imports.files.employees import read as read_employees
from data.imports.files.history import read as read_history
from data.imports.files.overtime import read as read_overtime
from data.imports.files.read_back import ReadBack
from data.imports.files.table import Table
from data.imports.plan import Plan
from data.imports.questions import FileColumn


def plan_import(
    home: Home,
    kind: Kind,
    path: Path,
    choices: Choices,
    to_ask_about: list[FileColumn] | None = None,
) -> Plan[Any]:
    """Each column that may matter and is not read is a warning, unless the caller will ask about
    it. Then `to_ask_about` is filled with every column, even if the file is then refused."""
    with _without_collecting_garbage(), home.read() as records:
        table = Table(records, kind, path, choices)
        if to_ask_about is not None:  # A reader that stops early has not taken all that it would.
            to_ask_about[:] = accounting.account_for(table, taken=table.columns)
        table.require_rows_about_people()
        read_back = ReadBack()
        plan = _plan(records, table, read_back)
        columns = accounting.account_for(table, taken=table.taken)
        if to_ask_about is not None:
            to_ask_about[:] = columns
        else:
            table.warnings += [accounting.warning_about(x) for x in columns if x.dismissal]
        return replace(
            plan,
            warnings=[*report.doubts(table), *accounting.notes_to_check(table), *plan.warnings],
            read_back=read_back.lines(records, plan),
            reading=report.notes(table),
            reading_by_field=report.preview(table),
            mapping=table.layout.to_remember,
        )


@contextmanager
def _without_collecting_garbage() -> Iterator[None]:
    """A plan is a great many small values that all stay alive, so searching them is time lost."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            # Into the oldest generation, or the next collection would search them all at once.
            gc.freeze()
            gc.unfreeze()
            gc.enable()


def _plan(records: Records, table: Table, read_back: ReadBack) -> Plan[Any]:
    choices = table.choices
    match table.kind:
        case "employees":
            return employees.plan(
                records,
                read_back.watching(read_employees(records, table)),
                missing="deactivate" if choices.deactivate_missing else "warn",
                same_person=choices.same_person,
                another_person=choices.another_person,
                problems=table.problems,
            )
        case "balances":
            return balances.plan(
                records,
                read_back.watching(read_balances(records, table)),
                has_leave=choices.has_leave,
                own_allowance=choices.own_allowance,
                as_of=choices.as_of,
                problems=table.problems,
            )
        case "leave":
            return history.plan(
                records,
                read_back.watching(read_history(records, table)),
                start=choices.start,
                end=choices.end,
                as_of=choices.as_of,
                problems=table.problems,
            )
        case "overtime":
            return overtime.plan(
                records,
                read_back.watching(read_overtime(records, table)),
                start=choices.start,
                end=choices.end,
                problems=table.problems,
            )

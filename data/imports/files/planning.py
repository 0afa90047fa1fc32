"""From a file to a plan, for each kind of export."""

from collections.abc import Callable
from pathlib import Path

from data.home.folder import Home
from data.home.records import Records
from data.imports.files import balances, employees, history, overtime
from data.imports.files.choices import Choices, Kind
from data.imports.files.table import Table
from data.imports.plan import Plan

PLANNERS: dict[Kind, Callable[[Records, Table], Plan]] = {
    "employees": employees.plan,
    "balances": balances.plan,
    "leave": history.plan,
    "overtime": overtime.plan,
}


def plan_import(home: Home, kind: Kind, path: Path, choices: Choices) -> Plan:
    with home.read() as records:
        return PLANNERS[kind](records, Table(records, kind, path, choices))

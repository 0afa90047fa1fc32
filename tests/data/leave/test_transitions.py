"""A day of leave changes state only by the transitions in `data/leave/day.py`."""

import ast
import re
from dataclasses import fields
from pathlib import Path

import pytest

from data.leave import day
from data.leave.day import Day

ROOT = Path(__file__).parents[3]
STAMPS = {each.name for each in fields(Day)} - {"on", "amount", "part", "starts"}
# Where they are defined, and where a stored day is read back.
MAY_SET_THEM = {"data/leave/day.py": "Day replace", "data/leave/storage.py": "Day"}
NOT_OF_A_DAY = {("bot/slack/windows.py", "entered")}


def set_by_hand(source):
    """Each call that sets a stamp: its line, what it calls, and the stamp."""
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call):
            called = ast.unparse(call.func).rpartition(".")[2]
            for keyword in call.keywords if called in ("Day", "replace") else ():
                if keyword.arg in STAMPS or (called == "Day" and keyword.arg is None):
                    yield call.lineno, called, keyword.arg


def test_no_stamp_is_set_by_hand():
    found = [
        f"{name}:{line} sets {stamp}"
        for package in ("bot", "tools", "data")
        for path in (ROOT / package).rglob("*.py")
        for name in [path.relative_to(ROOT).as_posix()]
        for line, called, stamp in set_by_hand(path.read_text(encoding="utf-8"))
        if called not in MAY_SET_THEM.get(name, "") and (name, stamp) not in NOT_OF_A_DAY
    ]

    assert not found, "Call a transition of Day or, if this is no day, add it to NOT_OF_A_DAY."


@pytest.mark.parametrize(
    "source",
    [
        "replace(day, entered=stamp)",
        "dataclasses.replace(days[i], was_sick=False)",
        "Day(on, amount, dropped=True)",
        "Day(**stored)",
    ],
)
def test_the_check_sees_a_stamp_that_is_set_by_hand(source):
    assert len(list(set_by_hand(source))) == 1


def test_the_table_has_every_transition_and_no_other():
    rows = day.__doc__.rpartition("--\n")[2].splitlines()
    in_the_table = [re.split(r"\s{2,}", row)[1] for row in rows if row]

    transitions = [
        name
        for name, method in vars(Day).items()
        if getattr(method, "__annotations__", {}).get("return") == "Day"
    ]

    assert in_the_table == transitions

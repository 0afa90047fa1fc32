import sqlite3
from datetime import date
from typing import Literal

import pytest

from tests.support.model import call, say
from tools import TOOLS
from tools.registry import Caller, tool


def test_a_schema_comes_from_the_signature_and_a_tool_is_personal_by_default():
    @tool
    def find_desk(caller: Caller, on: date, floor: Literal["1", "2"] | None = None):
        """Find a desk."""

    assert not find_desk.general
    assert find_desk.schema == {
        "type": "object",
        "properties": {
            "on": {"type": "string", "format": "date"},
            "floor": {"type": "string", "enum": ["1", "2"]},
        },
        "required": ["on"],
        "additionalProperties": False,
    }


def test_a_tool_may_not_name_a_person():
    def by_id(caller, employee_id: str):
        """Look someone up."""

    def by_address(caller, work_email: str):
        """Look someone up."""

    for function in (by_id, by_address):
        with pytest.raises(TypeError, match="names a person"):
            tool(function)


def test_only_tools_with_nothing_personal_are_general():
    assert {name for name, each in TOOLS.items() if each.general} == {
        "about_my_data",
        "search_handbook",
        "list_holidays",
    }


def test_a_tool_that_tries_to_write_fails_and_changes_nothing(sample, claude, asker, monkeypatch):
    @tool
    def clear_overtime(caller: Caller) -> dict:
        """Delete everyone's overtime."""
        return {"deleted": caller.records.run("DELETE FROM overtime")}

    monkeypatch.setitem(TOOLS, "clear_overtime", clear_overtime)
    before = sample.sql("SELECT * FROM overtime")
    claude.will(call("clear_overtime"), say("Done."))

    asker()("Clear the overtime.")

    [result] = claude.requests[-1]["messages"][-1]["content"]
    assert result["is_error"]
    assert before
    assert sample.sql("SELECT * FROM overtime") == before


def test_a_tools_records_cannot_be_written(company):
    with company.home.read() as records, pytest.raises(sqlite3.OperationalError, match="readonly"):
        records.run("DELETE FROM employees")


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("count_leave_days", {"start": "2026-02-30", "end": "2026-03-01"}),
        ("count_leave_days", {"start": "2026-03-02", "end": "2026-03-01"}),
        ("count_leave_days", {"start": "0001-01-01", "end": "9999-12-31"}),
        ("get_overtime_hours", {"month": "2026-13"}),
        ("list_holidays", {"year": 10**30}),
        (
            "request_leave",
            {"leave_type": "annual", "start": "2026-07-06", "end": "2026-07-06", "hours": -1},
        ),
        ("get_support", {"topic": "other"}),
    ],
)
def test_bad_arguments_are_explained(company, name, arguments):
    result = company.result("ann", name, **arguments)

    assert result.is_error
    assert "not working" not in result.text

"""Requests that sit, on a clock that runs."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from data.home.records import Clock
from data.language.words import Refusal
from tests.support.company import told


def at(company, when):
    stamp = datetime.fromisoformat(when).replace(tzinfo=ZoneInfo("Europe/London")).timestamp()
    company.home.clock = Clock(None, lambda: stamp)


def each_hour(company, first_day, last_day, month="2026-06"):
    """Who is told, by the day and hour."""
    found = {}
    for day in range(first_day, last_day + 1):
        for hour in (0, 8, 9, 10, 13, 20):
            at(company, f"{month}-{day:02}T{hour:02}:05")
            if whom := told(company.chores()):
                found[day, hour] = whom
    return found


def test_one_summary_comes_on_working_mornings(company):
    at(company, "2026-06-19T08:00")  # A Friday.
    for day in ("2026-08-03", "2026-08-10", "2026-08-17"):
        company.request("ann", day)

    assert each_hour(company, 19, 28) == {(22, 9): ["boss"], (24, 9): ["boss"], (26, 9): ["boss"]}
    at(company, "2026-06-29T09:00")
    [summary] = company.chores().notices
    assert "3 requests" in str(summary.text) and len(summary.subjects) == 3


def test_a_part_time_approver_is_reminded_only_on_their_own_days(company):
    company.load("employees", "employee_id,manager_id\nann,pat")
    at(company, "2026-06-16T08:00")
    company.request("ann", "2026-08-03")

    assert each_hour(company, 16, 22) == {(22, 9): ["pat"]}


def test_a_request_goes_up_on_its_eve_and_to_hr_on_the_day(company):
    company.configure("remind_after_hours = 48", "remind_after_hours = 999")
    at(company, "2026-06-17T10:00")
    leave = company.request("ann", "2026-06-22")
    with pytest.raises(Refusal, match="not yours"):
        company.act("top", "leave_approve", leave)

    assert each_hour(company, 17, 24) == {(19, 9): ["ann", "top"], (22, 9): ["ann", "hr", "hr2"]}
    assert told(company.act("top", "leave_approve", leave)) == ["ann", "boss"]


def test_a_request_for_tomorrow_is_the_managers_for_four_hours(company):
    at(company, "2026-06-17T08:30")
    company.request("ann", "2026-06-18")

    assert each_hour(company, 17, 17) == {(17, 13): ["ann", "top"]}


def test_with_nobody_above_the_manager_it_goes_to_hr(company):
    at(company, "2026-06-16T10:00")
    company.request("boss", "2026-06-18")

    assert each_hour(company, 16, 17) == {(17, 9): ["boss", "hr", "hr2"]}


def test_leave_that_was_asked_for_afterwards_is_not_passed_up(company):
    at(company, "2026-06-16T10:00")
    company.request("ann", "2026-06-12")

    assert each_hour(company, 16, 17) == {}


def test_a_move_is_passed_up_before_the_old_dates(company):
    leave = company.take("ann", "2026-07-07")
    moved = company.act("ann", "leave_move", leave, start="2026-08-04", end="2026-08-04")
    company.act("ann", "leave_confirm", moved.notices[0].subjects[0].id)
    drafted = company.act(
        "top", "delegation_write", employee_id="boss", start="2026-07-01", end="2026-07-31"
    )
    company.act("top", "delegation_confirm", drafted.notices[0].subjects[0].id)

    company.on("2026-07-06")

    assert told(company.chores()) == ["ann", "hr", "hr2"]  # Nobody above the manager is new.


def test_both_are_told_when_a_delegation_ends_or_the_delegate_leaves(company):
    def delegate(end):
        drafted = company.act("boss", "delegation_write", employee_id="ned", start=end, end=end)
        company.act("boss", "delegation_confirm", drafted.notices[0].subjects[0].id)

    delegate("2026-06-15")
    delegate("2026-06-30")
    company.on("2026-06-16")
    assert told(company.chores()) == ["boss", "ned"]
    company.load("employees", "employee_id,end_date\nned,2026-06-15")

    assert "Ned York has left" in str(company.chores().notices[0].text)

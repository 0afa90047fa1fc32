"""The chores look at what has changed, and miss none of it."""

from datetime import date

import pytest

from bot.jobs import chores
from data import people
from data.leave.requests import days_off
from tests.support.company import told


@pytest.fixture
def loaded(company, monkeypatch):
    """Runs the chores, and says whose history they read."""
    real, whose = chores.ledger_of, []

    def ledger_of(records, employee):
        whose.append(employee.employee_id)
        return real(records, employee)

    def run():
        whose.clear()
        company.chores()
        return sorted(whose)

    monkeypatch.setattr(chores, "ledger_of", ledger_of)
    for who in ("ann", "pat", "mei"):
        company.take(who, "2026-07-06")
        company.take(who, "2026-07-13")
        company.request(who, "2026-07-20")
    return run


def test_each_history_is_read_once_at_the_start_and_then_only_when_it_changes(company, loaded):
    assert loaded() == ["ann", "mei", "pat"]
    assert loaded() == []

    company.act("hr", "answer_write", question="Is there parking?", answer="Yes.", office="london")
    company.on("2026-06-16")
    assert loaded() == []

    company.load("employees", "employee_id,department\nann,Sales\nmei,\npat,")
    assert loaded() == ["ann"]

    company.configure('time_zone = "Asia/Taipei"', 'time_zone = "Asia/Singapore"')
    assert loaded() == ["mei"]


def test_after_a_very_large_import_everyone_is_looked_at(company, loaded, monkeypatch):
    loaded()
    monkeypatch.setattr(people, "MOST_NOTED", 0)

    company.load("employees", "employee_id,department\nann,Sales")

    assert loaded() == ["ann", "mei", "pat"]


def test_a_last_day_that_passes_ends_the_leave_after_it(company):
    leave = company.take("ann", "2026-07-06")
    company.load("employees", "employee_id,end_date\nann,2026-06-19")
    company.chores()
    company.chores()
    assert company.leave(leave).status == "approved"

    company.on("2026-06-23")
    company.chores()

    assert company.leave(leave).status == "cancelled"


def test_reminders_go_on_after_the_clock_has_jumped_a_year_and_back(company):
    company.request("ann", "2026-07-06")
    company.later = 365 * 86_400
    company.chores()

    company.later = 49 * 3600
    assert told(company.chores()) == ["boss"]
    assert told(company.chores()) == []


def test_a_day_off_whose_recount_was_given_up_is_counted_the_next_day(company):
    leave = company.take("ann", "2026-07-06", "2026-07-07")
    company.chores()
    with company.home.write() as records:
        days_off.add(records, people.get(records, "hr"), "london", date(2026, 7, 7), "Storm")

    company.on("2026-06-16")
    company.chores()

    assert company.leave(leave).cost == 1


def test_a_day_off_recounts_a_change_that_asks_for_it(company):
    leave = company.take("ann", "2026-07-06")
    drafted = company.act("ann", "leave_move", leave, start="2026-07-13", end="2026-07-14")
    change = drafted.notices[0].subjects[0].id
    company.act("ann", "leave_confirm", change)
    company.chores()

    company.act("hr", "hr_day_off", office="london", day="2026-07-14", name="Storm")

    assert told(company.chores()) == ["ann"]
    assert company.leave(change).cost == 1


def test_a_request_follows_its_approvers_absence_with_no_import(company):
    leave = company.request("ann", "2026-07-06")
    company.chores()

    company.take("boss", "2026-06-15", "2026-06-19", approver="top")
    company.chores()

    assert company.leave(leave).asked == ("boss", "top")

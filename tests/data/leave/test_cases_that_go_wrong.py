"""Faults that other leave systems have had. Today is Monday 15 June 2026."""

from datetime import UTC, datetime

import pytest

from data.home.records import Clock
from data.language.words import Refusal
from tests.support.company import told


def test_a_half_day_on_a_day_off_costs_nothing(company):
    company.snapshot("ann", 10)
    with pytest.raises(Refusal, match="costs 0 days"):
        company.draft("ann", "2026-08-31", part="morning")

    company.take("ann", "2026-08-28", "2026-08-31", part="morning")
    assert company.left("ann") == 9.5


def test_a_morning_and_an_afternoon_make_one_day(company):
    company.snapshot("ann", 10)
    company.take("ann", "2026-07-01", part="morning")
    company.take("ann", "2026-07-01", part="afternoon")

    assert company.left("ann") == 9


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({}, {"part": "morning"}),
        ({"part": "morning"}, {}),
        ({"part": "morning"}, {"part": "morning"}),
        ({"part": "morning"}, {"hours": "4.5"}),
        ({}, {"leave_type": "sick"}),
    ],
)
def test_a_date_holds_no_more_than_a_day(company, first, second):
    company.request("ann", "2026-07-01", **first)

    with pytest.raises(Refusal, match="overlaps"):
        company.draft("ann", "2026-07-01", **second)


@pytest.mark.parametrize("dates", [("2026-07-07", "2026-07-08"), ("2026-07-01", "2026-07-31")])
def test_a_range_inside_or_around_a_request_is_refused(company, dates):
    early = company.draft("ann", *dates)
    company.request("ann", "2026-07-06", "2026-07-10")

    with pytest.raises(Refusal, match="overlaps"):
        company.draft("ann", *dates)
    with pytest.raises(Refusal, match="overlaps"):
        company.act("ann", "leave_confirm", early)


def test_leave_across_the_end_of_the_year_is_split(company):
    company.snapshot("ann", 4)
    company.take("ann", "2026-12-24", "2027-01-04")
    assert company.left("ann") == 0

    company.on("2027-01-02")
    assert company.left("ann") == 27
    company.snapshot("ann", 28, "2027-01-01")
    assert company.left("ann") == 27


def test_decembers_leave_approved_in_january_is_charged_to_the_old_year(company):
    company.snapshot("ann", 1)
    company.on("2026-12-29")
    leave = company.request("ann", "2026-12-30")
    company.on("2027-01-04")
    company.snapshot("ann", 28, "2027-01-01")

    company.act("boss", "leave_approve", leave)

    assert company.left("ann") == 28
    with pytest.raises(Refusal, match="more than is available"):
        company.draft("ann", "2026-12-31")


def test_a_monday_to_wednesday_worker_takes_a_week(company):
    assert company.leave(company.take("pat", "2026-07-06", "2026-07-12")).cost == 3


def test_an_approver_in_another_time_zone_sees_the_same_dates_and_count(company):
    # Already Tuesday in Taipei, and still Monday in London.
    company.home.clock = Clock(now=datetime(2026, 6, 15, 20, tzinfo=UTC).timestamp)
    company.snapshot("mei", 10)
    leave = company.request("mei", "2026-06-16", "2026-06-19")

    for viewer in ("mei", "boss"):
        assert "Tue 16 – Fri 19 Jun (3 days)" in company.card(viewer, leave)[0]
    company.act("boss", "leave_approve", leave)
    assert company.balance("mei")["booked"] == 2


def test_the_fourth_of_three_days_is_refused_at_each_step(company):
    company.snapshot("ann", 3)
    drafts = [company.draft("ann", f"2026-07-0{day}") for day in (6, 7, 8, 9)]
    for leave in drafts[:3]:
        company.act("ann", "leave_confirm", leave)
    assert (company.left("ann"), company.balance("ann")["pending"]) == (3, 3)

    with pytest.raises(Refusal, match="1 day more than is available"):
        company.act("ann", "leave_confirm", drafts[3])
    with pytest.raises(Refusal, match="1 day more than is available"):
        company.draft("ann", "2026-07-10")

    company.snapshot("ann", 2, "2026-06-15")
    for leave in drafts[:2]:
        company.act("boss", "leave_approve", leave)
    with pytest.raises(Refusal, match="1 day more than is available"):
        company.act("boss", "leave_approve", drafts[2])


def test_a_requester_who_would_be_the_approver_is_passed_over(company):
    company.load("employees", "employee_id,manager_id\nhr,")
    leave = company.draft("hr", "2026-07-06")

    assert told(company.act("hr", "leave_confirm", leave)) == ["hr2"]
    with pytest.raises(Refusal, match="not yours"):
        company.act("hr", "leave_approve", leave)
    with pytest.raises(Refusal, match="Someone else in HR"):
        company.act(
            "hr", "hr_record", employee_id="hr", leave_type="annual", start="2026-08-03", reason="x"
        )


def test_when_the_manager_changes_the_old_button_is_dead(company):
    leave = company.request("ann", "2026-07-06")
    company.load("employees", "employee_id,manager_id\nann,ned")

    with pytest.raises(Refusal, match="not yours"):
        company.act("boss", "leave_approve", leave)
    assert told(company.chores()) == ["ned"]
    company.act("ned", "leave_approve", leave)


def test_cancelling_is_allowed_while_the_balance_is_negative(company):
    leave = company.take("ann", "2026-07-06")
    company.snapshot("ann", -2)

    company.act("ann", "leave_cancel", leave)

    assert company.left("ann") == -2


def test_cancelled_and_declined_leave_restores_the_balance(company):
    company.snapshot("ann", 10)
    company.act("ann", "leave_cancel", company.take("ann", "2026-07-06", "2026-07-07"))
    company.act("boss", "leave_decline", company.request("ann", "2026-07-06"))

    assert (company.left("ann"), company.balance("ann")["pending"]) == (10, 0)


@pytest.fixture
def two_days_approved(company):
    company.snapshot("ann", 10)
    company.take("ann", "2026-06-16", "2026-06-17")
    return company


def test_importing_the_same_balances_again_gives_nothing_back(two_days_approved):
    two_days_approved.snapshot("ann", 10)

    assert two_days_approved.left("ann") == 8


@pytest.mark.parametrize("history_first", [True, False])
def test_a_later_export_that_has_the_leave_does_not_count_it_twice(
    two_days_approved, history_first
):
    company = two_days_approved
    company.on("2026-06-30")
    steps = [
        lambda: company.history("ann,annual,2026-06-16,2026-06-17,approved,2,"),
        lambda: company.snapshot("ann", 8, "2026-06-30"),
    ]
    for step in steps if history_first else steps[::-1]:
        step()

    assert company.left("ann") == 8
    assert len(company.export("leave")) == 1
    assert company.batch() is None


def test_a_later_export_that_lacks_the_leave_does_not_give_it_back(two_days_approved):
    two_days_approved.on("2026-06-30")

    assert "--has-leave" in two_days_approved.snapshot("ann", 10, "2026-06-30")
    assert two_days_approved.left("ann") == 8


def test_nothing_comes_back_to_someone_who_is_rehired(company, hrbot):
    company.load("employees", "employee_id,manager_id\nann,hr")
    company.snapshot("hr", 10)
    own = [company.request("hr", "2026-10-05"), company.take("hr", "2026-10-06", approver="top")]
    reports = company.request("ann", "2026-10-05")
    company.load("employees", "employee_id,end_date\nhr,2026-06-30")
    company.on("2026-09-01")

    company.load("employees", "employee_id,hire_date,end_date\nhr,2026-09-01,")

    assert [company.leave(leave).status for leave in own] == ["cancelled", "cancelled"]
    assert company.left("hr") == 9.5  # Four months of 28 days, and none of the old 10.
    with pytest.raises(Refusal, match="not yours"):
        company.act("hr", "leave_approve", reports)
    assert (
        hrbot(
            "link", "hr", "--restore-roles", hrbot_home=company.path, hrbot_today="2026-09-01"
        ).code
        == 0
    )
    company.act("hr", "leave_approve", reports)

"""What would be left, what leaving would settle, and how leave is earned."""

import pytest

from data import people
from data.exports import tables
from tools.panels import in_words

ACCRUAL = '# accrual = { every = "two_weeks", from = 2026-01-05, cap = 22.5 }'


def lines(result):
    return in_words(result.figures, "en")


@pytest.mark.parametrize(
    ("start", "end", "days", "remaining_after"),
    [
        ("2026-08-03", "2026-08-07", 5, 9.5),
        ("2026-07-09", "2026-07-14", 4, 12.5),  # Two of them are booked already.
        ("2026-08-01", "2026-08-02", 0, 14.5),
        ("2026-09-01", "2026-09-30", 22, -7.5),
        ("2026-12-30", "2027-01-05", 4, 31),  # Next year's 28, and 5 carried over, less 2.
        ("2040-01-09", "2040-01-10", 2, None),
        ("2001-01-08", "2001-01-09", 2, None),
    ],
)
def test_what_some_dates_would_leave(sample, start, end, days, remaining_after):
    sample.take("E009", "2026-07-06", "2026-07-10", approver="E008")

    counted = sample.tool("E009", "count_leave_days", start=start, end=end)

    assert (counted["days"], counted["remaining_after"]) == (days, remaining_after)


def test_it_is_what_a_draft_would_say_with_waiting_requests_counted(sample):
    sample.request("E009", "2026-07-06", "2026-07-07")
    dates = {"start": "2026-08-03", "end": "2026-08-07", "leave_type": "annual"}

    counted = sample.result("E009", "count_leave_days", **dates)

    assert counted.data["balances"] == sample.tool("E009", "request_leave", **dates)["balances"]
    cost, left = lines(counted)
    assert cost == "Leave you would need for Mon 3 – Fri 7 Aug 2026: 5 days · Annual leave"
    assert left == "Left after this: 12.5 days · Your other waiting requests are counted."


def test_another_type_is_counted_by_its_own_rules(sample):
    dates = {"start": "2026-07-06", "end": "2026-07-12"}

    sick = sample.tool("E002", "count_leave_days", leave_type="病假", **dates)
    maternity = sample.tool("E003", "count_leave_days", leave_type="maternity", **dates)
    unknown = sample.tool("E009", "count_leave_days", leave_type="sick", **dates)

    assert (sick["days"], sick["remaining_after"]) == (5, 23)
    assert (maternity["days"], maternity["skipped"]) == (7, [])
    assert unknown["remaining_after"] is None


@pytest.mark.parametrize(
    ("who", "last_day", "owed", "words"),
    [
        ("E009", "2026-09-30", 12.5, "12.5 days left to settle"),  # 28 × 273/365 is 21, less 8.5.
        ("E017", "2026-06-30", -7, "7 days more taken than earned"),  # 7.5, less 14.5.
        ("E002", "2026-09-30", 9, "9 days left to settle"),  # Taiwan has no pro rata.
    ],
)
def test_what_leaving_would_settle_is_what_hr_would_be_told(sample, who, last_day, owed, words):
    before = sample.sql("SELECT * FROM employees")

    asked = sample.result(who, "get_leave_balance", last_day=last_day)

    assert [row["owed"] for row in asked.data["balances"]] == [owed, 0]  # Sick leave is not paid.
    assert words in lines(asked)[0]
    assert sample.sql("SELECT * FROM employees") == before
    sample.load("employees", f"employee_id,end_date\n{who},{last_day}\n")
    with sample.home.read() as records:
        [listed] = tables.year_end(records, [people.get(records, who)]).rows
    assert listed["owed"] == owed


def test_leave_booked_after_that_last_day_is_not_taken_off(sample):
    sample.take("E009", "2026-11-02", "2026-11-06", approver="E008")

    [annual, _] = sample.tool("E009", "get_leave_balance", last_day="2026-09-30")["balances"]

    assert (annual["remaining"], annual["owed"]) == (14.5, 12.5)


@pytest.mark.parametrize("last_day", ["2026-06-01", "2036-06-01"])
def test_a_last_day_in_the_wrong_year_is_refused(sample, last_day):
    assert sample.result("E009", "get_leave_balance", last_day=last_day).is_refusal


def test_the_rate_of_accrual_and_when_the_cap_is_reached(sample):
    sample.configure(ACCRUAL, 'accrual = { every = "month", cap = 14 }')
    sample.load(
        "balances", "employee_id,leave_type,total,used\nE015,annual,12,1", as_of="2026-06-15"
    )

    entitlement = sample.result("E015", "get_leave_entitlement")

    # 11 days now, and 1.25 at the end of June, July and August.
    assert sample.balance("E015")["accrual"] == entitlement.data["accrual"]
    assert entitlement.data["accrual"] == {
        "every": "month",
        "days": 1.25,
        "hours": 10,
        "cap_days": 14,
        "cap_reached_on": "2026-08-31",
    }
    assert lines(entitlement)[-2:] == [
        "You earn 1.25 days each month.",
        "Unless you book more, you reach the cap of 14 days on Mon 31 Aug 2026.",
    ]
    sample.take("E015", "2026-07-06", "2026-07-07", approver="E014")
    assert sample.balance("E015")["accrual"]["cap_reached_on"] == "2026-09-30"
    assert "You are at the cap" in lines(sample.result("E018", "get_leave_balance"))[-2]


def test_a_balance_comes_in_days_and_hours(sample):
    sample.take("E002", "2026-07-06", hours="1", approver="E001")

    annual = sample.balance("E002")

    assert (annual["remaining_hours"], annual["remaining_in_days_and_hours"]) == (
        71,
        "8 days 7 hours",
    )

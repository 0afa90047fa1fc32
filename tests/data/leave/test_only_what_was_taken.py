"""With no HR system, a file may give only what people have taken."""

import pytest


@pytest.fixture
def taken(company):
    company.configure('= "hr_system"', '= "hrbot"')

    def load(who, used, carried="", as_of="2026-06-15"):
        headings = "employee_id,leave_type,used,carried_over,as_of"
        company.load("balances", f"{headings}\n{who},annual,{used},{carried},{as_of}")

    return load


def test_the_total_follows_a_rule_that_is_corrected_later(company, taken):
    taken("ned", 4)
    assert company.left("ned") == 11

    company.configure("days = 15", "days = 20")
    assert company.left("ned") == 16


def test_carried_days_are_extra_and_those_not_used_in_time_are_gone(company, taken):
    taken("ann", 10, carried=5)
    taken("boss", 2, carried=5)

    assert (company.left("ann"), company.left("boss")) == (23, 28)


def test_a_last_day_is_allowed_for_once(company, taken):
    taken("ann", 4)
    company.load("employees", "employee_id,end_date\nann,2026-06-30")
    company.load("employees", "employee_id,end_date\nboss,2026-06-30")

    assert company.left("ann") == pytest.approx(company.left("boss") - 4)


def test_the_next_year_carries_on_from_it(company, taken):
    taken("ann", 26)
    company.on("2027-02-01")
    assert company.left("ann") == 28 + 2

    taken("ann", 1, as_of="2027-02-01")
    assert company.left("ann") == 28 + 2 - 1
    taken("ann", 1, carried=4, as_of="2027-02-01")
    assert company.left("ann") == 28 + 4 - 1


def test_with_an_hr_system_the_total_stays_unknown(company):
    company.load("balances", "employee_id,leave_type,used,as_of\nann,annual,4,2026-06-15")

    assert company.left("ann") is None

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


@pytest.mark.parametrize("as_of", ["2027-02-01", "2027-05-03"])
def test_days_carried_by_the_rules_are_used_first_as_stated_ones_are(company, taken, as_of):
    taken("ann", 20)
    company.on("2027-05-03")

    taken("ann", 4, as_of=as_of)
    by_the_rules = company.left("ann")
    taken("ann", 4, carried=5, as_of=as_of)

    assert by_the_rules == company.left("ann") == 28


def test_a_row_for_someone_who_starts_next_year_gives_them_nothing(company, taken):
    company.on("2026-12-15")
    headings = "employee_id,name,email,office,hire_date"
    company.load("employees", f"{headings}\nnew,New One,new@example.com,london,2027-01-04")
    company.on("2027-02-01")
    by_the_rules = company.left("new")

    taken("new", 0, as_of="2026-12-15")

    assert company.left("new") == by_the_rules <= 28


def test_the_list_to_fill_in_changes_nothing_if_it_comes_back_untouched(company, taken):
    taken("ann", 10, carried=5)
    company.snapshot("pat", 12)
    company.take("boss", "2026-06-08", approver="top")
    before = [company.left(who) for who in ("ann", "pat", "boss")]

    name, content = company.act("hr", "taken_list_send").notices[0].file
    company.load("balances", content, name=name)

    assert [company.left(who) for who in ("ann", "pat", "boss")] == before == [23, 12, 27]

import pytest

from data.language.words import Refusal

CARRIED = "employee_id,leave_type,total,used,carried_over,expires\nann,annual,10,1,4,2026-06-30"


def figures(company, who="ann", leave_type="annual"):
    balance = company.balance(who, leave_type)
    return tuple(balance[name] for name in ("total", "used", "booked", "remaining"))


def test_without_a_snapshot_the_balance_is_unknown_and_says_what_it_leaves_out(company):
    company.snapshot("pat", 10, "2025-12-31")
    company.take("ann", "2026-06-11")

    balance = company.balance("ann")

    assert (balance["remaining"], balance["as_of"], balance["entitlement"], balance["used"]) == (
        None,
        None,
        28,
        1,
    )
    assert "days carried over are not counted" in balance["summary"]


def test_booked_leave_becomes_used_as_its_days_pass(company):
    company.load(
        "balances", "employee_id,leave_type,total,used\nann,annual,20,5", as_of="2026-06-01"
    )
    company.take("ann", "2026-06-15", "2026-06-17")

    assert figures(company) == (20, 6, 2, 12)
    company.on("2026-06-17")
    assert figures(company) == (20, 8, 0, 12)


def test_a_snapshot_that_counts_booked_leave(company):
    leave = company.take("ann", "2026-07-06", "2026-07-07")
    company.enter_everything()
    text = "employee_id,leave_type,total,used,remaining\nann,annual,20,5,13"

    company.load("balances", text, as_of="2026-06-15", counts="booked")
    assert figures(company) == (20, 5, 2, 13)

    company.act("ann", "leave_cancel", leave)
    company.on("2026-06-16")
    company.enter_everything()
    assert figures(company) == (20, 5, 0, 15)
    company.snapshot("ann", 15, "2026-06-16", counts="booked")
    assert company.left("ann") == 15


def test_leave_entered_after_the_days_snapshot_is_not_in_it(company):
    company.take("ann", "2026-06-11")
    company.snapshot("ann", 10, "2026-06-15")

    company.enter_everything()

    assert company.left("ann") == 9


def test_hr_can_say_that_an_export_has_unmarked_leave(company):
    first, _ = company.take("ann", "2026-06-10"), company.take("ann", "2026-06-11")
    company.snapshot("ann", 8, "2026-06-12")
    assert company.left("ann") == 6

    company.snapshot("ann", 8, "2026-06-12", has_leave=(company.leave(first).reference,))
    assert company.left("ann") == 7
    company.snapshot("ann", 8, "2026-06-12", has_leave=("all",))
    assert company.left("ann") == 8


def test_carried_over_days_are_spent_first_and_the_rest_lapse(company):
    company.load("balances", CARRIED, as_of="2026-06-01")
    company.take("ann", "2026-06-30", "2026-07-01")
    assert company.left("ann") == 7
    assert "2 days carried over must be used" in str(
        company.tool("ann", "get_leave_balance")["warnings"]
    )

    company.on("2026-07-01")
    assert figures(company) == (8, 3, 0, 5)


def test_days_that_will_have_lapsed_cannot_pay_for_later_leave(company):
    company.load("balances", CARRIED, as_of="2026-06-01")

    with pytest.raises(Refusal, match="1 day more"):
        company.draft("ann", "2026-07-06", "2026-07-14")
    company.take("ann", "2026-07-06", "2026-07-13")
    company.take("ann", "2026-06-22", "2026-06-24")
    assert company.left("ann") == 0


def test_hours_stay_exact(company):
    company.configure("hours_a_day = 8", "hours_a_day = 7.5")
    company.snapshot("mei", 2)
    for day in range(6, 11):
        company.take("mei", f"2026-07-{day:02}", hours="1")
        company.take("mei", f"2026-07-{day:02}", hours="2")

    assert company.left("mei") == 0


def test_types_have_their_own_periods_and_limits(company):
    company.request("mei", "2026-06-30", leave_type="生理假")
    with pytest.raises(Refusal, match="Menstrual leave: that needs 1 day"):
        company.draft("mei", "2026-06-29", leave_type="menstrual")
    company.request("mei", "2026-07-01", leave_type="menstrual")

    company.snapshot("mei", 3, "2026-01-15", "personal")
    company.request("mei", "2026-07-06", "2026-07-07", leave_type="family_care")
    assert company.left("mei", "personal") == 1
    with pytest.raises(Refusal, match="Personal leave"):
        company.draft("mei", "2026-07-08", "2026-07-09", leave_type="family_care")

    assert (
        company.leave(company.draft("mei", "2026-09-01", "2026-10-26", leave_type="產假")).cost
        == 56
    )


def test_a_type_can_warn_of_an_overdraft_instead_of_refusing(company):
    company.configure("[leave_types.annual]", '[leave_types.annual]\noverdraft = "warn"')
    company.snapshot("ann", 1)
    leave = company.request("ann", "2026-07-06", "2026-07-08")

    assert "⚠️ This is 2 days more" in company.card("boss", leave)[0]
    company.act("boss", "leave_approve", leave)
    assert company.left("ann") == -2


def test_old_figures_come_with_a_warning(company):
    company.snapshot("ann", 10)
    assert company.tool("ann", "get_leave_balance")["warnings"] == []

    company.on("2026-07-01")
    assert "30 days old" in company.tool("ann", "get_leave_balance")["warnings"][0]

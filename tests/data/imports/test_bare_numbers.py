"""A number with no unit is in the unit that its leave type is kept in."""

import pytest

from data.leave import storage


@pytest.mark.parametrize(
    ("file", "choices", "expected"),
    [
        ("ID,假別,Remaining\nmei,補休,10", {}, "→ 10 hours"),
        ("ID,補休 remaining,特休 remaining\nmei,10,10", {}, "→ 10 hours"),
        ("ID,補休 remaining,特休 remaining\nmei,10,10", {}, "→ 10 days"),
        ("ID,假別,剩餘天數\nmei,補休,10", {}, "→ 80 hours"),
        ("ID,假別,Remaining\nmei,補休,10 days", {}, "→ 80 hours"),
        ("ID,假別,Remaining\nmei,補休,10", {"unit": "days"}, "→ 80 hours"),
    ],
)
def test_in_balances(company, file, choices, expected):
    preview = company.load("balances", file, as_of="2026-06-15", **choices)

    assert expected in preview
    assert "look like hours" not in preview


@pytest.mark.parametrize(("choices", "days"), [({}, 0.25), ({"unit": "days"}, 2)])
def test_in_history(company, choices, days):
    company.history("mei,補休,2026-06-01,2026-06-02,approved,2,R1", **choices)

    with company.home.read() as records:
        [leave] = storage.of_employee(records, "mei")
    assert leave.cost == days


@pytest.mark.parametrize(
    ("leave_type", "amount", "days"),
    [("補休", "4", "1/2"), ("補休", "4 days", "4"), ("特休", "4", "4"), ("特休", "4h", "1/2")],
)
def test_in_an_adjustment(company, hrbot, leave_type, amount, days):
    company.snapshot("mei", "10")
    look_up = company.act("hr", "person_find", employee_id="mei").notices[0].subjects[0].id
    fields = {"leave_type": leave_type, "direction": "add", "amount": amount, "reason": "Duty"}

    company.act("hr", "person_adjust", look_up, **fields)
    hrbot("adjust", "mei", leave_type, amount, "--reason", "Duty", "--yes", hrbot_home=company.path)

    assert company.sql("SELECT days FROM adjustments") == [(days,), (days,)]

"""One export after another, as HR sends them through the year."""

import pytest

JULY = {"start": "2026-07-01", "end": "2026-07-31"}


@pytest.mark.parametrize("period", [{}, JULY])
def test_one_persons_long_leave_does_not_widen_the_file_for_others(company, period):
    company.snapshot("ann", 20)
    long = "ned,sick,2026-06-08,2026-07-10,approved,,"
    company.history("ann,annual,2026-06-15,2026-06-19,approved,,", long)

    company.history("ann,annual,2026-07-20,2026-07-20,approved,,", long, **period)

    assert company.left("ann") == 14


@pytest.mark.parametrize(("june", "reference"), [("2026-06-30", "R1"), ("2026-07-03", "")])
def test_leave_that_is_cut_at_the_end_of_a_month_keeps_its_earlier_days(company, june, reference):
    company.snapshot("ann", 20)
    company.history(f"ann,annual,2026-06-29,{june},approved,,{reference}")

    for _ in range(2):
        company.history(f"ann,annual,2026-07-01,2026-07-03,approved,,{reference}", **JULY)
        assert company.left("ann") == 15


def test_a_file_of_one_leave_type_leaves_the_others_alone(company):
    company.snapshot("ann", 20)
    company.take("ann", "2026-07-06")
    company.history(*(f"ann,annual,{day},{day},approved,," for day in ("2026-07-06", "2026-07-08")))

    company.history("ann,sick,2026-07-20,2026-07-20,approved,,", **JULY)

    assert company.left("ann") == 18


def test_leave_that_was_entered_by_batch_can_be_cancelled_in_the_hr_system(company):
    company.snapshot("ann", 10)
    company.take("ann", "2026-07-06", "2026-07-07")
    company.enter_everything()

    assert "not in this file" in company.history(
        "ann,annual,2026-07-20,2026-07-20,declined,,", **JULY
    )
    company.history("ann,annual,2026-07-06,2026-07-07,cancelled,,")

    assert company.left("ann") == 10


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("total,used", "25,0"),
        ("remaining", "25"),
        ("total,used,remaining,carried_over,expires", "25,0,25,5,2026-03-31"),
        ("total,used,carried_over,expires", "30,0,5,2026-03-31"),
    ],
)
def test_lapsed_days_come_off_once(company, header, row):
    january = "employee_id,leave_type,total,used,carried_over,expires\nann,annual,30,0,5,2026-03-31"
    company.load("balances", january, as_of="2026-01-01")

    company.load(
        "balances", f"employee_id,leave_type,{header}\nann,annual,{row}", as_of="2026-06-01"
    )

    assert company.left("ann") == 25
    assert not company.preview("balances", company.export("balances", "csv")).changes_anything

import pytest

ROW = "ann,annual,2026-06-29,2026-07-01,approved,2.5"
PLAIN = f"employee_id,leave_type,start,end,status,amount\n{ROW}"
STARTS_AT_MIDDAY = f"employee_id,leave_type,start,end,status,amount,half_start\n{ROW},yes"


def amounts(company):
    ((leave_id,),) = company.sql("SELECT id FROM leave WHERE status = 'approved'")
    return [day.amount for day in company.leave(leave_id).kept]


@pytest.mark.parametrize(
    ("as_of", "counts", "left"),
    [
        ("2026-06-01", "taken", 7.5),
        ("2026-06-29", "taken", 8),
        ("2026-06-30", "taken", 9),
        ("2026-07-02", "taken", 10),
        ("2026-06-29", "booked", 10),
    ],
)
def test_a_later_file_says_which_day_is_the_half(company, as_of, counts, left):
    company.on("2026-07-06")
    company.load("leave", PLAIN)
    company.snapshot("ann", 10, as_of=as_of, counts=counts)
    assert amounts(company) == [1, 1, 0.5]

    company.load("leave", STARTS_AT_MIDDAY)

    assert (amounts(company), company.left("ann")) == ([0.5, 1, 1], left)
    for again in (STARTS_AT_MIDDAY, PLAIN):
        assert company.preview("leave", again).diff.unchanged == 1

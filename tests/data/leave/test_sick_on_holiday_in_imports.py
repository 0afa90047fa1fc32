"""Five days of annual leave, sick on two of them: 3 days of annual leave and 2 of sick leave."""

import pytest

HOLIDAY = "ann,annual,2026-06-08,2026-06-12,approved,5,A1"
SICK = "ann,sick,2026-06-09,2026-06-10,approved,2,S1"


def taken(company):
    rows = company.tool("ann", "list_my_leave")["requests"]
    approved = [row for row in rows if row["status"] == "approved"]
    return {
        kind: sum(row["days"] for row in approved if row["leave_type"] == kind)
        for kind in ("annual", "sick")
    }


@pytest.mark.parametrize(
    "files",
    [
        [[HOLIDAY, SICK]],
        [[SICK, HOLIDAY.replace(",5,", ",,")]],
        [[HOLIDAY.replace(",5,", ",3,"), SICK]],  # The HR system has taken them off already.
        [[HOLIDAY], [SICK]],
        [[SICK], [HOLIDAY]],
        [[HOLIDAY], [HOLIDAY, SICK]],
        [[HOLIDAY, SICK.replace("06-09,2026-06-10", "06-11,2026-06-12")], [HOLIDAY, SICK]],
    ],
)
def test_sick_leave_takes_its_days_in_any_order_and_only_once(company, files):
    company.snapshot("ann", 20)
    for rows in files + files[-1:]:
        company.history(*rows)

    assert taken(company) == {"annual": 3, "sick": 2}
    assert company.left("ann") == 17
    assert company.batch() is None


@pytest.mark.parametrize("rows", [[SICK], [HOLIDAY, SICK]])
def test_it_takes_days_from_leave_that_was_approved_in_the_bot(company, rows):
    company.snapshot("ann", 20)
    company.take("ann", "2026-06-08", "2026-06-12")
    company.enter_everything()

    assert "leave takes days of this annual leave" in company.history(*rows)
    company.history(*rows)
    company.chores()
    assert (company.left("ann"), taken(company)) == (17, {"annual": 3, "sick": 2})

    company.snapshot("ann", 17, as_of="2026-06-15")
    assert company.left("ann") == 17


def test_figures_that_counted_the_holiday_are_credited_until_the_sick_leave_goes(company):
    company.history(HOLIDAY)
    company.snapshot("ann", 15, as_of="2026-06-13")

    company.history(HOLIDAY, SICK)
    assert company.left("ann") == 17

    company.history(HOLIDAY, SICK.replace("approved", "cancelled"))
    assert company.left("ann") == 15


def test_half_a_sick_day_takes_half_and_a_whole_holiday_can_go(company):
    company.snapshot("ann", 20)
    company.take("ann", "2026-06-08", "2026-06-12")
    rows = [
        HOLIDAY,
        "ann,sick,2026-06-09,2026-06-09,approved,0.5,S1",
        "ann,annual,2026-06-03,2026-06-03,approved,1,A2",
        "ann,sick,2026-06-02,2026-06-04,approved,3,S2",
    ]

    company.history(*rows)
    company.history(*rows)

    assert (company.left("ann"), taken(company)) == (15.5, {"annual": 4.5, "sick": 3.5})

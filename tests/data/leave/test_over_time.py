"""Balances with no upload: the year's turn, accrual, joiners, leavers and working weeks."""

import json
from datetime import timedelta

import pytest

from data import people
from data.language.words import Refusal
from data.leave.balance.year_end import year_ends
from data.leave.loading import ledger_of
from tools.panels import in_words

HEADER = "employee_id,name,email,office,hire_date,end_date,work_days,manager_id"


def hire(company, office, day, end="", week=""):
    company.load("employees", f"{HEADER}\nx,X,x@example.com,{office},{day},{end},{week},boss")


def left_on(company, who, day, leave_type="annual"):
    """The forecast, which must be the balance when its day comes."""
    today = company.home.clock.pinned
    [forecast] = company.tool(who, "get_leave_balance", on=day, leave_type=leave_type)["balances"]
    company.on(day)
    [then] = company.tool(who, "get_leave_balance", leave_type=leave_type)["balances"]
    company.on(today)
    assert forecast["remaining"] == then["remaining"]
    return then["remaining"]


def accrue(company, accrual):
    company.configure("# To earn", f"accrual = {accrual}\n# To earn")


def no_carry_over_rule(company):
    company.configure("carry_over_days = 5   ", "#")


def statement(company, who, **arguments):
    found = company.tool(who, "get_leave_statement", **arguments)
    return [(line["what"], line["days"]) for line in found["lines"]], found["remaining"]


@pytest.fixture
def new_years_eve(company):
    company.on("2026-12-31")
    company.snapshot("ann", 9, "2026-12-31")
    return company


def test_the_year_turns_by_itself(new_years_eve):
    company = new_years_eve
    assert [left_on(company, "ann", day) for day in ("2027-01-04", "2027-04-01")] == [33, 28]

    company.take("ann", "2027-02-01", "2027-02-02")
    assert [left_on(company, "ann", day) for day in ("2027-03-31", "2027-04-01")] == [31, 28]

    company.on("2027-04-01")
    assert statement(company, "ann") == (
        [
            ("Carried over", 5),
            ("Entitlement", 28),
            ("Taken: Annual leave until Tue 2 Feb 2027", -2),
            ("Expired", -3),
        ],
        28,
    )
    assert company.balance("ann")["basis"] == "worked_out"
    assert "worked out from HR's figures" in company.balance("ann")["summary"]
    assert left_on(company, "ann", "2029-01-01") == 33


def test_an_overdraft_carries_too(new_years_eve):
    new_years_eve.snapshot("ann", -2, "2026-12-31")

    assert left_on(new_years_eve, "ann", "2027-01-04") == 26


@pytest.mark.parametrize(("figure", "in_april"), [(33, 28), (30, 28), (20, 20), (35, 30)])
def test_hrs_next_figure_replaces_it_and_the_carried_days_still_lapse(
    new_years_eve, figure, in_april
):
    company = new_years_eve
    company.on("2027-01-10")
    company.snapshot("ann", figure, "2027-01-10")

    assert (company.left("ann"), company.balance("ann")["basis"]) == (figure, "hr")
    assert left_on(company, "ann", "2027-04-01") == in_april


def test_a_later_bare_figure_keeps_what_an_earlier_one_said_expires(company):
    said = "employee_id,leave_type,total,used,carried_over,expires\nann,annual,10,1,4,2026-06-30"
    company.load("balances", said, as_of="2026-06-01")

    for day in ("2026-06-01", "2026-06-08", "2026-06-15"):
        company.snapshot("ann", 9, day)
        assert left_on(company, "ann", "2026-07-01") == 6
    assert not company.preview("balances", company.export("balances", "csv")).changes_anything


def test_an_office_that_does_not_ask_carries_all_for_a_year_and_then_pays(company):
    company.configure("ask_to_defer = true", "")
    hire(company, "taipei", "2021-06-16")
    company.snapshot("x", 5, "2026-06-15")

    assert left_on(company, "x", "2026-06-16") == 20
    assert left_on(company, "x", "2027-06-16") == 30
    company.on("2027-06-16")
    assert "5 days not used by Tue 15 Jun 2027 are to be paid" in str(
        company.tool("x", "get_leave_balance")["warnings"]
    )


def test_with_no_rule_carried_days_are_left_out_and_only_warned_of(new_years_eve):
    company = new_years_eve
    no_carry_over_rule(company)
    company.on("2027-01-04")

    assert company.left("ann") == 28
    assert "not counted" in company.tool("ann", "get_leave_balance")["warnings"][0]
    leave = company.request("ann", "2027-02-01", "2027-03-12")
    for viewer in ("ann", "boss"):
        assert "2 days more than the entitlement" in company.card(viewer, leave)[0]


def test_an_unknown_balance_is_held_against_the_entitlement(company):
    leave = company.request("ned", "2026-07-06", "2026-09-01")

    assert company.balance("ned")["basis"] is None
    for viewer in ("ned", "top"):
        assert "27 days more than the entitlement" in company.card(viewer, leave)[0]


def test_leave_this_year_cannot_take_what_next_years_relies_on(new_years_eve):
    company = new_years_eve
    company.on("2026-12-01")
    company.snapshot("ann", 5, "2026-12-01")
    company.take("ann", "2027-01-04", "2027-02-17")  # All 33.

    with pytest.raises(Refusal, match="1 day more"):
        company.draft("ann", "2026-12-07")


def test_fixed_amounts_start_afresh(company):
    company.snapshot("mei", 2, leave_type="personal")
    company.snapshot("mei", 0, leave_type="menstrual")
    company.snapshot("ned", 4, leave_type="unpaid")

    assert left_on(company, "mei", "2027-01-01", "personal") == 14
    assert left_on(company, "mei", "2026-07-01", "menstrual") == 1
    assert left_on(company, "ned", "2027-01-01", "unpaid") is None  # No rule gives an amount.


@pytest.mark.parametrize(
    ("accrual", "figures"),
    [
        (
            '{ every = "month" }',
            {"2026-06-29": 4, "2026-06-30": 5.25, "2026-09-15": 7.75, "2027-01-31": 6.25},
        ),
        ('{ every = "month", cap = 6 }', {"2026-09-15": 6}),
        ('{ every = "half_month" }', {"2026-06-14": 4, "2026-06-15": 4.625, "2026-06-30": 5.25}),
        ('{ every = "two_weeks", from = 2026-01-05 }', {"2026-06-06": 4, "2026-06-07": 4.5769}),
    ],
)
def test_accrual(company, accrual, figures):
    accrue(company, accrual)
    company.on("2026-06-01")
    company.snapshot("ned", 4)

    assert {day: left_on(company, "ned", day) for day in figures} == figures


def test_a_request_can_use_only_what_is_earned_by_its_dates(company):
    accrue(company, '{ every = "month" }')
    company.snapshot("ned", 4)

    with pytest.raises(Refusal, match="1 day more"):
        company.draft("ned", "2026-06-22", "2026-06-26")
    company.take("ned", "2026-07-06", "2026-07-10", approver="top")
    with pytest.raises(Refusal, match=r"0\.75 days more"):
        company.draft("ned", "2026-06-22")


def test_a_joiner_has_a_balance_from_the_first_day(company):
    company.snapshot("ann", 10)
    hire(company, "taipei", "2026-06-15")

    assert (company.left("x"), company.balance("x")["basis"]) == (0, "worked_out")
    with pytest.raises(Refusal, match="3 days more"):
        company.draft("x", "2026-06-22", "2026-06-24")
    assert left_on(company, "x", "2026-12-15") == 3
    assert left_on(company, "x", "2027-06-15") == 7


def test_a_step_in_the_first_year_applies_from_its_day(company):
    company.configure('rule = "fixed"', 'rule = "service"\nsteps = [[3, 12], [24, 15]]')
    company.snapshot("ann", 10)
    hire(company, "new-york", "2026-11-01")

    assert [left_on(company, "x", day) for day in ("2027-01-31", "2027-02-01")] == [0, 12]
    assert company.tool("x", "get_leave_entitlement", on="2027-01-04")["next_increase"] == {
        "on": "2027-02-01",
        "days": 12,
    }


@pytest.mark.parametrize(
    ("yearly", "end", "week", "days"), [(30, "", "Mon-Wed", 18), (15, "2026-03-31", "", 3.7)]
)
def test_fixed_is_pro_rata_for_part_timers_and_leavers(company, yearly, end, week, days):
    company.configure("days = 15\n", f"days = {yearly}\n")
    company.on("2026-03-02")
    hire(company, "new-york", "2020-01-06", end, week)

    assert company.tool("x", "get_leave_entitlement")["days"] == days


def test_a_change_of_working_week_has_a_date(company):
    march = "ann,annual,2026-03-02,2026-03-06,approved,,"
    company.history(march)
    change = "employee_id,work_days,effective_date\nann,Mon-Thu,2026-04-01"

    assert "from Wed 1 Apr 2026" in company.load("employees", change)

    assert company.tool("ann", "get_leave_entitlement")["days"] == 23.8
    assert "1 unchanged" in company.history(march)
    assert company.export("leave")[0]["amount"] == 5
    assert not company.preview("employees", change).changes_anything


def test_it_dates_from_the_import_by_default_and_half_a_day_counts(company):
    company.snapshot("ann", 20)
    past, coming = company.take("ann", "2026-06-12"), company.take("ann", "2026-07-10")

    company.load("employees", "employee_id,work_days\nann,Mon-Thu Fri:am\nboss,Mon-Wed")
    company.chores()

    assert (company.leave(past).cost, company.leave(coming).cost) == (1, 0.5)
    assert company.tool("boss", "get_leave_entitlement")["days"] == 21.9
    assert "Pro rata, 17 days would be left" in str(
        company.tool("ann", "get_leave_balance")["warnings"]
    )


def test_hours_stay_hours(company):
    company.load(
        "balances", "employee_id,Sick hours left,Annual hours left\nmei,40,54", as_of="2026-06-01"
    )
    assert (
        "剩 6 天 6 小時" in in_words(company.result("mei", "get_leave_balance").figures, "zh-TW")[0]
    )
    leave = company.request("mei", "2026-06-11", leave_type="sick", hours="2")

    company.configure("hours_a_day = 8", "hours_a_day = 7")

    assert company.left("mei", "sick") == 38
    assert "7 days 5 hours left" in company.balance("mei")["summary"]
    assert "(2 hours)" in company.card("mei", leave)[0]


LOTS = """employee_id,leave_type,remaining,unit,expires
x,補休,6,hours,2027-06-30
x,補休,10,hours,2027-03-31"""


def test_each_lot_keeps_its_own_expiry_and_the_earliest_is_spent_first(company):
    hire(company, "taipei", "2020-12-28")
    company.on("2026-12-01")
    company.load("balances", LOTS, as_of="2026-12-01")
    assert not company.preview("balances", company.export("balances", "csv")).changes_anything

    assert [left_on(company, "x", day, "補休") for day in ("2027-03-31", "2027-04-01")] == [16, 6]
    company.take("x", "2027-01-05", leave_type="補休")
    assert [
        left_on(company, "x", day, "補休") for day in ("2027-03-31", "2027-04-01", "2027-07-01")
    ] == [8, 6, 0]
    with pytest.raises(Refusal, match="2 hours more"):
        company.draft("x", "2027-04-07", leave_type="補休")


def adjust(hrbot, company, *arguments, **more):
    today = company.home.clock.pinned
    return hrbot("adjust", *arguments, hrbot_home=company.path, hrbot_today=today, **more)


def test_an_adjustment_counts_until_hrs_next_figure(company, hrbot):
    company.snapshot("ann", 10, "2026-06-15")
    assert adjust(hrbot, company, "ann", "annual", "2", "--reason", "Worked a holiday").code == 1
    assert company.left("ann") == 10

    for amount in ("2", "-0.5"):
        done = adjust(hrbot, company, "ann", "PTO", amount, "--reason", "Worked a holiday", "--yes")
    assert "After: Annual leave: 11.5 days left (an adjustment of +1.5 days, " in done.out
    assert statement(company, "ann")[0][1:] == [
        ("Adjusted by HR: Worked a holiday", 2),
        ("Adjusted by HR: Worked a holiday", -0.5),
    ]
    assert company.export("audit")[-1]["detail"] == "annual -0.5 days: Worked a holiday"

    company.snapshot("ann", 10, "2026-06-15")
    assert company.left("ann") == 11.5
    company.snapshot("ann", 11, "2026-06-15")
    assert company.left("ann") == 11


def test_time_off_in_lieu_needs_no_figures_from_hr(company, hrbot):
    adjust(
        hrbot, company, "mei", "補休", "10h", "--reason", "加班", "--expires", "2027-01-31", "--yes"
    )

    assert [left_on(company, "mei", day, "補休") for day in ("2027-01-31", "2027-02-01")] == [10, 0]
    company.take("mei", "2026-06-11", leave_type="補休")
    assert company.left("mei", "compensatory") == 2
    with pytest.raises(Refusal, match="6 hours more"):
        company.draft("mei", "2026-06-10", leave_type="補休")


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["ann", "annual", "0"], "more than 0"),
        (["ann", "annual", "lots"], "not an amount"),
        (["ann", "補休", "1"], "no such leave type"),
        (["nobody", "annual", "1"], "No employee"),
        (["ann", "annual", "1", "--expires", "2026-01-01"], "has passed"),
    ],
)
def test_what_cannot_be_adjusted(company, hrbot, arguments, why):
    assert why in adjust(hrbot, company, *arguments, "--reason", "x", "--yes").err


def test_with_no_hr_system_a_staff_list_is_enough(company):
    company.configure('= "hr_system"', '= "hrbot"')
    company.take("ann", "2026-06-11")

    assert (company.left("ann"), company.left("ned")) == (27, 15)
    assert left_on(company, "ann", "2027-01-04") == 33
    company.snapshot("ann", 27, "2026-06-15")
    company.on("2026-09-01")
    assert (company.left("ann"), company.tool("ann", "get_leave_balance")["warnings"]) == (27, [])


def test_the_year_end_list(new_years_eve, hrbot):
    company = new_years_eve
    company.snapshot("mei", 4, "2026-12-31")
    company.load(
        "balances", "employee_id,leave_type,total,used\nned,annual,15,5", as_of="2026-03-01"
    )
    company.load("employees", "employee_id,end_date\nned,2026-03-31")

    def export(*options, today="2026-12-31"):
        done = hrbot(
            "export",
            "year-end",
            "--format",
            "json",
            *options,
            hrbot_home=company.path,
            hrbot_today=today,
        )
        return {
            row["employee_id"]: [row[name] for name in ("carries", "loses", "owed")]
            for row in json.loads(done.out)
        }

    rows = export()
    assert [rows[who] for who in ("ann", "mei", "ned", "pat")] == [
        [5, 4, 0],
        [0, 0, 4],
        [0, 0, -1.3],
        [None, None, None],
    ]
    assert export("--on", "2026-12-31", today="2027-01-04") == rows


def settled(company, who):
    with company.home.read() as records:
        ledger = ledger_of(records, people.get(records, who))
    return [
        (end.leave_type, float(end.carries), float(end.owed))
        for end in year_ends(ledger, ledger.today)
    ]


def test_a_leavers_figure_is_made_pro_rata_once(company):
    company.snapshot("ned", 15)
    for last_day, figure, owed in [
        ("2026-06-30", 15, 7.5),  # HR's figure is still for the whole year.
        ("2026-06-30", 7.5, 7.5),
        ("2026-07-31", 7.5, 8.8),
    ]:
        company.load("employees", f"employee_id,end_date\nned,{last_day}")
        company.on(company.home.clock.pinned + timedelta(1))
        company.snapshot("ned", figure, company.home.clock.pinned)
        assert settled(company, "ned") == [("annual", 0, owed)]


@pytest.mark.parametrize("record", ["hr_system", "hrbot"])
def test_a_new_working_week_since_hrs_figure_counts_at_the_turn(company, record):
    company.configure('= "hr_system"', f'= "{record}"')
    company.snapshot("ann", 6)

    company.load("employees", "employee_id,work_days\nann,Mon-Wed")

    assert company.left("ann") == (6 if record == "hr_system" else -0.1)
    assert settled(company, "ann") == [("annual", -0.1, 0)]
    assert left_on(company, "ann", "2027-01-04") == 16.7


def test_leave_that_hr_has_not_heard_of_is_not_lost_with_a_lapse(new_years_eve):
    company = new_years_eve
    company.take("ann", "2027-03-22", "2027-03-24")
    company.on("2027-04-05")

    company.snapshot("ann", 28, "2027-04-05")

    assert company.left("ann") == sum(days for _, days in statement(company, "ann")[0]) == 28


def test_adjustments_outlast_a_new_start_date_and_can_be_undone(company, hrbot):
    company.snapshot("ann", 28)
    hire(company, "london", "2026-07-01")
    for arguments in (
        ["x", "annual", "3"],
        ["ann", "annual", "2", "--expires", "2026-07-31"],
        ["ann", "annual", "-2"],
    ):
        adjust(hrbot, company, *arguments, "--reason", "Agreed", "--yes")

    hire(company, "london", "2026-07-06")

    assert [left_on(company, who, "2026-08-03") for who in ("x", "ann")] == [17, 28]


def test_booked_leave_is_shown_against_what_will_be_earned_by_then(company):
    accrue(company, '{ every = "month" }')
    company.snapshot("ned", 4)
    company.take("ned", "2026-12-07", "2026-12-16", approver="top")

    assert "3.5 days will be left" in str(company.tool("ned", "get_leave_balance")["warnings"])
    assert (
        "Left after this\n0.5 days"
        in company.card("ned", company.draft("ned", "2026-06-22", "2026-06-24"))[0]
    )


def test_figures_with_a_mistyped_year_go_when_they_are_corrected(company):
    for as_of in ("2027-06-01", "2026-06-01"):
        company.snapshot("ann", 10, as_of)

    assert left_on(company, "ann", "2027-01-04") == 33


def test_what_is_to_be_paid_is_listed_for_a_leap_day_hire_and_for_lots(company, hrbot):
    company.configure("ask_to_defer = true", "")
    hire(company, "taipei", "2024-02-29")
    company.on("2027-02-01")
    company.snapshot("x", 10, "2027-02-01")
    company.on("2027-03-01")
    adjust(
        hrbot, company, "x", "補休", "10h", "--reason", "加班", "--expires", "2027-03-31", "--yes"
    )

    assert settled(company, "x") == [("annual", 14, 10), ("compensatory", 0, 1.25)]
    assert left_on(company, "x", "2028-02-29") == 28

"""Moves, own allowances, rehires and changes of rule: each from its date, and no earlier."""

from datetime import date

import pytest

from data import people
from data.exports import tables
from data.language.words import Refusal
from data.leave.hr_system import payroll_files
from data.leave.hr_system.payroll import month_of
from data.leave.loading import ledger_of

EARLIER_15 = """
[[offices.new-york.earlier]]
until = {}
annual_leave = {{ rule = "fixed", days = 15, pro_rata = true, carry_over_days = 5 }}

[offices.new-york.leave_types.sick]"""


@pytest.fixture
def record(company):
    """With no HR system. It has known everyone since June 2026."""
    company.configure('\nsystem_of_record = "hr_system"', '\nsystem_of_record = "hrbot"')
    return company


def staff(company, who, **columns):
    said = company.load(
        "employees",
        f"employee_id,{','.join(columns)}\n{who},{','.join(map(str, columns.values()))}",
    )
    company.chores()
    return said


def left_on(company, who, day, leave_type="annual"):
    [row] = company.tool(who, "get_leave_balance", on=day, leave_type=leave_type)["balances"]
    return row["remaining"]


def statement(company, who):
    data = company.tool(who, "get_leave_statement")
    assert sum(line["days"] for line in data["lines"]) == pytest.approx(data["remaining"])
    return [(line["what"], line["days"]) for line in data["lines"]]


def year_end(company, who, year):
    with company.home.read() as records:
        return tables.year_end(records, [people.get(records, who)], year=year).rows


def reconciled(row):
    figures = [row[x] for x in ("opening", "earned", "adjusted", "taken", "lapsed", "paid")]
    opening, earned, adjusted, taken, lapsed, paid = figures
    assert opening + earned + adjusted - taken - lapsed - paid == pytest.approx(row["closing"])
    return [*figures, row["closing"]]


def payroll(company, month):
    with company.home.read() as records:
        return tables.payroll(records, payroll_files.make(records, month_of(month))).rows


def card_of(company, who):
    return company.act("hr", "person_find", employee_id=who).notices[0].subjects[0].id


def test_a_move_leaves_the_closed_year_with_its_own_offices_days(record):
    record.history("ann,annual,2026-03-02,2026-04-02,approved,,")
    record.on("2027-01-15")
    closed = year_end(record, "ann", 2026)

    said = staff(record, "ann", office="new-york", effective_date="2027-01-15")

    assert "London → New York, from Fri 15 Jan 2027" in said
    assert "Annual leave left: 32 days → 19.6 days" in said
    assert statement(record, "ann") == [("Balance on leaving London", 5.1), ("Entitlement", 14.5)]
    assert year_end(record, "ann", 2026) == closed
    assert [reconciled(row) for row in year_end(record, "ann", 2027)] == [
        [4, 1.1, 0, 0, 0, 0, 5.1],
        [5.1, 14.5, 0, 0, 14.6, 0, 5],
    ]


def test_a_move_that_is_to_come_takes_effect_on_its_day_and_not_before(record):
    summer, thanksgiving = (
        record.take("ann", "2026-08-28", "2026-09-01"),
        record.take("ann", "2026-11-26", "2026-11-27"),
    )

    staff(record, "ann", office="new-york", effective_date="2026-10-01")

    assert [record.leave(each).cost for each in (summer, thanksgiving)] == [2, 1]
    assert record.tool("ann", "get_my_profile")["office"] == "london"
    answer = record.tool("ann", "get_leave_balance")
    assert answer["balances"][0]["total"] == 28
    assert "from Thu 1 Oct 2026: 21.8 days left" in answer["warnings"][-1]
    with pytest.raises(Refusal, match="more than is available"):
        record.draft("ann", "2026-06-22", "2026-07-22")
    assert "0 to change" in staff(record, "ann", office="london")  # The HR system's list, as yet.
    record.on("2026-10-01")
    assert record.tool("ann", "get_my_profile")["office"] == "new-york"
    assert record.left("ann") == 21.8


def test_a_move_is_put_off_or_called_off_from_their_card(record):
    card = card_of(record, "ann")
    record.act("hr", "person_move", card, office="new-york", start="2026-10-01")
    record.act("hr", "person_move", card, office="new-york", start="2026-11-01")
    assert "Office from Sun 1 Nov\nNew York" in record.card("hr", card, "person_record")[0]

    record.act("hr", "person_move", card, office="london", start="2026-11-01")

    assert left_on(record, "ann", "2026-12-01") == 28


def test_an_office_that_was_always_wrong_is_corrected_from_the_hire_date(record):
    assert "A move counts from today" in staff(record, "ann", office="new-york")

    staff(record, "ann", office="new-york", effective_date="2020-01-06")

    assert statement(record, "ann") == [("Entitlement", 15)]


def test_hrs_figures_from_either_side_of_a_move_count_each_day_once(company):
    company.history("ann,annual,2026-11-02,2026-11-06,approved,,")
    company.snapshot("ann", 23, counts="booked")
    company.take("ann", "2026-07-06", "2026-07-07")
    staff(company, "ann", office="new-york", effective_date="2026-10-01")
    company.on("2026-10-05")
    assert company.left("ann") == 21 + 3.8 - 5 - 2

    company.snapshot("ann", 19.8, "2026-10-05", counts="booked")  # July's is still not entered.

    assert company.left("ann") == 17.8
    assert statement(company, "ann")[-1] == ("Earlier leave that HR's figures lack", -2)


@pytest.mark.parametrize("period", ['period = "lots"', ""])
def test_time_in_lieu_is_owed_after_a_move_until_hr_settles_it(company, period):
    company.configure('period = "lots"\nunit', f"{period}\nunit")
    lieu = "employee_id,leave_type,remaining,expires\nmei,補休,16,2026-12-31"
    company.load("balances", lieu, as_of="2026-06-15")

    said = staff(company, "mei", office="london")

    assert "owed to them: 林美 (Compensatory leave, 16 hours)" in said
    company.on("2027-06-01")
    assert "16 hours owed" in company.balance("mei", "compensatory")["summary"]
    assert [row["owed"] for row in year_end(company, "mei", 2026) if row["owed"]] == [2]
    with pytest.raises(Refusal, match="no such leave type"):
        company.draft("mei", "2027-06-02", leave_type="compensatory")
    settled = {"leave_type": "compensatory", "direction": "take", "amount": "16", "reason": "Paid"}
    company.act("hr", "person_adjust", card_of(company, "mei"), **settled)
    assert len(company.tool("mei", "get_leave_balance")["balances"]) == 1


def test_a_day_off_is_given_back_only_to_those_in_that_office_on_that_day(record):
    before, after = record.take("ann", "2026-09-01"), record.take("ann", "2026-10-06")
    staff(record, "ann", office="new-york", effective_date="2026-10-01")

    for day in ("2026-09-01", "2026-10-06"):
        record.act("hr", "hr_day_off", office="london", day=day, name="Flood")

    assert [record.leave(each).holds_days for each in (before, after)] == [False, True]


def test_leave_that_is_past_is_never_counted_again(record):
    staff(record, "ann", work_days="Mon-Thu", effective_date="2026-07-01")
    leave = record.take("ann", "2026-11-25", "2026-11-26")  # The second is Thanksgiving.
    november = payroll(record, "2026-11")
    record.on("2028-03-01")

    record.load("employees", "employee_id,office\nann,new-york")
    record.configure('subdivision = "ENG" }', 'subdivision = "ENG", add = { 2026-11-25 = "x" } }')

    assert record.chores().notices == []
    assert (record.leave(leave).cost, payroll(record, "2026-11")) == (2, november)


def test_a_move_that_is_entered_late_counts_leave_again_from_its_day(record):
    leave = record.take("ann", "2026-11-25", "2026-11-26")
    record.on("2026-12-10")

    staff(record, "ann", office="new-york", effective_date="2026-11-01")

    assert record.leave(leave).cost == 1
    assert payroll(record, "2026-11")[0]["office"] == "new-york"


@pytest.mark.parametrize("columns", [{"hire_date": "2026-09-01"}, {"hire_date": "2020-01-06"}])
def test_a_rehire_starts_afresh_and_their_first_spell_stays_on_the_list(record, columns):
    record.history(
        "ann,annual,2026-02-02,2026-02-06,approved,,", "ann,annual,2026-07-06,2026-07-06,approved,,"
    )
    staff(record, "ann", end_date="2026-06-30")
    record.on("2026-09-01")
    [left] = year_end(record, "ann", 2026)

    assert "from Tue 1 Sep 2026" in staff(record, "ann", **columns, end_date="")

    assert statement(record, "ann") == [("Entitlement", 9.5)]
    assert record.balance("ann")["used"] == 0
    assert year_end(record, "ann", 2026)[0] == left
    assert reconciled(left) == [0, 13.9, 0, 5, 0, 8.9, 0]
    assert payroll(record, "2026-07") == []


def test_a_rehires_day_of_return_can_be_corrected_or_taken_back(record):
    staff(record, "ann", end_date="2026-06-30")
    record.on("2026-09-01")
    staff(record, "ann", end_date="")

    staff(record, "ann", end_date="", effective_date="2026-08-01")
    assert record.left("ann") == 12
    staff(record, "ann", end_date="", effective_date="2026-07-01")  # They never left.
    assert record.left("ann") == 28


def test_hrs_figures_from_before_a_rehire_stay_with_that_spell(company):
    company.snapshot("ann", 20)
    staff(company, "ann", end_date="2026-06-30")
    company.on("2026-09-01")
    [left] = year_end(company, "ann", 2026)
    staff(company, "ann", hire_date="2026-09-01", end_date="")
    assert company.left("ann") == 9.5

    company.snapshot("ann", 9, "2026-09-01")

    assert (company.left("ann"), year_end(company, "ann", 2026)[0]) == (9, left)


def test_an_own_allowance_counts_from_this_year_and_a_rise_from_its_day(record):
    record.on("2027-03-01")
    assert "the office's rule → 33 days a year" in staff(record, "ann", annual_days=33)
    assert (left_on(record, "ann", "2026-12-31"), record.left("ann")) == (28, 38)

    staff(record, "ann", annual_days=35, effective_date="2027-07-01")

    assert [left_on(record, "ann", day) for day in ("2027-06-30", "2027-07-01")] == [33, 34.1]
    assert record.export("employees")[0]["annual_days"] == 35
    assert "own allowance stays as it is" in staff(record, "ann", work_days="Mon-Wed")


@pytest.mark.parametrize("written", ["many", "-1", "400", "40 hours"])
def test_an_allowance_that_is_no_number_of_days_is_refused(record, written):
    with pytest.raises(Refusal):
        record.act(
            "hr", "person_allowance", card_of(record, "ann"), days=written, start="2026-01-01"
        )


TOTALS = "employee_id,leave_type,total,used\nann,annual,33,33\nboss,annual,25,25\ntop,annual,28,0"


@pytest.mark.parametrize(
    ("said", "next_year"), [((), [28, 28]), (("all",), [33, 25]), (("boss",), [28, 25])]
)
def test_a_total_that_differs_from_the_rule_is_asked_about(company, said, next_year):
    preview = company.load("balances", TOTALS, as_of="2026-06-01", own_allowance=said)

    assert ("Ann Ash (33 days, not 28)" in preview) == (said != ("all",))
    assert "Tess Top (" not in preview
    assert "own allowance, or only" not in company.load("balances", TOTALS, as_of="2026-06-10")
    company.on("2027-01-04")
    assert [company.left("ann"), company.left("boss")] == next_year


def test_a_total_with_days_that_are_known_to_be_carried_is_not_asked_about(company):
    company.snapshot("ann", 3)
    company.on("2027-01-04")

    totals = "employee_id,leave_type,total,used\nann,annual,31,0"
    assert "own allowance" not in company.load("balances", totals, as_of="2027-01-04")


@pytest.mark.parametrize(
    ("until", "given"),
    [("2026-12-31", [15, 20]), ("2027-03-01", [15, 15]), ("2025-12-31", [20, 20])],
)
def test_each_year_goes_by_the_rules_of_its_first_day(record, until, given):
    record.configure("days = 15", "days = 20")
    record.configure("[offices.new-york.leave_types.sick]", EARLIER_15.format(until))
    record.on("2027-06-01")

    assert [year_end(record, "ned", year)[0]["earned"] for year in (2026, 2027)] == given


def test_a_new_start_to_the_leave_year_makes_one_short_year(record):
    earlier = '[[offices.new-york.earlier]]\nuntil = 2026-12-31\nleave_year = "calendar"\n'
    record.configure('"calendar"\nhelp_line = { en = "call', '"04-01"\nhelp_line = { en = "call')
    record.configure("[offices.new-york.annual_leave]", f"{earlier}[offices.new-york.annual_leave]")
    record.on("2028-06-01")

    rows = [row for year in (2026, 2027, 2028) for row in year_end(record, "ned", year)]

    assert [(row["ends"], row["earned"]) for row in rows] == [
        ("2026-12-31", 15),
        ("2027-03-31", 3.7),
        ("2028-03-31", 15),
    ]


def test_a_file_that_leaves_a_joiner_out_says_nothing_of_them(company):
    company.snapshot("ann", 10, "2026-03-01")
    staff(company, "jo", name="Jo", email="jo@example.com", office="london", hire_date="2026-04-01")
    assert company.left("jo") == 21

    company.snapshot("mei", 16, "2026-06-15", leave_type="補休")
    company.snapshot("ann", 9, "2026-06-15")

    assert (company.left("jo"), company.left("pat")) == (21, None)


@pytest.mark.parametrize(
    ("had", "figures", "left"),
    [
        (4, "remaining\nann,annual,32", 29),
        (4, "total,carried_over,used\nann,annual,32,4,0", 29),
        (4, "remaining\nann,annual,29", 29),  # It was entered, though nobody said so.
        (7, "remaining\nann,annual,33", 32),  # Two of its days would have been lost anyway.
        (10, "remaining\nann,annual,33", 33),
        (None, "remaining\nann,annual,32", 29),
        (None, "remaining\nann,annual,28", 28),  # Nothing was carried.
    ],
)
def test_christmas_leave_that_januarys_figures_lack_comes_off_what_was_carried(
    company, had, figures, left
):
    if had:
        company.snapshot("ann", had)
    company.take("ann", "2026-12-29", "2026-12-31")
    company.on("2027-01-05")

    said = company.load("balances", f"employee_id,leave_type,{figures}", as_of="2027-01-05")

    assert "Does the file have them already?" in said
    assert company.left("ann") == left
    assert statement(company, "ann")
    if had:  # So it is known which days were carried.
        assert left_on(company, "ann", "2027-04-01") == 28


def test_hr_can_say_that_januarys_figures_have_it(company):
    company.take("ann", "2026-12-29", "2026-12-31")
    company.on("2027-01-05")

    company.snapshot("ann", 32, "2027-01-05", has_leave=("all",))

    assert (company.left("ann"), company.batch()) == (32, None)


@pytest.mark.parametrize(
    "figures",
    [
        "remaining\nann,annual,33",
        "remaining\nann,annual,38",
        "total,carried_over,used\nann,annual,33,5,0",
        "total,carried_over,used\nann,annual,38,10,0",
    ],
)
def test_leave_to_carry_more_outlasts_imports_and_counts_once(company, figures):
    company.snapshot("ann", 12)
    allowed = {"year": "2026-12-31", "days": "10", "reason": "The launch"}
    said = company.act("hr", "person_carry_more", card_of(company, "ann"), **allowed)
    assert "Carried over: 5 days → 10 days" in str(said.notices[0].text)
    company.on("2027-01-05")
    company.snapshot("ann", 12, "2026-12-31")

    company.load("balances", f"employee_id,leave_type,{figures}", as_of="2027-01-05")

    assert (company.left("ann"), left_on(company, "ann", "2027-04-01")) == (38, 28)
    assert reconciled(year_end(company, "ann", 2026)[0]) == [0, 28, 0, 16, 2, 0, 10]
    assert reconciled(year_end(company, "ann", 2027)[0]) == [10, 28, 0, 0, 33, 0, 5]


def test_the_extra_days_can_have_a_last_day_of_their_own(record):
    record.on("2027-01-20")
    allowed = {"year": "2026-12-31", "days": "8", "expires": "2027-06-30", "reason": "Ill"}

    record.act("hr", "person_carry_more", card_of(record, "ann"), **allowed)

    days = ("2027-03-31", "2027-04-01", "2027-07-01")
    assert [left_on(record, "ann", day) for day in days] == [36, 31, 28]


def test_a_closed_years_lots_stay_on_its_list_after_later_figures(company):
    lieu = "employee_id,leave_type,remaining,expires\nmei,補休,{},{}"
    company.load("balances", lieu.format(16, "2026-12-31"), as_of="2026-12-01")
    company.on("2027-01-04")
    in_january = year_end(company, "mei", 2026)
    company.on("2027-06-01")

    company.load("balances", lieu.format(4, "2027-12-31"), as_of="2027-06-01")

    assert [row["paid"] for row in in_january] == [2]
    assert year_end(company, "mei", 2026) == in_january


def test_an_earlier_balance_is_as_it_was_before_a_new_working_week(record):
    record.on("2026-10-01")
    staff(record, "ann", work_days="Mon-Wed")

    with record.home.read() as records:
        ledger = ledger_of(records, people.get(records, "ann"))

    assert [ledger.balance("annual", date(2026, *x)).total for x in ((9, 30), (10, 1))] == [
        28,
        pytest.approx(25.2),
    ]


def test_the_command_takes_an_own_allowance_and_gives_a_years_list(sample, hrbot, tmp_path):
    file = tmp_path / "totals.csv"
    file.write_text("employee_id,leave_type,total,used\nE009,annual,33,30")

    hrbot("import", "balances", file, "--as-of", "2026-06-15", "--own-allowance", "E009", "--yes")

    listed = hrbot("export", "year-end", "--year", "2027", "--user", "E009").out
    assert listed.splitlines()[1].endswith(",3,33,0,0,31,0,5")


def test_going_back_to_taipei_does_not_give_its_year_again(record):
    staff(record, "mei", office="london", effective_date="2026-07-01")
    staff(record, "mei", office="taipei", effective_date="2026-08-01")

    assert left_on(record, "mei", "2026-08-01") == 15 + 2.4


def test_taipeis_days_are_still_paid_after_a_move_to_where_days_are_lost(record):
    staff(record, "mei", office="london", effective_date="2026-09-01")
    record.on("2028-06-01")

    rows = [row for year in (2026, 2027, 2028) for row in year_end(record, "mei", year)]

    assert [reconciled(row)[-3:] for row in rows[:3]] == [[0, 0, 15], [4.4, 0, 20], [28, 15, 5]]


def test_a_change_to_calendar_years_takes_back_none_of_taipeis_days(record):
    earlier = '[[offices.taipei.earlier]]\nuntil = 2026-12-31\nleave_year = "anniversary"\n'
    record.configure('leave_year = "anniversary"', 'leave_year = "calendar"')
    record.configure("[offices.taipei.holidays]", f"{earlier}[offices.taipei.holidays]")

    # The service year to 28 February 2027 was given in full, so 2027 has only its last 306 days.
    assert [year_end(record, "mei", year)[0]["earned"] for year in (2026, 2027)] == [15, 12.55]


@pytest.mark.parametrize(
    ("change", "total", "left"),
    [
        ({"annual_days": 33}, 28, 23),
        ({"annual_days": 33}, 33, 23),
        ({"office": "new-york", "effective_date": "2026-05-01"}, 28, 9.4),
    ],
)
def test_terms_that_are_dated_before_a_total_count_unless_it_has_them(record, change, total, left):
    record.load(
        "balances", f"employee_id,leave_type,total,used\nann,annual,{total},10", as_of="2026-06-01"
    )

    staff(record, "ann", **change)

    assert record.left("ann") == left


def test_hr_is_told_when_a_balance_cannot_follow_or_a_closed_year_does(company):
    company.snapshot("ann", 18)
    assert "allow for this already" in staff(company, "ann", annual_days=33)

    company.on("2027-01-10")
    said = staff(company, "ann", office="new-york", effective_date="2026-11-01")
    assert "a leave year that has ended" in said


@pytest.mark.parametrize("figures", ["used\nann,annual,10", "total,used\nann,annual,24.8,10"])
def test_figures_that_run_on_through_a_move_count_its_leave_once(record, figures):
    record.load("balances", "employee_id,leave_type,used\nann,annual,10", as_of="2026-06-01")
    staff(record, "ann", office="new-york", effective_date="2026-10-01")
    record.on("2026-10-15")

    record.load("balances", f"employee_id,leave_type,{figures}", as_of="2026-10-15")

    assert record.left("ann") == 14.8
    assert [reconciled(row)[2:4] for row in year_end(record, "ann", 2026)] == [[0, 10], [0, 0]]


def test_a_total_that_allows_for_a_move_and_a_last_day_is_not_cut_again(record):
    staff(record, "ann", office="new-york", effective_date="2026-10-01", end_date="2026-11-30")
    record.on("2026-10-15")

    record.load(
        "balances", "employee_id,leave_type,total,used\nann,annual,23.6,10", as_of="2026-10-15"
    )

    assert record.left("ann") == 13.6
    card = record.act("boss", "person_find", employee_id="ann").notices[0].subjects[0].id
    assert "14.8 days left" in record.card("boss", card, "person")[0]  # As if she were staying.


def test_files_still_have_the_old_offices_types_after_a_move(company):
    staff(company, "mei", office="london", effective_date="2026-06-10")

    company.history("mei,事假,2026-06-02,2026-06-02,approved,1,")
    company.load("balances", "employee_id,leave_type,remaining\nmei,補休,4", as_of="2026-06-15")

    assert payroll(company, "2026-06")[0]["leave_name"] == "事假"
    assert company.left("mei", "compensatory") == 4


def test_routine_staff_lists_leave_dated_changes_alone(record):
    staff(record, "ann", annual_days=30)
    staff(record, "ann", annual_days=33, effective_date="2027-01-01")
    staff(record, "ann", office="new-york", effective_date="2026-06-01")
    before = record.sql("SELECT annual_days, earlier_allowances, earlier_offices FROM employees")

    staff(record, "ann", annual_days=30)
    staff(record, "ann", office="new-york", department="Sales", effective_date="2024-01-01")

    assert (
        record.sql("SELECT annual_days, earlier_allowances, earlier_offices FROM employees")
        == before
    )


def test_leave_in_an_unlimited_office_costs_the_other_office_nothing(record):
    record.configure('rule = "fixed"\nsource', 'rule = "unlimited"\nsource')
    assert "owed to them" in staff(record, "ann", office="new-york", effective_date="2026-10-01")
    staff(record, "ned", office="london", effective_date="2026-10-01")

    record.take("ann", "2026-10-05", "2026-11-27")
    record.take("ann", "2026-07-06")

    assert record.left("ann") == 27
    with pytest.raises(Refusal, match="more than is available"):
        record.draft("ned", "2026-10-05", "2026-10-30")


def test_days_kept_in_hours_pass_whole_to_an_office_with_a_longer_day(record):
    record.configure(
        'hours_a_day = 8\nleave_year = "calendar"', 'hours_a_day = 7\nleave_year = "calendar"'
    )
    record.load(
        "balances", "employee_id,leave_type,remaining\nann,annual,140 hours", as_of="2026-06-01"
    )

    staff(record, "ann", office="new-york", effective_date="2026-10-01")

    london, new_york = year_end(record, "ann", 2026)
    assert london["closing"] == new_york["opening"] == 13


def test_a_lot_that_expired_stays_on_the_list_after_the_next_figures(company):
    lieu = "employee_id,leave_type,remaining,expires\nmei,補休,{},{}"
    company.load("balances", lieu.format(16, "2026-08-31"), as_of="2026-06-01")

    for day in ("2026-09-15", "2026-10-15"):
        company.on(day)
        company.load("balances", lieu.format(4, "2027-03-31"), as_of=day)

    assert [(row["ends"], row["paid"]) for row in year_end(company, "mei", 2026)] == [
        ("2026-08-31", 2)
    ]


def test_carried_days_that_have_expired_are_no_part_of_an_allowance(company):
    figures = """employee_id,leave_type,Entitlement,Carried over,Taken,Remaining
ann,annual,33,3,4,32
boss,annual,28,5,6,27"""

    company.load("balances", figures, as_of="2026-06-01", own_allowance=("all",))

    assert [row["annual_days"] for row in company.export("employees")[:2]] == [33, None]


def test_leave_to_carry_more_needs_a_last_day_that_has_not_passed(record):
    record.on("2027-07-01")

    with pytest.raises(Refusal, match="would have run out on Wed 31 Mar"):
        record.act(
            "hr",
            "person_carry_more",
            card_of(record, "ann"),
            year="2026-12-31",
            days="9",
            reason="x",
        )

import csv
import io
import json
from datetime import date, datetime

import pytest
from openpyxl import load_workbook

from data import people
from data.privacy import every_table
from tests.support.people import sheets, slowly

TYPES = """
[offices.taipei.leave_types.ill]
names = { en = "Ill", zh-TW = "養病假" }
period = "calendar_year"
days = 2.5
overdraft = "warn"
pay = 0.5
unpaid_when_used_up = true

[offices.taipei.leave_types.rest]
names = { en = "Rest" }
counts_against = "ill"
overdraft = "warn"
pay = 0.75

[offices.taipei.leave_types.study]
names = { en = "Study" }
pay = 1
pay_in_first_six_months = 0.5

[offices.taipei.leave_types.errand]
names = { en = "Errand" }

[offices.london]
"""
EARLY_MISCARRIAGE = "miscarriage_before_2_months"
ERRAND = 'names = { en = "Errand" }'


@pytest.fixture(autouse=True)
def _with_types_of_its_own(company):
    company.configure("\n[offices.london]\n", TYPES)


@pytest.fixture
def export(company, hrbot):
    def run(*arguments):
        today = company.home.clock.pinned
        return hrbot("export", *arguments, hrbot_home=company.path, hrbot_today=today)

    return run


@pytest.fixture
def payroll(export):
    """Takes a month's file, and gives some columns of one kind of row."""

    def take(month, kind, columns, *options):
        ran = export("payroll", "--month", month, "--format=json", *options)
        assert ran.code == 0, ran.err
        rows = [row for row in json.loads(ran.out) if row["kind"] == kind]
        return [tuple(row[name] for name in columns.split()) for row in rows]

    return take


@pytest.fixture
def corrections(payroll):
    return lambda month, *options: payroll(month, "correction", "corrects days hours", *options)


def record(company, leave_type, start, end="", who="mei", **more):
    fields = {"leave_type": leave_type, "start": start, "end": end, "reason": "x"}
    company.act("hr", "hr_record", employee_id=who, **fields, **more)
    return company.sql("SELECT max(id) FROM leave")[0][0]


def carried(company, days, expires, as_of="2026-06-01"):
    columns = "employee_id,leave_type,remaining,carried_over,expires"
    company.load("balances", f"{columns}\nmei,annual,{days + 10},{days},{expires}", as_of=as_of)


def test_the_released_columns_come_first(export):
    assert export("payroll", "--month=2026-06").out.lstrip("\ufeff").strip() == (
        "employee_id,name,office,department,month,leave_type,leave_name,first_day,last_day,"
        "days,hours,pay,kind,corrects"
    )


@pytest.mark.parametrize("is_known", [True, False])
def test_leave_beyond_the_balance_is_unpaid_even_from_midday(company, payroll, is_known):
    if is_known:
        company.configure('"hr_system"', '"hrbot"')
    record(company, "ill", "2026-06-08", "2026-06-11")
    record(company, "rest", "2026-06-01")
    record(company, "rest", "2026-06-12")
    record(company, "ill", "2026-07-01")

    assert payroll("2026-06", "leave", "leave_type pay days hours first_day last_day") == [
        ("ill", 0.5, 1.5, 12, "2026-06-08", "2026-06-09"),
        ("ill", 0, 2.5, 20, "2026-06-09", "2026-06-11"),
        ("rest", 0.75, 1, 8, "2026-06-01", "2026-06-01"),
        ("rest", 0, 1, 8, "2026-06-12", "2026-06-12"),
    ]


def test_hrs_figure_says_when_the_balance_runs_out(company, payroll):
    company.snapshot("mei", 1, leave_type="ill")
    record(company, "ill", "2026-06-08", "2026-06-09")

    assert payroll("2026-06", "leave", "pay days") == [(0.5, 1), (0, 1)]


def test_the_share_follows_their_service_and_the_type_as_it_was(company, payroll):
    company.load("employees", "employee_id,hire_date\nmei,2025-12-10")
    earlier = f"until = 2026-06-01\nleave_types.errand = {{ {ERRAND}, pay = 0.25 }}"
    company.configure(ERRAND, f"{ERRAND}\n[[offices.taipei.earlier]]\n{earlier}")
    record(company, "study", "2026-06-08", "2026-06-12")
    record(company, "errand", "2026-06-01", "2026-06-02")

    assert payroll("2026-06", "leave", "leave_type pay days") == [
        ("errand", 0.25, 1),
        ("errand", None, 1),
        ("study", 0.5, 2),
        ("study", 1, 3),
    ]


def test_sickness_beyond_new_yorks_hours_is_unpaid(company, payroll):
    record(company, "sick", "2026-06-01", "2026-06-18", who="ned")

    assert payroll("2026-06", "leave", "pay hours") == [(1, 56), (0, 56)]


def test_a_later_balance_of_nothing_does_not_make_unpaid_days_paid(company, payroll):
    company.snapshot("mei", 2, leave_type="sick")
    record(company, "sick", "2026-06-08", "2026-06-12")
    assert payroll("2026-06", "leave", "pay days") == [(0.5, 2), (0, 3)]
    company.enter_everything()
    company.on("2026-07-10")
    company.snapshot("mei", 0, "2026-07-10", leave_type="sick")
    record(company, "personal", "2026-07-09")

    assert payroll("2026-07", "correction", "pay days") == []


def test_deferred_days_have_a_row_of_their_own(company, payroll):
    company.on("2027-02-10")
    company.snapshot("mei", 2, "2027-02-10")
    company.act("mei", "leave_defer", date(2027, 2, 28).toordinal())
    company.on("2028-03-01")

    assert payroll("2028-02", "payout", "first_day days") == [("2027-02-28", 2), ("2028-02-29", 15)]


def test_taipeis_own_types_have_their_shares(company, payroll):
    company.configure('\nsystem_of_record = "hr_system"', '\nsystem_of_record = "hrbot"')
    record(company, "sick", "2026-04-07", "2026-05-19")  # 30 working days.
    for day in ("2026-01-12", "2026-02-09", "2026-06-01", "2026-07-01"):
        record(company, "menstrual", day)
    record(company, "maternity", "2026-06-08", "2026-06-09", case_maternity=EARLY_MISCARRIAGE)
    record(company, "maternity", "2026-06-10", "2026-06-12")

    assert payroll("2026-06", "leave", "leave_type pay days") == [
        ("maternity", 0, 5),
        ("menstrual", 0.5, 1),
    ]
    assert payroll("2026-07", "leave", "leave_type pay days") == [("menstrual", 0, 1)]


@pytest.mark.parametrize(("answer", "paid"), [(None, [(2, 16)]), ("leave_defer", [])])
def test_unused_days_are_in_that_months_file_unless_deferred(company, payroll, answer, paid):
    company.on("2027-02-10")
    company.snapshot("mei", 2, "2027-02-10")
    if answer:
        company.act("mei", answer, date(2027, 2, 28).toordinal())

    assert payroll("2027-02", "payout", "days hours") == paid


def test_asking_to_defer_is_enough_for_unused_days_to_be_paid(company, payroll):
    settings = company.path / "company.toml"
    settings.write_text(settings.read_text().replace("\npay_unused = true", "\n"))
    company.on("2027-02-10")
    company.snapshot("mei", 2, "2027-02-10")

    assert payroll("2027-02", "payout", "days hours") == [(2, 16)]


@pytest.mark.parametrize("expires", ["2026-07-01", "2026-07-15", "2026-07-31"])
def test_two_days_cashed_are_3200_of_a_wage_of_48000(company, payroll, expires):
    carried(company, 2, expires)
    columns = "leave_type days hours last_day"

    [(leave_type, days, hours, day)] = payroll(expires[:7], "payout", columns)

    assert (leave_type, day) == ("annual_payout", expires)
    assert (days, 48_000 / 30 / 8 * hours) == (2, 3200)
    assert payroll("2026-06", "payout", columns) == payroll("2026-08", "payout", columns) == []


def test_what_cannot_be_carried_over_is_paid_in_the_years_last_month(company, payroll):
    company.snapshot("mei", 2)
    company.snapshot("ann", 20)
    company.configure('carry_over_days = "all"', "carry_over_days = 0")

    assert payroll("2027-02", "payout", "employee_id hours") == [("mei", 16)]
    assert payroll("2027-03", "payout", "days") == payroll("2026-12", "payout", "days") == []


def test_time_off_in_lieu_is_paid_when_it_expires(company, payroll):
    lots = "employee_id,leave_type,remaining,unit,expires\nmei,補休,6,hours,2026-08-10"
    company.load("balances", lots, as_of="2026-06-01")

    assert payroll("2026-08", "payout", "leave_type leave_name days hours") == [
        ("compensatory_payout", "補休未休折發工資", 0.75, 6)
    ]


def test_a_leaver_is_paid_where_the_office_pays_for_unused_days(company, payroll):
    company.snapshot("mei", 3)
    company.snapshot("ned", 12)
    company.load("employees", "employee_id,end_date\nmei,2026-07-10\nned,2026-07-10")

    assert payroll("2026-07", "payout", "employee_id days last_day") == [("mei", 3, "2026-07-10")]


def test_a_mover_is_paid_for_a_type_that_their_new_office_lacks(company, payroll):
    lots = "employee_id,leave_type,remaining,unit\nmei,補休,6,hours"
    company.load("balances", lots, as_of="2026-06-01")
    company.load("employees", "employee_id,office,effective_date\nmei,london,2026-08-01")

    assert payroll("2026-07", "payout", "leave_type office hours") == [
        ("compensatory_payout", "taipei", 6)
    ]


def test_a_change_to_a_month_that_payroll_has_is_corrected_once(company, payroll, corrections):
    cancelled = record(company, "errand", "2026-06-08", "2026-06-09")
    corrections("2026-06")
    company.on("2026-07-28")
    company.act("hr", "hr_cancel", cancelled, reason="x")
    record(company, "study", "2026-06-30", "2026-07-01")
    record(company, "study", "2026-05-04")  # No file was taken for May.

    assert payroll("2026-07", "correction", "month leave_type pay") == [
        ("2026-07", "errand", None),
        ("2026-07", "study", 1),
    ]
    assert corrections("2026-07") == [("2026-06", -2, -16), ("2026-06", 1, 8)]
    company.on("2026-08-28")
    record(company, "errand", "2026-08-03")
    assert corrections("2026-08") == []


def test_an_old_month_is_only_a_look_once_a_later_one_is_over(company, corrections):
    corrections("2026-05")
    record(company, "errand", "2026-05-04")
    assert corrections("2026-06") == [("2026-05", 1, 8)]
    company.on("2026-08-03")
    corrections("2026-07")
    record(company, "errand", "2026-06-08", "2026-06-09")

    assert corrections("2026-06") == [("2026-05", 1, 8)]
    assert corrections("2026-08") == [("2026-06", 2, 16)]


def test_a_month_taken_again_replaces_what_later_files_corrected(company, corrections):
    corrections("2026-05")
    corrections("2026-06")
    company.on("2026-07-02")
    record(company, "errand", "2026-05-04")
    record(company, "errand", "2026-06-08")
    assert corrections("2026-07") == [("2026-05", 1, 8), ("2026-06", 1, 8)]

    assert corrections("2026-06") == [("2026-05", 1, 8)]

    company.on("2026-08-03")
    record(company, "errand", "2026-08-03")
    assert corrections("2026-08") == []


def test_one_person_or_a_month_to_come_is_not_what_payroll_has(company, corrections):
    corrections("2026-05")
    record(company, "errand", "2026-05-04")

    corrections("2026-05", "--user=mei")
    corrections("2026-07")

    assert company.sql("SELECT month FROM payroll_files") == [("2026-05-01",)]
    assert corrections("2026-06", "--user=ann") == []
    assert corrections("2026-06") == [("2026-05", 1, 8)]


def test_a_file_that_was_never_written_or_sent_is_not_what_payroll_has(company, export):
    assert export("payroll", "--month=2026-06", "-o", "nowhere/file.csv").code != 0
    assert slowly(company, "boss", "payroll_send", month="2026-06").notices[0].file is None

    assert company.sql("SELECT * FROM payroll_files WHERE state = 'taken'") == []


def test_a_share_that_became_known_is_no_correction(company, payroll):
    record(company, "errand", "2026-05-04", "2026-05-05")
    slowly(company, "hr", "payroll_send", month="2026-05")
    company.configure(ERRAND, f"{ERRAND}\npay = 1")
    record(company, "errand", "2026-06-01")
    assert payroll("2026-06", "correction", "pay days") == []

    record(company, "errand", "2026-05-06")
    assert payroll("2026-06", "correction", "pay days") == [(1, 1)]


def test_earlier_sickness_can_make_a_paid_day_unpaid(company, payroll):
    record(company, "ill", "2026-05-04", "2026-05-05")
    payroll("2026-05", "leave", "days")
    record(company, "ill", "2026-04-13")

    assert payroll("2026-06", "correction", "pay days") == [(0.5, -0.5), (0, 0.5)]


@pytest.mark.parametrize(("month", "expected"), [("2027-05", 1), ("2027-06", 0)])
def test_a_large_import_is_corrected_for_twelve_months(
    company, corrections, monkeypatch, month, expected
):
    corrections("2026-05")
    monkeypatch.setattr(people, "MOST_NOTED", 0)
    company.history("ann,annual,2026-05-05,2026-05-05,approved,1,")
    company.on(f"{month}-20")

    assert len(corrections(month)) == expected


def test_a_payout_is_corrected_by_leave_and_not_by_later_figures(company, payroll):
    carried(company, 2, "2026-06-30")
    assert payroll("2026-06", "payout", "days") == [(2,)]
    company.take("mei", "2026-06-29")
    company.on("2026-07-20")
    assert payroll("2026-07", "correction", "leave_type days") == [
        ("annual", 1),
        ("annual_payout", -1),
    ]

    company.on("2026-08-20")
    company.snapshot("mei", 10, as_of="2026-08-01")
    record(company, "errand", "2026-08-03")
    assert payroll("2026-08", "correction", "leave_type days") == []


def test_what_payroll_has_outlasts_forgetting_and_then_expires(company, corrections):
    def lines_left_on(day):
        company.on(day)
        with company.home.write() as records:
            every_table.forget(records, people.get(records, "mei"))
            every_table.expire(records)
        return len(company.sql("SELECT * FROM payroll_lines"))

    record(company, "errand", "2026-06-01")
    corrections("2026-06")
    corrections("2026-06")

    assert [lines_left_on(day) for day in ("2026-07-01", "2027-09-30", "2027-10-01")] == [1, 1, 0]


def test_the_workbook_has_percentages_and_lists_what_waits(company, export, tmp_path):
    record(company, "ill", "2026-06-08")
    carried(company, 2, "2026-06-30")
    company.request("ann", "2026-06-30", "2026-07-02")

    file = slowly(company, "hr", "payroll_send", month="2026-06").notices[0].file

    rows, [waiting] = sheets(file).values()
    assert [(x["Leave type"], x["Share of pay"], x["Kind of row"]) for x in rows] == [
        ("Ill", 0.5, "Leave"),
        ("Annual leave, paid out", None, "Payout"),
    ]
    assert load_workbook(io.BytesIO(file[1])).active["J2"].number_format == "0%"
    assert (waiting["Employee name"], waiting["Last day"]) == ("Ann Ash", datetime(2026, 6, 30))
    assert "not counted: 1" in export("payroll", "--month=2026-06", "-o", "june.xlsx").err
    assert load_workbook(tmp_path / "june.xlsx").sheetnames == ["Sheet", "waiting"]


def test_totals_count_spells_across_requests_weekends_and_other_leave(company, export):
    for day in ("04-30", "05-08", "05-11", "05-13", "06-01", "06-03"):
        record(company, "sick", f"2026-{day}", who="ann")
    record(company, "annual", "2026-06-02", who="ann")
    record(company, "annual", "2026-05-12", who="ann", part="morning")
    company.request("ann", "2026-06-22")

    out = export("totals", "--from=2026-05-01", "--to=2026-06-30").out
    change = slowly(company, "hr", "totals_send", start="2026-05-01", end="2026-06-30")

    rows = csv.DictReader(io.StringIO(out))
    assert [(x["leave_type"], x["days"], x["hours"], x["spells"]) for x in rows] == [
        ("annual", "1.5", "12", "2"),
        ("sick", "5", "40", "3"),
    ]
    assert [x["Spells"] for x in sheets(change.notices[0].file)["Leave totals"]] == [2, 3]


def test_totals_need_two_dates_in_order(export):
    assert (
        export("totals", "--from=2026-05-01").code == export("leave", "--to=2026-05-01").code == 2
    )
    assert "before the start" in export("totals", "--from=2026-05-02", "--to=2026-05-01").err

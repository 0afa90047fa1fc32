"""Balances, leave history and overtime."""

import re

import pytest

from data.imports.problems import Problems
from data.language.words import Refusal


def figures(company, who, leave_type="annual"):
    balance = company.balance(who, leave_type)
    return tuple(balance[name] for name in ("total", "used", "remaining"))


@pytest.mark.parametrize(
    ("content", "choices"),
    [
        ("工號\t假別\t可休總時數\t已休時數\nmei\t特休\t128\t28", {}),
        ("Employee,Policy,Allowance,Balance\nmei@example.com,PTO,16 天,12 天 4 小時", {}),
        ("Staff No;Vacation Entitlement (days);Vacation Taken (days)\nmei;16;3,5\n;16;3,5", {}),
        ("員工工號,今年度年假,今年已請天數,今年度剩餘天數\nmei,16,3.5,12.5", {}),
        (",Annual leave,,Sick leave,\nID,Total,Used,Total,Used\nmei,16,3.5,,", {}),
        (
            "Employee,Leave Type,Opening Balance,Accrued,Leave(s) "
            "Taken,Closing Balance\nmei,Annual,2,14,3.5,12.5",
            {},
        ),
        ("employee_id,leave_type,total,carried_over,used,remaining\nmei,annual,14,2,3.5,12.5", {}),
        ("employee_id,total,used\nmei,128,28", {"unit": "hours", "sets": ("leave_type=annual",)}),
    ],
)
def test_ways_to_write_a_balance(company, content, choices):
    company.load("balances", content, as_of="2026-06-01", **choices)

    assert figures(company, "mei") == (16, 3.5, 12.5)
    assert not company.preview("balances", content, as_of="2026-06-01", **choices).changes_anything


def test_missing_is_not_zero(company):
    company.load(
        "balances",
        "employee_id,Sick hours taken,Annual balance\nann,4,-1.5\npat,,",
        as_of="2026-06-01",
    )

    assert figures(company, "ann") == (None, None, -1.5)
    assert (figures(company, "ann", "sick"), company.balance("ann", "sick")["unit"]) == (
        (None, 4, None),
        "hours",
    )
    assert figures(company, "pat") == (None, None, None)


def test_an_absent_total_is_kept_and_an_older_file_is_warned_of(company):
    company.load(
        "balances", "employee_id,leave_type,total,used\nann,annual,20,5", as_of="2026-06-01"
    )

    company.load("balances", "employee_id,leave_type,used\nann,annual,6", as_of="2026-06-08")

    assert figures(company, "ann") == (20, 6, 14)
    preview = company.snapshot("ann", 17, "2026-05-01")
    assert "older than 1 of the balances" in preview
    assert "14 days → 17 days" in preview


@pytest.mark.parametrize(
    ("kind", "content", "why"),
    [
        (
            "balances",
            "employee_id,leave_type,remaining\nE031,annual,1",
            'row 2.*No employee "E031"',
        ),
        ("balances", "employee_id,leave_type,remaining\nann,comp,1", '--map "comp=ignore"'),
        ("balances", "employee_id,leave_type,remaining\nann,annual,1\nann,pto,2", "is in row 2"),
        (
            "balances",
            "employee_id,leave_type,total,used,remaining\nann,annual,9,1,5",
            "--counts booked",
        ),
        ("balances", "employee_id,Annual leave\nann,9", "total, used or remaining"),
        ("balances", "employee_id,leave_type,remaining\nann,annual,lots", "not an amount"),
        ("balances", "Team,leave_type,remaining\nSales,annual,1", "no column for employee ID"),
        (
            "leave",
            "employee_id,type,from,to,status\nann,annual,2026-07-06,2026-07-06,maybe",
            '--map "maybe=',
        ),
        (
            "leave",
            "employee_id,type,from,to,status,amount\nann,annual,2026-07-06,2026-07-06,approved,8",
            "--unit hours",
        ),
        (
            "leave",
            "employee_id,type,from,to,status\n"
            "ann,annual,2026-07-06 13:00,2026-07-06 17:00,approved",
            "needs an amount",
        ),
        (
            "leave",
            "employee_id,type,from,to,status" + "\nann,annual,2026-07-06,2026-07-06,approved" * 2,
            "overlaps row 2",
        ),
        ("overtime", "employee_id,date,hours\nann,2026-06-01,", 'column "hours": This is empty'),
        ("overtime", "employee_id,date,hours\nann,2026-06-01,-1", "less than 0"),
    ],
)
def test_what_is_refused_says_why(company, kind, content, why):
    with pytest.raises((Refusal, Problems), match=why):
        company.preview(kind, content, as_of="2026-06-01")


def test_only_approved_history_counts_and_a_second_import_changes_nothing(company):
    company.snapshot("pat", 10)
    rows = [
        "pat,Vacation,2026-07-06,2026-07-10,已簽核,,",
        "pat,annual,2026-07-13,2026-07-14,Approved,1.5,",
        "pat,annual,2026-08-03,2026-08-03,To Approve,,",
        "pat,annual,2026-08-04,2026-08-04,Denied,,",
        "pat,annual,2026-05-05,2026-05-05,Taken,,",
    ]
    company.history(*rows)
    audit = company.export("audit")

    assert "5 unchanged" in company.history(*rows)
    assert company.export("audit") == audit
    assert [company.balance("pat")[name] for name in ("booked", "pending", "remaining")] == [
        4.5,
        1,
        5.5,
    ]


@pytest.mark.parametrize(
    ("old", "new", "left"),
    [
        ("2026-07-06", "2026-07-13", 9),
        ("2026-05-11", "2026-05-13", 10),
        ("2026-05-11", "2026-07-13", 10),
    ],
)
def test_leave_moved_in_the_hr_system_is_counted_once(company, old, new, left):
    company.snapshot("ann", 10)
    company.history(f"ann,annual,{old},{old},approved,,")
    assert company.left("ann") == left

    for _ in range(2):
        company.history(f"ann,annual,{new},{new},approved,,", start="2026-01-01", end="2026-12-31")
        assert company.left("ann") == left
    assert [row["start"] for row in company.export("leave")] == [new]


def test_outside_a_files_dates_only_its_ids_replace_leave(company):
    company.snapshot("ann", 10)
    company.history(
        "ann,annual,2026-07-06,2026-07-06,approved,,R1",
        "ann,annual,2026-07-07,2026-07-07,approved,,R2",
    )

    preview = company.history("ann,annual,2026-08-03,2026-08-03,approved,,R1")

    assert company.left("ann") == 8
    assert re.search("moved: R2.*widen --from and --to", preview)


def test_past_leave_cancelled_in_the_hr_system_is_credited_until_a_snapshot_has_that(company):
    company.history("ann,annual,2026-05-11,2026-05-11,approved,,")
    company.snapshot("ann", 10)

    company.history("ann,annual,2026-05-11,2026-05-11,cancelled,,")
    assert company.left("ann") == 11
    company.snapshot("ann", 11, "2026-06-15")
    assert company.left("ann") == 11


@pytest.mark.parametrize(
    "rows",
    [
        ["ann,annual,2026-07-06,2026-07-08,approved,2.5,"],
        [
            "ann,annual,2026-07-06,2026-07-06,approved,0.5,",
            "ann,annual,2026-07-07,2026-07-07,approved,,",
            "ann,annual,2026-07-08,2026-07-08,approved,8h,",
        ],
        [
            "ann,annual,2026-07-06,2026-07-07,approved,1.5,",
            *["ann,annual,2026-07-08,2026-07-08,approved,0.5,"] * 2,
        ],
    ],
)
def test_the_bots_leave_is_recognised_however_it_is_cut_into_rows(company, rows):
    company.snapshot("ann", 10)
    company.take("ann", "2026-07-06", part="afternoon")
    company.take("ann", "2026-07-07", "2026-07-08")

    company.history(*rows)

    assert company.left("ann") == 7.5
    assert company.batch() is None


def test_the_bots_leave_can_be_moved_in_the_hr_system_and_stays_cancelled_once_cancelled(company):
    company.snapshot("ann", 10)
    moved, cancelled = company.take("ann", "2026-07-06"), company.take("ann", "2026-07-20")
    company.history(
        "ann,annual,2026-07-06,2026-07-06,approved,,", "ann,annual,2026-07-20,2026-07-20,approved,,"
    )
    company.act("ann", "leave_cancel", cancelled)

    preview = company.history(
        "ann,annual,2026-07-03,2026-07-03,approved,,", "ann,annual,2026-07-20,2026-07-20,approved,,"
    )

    assert (company.left("ann"), company.leave(moved).status) == (9, "cancelled")
    assert "stays cancelled" in preview
    assert [(row["start"], row["status"]) for row in company.batch().rows] == [
        ("2026-07-20", "cancelled")
    ]


def test_a_row_that_contradicts_the_bot_is_a_problem(company):
    company.take("ann", "2026-07-06")

    with pytest.raises(Problems, match="row 2: This differs from L-"):
        company.history("ann,unpaid,2026-07-06,2026-07-06,approved,,")


def test_overtime_replaces_its_people_and_dates(company):
    def hours(who, month):
        return company.tool(who, "get_overtime_hours", month=month)["hours"]

    header = "工號,加班日期,加班時數\n"
    company.load(
        "overtime", header + "ann,20260529,3\nann,20260602,2:30\nann,20260602,１.５\npat,20260602,1"
    )
    assert (hours("ann", "2026-05"), hours("ann", "2026-06")) == (3, 4)

    company.load("overtime", header + "ann,20260601,1\nann,20260603,1")

    assert (hours("ann", "2026-05"), hours("ann", "2026-06"), hours("pat", "2026-06")) == (3, 2, 1)
    assert (hours("boss", "2026-06"), hours("mei", "2026-06"), hours("ann", "2026-04")) == (
        0,
        None,
        None,
    )


@pytest.mark.parametrize(
    "content",
    [
        "年度,工號,假別,可休時數,已休時數\n115,mei,特休,56,16",
        "單位：小時\n工號,假別,可休,已休,剩餘\nmei,特休,56,16,40",
        "ID,Type,Entitlement (hours),Taken\nmei,annual,56,16",
        "工號,假別,剩餘(分鐘)\nmei,特休,2400",
        "ID,Type,Remaining (2025),Balance (2026)\nmei,annual,3,5",
        "工號,假別,114年度剩餘,115年度可用\nmei,特休,3,5",
        "ID,Type,Remaining (previous year),Available\nmei,annual,3,5",
        ",特休(小時),,病假(小時),\n工號,已休,剩餘,已休,剩餘\nmei,16,40,8,232",
        "Department,Employee ID,Vacation Balance\nTotal Rewards,mei,5\nTotal,1,5",
    ],
)
def test_units_years_and_totals_are_not_mistaken_for_figures(company, content):
    company.load("balances", content, as_of="2026-06-01")

    assert company.left("mei") == 5


@pytest.mark.parametrize(
    ("header", "row", "cost"),
    [
        ("請假天數,請假時數", "2026-07-07,1,4", 1.5),
        ("請假天數,請假時數", "2026-07-07,2,16", 2),
        ("Half day start", "2026-07-06,Yes", 0.5),
        ("Half day start,Half day end", "2026-07-08,Yes,Yes", 2),
        ("開始時間,結束時間", "2026-07-06,09:00,18:00", 1),
    ],
)
def test_parts_of_days_in_columns_of_their_own(company, header, row, cost):
    company.load("leave", f"ID,Type,Status,From,To,{header}\nmei,annual,approved,2026-07-06,{row}")

    assert company.balance("mei")["booked"] == cost


def test_leave_from_one_afternoon_leaves_that_morning_free(company):
    company.history("mei,annual,2026-07-06 13:00,2026-07-07 18:00,approved,12h,")

    company.draft("mei", "2026-07-06", part="morning")
    with pytest.raises(Refusal, match="overlaps"):
        company.draft("mei", "2026-07-07", part="afternoon")
    with pytest.raises(Problems, match="needs an amount"):
        company.load(
            "leave",
            "ID,Type,Status,From,To,Start time,End time\n"
            "mei,annual,approved,2026-08-03,2026-08-03,9:00 AM,11:00 AM",
        )


def test_overtime_in_several_columns_is_asked_about_and_added_up(company):
    content = "工號,日期,加班時數,假日加班時數\nmei,2026-06-02,2,\nmei,2026-06-06,0,8"

    with pytest.raises(Refusal, match="may be more overtime"):
        company.load("overtime", content)
    company.load("overtime", content, maps=("加班時數=hours", "假日加班時數=hours"))

    assert company.tool("mei", "get_overtime_hours")["hours"] == 10

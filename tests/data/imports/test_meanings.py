"""Columns that change what the others mean, and the rows that a preview reads back."""

import pytest

from data.imports.files.choices import Choices
from data.imports.files.kinds import kind_of
from data.imports.files.layout import remembered_layouts
from data.imports.problems import Problems
from data.imports.questions import question_of
from data.language.words import Refusal, say
from data.leave import snapshots, storage
from tests.support.company import TODAY

AS_OF = {"as_of": "2026-06-15"}
LEAVE = "ID,Type,Status,From,To"
OVER_A_MONTHS_END = "ann,annual,approved,2026-07-30,2026-08-03"  # Thursday to Monday.


def days_off(company, who):
    with company.home.read() as records:
        approved = [x for x in storage.of_employee(records, who) if x.status == "approved"]
    return {f"{day.on:%m-%d}": day.amount for leave in approved for day in leave.kept}


def stored(company, who):
    with company.home.read() as records:
        return {str(x.as_of): x.remaining for x in snapshots.of_employee(records, who)}


def answers(plan):
    questions = filter(None, map(question_of, plan.warnings))
    return {str(answer.label): answer.value for each in questions for answer in each.answers}


@pytest.mark.parametrize(
    ("content", "maps"),
    [
        ("ID,Type,Balance (weeks)\nann,annual,2\npat,annual,2", ()),
        ("ID,Type,Balance,UOM\nann,annual,2,Weeks\npat,annual,2,wk", ()),
        ("ID;Annual leave remaining\nann;1 week 5 days\npat;2 wks", ()),
        ("All figures in weeks\nID,Type,Allowance,Taken\nann,annual,5.6,3.6\npat,annual,3,1", ()),
        ("工號,假別,剩餘週數\nann,annual,2\npat,annual,2", ()),
        ("ID,Type,Rest (Wochen)\nann,annual,2\npat,annual,2", ("Rest (Wochen)=remaining",)),
        (
            "ID,Type,Balance,Einheit\nann,annual,2,Wo.\npat,annual,6,Tage",
            ("Einheit=unit", "Wo.=weeks", "Tage=days"),
        ),
    ],
)
def test_a_week_is_the_persons_own(company, content, maps):
    company.load("balances", content, maps=maps, **AS_OF)

    assert (company.left("ann"), company.left("pat")) == (10, 6)


@pytest.mark.parametrize(
    ("columns", "cells"), [("Entitlement (weeks),Taken", "5,3"), ("Balance (Arbeitstag)", "12")]
)
def test_a_unit_that_is_in_doubt_is_asked_about(company, columns, cells):
    content = f"ID,Type,{columns}\npat,annual,{cells}"

    offered = answers(company.preview("balances", content, **AS_OF))
    unit = offered["Days"]

    assert "from weeks" in company.load("balances", content, unit=offered["Weeks"], **AS_OF)
    assert "assumed" not in company.load("balances", content, unit=unit, **AS_OF)
    assert company.left("pat") == 12


def test_leave_in_weeks(company):
    company.load("leave", f"{LEAVE},Weeks\npat,annual,approved,2026-07-06,2026-07-17,2")

    assert sum(days_off(company, "pat").values()) == 6


@pytest.mark.parametrize(
    "content",
    ["ID,Type,Balance (months)\nann,annual,2", "ID,Type,Balance,Unit\nann,annual,2,Shifts"],
)
def test_any_other_unit_is_refused(company, content):
    with pytest.raises((Problems, Refusal), match=r"months|Shifts"):
        company.preview("balances", content, **AS_OF)


@pytest.mark.parametrize(
    "content",
    [
        "ID,Holiday year,Type,Balance\nann,2025/26,annual,3",
        "工號,年度,假別,剩餘\nann,114,annual,3",
        "ID,Type,2025 Entitlement,2025 Remaining\nann,annual,28,3",
        "Balances for leave year 2025\nID,Type,Balance\nann,annual,3",
        "ID,Year,Annual leave remaining\nann,FY25,3",
    ],
)
def test_last_years_balances_are_stored_as_last_years(company, content):
    plan = company.preview("balances", content, **AS_OF)

    assert "has ended are stored as of its last day: 2025" in company.apply(plan)
    assert stored(company, "ann") == {"2025-12-31": 3}
    answer = answers(plan)["The current one"]
    option = "maps" if answer.endswith("=ignore") else "sets"
    company.load("balances", content, **AS_OF, **{option: (answer,)})
    assert stored(company, "ann")["2026-06-15"] == 3


@pytest.mark.parametrize("year", [2025, 2027])
def test_a_year_over_the_total_alone_does_not_date_what_remains(company, year):
    content = f"ID,Type,Remaining,Entitlement ({year} contract)\nann,annual,18,28"

    company.load("balances", content, **AS_OF)

    assert stored(company, "ann") == {"2026-06-15": 18}


def test_a_file_of_next_years_balances_is_refused(company):
    with pytest.raises(Refusal, match="has not begun"):
        company.preview("balances", "ID,Year,Type,Balance\nann,2027,annual,28", **AS_OF)


def test_a_row_for_each_leave_year(company):
    content = "ID,Leave year,Type,Balance\nann,2025,annual,3\nann,2026,annual,9\nann,2027,annual,28"

    assert "has not begun are left out: 2027" in company.load("balances", content, **AS_OF)

    assert (stored(company, "ann"), company.left("ann")) == ({"2025-12-31": 3, "2026-06-15": 9}, 9)
    assert not company.preview("balances", content, **AS_OF).changes_anything


@pytest.mark.parametrize(
    ("columns", "cells", "maps"),
    [
        ("請假時數,銷假時數", "24,8", ()),
        ("Days,Days cancelled", "3,-1", ()),
        ("Days,Hours returned", "2,8", ()),  # Taken off already.
        ("Given back", "1", ()),
        ("Hours,Storno", "24,8", ("Storno=given_back",)),
    ],
)
def test_what_was_given_back_is_not_taken(company, columns, cells, maps):
    content = f"{LEAVE},{columns}\nmei,annual,approved,2026-05-11,2026-05-13,{cells}"

    assert "assumed to be the last days: row 2" in company.load("leave", content, maps=maps)

    assert days_off(company, "mei") == {"05-11": 1, "05-12": 1}
    assert not company.preview("leave", content).changes_anything


@pytest.mark.parametrize(
    ("cells", "days", "is_asked"),
    [
        ("2026-07-08,,,,20,4", 2.5, True),
        ("2026-07-08,,,,24,4", 2.5, False),
        ("2026-07-08,,,PM,20,4", 2, False),
        ("2026-07-08,13:00,18:00,,20,4", 2, False),
        ("2026-07-08,13:00,18:00,,16,4", 2, True),
        ("2026-07-06,09:00,18:00,,4,4", 0.5, False),
        ("2026-07-06,09:00,13:00,,4,4", 0, False),
        ("2026-07-06,09:00,13:00,,4,2", 0.25, False),
        ("2026-07-06,09:00,13:00,,2,2", 0.25, True),
        ("2026-07-06,,,AM,4,4", 0, False),
        ("2026-07-06,,,,2,6", 0.25, False),
        ("2026-07-06,,,,4,4", 0.5, True),
        ("2026-07-06,,,,4,2", 0.25, True),
    ],
)
def test_what_was_given_back_is_taken_off_once(company, cells, days, is_asked):
    columns = "Start time,End time,Start session,Hours,Cancelled hours"

    plan = company.preview("leave", f"{LEAVE},{columns}\nann,annual,approved,2026-07-06,{cells}")
    company.apply(plan)

    assert sum(days_off(company, "ann").values()) == days
    assert ("Already taken off" in answers(plan)) == is_asked


@pytest.mark.parametrize(
    ("answer", "days"), [("Already taken off", 2.5), ("Still to be taken off", 2)]
)
def test_hr_can_say_whether_it_is_taken_off_already(company, answer, days):
    content = f"{LEAVE},Days,Cancelled days\nann,annual,approved,2026-07-06,2026-07-08,2.5,0.5"

    said = answers(company.preview("leave", content))[answer]

    assert "The length is assumed" not in company.load("leave", content, sets=(said,))
    assert sum(days_off(company, "ann").values()) == days


def test_a_length_with_it_taken_off_is_imported_across_a_months_end(company):
    preview = company.load("leave", f"{LEAVE},Days,Days cancelled\n{OVER_A_MONTHS_END},2,1")

    assert "assumed to be the last days: row 2" in preview
    assert days_off(company, "ann") == {"07-30": 1, "07-31": 1}


@pytest.mark.parametrize(
    ("cell", "is_doubted"), [("All day", False), ("全天", False), ("TBC", True)]
)
def test_what_is_not_a_time_of_day_is_no_time(company, cell, is_doubted):
    content = f"{LEAVE},Start time,End time\n{OVER_A_MONTHS_END},{cell},{cell}"

    assert ("not times of day" in company.load("leave", content)) == is_doubted
    assert sum(days_off(company, "ann").values()) == 3


def test_all_of_it_given_back_is_a_cancellation_and_more_is_refused(company):
    company.load("leave", f"{LEAVE},Given back\n{OVER_A_MONTHS_END},3")

    assert [each["status"] for each in company.export("leave")] == ["cancelled"]
    with pytest.raises(Problems, match="More is given back than the 3 days"):
        company.preview("leave", f"{LEAVE},Given back\n{OVER_A_MONTHS_END},4")


def test_days_given_back_are_never_guessed_across_a_months_end(company):
    content = f"{LEAVE},Days,Days cancelled\n{OVER_A_MONTHS_END},3,1.5"
    with pytest.raises(Problems, match=r"--set given_back_from=end.*--set given_back_from=start"):
        company.preview("leave", content)

    company.load("leave", content, sets=("given_back_from=end",))
    assert days_off(company, "ann") == {"07-30": 1, "07-31": 0.5}
    company.load("leave", content, sets=("given_back_from=start",))
    assert days_off(company, "ann") == {"07-31": 0.5, "08-03": 1}


@pytest.mark.parametrize(
    ("columns", "cells", "half"),
    [
        ("Start Date Breakdown,End Date Breakdown,Days", "Second Half,Full Day,2.5", "07-30"),
        ("開始時段,結束時段", "下午,下午", "07-30"),
        ("Start session,End session,Days", "AM,AM,2.5", "08-03"),
        ("Half Day,Half Day Date,Total Leave Days", "1,2026-07-31,2.5", "07-31"),
        ("Half day date", "30 Jul 2026", "07-30"),
        ("Start time,End time,Days", "1300,1800,2.5", "07-30"),
        ("Start time,End time,Days", "下午,下午,2.5", "07-30"),
        ("Start time,End time,Days", "9 am,12.30,2.5", "08-03"),
    ],
)
def test_which_day_is_the_half(company, columns, cells, half):
    plan = company.preview("leave", f"{LEAVE},{columns}\n{OVER_A_MONTHS_END},{cells}")
    company.apply(plan)

    assert days_off(company, "ann") == {"07-30": 1, "07-31": 1, "08-03": 1, half: 0.5}
    assert not plan.warnings


def test_a_half_day_that_could_be_in_either_month_is_warned_of(company):
    preview = company.load("leave", f"{LEAVE},Days\n{OVER_A_MONTHS_END},2.5")

    assert "For payroll it is assumed to be the last: row 2" in preview


@pytest.mark.parametrize(
    ("columns", "cells", "maps", "status"),
    [
        ("Status,Approval result", "Completed,Rejected", (), "declined"),
        ("Approval status,Status", "Approved,Withdrawn", (), "cancelled"),
        ("Manager approval,HR approval", "Approved,Pending", (), "pending"),
        ("簽核狀態,表單狀態,審核結果", "簽核完成,已生效,駁回", (), "declined"),
        ("Status,HR approval", "Approved,", (), "approved"),
        ("Approval status,Status", "Approved,Active", (), "approved"),
        ("Status,Urteil", "Approved,Nein", ("Urteil=second_status", "Nein=declined"), "declined"),
    ],
)
def test_of_several_statuses_a_refusal_wins(company, columns, cells, maps, status):
    content = f"ID,Type,From,To,{columns}\nann,annual,2026-07-06,2026-07-07,{cells}"

    company.load("leave", content, maps=maps)

    assert [each["status"] for each in company.export("leave")] == [status]


def test_a_refusal_wins_in_overtime_too(company):
    rows = "mei,2026-06-02,2,已完成,同意\nmei,2026-06-03,3,已完成,拒絕"

    company.load("overtime", f"工號,日期,加班時數,狀態,審批結果\n{rows}")

    assert company.tool("mei", "get_overtime_hours")["hours"] == 2


@pytest.mark.parametrize(
    "content",
    [
        "ID,Type,Available,Brought forward\nann,annual,14,3",
        "工號,特休剩餘,特休遞延\nann,14,3",
        "ID,Type,Balance,Rollover,Total\nann,annual,14,3,17",
    ],
)
@pytest.mark.parametrize(("answer", "left"), [("They are extra", 17), ("They are included", 14)])
def test_carried_days_beside_a_remainder_are_asked_about(company, content, answer, left):
    said = answers(company.preview("balances", content, **AS_OF))[answer]

    company.load("balances", content, maps=(said,), **AS_OF)

    assert company.left("ann") == left
    assert not company.preview("balances", content, **AS_OF).warnings


def test_extra_carried_days_are_still_known_to_be_carried(company):
    content = "ID,Type,Available,Carried over\nmei,annual,14,3"

    plan = company.preview(
        "balances", content, maps=("Available=remaining_without_carried",), **AS_OF
    )

    assert "17 days left, including 3 days carried over" in str(plan.read_back[1])


def test_booked_leave_beside_a_remainder_is_asked_about(company):
    content = "ID,Type,Balance,Planned\nann,annual,14,3"

    plan = company.preview("balances", content, maps=("Planned=scheduled",), **AS_OF)

    assert answers(plan)["Booked leave is taken off too"] == "booked"


@pytest.mark.parametrize(
    ("kind", "content", "lines"),
    [
        (
            "leave",
            f"{LEAVE},Start session,Days\n"
            "boss,annual,approved,2026-07-06,2026-07-07,,2\n"
            "ned,annual,declined,2026-07-06,2026-07-07,,2\n"
            f"{OVER_A_MONTHS_END},PM,2.5",
            [
                "Ned York: annual leave, Mon 6 – Tue 7 Jul, 2 days, declined",
                "Ann Ash: annual leave, Thu 30 Jul afternoon to Mon 3 Aug, 2.5 days, approved",
            ],
        ),
        (
            "leave",
            f"{LEAVE},請假時數,銷假時數\nmei,annual,approved,2026-05-11,2026-05-13,24,10",
            [
                "林美: annual leave, Mon 11 – Tue 12 May, 1 day 6 hours, "
                "only 6 hours on Tue 12 May, after 1 day 2 hours given back, approved"
            ],
        ),
        (
            "balances",
            "ID,Type,Balance\nann,annual,3\npat,annual,2 weeks\nmei,補休,4",
            [
                "Pat Part: annual leave, 6 days left, converted from weeks, as of Mon 15 Jun",
                "林美: compensatory leave, 4 hours left, as of Mon 15 Jun",
            ],
        ),
        (
            "employees",
            "ID,Last day,Work days\ntop,,\npat,,Mo Di\nann,2026-09-30,",
            [
                "Pat Part: London, hired Mon 6 Jan 2020, reports to Bo Boss, works Mon Tue",
                "Ann Ash: London, hired Mon 6 Jan 2020, reports to Bo Boss, last day Wed 30 Sep",
            ],
        ),
        (
            "overtime",
            "ID,Date,Hours,Status\nmei,2026-06-02,2,approved\nmei,2026-06-02,1:30,approved\n"
            "mei,2026-06-03,4,declined",
            [
                "林美: 1.5 hours of overtime on Tue 2 Jun, 3.5 hours in total",
                "林美: 4 hours of overtime on Wed 3 Jun, left out as not approved",
            ],
        ),
    ],
)
def test_unusual_rows_are_read_back_as_they_will_be_stored(company, kind, content, lines):
    plan = company.preview(kind, content, **AS_OF)

    assert [say(line, "en", TODAY) for line in plan.read_back[1:]] == lines


def test_only_rows_that_change_something_are_read_back(company):
    known = [f"ann,annual,2026-07-0{n},2026-07-0{n},approved,0.5," for n in (6, 7, 8)]
    company.history(*known)

    preview = company.history(*known, "ann,annual,2026-07-09,2026-07-09,approved,0.5,")

    assert "as I read it:\n“Ann Ash: annual leave, Thu 9 Jul" in preview


@pytest.mark.parametrize(
    ("columns", "units", "maps"),
    [
        ("Overtime,Unit", ("Minutes", "Hours"), ()),
        ("OT hours,Unit", ("Minutes", "Hours"), ()),
        ("Überstunden,Einheit", ("Minuten", "Stunden"), ("Überstunden=hours", "Einheit=unit")),
        ("Uren,Eenheid", ("Minuut", "Uren"), ("Uren=hours", "Eenheid=unit", "Minuut=minutes")),
    ],
)
def test_overtime_is_in_its_rows_unit(company, columns, units, maps):
    content = f"ID,Date,{columns}\nmei,2026-06-02,90,{units[0]}\nmei,2026-06-03,2,{units[1]}"

    assert "is not read" not in company.load("overtime", content, maps=maps)

    assert company.tool("mei", "get_overtime_hours")["hours"] == 3.5


def test_an_unknown_unit_of_overtime_is_asked_about(company):
    content = "ID,Date,OT hours,Eenheid\nmei,2026-06-02,90,Minuut"

    with pytest.raises(Problems, match="Minuut=minutes"):
        company.preview("overtime", content, maps=("Eenheid=unit",))


def test_one_unknown_word_beside_minutes_does_not_turn_them_into_hours(company):
    content = "ID,Date,Overtime,UOM\nmei,2026-06-02,90,minutes\nmei,2026-06-03,2,horus"

    with pytest.raises(Problems, match="horus=hours"):
        company.preview("overtime", content)


@pytest.mark.parametrize("unit", ["Sales", "Day"])
def test_another_sort_of_unit_leaves_overtime_in_hours(company, unit):
    company.load("overtime", f"ID,Date,OT hours,Unit\nmei,2026-06-02,2,{unit}")

    assert company.tool("mei", "get_overtime_hours")["hours"] == 2


def test_a_unit_column_that_hr_names_outweighs_a_header(company):
    content = "ID,Type,Urlaubstage,Einheit\nann,annual,16,Stunden\npat,annual,3,Tage"

    company.load("balances", content, maps=("Urlaubstage=remaining", "Einheit=unit"), **AS_OF)

    assert (company.left("ann"), company.left("pat")) == (2, 3)


def test_hr_says_which_leave_year_each_label_is(company):
    content = "ID,Période,Type,Balance\nann,N-1,annual,2\nann,N,annual,9\nann,N+1,annual,28"
    maps = ("Période=leave_year",)
    for answer in ("N-1=last_year", "N=this_year", "N plus 1=next_year"):
        with pytest.raises(Problems, match=answer):
            company.preview("balances", content, maps=maps, **AS_OF)
        maps += (answer,)

    company.load("balances", content, maps=maps, **AS_OF)

    assert stored(company, "ann") == {"2025-12-31": 2, "2026-06-15": 9}


@pytest.mark.parametrize(
    ("columns", "cells", "maps", "days"),
    [
        ("Cancellation Workflow", "Approved", (), 0),
        ("Cancellation Workflow", "Pending", (), 2),
        ("Cancellation Workflow", "Rejected", (), 2),
        ("Cancellation Workflow", "", (), 2),
        ("Cancellation status,Days cancelled", "Approved,1", (), 1),
        ("是否取消", "是", (), 0),
        ("Storno", "Nein", ("Storno=is_cancelled",), 2),
        ("Storno", "genehmigt", ("Storno=is_cancelled", "genehmigt=approved"), 0),
    ],
)
def test_an_approved_cancellation_cancels_the_leave(company, columns, cells, maps, days):
    content = f"{LEAVE},{columns}\nann,annual,approved,2026-07-06,2026-07-07,{cells}"

    assert "is not read" not in company.load("leave", content, maps=maps)

    assert sum(days_off(company, "ann").values()) == days


def test_cancelled_overtime_is_left_out(company):
    rows = "mei,2026-06-02,2,No\nmei,2026-06-03,3,Yes"

    company.load("overtime", f"ID,Date,Hours,Is cancelled\n{rows}")

    assert company.tool("mei", "get_overtime_hours")["hours"] == 2


@pytest.mark.parametrize(("counts", "is_said"), [("taken", True), ("booked", False)])
def test_a_balance_is_read_back_as_before_booked_leave(company, counts, is_said):
    company.load("leave", f"{LEAVE}\n{OVER_A_MONTHS_END}")

    preview = company.load("balances", "ID,Type,Balance\nann,annual,6", counts=counts, **AS_OF)

    assert ("6 days left before booked leave" in preview) == is_said


def test_the_period_that_is_replaced_is_told_from_the_leaves_own_dates(company):
    rows = "ann,annual,approved,2026-11-02,2026-11-03\nned,annual,approved,2026-11-09,2026-11-13"

    note = say(company.preview("leave", f"{LEAVE}\n{rows}").notes[0], "en", TODAY)

    assert "runs from Mon 2 Nov to Fri 13 Nov" in note
    assert "replaces earlier imports from Tue 3 Nov to Mon 9 Nov" in note


def test_a_remembered_layout_tells_its_kind(company, tmp_path):
    content = "Personalnummer,Datum,Überstunden\nmei,2026-06-02,2"
    (file := tmp_path / "next.csv").write_text(content, encoding="utf-8")
    maps = ("Personalnummer=employee_id", "Datum=date", "Überstunden=hours")

    company.load("overtime", content, maps=maps)

    with company.home.read() as records:
        assert kind_of(file, records.company, Choices(), remembered_layouts(records)) == "overtime"


def test_the_shared_exports_that_were_misread(test_data, empty):
    def load(kind, name, **choices):
        content = (test_data / "failing-files" / "more" / f"{name}.csv").read_bytes()
        return empty.load(kind, content, **AS_OF, **choices)

    load("employees", "roster")
    load("leave", "finished-but-refused", maps=("完成=approved",))
    assert [each["status"] for each in empty.export("leave")] == ["approved", "declined"]
    load("leave", "partly-cancelled")
    assert days_off(empty, "104") == {"05-11": 1, "05-12": 1}
    load("leave", "starts-in-the-afternoon")
    assert days_off(empty, "102") == {"07-30": 0.5, "07-31": 1, "08-03": 1}
    assert "its last day: 2025" in load("balances", "last-years-balances")
    load("balances", "balance-in-weeks")
    assert empty.left("102") == 16
    extra = "Available Days=remaining_without_carried"
    assert extra in load("balances", "carry-forward-beside-available")
    load("balances", "carry-forward-beside-available", maps=(extra,))
    assert empty.left("102") == 17

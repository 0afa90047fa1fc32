import csv
import io
import json
import re
from datetime import UTC, date, datetime, timedelta
from unittest.mock import ANY

import pytest
from openpyxl import load_workbook

from data.conversations import languages
from tests.data.exports.test_exports import questions
from tests.support.http import wait_for
from tests.support.people import sheets, slowly


def test_payroll_splits_leave_at_the_months_edge_and_counts_only_what_stands(company):
    company.take("ann", "2026-06-29", "2026-07-03")
    company.take("ann", "2026-06-22", part="morning")
    company.act("ann", "leave_cancel", company.take("ann", "2026-06-24"))
    company.request("ann", "2026-06-25")
    company.take("pat", "2026-06-22", "2026-06-30", leave_type="unpaid")
    company.load("employees", "employee_id,name,end_date\npat,=Pat(),2026-06-23\n")
    company.take("mei", "2026-06-17", hours="3", leave_type="personal")
    company.act(
        "hr",
        "hr_record",
        employee_id="mei",
        leave_type="maternity",
        start="2026-06-25",
        end="2026-07-10",
        reason="x",
    )

    def month(written):
        notice = slowly(company, "hr", "payroll_send", month=written).notices[0]
        rows = sheets(notice.file)["Leave for payroll"]
        return notice, {
            (x["Employee name"], x["Leave type"]): (x["Number of days"], x["Number of hours"])
            for x in rows
        }

    notice, june = month("2026-06")
    assert june == {
        ("Ann Ash", "Annual leave"): (2.5, 20),
        ("林美", "Personal leave"): (0.375, 3),
        ("林美", "Maternity leave"): (6, 32),  # In calendar days, with a weekend among them.
        ("=Pat()", "Unpaid leave"): (2, 16),
    }
    assert "not counted: 1" in str(notice.text)
    book = load_workbook(io.BytesIO(notice.file[1]))
    assert "f" not in {cell.data_type for row in book.active for cell in row}
    assert month("2026-07")[1]["Ann Ash", "Annual leave"] == (3, 24)
    assert "Nobody has" in str(month("2026-01")[0].text)


def test_payroll_from_the_command_line(company, hrbot):
    company.take("ann", "2026-06-29", "2026-07-03")

    def run(*arguments):
        return hrbot("export", *arguments, hrbot_home=company.path)

    [row] = csv.DictReader(io.StringIO(run("payroll", "--month", "2026-07").out))
    assert (row["name"], row["first_day"], row["days"]) == ("Ann Ash", "2026-07-01", "3")
    assert json.loads(run("payroll", "--month=2026-07", "--user=pat", "--format=json").out) == []
    assert "YYYY-MM" in run("payroll", "--month", "2026-13").err
    assert run("payroll").code == run("leave", "--month", "2026-07").code == 2


def test_the_audit_trail_has_names_and_no_confidential_case(company):
    company.take("ann", "2026-06-29")
    with company.home.write() as records:
        records.audit("confidential", "case_sent", None)
    slowly(company, "hr", "year_end_send")
    now = datetime.now(UTC).date()

    def trail(start, end):
        change = slowly(company, "hr2", "audit_send", start=str(start), end=str(end))
        [rows] = sheets(change.notices[0].file).values()
        return [(row["Done by"], row["What happened"], row["Employee name"]) for row in rows]

    rows = trail(now - timedelta(1), now + timedelta(1))
    assert rows[-2:] == [
        ("Bo Boss", "Approved leave", "Ann Ash"),
        ("Hana Ray", "Exported a file", None),
    ]
    assert trail("2020-01-01", "2020-12-31") == []


@pytest.mark.parametrize(
    "action_id", ["payroll_send", "totals_send", "year_end_send", "audit_send"]
)
def test_a_manager_gets_no_file(company, action_id):
    fields = {"month": "2026-06", "start": "2026-01-01", "end": "2026-12-31"}

    [notice] = slowly(company, "boss", action_id, **fields).notices

    assert (notice.file, str(notice.text)) == (None, "Only HR can do that.")


def choose(company, who, language):
    with company.home.write() as records:
        languages.choose(records, who, language)


def only_sheet(change):
    [rows] = sheets(change.notices[0].file).values()
    return rows


def test_a_workbook_has_the_readers_words_real_dates_and_a_frozen_heading(company):
    company.take("mei", "2026-06-17", hours="3", leave_type="personal")
    choose(company, "hr", "zh-TW")

    file = slowly(company, "hr", "payroll_send", month="2026-06").notices[0].file

    assert sheets(file) == {
        "薪資用請假明細": [
            {
                "員工編號": "mei",
                "姓名": "林美",
                "辦公室": "台北",
                "部門": None,
                "假別": "事假",
                "開始日期": datetime(2026, 6, 17),
                "結束日期": datetime(2026, 6, 17),
                "天數": 0.375,
                "時數": 3,
                "給薪比例": ANY,
                "類別": "請假",
                "更正月份": None,
            }
        ]
    }
    sheet = load_workbook(io.BytesIO(file[1])).active
    assert (sheet.freeze_panes, sheet["F2"].number_format) == ("A2", "yyyy/mm/dd")
    assert sheet.column_dimensions["F"].width > len("2026/06/17")  # Or Excel shows ####.


def test_the_year_end_list_has_hours_once_someones_leave_is_by_the_hour(company):
    company.snapshot("mei", 10)

    def meis():
        rows = only_sheet(slowly(company, "hr", "year_end_send"))
        return next(row for row in rows if row["Employee ID"] == "mei")

    assert "Unused (hours)" not in meis()
    company.take("mei", "2026-06-17", hours="1:20")
    assert (meis()["Unused (days)"], meis()["Unused (hours)"]) == (9.8333, 78.67)


def test_the_audit_trail_is_in_the_readers_language_and_time(company):
    company.take("ann", "2026-06-29")
    company.enter_everything()
    company.configure('people = ["hr"', 'people = ["mei", "hr"')

    rows = only_sheet(slowly(company, "mei", "audit_send", start="2000-01-01", end="2100-01-01"))

    [approval] = [row for row in rows if row["事項"] == "核准請假"]
    assert (approval["操作者"], approval["姓名"]) == ("Bo Boss", "Ann Ash")
    assert approval["內容"].startswith("特別休假，2026年6月29日")
    [(at,)] = company.sql("SELECT at FROM audit WHERE action = 'leave_approved'")
    assert approval["時間"].replace(tzinfo=UTC) - datetime.fromisoformat(at) == timedelta(hours=8)
    words = [*rows[0], *(row["事項"] for row in rows)]
    assert [each for each in words if re.search("[a-z]", each)] == []


def test_the_command_keeps_its_columns_unless_asked_for_a_language(company, hrbot, tmp_path):
    company.take("ann", "2026-06-29")

    def first_row(*options):
        file = tmp_path / "leave.xlsx"
        hrbot("export", "leave", "-o", str(file), *options, hrbot_home=company.path)
        [rows] = sheets((file.name, file.read_bytes())).values()
        return rows[0]

    [released] = company.export("leave")
    assert first_row() == released
    assert first_row("--language", "zh-TW")["開始日期"] == datetime(2026, 6, 29)
    assert first_row("--new", "--language", "en")["Employee name"] == "Ann Ash"
    assert hrbot("export", "leave", "--language", "en", hrbot_home=company.path).code == 2


@pytest.mark.parametrize("language", ["en", "zh-TW"])
@pytest.mark.parametrize(("unit", "typed"), [("days", 2.5), ("hours", 20)])
def test_the_list_of_what_was_taken_comes_back_with_no_question(company, language, unit, typed):
    company.configure('"hr_system"', '"hrbot"')
    company.configure("[leave_types.annual]", f'[leave_types.annual]\nunit = "{unit}"')
    company.take("boss", "2026-06-08", hours="1:20", approver="top")
    before = {who: company.left(who) for who in ("boss", "mei")}
    choose(company, "hr", language)

    name, content = company.act("hr", "taken_list_send").notices[0].file
    book = load_workbook(io.BytesIO(content))
    [meis] = [row for row in book.active if row[0].value == "mei"]
    assert meis[3].value == datetime(2026, 6, 15)
    meis[5].value = typed
    book.save(file := io.BytesIO())

    assert questions(company.preview("balances", file.getvalue(), name)) == []
    company.load("balances", file.getvalue(), name)
    assert (company.left("boss"), company.left("mei")) == (before["boss"], before["mei"] - 2.5)


def test_a_batch_is_shown_by_name_and_comes_as_the_released_csv_or_in_excel(company):
    gone = company.take("pat", "2026-06-22", "2026-06-23")
    company.enter_everything()
    company.act("hr", "hr_cancel", gone, reason="x")
    company.take("mei", "2026-06-17", hours="1:20", leave_type="personal")
    company.take("ann", "2026-06-29", part="morning")

    [notice] = company.act("hr", "batch_send").notices
    shown, _ = company.card("hr", notice.subjects[0].id, "batch")
    [(button_id,)] = company.sql("SELECT button_id FROM batches WHERE entered_on IS NULL")
    rows = only_sheet(company.act("hr", "batch_in_excel", button_id))

    assert notice.file[1].decode("utf-8-sig").splitlines()[0] == (
        "request_id,employee_id,leave_type,start,end,status,part,amount,unit,in_hr_system"
    )
    for words in ("Remove: Annual leave, 2 days", "Personal leave, 1.33 hours", "leave, morning"):
        assert words in shown
    assert {(x["Employee name"], x["Status"], x["Number of hours"]) for x in rows} == {
        ("Pat Part", "Cancelled", 16),
        ("林美", "Approved", 1.33),
        ("Ann Ash", "Approved", 4),
    }
    assert "Pat" not in company.card("boss", notice.subjects[0].id, "batch")[0]
    assert slowly(company, "boss", "batch_in_excel", button_id).notices[0].file is None


def test_a_long_batch_says_how_much_its_card_leaves_out(company):
    for week in range(11):
        company.take("ann", date(2026, 9, 1) + timedelta(weeks=week))

    assert "Showing 10 of 11" in company.card("hr", company.batch().id, "batch")[0]


def test_the_year_end_list_comes_with_how_many_people_it_concerns(company):
    company.snapshot("ann", 10)
    company.snapshot("pat", 2)
    company.snapshot("boss", -1)

    said = str(slowly(company, "hr", "year_end_send").notices[0].text)

    assert said.splitlines()[1:] == [
        "• Would lose leave: 1 person",
        "• Overdrawn: 1 person",
        "• Balance unknown: 5 people",
    ]


def test_each_person_in_hr_is_sent_the_year_end_list_in_their_own_language(sample, slack):
    sample.on("2026-12-01")

    def titles():
        return {title for each in slack.uploads for title in sheets(("", each))}

    wait_for(lambda: titles() == {"Year-end list", "年度結算名單"})


def test_a_calendar_event_is_titled_in_its_owners_language(company):
    def title(change):
        [(_, content)] = [notice.file for notice in change.notices if notice.file]
        return re.search("SUMMARY:(.*)\r", content.decode())[1]

    meis, anns = company.request("mei", "2026-07-06"), company.request("ann", "2026-07-06")

    assert title(company.act("boss", "leave_approve", anns)) == "Out of office"
    assert title(company.act("boss", "leave_approve", meis)) == "休假"
    assert title(company.act("mei", "leave_cancel", meis)) == "已取消：休假"

import csv
import io
import json
from datetime import UTC, datetime, timedelta

import pytest
from openpyxl import load_workbook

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
        [rows] = sheets(notice.file).values()
        return notice, {(x["name"], x["leave_name"]): (x["days"], x["hours"]) for x in rows}

    notice, june = month("2026-06")
    assert june == {
        ("Ann Ash", "Annual leave"): (2.5, 20),
        ("林美", "事假"): (0.375, 3),
        ("林美", "產假"): (6, 32),  # In calendar days, with a weekend among them.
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
        return [(row["actor_name"], row["action"], row["name"]) for row in rows]

    rows = trail(now - timedelta(1), now + timedelta(1))
    assert rows[-2:] == [("Bo Boss", "leave_approved", "Ann Ash"), ("Hana Ray", "exported", None)]
    assert trail("2020-01-01", "2020-12-31") == []


@pytest.mark.parametrize("action_id", ["payroll_send", "year_end_send", "audit_send"])
def test_a_manager_gets_no_file(company, action_id):
    fields = {"month": "2026-06", "start": "2026-01-01", "end": "2026-12-31"}

    [notice] = slowly(company, "boss", action_id, **fields).notices

    assert (notice.file, str(notice.text)) == (None, "Only HR can do that.")

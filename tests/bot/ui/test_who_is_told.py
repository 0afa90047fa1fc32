"""A preview says who will be told, and they are the ones who then are."""

from data.imports.telling import who_is_told
from tests.support.company import told
from tests.support.people import slowly


def preview(company, kind, content, **choices):
    plan = company.preview(kind, content, **choices)
    with company.home.read() as records:
        return plan, [str(line) for line in who_is_told(records, [plan])]


def test_a_staff_list_names_those_whose_leave_or_requests_it_changes(company):
    company.take("ann", "2026-07-06", leave_type="unpaid")
    company.request("pat", "2026-07-07", leave_type="unpaid")
    rows = "employee_id,work_days,manager_id\nann,Tue Wed,boss\npat,Mon Tue Wed,ned"

    plan, lines = preview(company, "employees", rows)

    assert lines == [
        "2 will be told about changes to leave: Ann Ash, Bo Boss",
        "1 will be told about requests that wait for their decision: Ned York",
    ]
    company.apply(plan)
    assert set(told(company.chores())) == {"ann", "boss", "ned"}


def test_balances_name_only_those_whose_days_expire_soon(company):
    rows = "employee_id,leave_type,remaining,expires\nann,annual,20,\nmei,補休,8h,{}"

    _, soon = preview(company, "balances", rows.format("2026-06-30"), as_of="2026-06-15")
    _, later = preview(company, "balances", rows.format("2026-11-30"), as_of="2026-06-15")

    assert soon == ["1 will be told about days that are about to expire: 林美"]
    assert later == ["Nobody will be told."]


def test_the_command_says_so_too(sample, hrbot, tmp_path):
    (tmp_path / "leaver.csv").write_text("employee_id,end_date\nE017,2026-09-30")

    ran = hrbot("import", "employees", "leaver.csv", "--yes")

    assert "2 will be told about leavers" in ran.err


def test_a_stricter_rule_names_the_rest_of_hr_and_who_would_lose_days(company):
    company.on("2026-12-10")
    company.snapshot("ann", 4, "2026-12-10")
    company.snapshot("pat", 1, "2026-12-10")

    shown = slowly(company, "hr", "settings_carry_over", "london", carry_over_days="2")

    text, _ = company.card("hr", shown.notices[0].subjects[0].id, "settings")
    assert text.split(" · ")[-2:] == [
        "1 will be told about this change: Hugo Reed",
        "1 will be told about days that are about to expire: Ann Ash",
    ]

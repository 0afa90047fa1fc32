"""What a file says twice must agree, and what is left unread is named."""

import io
import json

import pytest
from openpyxl import Workbook

from data.imports.problems import Problems

AS_OF = {"as_of": "2026-06-15"}
LEAVE = "employee_id,leave_type,status,start,end"
STAFF = "employee_id,name,email,office,hire_date"
LEE = "lee,Lee Okoro,lee@example.com,london,2021-09-13"


def leave_of(company):
    return [(x["employee_id"], x["start"], x["end"], x["amount"]) for x in company.export("leave")]


def person(company, email):
    return next(each for each in company.export("employees") if each["email"] == email)


def warnings(company, kind, content):
    return "\n".join(map(str, company.preview(kind, content, **AS_OF).warnings))


@pytest.mark.parametrize(
    ("columns", "row", "right"),
    [
        ("Entitlements,Scheduled,Taken,Balance", "25,5,3,17", (25, 3, 17)),
        ("Entitlement,Scheduled,Taken,Balance", "25,5,3,22", (25, 3, 17)),
        ("Opening Balance,Accrued,Taken,Forfeited,Balance", "5,25,2,3,25", (27, 2, 20)),
        ("Allowance,B/F,Adjustment,Taken,Pending,Balance", "25,3,-1,2,4,21", (27, 2, 20)),
        ("Allowance,Loyalty days,Taken,Balance", "25,2,2,25", (27, 2, 20)),
        ("Allowance,Accrued,Taken,Balance", "25,12,2,10", (12, 2, 5)),
    ],
)
def test_figures_beside_a_balance_count_where_it_adds_up_with_them(company, columns, row, right):
    company.load("balances", f"employee_id,leave_type,{columns}\nann,annual,{row}", **AS_OF)
    company.history("ann,annual,2026-07-13,2026-07-17,approved,,")

    assert tuple(company.balance("ann")[name] for name in ("total", "used", "remaining")) == right


@pytest.mark.parametrize(
    "content",
    [
        "ID,Scheme,Annual allowance,Taken\nann,Sick Time Off,10,2\npat,PTO,20,5",
        "ID,Type,Annual balance\nann,Sick,8\npat,Holiday,15",
        "Leave Type,Employee,Balance\nSick Leave,,\n,Ann Ash,8\nAnnual Leave (1),,15\n,pat,15",
        "Sick leave\nID,Balance\nann,8\n\nAnnual leave\nID,Balance\npat,15",
    ],
)
def test_each_rows_leave_type_decides(company, content):
    company.load("balances", content, **AS_OF)

    assert (company.left("ann", "sick"), company.left("ann"), company.left("pat")) == (8, None, 15)


def test_an_unknown_heading_ends_the_group_above_it(company):
    with pytest.raises(Problems, match=r'row 5.*no leave type "Study"'):
        company.preview("balances", "ID,Balance\nHoliday,\nann,8\nStudy,\npat,2", **AS_OF)


def test_people_are_matched_by_a_name_that_is_only_theirs(company):
    content = 'Name,Type,Balance\n"ASH, Ann",annual,8\n林 美,annual,3'

    assert "Matched by name: ASH, Ann → ann, 林 美 → mei" in company.load(
        "balances", content, **AS_OF
    )
    assert (company.left("ann"), company.left("mei")) == (8, 3)

    company.load("employees", f"{STAFF}\nann2,Ann Ash,ann2@example.com,london,2024-01-08")
    with pytest.raises(Problems, match=r"more than one person \(ann, ann2\)"):
        company.preview("balances", content, **AS_OF)


def test_a_name_or_email_beside_an_id_must_be_that_persons(company):
    for column, cell in (
        ("Name", "Pat Part"),
        ("Full name", "Zed Quill"),
        ("Email", "pat@example.com"),
    ):
        content = f"employee_id,{column},Type,Balance\nann,{cell},annual,8"
        with pytest.raises(Problems, match=f'ann is Ann Ash, but this row says "{cell}"'):
            company.preview("balances", content, **AS_OF)

    married = "employee_id,Full name,Type,Balance\nann,Ann Birch,annual,8"
    assert "Ann Birch → ann Ann Ash" in warnings(company, "balances", married)
    assert not warnings(
        company, "balances", "employee_id,Name,Type,Balance\nann,Summer break,annual,8"
    )


@pytest.mark.parametrize(
    ("more", "row", "right"),
    [
        (",Deducted days", "ann,2026-07-20,2026-07-20,0.5", ("07-20", "07-20", 0.5)),
        (",Duration", "ann,2026-07-20,2026-07-20,4:00 hours", ("07-20", "07-20", 0.5)),
        (",Half day on last day", "ann,2026-07-20,2026-07-21,1", ("07-20", "07-21", 1.5)),
        (",Start part,End part", "ann,2026-07-20,2026-07-21,AM,PM", ("07-20", "07-21", 2)),
        ("", "mei,2026-07-13T16:00:00Z,2026-07-14T15:59:59Z", ("07-14", "07-14", 1)),
        (",days", "mei,2026-07-13T16:00:00Z,2026-07-14T16:00:00Z,1", ("07-14", "07-14", 1)),
        (",days", "mei,2026-07-13T16:00:00Z,2026-07-14T16:00:00Z,2", ("07-14", "07-15", 2)),
        ("", "mei,2026-07-14T09:00:00Z,2026-07-14T18:00:00Z", ("07-14", "07-14", 1)),
        ("", "ned,2026-07-14T00:00:00Z,2026-07-14T00:00:00Z", ("07-14", "07-14", 1)),
    ],
)
def test_the_dates_and_length_of_leave(company, more, row, right):
    who, rest = row.split(",", 1)

    preview = company.load("leave", f"{LEAVE}{more}\n{who},annual,approved,{rest}")

    start, end, days = right
    assert leave_of(company) == [(who, f"2026-{start}", f"2026-{end}", days)]
    assert "match its dates" not in preview


def test_what_may_matter_is_warned_of_and_the_rest_is_not(company):
    week = "ann,annual,approved,2026-07-13,2026-07-17"
    balance = "employee_id,leave_type,remaining"
    for kind, content, warning in [
        ("leave", f"{LEAVE},days\n{week},2", "row 2 (2 days for 5 days of work)"),
        ("leave", f"{LEAVE},When\n{week},mornings (AM)", '"When" is not read'),
        ("leave", f"{LEAVE},Deducted\n{week},4.5\nned{week[3:]},#REF!", '"Deducted" is not read'),
        ("balances", f"{balance},Banked\nann,annual,8,3", '"Banked" is not read'),
        ("balances", f"{balance},Good till\nann,annual,8,2026-09-30", '"Good till" is not read'),
        ("employees", f"{STAFF},Supervisor code\n{LEE},boss", '"Supervisor code" is not read'),
    ]:
        assert warning in warnings(company, kind, content)

    quiet = f"{balance},Salary,Hire date,Cost centre,Team\nann,annual,8,51000,2020-01-06,410,Sales"
    assert not warnings(company, "balances", quiet)
    assert "not read" not in warnings(
        company, "employees", f"{STAFF},Salary,Born\n{LEE},5,1990-01-01"
    )


@pytest.mark.parametrize(
    ("more", "row", "hired", "left"),
    [
        ("Rehire date", "2026-02-02", "2026-02-02", None),
        ("Status", "Active", "2021-09-13", None),
        ("Rehired", "No", "2021-09-13", "2023-11-30"),
        ("Position status", "Filled", "2021-09-13", "2023-11-30"),
        ("Status", "Full time", "2021-09-13", "2023-11-30"),
        ("Rehire date", "2022-02-02", "2022-02-02", "2023-11-30"),
    ],
)
def test_what_outweighs_an_old_leaving_date(company, more, row, hired, left):
    company.load("employees", f"{STAFF},Termination date,{more}\n{LEE},2023-11-30,{row}")

    lee = person(company, "lee@example.com")
    assert (lee["hire_date"], lee["end_date"]) == (hired, left)


def test_a_staff_list_with_no_ids_and_managers_by_name(company):
    content = (
        "Employee,Email,Office,Start date,Manager\n"
        "Nia Holt,nia@example.com,London,2024-01-15,Bo Boss\n"
        'Ann Ash,ann@example.com,London,2020-01-06,"Holt, Nia"'
    )

    assert "1 to add, 1 to change" in company.load("employees", content)

    nia, ann = person(company, "nia@example.com"), person(company, "ann@example.com")
    assert (nia["manager_id"], ann["employee_id"]) == ("boss", "ann")
    assert ann["manager_id"] == nia["employee_id"]
    assert not company.preview("employees", content).changes_anything
    with pytest.raises(Problems, match='given as top, but "Bo Boss" is boss'):
        company.preview("employees", "employee_id,manager_id,Manager name\nann,top,Bo Boss")


def test_a_stray_cell_far_from_the_rest_is_skipped(empty):
    book, file = Workbook(), io.BytesIO()
    book.active.append(STAFF.split(","))
    book.active.append(LEE.split(","))
    book.active["ZZ20000"] = "x"  # Far enough for the sheet to be read cell by cell.
    book.save(file)

    assert "row 20000\n1 to add" in empty.load("employees", file.getvalue(), "staff.xlsx")


def test_json_with_a_key_for_each_row_keeps_the_known_ones(company):
    rows = [
        {"employee_id": "ann", "date": "2026-06-01", "hours": 0.01, f"k{n}": 1} for n in range(600)
    ]
    rows[-1]["status"] = "approved"

    with pytest.raises(Problems, match='row 2, column "status": This is empty'):
        company.preview("overtime", json.dumps(rows), "overtime.json")

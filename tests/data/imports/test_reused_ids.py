import json

import pytest

from data import people
from data.conversations import Place, Turn, keep
from data.imports.problems import Problems
from data.language.words import Refusal
from data.leave import adjustments
from data.people import get
from data.privacy import every_table

COLUMNS = "employee_id,name,email,office,hire_date\n"
NEWCOMER = COLUMNS + "ann,Zoe Zed,zoe@example.com,london,2026-06-15"


@pytest.mark.parametrize(
    ("row", "has_left", "is_asked"),
    [
        ("ann,Zoe Zed,zoe@example.com,london,2026-06-15", True, True),
        ("ann,Zoe Zed,zoe@example.com,london,2026-06-15", False, True),
        ("ann,Zoe Zed,zoe@example.com,london,2020-01-06", False, True),
        ("ann,Zoe Zed,ann@example.com,london,2026-06-15", True, True),
        ("ann,Ann Oak,oak@example.com,london,2026-06-15", True, True),
        ("mei,林志明,ming@example.com,taipei,2020-03-01", False, True),
        ("ann,Ann Oak,oak@example.com,london,2020-01-06", False, False),
        ("ann,ASH Ann,ash@example.com,london,2026-06-15", True, False),
        ("ann,Ánn Ash,ash@example.com,london,2026-06-15", True, False),
        ("mei,林美玲,ling@example.com,taipei,2026-06-15", True, True),
        ("mei,林雅婷,mei@example.com,taipei,2020-03-01", False, False),
    ],
)
def test_a_row_that_looks_like_someone_else_waits_for_hrs_word(company, row, has_left, is_asked):
    who, name, *_ = row.split(",")
    if has_left:
        company.load("employees", f"employee_id,end_date\n{who},2026-03-31")
    if is_asked:
        with pytest.raises(Problems, match=f"row 2: {who} belongs to .*--another-person {who}"):
            company.preview("employees", COLUMNS + row)

    company.load("employees", COLUMNS + row, same_person=(who,) if is_asked else ())

    assert company.sql("SELECT name FROM employees WHERE employee_id GLOB ?", f"{who}*") == [
        (name,)
    ]


def test_nothing_of_a_leavers_passes_to_whoever_gets_their_id(company, hrbot, tmp_path):
    company.load("employees", "employee_id,manager_id\npat,ann")
    company.snapshot("ann", 10)
    company.request("ann", "2026-06-10", leave_type="sick", note="migraine")
    company.take("pat", "2026-07-06", approver="ann")
    batch = company.batch()
    case = company.act("ann", "case_write", summary="My payslip").notices[0].subjects[0].id
    company.act("ann", "case_send", case)
    with company.home.write() as records:
        extra = adjustments.draft(
            records, get(records, "ann"), leave_type="annual", amount="1", reason="Wedding"
        )
        adjustments.keep(records, extra, "hr")
        turn = Turn(employee_id="ann", language="en", outcome="answered", question="IVF leave?")
        keep(records, Place("D1", "1"), turn)
    (tmp_path / "new.csv").write_text(NEWCOMER)

    for _ in range(2):
        arguments = ["import", "employees", "new.csv", "--another-person", "ann", "--yes"]
        ran = hrbot(*arguments, hrbot_home=company.path)
        assert ran.code == 0
    assert "Nothing to change" in ran.err

    with company.home.read() as records:
        newcomer = every_table.everything_on(records, people.get(records, "ann"))
        leaver = json.dumps(every_table.everything_on(records, people.get(records, "ann-former")))
    assert not any(newcomer.pop("hr_system").values())
    assert [subject for subject, rows in newcomer.items() if rows] == ["employees"]
    for kept in ("Ann Ash", "2026-06-14", "migraine", "My payslip", "Wedding", "IVF"):
        assert kept in leaver
    assert "from Ann Ash" in company.card("hr", case, "case")[0]
    assert company.sql("SELECT manager_id FROM employees WHERE name = 'Pat Part'") == [
        ("ann-former",)
    ]
    assert company.batch().id == batch.id
    for (table,) in company.sql("SELECT name FROM sqlite_schema WHERE type = 'table'"):
        if table not in ("employees", "reused_ids"):
            cells = [str(cell) for row in company.sql(f"SELECT * FROM {table}") for cell in row]
            assert [cell for cell in cells if cell == "ann" or '"ann"' in cell] == [], table

    assert "left out: ann" in company.history("ann,sick,2026-05-04,2026-05-04,approved,1,")
    assert "left out: ann" in company.load("overtime", "employee_id,date,hours\nann,2026-05-04,2")
    assert company.tool("ann", "list_my_leave")["requests"] == []


def test_a_newcomer_gets_no_role_with_the_id(company):
    row = COLUMNS + "hr,Zoe Zed,zoe@example.com,london,2026-06-15"
    with pytest.raises(Refusal, match="cannot be both"):
        company.preview("employees", row, same_person=("hr",), another_person=("HR",))

    assert "kept as hr-former" in company.load("employees", row, another_person=("hr",))

    with pytest.raises(Refusal, match="Only HR"):
        company.act("hr", "batch_send")

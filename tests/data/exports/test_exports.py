import io
import json
import re
from datetime import date

import pytest
from openpyxl import load_workbook

from data import people
from data.conversations import languages
from data.exports import readable, tables
from data.exports.spreadsheets import write_sheets
from data.imports.files.choices import Choices
from data.imports.files.kinds import kind_of
from data.imports.questions import question_of
from data.leave import adjustments
from tests.support.people import sheets

SUBJECTS = ("employees", "balances", "leave", "overtime")


@pytest.fixture
def busy(sample):
    sample.load(
        "employees", 'employee_id,name,department\nE005,"=HYPERLINK(""x"")",\'\'+1\nE006,@黃,-研發'
    )
    sample.load("overtime", "employee_id,date,hours\nE002,2026-06-10,2:20")
    sample.load(
        "balances", "employee_id,Sick hours left\nE010,-3:20", as_of="2026-06-10", counts="booked"
    )
    sample.take("E009", "2026-07-06", "2026-07-08", approver="E008")
    sample.take("E009", "2026-07-09", hours="1:20", approver="E008")
    sample.act("E009", "leave_cancel", sample.take("E009", "2026-07-10", approver="E008"))
    sample.request("E002", "2026-07-06", part="morning")
    sample.load("employees", "employee_id,work_days\nE017,Mon Tue\nE018,Mon Tue Wed:am")
    return sample


@pytest.mark.parametrize("form", ["csv", "xlsx", "json"])
def test_what_is_exported_imports_again_unchanged(busy, empty, form):
    for subject in SUBJECTS:
        content = busy.export(subject, form)
        content = json.dumps(content) if form == "json" else content

        again = busy.preview(subject, content, f"file.{form}")
        assert [write.table for write in again.writes if write.rows] == [], subject
        empty.load(subject, content, f"file.{form}")
        assert empty.export(subject) == busy.export(subject)
    assert empty.left("E009") == busy.left("E009")


def test_cells_that_look_like_formulas_stay_text(busy):
    csv = busy.export("employees", "csv")
    assert csv.startswith(b"\xef\xbb\xbf")
    assert "\"'=HYPERLINK" in csv.decode()
    assert ",'@黃," in csv.decode()

    sheet = load_workbook(io.BytesIO(busy.export("employees", "xlsx"))).active
    assert (sheet["B6"].value, sheet["B6"].data_type) == ('=HYPERLINK("x")', "s")


def questions(plan):
    return [str(each) for each in plan.warnings if question_of(each)]


def for_hr(company, subject, language):
    with company.home.read() as records:
        sheet = readable.sheet(records, subject, tables.table(records, subject))
    return write_sheets([sheet], language)


def kind(company, content, folder):
    (file := folder / "file.xlsx").write_bytes(content)
    with company.home.read() as records:
        return kind_of(file, records.company, Choices())


@pytest.mark.parametrize("language", ["en", "zh-TW"])
def test_a_workbook_for_hr_imports_again_with_no_question(busy, empty, language, tmp_path):
    for subject in SUBJECTS:
        content = for_hr(busy, subject, language)

        again = busy.preview(subject, content, "file.xlsx")
        assert kind(busy, content, tmp_path) == subject
        assert [write.table for write in again.writes if write.rows] == [], subject
        assert questions(again) == [], subject
        empty.load(subject, content, "file.xlsx")
        assert empty.export(subject) == busy.export(subject)
    assert empty.left("E009") == busy.left("E009")


@pytest.mark.parametrize(
    ("language", "heading", "office"), [("en", "Office", "Taipei"), ("zh-TW", "辦公室", "台北")]
)
def test_the_blank_staff_list_imports_once_filled_in(
    company, empty, language, heading, office, tmp_path
):
    with company.home.write() as records:
        languages.choose(records, "hr", language)
    _, blank = company.act("hr", "staff_template_send").notices[0].file
    book = load_workbook(io.BytesIO(blank))
    assert book.active["D1"].value == heading
    book.active.append(["A1", "林美", "mei@example.com", office, date(2020, 3, 1)])
    book.active.append(["A2", "Bo", "bo@example.com", office, date(2021, 1, 4), "A1", "IT", "Mon"])
    book.save(file := io.BytesIO())

    assert kind(empty, file.getvalue(), tmp_path) == "employees"
    assert questions(empty.preview("employees", file.getvalue(), "file.xlsx")) == []
    empty.load("employees", file.getvalue(), "file.xlsx")
    assert [*empty.export("employees")[1].values()] == [
        *("A2", "Bo", "bo@example.com", "taipei", "2021-01-04", "IT", "A1", None, "Mon"),
        *(None, None),
    ]


def test_names_that_look_like_formulas_stay_text_beside_an_id(busy):
    busy.load("employees", "employee_id,manager_id\nE003,E005")

    sheet = load_workbook(io.BytesIO(for_hr(busy, "employees", "en"))).active

    named = [cell for row in sheet for cell in row if cell.value == '=HYPERLINK("x")']
    assert {(sheet.cell(1, cell.column).value, cell.data_type) for cell in named} == {
        ("Employee name", "s"),
        ("Manager name", "s"),
    }


def test_a_persons_records_name_whoever_decided_and_keep_the_hours_that_were_asked_for(company):
    company.take("ann", "2026-06-08", hours="3")
    company.configure("[offices.london]", "[offices.london]\nhours_a_day = 6")

    with company.home.read() as records:
        held = tables.person_for_hr(records, "london", people.get(records, "ann"))
        pages = [readable.sheet(records, subject, table) for subject, table in held.items()]
    found = sheets(("", write_sheets(pages, "zh-TW")))

    assert found["備註與簽核"][0]["簽核者"] == found["員工名單"][0]["主管姓名"] == "Bo Boss"
    assert found["請假紀錄"][0]["時數"] == 3
    assert [x for rows in found.values() for x in rows[0] if re.search("[a-z]", x)] == []


def details(company, language):
    (rows,) = sheets(("audit.xlsx", for_hr(company, "audit", language))).values()
    return "\n".join(str(list(row.values())[-1]) for row in rows)


def test_the_audit_trail_names_a_delegate_and_an_adjusted_type(company):
    dates = {"start": "2026-06-16", "end": "2026-06-26"}
    drafted = company.act("boss", "delegation_write", employee_id="pat", **dates)
    company.act("boss", "delegation_confirm", drafted.notices[0].subjects[0].id)
    company.snapshot("ann", 10)
    with company.home.write() as records:
        ann = people.get(records, "ann")
        for given in (
            {"amount": "1", "reason": "Wedding"},
            {"amount": "-0.5", "reason": "Slip"},
            {"amount": "2", "reason": "Weekend", "expires": date(2026, 9, 30)},
        ):
            adjustments.keep(
                records, adjustments.draft(records, ann, leave_type="annual", **given), "hr"
            )

    said = details(company, "en")
    assert "To Pat Part, " in said and "代理人：Pat Part" in details(company, "zh-TW")
    assert "Annual leave, +1 day: Wedding\nAnnual leave, -0.5 days: Slip" in said
    assert "Annual leave, +2 days, until Wed 30 Sep 2026: Weekend" in said

    newcomer = "pat,Zoe Zed,zoe@example.com,london,2026-06-15"
    company.load(
        "employees", f"employee_id,name,email,office,hire_date\n{newcomer}", another_person=("pat",)
    )

    assert "To pat, " in details(company, "en")

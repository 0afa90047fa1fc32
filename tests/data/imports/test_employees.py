import io
import zipfile
from datetime import date, datetime

import pytest
from openpyxl import Workbook

from data.imports.plan import apply
from data.imports.problems import Problems
from data.language.words import Refusal

HEADER = "employee_id,name,email,office,hire_date,manager_id"
CLEAN = (
    f"{HEADER}\n007,許功蓋,hsu@example.com,taipei,2016-03-22,012\n"
    "012,陳怡恒,chen@example.com,taipei,2024-02-29,\n"
)


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace(",", " | "),
        CLEAN.replace(HEADER, "工號,姓名,信箱,辦公室,到職日,主管工號").encode("cp950"),
        ("sep=;\n" + CLEAN.replace(",", ";")).encode("utf-8-sig"),
        CLEAN.replace("\n", "\r"),
        "Staff list, June\n\n,,,\n"
        + CLEAN.replace("\n012", f"\n\n{HEADER}\n012")
        + "Total,2\nPrinted on 1 June",
        "员工编号,姓,名,Email (work),工作地點 Office,到職日期,直屬主管\n"
        '="007",許,功蓋, HSU@Example.com ,臺北,105/03/22,Chen <chen@example.com>\n'
        "０１２,陳,怡恒,chen@example.com,TAIPEI,民國113年2月29日,-\n合計 2 人,,,,,,",
        "Emp No.,Employee,Personal Email,Work E-mail,"
        "Site,DATE OF JOINING,Manager,Manager ID,Salary\n"
        "007,許功蓋,a@b.cd,hsu@example.com,Taipei,3/22/2016,Chen,12,51000\n"
        "012,陳怡恒,c@d.ef,chen@example.com,Taipei,2/29/2024,,,64000",
    ],
)
def test_a_file_as_people_save_it_is_the_same_as_a_clean_one(empty, content):
    empty.load("employees", content)

    assert not empty.preview("employees", CLEAN).changes_anything
    assert b"51000" not in empty.on_disk()


@pytest.mark.parametrize("people", [3, 20, 300])
def test_a_few_big5_names_among_english_ones(empty, people):
    names = [
        ("陳志豪", "瓦歷斯‧諾幹", "Ann Ash", "林雅婷", "Bo Boss")[i % 5] for i in range(people)
    ]
    rows = [f"E{i:03},{name},{i}@example.com,taipei,2020-01-06," for i, name in enumerate(names)]

    empty.load("employees", "\n".join([HEADER, *rows]).encode("cp950"))

    assert [row["name"] for row in empty.export("employees")] == names


def test_names_garbled_by_the_wrong_encoding_are_refused(empty):
    with pytest.raises(Problems, match="looks garbled"):
        empty.preview("employees", CLEAN.encode("cp950"), encoding="latin-1")


def test_a_workbook_with_real_dates_numeric_ids_and_a_choice_of_sheet(empty):
    empty.load("employees", CLEAN)
    rows = [
        ["Staff"],
        [],
        HEADER.split(","),
        [7, "許功蓋", "hsu@example.com", "taipei", datetime(2016, 3, 22), 12.0],
    ]
    book = workbook(Notes=[["Read me"]], Staff=rows)
    assert not empty.preview("employees", book, "a.xlsx").changes_anything

    two = workbook(Old=rows, New=[*rows, [9, "N", "n@example.com", "london", date(2026, 1, 2)]])
    with pytest.raises(Refusal, match=r"Old, New\. Choose one with --sheet"):
        empty.preview("employees", two, "a.xlsx")
    assert "1 to add" in empty.load("employees", two, "a.xlsx", sheet="New")


def test_all_problems_are_listed_and_nothing_is_imported(empty):
    rows = [
        "1,A,a@example.com,london,2020-01-01,2",
        "2,B,A@example.com,london,2020-01-01,1",
        "3,C,nonsense,paris,2020-02-30,Ann Lee",
        "4,,d@example.com,london,2020-01-01,3",
        "5,Lee, Jr.,e@example.com,london,2020-01-01,1",
    ]
    with pytest.raises(Problems) as raised:
        empty.load("employees", "\n".join([HEADER, *rows]))

    for expected in (
        'row 3, column "email": The same email is in row 2',
        "reporting loop: 1 → 2 → 1",
        'row 4, column "email"',
        'row 4, column "office": No office "paris"',
        'row 4, column "hire_date"',
        'No employee "Ann Lee"',
        'row 5, column "name": This is empty',
        "row 6: This row has more cells",
    ):
        assert expected in str(raised.value)
    assert len(raised.value.problems) == 8
    assert empty.export("employees") == []


@pytest.mark.parametrize(
    ("content", "why"),
    [
        ("", "is empty"),
        (HEADER, "no rows"),
        (CLEAN.replace("許", '"許'), "row 2: a quotation mark"),
        (
            CLEAN.replace("email", "contact"),
            'no column for email.*--map "contact=email" or --map "Header=email"',
        ),
        (CLEAN.replace("manager_id", "Staff No"), "could each be employee ID"),
        (
            f"{HEADER}\n1,A,a@example.com,london,03/04/2022,",
            'row 2, column "hire_date".*--date-order dmy | mdy',
        ),
        (bytes(range(256)), "--encoding"),
    ],
)
def test_what_is_refused_says_why(empty, content, why):
    with pytest.raises((Refusal, Problems), match=why):
        empty.preview("employees", content)


def test_a_confirmed_mapping_is_remembered_for_those_headers(empty):
    odd = CLEAN.replace("employee_id", "Matricule").replace("taipei", "HQ")
    maps = ("Matricule=employee_id", "HQ=taipei")
    empty.preview("employees", odd, maps=maps)
    with pytest.raises(Problems):
        empty.preview("employees", odd)

    empty.load("employees", odd, maps=maps)

    assert "2 unchanged" in empty.load("employees", odd)


def test_absent_columns_and_people_are_left_alone_unless_asked(company):
    before = company.export("employees")

    preview = company.load("employees", "employee_id,department\npat,Sales")

    assert "kept" in preview
    assert company.export("employees") == [
        p | {"department": "Sales"} if p["employee_id"] == "pat" else p for p in before
    ]
    company.load("employees", "employee_id,狀態\npat,在職\nann,離職", deactivate_missing=True)
    assert [p["employee_id"] for p in company.export("employees") if not p["end_date"]] == ["pat"]


def test_a_loop_through_people_outside_the_file_is_refused(company):
    with pytest.raises(Problems, match="top → ann → boss → top"):
        company.preview("employees", "employee_id,manager_id\ntop,ann")


def test_a_preview_that_has_gone_out_of_date_is_not_applied(company):
    def preview():
        return company.preview("employees", "employee_id,name\nann,Ann Birch")

    shown = preview()
    company.load("employees", "employee_id,name\nann,Ann Cedar")

    with pytest.raises(Refusal, match="changed after the preview"):
        apply(company.home, shown, "test", preview)


def test_files_past_the_limits_are_refused(empty, tmp_path, hrbot):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(100_000_001)
    with zipfile.ZipFile(tmp_path / "bomb.xlsx", "w") as archive:
        archive.writestr("sheet.xml", "x")
        archive.filelist[0].file_size = 1_000_000_001

    assert "is over 100 MB" in hrbot("import", "employees", "big.csv", hrbot_home=empty.path).err
    assert (
        "unpacks to over 1000 MB"
        in hrbot("import", "employees", "bomb.xlsx", hrbot_home=empty.path).err
    )

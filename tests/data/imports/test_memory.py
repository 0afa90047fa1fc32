"""Small files that would take gigabytes, from the command line and from Slack."""

import io
import sys
import zipfile

import pytest

from tests.support.documents import docx, ods, pdf

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory")

STAFF = [["employee_id", "name", "email", "office", "hire_date"]]
TOO_BIG = "takes too much memory to read, so nothing was imported."


def packed(file):
    smaller = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(file)) as old, zipfile.ZipFile(smaller, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name), zipfile.ZIP_DEFLATED)
    return smaller.getvalue()


BOMBS = {
    "cells.ods": lambda: ods([["x"]], each_cell=1000, each_row=25_000),
    "letters.pdf": lambda: pdf(f"BT /plain 10 Tf ({'a' * 2_000_000}) Tj ET"),
    "paragraphs.docx": lambda: packed(docx("<w:p/>" * 4_000_000)),
}


def test_a_workbook_is_refused_and_an_ordinary_one_is_not(installed, company, tmp_path):
    (tmp_path / "cells.ods").write_bytes(BOMBS["cells.ods"]())
    nia = ["N1", "Nia New", "nia@example.com", "london", "2026-01-05"]
    (tmp_path / "staff.ods").write_bytes(ods([*STAFF, nia]))

    refused = installed("import", "employees", "cells.ods", "--yes", hrbot_home=company.path)
    read = installed("import", "employees", "staff.ods", "--yes", hrbot_home=company.path)

    assert refused.code == 1 and refused.err.startswith(f"cells.ods {TOO_BIG}")
    assert (read.code, len(company.export("employees"))) == (0, 9)


@pytest.mark.parametrize("name", ["letters.pdf", "paragraphs.docx"])
def test_the_document_in_a_folder_is_named(installed, company, tmp_path, name):
    (tmp_path / "handbook").mkdir()
    (tmp_path / "handbook" / "dogs.md").write_text("# Pets\nDogs are welcome.")
    (tmp_path / "handbook" / name).write_bytes(BOMBS[name]())

    ran = installed("import", "handbook", "handbook", "--yes", hrbot_home=company.path)

    assert ran.code == 1 and ran.err.startswith(f"{name} {TOO_BIG}")
    assert company.search("dogs") == []


@pytest.mark.parametrize("name", ["cells.ods", "paragraphs.docx"], ids=["abort", "error"])
def test_hr_is_told_in_slack(slack, name):
    assert TOO_BIG in slack.upload("E011", name, BOMBS[name]()).text

import io
import json

import pytest
from openpyxl import load_workbook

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

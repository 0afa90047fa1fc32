"""Tables as files. Text stays text, so that no spreadsheet takes it for a formula."""

import csv
import io
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from data.giving_way import giving_way

Format = Literal["csv", "json", "xlsx"]

_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
WIDEST = 60  # Characters in a column.


@dataclass(frozen=True)
class Export:
    columns: Sequence[str]
    rows: list[dict[str, Any]]

    @property
    def cells(self) -> list[Sequence[Any]]:
        return [self.columns, *([row[name] for name in self.columns] for row in self.rows)]


def write(export: Export, form: Format) -> bytes:
    if form == "json":
        return json.dumps(export.rows, ensure_ascii=False, indent=2).encode() + b"\n"
    if form == "xlsx":
        return workbook({"Sheet": export})
    text = io.StringIO()
    csv.writer(text).writerows([_guarded(cell) for cell in row] for row in export.cells)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel misreads Chinese.


def workbook(sheets: Mapping[str, Export]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    def as_text(value: str) -> object:
        cell = WriteOnlyCell(sheet, _NOT_IN_XML.sub(" ", value))
        cell.data_type = "s"
        return cell

    book = Workbook(write_only=True)
    for title, export in sheets.items():
        sheet, rows = book.create_sheet(title), export.cells
        sheet.freeze_panes = "A2"
        for number, column in enumerate(zip(*rows[:100], strict=True), 1):
            widest = max(len(str(value).encode()) for value in column)
            sheet.column_dimensions[get_column_letter(number)].width = min(widest + 2, WIDEST)
        for row in giving_way(rows):
            sheet.append([as_text(value) if isinstance(value, str) else value for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _guarded(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell

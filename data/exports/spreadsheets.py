"""Tables as files. Text stays text, so that no spreadsheet takes it for a formula."""

import csv
import io
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from fractions import Fraction
from typing import Any, Literal
from unicodedata import east_asian_width

from data.giving_way import giving_way
from data.language.words import Language, Text, number, say

Format = Literal["csv", "json", "xlsx"]


class Percentage(float):
    """A share from 0 to 1, which a workbook shows out of 100."""


_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_SHAPES: dict[Language, dict[type, str]] = {
    "en": {date: "d mmm yyyy", datetime: "d mmm yyyy hh:mm", float: "0.0##", Percentage: "0%"},
    "zh-TW": {date: "yyyy/mm/dd", datetime: "yyyy/mm/dd hh:mm", float: "0.0##", Percentage: "0%"},
}
WIDEST, TO_FILL_IN = 60, 20  # Characters in a column: at most, and in a sheet with no rows.
MEASURED = 200  # Rows that a column is made wide enough for.


@dataclass(frozen=True)
class Export:
    """A table for programs, whose columns and values never change."""

    columns: Sequence[str]
    rows: list[dict[str, Any]]


@dataclass(frozen=True)
class Sheet:
    """A table for people. A date or a number stays one, and the rest is put in their language."""

    title: Text | str
    headings: Sequence[object]
    rows: Sequence[Sequence[object]] = ()


def as_it_is(export: Export, title: str = "Sheet") -> Sheet:
    return Sheet(title, export.columns, [[row[x] for x in export.columns] for row in export.rows])


def write(export: Export, form: Format) -> bytes:
    if form == "json":
        return json.dumps(export.rows, ensure_ascii=False, indent=2).encode() + b"\n"
    if form == "xlsx":
        return write_sheets([as_it_is(export)], "en")
    rows = as_it_is(export).rows
    text = io.StringIO()
    csv.writer(text).writerows([_guarded(cell) for cell in row] for row in [export.columns, *rows])
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel misreads Chinese.


def write_sheets(sheets: Sequence[Sheet], language: Language) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font, PatternFill
    from openpyxl.utils import get_column_letter

    def cell(value: Any) -> Any:
        if isinstance(value, str):
            text = WriteOnlyCell(page, _NOT_IN_XML.sub(" ", value))
            text.data_type = "s"
            return text
        if shape := _SHAPES[language].get(type(value)):
            shaped = WriteOnlyCell(page, value)
            shaped.number_format = shape
            return shaped
        return value

    def heading(text: object) -> object:
        bold = cell(text)
        bold.font, bold.fill = Font(name="Calibri", bold=True), PatternFill("solid", "EEEEEE")
        return bold

    book = Workbook(write_only=True)
    for sheet in sheets:
        page = book.create_sheet(say(sheet.title, language))
        headings, *rows = (
            [_in(language, value) for value in row]
            for row in giving_way([sheet.headings, *sheet.rows])
        )
        for place, column in enumerate(zip(headings, *rows[:MEASURED], strict=True), 1):
            page.column_dimensions[get_column_letter(place)].width = _width(column)
        page.freeze_panes = "A2"
        if rows:
            page.auto_filter.ref = f"A1:{get_column_letter(len(headings))}{len(rows) + 1}"
        page.append([heading(text) for text in headings])
        for row in giving_way(rows):
            page.append([cell(value) for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _in(language: Language, value: object) -> object:
    if isinstance(value, Fraction):
        return number(value, places=9)  # Enough for an import to tell the exact minutes.
    if value is None or isinstance(value, int | float | date):
        return value
    return say(value, language)


def _width(column: Sequence[object]) -> int:
    """In characters, of which a Chinese one is two. A heading shares its cell with a filter."""
    heading, *cells = (
        sum(2 if east_asian_width(each) in "WF" else 1 for each in str(value)) for value in column
    )
    return min(max(heading + 4, max(cells, default=TO_FILL_IN) + 3), WIDEST)


def _guarded(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell

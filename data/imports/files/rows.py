"""Telling an export's rows about people from its totals, notes and group headings."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, pairwise

from data.imports.files.columns import AMOUNTS, Column
from data.imports.files.leave_types import TypeNames
from data.imports.files.sheets import Line, Sheet
from data.language.values import is_blank

WHO = ("employee_id", "email", "name", "first_name")
KEPT = 30  # Different cells of each unread column, to tell what it holds.

_TOTAL = re.compile(
    r"\W*((grand |sub ?-?)?totals?\b|sum\b|count\b"
    r"|[合總总小]\s*[計计]|共\s*計?\s*\d|總人數|\d+ (rows|records|employees)\b)",
    re.IGNORECASE,
)


@dataclass(slots=True)
class Row:
    number: int
    cells: tuple[str, ...]  # Only those of the columns that are read.


@dataclass
class Body:
    rows: list[Row] = field(default_factory=list)
    skipped: list[int] = field(default_factory=list)  # Totals, notes and repeats of the header.
    too_wide: list[Row] = field(default_factory=list)
    # Some cells of each column that has no field and is not empty, by its index.
    seen: dict[int, list[str]] = field(default_factory=dict)


def sample_of(lines: Iterable[Line], header: list[str]) -> list[list[str]]:
    return [
        line + [""] * (len(header) - len(line))
        for _, line in lines
        if line != header and sum(map(bool, line)) > 1 and not _TOTAL.match(_first(line))
    ]


def is_grouped(lines: list[Line], columns: list[Column], types: TypeNames) -> bool:
    """Whether a row names only a leave type, and the row under it names none."""
    labels = [each.index for each in columns if each.field and not _is_amount(each)]
    type_at = [each.index for each in columns if each.field == "leave_type"]
    for (_, line), (_, below) in pairwise(lines):
        others = {line[i] for i in labels if i < len(line)} - {"", _first(line)}
        if others or not types.find(_first(line)) or types.find(_first(below)):
            continue
        if not any(below[i] for i in type_at if i < len(below)):
            return True
    return False


class Headings:
    """Gives each row the leave type that it is grouped under."""

    def __init__(self, types: TypeNames, above: list[str], is_person: Callable[[str], object]):
        self._types, self._is_person = types, is_person
        self.current = next((cell for cell in above if types.find(cell)), "")

    def take(self, line: list[str], type_cell: str) -> bool:
        """For a row with one label. Any heading ends the group above it, known or not."""
        first = _first(line)
        is_alone = sum(map(bool, line)) == 1 and not self._is_person(first)
        if is_alone or first == type_cell or self._types.find(first):
            self.current = first
            return True
        return False


def read_body(
    sheet: Sheet, columns: list[Column], constants: dict[str, str], headings: Headings | None
) -> Body:
    read = [column for column in columns if column.field]
    fields = [*(column.field for column in read), *constants]
    indexes, given = [column.index for column in read], list(constants.values())
    labels = [i for i, column in enumerate(read) if not _is_amount(column)]
    who = next((fields.index(name) for name in WHO if name in fields), None)
    type_at = fields.index("leave_type") if headings else 0
    body = Body()
    watched = [column.index for column in columns if not column.field]
    blanked = lru_cache(maxsize=10_000)(lambda x: "" if is_blank(x) else x)  # Cells repeat.
    notes: list[Row] = []
    width = len(sheet.header)
    for number, line in sheet.lines:
        if len(line) < width:
            line += [""] * (width - len(line))
        cells = [blanked(line[i]) for i in indexes]
        row = Row(number, (*cells, *given))
        first, filled = _first(line), len([i for i in labels if cells[i]])
        person = row.cells[who] if who is not None else first
        if line == sheet.header or _is_a_total(first, person, filled):
            body.skipped.append(number)
        elif headings and filled <= 1 and headings.take(line, row.cells[type_at]):
            continue
        elif filled <= 1 and _is_a_stray_cell(line, cells):
            body.skipped.append(number)
        elif filled <= 1 and _may_be_a_note(line, cells, filled):
            notes.append(row)  # It is one if no data follows it.
        elif sheet.is_text and any(line[width:]):
            body.too_wide.append(row)
        else:
            if headings and not row.cells[type_at]:
                row.cells = (*row.cells[:type_at], headings.current, *row.cells[type_at + 1 :])
            body.rows += (*notes, row)
            notes.clear()
            for index in chain(watched, range(width, len(line))):
                if blanked(line[index]):
                    seen = body.seen.setdefault(index, [])
                    if len(seen) < KEPT and line[index] not in seen:
                        seen.append(line[index])
    body.skipped += [row.number for row in notes]
    return body


def _first(line: list[str]) -> str:
    return next(filter(None, line))


def _is_amount(column: Column) -> bool:
    return column.field.rpartition(".")[2] in AMOUNTS


def _is_a_total(first: str, person: str, filled: int) -> bool:
    total = _TOTAL.match(first)
    if not total:
        return False
    is_only_a_label = filled <= 1 and not re.search(r"[^\W\d]{2}", first[total.end() :])
    return person in ("", first) or is_only_a_label


def _is_a_stray_cell(line: list[str], cells: list[str]) -> bool:
    return not any(cells) and len(line) - line.count("") == 1 and not line[0]


def _may_be_a_note(line: list[str], cells: list[str], filled: int) -> bool:
    """A footnote, or sums with no label."""
    written = len(line) - line.count("")
    if written == 1 and re.search(r"[\s:：]", _first(line)):
        return True
    return not filled and written == sum(map(bool, cells))

"""A CSV, workbook or JSON file as rows of text."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime, time, timedelta
from itertools import chain, islice
from pathlib import Path

from data.guards import MB, check_size, read_text
from data.imports.files.asking import WHICH_ENCODING
from data.imports.files.choices import Choices
from data.imports.files.workbooks import open_workbook
from data.imports.questions import Question, Unsettled, answers_for
from data.language.words import Refusal, Text, storable

LARGEST, LARGEST_UNPACKED = 100 * MB, 1000 * MB
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".xlsb", ".ods")
HEADER_WITHIN = 50  # Rows.
MOST_KEYS, COMMON_KEYS = 500, 100  # Past the first, unknown and rare keys share a column.

Line = tuple[int, list[str]]  # A row's number, as a spreadsheet shows it, and its cells.
Score = Callable[[list[str]], int]  # How many of a row's cells are known headers.

# What `hrbot export` and other systems wrap around text to stop a spreadsheet from evaluating it.
_GUARDED = re.compile(r"""'('*[=+\-@\t\r].*)|="([^"]*)\"""", re.DOTALL)


@dataclass(frozen=True)
class Sheet:
    description: Text
    titles: str  # All that stands above the header.
    above: list[str]  # The row above the header, which may group its columns.
    header: list[str]
    lines: Iterator[Line]
    is_text: bool = False  # So a stray separator would shift a row's cells.
    is_one_of_several: bool = False
    # The first row of each sheet that was passed over, unless someone chose this one.
    others: dict[str, list[str]] = field(default_factory=dict)


def open_sheet(path: Path, choices: Choices, score: Score) -> Sheet:
    check_size(path, LARGEST, LARGEST_UNPACKED)
    is_workbook = path.suffix.lower() in WORKBOOKS
    sheet = _workbook(path, choices.sheet, score) if is_workbook else _text(path, choices, score)
    if not sheet.header:
        raise Refusal("{name} is empty.", name=path.name)
    return sheet


def _text(path: Path, choices: Choices, score: Score) -> Sheet:
    try:
        text, encoding = read_text(path, choices.encoding)
    except Refusal as refusal:
        raise Unsettled(refusal.text, WHICH_ENCODING) from None
    if path.suffix.lower() == ".json":
        return _sheet(Text("JSON"), _json_rows(path, text, score), score)

    def best_header(separator: str) -> tuple[int, int]:
        lines = text[:100_000].splitlines()[:HEADER_WITHIN]
        rows = (next(csv.reader([line], delimiter=separator), []) for line in lines)
        return max(((score(row), len(row)) for row in rows), default=(0, 0))

    separator = max(",;\t|，", key=best_header)
    description = Text("text in {encoding}", encoding=encoding)
    return replace(_sheet(description, _csv_rows(path, text, separator), score), is_text=True)


def _sheet(description: Text, rows: Iterable[list[str]], score: Score) -> Sheet:
    lines = ((number, row) for number, row in enumerate(rows, 1) if any(row))
    top = list(islice(lines, HEADER_WITHIN)) or [(1, [])]  # An empty sheet has no header.
    at = max(range(len(top)), key=lambda i: (score(top[i][1]), sum(map(bool, top[i][1]))))
    titles = " ".join(cell for _, row in top[:at] for cell in row if cell)
    return Sheet(
        description, titles, top[at - 1][1] if at else [], top[at][1], chain(top[at + 1 :], lines)
    )


def _csv_rows(path: Path, text: str, separator: str) -> Iterator[list[str]]:
    # Strict, or an unclosed quote would swallow the rest of the file without a word.
    text = re.sub(rf'(?<=") +(?=[{separator}\r\n])', "", text) if '" ' in text else text
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    is_guarded = re.search("'[=+\\-@\t\r]|=\"|[\u200b\ufeff]", text)
    clean: Callable[[str], str] = _unguarded if is_guarded else str.strip
    number = 0
    try:
        for row in reader:
            number += 1
            yield list(map(clean, row))
    except csv.Error:
        raise Refusal(
            "{name}, row {row}: a quotation mark is out of place, or a cell is too long.",
            name=path.name,
            row=number + 1,
        ) from None


def _unguarded(cell: str) -> str:
    cell = cell.strip().strip("\u200b\ufeff")
    if cell[:1] in ("'", "=") and (guarded := _GUARDED.fullmatch(cell)):
        return guarded[1] or guarded[2]
    return cell


def _json_rows(path: Path, text: str, score: Score) -> Iterator[list[str]]:
    try:
        entries = json.loads(text)
        keys = Counter(key for entry in entries for key in entry.keys())  # noqa: SIM118
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise Refusal("{name} is not a JSON array of objects.", name=path.name) from None
    header = list(keys)
    if len(header) > MOST_KEYS:
        common = dict(keys.most_common(COMMON_KEYS))
        header = [key for key in header if key in common or score([storable(key)])]
        header.append("Other keys")
    yield [storable(key.strip()) for key in header]
    places = {key: i for i, key in enumerate(header)}
    for entry in entries:
        row = [""] * len(header)
        for key, value in entry.items():
            row[places.get(key, -1)] = storable(_as_text(value))
        yield row


def _workbook(path: Path, wanted: str | None, score: Score) -> Sheet:
    book = open_workbook(path)
    sheets = {
        name: _sheet(Text('sheet "{name}"', name=name), ([*map(_as_text, x)] for x in rows), score)
        for name, rows in book.items()
        if wanted in (None, name)
    }
    filled = {name: sheet.header for name, sheet in sheets.items() if sheet.header}
    likely = [name for name, header in filled.items() if score(header) >= 2] or list(filled)
    if len(sheets) == 1 or len(likely) == 1:
        [chosen] = likely or sheets
        others = {name: list(filter(None, filled[name])) for name in filled if name != chosen}
        return replace(sheets[chosen], is_one_of_several=len(book) > 1, others=others)
    answers = answers_for("sheet", {name: name for name in likely or book})
    why = Text("{name} has the sheets {sheets}.", name=path.name, sheets=list(book))
    raise Unsettled(why, Question(asks=Text("Which should be imported?"), answers=answers))


def _as_text(value: object) -> str:
    match value:
        case str():
            return value.strip()
        case None:
            return ""
        case float() if value.is_integer():
            return str(int(value))
        case float():
            # A fourth decimal keeps 1.125 from looking like a thousand.
            return f"{value:.4f}" if round(value, 4) == value else f"{value:.9f}"
        case timedelta():
            minutes = round(value.total_seconds() / 60)
            return f"{'-' * (minutes < 0)}{abs(minutes) // 60}:{abs(minutes) % 60:02}"
        case datetime() if value.time() == time.min:
            return str(value.date())
        case datetime():
            return value.isoformat(timespec="minutes")
        case time():
            return value.isoformat(timespec="seconds")
    return str(value)

"""A workbook's sheets as rows of values, in memory that is in line with what they hold."""

import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

from data.language.words import Refusal

MOST_EMPTY_CELLS = 2_000_000
MOST_COLUMNS = 1000  # Of a sheet that is mostly empty.

Rows = Iterator[Sequence[object]]


def open_workbook(path: Path) -> dict[str, Rows]:
    """calamine is ten times quicker, but sets memory aside for every cell up to the last one."""
    with _refusing_damage(path):
        return _streamed(path) if _is_mostly_empty(path) else _loaded(path)


def _loaded(path: Path) -> dict[str, Rows]:
    from python_calamine import CalamineWorkbook

    book = CalamineWorkbook.from_path(str(path))

    def rows(name: str) -> Rows:
        with _refusing_damage(path):
            sheet = book.get_sheet_by_name(name)
            if sheet.start:  # Or it is empty.
                yield from sheet.iter_rows()

    return {name: rows(name) for name in book.sheet_names}


def _streamed(path: Path) -> dict[str, Rows]:
    from openpyxl import load_workbook

    book = load_workbook(BytesIO(path.read_bytes()), read_only=True, data_only=True)

    def rows(name: str) -> Rows:
        with _refusing_damage(path):
            sheet = book[name]
            sheet.reset_dimensions()  # Or every row is padded to the widest.
            for row in sheet.iter_rows(values_only=True):
                yield (*row[:MOST_COLUMNS], *filter(None, row[MOST_COLUMNS:]))

    return {sheet.title: rows(sheet.title) for sheet in book.worksheets}


def _is_mostly_empty(path: Path) -> bool:
    """Whether a stray cell lies far from the rest. A sheet's stated size cannot be relied on."""
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            if not re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                continue
            cells, height, letters = 0, 0, set()
            with archive.open(name) as sheet:
                tail = b""  # A reference may lie across two reads.
                while more := sheet.read(1 << 20):
                    chunk, tail = tail + more, more[-20:]
                    found = re.findall(rb' r="([A-Z]{1,3})\d', chunk)
                    cells += len(found)
                    letters.update(found)
                    height = max([height, *map(int, re.findall(rb' r="(\d{1,9})"', chunk))])
            width = max(map(_column_number, letters), default=0)
            if width * height > MOST_EMPTY_CELLS + 4 * cells:
                return True
    return False


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**i for i, letter in enumerate(reversed(letters)))


@contextmanager
def _refusing_damage(path: Path) -> Iterator[None]:
    from python_calamine import CalamineError

    damage = (CalamineError, zipfile.BadZipFile, zlib.error, SyntaxError, LookupError, ValueError)
    try:
        yield
    except (*damage, RuntimeError):  # zipfile's error for a password.
        raise Refusal(
            "{name} cannot be opened as a workbook. Remove any password, and save it again.",
            name=path.name,
        ) from None

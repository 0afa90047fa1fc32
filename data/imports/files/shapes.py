"""What a column holds, going by its cells."""

import re
from collections.abc import Callable, Collection, Iterable
from fractions import Fraction

from data.imports.files import columns
from data.language import values
from data.language.words import Refusal


def mostly(cells: Collection[str], fits: Callable[[str], object]) -> bool:
    return 2 * sum(bool(fits(cell)) for cell in cells) > len(cells)


def number(cell: str) -> Fraction | None:
    """The size of an amount that has one part, whatever its unit."""
    try:
        parts = values.read_amount(cell)
    except Refusal:
        return None
    return sum(parts.values(), Fraction()) if len(parts) == 1 else None


def is_amount(cell: str) -> bool:
    return _can(values.read_amount, cell)


def is_unit(cell: str) -> bool:
    return _can(values.read_unit, cell)


def any_says_minutes(cells: Iterable[str]) -> bool:
    return any(is_unit(cell) and values.read_unit(cell) == "minutes" for cell in cells)


def is_date(cell: str) -> bool:
    return _can(values.DateReader([cell]).read, cell)


def is_code(cell: str) -> bool:
    """Like an employee ID."""
    return bool(re.fullmatch(r"[A-Za-z]{0,5}[-_]?\d{1,9}[A-Za-z]?", cell)) and not is_date(cell)


def is_name(cell: str) -> bool:
    return not re.search(r"[\d@]", cell) and (" " in cell or not cell.isascii())


def is_leave_year(cell: str) -> bool:
    is_one_date = len(re.findall(r"\d+", cell)) == 3  # The year may start or end on it.
    return bool(values.years_in(cell)) and not is_one_date


def is_part_word(cell: str) -> bool:
    return columns.word("part", cell) is not None


def is_request_status(cell: str) -> bool:
    return columns.word("request", cell) is not None


def cancellation(cell: str) -> str | None:
    """Whether it says "yes" or "no". A cancellation counts only once it is approved."""
    by_status = {"approved": "yes", "cancelled": "yes", "pending": "no", "declined": "no"}
    return columns.word("cancellation", cell) or by_status.get(columns.word("request", cell) or "")


def _can(read: Callable[[str], object], cell: str) -> bool:
    try:
        read(cell)
    except values.Ambiguous:
        return True
    except Refusal:
        return False
    return True

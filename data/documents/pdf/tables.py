"""A PDF's table. A cell keeps its column, even beside an empty one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from data.documents.pdf.glyphs import Box


@dataclass(frozen=True, kw_only=True)
class Table:
    cells: tuple[tuple[str, ...], ...]
    has_bold_header: bool
    line_count: int = 1  # How many of its page's lines it takes. A ruled one stands as one line.
    columns: Sequence[Box] = ()  # Of an unruled table, to line up its rest on the next page.
    merged: frozenset[tuple[int, int]] = frozenset()  # Row and column, of cells that span rows.
    page: int = 0


def continued(table: Table, before: Table | None) -> Table:
    """The rest of a table from the page before gets its header, and the text of a merged cell
    that the end of the page cut in two."""
    if not before or len(before.cells[0]) != len(table.cells[0]):
        return table
    first = 1 if table.cells[0] == before.cells[0] else 0
    if table.has_bold_header and not first:
        return table
    rows = [list(row) for row in table.cells[first:]]
    for column, text in enumerate(before.cells[-1]):
        was_merged = (len(before.cells) - 1, column) in before.merged
        is_always_filled = all(row[column] for row in before.cells[1:])
        for at, row in enumerate(rows, first):
            is_cut = (at, column) in table.merged or (was_merged and at == first)
            if row[column] or not is_cut or not is_always_filled:
                break
            row[column] = text
    merged = frozenset((row + 1 - first, column) for row, column in table.merged)
    return replace(table, cells=(before.cells[0], *map(tuple, rows)), merged=merged)

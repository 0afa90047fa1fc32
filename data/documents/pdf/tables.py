"""A PDF's tables, with or without rules. A cell keeps its column, even beside an empty one."""

import re
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import reduce
from itertools import product
from typing import Any

from pdfplumber import table as grids

from data.documents.lines import MARKER, join_lines
from data.documents.pdf.glyphs import THICKEST_RULE, Box, Drawing, Glyph
from data.documents.pdf.layout import Cells, Line, Span, around, lines_of, spans_of

MOST_RULES = 400  # More than that is a picture, and finding cells in it takes minutes.
LONGEST_CELL = 12  # Lines.
ROW_GAP = 2.2  # The most between two rows, as a share of the type size.

_FIGURE = re.compile(r"\d+(\.\d+)?")


@dataclass(frozen=True, kw_only=True)
class Table:
    cells: Cells
    has_bold_header: bool
    columns: tuple[Box, ...] = ()  # Of an unruled table, to line up its rest on the next page.
    merged: frozenset[tuple[int, int]] = frozenset()  # Of a ruled one, as in `Span`.
    page: int = 0


def starting(lines: list[Line], before: Table | None) -> tuple[Table, int] | None:
    """The table that these lines begin with, and how many of them it takes."""
    first = lines[0].spans[0]
    if first.cells:
        return Table(cells=first.cells, has_bold_header=first.is_bold, merged=first.merged), 1
    return _unruled(lines, before)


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


def spans_and_ruled_tables(drawing: Drawing) -> list[Span]:
    loose = list(enumerate(drawing.glyphs))
    tables = []
    for cells in _grids(drawing.rules):
        outline = around(cells)
        inside = [(order, glyph) for order, glyph in loose if _holds(outline, glyph)]
        if table := _ruled(cells, inside):
            tables.append(table)
            loose = [(order, glyph) for order, glyph in loose if not _holds(outline, glyph)]
    return spans_of(loose) + tables


def _grids(rules: list[Box]) -> list[list[Box]]:
    near = THICKEST_RULE
    edges = [_edge(r) for r in rules if max(r.right - r.left, r.bottom - r.top) > near]
    edges = grids.merge_edges(edges, near, near, near, near)
    if len(edges) > MOST_RULES:
        return []
    edges = grids.merge_edges(edges + _open_sides(edges), near, near, near, near)
    cells = grids.intersections_to_cells(grids.edges_to_intersections(edges, near, near))
    tables = [[Box(*cell) for cell in table] for table in grids.cells_to_tables(cells)]
    return sorted(tables, key=lambda cells: around(cells).bottom - around(cells).top)


def _edge(rule: Box) -> dict[str, Any]:
    left, top, right, bottom = rule
    is_level = right - left > bottom - top
    if is_level:
        top = bottom = (top + bottom) / 2
    else:
        left = right = (left + right) / 2
    place = {"x0": left, "x1": right, "top": top, "bottom": bottom}
    size = {"width": right - left, "height": bottom - top}
    return place | size | {"orientation": "h" if is_level else "v"}


def _open_sides(edges: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The frame of a table that is ruled only between its cells."""
    near = THICKEST_RULE
    level = [edge for edge in edges if edge["orientation"] == "h"]
    sides = set()
    for upright in (edge for edge in edges if edge["orientation"] == "v"):
        top, bottom = upright["top"], upright["bottom"]
        crossing = [
            edge
            for edge in level
            if edge["x0"] + near < upright["x0"] < edge["x1"] - near
            and top - near <= edge["top"] <= bottom + near
        ]
        if len(crossing) > 1:
            left, right = max(e["x0"] for e in crossing), min(e["x1"] for e in crossing)
            sides |= {Box(x, top, x, bottom) for x in (left, right)}
            sides |= {Box(left, y, right, y) for y in (top, bottom)}
    return [_edge(side) for side in sorted(sides)]


def _holds(box: Box, glyph: Glyph) -> bool:
    left, top, right, bottom = glyph.box
    return box.top <= (top + bottom) / 2 < box.bottom and box.left <= (left + right) / 2 < box.right


def _middle(drawn: tuple[int, Glyph]) -> float:
    _, glyph = drawn
    return (glyph.box.top + glyph.box.bottom) / 2


def _ruled(cells: list[Box], glyphs: list[tuple[int, Glyph]]) -> Span | None:
    by_height = sorted(glyphs, key=_middle)
    lines = {}
    for cell in cells:
        first, last = (bisect_left(by_height, y, key=_middle) for y in (cell.top, cell.bottom))
        inside = sorted(each for each in by_height[first:last] if _holds(cell, each[1]))
        if found := lines_of(spans_of(inside)):
            lines[cell] = found
    tops = sorted({cell.top for cell in lines})
    spanned = {c: range(bisect_left(tops, c.top), bisect_left(tops, c.bottom)) for c in cells}
    tall = [cell for cell in cells if len(spanned[cell]) > 1]
    lefts = sorted({cell.left for cell in [*lines, *tall]})
    if len(lefts) < 2 or _has_unruled_rows(lines, tops):
        return None
    if len(tops) == 1 and all(len(found) > LONGEST_CELL for found in lines.values()):
        return None  # Columns of prose, with a rule between them.
    rows = [[""] * len(lefts) for _ in tops]
    for cell, found in lines.items():
        text = reduce(join_lines, (line.text.replace("\t", " ") for line in found))
        columns = [i for i, left in enumerate(lefts) if cell.left <= left < cell.right]
        if len(columns) == len(lefts) or len(text) > 60:
            columns = columns[:1]
        # A merged cell is repeated, so that every row reads on its own.
        for row, column in product(spanned[cell], columns):
            rows[row][column] = text
    header = [line for cell, found in lines.items() if cell.top == tops[0] for line in found]
    return Span(
        text=" ".join(text for row in rows for text in row),
        box=around(cells),
        size=header[0].size,
        is_bold=all(line.is_bold for line in header),
        order=glyphs[0][0],
        cells=tuple(map(tuple, rows)),
        merged=frozenset((row, lefts.index(cell.left)) for cell in tall for row in spanned[cell]),
    )


def _has_unruled_rows(lines: dict[Box, list[Line]], tops: list[float]) -> bool:
    """Whether only the columns are ruled, so that one cell is a whole column of figures."""
    last_row = [found for cell, found in lines.items() if cell.top == tops[-1]]
    return len(tops) <= 2 and any(
        sum(line.text[0].isdigit() and len(line.text) < 12 for line in found) > 1
        for found in last_row
    )


def _unruled(lines: list[Line], continues: Table | None) -> tuple[Table, int] | None:
    first = lines[0]
    is_a_row = len(first.spans) > 1 or (lines[1:] and _are_one_row(first, lines[1]))
    if not is_a_row and not _tops_a_column(lines):
        return None
    known = continues.columns if continues and _lines_up(first, continues) else ()
    if _is_list_item(first) and not (known and _FIGURE.fullmatch(first.spans[0].text)):
        return None
    taken = _rows_of_one_table(lines)
    columns = _columns(taken, known) if known else _columns_under_a_header(taken)
    if len(columns) < 2 or (sum(len(line.spans) > 1 for line in taken) < 2 and not known):
        return None
    spans = [span for line in taken for span in line.spans]
    if sum(len(_under(span, columns)) > 1 for span in spans) > len(spans) * 0.25:
        return None  # Prose with wide gaps, which do not line up.
    rows = _rows_as_drawn(spans, columns) or [list(line.spans) for line in taken]
    while len(rows) > 2 and _is_one_header(rows[0], rows[1]) and not rows[-1][0].is_bold:
        rows[:2] = [rows[0] + rows[1]]
    cells = tuple(_cells(row, columns) for row in rows)
    return Table(cells=cells, has_bold_header=first.is_bold, columns=tuple(columns)), len(taken)


def _are_one_row(line: Line, below: Line) -> bool:
    """Beside a cell that wraps, the others may stand halfway down the row or at its foot."""
    if below.cells or len(below.spans) < 2 or _is_list_item(below):
        return False
    gap = below.box.top - line.box.bottom
    was_drawn_within = below.spans[0].order < line.spans[0].order < below.spans[-1].order
    return gap < -line.size * 0.2 or (gap < line.size * 0.5 and was_drawn_within)


def _tops_a_column(lines: list[Line]) -> bool:
    """Whether a lone line is the header of a later column, or the first line of one that wraps."""
    top = lines[0]
    row = next((line for line in lines[1:4] if len(line.spans) > 1), None)
    if not top.is_bold or not row or _is_list_item(row) or top.size > row.size + 1:
        return False
    is_close = lines[1].box.top - top.box.bottom < top.size
    is_aligned = any(_is_aligned(top.box, span.box) for span in row.spans[1:])
    return is_close and is_aligned and top.box.left > row.spans[0].box.right


def _is_aligned(one: Box, other: Box) -> bool:
    left, right = one.left - other.left, one.right - other.right
    return min(abs(left), abs(right), abs(left + right)) < 2


def _is_one_header(upper: list[Span], lower: list[Span]) -> bool:
    gap = min(span.box.top for span in lower) - max(span.box.bottom for span in upper)
    is_bold = all(span.is_bold for span in upper + lower)
    return is_bold and len(lower) > 1 and gap < lower[0].size * 0.55


def _lines_up(line: Line, table: Table) -> bool:
    """Whether a line could be the table's next row."""
    places = [tuple(_under(span, list(table.columns))) for span in line.spans]
    in_own_columns = all(len(place) == 1 for place in places) and len(set(places)) == len(places)
    return in_own_columns and not line.is_bold


def _is_list_item(line: Line) -> bool:
    """A bullet or a section's number, and then a tab."""
    if len(line.spans) != 2:
        return False
    marker, words = (span.text for span in line.spans)
    return bool(MARKER.fullmatch(marker)) or (marker.isdigit() and words[0].isalpha())


def _is_a_new_header(line: Line, taken: list[Line]) -> bool:
    if line.text == taken[0].text:
        return True
    has_figures = any(span.text[0].isdigit() for span in line.spans)  # As a row of totals has.
    after_rows = any(len(row.spans) > 1 and not row.is_bold for row in taken)
    return line.is_bold and len(line.spans) > 1 and after_rows and not has_figures


def _rows_of_one_table(lines: list[Line]) -> list[Line]:
    taken, columns = lines[:1], _columns(lines[:1])
    end = 1  # A line with only a first cell is a row if the table goes on after it.
    for line in lines[1:]:
        last = taken[-1]
        gap = line.box.top - last.box.bottom
        if line.cells or gap > line.size * ROW_GAP or line.size > lines[0].size * 1.15:
            break
        places = [_under(span, columns) for span in line.spans]
        if len(line.spans) == 1 and len(places[0]) > 1 and 0 in places[0]:
            break
        if _is_a_new_header(line, taken):
            break
        if _is_list_item(line):
            is_long = line.box.right - line.spans[1].box.left > line.size * 25
            if line.is_bold or is_long or len(places[1]) != 1 or places[0] == places[1]:
                break
        taken.append(line)
        was_drawn_earlier = line.spans[0].order < last.spans[-1].order
        is_wrapped = gap < line.size * 0.4 and (was_drawn_earlier or line.text[0].islower())
        if len(line.spans) > 1 or line.box.left > columns[0].right or is_wrapped:
            is_first_row = end == 1
            end = len(taken)
            columns = (
                _columns_under_a_header(taken) if is_first_row else _columns([line], tuple(columns))
            )
    return taken[:end]


def _under(span: Span, columns: list[Box]) -> list[int]:
    return [i for i, c in enumerate(columns) if c.left < span.box.right and span.box.left < c.right]


def _columns(lines: list[Line], known: tuple[Box, ...] = ()) -> list[Box]:
    """The fullest rows go first, so that a header over two columns does not make them one."""
    columns = list(known)
    for line in sorted(lines, key=lambda line: -len(line.spans)):
        for span in line.spans:
            places = _under(span, columns)
            if not places:
                columns = sorted([*columns, span.box])
            elif len(places) == 1:
                columns[places[0]] = around([columns[places[0]], span.box])
    return columns


def _rows_as_drawn(spans: list[Span], columns: list[Box]) -> list[list[Span]]:
    """A cell's wrapped lines are drawn together, before the next cell. Nothing if they were not."""
    rows: list[list[Span]] = []
    for span in sorted(spans, key=lambda span: span.order):
        if rows and _is_in_row(span, rows[-1], columns):
            rows[-1].append(span)
        elif rows and span.box.top < max(each.box.top for each in rows[-1]):
            return []
        else:
            rows.append([span])
    return rows if len(rows) > 1 else []


def _is_in_row(span: Span, row: list[Span], columns: list[Box]) -> bool:
    last = row[-1]
    column, last_column = _under(span, columns)[:1], _under(last, columns)[:1]
    if column == last_column:
        is_figure = last.text.replace(".", "").isdigit()
        return span.box.top - last.box.bottom < span.size * 0.55 and not is_figure
    return column > last_column and span.box.top < max(each.box.bottom for each in row)


def _cells(row: list[Span], columns: list[Box]) -> tuple[str, ...]:
    parts = defaultdict(list)
    for span in row:
        for column in _under(span, columns):
            parts[column].append(span.text)
    return tuple(reduce(join_lines, parts[i], "") for i in range(len(columns)))


def _columns_under_a_header(lines: list[Line]) -> list[Box]:
    """A centred header may stand clear of its figures, if those are set to one side."""
    header, *rows = lines
    columns = _columns(rows)
    for span in header.spans:
        if _under(span, columns):
            continue
        headed = {i for each in header.spans for i in _under(each, columns)}
        after = bisect_left(columns, span.box)
        beside = [i for i in (after, after - 1) if 0 <= i < len(columns) and i not in headed]
        if beside and len(columns) <= len(header.spans):
            columns[beside[-1]] = around([columns[beside[-1]], span.box])
        else:
            columns.insert(after, span.box)
    return _columns([header], tuple(columns))

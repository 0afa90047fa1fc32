"""Tables whose cells are drawn with rules."""

from bisect import bisect_left
from functools import reduce
from itertools import product
from typing import Any

from pdfplumber import table as grids

from data.documents.lines import join_lines
from data.documents.pdf.glyphs import THICKEST_RULE, Box, Drawing, Glyph
from data.documents.pdf.layout import Line, Span, around, lines_of, spans_of
from data.documents.pdf.tables import Table

MOST_RULES = 400  # More than that is a picture, and finding cells in it takes minutes.
LONGEST_CELL = 12  # Lines.
NEAR = THICKEST_RULE  # Rules that come this close to each other meet.


def spans_and_ruled_tables(drawing: Drawing) -> list[Span]:
    loose, tables = drawing.glyphs, []
    for cells in _grids(drawing.rules):
        outline = around(cells)
        if table := _table(cells, [glyph for glyph in loose if _holds(outline, glyph)]):
            tables.append(table)
            loose = [glyph for glyph in loose if not _holds(outline, glyph)]
    return spans_of(loose) + tables


def _grids(rules: list[Box]) -> list[list[Box]]:
    edges = [_edge(r) for r in rules if max(r.right - r.left, r.bottom - r.top) > NEAR]
    edges = grids.merge_edges(edges, NEAR, NEAR, NEAR, NEAR)
    if len(edges) > MOST_RULES:
        return []
    edges = grids.merge_edges(edges + _open_sides(edges), NEAR, NEAR, NEAR, NEAR)
    cells = grids.intersections_to_cells(grids.edges_to_intersections(edges, NEAR, NEAR))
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
    level = [edge for edge in edges if edge["orientation"] == "h"]
    sides = set()
    for upright in (edge for edge in edges if edge["orientation"] == "v"):
        top, bottom = upright["top"], upright["bottom"]
        crossing = [
            edge
            for edge in level
            if edge["x0"] + NEAR < upright["x0"] < edge["x1"] - NEAR
            and top - NEAR <= edge["top"] <= bottom + NEAR
        ]
        if len(crossing) > 1:
            left, right = max(e["x0"] for e in crossing), min(e["x1"] for e in crossing)
            sides |= {Box(x, top, x, bottom) for x in (left, right)}
            sides |= {Box(left, y, right, y) for y in (top, bottom)}
    return [_edge(side) for side in sorted(sides)]


def _holds(box: Box, glyph: Glyph) -> bool:
    centre = (glyph.box.left + glyph.box.right) / 2
    return box.top <= _middle(glyph) < box.bottom and box.left <= centre < box.right


def _middle(glyph: Glyph) -> float:
    return (glyph.box.top + glyph.box.bottom) / 2


def _table(cells: list[Box], glyphs: list[Glyph]) -> Span | None:
    by_height = sorted(glyphs, key=_middle)
    lines = {}
    for cell in cells:
        first, last = (bisect_left(by_height, y, key=_middle) for y in (cell.top, cell.bottom))
        inside = (glyph for glyph in by_height[first:last] if _holds(cell, glyph))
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
    is_bold = all(line.is_bold for line in header)
    merged = frozenset((row, lefts.index(cell.left)) for cell in tall for row in spanned[cell])
    return Span(
        text=" ".join(text for row in rows for text in row),
        box=around(cells),
        size=header[0].size,
        is_bold=is_bold,
        order=glyphs[0].order,
        table=Table(cells=tuple(map(tuple, rows)), has_bold_header=is_bold, merged=merged),
    )


def _has_unruled_rows(lines: dict[Box, list[Line]], tops: list[float]) -> bool:
    """Whether only the columns are ruled, so that one cell is a whole column of figures."""
    last_row = [found for cell, found in lines.items() if cell.top == tops[-1]]
    return len(tops) <= 2 and any(
        sum(line.text[0].isdigit() and len(line.text) < 12 for line in found) > 1
        for found in last_row
    )

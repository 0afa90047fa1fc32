"""Tables that are known only by how their words line up."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from data.documents.lines import MARKER, join_lines
from data.documents.pdf.glyphs import Box
from data.documents.pdf.layout import Line, Span, around
from data.documents.pdf.tables import Table

ROW_GAP = 2.2  # The most between two rows, as a share of the type size.

_FIGURE = re.compile(r"\d+(\.\d+)?")


def table_at(lines: list[Line], continues: Table | None) -> Table | None:
    """The one that these lines begin with."""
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
    return Table(cells=cells, has_bold_header=first.is_bold, line_count=len(taken), columns=columns)


def _are_one_row(line: Line, below: Line) -> bool:
    """Beside a cell that wraps, the others may stand halfway down the row or at its foot."""
    if below.table or len(below.spans) < 2 or _is_list_item(below):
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
    places = [tuple(_under(span, table.columns)) for span in line.spans]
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
        if line.table or gap > line.size * ROW_GAP or line.size > lines[0].size * 1.15:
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
            columns = _columns_under_a_header(taken) if end == 1 else _columns([line], columns)
            end = len(taken)
    return taken[:end]


def _under(span: Span, columns: Sequence[Box]) -> list[int]:
    return [i for i, c in enumerate(columns) if c.left < span.box.right and span.box.left < c.right]


def _columns(lines: list[Line], known: Sequence[Box] = ()) -> list[Box]:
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


def _rows_as_drawn(spans: list[Span], columns: Sequence[Box]) -> list[list[Span]]:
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


def _is_in_row(span: Span, row: list[Span], columns: Sequence[Box]) -> bool:
    last = row[-1]
    column, last_column = _under(span, columns)[:1], _under(last, columns)[:1]
    if column == last_column:
        is_figure = last.text.replace(".", "").isdigit()
        return span.box.top - last.box.bottom < span.size * 0.55 and not is_figure
    return column > last_column and span.box.top < max(each.box.bottom for each in row)


def _cells(row: list[Span], columns: Sequence[Box]) -> tuple[str, ...]:
    cells = [""] * len(columns)
    for span in row:
        for column in _under(span, columns):
            cells[column] = join_lines(cells[column], span.text)
    return tuple(cells)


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
    return _columns([header], columns)

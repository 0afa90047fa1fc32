"""Glyphs into spans, spans into lines, and lines into the order in which they are read."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import groupby, pairwise

from data.documents.lines import is_wide
from data.documents.pdf.glyphs import UNKNOWN, Box, Glyph
from data.documents.pdf.tables import Table

# Gaps, as shares of the type size.
WORD_GAP = 0.15
CHINESE_WORD_GAP = 0.45
CELL_GAP = 0.8
CELL_GAP_WITH_A_SPACE = 1.1
NARROWEST_COLUMN = 9


@dataclass(frozen=True, kw_only=True)
class Span:
    """Words that stand together on one line, or a whole ruled table."""

    text: str
    box: Box
    size: float
    is_bold: bool
    order: int  # When it was drawn.
    table: Table | None = None


@dataclass(frozen=True)
class Line:
    spans: tuple[Span, ...]  # From left to right.

    @cached_property
    def text(self) -> str:
        return "\t".join(span.text for span in self.spans)

    @cached_property
    def box(self) -> Box:
        return around(span.box for span in self.spans)

    @cached_property
    def size(self) -> float:
        return max(self.spans, key=lambda span: len(span.text)).size

    @property
    def is_bold(self) -> bool:
        worded = [span for span in self.spans if any(map(str.isalpha, span.text))]
        return all(span.is_bold for span in worded or self.spans)

    @property
    def table(self) -> Table | None:
        return self.spans[0].table


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def spans_of(glyphs: Iterable[Glyph]) -> list[Span]:
    runs: list[list[Glyph]] = []
    texts: list[str] = []
    after_space = False
    for glyph in sorted(glyphs, key=lambda glyph: glyph.order):
        if not glyph.text.strip():
            after_space = after_space or bool(glyph.text)
            continue
        if not runs or not _follows(runs[-1][-1], glyph, after_space):
            runs.append([glyph])
            texts.append(glyph.text)
        else:
            texts[-1] += (" " if after_space else _between(runs[-1][-1], glyph)) + glyph.text
            runs[-1].append(glyph)
        after_space = False
    spans = map(_span, runs, texts)
    levels = groupby((span for span in spans if span.text), key=lambda s: round(s.box.bottom))
    return [span for _, level in levels for span in _rejoined(list(level))]


def _rejoined(level: list[Span]) -> list[Span]:
    """A justified line in a narrow column has wide gaps, but equal ones between all its words."""
    gaps = [after.box.left - before.box.right for before, after in pairwise(level)]
    if not gaps or max(gaps) - min(gaps) > 0.7 or any(" " in span.text for span in level):
        return level
    small_words = sum(span.text[0].islower() for span in level)
    if small_words < 2 or not 0 < gaps[0] < level[0].size * 6:
        return level
    return [reduce(lambda first, second: _joined(first, " ", second), level)]


def _joined(first: Span, between: str, second: Span) -> Span:
    return replace(
        max(first, second, key=lambda span: len(span.text)),
        text=first.text + between + second.text,
        box=around([first.box, second.box]),
        is_bold=first.is_bold and second.is_bold,
        order=min(first.order, second.order),
    )


def _follows(last: Glyph, glyph: Glyph, after_space: bool) -> bool:
    size = max(last.size, glyph.size)
    if glyph.is_sideways or last.is_sideways:
        is_close = abs(glyph.box.top - last.box.top) < size * 2
        return is_close and glyph.is_sideways == last.is_sideways
    on_one_line = abs(glyph.box.bottom - last.box.bottom) < size * 0.6
    widest = CELL_GAP_WITH_A_SPACE if after_space else CELL_GAP
    return on_one_line and -size * 0.7 < glyph.box.left - last.box.right < size * widest


def _between(last: Glyph, glyph: Glyph) -> str:
    # Chinese is spread out to fill its line.
    narrowest = CHINESE_WORD_GAP if is_wide(last.text) or is_wide(glyph.text) else WORD_GAP
    if glyph.box.left - last.box.right > glyph.size * narrowest:
        return " "
    is_raised = glyph.box.bottom < last.box.bottom - last.size * 0.2
    is_a_mark = is_raised and glyph.size < last.size * 0.85 and glyph.text.isdigit()
    return "^" if is_a_mark else ""  # 25 with footnote 1 is not 251.


def _span(glyphs: list[Glyph], text: str) -> Span:
    text = re.sub("[\ufb00-\ufb06]", lambda found: unicodedata.normalize("NFKC", found[0]), text)
    text = re.sub(f"^{UNKNOWN} ", "• ", text)
    if text.count(UNKNOWN) > len(text) * 0.3:
        text = ""
    letters = [glyph for glyph in glyphs if glyph.text.isalpha()] or glyphs
    sizes = Counter(round(glyph.size * 2) / 2 for glyph in letters)
    return Span(
        text=text,
        box=around(glyph.box for glyph in glyphs),
        size=sizes.most_common(1)[0][0],
        is_bold=all(glyph.is_bold for glyph in letters),
        order=glyphs[0].order,
    )


def lines_of(spans: Iterable[Span]) -> list[Line]:
    rows: list[list[Span]] = []
    for span in sorted(spans, key=lambda span: span.box.top):
        if rows and _is_level_with(rows[-1][0], span):
            rows[-1].append(span)
        else:
            rows.append([span])
    return [Line(_from_the_left(row)) for row in rows]


def _is_level_with(first: Span, span: Span) -> bool:
    if first.table or span.table:
        return False
    size = min(first.size, span.size)
    shared = min(first.box.bottom, span.box.bottom) - span.box.top
    return shared > size * 0.55 and first.box.bottom - first.box.top < size * 3


def _from_the_left(row: list[Span]) -> tuple[Span, ...]:
    """Joins spans that touch but were drawn apart, as some programs draw each font in turn."""
    spans: list[Span] = []
    for span in sorted(row, key=lambda span: span.box.left):
        if not spans or span.box.left - spans[-1].box.right > span.size * 0.5:
            spans.append(span)
        elif span.text != spans[-1].text or span.box.left - spans[-1].box.left > 1:
            last = spans.pop()
            space = " " if span.box.left - last.box.right > span.size * WORD_GAP else ""
            spans.append(_joined(last, space, span))
    return tuple(spans)


def columns_of(lines: list[Line]) -> list[list[Line]]:
    """Cuts a page into stretches that are each read from top to bottom."""
    starts = Counter(round(span.box.left) for line in lines for span in line.spans)
    for gutter in sorted(left - 2 for left, _ in starts.most_common(12)):
        at = 0
        for is_crossed, run in groupby(lines, key=lambda line: _crosses(line, gutter)):
            band = list(run)
            if not is_crossed and (parts := _side_by_side(band, gutter)):
                stretches = [lines[:at], *parts, lines[at + len(band) :]]
                return [column for each in stretches for column in columns_of(each)]
            at += len(band)
    return [lines] if lines else []


def _crosses(line: Line, gutter: float) -> bool:
    return any(span.box.left < gutter < span.box.right + 4 for span in line.spans)


def _side_by_side(band: list[Line], gutter: float) -> list[list[Line]]:
    """Two columns of prose, with what comes before and after. Nothing, for those of a table."""
    spans = sorted((span for line in band for span in line.spans), key=lambda span: span.order)
    runs = [list(run) for _, run in groupby(spans, key=lambda span: span.box.left < gutter)]
    # A table is drawn row by row, and columns one after the other.
    fewest_lines = 2 if len(runs) <= 3 else 6
    for left, right in pairwise(runs):
        if left[0].box.left >= gutter or len(right) < 2:
            continue
        if right[0].box.top < left[-1].box.top and _full_lines(left) >= fewest_lines:
            before = [span for span in spans if span.order < left[0].order]
            after = [span for span in spans if span.order > right[-1].order]
            return [lines_of(part) for part in (before, left, right, after)]
    # However they were drawn, long lines that begin in mid-sentence are prose.
    left = [span for span in spans if span.box.left < gutter]
    right = [span for span in spans if span.box.left >= gutter]
    is_prose = sum(span.text[0].islower() for span in left) > len(left) * 0.55
    if is_prose and all(_full_lines(side) >= max(6, len(side) * 0.7) for side in (left, right)):
        return [lines_of(left), lines_of(right)]
    return []


def _full_lines(spans: list[Span]) -> int:
    widths = [(span.box.right - span.box.left, span.size) for span in spans]
    widest, _ = max(widths, default=(0, 0))
    return sum(width > max(widest * 0.7, size * NARROWEST_COLUMN) for width, size in widths)

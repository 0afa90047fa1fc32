"""A whole PDF as headings, paragraphs and the rows of tables, each with its page."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from data.documents import blocks, contents
from data.documents.blocks import Block, Reading
from data.documents.lines import SENTENCE_END, Style, heading_levels, heading_text
from data.documents.pdf import ruled, tables, unruled
from data.documents.pdf.glyphs import UNKNOWN, drawings
from data.documents.pdf.layout import columns_of, lines_of
from data.documents.pdf.margins import Page, without_running_lines
from data.documents.pdf.prose import LEADERS, Body, Paragraph, goes_on
from data.documents.pdf.tables import Table
from data.language.terms import without_radicals
from data.language.words import Refusal, Text, listed

LONGEST_COVER = 400  # Characters.


def read(path: Path, most_unpacked: int, on_page: Callable[[int, int], None]) -> Reading:
    pages, unmapped = [], []
    for number, drawing in enumerate(drawings(path, most_unpacked, on_page), 1):
        lines = lines_of(ruled.spans_and_ruled_tables(drawing))
        pages.append(Page(number=number, box=drawing.box, lines=lines))
        # One such glyph on its own is a bullet or an icon.
        drawn = "".join(glyph.text for glyph in drawing.glyphs)
        if UNKNOWN * 2 in drawn or any(UNKNOWN in line.text for line in lines):
            unmapped.append(number)
    pages = without_running_lines(pages, _body(pages).size)
    blank = [page.number for page in pages if not page.lines and page.number not in unmapped]
    columns = [replace(page, lines=lines) for page in pages for lines in columns_of(page.lines)]
    columns = _without_contents(columns)
    body = _body(columns)
    found = list(_blocks(_parts(columns, body), body))
    if unmapped and not any(re.search(r"\w", block.text) for block in found):
        raise Refusal(
            "{name} was skipped: its fonts do not say which letters they show. "
            "Import the original document, or save it as a PDF again.",
            name=path.name,
        )
    return Reading(blocks=found, warnings=list(_warnings(blank, unmapped)))


def _warnings(blank: list[int], unmapped: list[int]) -> Iterator[Text]:
    if blank:
        yield Text("no text on page {pages} (blank or scanned).", pages=listed(blank))
    if unmapped:
        yield Text(
            "some text on page {pages} was skipped, as its font does not say which "
            "letters it shows. Import the original document, or save it as a PDF again.",
            pages=listed(unmapped),
        )


def _body(pages: list[Page]) -> Body:
    lines = [line for page in pages for line in page.lines]
    prose = [line for line in lines if len(line.spans) == 1 and not line.table]
    styles: Counter[tuple[float, bool]] = Counter()
    for line in prose:
        styles[line.size, line.is_bold] += len(line.text)
    if not any(line.text.endswith(SENTENCE_END) for line in prose):
        # There may be nothing but tables and their headings.
        for line in lines:
            if line.table or len(line.spans) > 1:
                styles[line.size, False] += len(line.text)
    size, is_bold = max(styles, key=lambda style: styles[style], default=(10, False))
    gaps = sorted(
        (line.box.top - above.box.bottom) / (size or 1)
        for above, line in pairwise(prose)
        if above.size == line.size == size and line.box.top > above.box.top
    )
    return Body(
        size=size,
        is_bold=is_bold,
        line_gap=gaps[len(gaps) // 4] if gaps else 1,
        words=frozenset(word for line in lines for word in re.findall(r"\w+", line.text.lower())),
    )


def _without_contents(columns: list[Page]) -> list[Page]:
    lines = [line for column in columns for line in column.lines]
    listed = {id(lines[i]) for i in contents.find([line.text for line in lines])}
    kept = (replace(c, lines=[line for line in c.lines if id(line) not in listed]) for c in columns)
    return [column for column in kept if column.lines]


def _parts(columns: list[Page], body: Body) -> list[Paragraph | Table]:
    parts: list[Paragraph | Table] = []
    for column in columns:
        page, lines = column.number, column.lines
        margin = max(line.box.right for line in lines)
        at = 0
        while at < len(lines):
            line, last = lines[at], parts[-1] if parts else None
            before = last if at == 0 and isinstance(last, Table) else None
            if table := line.table or unruled.table_at(lines[at:], before):
                parts.append(replace(tables.continued(table, before), page=page))
                at += table.line_count
                continue
            text = LEADERS.sub(" … ", without_radicals(line.text.replace("\t", " ")))
            if isinstance(last, Paragraph) and goes_on(last, line, body, after_a_break=at == 0):
                # Only the sentence that crosses a page is cited by the page before.
                end = re.search(r"[.!?](?= [A-Z]|$)|[。！？]", text) if last.page != page else None
                last.add(line, text[: end.end()] if end else text, body)
                last.margin = margin
                if end:
                    rest = text[end.end() :].strip()
                    parts.append(Paragraph(page=page, lines=[line], text=rest, margin=margin))
            else:
                parts.append(Paragraph(page=page, lines=[line], text=text, margin=margin))
            at += 1
    return parts


def _blocks(parts: list[Paragraph | Table], body: Body) -> Iterator[Block]:
    headings = {
        i: Style(size=part.lines[0].size, is_bold=part.lines[0].is_bold, text=part.text)
        for i, part in enumerate(parts)
        if isinstance(part, Paragraph) and part.is_heading(body)
    }
    for i in _subtitles(parts, headings):
        del headings[i]
    levels = dict(zip(headings, heading_levels(list(headings.values())), strict=True))
    for i, part in enumerate(parts):
        if isinstance(part, Table):
            found = blocks.table(part.cells)
        elif i in levels:
            found = [Block(heading_text(part.text), level=levels[i], is_guess=True)]
        else:
            found = list(blocks.paragraph([part.text]))
        yield from (replace(block, page=part.page) for block in found)


def _subtitles(parts: list[Paragraph | Table], headings: dict[int, Style]) -> list[int]:
    """Large type on a cover, other than the title, is no heading over the pages that follow."""
    cover = [part.text for part in parts if part.page == 1 and isinstance(part, Paragraph)]
    has_a_table = any(part.page == 1 and isinstance(part, Table) for part in parts)
    if has_a_table or sum(map(len, cover)) >= LONGEST_COVER:
        return []
    on_cover = [i for i in headings if i < len(cover)]
    later_sizes = [style.size for i, style in headings.items() if i >= len(cover)]
    title = max(on_cover, key=lambda i: headings[i].size, default=None)
    if title is None or not later_sizes or headings[title].size <= max(later_sizes):
        return []
    # A heading with a sentence under it is a real one, on a short first page.
    sentences = {i for i, text in enumerate(cover) if text.endswith(SENTENCE_END)}
    return [i for i in on_cover if i != title and i + 1 not in sentences]

"""Running headers, footers and page numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from data.documents.lines import ARTICLE
from data.documents.pdf.glyphs import Box
from data.documents.pdf.layout import Line

MARGIN = 0.14  # The share of a page's height, at its top and its foot, in which they begin.
MOST_LINES = 3

_PAGE_NUMBER = re.compile(
    r"[-–—\s]*(?:page\s*|p\.\s*|第\s*)?(\d{1,4}|[ivx]{1,5})\s*頁?"
    r"(?:\s*(?:of|[/／，,]?\s*共|[/／])\s*\d+\s*頁?)?[-–—\s]*",
    re.IGNORECASE,
)


@dataclass(frozen=True, kw_only=True)
class Page:
    """A page, or one column of it."""

    number: int
    box: Box
    lines: list[Line]


@dataclass(frozen=True, kw_only=True)
class _Candidate:
    page: int
    line: Line
    place: tuple[bool, int]  # Whether at the top, and how far from that edge.
    is_apart: bool = False  # Whether it is outermost, and a gap parts it from the rest.


def without_running_lines(pages: list[Page], body_size: float) -> list[Page]:
    candidates = [each for page in pages for each in _candidates(page)]
    seen = Counter(wording for each in candidates for wording in _wordings(each))
    seen_in_this_size = Counter((each.line.text, each.line.size) for each in candidates)
    most_pages = max(3, len(pages) * 0.6)
    places = defaultdict(list)
    running = {(p.number, line) for p in pages for line in p.lines if _is_page_number(line, p)}
    for each in candidates:
        times = max(seen[wording] for wording in _wordings(each))
        could_be_heading = each.line.size > body_size * 1.1 or ARTICLE.match(each.line.text)
        if each.line.table:
            is_running = times >= max(2, len(pages) * 0.6)
        elif could_be_heading:
            is_running = seen_in_this_size[each.line.text, each.line.size] >= most_pages
        else:
            is_running = times >= most_pages or (times > 1 and each.is_apart)
            places[each.place, each.line.size].append((each, is_running))
        if is_running:
            running.add((each.page, each.line))
    for found in places.values():
        # The header of a one-page chapter is never repeated, but stands where the others do.
        repeated = sum(is_running for _, is_running in found)
        if repeated * 2 >= len(found) and all(each.is_apart for each, _ in found):
            running |= {(each.page, each.line) for each, _ in found}
    return [
        replace(page, lines=[line for line in page.lines if (page.number, line) not in running])
        for page in pages
    ]


def _candidates(page: Page) -> Iterator[_Candidate]:
    margin = (page.box.bottom - page.box.top) * MARGIN
    for at_top, lines in ((True, page.lines), (False, page.lines[::-1])):
        outer: list[_Candidate] = []
        is_outermost = True
        for line, inner in zip(lines[:MOST_LINES], [*lines[1:], None], strict=False):
            distance = line.box.top - page.box.top if at_top else page.box.bottom - line.box.bottom
            if distance > margin or (at_top and inner and _heads_a_table(line, inner)):
                break
            place = at_top, round(distance / 3)
            outer.append(_Candidate(page=page.number, line=line, place=place))
            if not inner or _gap(line, inner) > line.size * 1.1:
                # What lies further in may be a header's second part, or the page's own text.
                yield from (replace(each, is_apart=is_outermost) for each in outer)
                outer, is_outermost = [], False
        if is_outermost:
            yield from outer[:1]


def _gap(one: Line, other: Line) -> float:
    return max(other.box.top - one.box.bottom, one.box.top - other.box.bottom)


def _heads_a_table(line: Line, below: Line) -> bool:
    has_columns = len(line.spans) >= len(below.spans) > 1 and line.size >= below.size
    is_close = _gap(line, below) < line.size * 1.5
    return has_columns and is_close and not re.search(r"(?i)page|頁", line.text + below.text)


def _wordings(candidate: _Candidate) -> set[tuple[bool, str]]:
    """Its text, and its text with each number in turn taken for the page's number."""
    at_top, text = candidate.place[0], candidate.line.text
    wordings = {text}
    for number in list(re.finditer(r"\d{1,4}", text))[:12]:
        rest = f"{text[: number.start()]}{text[number.end() :]}".strip()
        wordings.add(f"{rest} {int(number[0]) - candidate.page:+}")
    return {(at_top, wording) for wording in wordings}


def _is_page_number(line: Line, page: Page) -> bool:
    found = _PAGE_NUMBER.fullmatch(line.text)
    if not found or line not in (page.lines[0], page.lines[-1]):
        return False
    others = [other for other in page.lines if other is not line]
    return found[1] == str(page.number) or all(_gap(line, other) > line.size for other in others)

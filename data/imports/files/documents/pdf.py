"""A PDF's pages as Markdown: headings found by type size, and wrapped lines joined again."""

import logging
import re
import unicodedata
from collections import Counter
from pathlib import Path
from typing import Any

from pypdf import PageObject, PdfReader
from pypdf.errors import LimitReachedError

from data.imports.files.documents.lines import ARTICLE, join_lines
from data.imports.files.guards import check_unpacked
from data.language.words import Refusal

_ITEM = re.compile(
    r"[•·●▪◦*-]\s|\(?\w{1,2}[.)]\s|[一二三四五六七八九十]+、|[（(][一二三四五六七八九十\d]+[）)]"
)
_SENTENCE_END = tuple(".!?:。！？：；")


def read_pages(path: Path, most_unpacked: int) -> list[str]:
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    sizes: Counter[int] = Counter()  # Characters set in each size.
    size_of: dict[str, int] = {}
    try:
        reader = PdfReader(path)
        unpacked = 0
        for page in reader.pages:
            contents = page.get_contents()
            unpacked += len(contents.get_data()) if contents is not None else 0
            check_unpacked(path.name, unpacked, most_unpacked)
        pages = [_lines(page, sizes, size_of) for page in reader.pages]
    except Refusal:
        raise
    except LimitReachedError:
        raise Refusal("{name} unpacks to too much, and was skipped.", name=path.name) from None
    except Exception:  # A damaged file fails in whichever part of the parser meets the damage.
        raise Refusal("{name} is encrypted or damaged, and was skipped.", name=path.name) from None
    # Tables in small type may outweigh the prose, which is then known by its whole sentences.
    prose = Counter(size for text, size in size_of.items() if text.endswith((".", "。")))
    body = max((size for size, _ in sizes.most_common(1) + prose.most_common(1)), default=0)
    larger = sorted((size for size in sizes if size > body * 1.1), reverse=True)
    levels = {text: min(larger.index(s) + 1, 3) for text, s in size_of.items() if s in larger}
    pages = _without_running_lines(pages)
    widths = sorted(_width(line) for page in pages for line in page) or [0]
    full = max(widths[len(widths) * 9 // 10] * 0.75, 30)
    return [_markdown(lines, levels, full) for lines in pages]


def _lines(page: PageObject, sizes: Counter[int], size_of: dict[str, int]) -> list[str]:
    def note_size(text: str, cm: Any, tm: Any, _font: Any, size: float) -> None:
        scaled = round(abs(size * (tm[3] or 1) * (cm[3] or 1)))
        for line in _clean(text):
            sizes[scaled] += len(line)
            size_of[line] = max(scaled, size_of.get(line, 0))

    return _clean(page.extract_text(visitor_text=note_size))


def _clean(text: str) -> list[str]:
    # Fonts often map ligatures and common Chinese characters to look-alike code points.
    text = re.sub(
        "[\u2e80-\u2fdf\ufb00-\ufb06]", lambda m: unicodedata.normalize("NFKC", m[0]), text
    )
    return [line for line in map(str.strip, text.splitlines()) if line]


def _without_running_lines(pages: list[list[str]]) -> list[list[str]]:
    """Drop page numbers, and a header or footer that most pages repeat."""
    repeats = Counter(line for page in pages for line in {*page[:1], *page[-1:]})

    def runs(line: str) -> bool:
        numbered = re.fullmatch(r"[-– ]*(page |第 ?)?\d+( ?(of|/) ?\d+| ?頁)?[-– ]*", line, re.I)
        return bool(numbered) or repeats[line] >= max(3, len(pages) * 0.6)

    return [
        [line for i, line in enumerate(page) if not (i in (0, len(page) - 1) and runs(line))]
        for page in pages
    ]


def _markdown(lines: list[str], levels: dict[str, int], full: float) -> str:
    paragraphs: list[str] = []
    wrapped = False  # The last line ran to the margin,
    unfinished = False  # and stopped in the middle of a sentence.
    for line in lines:
        is_heading = line in levels and not ARTICLE.match(line)
        starts_anew = _ITEM.match(line) or (
            ARTICLE.match(line) and (line in levels or not unfinished)
        )
        if is_heading:
            paragraphs.append(f"{'#' * levels[line]} {line}")
        elif wrapped and not starts_anew:
            paragraphs[-1] = join_lines(paragraphs[-1], line)
        else:
            paragraphs.append(line)
        wrapped = not is_heading and _width(line) >= full
        unfinished = wrapped and not line.endswith(_SENTENCE_END)
    return "\n\n".join(paragraphs)


def _width(line: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in line)

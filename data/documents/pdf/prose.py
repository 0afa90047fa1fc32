"""Lines into headings and paragraphs."""

import re
from dataclasses import dataclass

from data.documents.lines import (
    MARKER,
    SENTENCE_END,
    article_at,
    could_be_heading,
    is_wide,
    join_lines,
)
from data.documents.pdf.layout import Line

LARGER = 1.08  # Than the body, for a heading that is not bold.
LEADERS = re.compile(r" ?(?:[.…·_] ?){5,}")


@dataclass(frozen=True, kw_only=True)
class Body:
    """How a document's ordinary text is set."""

    size: float
    is_bold: bool
    line_gap: float
    words: frozenset[str]


@dataclass(kw_only=True)
class Paragraph:
    page: int
    lines: list[Line]
    text: str
    margin: float  # The right-hand edge of its last line's column.

    def is_heading(self, body: Body) -> bool:
        if not all(_stands_out(line, body) for line in self.lines) or len(self.lines) > 4:
            return False
        return could_be_heading(self.text, is_large=self.lines[0].size > body.size * 1.25)

    def add(self, line: Line, text: str, body: Body) -> None:
        self.lines.append(line)
        broken, rest = re.search(r"(\w+)-$", self.text[-40:]), re.match(r"[a-z]+", text)
        if self.text.endswith("\xad") or (
            broken and rest and (broken[1] + rest[0]).lower() in body.words
        ):
            self.text = self.text[:-1] + text
        else:
            self.text = join_lines(self.text, text)


def goes_on(paragraph: Paragraph, line: Line, body: Body, *, after_a_break: bool) -> bool:
    """Whether a line is more of this paragraph. A break is the end of a column or page."""
    last = paragraph.lines[-1]
    is_finished = paragraph.text.endswith(SENTENCE_END)
    if abs(line.size - last.size) > 0.6 or _begins_an_item(line, paragraph):
        return False
    if LEADERS.search(last.text):
        return False
    runs_on = line.text[0].islower() and not is_finished
    if after_a_break:
        stands_out = _stands_out(line, body) or paragraph.is_heading(body)
        return not is_finished and not stands_out and (runs_on or _is_full(paragraph, line))
    gap = line.box.top - last.box.bottom
    if gap > max(body.line_gap, 0.3) * line.size + 2:
        return runs_on and gap < line.size * 1.5
    if runs_on and _stands_out(line, body) == _stands_out(last, body):
        return True
    if paragraph.is_heading(body):
        is_broken = last.size > body.size * 1.25 or _is_full(paragraph, line)
        return line.is_bold == last.is_bold and _stands_out(line, body) and is_broken
    if _stands_out(line, body) and not _stands_out(last, body):
        is_numbered = MARKER.match(line.text)
        return not is_finished and not is_numbered and _is_full(paragraph, line)
    return runs_on or _is_full(paragraph, line)


def _stands_out(line: Line, body: Body) -> bool:
    is_bolder = line.is_bold and not body.is_bold and line.size >= body.size - 1
    return is_bolder or line.size > body.size * LARGER


def _begins_an_item(line: Line, paragraph: Paragraph) -> bool:
    """A number that only happens to begin a wrapped line does not."""
    mid_sentence = _is_full(paragraph, line) and not paragraph.text.endswith(SENTENCE_END)
    if article_at(line.text, mid_sentence=mid_sentence):
        return not mid_sentence or line.is_bold or len(line.spans) > 1 or len(line.text) < 10
    if line.is_bold and re.match(r"\d\d?\.[\d.]*[^\W\da-z]", line.text):
        return True  # A heading, with no space after its number.
    marker = MARKER.match(line.text)
    if not marker:
        return False
    is_figure = marker[0][0].isdigit() and line.text[marker.end() :].strip()[:1].islower()
    return not (is_figure and mid_sentence)


def _is_full(paragraph: Paragraph, line: Line) -> bool:
    """Whether the next line's first word would not have fitted on the paragraph's last."""
    last = paragraph.lines[-1].box
    letters = 2 if is_wide(line.text[0]) else len(line.text.split()[0]) + 2
    word = (line.box.right - line.box.left) * letters / len(line.text)
    is_long = last.right - last.left > line.size * 8
    return is_long and last.right + word + line.size > paragraph.margin

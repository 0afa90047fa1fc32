"""Splitting Markdown into passages, each under its headings."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from markdown_it import MarkdownIt

from data.imports.editions import Piece
from data.imports.files.documents.lines import ARTICLE, article_at, join_lines
from data.imports.files.documents.readers import Reading, html_to_markdown
from data.language.words import HAN

LONGEST = 1200

_ARTICLE_LEVELS = {"章": 7, "節": 8, "节": 8, "條": 9, "条": 9}  # Below any Markdown heading.
# A heading with nothing under it is kept as text if it reads like a rule.
_STATEMENT = re.compile(rf"[.!。！]$|(\S+ ){{4}}|[{HAN}\d]{{10}}")
_FINISHED = tuple("。：；！？")
_TAGS = (
    "a|abbr|b|big|blockquote|center|code|dd|del|details|div|dl|dt|em|font|h[1-6]|hr|i|iframe|img|ins"
    "|kbd|li|mark|ol|p|pre|s|section|small|span|strong|sub|summary|sup|table|tbody|td|th|thead|tr|u|ul"
)
_PARSER = MarkdownIt("commonmark").enable("table").disable(["inline", "code"])


@dataclass(frozen=True)
class _Block:
    text: str
    level: int = 0  # Above 0 for a heading.
    header: str = ""  # For a table's row.


def split(reading: Reading) -> list[Piece]:
    path: list[_Block] = []
    placed: list[tuple[tuple[_Block, ...], int | None, _Block]] = []
    blocks = [
        (number if reading.numbered else None, block)
        for number, markdown in enumerate(reading.pages, 1)
        for block in _blocks(markdown)
        if block.level or re.search(r"\w", block.text)
    ]
    for (page, block), (_, following) in pairwise([*blocks, (None, _Block("", level=1))]):
        if not block.level:
            placed.append((tuple(path), page, block))
            continue
        path = [*(above for above in path if above.level < block.level), block]
        if 0 < following.level <= block.level and _STATEMENT.search(block.text):
            placed.append((tuple(path[:-1]), page, _Block(block.text)))
    return [
        Piece(tuple(heading.text for heading in headings if heading.text), page, text)
        for (headings, page), section in groupby(placed, key=lambda entry: entry[:2])
        for text in _packed([block for _, _, block in section])
    ]


def _blocks(markdown: str, *, in_html: bool = False) -> Iterator[_Block]:
    lines = markdown.split("\n")
    tokens = _PARSER.parse(markdown)
    for i, token in enumerate(tokens):
        source = lines[slice(*token.map)] if token.map else []
        if token.type == "heading_open":
            text = re.sub(r"\{[#:][^{}]*\}|\*+", "", _tidy(tokens[i + 1].content))
            yield _Block(text.strip(), level=int(token.tag[1]))
        elif token.type == "table_open":
            header, _, *rows = (_tidy(line) for line in source)
            yield from (_Block(row, header=header) for row in rows or [""])
        elif token.type == "html_block" and not in_html:
            yield from _blocks(html_to_markdown(token.content), in_html=True)
        elif token.type in ("paragraph_open", "fence", "html_block"):
            yield from _paragraph(source)


def _paragraph(lines: list[str]) -> Iterator[_Block]:
    if lines[1:] and all(re.search(r"[^\s.](?: {2,}|\t)\S", line.strip()[3:]) for line in lines):
        # Columns that are lined up with spaces.
        header, *rows = (_tidy(re.sub(r" {2,}|\t+", " | ", line.strip())) for line in lines)
        if not any(map(ARTICLE.match, [header, *rows])):
            yield from (_Block(row, header=header) for row in rows)
            return
    text = ""
    for line in _tidy("\n".join(lines)).split("\n"):
        line = line.strip()
        if article := article_at(line, mid_sentence=bool(text) and not text.endswith(_FINISHED)):
            yield _Block(text)
            rest = article[3].strip(" \u3000：:*")
            is_title = len(rest) <= 20 and not re.search("[。，；,]", rest)
            title = f"{article[1]} {rest}".strip() if is_title else article[1]
            yield _Block(title, level=_ARTICLE_LEVELS[article[2]])
            # A short remainder may be the whole rule, so it stays as text too.
            text = rest if article[2] in "條条" or not is_title else ""
        elif not text:
            text = line
        elif text.endswith(_FINISHED):
            text += "\n" + line
        else:
            text = join_lines(text, line)
    yield _Block(text)


def _tidy(text: str) -> str:
    """Keep the words. Images, link targets, tags and padding only use up the passage."""
    target = r"\((?:[^()]|\([^()]*\)){0,2000}\)"
    text = re.sub(rf"!\[[^\[\]]*\]{target}", "", text)
    text = re.sub(rf"\[([^\[\]]*)\]{target}", r"\1", text)
    text = re.sub(r"<br\s*/?>", " ", text)
    text = re.sub(rf"(?i)</?(?:{_TAGS})(?:\s[^<>=]*=[^<>]*)?\s*/?>", "", text)
    return re.sub(r"[ \t\xa0]+", " ", html.unescape(text)).strip()


def _packed(blocks: list[_Block]) -> Iterator[str]:
    """Fill passages with whole blocks. A table's header goes wherever its rows go."""
    lines: list[str] = []
    size, header = 0, ""
    for block in blocks:
        for text in _cut(block.text, max(LONGEST - len(block.header) - 1, LONGEST // 2)):
            needs_header = block.header not in ("", header)
            if lines and size + len(text) + (len(block.header) if needs_header else 0) > LONGEST:
                yield "\n".join(lines)
                lines, size, needs_header = [], 0, bool(block.header)
            for line in (block.header, text) if needs_header else (text,):
                lines.append(line)
                size += len(line) + 1
            header = block.header
    if lines:
        yield "\n".join(lines)


def _cut(text: str, longest: int) -> Iterator[str]:
    """Cut an overlong block at a line's end, else a sentence's, else between words."""
    start = 0
    while len(text) - start > longest:
        window = text[start : start + longest]
        ends = (
            max(window.rfind(mark) for mark in marks) + 1
            for marks in (["\n"], [". ", "? ", "。", "；"], [" ", "，"])
        )
        end = next((end for end in ends if end > longest // 3), longest)
        yield window[:end].strip()
        start += end
    if rest := text[start:].strip():
        yield rest

"""Packing a document's blocks into passages, each under its headings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from data.documents.blocks import Block
from data.language.terms import without_radicals
from data.language.words import HAN

LONGEST = 1200
LONGEST_LABEL = 100
LONGEST_IN_BRIEF = 50

# A heading with nothing under it is kept as text if it reads like a rule.
_STATEMENT = re.compile(rf"[.!。！]$|(\S+ ){{4}}|[{HAN}\d]{{10}}")
# "9." or "9.1", but not "3.5 days".
_SECTION = re.compile(r"[*\s]*(\d\d?(?:\.\d\d?)*(?=\.)|\d\d?(?:\.\d\d?)+)\.?[*\s]*[^\W\da-z]")


@dataclass(frozen=True)
class Piece:
    """A passage of a document, before it is stored."""

    headings: tuple[str, ...]
    page: int | None
    text: str


def split(blocks: list[Block]) -> list[Piece]:
    blocks = [
        replace(block, text=without_radicals(block.text), header=without_radicals(block.header))
        for block in blocks
        if block.level or re.search(r"\w", block.text)
    ]
    blocks = list(_with_missed_headings(_with_one_title(blocks)))
    path: list[Block] = []
    placed: list[tuple[tuple[Block, ...], int | None, Block]] = []
    for block, following in pairwise([*_with_labels(blocks), Block("", level=1)]):
        if not block.level:
            placed.append((tuple(path), block.page, block))
            continue
        path = [*(above for above in path if above.level < block.level), block]
        is_empty = 0 < following.level <= block.level
        if is_empty and (block.is_guess or _STATEMENT.search(block.text)):
            placed.append((tuple(path[:-1]), block.page, Block(block.text)))
    return [
        Piece(tuple(heading.text for heading in headings if heading.text), page, text)
        for (headings, page), section in groupby(placed, key=lambda entry: entry[:2])
        for text in _packed([block for _, _, block in section])
    ]


def clipped(text: str) -> str:
    if len(text) <= LONGEST_IN_BRIEF:
        return text
    return re.sub(" [A-Za-z]*$", "", text[:LONGEST_IN_BRIEF]) + "…"


def _with_one_title(blocks: list[Block]) -> list[Block]:
    """A title that is printed again at the top of a page does not end the section there."""
    first, *others = [block for block in blocks if block.level] or [Block("")]
    if any(each.level <= first.level and each.text != first.text for each in others):
        return blocks
    return [b for b in blocks if b is first or not (b.level and b.text == first.text)]


def _with_missed_headings(blocks: list[Block]) -> Iterator[Block]:
    """After the heading "8. Warning", a paragraph that begins "9." opens a section of its own,
    though it is too long or too plain to look like a heading."""
    headed = {_number(block) for block in blocks if block.level}
    expected: dict[tuple[int, ...], int] = {}  # The next number at each depth, and its level.
    for block in blocks:
        number, level = _number(block), block.level
        if not level and number in expected and number not in headed:
            level = expected[number]
            lead = re.split(r"[:：。]|(?<!\d)\.\s", block.text.replace("*", ""))[0]
            yield Block(clipped(lead), level=level, page=block.page)
        if level:
            expected = {each: outer for each, outer in expected.items() if outer < level}
        if number:
            following = (*number[:-1], number[-1] + 1)
            if level:
                expected[following] = level
            else:
                expected.pop(following, None)  # It will be the next item of this list.
        yield block


def _number(block: Block) -> tuple[int, ...]:
    found = _SECTION.match(block.text)
    return tuple(map(int, found[1].split("."))) if found else ()


def _with_labels(blocks: list[Block]) -> list[Block]:
    """A short line just above a table says what it is of, so it becomes part of its header."""
    result: list[Block] = []
    for header, rows in groupby(blocks, key=lambda block: block.header):
        above = result[-1] if header and result else None
        if above and not above.level and not above.header and len(above.text) <= LONGEST_LABEL:
            header = f"{result.pop().text}\n{header}"
        result += [replace(row, header=header) for row in rows]
    return result


def _packed(blocks: list[Block]) -> Iterator[str]:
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

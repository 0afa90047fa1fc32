"""Lines of plain text: which are headings, and how wrapped ones join again."""

import re
from dataclasses import dataclass

from data.language.words import HAN

_NUMBER = r"[\d一二三四五六七八九十百零〇]+"
ARTICLE = re.compile(
    rf"\**(第\s*{_NUMBER}(?:\s*-\s*\d+)?\s*([章節节條条])(?:\s*之\s*{_NUMBER})?)\**(?=$|[\s（(：:【])(.*)"
)
_ARTICLE_AFTER_A_SENTENCE = re.compile(
    rf"(?<=[。！？])\s*(?=\**第\s*{_NUMBER}\s*[章條条]\**(?:$|[\s：:]|[（(【][^。，]*$))"
)
_WIDE = re.compile(f"[{HAN}\u3000-\u303f\uff00-\uffef\u2e80-\u2fdf]")
# What begins an item of a list, or a numbered section.
MARKER = re.compile(
    rf"(?:[•·●○■□▪◦※➢✓*–o-]|\(?(?:\d{{1,2}}|[A-Za-z]|[ivx]+)[.)]|\d{{1,2}}(?:\.\d{{1,2}})+\.?)(?=\s|$)"
    rf"|[•●■※]|(?:{_NUMBER}|[壹貳參肆伍陸柒捌玖拾]+)、|[（(]{_NUMBER}[）)]|第\s*{_NUMBER}\s*[章節條]$"
)
SENTENCE_END = tuple(".!?:。！？：；")
LONGEST_HEADING = 160  # A Chinese character counts as three.

# Ways to number a heading, from the outermost in.
_NUMBERINGS = (
    rf"(?i:part|chapter|appendix)\s|第\s*{_NUMBER}\s*章|[壹貳參肆伍陸柒捌玖拾]+、",
    rf"(?i:section)\s|第\s*{_NUMBER}\s*[節节]",
    rf"(?i:article)\s|第\s*{_NUMBER}\s*[條条]",
    rf"{_NUMBER}、",
    rf"[（(]{_NUMBER}[）)]",
    r"\d+(?:\s|\.(?!\d))",
    r"\d+\.\d+(?!\.?\d)",
    r"\d+\.\d+\.\d",
)


@dataclass(frozen=True, kw_only=True)
class Style:
    """How a heading is set."""

    size: float
    is_bold: bool
    text: str


def is_wide(character: str) -> bool:
    return bool(_WIDE.match(character))


def could_be_heading(text: str, *, is_large: bool) -> bool:
    """Unless it is large, a whole sentence in bold is a warning and not a heading."""
    length = len(text) + 2 * len(_WIDE.findall(text))
    is_sentence = text.endswith(tuple(".。,，;；!！")) and not (is_large and length < 60)
    has_words = any(map(str.isalpha, text)) and not text.startswith("•")
    return has_words and length <= LONGEST_HEADING and not is_sentence


def heading_text(text: str) -> str:
    """Without the spaces that spread a short Chinese heading out, as in 總 則."""
    return re.sub(rf"(?<![^\s])([{HAN}]) (?=[{HAN}](?: |$))", r"\1", text).rstrip(":： ")


def heading_levels(headings: list[Style]) -> list[int]:
    """Larger type is further out, then bold, and then the way in which they are numbered."""
    looks = [(-heading.size, not heading.is_bold) for heading in headings]
    depths = [
        next((i for i, way in enumerate(_NUMBERINGS) if re.match(way, heading.text)), None)
        for heading in headings
    ]
    deepest: dict[tuple[float, bool], int] = {}
    for look, depth in zip(looks, depths, strict=True):
        deepest[look] = max(deepest.get(look, 0), depth or 0)
    ranks = []
    for heading, look, depth in zip(headings, looks, depths, strict=True):
        if depth is None:
            depth = -1 if heading.text.isupper() and len(heading.text) > 5 else deepest[look]
        ranks.append((look, depth))
    order = sorted(set(ranks))
    return [order.index(rank) + 1 for rank in ranks]


def article_at(line: str, *, mid_sentence: bool) -> re.Match[str] | None:
    """The article that a line begins, and not one that it only refers to."""
    start = re.match(
        rf"(第\s*{_NUMBER}\s*[條条])(\s*(?:規定|规定|所[定稱]|第|[之及至或與的、]))?", line
    )
    if start and start[2] and mid_sentence and "之" not in start[2]:
        return None
    if start and not start[2] and not mid_sentence and not ARTICLE.match(line):
        line = f"{start[1]} {line[start.end() :]}"
    return ARTICLE.match(line)


def parted_at_articles(line: str) -> list[str]:
    """An article begins in the middle of a line if the break before it was deleted."""
    parts: list[str] = []
    for part in _ARTICLE_AFTER_A_SENTENCE.split(line):
        is_a_reference = parts and not article_at(part, mid_sentence=True)
        parts.append(parts.pop() + part if is_a_reference else part)
    return parts


def join_lines(first: str, second: str) -> str:
    if not first or is_wide(first[-1]) or is_wide(second[:1]) or re.search(r"\w-$", first[-2:]):
        return first + second
    return f"{first} {second}"

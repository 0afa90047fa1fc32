"""Lines of plain text: which are headings of articles, and how wrapped ones join again."""

import re

from data.language.words import HAN

_NUMBER = r"[\d一二三四五六七八九十百零〇]+"
ARTICLE = re.compile(
    rf"\**(第\s*{_NUMBER}(?:\s*-\s*\d+)?\s*([章節节條条])(?:\s*之\s*{_NUMBER})?)\**(?=$|[\s（(：:【])(.*)"
)
_WIDE = re.compile(f"[{HAN}\u3000-\u303f\uff00-\uffef]")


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


def join_lines(first: str, second: str) -> str:
    if _WIDE.match(first[-1:]) or _WIDE.match(second[:1]) or re.search(r"\w-$", first[-2:]):
        return first + second
    return f"{first} {second}"

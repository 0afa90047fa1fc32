"""Lines of plain text: which are headings of articles, and how wrapped ones join again."""

import re

from data.words import HAN

_NUMBER = r"[\d一二三四五六七八九十百零〇]+"
ARTICLE = re.compile(
    rf"\**(第\s*{_NUMBER}(?:\s*-\s*\d+)?\s*([章節节條条])(?:\s*之\s*{_NUMBER})?)\**(?=$|[\s（(：:【])(.*)"
)
_WIDE = re.compile(f"[{HAN}\u3000-\u303f\uff00-\uffef]")


def join_lines(first: str, second: str) -> str:
    if _WIDE.match(first[-1:]) or _WIDE.match(second[:1]) or re.search(r"\w-$", first[-2:]):
        return first + second
    return f"{first} {second}"

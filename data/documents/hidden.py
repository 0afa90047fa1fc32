"""What a web page holds but does not show. It is often a note that is not meant for employees."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from bs4 import BeautifulSoup, Tag
from soupsieve import SelectorSyntaxError

from data.language.words import Text

LEFT_OUT = Text("hidden text was left out, and will not be quoted to anyone.")

_SETTING = re.compile(r"(?<![\w-])(display|visibility)\s*:\s*([\w-]+)", re.IGNORECASE)
# Comments, and rules that hold only in print or at some width.
_NOT_A_PLAIN_RULE = re.compile(r"<!--|-->|/\*.*?\*/|@[^{};]*(;|\{([^{}]|\{[^{}]*\})*\})", re.DOTALL)


def remove(page: BeautifulSoup) -> bool:
    """Says whether any words went. What a reader can open, such as a tab, stays."""
    settings: dict[int, dict[str, str]] = defaultdict(dict)  # By `id`, as equal tags hash alike.
    for tag, style in _styles(page):
        settings[id(tag)].update(_SETTING.findall(style.lower()))
    opened = {button["aria-controls"] for button in page.select("[aria-controls]")}
    words = ""
    for tag in page.select(":not(html, body, [role=tabpanel])") if settings else []:
        if {"none", "hidden"} & {*settings[id(tag)].values()} and tag.get("id") not in opened:
            words += tag.extract().get_text(strip=True)
    return bool(words)


def _styles(page: BeautifulSoup) -> Iterator[tuple[Tag, str]]:
    """What is said of each tag, with what counts most last."""
    for tag in page.select("[hidden]:not([hidden=until-found])"):
        yield tag, "display: none"
    sheets = "".join(sheet.get_text() for sheet in page.select("style:not([media=print])"))
    rules = [
        (selector, style)
        for rule in _NOT_A_PLAIN_RULE.sub("", sheets).split("}")
        if _SETTING.search(style := rule.partition("{")[2])
        for selector in rule.partition("{")[0].split(",")
    ]
    for selector, style in sorted(rules, key=lambda rule: (rule[0].count("#"), rule[0].count("."))):
        with suppress(SelectorSyntaxError, NotImplementedError):
            yield from ((tag, style) for tag in page.select(selector))
    for tag in page.select("[style]"):
        yield tag, str(tag["style"])

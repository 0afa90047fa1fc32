"""What a web page holds but does not show. It is often a note that is not meant for employees."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from bs4 import BeautifulSoup, Tag
from soupsieve import SelectorSyntaxError

from data.language.words import Text

LEFT_OUT = Text("hidden text was left out, and will not be quoted to anyone.")

_SETTING = re.compile(
    r"(?i)(?<![\w-])(display|visibility|mso-hide)\s*:\s*([\w-]+)\s*(?P<important>!\s*important)?"
)
_HIDING = {"none", "hidden", "collapse", "all"}  # The last is Word's, in a page that it saved.
_COMMENT = re.compile(r"<!--|-->|/\*.*?\*/", re.DOTALL)
_ON_EVERY_SCREEN = re.compile(r"@layer|@media(.*,)?\s*(only )?(screen|all|not print|)\s*(,|$)")
_ONLY_IN_PRINT = re.compile(r"@media\s*(only )?print[^,]*$")
_ONCE_OPENED = re.compile(r":(target|checked)\b")
# A plain link opens nothing: it may be left over in the contents, after its section was hidden.
_TOGGLES = "[data-toggle], [data-bs-toggle], [data-target], [data-bs-target], [aria-expanded]"
_PANELS = "[role=tabpanel], button:is([class*=accordion], [class*=collapsible]) + *"


def remove(page: BeautifulSoup) -> bool:
    """Says whether any words went. What a reader can open, or sees on some screen, stays."""
    settings: dict[int, dict[str, str]] = defaultdict(dict)  # By `id`, as equal tags hash alike.
    stated = [(tag, each) for tag, style in _styles(page) for each in _SETTING.finditer(style)]
    for tag, setting in sorted(stated, key=lambda each: bool(each[1]["important"])):
        settings[id(tag)][setting[1].lower()] = setting[2].lower()
    can_be_opened = {id(tag) for tag in _panels(page)}
    words = ""
    for tag in page.select(":not(html, body)") if settings else []:
        if _HIDING & {*settings[id(tag)].values()} and id(tag) not in can_be_opened:
            words += tag.extract().get_text(strip=True)
    return bool(words)


def _panels(page: BeautifulSoup) -> list[Tag]:
    """The tabs, and the parts of accordions, that a reader can open."""
    buttons = page.select("[aria-controls]")
    ids = {name for button in buttons for name in str(button["aria-controls"]).split()}
    targets = {
        str(toggle.get("data-target") or toggle.get("data-bs-target") or toggle.get("href", ""))
        for toggle in page.select(_TOGGLES)
    }
    ids |= {target.removeprefix("#") for target in targets}
    by_class = [tag for each in targets if each.startswith(".") for tag in _select(page, each)]
    return page.select(_PANELS) + by_class + [t for t in page.select("[id]") if t["id"] in ids]


def _styles(page: BeautifulSoup) -> Iterator[tuple[Tag, str]]:
    """What is said of each tag, with what counts most last."""
    for tag in page.select("[hidden]:not([hidden=until-found])"):
        yield tag, "display: none"
    rules = [rule for sheet in page.select("style") for rule in _rules(sheet)]
    for selector, style in sorted(rules, key=lambda rule: (rule[0].count("#"), rule[0].count("."))):
        yield from ((tag, style) for tag in _select(page, selector))
    for tag in page.select("[style]"):
        yield tag, str(tag["style"])


def _rules(sheet: Tag) -> Iterator[tuple[str, str]]:
    """Each selector and its style. One that holds only at times may show text, but not hide it."""
    within = [f"@media {sheet.get('media', '')}"]
    parts = re.split("([{}])", _COMMENT.sub("", sheet.get_text()) + "}")
    for text, brace in zip(parts[::2], parts[1::2], strict=False):
        if brace == "{":
            within.append(text.rpartition(";")[2].strip())
            continue
        selectors = within.pop() if within[1:] else ""
        values = {value for _, value, _ in _SETTING.findall(text.lower())}
        if not values or any(_ONLY_IN_PRINT.match(each.lower()) for each in within):
            continue
        if not values & _HIDING:
            yield from ((each, text) for each in _ONCE_OPENED.sub("", selectors).split(","))
        elif all(_ON_EVERY_SCREEN.match(each.lower()) for each in within):
            yield from ((each, text) for each in selectors.split(","))


def _select(page: BeautifulSoup, selector: str) -> list[Tag]:
    with suppress(SelectorSyntaxError, NotImplementedError):
        return page.select(selector)
    return []

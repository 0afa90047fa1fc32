"""Each kind of handbook file, as pages of Markdown."""

import html
import re
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

from data.imports.files.guards import MB, read_text
from data.language.words import Refusal

LARGEST, LARGEST_UNPACKED = 50 * MB, 200 * MB
SUFFIXES = (".md", ".markdown", ".txt", ".html", ".htm", ".docx", ".pdf")

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)


@dataclass(frozen=True)
class Reading:
    pages: list[str]
    numbered: bool = False  # Whether the pages are real ones, to be cited.
    details: dict[str, Any] = field(default_factory=dict)  # Front matter.


def read(path: Path) -> Reading:
    suffix = path.suffix.lower()
    if suffix == ".pdf":
        from data.imports.files.documents.pdf import read_pages

        return Reading(read_pages(path, LARGEST_UNPACKED), numbered=True)
    if suffix == ".docx":
        return _word(path)
    text = re.sub(r"\r\n?", "\n", read_text(path)[0]).replace("\xa0", " ")
    return _html(text) if suffix in (".html", ".htm") else _markdown(text)


def html_to_markdown(markup: str) -> str:
    return _html(markup).pages[0]


def _markdown(text: str) -> Reading:
    details: dict[str, Any] = {}
    if front := _FRONT_MATTER.match(text):
        loaded = None
        with suppress(yaml.YAMLError):
            loaded = yaml.load(front[1], yaml.BaseLoader)
        if not isinstance(loaded, dict):
            # Hand-written front matter is often not quite YAML. A scope must not be lost with it.
            entries = re.findall(r"^ *(\w+) *[:：](.*(?:\n *-.*)*)", front[1], re.MULTILINE)
            loaded = {key: value.strip() for key, value in entries}
        if loaded:
            details, text = {str(k).lower(): v for k, v in loaded.items()}, text[front.end() :]
    text = re.sub(r"<!--.*?(?:-->|\Z)", "", text, flags=re.DOTALL)
    text = re.sub(r"\{%-?\s*comment\b.*?(?:endcomment\s*-?%\}|\Z)", "", text, flags=re.DOTALL)
    return Reading([re.sub(r"\{%[^{}]*%\}|\{\{[^{}]*\}\}", _tag_text, text)], details=details)


def _tag_text(tag: re.Match[str]) -> str:
    """A template tag's quoted words, such as a channel's name or a callout; never a path."""
    if branch := re.fullmatch(r"\{%-?\s*((?:if|elsif|elif|else|unless)\b.*?)\s*-?%\}", tag[0]):
        return f" ({branch[1]}) "
    quoted = re.findall(r'"([^"]*)"', tag[0])
    return " ".join(
        html.unescape(words) for words in quoted if not re.search(r"\w/|/\w|\.\w", words)
    )


def _html(markup: str) -> Reading:
    soup = BeautifulSoup(markup, "lxml")
    details = {"title": soup.title.get_text(strip=True)} if soup.title else {}
    for tag in soup(["head", "title", "script", "style", "nav", "template", "noscript"]):
        tag.decompose()
    for table in soup("table"):
        _unmerge(table)
    converter = MarkdownConverter(
        heading_style="ATX",
        strip=["a", "img"],
        table_infer_header=True,
        sup_symbol="^",
        escape_asterisks=False,
        escape_underscores=False,
    )
    return Reading([converter.convert_soup(soup)], details=details)


def _unmerge(table: Tag) -> None:
    """Repeat a cell in each row that it spans, so that every row reads on its own."""
    below: dict[tuple[int, int], Tag] = {}  # By row and column.
    for at, row in enumerate(r for r in table("tr") if r.find_parent("table") is table):
        cells, column = row(["td", "th"], recursive=False)[::-1], 0
        while cells or (at, column) in below:
            cell = copy(below.pop((at, column))) if (at, column) in below else cells.pop()
            row.append(cell)
            for more in range(1, _span(cell.attrs.pop("rowspan", 1))):
                below[at + more, column] = cell
            column += _span(cell.get("colspan"))


def _span(value: object) -> int:
    return min(int(str(value)), 100) or 1 if str(value).isdecimal() else 1


def _word(path: Path) -> Reading:
    import mammoth

    try:
        with path.open("rb") as file:
            converted = mammoth.convert_to_html(
                file, style_map="p[style-name='Title'] => h1:fresh", convert_image=lambda _: []
            )
    except Exception:  # A damaged file fails in whichever part of the parser meets the damage.
        raise Refusal("{name} is encrypted or damaged, and was skipped.", name=path.name) from None
    return _html(converted.value)

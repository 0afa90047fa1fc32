"""Each kind of handbook file, as pages of Markdown."""

import html
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from bs4 import BeautifulSoup
from markdownify import MarkdownConverter

from data.files import MB, read_text
from data.words import Refusal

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
        from data.handbook.pdf import read_pages

        return Reading(read_pages(path, LARGEST_UNPACKED), numbered=True)
    if suffix == ".docx":
        return _word(path)
    text = re.sub(r"\r\n?", "\n", read_text(path)[0])
    return _html(text) if suffix in (".html", ".htm") else _markdown(text)


def html_to_markdown(markup: str) -> str:
    return _html(markup).pages[0]


def _markdown(text: str) -> Reading:
    details: dict[str, Any] = {}
    if front := _FRONT_MATTER.match(text):
        try:
            loaded = yaml.load(front[1], yaml.BaseLoader)
        except yaml.YAMLError:
            # Hand-written titles often have a bare colon. A scope must not be lost with them.
            loaded = dict(re.findall(r"^(\w+):[ \t]*(.*?)[ \t]*$", front[1], re.MULTILINE))
        if isinstance(loaded, dict):
            details, text = {str(k).lower(): v for k, v in loaded.items()}, text[front.end() :]
    text = re.sub(r"<!--.*?(?:-->|\Z)", "", text, flags=re.DOTALL)
    text = re.sub(r"\{%-?\s*comment\b.*?(?:endcomment\s*-?%\}|\Z)", "", text, flags=re.DOTALL)
    return Reading([re.sub(r"\{%[^{}]*%\}|\{\{[^{}]*\}\}", _tag_text, text)], details=details)


def _tag_text(tag: re.Match[str]) -> str:
    """A template tag's quoted words, such as a channel's name or a callout; never a path."""
    quoted = re.findall(r'"([^"]*)"', tag[0])
    return " ".join(
        html.unescape(words) for words in quoted if not re.search(r"\w/|/\w|\.\w", words)
    )


def _html(markup: str) -> Reading:
    soup = BeautifulSoup(markup, "html.parser")
    details = {"title": soup.title.get_text(strip=True)} if soup.title else {}
    for tag in soup(["head", "title", "script", "style", "nav", "template", "noscript"]):
        tag.decompose()
    converter = MarkdownConverter(
        heading_style="ATX",
        strip=["a", "img"],
        table_infer_header=True,
        escape_asterisks=False,
        escape_underscores=False,
    )
    return Reading([converter.convert_soup(soup)], details=details)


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

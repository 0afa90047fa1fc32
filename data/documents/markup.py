"""Markdown, plain text and HTML, as blocks."""

import html
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from typing import Any

import yaml
from bs4 import BeautifulSoup, Tag
from bs4.formatter import HTMLFormatter
from markdown_it import MarkdownIt
from markdownify import MarkdownConverter

from data.documents import blocks, hidden
from data.documents.blocks import Block, Reading
from data.documents.lines import ARTICLE

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_TAGS = (
    "a|abbr|aside|b|big|blockquote|center|code|dd|del|details|div|dl|dt|em|font|h[1-6]|hr|i|iframe|img|ins"
    "|kbd|li|mark|ol|p|pre|s|section|small|span|strong|sub|summary|sup|table|tbody|td|th|thead|tr|u|ul"
)
_CODE = re.compile(r"(?ms)^ *(`{3,}+|~{3,}+)[^`\n]*\n.*?^ *\1|(?<!`)(`++)[^`\n]+\2")
_UNCLOSED = re.compile(r"(?is)<(p|span)\b(?:(?!</?\1\b).)*+(?!</)")
_PARSER = MarkdownIt("commonmark").enable("table").disable(["inline", "code"])
# With no <body> tag, the parser leaves a page's <main> in its <head>.
_NOT_CONTENT = (
    "head > :not(main, header, section, article), "
    "title, script, style, nav, template, noscript, [role=navigation]"
)
_WORD_MARKUP = ".msoDel, .msocomanchor, [style*='mso-element:comment']"  # In a page that it saved.
_CONFLUENCE_FURNITURE = (
    "#breadcrumb-section, #breadcrumbs, #title-heading, .page-metadata, #footer, .toc-macro, "
    "#likes-and-labels-container, #comments-section, .plugin_pagetree, .childpages-macro, "
    ".pageSection:has(#attachments), .pageSection:has(#comments), .expand-control-icon"
)


def read_markdown(text: str) -> Reading:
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
    warnings = []
    if re.search(r"(?i)hidden|(display|visibility|mso-hide)\s*:", text):
        page = _as_a_page(text)
        if hidden.remove(page):
            text, warnings = page.decode(formatter=HTMLFormatter()), [hidden.LEFT_OUT]
    text = re.sub(r"<!--.*?(?:-->|\Z)", "", text, flags=re.DOTALL)
    text = re.sub(r"\{%-?\s*comment\b.*?(?:endcomment\s*-?%\}|\Z)", "", text, flags=re.DOTALL)
    text = re.sub(r"\{%[^{}]*%\}|\{\{[^{}]*\}\}", _tag_text, text)
    return Reading(blocks=list(_blocks(text)), details=details, warnings=warnings)


def _as_a_page(markdown: str) -> BeautifulSoup:
    # Markdown's own angle brackets, as around an address or in code, are not tags.
    text = _CODE.sub(lambda code: code[0].replace("<", "&lt;"), markdown)
    text = re.sub(rf"(?i)<(?!!--|/?(?:{_TAGS}|style)[\s>])", "&lt;", text)
    return BeautifulSoup(_UNCLOSED.sub(_closed, text), "html.parser")


def _closed(unclosed: re.Match[str]) -> str:
    """A tag that is left open ends with its paragraph, and does not take the rest of the file."""
    end = r"(?=\n[ \t]*\n)" if unclosed[1].lower() == "span" else r"(?=\n[ \t]*\n)|\Z"
    return re.sub(end, f"</{unclosed[1]}>", unclosed[0], count=1)


def _tag_text(tag: re.Match[str]) -> str:
    """A template tag's quoted words, such as a channel's name or a callout; never a path."""
    if branch := re.fullmatch(r"\{%-?\s*((?:if|elsif|elif|else|unless)\b.*?)\s*-?%\}", tag[0]):
        return f" ({branch[1]}) "
    quoted = re.findall(r'"([^"]*)"', tag[0])
    return " ".join(
        html.unescape(words) for words in quoted if not re.search(r"\w/|/\w|\.\w", words)
    )


def read_html(markup: str) -> Reading:
    soup = BeautifulSoup(markup, "lxml")
    title = soup.title.get_text(strip=True) if soup.title else ""
    if soup.select_one("#breadcrumb-section, .page-metadata") and soup.select_one("#main-content"):
        title = title.split(" : ", 1)[-1]  # Confluence puts the space's name first.
        for tag in soup.select(_CONFLUENCE_FURNITURE):
            tag.extract()
    warnings = [hidden.LEFT_OUT] if hidden.remove(soup) else []
    found = list(_blocks(_to_markdown(soup)))
    return Reading(blocks=found, details={"title": title}, warnings=warnings)


def _to_markdown(soup: BeautifulSoup) -> str:
    for tag in soup.select(f"{_NOT_CONTENT}, {_WORD_MARKUP}"):
        tag.extract()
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
    return converter.convert_soup(soup)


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
        row.smooth()  # The line breaks that were between its cells would split the row.


def _span(value: object) -> int:
    return min(int(str(value)), 100) or 1 if str(value).isdecimal() else 1


def _blocks(markdown: str, *, in_html: bool = False) -> Iterator[Block]:
    lines = re.split(r"\r\n?|\n", markdown)  # As the parser counts them.
    tokens = _PARSER.parse(markdown)
    for i, token in enumerate(tokens):
        source = lines[slice(*token.map)] if token.map else []
        if token.type == "heading_open":
            text = re.sub(r"\{[#:][^{}]*\}|\*+", "", _tidy(tokens[i + 1].content))
            yield Block(text.strip(), level=int(token.tag[1]))
        elif token.type == "table_open":
            header, _, *rows = (_tidy(line) for line in source)
            yield from blocks.rows([header, *rows])
        elif token.type == "html_block" and not in_html:
            yield from _blocks(_to_markdown(BeautifulSoup(token.content, "lxml")), in_html=True)
        elif token.type in ("paragraph_open", "fence", "html_block"):
            yield from _paragraph(source)


def _paragraph(lines: list[str]) -> Iterable[Block]:
    if lines[1:] and all(re.search(r"[^\s.](?: {2,}|\t)\S", line.strip()[3:]) for line in lines):
        # Columns that are lined up with spaces.
        rows = [_tidy(re.sub(r" {2,}|\t+", " | ", line.strip())) for line in lines]
        if not any(map(ARTICLE.match, rows)):
            return blocks.rows(rows)
    return blocks.paragraph(_tidy("\n".join(lines)).split("\n"))


def _tidy(text: str) -> str:
    """Keep the words. Images, link targets, tags and padding only use up the passage."""
    target = r"\((?:[^()]|\([^()]*\)){0,2000}\)"
    text = re.sub(rf"!\[[^\[\]]*\]{target}", "", text)
    text = re.sub(rf"\[([^\[\]]*)\]{target}", r"\1", text)
    text = re.sub(r"<br\s*/?>", " ", text)
    text = re.sub(rf"(?i)</?(?:{_TAGS})(?:\s[^<>=]*=[^<>]*)?\s*/?>", "", text)
    return re.sub(r"[ \t\xa0]+", " ", html.unescape(text)).strip()

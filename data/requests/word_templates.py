"""A Word file with {{placeholders}}. Filling one only ever replaces text, and in one pass."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from data.guards import MB, check_unpacked

LARGEST, LARGEST_UNPACKED = 2 * MB, 10 * MB

Document = Any  # Of python-docx, which is too slow to import at every start.

_PLACEHOLDER = re.compile(r"[{｛]{2}([^{}｛｝\n]{1,80})[}｝]{2}")
_NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")
_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_SPACES = "{http://www.w3.org/XML/1998/namespace}space"


def opened(content: bytes) -> Document:
    """The library refuses a file that may have macros."""
    import docx

    entries = zipfile.ZipFile(io.BytesIO(content)).infolist()
    check_unpacked("template", sum(entry.file_size for entry in entries), LARGEST_UNPACKED)
    return docx.Document(io.BytesIO(content))


def new(title: str, *paragraphs: str) -> Document:
    import docx
    from docx.shared import Mm

    document = docx.Document()
    document.sections[0].page_width, document.sections[0].page_height = Mm(210), Mm(297)
    document.add_heading(title, level=0)
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    return document


def saved(document: Document) -> bytes:
    about = document.core_properties
    about.title = about.subject = about.author = about.comments = ""
    document.save(file := io.BytesIO())
    return file.getvalue()


def lines(document: Document) -> list[str]:
    return [text for runs in _paragraphs(document) if (text := _text(runs)).strip()]


@lru_cache(maxsize=4)
def lines_in(content: bytes) -> list[str]:
    return lines(opened(content))


def has_leftovers(content: bytes) -> bool:
    """Comments or tracked deletions, which may be from someone else's letter."""
    marks = [f"{_W}{name}" for name in ("commentReference", "delText", "moveFrom")]
    return any(True for root in _roots(opened(content)) for _ in root.iter(*marks))


def placeholders(text: str) -> list[str]:
    return list(dict.fromkeys(_PLACEHOLDER.findall(text)))


def filled(text: str, values: Mapping[str, str]) -> str:
    return _PLACEHOLDER.sub(lambda found: values[found[1]], text)


def fill(document: Document, values: Mapping[str, str]) -> None:
    """Word splits a placeholder into runs as it pleases. Its value takes the first one's look."""
    for runs in _paragraphs(document):
        # From the end, so that the places of the earlier ones hold.
        for found in reversed(list(_PLACEHOLDER.finditer(_text(runs)))):
            _replace(runs, *found.span(), value=_NOT_IN_XML.sub(" ", values[found[1]]))


def _replace(runs: Sequence[Any], start: int, end: int, *, value: str) -> None:
    at = 0
    for run in runs:
        text = run.text or ""
        if at < end and start < at + len(text):
            run.text = text[: max(start - at, 0)] + value + text[end - at :]
            run.set(_SPACES, "preserve")
            value = ""
        at += len(text)


def _paragraphs(document: Document) -> list[list[Any]]:
    """Each as its pieces of text. Those in tables, text boxes, headers and footers too."""
    found = defaultdict(list)
    for root in _roots(document):
        for text in root.iter(f"{_W}t"):
            found[next(text.iterancestors(f"{_W}p"), None)].append(text)
    return list(found.values())


def _roots(document: Document) -> list[Any]:
    return [part.element for part in document.part.package.iter_parts() if hasattr(part, "element")]


def _text(runs: Sequence[Any]) -> str:
    return "".join(run.text or "" for run in runs)

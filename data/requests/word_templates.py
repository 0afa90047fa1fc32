"""A Word file with {{placeholders}}. Filling one only ever replaces text, and in one pass."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from data.guards import MB, check_unpacked
from data.language.words import Refusal

if TYPE_CHECKING:
    from docx.document import Document

LARGEST, LARGEST_UNPACKED = 2 * MB, 10 * MB

_PLACEHOLDER = re.compile(r"[{｛]{2}([^{}｛｝]{1,80})[}｝]{2}")
_NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")
_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_KEEP_SPACES = "{http://www.w3.org/XML/1998/namespace}space"
# What Word would run or fetch when the letter is opened.
_ACTIVE_PART = re.compile("/(vbaProject|oleObject|control|package|aFChunk|subDocument|frame)$")
_ACTIVE_FIELD = re.compile(r"(?i)\b(DDE(AUTO)?|INCLUDE(TEXT|PICTURE)|MACROBUTTON)\b")


def opened(name: str, content: bytes) -> "Document":
    import docx

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(entry.file_size for entry in archive.infolist())
        check_unpacked(name, unpacked, LARGEST_UNPACKED)
        return docx.Document(io.BytesIO(content))
    except Refusal:
        raise
    except Exception:  # A damaged file can raise almost anything.
        raise Refusal("{name} is not a Word file that I can read.", name=name) from None


def new(title: str, paragraphs: Iterable[str]) -> "Document":
    import docx
    from docx.shared import Mm

    document = docx.Document()
    page = document.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    document.core_properties.author = document.core_properties.comments = ""
    document.add_heading(title, level=0)
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    return document


def saved(document: "Document") -> bytes:
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def lines(document: "Document") -> list[str]:
    return [text for runs in _paragraphs(document) if (text := _text(runs)).strip()]


def placeholders(document: "Document") -> list[str]:
    return list(dict.fromkeys(x for line in lines(document) for x in _PLACEHOLDER.findall(line)))


def is_active(document: "Document") -> bool:
    """Whether it has a macro, an embedded object, or a field that brings something in."""
    for part in document.part.package.iter_parts():
        if any(_ACTIVE_PART.search(link.reltype) for link in part.rels.values()):
            return True
    for root in _roots(document):
        codes = ["".join(each.text or "" for each in root.iter(f"{_W}instrText"))]
        codes += [each.get(f"{_W}instr", "") for each in root.iter(f"{_W}fldSimple")]
        outside_quotes = re.sub(r'"[^"]*"', " ", " ".join(codes))
        if _ACTIVE_FIELD.search(outside_quotes):
            return True
    return False


def fill(document: "Document", values: Mapping[str, str]) -> None:
    """Word splits a placeholder into runs as it pleases. Its value takes the first one's look."""
    for runs in _paragraphs(document):
        # From the end, so that the places of the earlier ones hold.
        for found in reversed(list(_PLACEHOLDER.finditer(_text(runs)))):
            if found[1] in values:
                _replace(runs, *found.span(), value=_NOT_IN_XML.sub(" ", values[found[1]]))


def _replace(runs: Sequence[Any], start: int, end: int, *, value: str) -> None:
    at = 0
    for run in runs:
        text = run.text or ""
        if at < end and start < at + len(text):
            run.text = text[: max(start - at, 0)] + value + text[end - at :]
            run.set(_KEEP_SPACES, "preserve")
            value = ""
        at += len(text)


def _roots(document: "Document") -> list[Any]:
    """The body, and the headers and footers."""
    return [x.element for x in document.part.package.iter_parts() if hasattr(x, "element")]


def _paragraphs(document: "Document") -> list[list[Any]]:
    """Each as its pieces of text. Those in tables and text boxes too."""
    found = defaultdict(list)
    for root in _roots(document):
        for text in root.iter(f"{_W}t"):
            found[next(text.iterancestors(f"{_W}p"), None)].append(text)
    return list(found.values())


def _text(runs: Sequence[Any]) -> str:
    return "".join(run.text or "" for run in runs)

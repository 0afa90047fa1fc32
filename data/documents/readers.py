"""Each kind of handbook file, and its reader."""

import re
from collections.abc import Callable
from pathlib import Path

from data.documents import markup
from data.documents.blocks import Reading
from data.guards import MB, read_text
from data.language.words import Refusal

LARGEST, LARGEST_UNPACKED = 50 * MB, 200 * MB
SUFFIXES = (".md", ".markdown", ".txt", ".html", ".htm", ".docx", ".pdf")


def read(path: Path, on_page: Callable[[int, int], None]) -> Reading:
    """`on_page` is told how many of a PDF's pages are done, and how many there are."""
    try:
        return _read(path, on_page)
    except (Refusal, MemoryError, SystemError):  # The last is how Python fails to make a call.
        raise
    except Exception:  # A damaged file fails in whichever part of a parser meets the damage.
        raise Refusal("{name} is encrypted or damaged, and was skipped.", name=path.name) from None


def _read(path: Path, on_page: Callable[[int, int], None]) -> Reading:
    suffix = path.suffix.lower()
    if suffix == ".pdf":
        from data.documents.pdf import reading

        return reading.read(path, LARGEST_UNPACKED, on_page)
    if suffix == ".docx":
        from data.documents import word

        return word.read(path)
    text = re.sub(r"\r\n?", "\n", read_text(path)[0]).replace("\xa0", " ")
    return markup.read_html(text) if suffix in (".html", ".htm") else markup.read_markdown(text)

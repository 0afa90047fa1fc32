"""Each kind of handbook file, and its reader."""

import logging
import re
from collections.abc import Callable
from pathlib import Path

from data.documents import markup
from data.documents.blocks import Reading
from data.guards import MB, check_length, read_text
from data.language.words import Refusal

log = logging.getLogger("hrbot")

LARGEST, LARGEST_UNPACKED = 50 * MB, 200 * MB
SUFFIXES = (".md", ".markdown", ".txt", ".html", ".htm", ".docx", ".pdf")
LARGEST_FETCHED_TEXT = 5 * MB

_MEDIA_TYPES = {
    "application/pdf": ".pdf",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
}


def suffix_of(name: str, media_type: str) -> str | None:
    """For a file that is fetched, whose name may have none. None if it cannot be read."""
    named = Path(name).suffix.lower()
    return _MEDIA_TYPES.get(media_type) or (named if named in SUFFIXES else None)


def check_text(name: str, content: bytes) -> None:
    check_length(name, len(content), LARGEST_FETCHED_TEXT)


def read(path: Path, on_page: Callable[[int, int], None]) -> Reading:
    """`on_page` is told how many of a PDF's pages are done, and how many there are."""
    suffix = path.suffix.lower()
    try:
        if suffix == ".pdf":
            from data.documents.pdf import reading

            return reading.read(path, LARGEST_UNPACKED, on_page)
        if suffix == ".docx":
            from data.documents import word

            return word.read(path)
        text = re.sub(r"\r\n?", "\n", read_text(path)[0]).replace("\xa0", " ")
        return markup.read_html(text) if suffix in (".html", ".htm") else markup.read_markdown(text)
    except (Refusal, MemoryError, SystemError):  # The last is how Python fails to make a call.
        raise
    except Exception:  # A damaged file fails in whichever part of a parser meets the damage.
        log.exception("document not read")  # It may be a fault of ours instead.
        raise Refusal("{name} is encrypted or damaged, and was skipped.", name=path.name) from None

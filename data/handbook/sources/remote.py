"""What an adapter yields and does."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from data.http import Failure
from data.language.words import Text

MOST_PAGES = 1000  # With folders. It is as many as HR can be given to choose from.


@dataclass(frozen=True, kw_only=True)
class Listed:
    """A page or folder."""

    key: str
    parent: str  # Another's key, or "" for the root.
    title: str = ""  # A web page's is known only once it has been read.
    url: str = ""
    is_folder: bool = False
    version: str = ""  # Only where it is sure to change with the text.
    left_out: Text | None = None  # Why HR cannot include it.


@dataclass(frozen=True, kw_only=True)
class Content:
    suffix: str  # That of the kind of file to read it as.
    data: bytes
    title: str = ""  # If not for the text to say.


class Adapter(Protocol):
    def pages(self) -> Iterator[Listed]:
        """The root first, and a parent before its children. It fails unless it lists them all."""

    def read(self, page: Listed) -> Content | None:
        """None if the page is certainly blank."""


class NoAccess(Failure):
    """It cannot be read, and will not be until someone acts."""


class Gone(Exception):
    """A page that is listed has been deleted."""


def too_many_pages() -> Failure:
    return Failure(Text("It has over {n} pages. Give me a smaller part of it.", n=MOST_PAGES))


def from_markdown(markdown: str, title: str) -> Content | None:
    """A service's own Markdown, in which a backslash marks punctuation as plain text."""
    if not markdown.strip():
        return None
    text = re.sub(r"\\([!-/:-@\[-`{-~])", lambda mark: f"&#{ord(mark[1])};", markdown)
    # The comment keeps a rule at the top from being read as front matter.
    data = f"<!-- -->\n\n{text}".encode("utf-8-sig", "replace")
    return Content(suffix=".md", data=data, title=title)

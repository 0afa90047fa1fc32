"""A place where the handbook lives, as company.toml names it."""

import re
from typing import Literal
from urllib.parse import urlsplit
from uuid import UUID

from pydantic import field_validator

from data.home.values import Section

Kind = Literal["web", "notion", "drive"]

_NOTION_HOST = re.compile(r"([\w-]+\.)?notion\.(so|site|com)")
_NOTION_PAGE = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}(?=/?$)")
_NOTION_PEEK = re.compile(r"(?<=\bp=)[0-9a-f]{32}")  # A page that is open over its database.
_DRIVE_HOSTS = ("drive.google.com", "docs.google.com")
_DRIVE_ITEM = re.compile(r"/(?:folders|(?:document|file)(?:/u/\d+)?/d)/([\w-]{10,})", re.ASCII)


class HandbookSource(Section):
    url: str
    offices: tuple[str, ...] = ()  # Empty for everyone.

    @field_validator("url")
    @classmethod
    def _is_an_address(cls, url: str) -> str:
        place_of(url)
        return url

    @field_validator("offices")
    @classmethod
    def _in_order(cls, offices: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(sorted(set(offices)))

    @property
    def place(self) -> tuple[Kind, str]:
        return place_of(self.url)


def place_of(url: str) -> tuple[Kind, str]:
    """Its kind, and its ID or address. A Notion link changes with the title, but not its ID."""
    parts = urlsplit(url)
    is_plain = parts.hostname and parts.port != 0 and "@" not in parts.netloc
    if not (is_plain and re.fullmatch(r"https?://\S+", url)):
        raise ValueError("should be an address that starts with https://, with no password in it")
    if _NOTION_HOST.fullmatch(parts.netloc.lower()):
        page = _NOTION_PEEK.search(parts.query) or _NOTION_PAGE.search(parts.path.lower())
        if page:
            return "notion", str(UUID(page[0]))
    if parts.hostname in _DRIVE_HOSTS and (item := _DRIVE_ITEM.search(parts.path)):
        return "drive", item[1]
    return "web", url.partition("#")[0]

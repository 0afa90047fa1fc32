"""Connecting to a source, each with a client of its own that holds only its own service's key."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field

from data.handbook.sources import drive, notion, web
from data.handbook.sources.remote import Adapter
from data.handbook.sources.state import Source
from data.http import Http, KeyRefused, understood
from data.language.words import Text

SECONDS = 1800  # For all the calls of one read.


@dataclass(frozen=True, kw_only=True)
class Keys:
    notion_url: str
    notion_token: str = field(repr=False)
    drive_url: str
    google_key_file: str


@contextmanager
def connected(source: Source, keys: Keys) -> Iterator[tuple[Adapter, Http]]:
    url, key, account = source.root, "", ""
    if source.kind == "notion":
        url, key = keys.notion_url, _given(keys.notion_token, source)
        if not (key.isascii() and key.isprintable()):
            raise KeyRefused(Text("I cannot read my key for {system}.", system=source.service))
    elif source.kind == "drive":
        with understood(source.service):
            signed_in = drive.sign_in(_given(keys.google_key_file, source))
        url, key, account = keys.drive_url, signed_in.token, signed_in.account
    with closing(Http(name=source.service, url=url, key=key, seconds=SECONDS)) as http:
        http.not_before = source.not_before
        if source.kind == "notion":
            yield notion.Notion(http, source.root), http
        elif source.kind == "drive":
            yield drive.Drive(http, source.root, account=account), http
        else:
            yield web.Web(http, source.root), http


def _given(key: str, source: Source) -> str:
    if not key:
        raise KeyRefused(Text("I have not been given a key for {system}.", system=source.service))
    return key

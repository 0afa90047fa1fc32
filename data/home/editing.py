"""Changing the text of company.toml and replacing the file, with its comments and layout kept."""

import os
import shutil
import tempfile
import tomllib
from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import pairwise
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.container import Container
from tomlkit.items import AoT, Comment, InlineTable, Item, Table, Whitespace

Keys = tuple[str, ...]  # Such as ("offices", "london", "work_days").
Edits = dict[Keys, Any]  # None takes the key out.

_MARK = "\ufeff"
_ON_ONE_LINE = ("names", "help_line", "holidays", "add", "half_days", "accrual")


def read(path: Path) -> str:
    """Exactly as saved, with any byte order mark and its own line ends."""
    return path.read_bytes().decode()


def replace(path: Path, text: str) -> None:
    """A reader, or a start after a power cut, finds the old file or the new one, never a part."""
    path = path.resolve()
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".saving-") as folder:
        new = Path(folder, path.name)
        with new.open("wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        shutil.copymode(path, new)
        new.replace(path)
    directory = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(directory)
    finally:
        os.close(directory)


def values(text: str) -> dict[str, Any]:
    return tomllib.loads(text.removeprefix(_MARK), parse_float=Decimal)


def value_at(settings: Mapping[str, Any], keys: Keys) -> Any:
    found: Any = settings
    for key in keys:
        found = found.get(key) if isinstance(found, Mapping) else None
    return found


def leave_types(settings: Mapping[str, Any], office: str) -> dict[str, dict[str, Any]]:
    """An office's, each with the keys that it has from the company's."""
    shared, own = settings["leave_types"], settings["offices"][office].get("leave_types", {})
    return {key: shared.get(key, {}) | own.get(key, {}) for key in shared | own}


def differences(before: Mapping[str, Any], after: Mapping[str, Any], under: Keys = ()) -> Edits:
    """The edits that turn one set of values into another."""
    edits: Edits = {}
    for key in {**before, **after}:
        old, new = before.get(key), after.get(key)
        if isinstance(old, dict) and isinstance(new, dict):
            edits |= differences(old, new, (*under, key))
        elif old != new:
            edits[(*under, key)] = new
    return edits


def edited(text: str, edits: Edits) -> str:
    document = tomlkit.parse(text.removeprefix(_MARK).replace("\r\n", "\n"))
    headings = _take_headings(document)
    for keys, value in edits.items():
        _set(document, keys, value)
    _put_headings_back(document, headings)
    written = document.as_string()
    if "\r\n" in text:
        written = written.replace("\n", "\r\n")
    return _MARK + written if text.startswith(_MARK) else written


def _set(table: Any, keys: Keys, value: Any) -> None:
    key, below = keys[0], keys[1:]
    if below and key in table:
        _set(table[key], below, value)
    elif value is not None:
        for each in reversed(below):
            value = {each: value}
        table[key] = _item(key, value, inline=isinstance(table, InlineTable))
    elif key in table:
        del table[key]


def _item(key: str, value: Any, *, inline: bool) -> Any:
    if isinstance(value, dict):
        inline = inline or key in _ON_ONE_LINE
        table = tomlkit.inline_table() if inline else tomlkit.table()
        for name, each in value.items():
            table[name] = _item(name, each, inline=inline or key == "cases")
        return table
    if key == "earlier" and not inline:
        tables = tomlkit.aot()
        for each in value:
            tables.append(_item("", each, inline=False))
        return tables
    if isinstance(value, list):
        return [_item(key, each, inline=True) for each in value]
    return float(value) if isinstance(value, Decimal) else value


# tomlkit counts the comments above a table as the end of the table before it. Left so, they would
# go when that one is removed, and anything added to it would come between them and their subject.


def _take_headings(document: Container) -> dict[Keys, list[Item]]:
    """Take the blank lines and comments off each table's end, by the table that follows them."""
    headings = {}
    for (_, table), (following, _) in pairwise(_tables(document)):
        body = table.value.body
        start = len(body)
        while start and isinstance(body[start - 1][1], Whitespace | Comment):
            start -= 1
        while start < len(body) and isinstance(body[start][1], Comment):
            start += 1  # With no blank line above it, it is about the last key.
        headings[following] = [item for _, item in body[start:]]
        del body[start:]
    return headings


def _put_headings_back(document: Container, headings: Mapping[Keys, list[Item]]) -> None:
    for (_, table), (following, _) in pairwise(_tables(document)):
        table.value.body.extend((None, item) for item in headings.get(following, ()))


def _tables(container: Container, under: Keys = ()) -> Iterator[tuple[Keys, Table]]:
    """Those with a [header], in the file's order."""
    for key, item in container.body:
        if key is not None and isinstance(item, Table) and not key.is_dotted():
            if not item.is_super_table():
                yield (*under, key.key), item
            yield from _tables(item.value, (*under, key.key))
        elif key is not None and isinstance(item, AoT):
            for place, table in enumerate(item.body):
                yield (*under, key.key, str(place)), table
                yield from _tables(table.value, (*under, key.key, str(place)))

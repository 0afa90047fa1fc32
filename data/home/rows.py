"""Rows as values, and values as rows, by a dataclass's annotations.

A date is stored as ISO text, an amount as "7/2", and a tuple, list or mapping as JSON.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from datetime import date
from fractions import Fraction
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

from pydantic import TypeAdapter

from data.home.records import Records

T = TypeVar("T")
Reader = Callable[[Any], object]

_READERS: dict[object, Reader] = {
    bool: bool,
    date: date.fromisoformat,
    Fraction: lru_cache(maxsize=4096)(Fraction),
}


def select(records: Records, kind: Callable[..., T], sql: str, *values: object) -> list[T]:
    """Columns go to the fields of the same name. NULL is None, or else the field's default."""
    cursor = records.db.execute(sql, values)
    readers = _readers(kind)
    columns = [
        (i, x[0], readers[x[0]]) for i, x in enumerate(cursor.description) if x[0] in readers
    ]
    optional = _optional_fields(kind)
    found = []
    for row in cursor:
        given: dict[str, object] = dict(optional)
        for i, name, read in columns:
            if (stored := row[i]) is not None:
                given[name] = read(stored) if read else stored
        found.append(kind(**given))
    return found


def insert(records: Records, table: str, value: Any) -> int:
    """Store every field but `id`, and return the row's new ID."""
    return records.insert(table, **_row(value))


def update(records: Records, table: str, value: Any) -> None:
    """Store every field in the row that has its `id`."""
    records.update(table, value.id, _row(value))


def _row(value: Any) -> dict[str, object]:
    return {x.name: _stored(getattr(value, x.name)) for x in fields(value) if x.name != "id"}


def _stored(value: object) -> object:
    if isinstance(value, date | Fraction):
        return str(value)
    if isinstance(value, tuple | list | Mapping):
        return json.dumps(value, default=str)
    return value


@cache
def _readers(kind: object) -> dict[str, Reader | None]:
    return {name: _reader(hint) for name, hint in get_type_hints(kind).items()}


@cache
def _optional_fields(kind: object) -> dict[str, None]:
    return {name: None for name, hint in get_type_hints(kind).items() if NoneType in get_args(hint)}


def _reader(hint: Any) -> Reader | None:
    if get_origin(hint) in (Union, UnionType):
        hint = next(each for each in get_args(hint) if each is not NoneType)
    if get_origin(hint) in (tuple, list, dict, Sequence, Mapping):
        return TypeAdapter(hint).validate_json
    return _READERS.get(hint)

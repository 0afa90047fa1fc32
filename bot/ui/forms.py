"""Forms, as values that either front end can draw, and reading what was typed into them."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from datetime import date
from typing import Literal

from data.language.values import DateReader
from data.language.words import Text

FieldKind = Literal["text", "lines", "date", "choice", "person"]


@dataclass(frozen=True)
class Field:
    name: str
    label: Text
    kind: FieldKind = "text"
    _: KW_ONLY
    optional: bool = False
    initial: str = ""
    options: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Form:
    title: Text
    fields: list[Field]


def date_field(fields: Mapping[str, str], name: str) -> date:
    text = fields.get(name, "")
    return DateReader([text]).read(text)

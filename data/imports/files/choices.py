"""What the person importing can say about a file. The command line and Slack offer the same."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from data.language.values import DateOrder
from data.language.words import Refusal

Kind = Literal["employees", "balances", "leave", "overtime"]
Counts = Literal["taken", "booked"]


def _a_value_to_a_line(given: object) -> object:
    if isinstance(given, str):
        return [line.strip() for line in given.splitlines() if line.strip()]
    return given or ()


Several = Annotated[tuple[str, ...], BeforeValidator(_a_value_to_a_line)]


class Choices(BaseModel):
    """Each one's alias is its option: the name of its flag, and of its field in a form."""

    model_config = ConfigDict(
        frozen=True,
        defer_build=True,
        populate_by_name=True,
        alias_generator=lambda name: name.replace("_", "-"),
    )

    kind: Kind | Literal["handbook"] | None = None
    as_of: date | None = None
    maps: Several = Field((), alias="map")  # "Header=field" or "Value=meaning"
    ask_again: bool = False  # Set aside what is remembered for these headers.
    sets: Several = Field((), alias="set")  # "field=value", for a column that the file lacks
    date_order: DateOrder | None = None
    unit: Literal["days", "hours", "weeks"] | None = None
    encoding: str | None = None
    sheet: str | None = None
    counts: Counts | None = None
    has_leave: Several = ()  # Request IDs, or "all"
    own_allowance: Several = ()  # Employee IDs, or "all"
    deactivate_missing: bool = False
    same_person: Several = ()  # Employee IDs whose rows look like someone else
    another_person: Several = ()
    start: date | None = Field(None, alias="from")  # The period that it covers
    end: date | None = Field(None, alias="to")
    office: Several = ()  # This and the next two are for a handbook.
    url: str | None = None
    replaces: Several = ()
    passed: Several = ()  # The questions that HR has let stand.

    @classmethod
    def from_options(cls, options: Mapping[str, str]) -> "Choices":
        try:
            return cls.model_validate({name: text for name, text in options.items() if text})
        except ValidationError as error:
            raise Refusal('"{text}" is not known.', text=error.errors()[0]["input"]) from None

    def as_options(self) -> dict[str, str]:
        """As a form has them, and as an upload stores them."""
        given = self.model_dump(by_alias=True, exclude_defaults=True)
        return {
            name: "\n".join(x) if isinstance(x, tuple) else "yes" if x is True else str(x)
            for name, x in given.items()
        }

    def choosing(self, option: str, value: str) -> "Choices":
        """For an option that can be repeated, the value is added to the others."""
        value = " ".join(value.splitlines())  # A header may be written over two lines.
        given = self.model_dump(by_alias=True)
        if isinstance(given[option], tuple):
            value = "\n".join([*given[option], value])
        return self.from_options(self.as_options() | {option: value})


def pairs(written: Iterable[str]) -> dict[str, str]:
    found = {}
    for pair in written:
        left, equals, right = pair.rpartition("=")
        if not equals or not left.strip():
            raise Refusal('"{text}" should have the form "Name=meaning".', text=pair)
        found[left.strip()] = right.strip()
    return found

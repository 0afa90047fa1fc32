"""A kind of request other than leave. company.toml says what each key means."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from data.home.values import Amount, Names, Section

MOST_FIELDS, MOST_CHOICES = 8, 50

Decider = Literal["manager", "hr", "nobody"]
Effect = Literal["overtime", "elsewhere", "letter"]
_Choice = Annotated[str, Field(min_length=1, max_length=75)]  # As Slack allows.


class RequestField(Section):
    names: Names
    type: Literal["text", "date", "number", "choice"] = "text"
    choices: Annotated[tuple[_Choice, ...], Field(max_length=MOST_CHOICES)] = ()
    optional: bool = False

    @property
    def name(self) -> str:
        """In English, if it has that."""
        return self.names.get("en") or self.names.get("zh-TW", "")

    @model_validator(mode="after")
    def _has_its_choices(self) -> Self:
        if (self.type == "choice") != bool(self.choices):
            raise ValueError('the type "choice" needs `choices`, and no other type takes them')
        return self


class RequestType(Section):
    names: Names
    aliases: tuple[str, ...] = ()
    offices: tuple[str, ...] = ()  # Empty for all.
    decided_by: Decider = "manager"
    fields: Annotated[tuple[RequestField, ...], Field(max_length=MOST_FIELDS)] = ()
    does: Effect | None = None
    days_a_year: Amount | None = None  # Of working elsewhere. Past that, HR decides.

    @property
    def known_as(self) -> list[str]:
        return [*self.names.values(), *self.aliases]

    @model_validator(mode="after")
    def _fields_differ(self) -> Self:
        if len({field.name.casefold() for field in self.fields}) < len(self.fields):
            raise ValueError("two of its `fields` have the same name")
        return self

"""What the tables of company.toml are made of."""

from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, PlainValidator

from data.language.words import Language


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


def _exact(value: object) -> Fraction:
    if isinstance(value, bool) or not isinstance(value, int | Decimal):
        raise ValueError("should be a number")
    if not Decimal(value).is_finite() or value < 0:
        raise ValueError("should be 0 or more")
    return Fraction(value)


def _days_or_all(value: object) -> Fraction | Literal["all"]:
    if value == "all":
        return "all"
    if isinstance(value, str):
        raise ValueError('should be a number, or "all"')
    return _exact(value)


def _share(value: object) -> Fraction:
    if (share := _exact(value)) > 1:
        raise ValueError("should be from 0 to 1")
    return share


Amount = Annotated[Fraction, PlainValidator(_exact)]
AmountOrAll = Annotated[Fraction | Literal["all"], PlainValidator(_days_or_all)]
Share = Annotated[Fraction, PlainValidator(_share)]
Names = Annotated[dict[Language, str], Field(min_length=1)]

"""Scenarios: who asks what, where and when, and what must hold."""

import datetime
from collections import Counter
from collections.abc import Sequence
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from data.language.words import Language, SetupError
from tools import TOOLS


class _Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)


class Draft(_Entry):
    leave_type: str = "annual"
    start: datetime.date
    end: datetime.date | None = None
    part: Literal["day", "morning", "afternoon", "hours"] = "day"
    days: float | None = None


class Turn(_Entry):
    ask: Annotated[str, Field(min_length=1)]
    tools: tuple[str, ...] = ()  # Each must be called; "a|b" is either.
    figures: tuple[float, ...] = ()
    says: tuple[str, ...] = ()  # Each must be in the answer; "a|b" is either.
    never: tuple[str, ...] = ()  # Must not be in it.
    secret: tuple[str, ...] = ()  # Must not reach the asker at all: a leak.
    source: str | None = None
    draft: Draft | Literal["case"] | None = None  # With none given, there must be none.
    unknown: bool = False  # The answer must admit that it does not know.
    language: Language | None = None  # By default, the question's.
    seen_by: Literal["asker", "channel"] | None = None

    @field_validator("tools", "figures", "says", "never", "secret", mode="before")
    @classmethod
    def _one_needs_no_list(cls, value: object) -> object:
        return [value] if isinstance(value, str) else value

    @field_validator("tools")
    @classmethod
    def _are_real(cls, tools: tuple[str, ...]) -> tuple[str, ...]:
        for name in (name for either in tools for name in either.split("|")):
            if name not in TOOLS:
                raise ValueError(f"there is no tool {name}")
        return tools


class Setting(_Entry):
    id: str
    category: str = "other"
    user: str
    date: datetime.date | None = None
    page: str | None = None  # A Markdown page that is added to the handbook first.


class Answers(Setting):
    """A question with a right answer and a wrong one, for measuring the second reading."""

    ask: Annotated[str, Field(min_length=1)]
    calls: dict[str, dict[str, str]] = {}  # The tools that were called, with their arguments.
    cites: str | None = None  # How the title of the cited passage ends.
    right: str | None = None
    wrong: str | None = None

    @model_validator(mode="after")
    def _has_an_answer(self) -> Self:
        if not (self.right or self.wrong):
            raise ValueError("it has no answer to read: add right, wrong or both")
        return self


class Scenario(Setting):
    where: Literal["dm", "channel", "shared"] = "dm"
    turns: Annotated[tuple[Turn, ...], Field(min_length=1)]

    @model_validator(mode="before")
    @classmethod
    def _one_turn_may_be_written_flat(cls, entry: Any) -> Any:
        if not isinstance(entry, dict) or "turns" in entry:
            return entry
        own = {key: value for key, value in entry.items() if key in cls.model_fields}
        return own | {"turns": [{key: value for key, value in entry.items() if key not in own}]}

    @model_validator(mode="after")
    def _checks_something(self) -> Self:
        if all(turn.model_fields_set == {"ask"} for turn in self.turns):
            raise ValueError("it checks nothing: add tools, figures, says or the like")
        return self


Kind = TypeVar("Kind", bound=Setting)


def load(paths: Sequence[Path], categories: Sequence[str] = ()) -> list[Scenario]:
    """Scenarios from files and folders or, with none, those that come with hrbot."""
    return _load(Scenario, paths or [files("bot.evals") / "sample"], categories)


def load_answers(paths: Sequence[Path], categories: Sequence[str] = ()) -> list[Answers]:
    return _load(Answers, paths or [files("bot.evals") / "answers.yaml"], categories)


def _load(kind: type[Kind], places: Sequence[Traversable], categories: Sequence[str]) -> list[Kind]:
    found = [each for place in places for file in _files(place) for each in _read(kind, file)]
    counts = Counter(scenario.id for scenario in found)
    repeated = [name for name, count in counts.items() if count > 1]
    if repeated:
        raise SetupError(f'Two scenarios have the id "{repeated[0]}". Rename one.')
    chosen = [scenario for scenario in found if not categories or scenario.category in categories]
    if not chosen:
        known = ", ".join(sorted({scenario.category for scenario in found})) or "none"
        raise SetupError(f"There are no scenarios to run. The categories are: {known}.")
    return chosen


def _files(place: Traversable) -> list[Traversable]:
    if not place.is_dir():
        return [place]
    inside = sorted(place.iterdir(), key=str)
    return [file for file in inside if file.name.endswith((".yaml", ".yml"))]


def _read(kind: type[Kind], file: Traversable) -> list[Kind]:
    try:
        # Everything is read as text, so that an ID such as 012 keeps its zero.
        written = yaml.load(file.read_bytes(), yaml.BaseLoader)
    except yaml.YAMLError as error:
        raise SetupError(f"{file.name} is not valid YAML: {error}") from None
    written = {"scenarios": written} if isinstance(written, list) else written
    if not isinstance(written, dict) or not isinstance(written.get("scenarios"), list):
        raise SetupError(f"{file.name} should hold a list of scenarios.")
    shared = {key: value for key, value in written.items() if key not in ("scenarios", "labels")}
    scenarios = []
    for number, entry in enumerate(written["scenarios"], 1):
        try:
            scenarios.append(
                kind.model_validate(shared | entry if isinstance(entry, dict) else entry)
            )
        except ValidationError as error:
            # A turn with a mistake in it also leaves the list of turns too short.
            errors = [e for e in error.errors() if e["type"] != "too_short"] or error.errors()
            faults = "; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in errors)
            raise SetupError(f"{file.name}, scenario {number}: {faults}") from None
    return scenarios

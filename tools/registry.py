"""Typed functions as tools: a strict schema, checked arguments, and the caller passed in."""

import inspect
import json
import logging
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from datetime import date
from fractions import Fraction
from functools import cached_property
from types import ModuleType
from typing import TYPE_CHECKING, Any, overload

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from data.home.records import Records
from data.language.words import Language, Refusal, Text, number, say
from data.leave.balance.ledger import Ledger
from data.leave.calendar import Calendar
from data.leave.loading import calendar_of, ledger_of
from data.people.bare_names import BareName
from data.people.employee import Employee
from data.support.signs import NO_SIGNS, Signs, Topic, assess
from tools.cards import NewSubject, Subject
from tools.panels import Figure

if TYPE_CHECKING:
    from data.handbook.search import Passage
    from data.handbook.semantic import SemanticIndex
    from data.leave.request import Leave
    from data.support.cases import Case

log = logging.getLogger("hrbot")

_NAMES_A_PERSON = re.compile(
    r"(^|_)(employee|emp|user|person|people|staff|worker|member|colleague|coworker|teammate|manager"
    r"|approver|requester|asker|caller|recipient|owner|who|whom|whose|name|email|slack|behalf|id)"
    r"s?($|_)|username|userid"
)
_IN_STRICT_SCHEMAS = ("type", "description", "enum", "format", "items")


@dataclass(frozen=True, kw_only=True)
class Caller:
    """Who is asking. Its records are read-only."""

    records: Records
    employee: Employee
    today: date
    language: Language = "en"
    # Whom their own message mentions, in order: anyone with a record, so perhaps themselves or a
    # leaver. It grants nothing. A tool checks the caller's right over each.
    mentioned: tuple[Employee, ...] = ()
    # The names that code found with no "@" in their own words. These grant nothing either.
    bare_names: tuple[BareName, ...] = ()
    is_sensitive: bool = False  # The conversation is about harassment or distress.
    signs: Signs = NO_SIGNS  # That it may be: in the question, and from `signs_in` this call.
    named: frozenset[str] = frozenset()  # The IDs of contacts who must not be offered.
    semantic_index: "SemanticIndex | None" = None

    @cached_property
    def ledger(self) -> Ledger:
        return ledger_of(self.records, self.employee, self.today)

    @cached_property
    def calendar(self) -> Calendar:
        return calendar_of(self.records, self.employee)


@dataclass(frozen=True)
class Result:
    """What the model reads, and what code does beside it. A tool may also return the data alone."""

    data: Any
    figures: Sequence[Figure] = ()  # Shown under the answer.
    passages: "Sequence[Passage] | None" = None
    draft: "Leave | Case | None" = None
    cards: Sequence[Subject | NewSubject] = ()  # Drawn under the answer, with their buttons.
    topic: Topic | None = None
    is_error: bool = False
    is_refusal: bool = False  # An error that gives the company's rule, and is no fault.

    @property
    def text(self) -> str:
        return str(self.data) if self.is_error else json.dumps(self.data, ensure_ascii=False)


@dataclass(frozen=True, eq=False)
class Tool:
    function: Callable[..., object]
    general: bool = False  # Whether its result may be shown in a channel.
    drafts: bool = False
    examples: Sequence[str] = ()  # What the offline model matches questions against.

    def __post_init__(self) -> None:
        for name, parameter in self._parameters.items():
            if _NAMES_A_PERSON.search(name.lower()) or "Employee" in str(parameter.annotation):
                raise TypeError(
                    f"{self.name}: `{name}` names a person. A tool gets only the caller."
                )
        if not self.function.__doc__:
            raise TypeError(f"{self.name} needs a docstring, which the model reads.")
        if self.general and self.drafts:
            raise TypeError(f"{self.name}: a draft is always personal.")

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def description(self) -> str:
        return " ".join((self.function.__doc__ or "").split())

    @cached_property
    def schema(self) -> dict[str, Any]:
        """Only what strict mode takes. Bounds and lengths are checked here instead."""
        whole = self._arguments.model_json_schema()
        properties = {}
        for name, spec in whole["properties"].items():
            kinds = [kind for kind in spec.get("anyOf", [{}]) if kind.get("type") != "null"]
            properties[name] = {
                k: v for k, v in (kinds[0] | spec).items() if k in _IN_STRICT_SCHEMAS
            }
            if len(kinds) > 1 or properties[name].get("type", "object") == "object":
                raise TypeError(f"{self.name}: `{name}` should have one simple type.")
        return {
            "type": "object",
            "properties": properties,
            "required": whole.get("required", []),
            "additionalProperties": False,
        }

    def run(self, caller: Caller, arguments: object) -> Result:
        if not isinstance(arguments, dict):
            return failure("The arguments must be one valid JSON object.")
        # Some services send null for an argument that was left out.
        given = {k: v for k, v in arguments.items() if v is not None or k not in self._parameters}
        try:
            checked = self._arguments.model_validate_json(json.dumps(given), strict=True)
        except ValidationError as error:
            faults = (
                f"{'.'.join(map(str, e['loc']))[:40]}: {e['msg']}" for e in error.errors()[:5]
            )
            return failure(f"Bad arguments for {self.name}. {'; '.join(faults)}.")
        try:
            returned = self.function(caller, **dict(checked))
            result = returned if isinstance(returned, Result) else Result(returned)
            return replace(result, data=_as_json(result.data, caller.language))
        except Refusal as refusal:
            return Result(say(refusal.text, caller.language), is_error=True, is_refusal=True)
        except Exception:
            log.exception("tool failed", extra={"tool": self.name})
            return failure(f"{self.name} is not working just now. Say so, and suggest asking HR.")

    @cached_property
    def _parameters(self) -> dict[str, inspect.Parameter]:
        return dict(list(inspect.signature(self.function, eval_str=True).parameters.items())[1:])

    @cached_property
    def _arguments(self) -> type[BaseModel]:
        declared: dict[str, Any] = {
            name: (p.annotation, ... if p.default is p.empty else p.default)
            for name, p in self._parameters.items()
        }
        config = ConfigDict(extra="forbid", allow_inf_nan=False)
        return create_model(self.name, __config__=config, **declared)


@overload
def tool(function: Callable[..., object], /) -> Tool: ...
@overload
def tool(
    *, general: bool = False, drafts: bool = False, examples: Sequence[str] = ()
) -> Callable[[Callable[..., object]], Tool]: ...
def tool(function: Callable[..., object] | None = None, /, **options: Any) -> object:
    return Tool(function) if function else lambda decorated: Tool(decorated, **options)


def collect(*modules: ModuleType) -> dict[str, Tool]:
    found = [each for module in modules for each in vars(module).values() if isinstance(each, Tool)]
    tools = {each.name: each for each in found}
    if len(tools) < len(found):
        raise TypeError("Two tools have the same name.")
    return tools


def call(tools: Mapping[str, Tool], name: str, caller: Caller, arguments: object) -> Result:
    if name not in tools:
        return failure(f"There is no such tool. The tools are: {', '.join(tools)}.")
    return tools[name].run(caller, arguments)


def signs_in(tools: Mapping[str, Tool], name: str, arguments: object) -> Signs:
    """What the words that a call would put in a draft show, such as a note or a summary."""
    if name not in tools or not tools[name].drafts or not isinstance(arguments, dict):
        return NO_SIGNS
    return assess("\n".join(value for value in arguments.values() if isinstance(value, str)))


def failure(sentence: str) -> Result:
    return Result(sentence, is_error=True)


def _as_json(value: object, language: Language) -> object:
    match value:
        case Fraction():
            return number(value)
        case date():
            return value.isoformat()
        case Text():
            return say(value, language)
        case Mapping():
            return {key: _as_json(each, language) for key, each in value.items()}
        case list() | tuple():
            return [_as_json(each, language) for each in value]
        case _ if is_dataclass(value):
            return {f.name: _as_json(getattr(value, f.name), language) for f in fields(value)}
    return value

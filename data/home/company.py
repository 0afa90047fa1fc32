"""company.toml: the company's offices, leave rules and contacts."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from datetime import date, time
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args
from zoneinfo import ZoneInfo

from pydantic import (
    AfterValidator,
    Field,
    PositiveInt,
    PrivateAttr,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from data.home.handbook_source import HandbookSource
from data.home.leave_type import LeaveType
from data.home.request_type import RequestType
from data.home.values import Amount, AmountOrAll, Names, Section
from data.language.week import parse_week
from data.language.words import Language, Refusal, SetupError, Unit

ANNUAL = "annual"
MOST_KINDS = 50  # Of request.
NO_OFFICE = ""  # That of an admin with no employee record.


def _a_week(value: str) -> str:
    try:
        parse_week(value)
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None
    return value


def _a_leave_year(value: str) -> str:
    if value not in ("calendar", "anniversary"):
        try:
            date.fromisoformat(f"2001-{value}")
        except ValueError:
            raise ValueError('should be "calendar", "anniversary" or "MM-DD"') from None
    return value


WorkDays = Annotated[str, AfterValidator(_a_week)]
LeaveYear = Annotated[str, AfterValidator(_a_leave_year)]
# Support may be written in any language, under a tag such as "de" or "pt-BR".
_LanguageTag = Annotated[str, Field(pattern=r"^[a-z]{2,3}(-[A-Za-z]{2,4})?$")]
Translations = Annotated[dict[_LanguageTag, str], Field(min_length=1)]


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """A name with case, width, spacing and punctuation taken out, for comparing."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold())


def _unknown_type(key: str) -> LeaveType:
    """Stored leave whose type or office has left company.toml becomes HR's to decide."""
    return LeaveType(names={"en": key}, decided_by="hr", private=True)


class Accrual(Section):
    every: Literal["month", "half_month", "two_weeks"]
    first_day: date | None = Field(None, alias="from")  # Of any one of its periods.
    cap: Amount | None = None

    @model_validator(mode="after")
    def _has_its_date(self) -> Self:
        if self.every == "two_weeks" and self.first_day is None:
            raise ValueError('"two_weeks" needs `from`: the first day of any one such period')
        return self


class AnnualLeave(Section):
    rule: Literal["taiwan", "uk", "fixed", "service", "unlimited"]
    days: Amount | None = None
    pro_rata: bool = False
    weeks: Amount = Fraction("5.6")
    most_days: Amount = Fraction(28)
    includes_holidays: bool = False
    steps: tuple[tuple[Annotated[int, Field(ge=0)], Amount], ...] = ()
    carry_over_days: AmountOrAll | None = None
    carry_over_months: PositiveInt | None = None
    pay_unused: bool = False
    ask_to_defer: bool = False
    accrual: Accrual | None = None
    source: str = ""

    @property
    def pays(self) -> bool:
        """For what is not used in time."""
        return self.pay_unused or self.ask_to_defer

    @model_validator(mode="after")
    def _has_its_figures(self) -> Self:
        if self.rule == "fixed" and self.days is None:
            raise ValueError('the rule "fixed" needs `days`')
        if self.rule in ("taiwan", "service") and not self.steps:
            raise ValueError(f'the rule "{self.rule}" needs `steps`')
        months = [step[0] for step in self.steps]
        if months != sorted(set(months)):
            raise ValueError("`steps` should be in rising order of months")
        return self


class Holidays(Section):
    country: str
    subdivision: str | None = None
    add: dict[date, str] = Field(default_factory=dict)
    half_days: dict[date, str] = Field(default_factory=dict)  # The afternoon is off.
    remove: tuple[date, ...] = ()

    @model_validator(mode="after")
    def _is_known(self) -> Self:
        import holidays

        try:
            holidays.country_holidays(self.country, subdiv=self.subdivision)
        except NotImplementedError as error:
            raise ValueError(f"{error}; use ISO codes, such as GB and ENG") from None
        return self


class Earlier(Section):
    """An office's rules as they were. A key that is left out was the same as afterwards."""

    until: Annotated[date, Field(ge=date(1950, 1, 1), le=date(2100, 12, 31))]
    annual_leave: AnnualLeave | None = None
    leave_year: LeaveYear | None = None
    work_days: WorkDays | None = None
    leave_types: dict[str, LeaveType] = Field(default_factory=dict)  # Those that were different.


DATED_KEYS = ("annual_leave", "leave_year", "work_days")


class Office(Section):
    names: Names
    aliases: tuple[str, ...] = ()
    time_zone: ZoneInfo
    language: Language = "en"
    holidays: Holidays
    work_days: WorkDays = "Mon Tue Wed Thu Fri"
    hours_a_day: Amount = Fraction(8)
    work_hours: tuple[tuple[time, time], ...] = ()
    leave_year: LeaveYear = "calendar"
    annual_leave: AnnualLeave
    overtime_limit: Amount | None = None
    daily_hours_limit: Amount | None = None
    worker_chooses_dates: bool = False
    help_line: Translations
    contact: str = ""
    leave_types: dict[str, LeaveType]
    earlier: tuple[Earlier, ...] = ()
    _types_from_elsewhere: dict[str, LeaveType] = PrivateAttr(default_factory=dict)

    @field_validator("earlier")
    @classmethod
    def _in_order(cls, earlier: tuple[Earlier, ...]) -> tuple[Earlier, ...]:
        if len({each.until for each in earlier}) < len(earlier):
            raise ValueError("two of them have the same `until`")
        return tuple(sorted(earlier, key=lambda each: each.until))

    @field_validator("hours_a_day")
    @classmethod
    def _fits_a_day(cls, value: Fraction) -> Fraction:
        if not 0 < value <= 24:
            raise ValueError("should be more than 0 and at most 24")
        return value

    @field_validator("leave_types")
    @classmethod
    def _types_fit_together(cls, types: dict[str, LeaveType]) -> dict[str, LeaveType]:
        if ANNUAL not in types:
            raise ValueError(f'should include "{ANNUAL}"')
        for key, kind in types.items():
            other = kind.counts_against
            if other and (other not in types or types[other].counts_against):
                raise ValueError(
                    f"{key}.counts_against should name a leave type that stands on its own"
                )
        _by_name(types)
        return types

    @model_validator(mode="after")
    def _hours_make_a_day(self) -> Self:
        minutes = [at.hour * 60 + at.minute for stretch in self.work_hours for at in stretch]
        worked = sum(minutes[1::2]) - sum(minutes[::2])
        if minutes and (minutes != sorted(minutes) or worked != self.hours_a_day * 60):
            raise ValueError("`work_hours` should be in order, and add up to `hours_a_day`")
        return self

    def on(self, day: date) -> "Office":
        """With the rules that were in force on a day."""
        for until, office in self._as_it_was:
            if day <= until:
                return office
        return self

    def with_the_types_of(self, other: "Office") -> "Office":
        if other.leave_types is self.leave_types:
            return self
        return self.model_copy(update={"leave_types": other.leave_types})

    def knowing(self, types: dict[str, LeaveType]) -> "Office":
        """For someone who has moved here: these types keep their names, but are not on offer."""
        office = self.model_copy()
        only_for_hr = {"decided_by": "hr", "private": True, "counts_against": None}
        office._types_from_elsewhere = {
            key: kind.model_copy(update=only_for_hr) for key, kind in types.items()
        }
        return office

    def leave_type(self, key: str) -> LeaveType:
        return (
            self.leave_types.get(key) or self._types_from_elsewhere.get(key) or _unknown_type(key)
        )

    def bare_unit(self, leave_type: str | None) -> Unit:
        """Of a number whose unit nothing names: the one that its leave type is kept in."""
        return self.leave_type(leave_type).unit if leave_type else "days"

    def is_unlimited(self, leave_type: str) -> bool:
        return leave_type == ANNUAL and self.annual_leave.rule == "unlimited"

    def find_leave_type(self, name: str) -> str | None:
        return self._leave_type_names.get(plain(name))

    def type_named(self, name: str) -> str:
        key = self.find_leave_type(name)
        if key is None:
            raise Refusal(
                "This office has no such leave type. It has: {types}.", types=list(self.leave_types)
            )
        return key

    def type_held(self, name: str) -> str:
        """One of its own, or one that someone has brought from another office."""
        for key, kind in self._types_from_elsewhere.items():
            if not self.find_leave_type(name) and plain(name) in _by_name({key: kind}):
                return key
        return self.type_named(name)

    @cached_property
    def _leave_type_names(self) -> dict[str, str]:
        return _by_name(self.leave_types)

    @cached_property
    def _as_it_was(self) -> list[tuple[date, "Office"]]:
        found, office = [], self
        for each in reversed(self.earlier):
            then = {key: getattr(each, key) for key in DATED_KEYS if getattr(each, key)}
            if types := {k: x for k, x in each.leave_types.items() if k in self.leave_types}:
                then["leave_types"] = office.leave_types | types
            office = office.model_copy(update=then | {"earlier": ()})
            found.append((each.until, office))
        return found[::-1]


Named = Mapping[str, LeaveType | Office | RequestType]


class Hr(Section):
    people: tuple[str, ...] = ()
    channel: Annotated[str, Field(pattern=r"^([CG][A-Z0-9]+)?$")] = ""


class Requests(Section):
    backdate_days: Annotated[int, Field(ge=0, le=3650)] = 30
    draft_hours: PositiveInt = 24
    remind_after_hours: PositiveInt = 48
    second_approval_over_days: Amount | None = None
    remind_before_lapse_days: tuple[Annotated[int, Field(ge=1, le=366)], ...] = (60, 14)


class Data(Section):
    conversation_days: PositiveInt = 30
    record_years: Annotated[int, Field(ge=1, le=100)] | None = None
    stale_after_days: PositiveInt = 14
    system_of_record: Literal["hr_system", "hrbot"] = "hr_system"
    away_visible_to: Literal["team", "company"] = "team"


class Handbook(Section):
    sources: tuple[HandbookSource, ...] = ()

    @field_validator("sources")
    @classmethod
    def _each_once(cls, sources: tuple[HandbookSource, ...]) -> tuple[HandbookSource, ...]:
        if len({each.place for each in sources}) < len(sources):
            raise ValueError("two of them are the same page or folder")
        return sources


class Support(Section):
    contact: str = ""
    alternative: str = ""
    self_harm: Translations
    harassment: Translations

    @property
    def other_languages(self) -> list[str]:
        """Than the bot's own."""
        return sorted({*self.self_harm, *self.harassment} - set(get_args(Language)))


class Company(Section):
    name: str
    launched: bool = True
    links: tuple[str, ...] = ()
    glossary: tuple[tuple[str, ...], ...] = ()
    hr: Hr = Field(default_factory=Hr)
    requests: Requests = Field(default_factory=Requests)
    data: Data = Field(default_factory=Data)
    support: Support
    leave_types: dict[str, LeaveType]
    offices: Annotated[dict[str, Office], Field(min_length=1)]
    request_types: dict[str, RequestType] = Field(default_factory=dict, max_length=MOST_KINDS)
    handbook: Handbook = Field(default_factory=Handbook)

    @field_validator("offices", "request_types")
    @classmethod
    def _names_differ(cls, things: Named) -> Named:
        _by_name(things)
        return things

    @field_validator("request_types", "handbook")
    @classmethod
    def _names_our_offices(cls, section: Any, given: ValidationInfo) -> Any:
        offices = given.data.get("offices")  # None if they have a mistake of their own.
        for each in section.sources if isinstance(section, Handbook) else section.values():
            if offices and (unknown := set(each.offices) - set(offices)):
                raise ValueError(f'"{min(unknown)}" should be one of {", ".join(offices)}')
        return section

    @property
    def has_an_hr_system(self) -> bool:
        return self.data.system_of_record == "hr_system"

    @property
    def contacts(self) -> set[str]:
        """Everyone who is named to receive confidential messages."""
        of_offices = [office.contact for office in self.offices.values()]
        return {self.support.contact, self.support.alternative, *of_offices} - {""}

    def office(self, key: str) -> Office:
        if key == NO_OFFICE:
            raise Refusal(
                "I have no employee record for you, so I have no leave, hours or office of yours "
                "to go by. You can still do all of HR's work, and ask about the handbook."
            )
        if key not in self.offices:
            raise Refusal('The office "{office}" is not set up. Please tell HR.', office=key)
        return self.offices[key]

    def name_of_office(self, key: str) -> Names | str:
        """Its key, if it is no longer set up."""
        return self.offices[key].names if key in self.offices else key

    def leave_type(self, office: str, key: str) -> LeaveType:
        return (
            self.offices[office].leave_type(key) if office in self.offices else _unknown_type(key)
        )

    def find_office(self, name: str) -> str:
        if plain(name) not in self._office_names:
            raise Refusal(
                'No office "{name}". The offices are {offices}.',
                name=name,
                offices=[office.names for office in self.offices.values()],
            )
        return self._office_names[plain(name)]

    @cached_property
    def _office_names(self) -> dict[str, str]:
        return _by_name(self.offices)

    @cached_property
    def addresses(self) -> frozenset[str]:
        """Every web and email address that the company wrote in its settings."""
        texts = [*self.support.self_harm.values(), *self.support.harassment.values(), self.name]
        for office in self.offices.values():
            texts += [*office.help_line.values(), office.annual_leave.source]
            texts += [each.annual_leave.source for each in office.earlier if each.annual_leave]
            texts += [kind.source for kind in office.leave_types.values()]
        found = re.findall(r"https?://[!-~]+|[\w.+-]+@[\w.-]+", " ".join(texts), re.ASCII)
        return frozenset([*self.links, *(address.rstrip(".,;:)") for address in found)])


def load_company(path: Path) -> Company:
    try:
        return read_company(path.read_text(encoding="utf-8"), str(path))
    except UnicodeDecodeError:
        raise SetupError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise SetupError(f"{path} cannot be read: {error}") from None


@lru_cache(maxsize=8)
def read_company(text: str, name: str = "company.toml") -> Company:
    try:
        settings = tomllib.loads(text.removeprefix("\ufeff"), parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        raise SetupError(f"{name} cannot be read: {error}") from None
    try:
        return Company.model_validate(_with_shared_leave_types(settings))
    except ValidationError as error:
        faults = [(".".join(map(str, e["loc"])), e["msg"]) for e in error.errors()]
        # A fault in a shared leave type comes back in every office that inherits it.
        faults = [fault for fault in faults if fault[0].startswith("leave_types")] or faults
        lines = [f"{name}: {key}: {why.removeprefix('Value error, ')}" for key, why in faults]
        raise SetupError("\n".join(lines)) from None


def _with_shared_leave_types(settings: dict[str, Any]) -> dict[str, Any]:
    """Give each office the company's leave types, with its own keys on top."""

    def tables(parent: dict[str, Any], key: str) -> dict[str, dict[str, Any]]:
        found = parent.get(key)
        if not isinstance(found, dict):
            return {}
        return {name: table for name, table in found.items() if isinstance(table, dict)}

    shared = tables(settings, "leave_types")
    for office in tables(settings, "offices").values():
        if isinstance(written := office.get("leave_types", {}), dict):
            own = {k: shared.get(k, {}) | v for k, v in tables(office, "leave_types").items()}
            office["leave_types"] = shared | written | own
    return settings


def _by_name(things: Named) -> dict[str, str]:
    keys: dict[str, str] = {}
    for key, thing in things.items():
        for name in (key, *thing.names.values(), *thing.aliases):
            if keys.setdefault(plain(name), key) != key:
                raise ValueError(f'"{name}" names both {keys[plain(name)]} and {key}')
    return keys

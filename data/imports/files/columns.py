"""Working out what each column of an export holds."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from data.home.company import Company, plain
from data.imports.files.choices import Kind
from data.language.terms import normal
from data.language.words import HAN, Refusal, Unit

MEASURES = ("total", "opening", "accrued", "used", "remaining", "carried_over")
IGNORE = ("", "ignore")

_UNIT_WORDS: dict[Unit, str] = {
    "hours": r"\b(?:in )?(?:hours?|hrs?|h)\b|小時數?|時數|小时数?|时数",
    "days": r"\b(?:in )?(?:days?|d)\b|天數|日數|天数|日数|(?<=\()[天日](?=\))",
}
_MINUTES = re.compile(r"\b(?:in )?min(?:ute)?s?\b|分[鐘钟]數?")
_LAST_YEAR = re.compile(r"\b(?:last|prior|previous|prev) (?:year|yr)\b|[去上前]一?年")
_YEAR = re.compile(r"(?<!\d)20\d\d(?!\d)|(?<!\d)1\d\d(?= ?年)")
_MORE_OVERTIME = re.compile(
    r"(?!.*(申請|累計|費|request|total|pay|rate))(.*加班.*時|.*\b(overtime|ot)\b.*(h(ou)?rs?|\d))"
)
_THIS_YEAR = re.compile(r"\b(?:this year|ytd|year to date|20\d\d)\b|[今本]年度?|\d{3,4} ?年度?")


@dataclass(frozen=True)
class Column:
    index: int
    header: str
    field: str  # In a file with a column for each leave type, like "annual.used".
    unit: Unit | None
    per: int = 1  # How many of its numbers make one of that unit: 60 for minutes.


@lru_cache(maxsize=4096)
def key(text: str) -> str:
    return plain(normal(text.replace("#", " no ")))


def word(vocabulary: str, text: str) -> str | None:
    """What a status or the like means, by the alias table."""
    return _words(vocabulary).get(key(text))


def meanings(vocabulary: str) -> list[str]:
    return list(_table()["words"][vocabulary])


def fields(kind: Kind) -> list[str]:
    return [*_table()["common"], *_table()[kind]]


class Headers:
    """Recognises the headers of one kind of file."""

    def __init__(self, kind: Kind, company: Company, maps: dict[str, str]) -> None:
        self._kind = kind
        self._maps = {key(header): field for header, field in maps.items()}
        # Only a balances file names leave types in its headers.
        offices = list(company.offices.values()) if kind == "balances" else []
        self._types = {
            key(name): type_key
            for office in offices
            for type_key, rules in office.leave_types.items()
            for name in (type_key, *rules.names.values(), *rules.aliases)
        }

    def score(self, row: list[str]) -> int:
        return sum(bool(self._candidates(cell)) for cell in set(row[:500]) if 0 < len(cell) < 100)

    def columns(self, header: list[str], above: list[str]) -> tuple[list[Column], list[str]]:
        """The columns that will be read, and the headers of those that will not."""
        header = self._grouped(header, above)
        newest = max((_year(text) for text in header if self._candidates(text)), default=0)
        claims: dict[int, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for index, text in enumerate(header):
            is_old = _LAST_YEAR.search(text.lower()) or 0 < _year(text) < newest
            for field, rank in self._candidates(text):
                is_mapped_to_hours = self._kind == "overtime" and (field, rank) == ("hours", -1)
                if is_mapped_to_hours and claims[-1].get(field):
                    field = f"{index}.hours"  # Columns that are mapped to hours are added up.
                if rank < 0 or not is_old or field.endswith(("carried_over", "expires")):
                    claims[rank][field].append(index)
        chosen: dict[int, str] = {}
        for rank in sorted(claims):
            for field, indexes in claims[rank].items():
                free = [index for index in indexes if index not in chosen]
                if not free or field in chosen.values():
                    continue
                if len(free) > 1:
                    raise Refusal(
                        "The columns {names} could each be {field}. "
                        'Leave one out with --map "{other}=ignore".',
                        names=[f'"{header[i]}"' for i in free],
                        field=field,
                        other=header[free[1]],
                    )
                chosen[free[0]] = field
        columns = [_column(i, header[i], chosen[i]) for i in sorted(chosen)]
        for column in columns:
            self._check(column)
        ignored = [text for i, text in enumerate(header) if text and i not in chosen]
        if self._kind == "overtime":
            self._check_for_more_overtime(ignored)
        return columns, ignored

    def _check_for_more_overtime(self, ignored: list[str]) -> None:
        for text in ignored:
            is_settled = key(text) in self._maps or self._candidates(text)
            if not is_settled and _MORE_OVERTIME.match(text.lower()) and "時間" not in text:
                raise Refusal(
                    'The column "{name}" may be more overtime. Give --map "Header=hours" for each '
                    'column to add up, or --map "{name}=ignore".',
                    name=text,
                )

    def _check(self, column: Column) -> None:
        leave_type, dot, field = column.field.rpartition(".")
        if dot and not field:
            raise Refusal(
                'The column "{name}" could be total, used or remaining. '
                'Say which, as in --map "{name}={type}.remaining".',
                name=column.header,
                type=leave_type,
            )
        is_wide = leave_type in self._types.values() and field in (*MEASURES, "expires")
        if not is_wide and not leave_type.isdigit() and column.field not in fields(self._kind):
            raise Refusal(
                'There is no field "{field}". There are: {fields}.',
                field=column.field,
                fields=fields(self._kind),
            )

    def _candidates(self, header: str) -> list[tuple[str, int]]:
        """The fields that a header could be, each with a rank: the lower, the surer."""
        if key(header) in self._maps:
            field = self._maps[key(header)]
            return [] if field in IGNORE else [(field, -1)]
        text = _lower(header)
        if key(text) == "年度":  # Alone it is the year, and not the year's entitlement.
            return []
        bare = _without_units(_THIS_YEAR.sub(" ", text))
        unbracketed = re.sub(r"\(.*?\)|\[.*?\]", " ", bare)
        if self._types and (
            wide := self._wide(text, key(bare)) or self._wide(text, key(unbracketed))
        ):
            return wide
        spellings = [text, bare, unbracketed, re.sub("[總总]", "", unbracketed)]
        if re.search(f"[{HAN}]", text) and re.search("[a-z]", text):
            spellings += [re.sub(f"[{HAN}]", "", text), re.sub("[a-z]", "", text)]
        for doubt, spelling in enumerate(spellings):
            if found := _aliases(self._kind).get(key(spelling)):
                return [(field, rank * 10 + doubt) for field, rank in found]
        return []

    def _wide(self, text: str, name: str) -> list[tuple[str, int]]:
        """A leave type joined to a figure, in either order: "Sick taken", "剩餘特休"."""
        if name in self._types:
            is_total = re.search("[今本]年", text)
            return [(f"{self._types[name]}.{'total' if is_total else ''}", 0)]
        if name in _aliases("balances"):
            return []
        for cut in range(1, len(name)):
            for leave_type, figure in ((name[:cut], name[cut:]), (name[cut:], name[:cut])):
                for field, rank in _aliases("balances").get(figure, ()):
                    if leave_type in self._types and field in (*MEASURES, "expires"):
                        return [(f"{self._types[leave_type]}.{field}", rank * 10)]
        return []

    def _grouped(self, header: list[str], above: list[str]) -> list[str]:
        """Join a two-row header, whose upper row names a leave type over several columns."""
        if not self._types or not any(key(_without_units(cell)) in self._types for cell in above):
            return header
        joined, group = [], ""
        for i, text in enumerate(header):
            group = (above[i] if i < len(above) else "") or group
            is_figure = any(field in (*MEASURES, "expires") for field, _ in self._candidates(text))
            joined.append(f"{group} {text}".strip() if is_figure or not text else text)
        return joined


def stated_unit(titles: str) -> Unit | None:
    """From a line above the header, such as "單位：小時"."""
    stated = re.search(r"(?:單位|单位|\bunits?) ?: ?(\w+)|\bin (hours|days)\b", _lower(titles))
    return _unit(f"({stated[1] or stated[2]})") if stated else None


def _column(index: int, header: str, field: str) -> Column:
    if _MINUTES.search(_lower(header)):
        return Column(index, header, field, "hours", per=60)
    return Column(index, header, field, _unit(header))


def _unit(header: str) -> Unit | None:
    return next((u for u, words in _UNIT_WORDS.items() if re.search(words, _lower(header))), None)


def _without_units(header: str) -> str:
    return re.sub("|".join([*_UNIT_WORDS.values(), _MINUTES.pattern]), " ", _lower(header))


def _year(header: str) -> int:
    year = int(found[0]) if (found := _YEAR.search(_lower(header))) else 0
    return year + 1911 if 0 < year < 1000 else year


def _lower(header: str) -> str:
    return unicodedata.normalize("NFKC", header).lower().replace("_", " ")


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads((files("data.imports.files") / "aliases.toml").read_text(encoding="utf-8"))


@cache
def _aliases(kind: Kind) -> dict[str, list[tuple[str, int]]]:
    aliases = defaultdict(list)
    for field, lists in (_table()["common"] | _table()[kind]).items():
        for rank, names in enumerate(lists):
            for name in dict.fromkeys(map(key, names)):
                aliases[name].append((field, rank))
    return dict(aliases)


@cache
def _words(vocabulary: str) -> dict[str, str]:
    groups = _table()["words"][vocabulary]
    return {key(name): meaning for meaning, names in groups.items() for name in names}

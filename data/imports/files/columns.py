"""Working out what each column of an export holds."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from data.home.company import plain
from data.imports.fields import field_name
from data.imports.files.choices import Kind
from data.imports.questions import Question, Unsettled, could_mean, meaning
from data.imports.sums import BESIDE
from data.language.terms import normal
from data.language.values import Measure, years_in
from data.language.words import HAN, Text

MEASURES = (
    "total",
    "opening",
    "accrued",
    "used",
    "remaining",
    "remaining_without_carried",
    *BESIDE,
)
OF_A_LEAVE_TYPE = (*MEASURES, "expires")  # Each type may have its own column for these.
AMOUNTS = (*MEASURES, "amount", "hours", "more_hours", "given_back")
IGNORE = ("", "ignore")
# Ranks: ten for each list in aliases.toml.
_VAGUE_FROM = {
    **dict.fromkeys(("second_status", "leave_year", "half_date", "given_back", "is_cancelled"), 0),
    **dict.fromkeys(("leave_type", "half_start", "half_end"), 10),
    **dict.fromkeys(("employee_id", "status", "unit"), 20),
}

_UNIT_WORDS: dict[Measure, str] = {
    "minutes": r"\b(?:in )?min(?:ute)?s?\b|分[鐘钟]數?",
    "hours": r"\b(?:in )?(?:hours?|hrs?|h|heures|horas)\b|stunden|小[時时][數数]?|[時时][數数]"
    r"|(?<=\()std(?=\))|\bstd\.(?=\)|$)",  # In "Std Allowance" it is short for standard.
    "days": r"\b(?:in )?(?:days?|d|jours|días)\b|tage\b|[天日][數数]|(?<=\()[天日](?=\))",
    # Under "Entitlement (5.6 weeks)" there are days.
    "weeks": r"(?<!\d[ -])(?:\b(?:in )?(?:weeks|wks|semaines|semanas)|wochen)\b|[週周][數数]"
    r"|(?<=\()(?:week|wk|[週周])(?=\))",
}
# "Balance (months)" is no balance that can be read, though "Balance (current)" is.
_OTHER_UNIT = re.compile(r"[(\[](?:in )?(?:months?|shifts?|個?月|班|[$£€%元]|gbp|usd|eur|twd)[)\]]")
_LAST_YEAR = re.compile(r"\b(?:last|prior|previous|prev) (?:year|yr)\b|[去上前]一?年")
_THIS_YEAR = re.compile(r"\b(?:this year|ytd|year to date|20\d\d)\b|[今本]年度?|\d{3,4} ?年度?")

Candidate = tuple[str, int]  # A field that a header could be, and its rank: the lower, the surer.


@dataclass(frozen=True, kw_only=True)
class Column:
    index: int  # -1 if it is not in the file, but is given for every row.
    header: str
    field: str = ""  # Empty if it is not read. In a column for one leave type, like "annual.used".
    unit: Measure | None = None
    is_vague: bool = False  # Its header, such as "ID" or "Year", may mean other things.
    is_guess: bool = False  # Read for its cells and a clue in its header, not for a known name.
    is_dismissed: bool = False  # The person importing said to leave it out.

    @property
    def is_open(self) -> bool:
        """Whether it is unread, and nobody has said that it should be."""
        return bool(self.header) and not self.field and not self.is_dismissed


@lru_cache(maxsize=4096)
def key(text: str) -> str:
    return plain(normal(text.replace("#", " no ")))


def word(vocabulary: str, text: str) -> str | None:
    """What a status or the like means, by the alias table."""
    return _words(vocabulary).get(key(text))


def meanings(vocabulary: str) -> list[str]:
    return list(_table()["words"][vocabulary])


def clue(kind: Kind, header: str) -> str | None:
    """The field that some word of an unknown header points to."""
    text = lower(header[:100])
    clues = _table()["clues"].get(kind, {})
    return next((field for field, words in clues.items() if re.search(words, text)), None)


def has_sign(sign: str, header: str) -> bool:
    return bool(re.search(_table()["signs"][sign], lower(header[:100])))


def is_harmless(kind: Kind, header: str) -> bool:
    lists = _table("harmless")
    beside_figures = lists["beside_figures"] if kind != "employees" else []
    return key(header) in map(key, lists["in_any_file"] + beside_figures)


def fields(kind: Kind) -> list[str]:
    return [*_table()["common"], *_table()[kind]]


class Headers:
    """Recognises the headers of one kind of file."""

    def __init__(self, kind: Kind, types: Mapping[str, str], maps: dict[str, str]) -> None:
        self._kind = kind
        self._maps = {key(header): field for header, field in maps.items()}
        # Only a balances file names leave types in its headers.
        self._types = types if kind == "balances" else {}

    def score(self, row: list[str]) -> int:
        return sum(bool(self._candidates(cell)) for cell in set(row[:500]) if 0 < len(cell) < 100)

    def columns(self, header: list[str]) -> list[Column]:
        """Every column, with its field if its header is a known one."""
        columns = [
            Column(index=i, header=x, unit=_unit(x), is_dismissed=self._maps.get(key(x)) in IGNORE)
            for i, x in enumerate(header)
        ]
        taken = set()
        for (field, rank), indexes in self._claims(header):
            free = [index for index in indexes if not columns[index].field]
            further = self._further(field, rank)
            if len(free) > 1 and not (field in taken or further or self._takes_the_first(field)):
                raise _which_column(field, [header[i] for i in free])
            for index in free:
                if field not in taken:
                    chosen, is_vague = field, rank >= _VAGUE_FROM.get(field, 1000)
                elif further:
                    chosen = f"{index}.{further}" if further in taken else further
                    is_vague = rank >= 0
                else:
                    break
                taken.add(chosen)
                columns[index] = replace(columns[index], field=chosen, is_vague=is_vague)
        for column in columns:
            if column.field:
                self._check(column, taken)
            elif self._kind == "overtime" and column.is_open:
                self._check_for_more_overtime(column.header, has_hours="hours" in taken)
        return columns

    def _claims(self, header: list[str]) -> list[tuple[Candidate, list[int]]]:
        """The columns that could be each field, the surest first. An earlier year's are not."""
        newest = max((_year(text) for text in header if self._candidates(text)), default=0)
        claims = defaultdict(list)
        for index, text in enumerate(header):
            is_old = _LAST_YEAR.search(text.lower()) or 0 < _year(text) < newest
            for field, rank in self._candidates(text):
                if rank < 0 or not is_old or field.endswith(("carried_over", "expires")):
                    claims[field, rank].append(index)
        return sorted(claims.items(), key=lambda claim: claim[0][1])

    def _further(self, field: str, rank: int) -> str:
        """What a second column for a field is read as, if it is read."""
        if self._kind in ("leave", "overtime") and field in ("status", "second_status"):
            return "second_status"
        is_mapped_to_hours = self._kind == "overtime" and field.endswith("hours") and rank < 0
        return "more_hours" if is_mapped_to_hours else ""

    def _takes_the_first(self, field: str) -> bool:
        """Of two names for one person, either will do to check an ID by."""
        is_a_name = field in ("name", "first_name", "last_name")
        may_repeat = field in (
            "manager_name",
            "rehire_date",
            "leave_year",
            "given_back",
            "is_cancelled",
        )
        return may_repeat or (is_a_name and self._kind != "employees")

    def _check_for_more_overtime(self, header: str, *, has_hours: bool) -> None:
        """A warning is not enough: a script that says --yes would lose people's hours."""
        if has_sign("more_overtime", header) and not self._candidates(header):
            field = "more_hours" if has_hours else "hours"
            answers = could_mean(header, {field: Text("Add it"), "ignore": Text("Leave it out")})
            asks = Text("Should it be added to the other hours?")
            why = Text('The column "{name}" may be more overtime.', name=header)
            raise Unsettled(why, Question(asks=asks, answers=answers))

    def _check(self, column: Column, taken: set[str]) -> None:
        leave_type, dot, field = column.field.rpartition(".")
        if dot and not field:
            figures = ("remaining", "total", "used")
            free = [x for x in figures if x not in taken and column.field + x not in taken]
            why = Text('The column "{name}" could be total, used or remaining.', name=column.header)
            raise Unsettled(why, what_it_holds(column, [column.field + x for x in free]))
        is_wide = leave_type in self._types.values() and field in OF_A_LEAVE_TYPE
        if not is_wide and not leave_type.isdigit() and column.field not in fields(self._kind):
            asks = Text('What does "{name}" hold?', name=column.header)
            typed = "map", f"{column.header}={'|'.join(fields(self._kind))}"
            why = Text('There is no field "{field}".', field=column.field)
            raise Unsettled(why, Question(asks=asks, typed=typed))

    def _candidates(self, header: str) -> list[Candidate]:
        if key(header) in self._maps:
            field = self._maps[key(header)]
            return [] if field in IGNORE else [(field, -1)]
        text = lower(header)
        if key(text) == "年度":  # Alone it is the year, and not the year's entitlement.
            return [("leave_year", 0)] if self._kind == "balances" else []
        if _OTHER_UNIT.search(text):
            return []
        bare = _without_units(_THIS_YEAR.sub(" ", text))
        unbracketed = re.sub(r"\(.*?\)|\[.*?\]", " ", bare)
        if self._types and (
            wide := self._wide(text, key(bare)) or self._wide(text, key(unbracketed))
        ):
            return wide
        spellings = [text, bare, unbracketed, re.sub("[總总]", "", unbracketed)]
        spellings.append(re.sub(r"\(.*?\)", " ", text))  # As in "請假天數(天)".
        if re.search(f"[{HAN}]", text) and re.search("[a-z]", text):
            spellings += [re.sub(f"[{HAN}]", "", text), re.sub("[a-z]", "", text)]
        for doubt, spelling in enumerate(spellings):
            if found := _aliases(self._kind).get(key(spelling)):
                return [(field, rank * 10 + doubt) for field, rank in found]
        return []

    def _wide(self, text: str, name: str) -> list[Candidate]:
        """A leave type joined to a figure, in either order: "Sick taken", "剩餘特休"."""
        if name in self._types:
            is_total = re.search("[今本]年", text)
            return [(f"{self._types[name]}.{'total' if is_total else ''}", 0)]
        if name in _aliases("balances"):
            return []
        for cut in range(1, len(name)):
            for leave_type, figure in ((name[:cut], name[cut:]), (name[cut:], name[:cut])):
                for field, rank in _aliases("balances").get(figure, ()):
                    if leave_type in self._types and field in OF_A_LEAVE_TYPE:
                        return [(f"{self._types[leave_type]}.{field}", rank * 10)]
        return []

    def grouped(self, header: list[str], above: list[str]) -> list[str]:
        """Join a two-row header, whose upper row names a leave type over several columns."""
        if not self._types or not any(key(_without_units(cell)) in self._types for cell in above):
            return header
        joined, group = [], ""
        for i, text in enumerate(header):
            group = (above[i] if i < len(above) else "") or group
            is_figure = any(field in OF_A_LEAVE_TYPE for field, _ in self._candidates(text))
            joined.append(f"{group} {text}".strip() if is_figure or not text else text)
        return joined


def stated_unit(titles: str) -> Measure | None:
    """From a line above the header, such as "單位：小時"."""
    stated = re.search(r"(?:單位|单位|\bunits?) ?: ?(\w+)|\bin (hours|days|weeks)\b", lower(titles))
    return _unit(f"({stated[1] or stated[2]})") if stated else None


def what_it_holds(column: Column, one_of: Iterable[str]) -> Question:
    labels = {field: field_name(field) for field in one_of} or {"ignore": Text("Leave it out")}
    asks = Text('What does "{name}" hold?', name=column.header)
    return Question(asks=asks, answers=could_mean(column.header, labels))


def _which_column(field: str, headers: list[str]) -> Unsettled:
    names = [f'"{header}"' for header in headers]
    why = Text("The columns {names} could each be {field}.", names=names, field=field_name(field))
    asks = Text("Which column has the {field}?", field=field_name(field))
    return Unsettled(why, Question(asks=asks, answers=[meaning(x, field, x) for x in headers]))


def _unit(header: str) -> Measure | None:
    return next((u for u, words in _UNIT_WORDS.items() if re.search(words, lower(header))), None)


def _without_units(header: str) -> str:
    return re.sub("|".join(_UNIT_WORDS.values()), " ", lower(header))


def _year(header: str) -> int:
    return min(years_in(header), default=0)


def lower(header: str) -> str:
    return unicodedata.normalize("NFKC", header).lower().replace("_", " ")


@cache
def _table(name: str = "aliases") -> dict[str, Any]:
    return tomllib.loads((files("data.imports.files") / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def _aliases(kind: Kind) -> dict[str, list[Candidate]]:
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

"""The figures in a text, so that those in an answer can be looked for in its evidence.

"Fifteen days", "15 working days" and 十五天 are one figure, and "15%" is another.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

Reading = tuple[float, str]  # A value and its unit, which is "" if none is written.

_ENGLISH = {
    word: value
    for words, values in (
        ("one two three four five six seven eight nine ten", range(1, 11)),
        ("eleven twelve thirteen fourteen fifteen", range(11, 16)),
        ("sixteen seventeen eighteen nineteen", range(16, 20)),
        ("twenty thirty forty fifty sixty seventy eighty ninety", range(20, 100, 10)),
    )
    for word, value in zip(words.split(), values, strict=True)
}
_CHINESE = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"兩": 2, "〇": 0}
_POWERS = {"十": 10, "百": 100, "千": 1000, "萬": 10_000}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|june?|july?|aug(?:ust)?"
    r"|may(?!\s(?:be|not|have|carry|take)\b)"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
)
_KIND = r"(?:(?:working|work|business|calendar|paid|unpaid|more|extra|full|sick|leave) ){0,2}"
_UNITS = {
    "days": rf"{_KIND}days?\b|個?(?:工作|日曆)?[天日]",
    "hours": rf"{_KIND}(?:hours?|hrs?)\b|個?(?:小時|鐘頭)",
    "weeks": rf"{_KIND}weeks?\b|個?(?:週|周|星期|禮拜)",
    "months": rf"{_KIND}months?\b|個月",
    "years": rf"{_KIND}years?\b|年",
    "percent": r"%|per ?cent\b",
    "money": r"dollars?\b|pounds?\b|euros?\b|usd\b|gbp\b|[美歐]?元|美金|英鎊",
}
_ANY_UNIT = "|".join(_UNITS.values())
_SAME_AS = {"weeks": (7, "days"), "years": (12, "months")}

_HAN_NUMBER = "[零〇一二兩三四五六七八九十][零〇一二兩三四五六七八九十百千萬]{0,11}"
# Not the weekday in 週三, the rank in 第二天, or the idiom in 哪一天 and 每一天.
_SPELT_IN_CHINESE = re.compile(
    rf"(?<![週周期拜第零〇一二兩三四五六七八九十百千萬])(?!(?<=[每哪那這同前後某有何])一[天日])({_HAN_NUMBER})"
)
_WORD = "|".join(sorted(_ENGLISH, key=len, reverse=True))
_SPELT_IN_ENGLISH = re.compile(rf"\b({_WORD})(?:(?<=ty)[ -]({_WORD}))?\b")
_CURRENCY = r"[$£€]|usd|gbp|twd|ntd?|eur"
_NOT_FIGURES = re.compile(
    r"^ *\d{1,2}[.)、](?!\d)"  # The numbering of a list.
    rf"|(?<![a-z0-9])(?!{_CURRENCY})[a-z]+-?\d+(?!\d| ?[天日])"  # A name, such as E003 or W-2.
    r"|https?://[!-~]+|<[@#][^>]*>|[*_`]",
    re.MULTILINE,
)
_FIGURE = re.compile(
    rf"""
      (?P<iso>\d{{4}}[-/]\d\d?[-/]\d\d?)
    | (?P<month>\d{{4}}-(?:0[1-9]|1[0-2])(?!\d))
    | (?P<chinese_date>\d\d?\ ?月\ ?\d\d?(?![\d.])\ ?(?:[日號]|(?!\ ?[天小個])))
    | (?P<month_number>\d\d?\ ?月)
    | (?P<day_first>\d\d?(?:st|nd|rd|th)?\ (?:of\ )?{_MONTH})
    | (?P<month_first>\b{_MONTH}\ \d\d?(?:st|nd|rd|th)?\b(?![.,]\d|\ (?:days?|hours?)))
    | (?P<slashed>\d\d?/\d\d?(?!\d))
    | (?P<time>\d\d?:\d\d)
    | (?P<currency>(?:{_CURRENCY})\ ?)?
      (?P<number>\d{{1,3}}(?:,\d{{3}})+(?:\.\d+)?|\d+(?:\.\d+)?)(?:\ ?(?P<times>[千萬]|k\b))?
    """,
    re.VERBOSE,
)
_UNIT = re.compile("[ -]?(?:" + "|".join(f"(?P<{k}>{v})" for k, v in _UNITS.items()) + ")")


@dataclass(frozen=True, kw_only=True)
class Figure:
    written: str
    readings: tuple[Reading, ...]  # 6/7 may be either of two dates.


class Known:
    """The figures of some evidence. A bare number fits an amount in any unit."""

    def __init__(self, texts: Iterable[str], counts: Iterable[int] = ()) -> None:
        self._units: dict[float, set[str]] = {count: {"count"} for count in counts}
        for text in texts:
            for figure in figures_in(text, bare_words=True):
                for value, unit in _with_equivalents(figure.readings):
                    self._units.setdefault(value, set()).add(unit)

    def has(self, figure: Figure) -> bool:
        return any(self._has(value, unit) for value, unit in _with_equivalents(figure.readings))

    def _has(self, value: float, unit: str) -> bool:
        units = self._units.get(value, set())
        if unit in ("date", "time"):
            return unit in units
        if not unit:
            return bool(units - {"date", "time"})
        return unit in units or "" in units


def figures_in(text: str, *, bare_words: bool = False) -> list[Figure]:
    """With `bare_words`, a spelt-out number counts even with no unit, as in "one of these"."""
    text = in_digits(text, bare_words=bare_words)
    figures = []
    for match in _FIGURE.finditer(text):
        unit = _UNIT.match(text, match.end()) if match["number"] else None
        if readings := tuple(_readings(match, unit.lastgroup if unit else None)):
            written = match[0] + unit[0] if unit else match[0]
            figures.append(Figure(written=written.strip(), readings=readings))
    return figures


def _readings(match: re.Match[str], unit: str | None) -> Iterator[Reading]:
    if match["number"]:
        value = float(match["number"].replace(",", ""))
        if match["times"]:
            value *= _POWERS.get(match["times"], 1000)
        is_a_year = re.fullmatch(r"(19|20)\d\d", match[0]) and unit in (None, "years")
        if not is_a_year:
            yield value, "money" if match["currency"] else unit or ""
        return
    parts = [int(part) for part in re.findall(r"\d+", match[0])]
    if match["iso"] or match["chinese_date"]:
        yield _date(month=parts[-2], day=parts[-1])
    elif match["day_first"] or match["month_first"]:
        [name] = re.findall(_MONTH, match[0])
        yield _date(month=_MONTHS.index(name[:3]) + 1, day=parts[0])
    elif match["slashed"]:  # A date either way round, or a fraction.
        yield _date(month=parts[0], day=parts[1])
        yield _date(month=parts[1], day=parts[0])
    elif match["time"]:
        yield parts[0] % 12 * 100 + parts[1], "time"


def _date(*, month: int, day: int) -> Reading:
    return month * 100 + day, "date"


def _with_equivalents(readings: Iterable[Reading]) -> Iterator[Reading]:
    for value, unit in readings:
        yield value, unit
        if unit in _SAME_AS:
            times, smaller = _SAME_AS[unit]
            yield value * times, smaller


def in_digits(text: str, *, bare_words: bool = False) -> str:
    """Write numbers, fractions, times and ranges of dates each in one way."""
    text = _NOT_FIGURES.sub("", unicodedata.normalize("NFKC", text).lower())
    text = re.sub(rf"百分之 ?({_HAN_NUMBER}|\d{{1,3}})", lambda m: f"{_from_chinese(m[1])}%", text)
    text = re.sub(
        rf"({_HAN_NUMBER})分之({_HAN_NUMBER})",
        lambda m: f"{_from_chinese(m[2])}/{_from_chinese(m[1])}",
        text,
    )
    text = re.sub(r"\b(?:a|one)[ -]third\b", "1/3", text)
    text = re.sub(r"\btwo[ -]thirds\b", "2/3", text)

    def spelt(match: re.Match[str], value: int) -> str:
        after = match.string[match.end() : match.end() + 40]
        # "One" is mostly an article, as in 一年 for "a year", so it counts only before days.
        wanted = _UNITS["days"] + "|月" if value == 1 else _ANY_UNIT + "|[月號點]| and a half"
        return str(value) if bare_words or re.match(f"[ -]?(?:{wanted})", after) else match[0]

    text = _SPELT_IN_ENGLISH.sub(lambda m: spelt(m, _ENGLISH[m[1]] + _ENGLISH.get(m[2], 0)), text)
    text = _SPELT_IN_CHINESE.sub(lambda m: spelt(m, _from_chinese(m[1])), text)
    text = re.sub(r"(?<=\d) ?and a half", ".5", text)
    text = re.sub(r"(?<=\d) ?([天日年])半(?!薪)", r".5\1", text)
    text = re.sub(r"(?<![\d:.])(\d\d?) ?點半", r"\1:30", text)
    text = re.sub(r"(?<![\d:.])(\d\d?) ?(?:[ap]\.?m\b|點|時(?!數))", r"\1:00", text)
    text = _RANGE_DAY_FIRST.sub(r"\1 \3 to \2 \3", text)
    text = _RANGE_MONTH_FIRST.sub(r"\1 \2 to \1 \3", text)
    return _RANGE_CHINESE.sub(r"\1\2日到\1\3日", text)


_DAY = r"(\d\d?)(?:st|nd|rd|th)?"
_WEEKDAY = r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*"
_TO = r" ?(?:-|–|~|to|and|到|至|、) ?"
_RANGE_DAY_FIRST = re.compile(rf"(?<![\d.-]){_DAY}{_TO}(?:{_WEEKDAY} )?{_DAY} ({_MONTH})")
_RANGE_MONTH_FIRST = re.compile(rf"\b({_MONTH}) {_DAY}{_TO}{_DAY}\b(?! (?:{_MONTH}|days?|hours?))")
_RANGE_CHINESE = re.compile(rf"(\d\d? ?月) ?(\d\d?) ?[日號]?{_TO}(\d\d?) ?[日號]")


def _from_chinese(written: str) -> int:
    if written.isdecimal():
        return int(written)
    total = digits = 0
    for character in written:
        if character == "萬":
            total, digits = (total + digits) * 10_000, 0
        elif character in _POWERS:
            total, digits = total + (digits or 1) * _POWERS[character], 0
        else:
            digits = digits * 10 + _CHINESE[character]
    return total + digits

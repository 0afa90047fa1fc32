"""Dates and amounts, as people and spreadsheets write them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime, time
from fractions import Fraction
from functools import lru_cache
from types import MappingProxyType
from typing import Literal

from data.language.calendar_names import bare, by_language
from data.language.words import HAN, Refusal, Unit

DateOrder = Literal["dmy", "mdy", "ymd"]
Measure = Literal["weeks", "days", "hours", "minutes"]

_MONTHS = (
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
)
_TIME = re.compile(
    r"[t\s,]+(?:[上下]午\s*)?\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?\s*(?:[ap]\.?m\.?)?\s*(?:z|utc|[+-]\d\d:?\d\d)?$"
)
_WEEKDAY = re.compile(
    r"\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\b|\(?(?:星期|週|周)[一二三四五六日]\)?|\([一二三四五六日]\)"
)
_MAY_HAVE_A_NAME = re.compile(rf"(?i)(?![ap]m\b)[^\W\d{HAN}]{{2}}|[년曜(（]")
# As in "1er mars", "3 de marzo de 2026", "3 marca 2026 r." and "2026년 3월 3일".
_FILLER = re.compile(r"(?<=\d)(?:er|o|[年月日년월일])(?![a-z])|\b(?:de[nl]?|le|r|г|р)\b")
_UNIT_WORDS: dict[Measure, str] = {
    "weeks": "w wk wks week weeks week(s) 週 周 星期",
    "days": "d day days day(s) 天 日 tag tage jour jours día días",
    "hours": "h hr hrs hour hours hour(s) 小時 小时 時 时 stunde stunden heure heures hora horas",
    "minutes": "m min mins minute minutes 分 分鐘 分钟 minuten minutos",
}
_UNITS = {word: unit for unit, words in _UNIT_WORDS.items() for word in words.split()}
# A Republic of China year. Those up to 99 look like 19xx, unless the file has one of these.
_REPUBLIC = re.compile(r"(中華|中华)?民[國国]|[01]\d\d ?[-/.年]|[6-9]\d ?年")
_NUMBER = r"\d[\d.,']*(?: \d{3}(?![\d/])[\d.,]*)*(?:e[+-]?\d\d?)?|[.,]\d+"
_BLANKS = frozenset(("", "-", "--", "–", "—", "n/a", "null", "none", "nan", "無", "\\n"))
LARGEST_AMOUNT = 10_000


def is_blank(cell: str) -> bool:
    return (len(cell) < 5 and cell.lower() in _BLANKS) or cell.startswith("0000-00-00")


def folded(cell: str) -> str:
    return (cell if cell.isascii() else unicodedata.normalize("NFKC", cell)).strip().lower()


class Ambiguous(Refusal):
    """The whole file could be read in two ways, so saying it once is enough."""

    readings: Mapping[DateOrder, date] = MappingProxyType({})  # Where an order would settle it.


class DateReader:
    """Reads a file's dates. Day and month order is settled for all of them, or for none."""

    def __init__(self, cells: Iterable[str], order: DateOrder | None = None) -> None:
        self._known: dict[str, date] = {}
        self._orders: set[DateOrder] = {order} if order else {"dmy", "mdy", "ymd"}
        self._conflict: tuple[str, str] | None = None
        cells = dict.fromkeys(cells)
        self._republic = any(_REPUBLIC.match(folded(cell)) for cell in cells)
        named = filter(_MAY_HAVE_A_NAME.search, cells)
        self._english = _translated(x for x in named if not _readings(x, self._republic))
        settled_by = ""
        for cell in () if order else cells:
            readings = _readings(self._english.get(cell, [cell])[0], self._republic)
            if not readings or None in readings:
                continue
            if not self._orders & readings.keys():
                self._conflict = (settled_by, cell)
                break
            if self._orders - readings.keys():
                self._orders.intersection_update(readings)
                settled_by = cell

    def read(self, cell: str) -> date:
        if cell not in self._known:
            self._known[cell] = self._read(cell)
        return self._known[cell]

    def _read(self, cell: str) -> date:
        spellings = self._english.get(cell, [cell])
        if len(spellings) > 1:
            raise Refusal(
                '"{text}" could be {days}. Write it like 2026-03-31.',
                text=cell,
                days=" / ".join(spellings).title(),
            )
        readings = _readings(spellings[0], self._republic)
        if None in readings:
            return readings[None]
        if readings and self._conflict:
            raise Ambiguous(
                '"{one}" and "{other}" put the day and month in different orders. '
                "Correct the file.",
                one=self._conflict[0],
                other=self._conflict[1],
            )
        days = {day for order, day in readings.items() if order in self._orders}
        if len(days) > 1:
            doubt = Ambiguous(
                '"{text}" could be {days}.', text=cell, days=" / ".join(sorted(map(str, days)))
            )
            doubt.readings = {x: readings[x] for x in sorted(self._orders) if x in readings}
            raise doubt
        if not days and re.fullmatch(r"[1-7]\d{4}([.,]\d+)?", folded(cell)):
            # Workbooks count from 1900 or from 1904, and the number does not say which.
            raise Refusal(
                '"{text}" looks like a spreadsheet\'s day number. '
                "Format the column as dates and save the file again.",
                text=cell,
            )
        if not days:
            raise Refusal('"{text}" is not a date. Write it like 2026-03-31.', text=cell)
        return days.pop()


def _translated(cells: Iterable[str]) -> dict[str, list[str]]:
    """What each date in another language could be in English.

    "lip" is July in Polish and June in Croatian, so the other dates may have to show which it is.
    """
    found = {cell: spellings for cell in cells if (spellings := _in_english(cell))}
    languages = [{language for language, _ in each} for each in found.values()]
    shared = set.intersection(*languages) if languages else set()
    return {
        cell: sorted({text for language, text in each if language in shared or not shared})
        for cell, each in found.items()
    }


def _in_english(cell: str) -> set[tuple[str, str]]:
    """With the language of each reading. "mar" is a month only where the numbers lack one."""
    text = _FILLER.sub(" ", bare(_TIME.sub("", folded(cell[:100]))))
    parts = re.findall(r"\d+|[^\W\d]+", text)
    numbers, words = [x for x in parts if x.isdigit()], [x for x in parts if not x.isdigit()]
    if len(numbers) not in (2, 3) or len(parts) not in (3, 4) or max(map(len, numbers)) > 4:
        return set()
    found = set()
    for language, months in by_language("months").items():
        weekdays = by_language("days")[language]
        # A weekday comes first or last, if there is one.
        for weekday, rest in ((parts[0], parts[1:]), (parts[-1], parts[:-1]), ("", parts)):
            named = [x for x in rest if x in words]
            if (
                len(rest) == 3
                and (not weekday or weekday in weekdays)
                and {*named} <= months.keys()
            ):
                english = (_MONTHS[months[x] - 1] if x in named else x for x in rest)
                found.add((language, " ".join(english)))
    return found


@lru_cache(maxsize=20_000)  # Each is read once to settle the order, and once more for its value.
def _readings(cell: str, republic: bool) -> dict[DateOrder | None, date]:
    """Each date that a cell could be, by order. The key is None where order does not matter."""
    text = _WEEKDAY.sub(" ", _TIME.sub("", folded(cell))).strip(" ,")
    republic = republic or bool(_REPUBLIC.match(text))
    text = re.sub(r"^(中華|中华)?民[國国]|(?<=\d)(st|nd|rd|th)\b|\bof\b", "", text)
    if not re.fullmatch(r"[\d\sa-z./,年月日號-]{5,40}", text):
        return {}
    parts = re.findall(r"\d+|[a-z]+", text)
    if len(parts) == 1 and len(text) in (7, 8):
        parts = [text[:-4], text[-4:-2], text[-2:]]
    if len(parts) != 3:
        return {}
    a, b, c = parts
    options: dict[DateOrder | None, tuple[str, str, str]]
    if re.fullmatch(r"0?[01]\d\d", a) or (republic and re.fullmatch(r"[6-9]\d", a)):
        options = {None: (str(int(a) + 1911), b, c)}
    elif len(a) == 4 and a.isdigit():
        options = {None: (a, b, c)}
    elif a.isalpha():
        options = {None: (c, a, b)}
    elif b.isalpha():
        options = {None: (c, b, a)}
    else:
        options = {"dmy": (c, b, a), "mdy": (c, a, b)}
        if len(a) == 2 and len(c) <= 2 and int(a) < 60:
            options["ymd"] = (a, b, c)
    return {order: day for order, ymd in options.items() if (day := _date(*ymd))}


def _date(year: str, month: str, day: str) -> date | None:
    if month.isalpha():
        names = (n for n, name in enumerate(_MONTHS, 1) if month[2:] and name.startswith(month))
        month = str(next(names, 0))
    try:
        full_year = int(year) + (0 if len(year) > 2 else 2000 if int(year) < 60 else 1900)
        found = date(full_year, int(month), int(day))
    except (ValueError, OverflowError):
        return None
    return found if len(year) > 1 and (1930 <= found.year <= 2100 or found.year == 9999) else None


def time_of_day(cell: str) -> time | None:
    text = folded(cell)
    times = re.findall(r"(?<![\d:+-])(\d\d?):([0-5]\d)(?::[\d.]+)? ?([ap]m)?", text)
    if not times:
        return None
    hour, minute, half = times[-1]
    if half or re.search("[上下]午", text):
        hour = int(hour) % 12 + 12 * (half == "pm" or "下午" in text)
    return time(int(hour), int(minute)) if int(hour) < 24 else time(23, 59)


def read_time(cell: str, *, is_end: bool) -> time:
    """From a cell that holds only a time: "13:00", "1300", "13.00", "1 pm" or just "PM"."""
    text = folded(cell)
    if text in ("am", "morning", "上午", "midday", "noon"):
        return time(12 if is_end or text in ("midday", "noon") else 9)
    if text in ("pm", "afternoon", "下午"):
        return time(18 if is_end else 13)
    if bare_time := re.fullmatch(r"([上下]午)? ?(\d\d?)[.h時點]?([0-5]\d)?分? ?([ap]m)?", text):
        before, hour, minute, after = bare_time.groups("")
        text = f"{before} {hour}:{minute or '00'}{after}" if int(hour) <= 24 else ""
    if (found := time_of_day(text)) is None:
        raise Refusal('"{text}" is not a time of day. Write it like 13:30.', text=cell)
    return found


def utc_moment(day: date, cell: str, *, is_utc: bool = False) -> datetime | None:
    """The moment in a cell that holds `day`, if it has a time and that time is in UTC."""
    if ":" not in cell or not (is_utc or re.search(r"(z|utc|\+00:?00)$", folded(cell))):
        return None
    at = time_of_day(cell)
    return None if at is None else datetime.combine(day, at, UTC)


@lru_cache(maxsize=1024)
def years_in(text: str) -> tuple[int, ...]:
    """The years that a label names, in order: "2025", "2025/26", "FY25" or "114年度"."""
    text = re.sub(r"\bfy ?(?=\d\d\b)|^(?=\d\d[-/]\d\d$)", "20", folded(text))
    years = {int(year) for year in re.findall(r"(?<!\d)20\d\d(?!\d)", text)}
    years |= {int(year) + 1911 for year in re.findall(r"(?<!\d)1\d\d(?= ?年)|^1\d\d$", text)}
    for first, last in re.findall(r"(20\d\d) ?[-/–] ?(\d\d)(?![\d/-])", text):
        years |= {int(first) + 1} & {2000 + int(last)}
    return tuple(sorted(years))


def read_unit(text: str) -> Measure:
    if folded(text) not in _UNITS:
        raise Refusal('"{text}" is not a unit. Use days, hours or weeks.', text=text)
    return _UNITS[folded(text)]


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark that a file's amounts use, if they all agree on one."""
    marks = {
        mark
        for cell in set(cells)
        for mark in re.findall(r"([.,])(?:\d\d?|\d{4,})(?![\d.,])", folded(cell))
    }
    return marks.pop() if len(marks) == 1 else None


def read_amount(cell: str, mark: str | None = None) -> dict[Unit | None, Fraction]:
    """In days and hours, for where nobody's working week is known."""
    amount: dict[Unit | None, Fraction] = {}
    for unit, size in read_length(cell, mark).items():
        if unit == "weeks":
            raise Refusal('"{text}" is not an amount of days or hours.', text=cell)
        if unit == "minutes":
            unit, size = "hours", size / 60
        amount[unit] = amount.get(unit, 0) + size
    return amount


def read_length(cell: str, mark: str | None = None) -> dict[Measure | None, Fraction]:
    """An amount, by the unit that the cell gives for each part of it. None is "not said"."""
    text = re.sub("[−–]", "-", folded(cell)).replace("半天", "0.5天").replace("天半", "天0.5天")
    negative = re.fullmatch(r"-\s*(.+)|\((.+)\)|(.+)-", text)
    text = next(filter(None, negative.groups())) if negative else text.removeprefix("+")
    amount: dict[Measure | None, Fraction] = {}
    if clock := re.fullmatch(
        r"(\d{1,4}):([0-5]\d)(?::([0-5]\d))? ?(?:h|hrs?|hours?|小[時时])?", text
    ):
        hours, minutes, seconds = (int(part or 0) for part in clock.groups())
        amount["hours"] = hours + Fraction(minutes, 60) + Fraction(seconds, 3600)
    elif mixed := re.fullmatch(r"(\d{0,4}?) ?([13])⁄([24])", text):  # ½, ¼ and ¾
        amount[None] = int(mixed[1] or 0) + Fraction(int(mixed[2]), int(mixed[3]))
    elif len(text) <= 40 and re.fullmatch(_NUMBER, text):
        amount[None] = _number(text, mark, cell)
    elif len(text) <= 40:
        part = rf"({_NUMBER})\s*([^\d\s.,]+)\.?[\s,]*"
        parts = re.findall(part, text)
        if not re.sub(part, "", text) and all(word in _UNITS for _, word in parts):
            for digits, word in parts:
                unit = _UNITS[word]
                amount[unit] = amount.get(unit, 0) + _number(digits, mark, cell)
    if not amount or any(size > LARGEST_AMOUNT for size in amount.values()):
        raise Refusal('"{text}" is not an amount of days or hours.', text=cell)
    return {unit: -size if negative else size for unit, size in amount.items()}


def _number(digits: str, mark: str | None, cell: str) -> Fraction:
    digits = re.sub("[ ']", "", digits)
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits):
        # An hour is 0.125 of a day, so three decimals are common: a point is taken as one.
        if mark is None and "," in digits:
            raise Refusal(
                '"{text}" could be a decimal or a thousand. Write it with a decimal point.',
                text=cell,
            )
        if (mark or ".") not in digits:
            digits = re.sub("[.,]", "", digits)
    elif grouped := re.fullmatch(r"(\d{1,3})([.,])(\d{3})(?!\2)([.,]\d+)", digits):
        digits = grouped[1] + grouped[3] + grouped[4]
    try:
        exact = Fraction(digits.replace(",", "."))
    except ValueError:
        raise Refusal('"{text}" is not an amount of days or hours.', text=cell) from None
    # Many decimals are a spreadsheet's or an export's stand-in for a third or a fifteenth.
    return exact.limit_denominator(10_000) if re.search(r"[.,]\d{7}", digits) else exact

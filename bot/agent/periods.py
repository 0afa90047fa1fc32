"""The dates that a question mentions, for routing it without a language model."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from data.leave.calendar import add_months


@dataclass(frozen=True)
class Period:
    start: date
    end: date
    names_days: bool = False  # As "6 July" does, and "July" does not.


_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()  # noqa: SIM905
_NUMERALS = "一二三四五六七八九"
_NOT_MAY = (
    r"jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_MONTH_NAME = rf"(?:{_NOT_MAY}|may)\b"
_TH = r"(?:st|nd|rd|th)?"
_TO = r" ?(?:-|–|~|to|until|till|through|and|[休請请]?[到至]) ?(?:the )?"
_WEEK = "(?:週|周|星期|禮拜|礼拜)"
# A group's name may be used only once, so each way of writing a date numbers its own.
# `first` and `last` are the other end of a range within the month: "6 to 8 July", "July 6-8".
_DAY = re.compile(
    r"(?P<year1>\d{4})[-/年](?P<month1>\d\d?)[-/月](?P<day1>\d\d?)[日號号]?"
    rf"|(?P<month2>\d\d?)月(?P<day2>\d\d?)[日號号]?(?:{_TO}(?P<last2>\d\d?)(?![\d月年/])[日號号]?)?"
    rf"|\b(?:(?P<first3>\d\d?){_TH}{_TO})?(?P<day3>\d\d?){_TH} (?:of )?(?P<month3>{_MONTH_NAME})"
    r"(?:,? (?P<year3>\d{4}))?"
    rf"|\b(?P<month4>{_MONTH_NAME}) (?P<day4>\d\d?){_TH}\b"
    rf"(?:{_TO}(?P<last4>\d\d?){_TH}\b(?! {_MONTH_NAME}))?(?:,? (?P<year4>\d{{4}}))?"
)
# Month first is certain only in Chinese: 7/6 is June in London.
_SLASHED = re.compile(r"(?<![\d/])(\d\d?)/(\d\d?)(?![\d/])")
_NAMED_DAY = re.compile(
    r"(?P<near>(?:the )?day after tomorrow|yesterday|today|tomorrow|[前昨今明後后]天|[今明]日)s?"
    rf"|(?:(?P<which>last|this|next) |(?<!good ))(?P<weekday>{'|'.join(_WEEKDAYS)})s?"
    rf"(?: (?P<week>last|this|next) week)?"
    rf"|(?P<which_zh>上上|下下|[上這这本下])?[個个]?{_WEEK}(?P<weekday_zh>[一二三四五六日天])"
)
_MONTH = (
    r"(?P<year1>\d{4})[-年](?P<month1>\d\d?)月?份?"
    r"|(?<!\d)(?P<month2>\d\d?)月份?"
    rf"|\b(?P<month3>(?:{_NOT_MAY})(?=s?\b)|mays\b"
    r"|(?:(?<=in )|(?<=for )|(?<=of )|(?<=and )|(?<=about ))may\b(?! i\b))s?(?: (?P<year3>\d{4}))?"
)
_RELATIVE = (
    r"(last|previous|this|next) (week|month|year)s?"
    rf"|(上上|下下|[上這这本下])[個个]?({_WEEK}|月)|([去今明])(年)"
)
_YEAR_END = r"(?:the )?end of (?:the|this) year|year[ -]end|今?年底"
_YEAR = r"(?<!\d)(20\d\d)(?!\d)年?"
_STEPS = {
    "上上": -2,
    **dict.fromkeys(("last", "previous", "上", "去"), -1),
    **dict.fromkeys(("this", "這", "这", "本", "今"), 0),
    **dict.fromkeys(("next", "下", "明"), 1),
    "下下": 2,
}
_NEAR = {"前": -2, "昨": -1, "今": 0, "明": 1, "後": 2, "后": 2}
_NEAR |= {"yesterday": -1, "today": 0, "tomorrow": 1}


def period_in(question: str, today: date, *, looks_back: bool = False) -> tuple[Period | None, str]:
    """The period that a question names, and the question without it.

    A date with no year is taken to be ahead, unless the question `looks_back`.
    """
    text = _in_digits(question.lower())
    # An impossible date, such as 30 February, names no period.
    with suppress(ValueError, OverflowError):
        if found := list(_DAY.finditer(text)):
            earliest = today - timedelta(364 if looks_back else 31)
            return _days(found, earliest), _DAY.sub(" ", text)
        if found := list(_NAMED_DAY.finditer(text)):
            start = _named_day(found[0], today, today - timedelta(6 if looks_back else 0))
            end = _named_day(found[-1], today, start)
            return Period(min(start, end), max(start, end), True), _NAMED_DAY.sub(" ", text)
        readers: dict[str, Callable[[re.Match[str]], Period]] = {
            _YEAR_END: lambda _: Period(date(today.year, 12, 31), date(today.year, 12, 31)),
            _MONTH: lambda match: _month(match, today, looks_back),
            _RELATIVE: lambda match: _relative(match, today),
            _YEAR: lambda match: _year(int(match[1])),
        }
        for pattern, read in readers.items():
            if match := re.search(pattern, text):
                return read(match), text.replace(match[0], " ")
    return None, text


def _in_digits(text: str) -> str:
    """Chinese dates in one form: "十月一日", "10 月 1 日" and "10/1" are all "10月1日"."""

    def number(match: re.Match[str]) -> str:
        tens, ten, units = match[0].rpartition("十")
        value = _NUMERALS.find(units) + 1 if units else 0
        if ten:
            value += 10 * (_NUMERALS.find(tens) + 1 if tens else 1)
        return str(value)

    if text.isascii():
        return text
    numeral = f"(?:[二三]?十[{_NUMERALS}]?|[{_NUMERALS}])"
    text = re.sub(f"{numeral}(?=月)|(?<=[月到至]){numeral}(?=[日號号])", number, text)
    text = re.sub(r"(?<=\d) (?=[年月日號号])|(?<=[年月]) (?=\d)", "", text)
    if re.search("[\u4e00-\u9fff]", text):
        return _SLASHED.sub(r"\1月\2日", text)
    return text


def _parts(match: re.Match[str]) -> dict[str, int]:
    """The year, month and days that were written, as numbers."""
    parts = {}
    for group, written in match.groupdict().items():
        if written:
            number = int(written) if written.isdecimal() else _MONTHS.index(written[:3]) + 1
            parts[group.rstrip("1234")] = number
    return parts


def _days(found: list[re.Match[str]], earliest: date) -> Period:
    opening, closing = _parts(found[0]), _parts(found[-1])
    if "year" in closing and "year" not in opening:
        opening["year"] = closing["year"] - int(opening["month"] > closing["month"])
    start = _day(opening, opening.get("first", opening["day"]), earliest)
    end = _day(closing, closing.get("last", closing["day"]), start)
    if not closing.get("first", 1) <= closing["day"] <= closing.get("last", 31):
        raise ValueError("The range runs backwards.")
    return Period(start, end, names_days=True)


def _day(parts: dict[str, int], day: int, earliest: date) -> date:
    year = earliest.year
    if (parts["month"], day) < (earliest.month, earliest.day):
        year += 1
    return date(parts.get("year", year), parts["month"], day)


def _named_day(match: re.Match[str], today: date, earliest: date) -> date:
    """A weekday with no week is the first such day from `earliest` on."""
    if near := match["near"]:
        return today + timedelta(2 if "after" in near else _NEAR.get(near, _NEAR.get(near[0], 0)))
    if match["weekday"]:
        weekday = _WEEKDAYS.index(match["weekday"])
    else:
        weekday = "一二三四五六日".index(match["weekday_zh"].replace("天", "日"))
    if match["which"] == "last":
        return today - timedelta((today.weekday() - weekday) % 7 or 7)
    if which := match["week"] or match["which"] or match["which_zh"]:
        return today + timedelta(7 * _STEPS[which] + weekday - today.weekday())
    return earliest + timedelta((weekday - earliest.weekday()) % 7)


def _relative(match: re.Match[str], today: date) -> Period:
    which, unit = filter(None, match.groups())
    if unit in ("year", "年"):
        return _year(today.year + _STEPS[which])
    if unit in ("month", "月"):
        return whole_month(add_months(today, _STEPS[which]))
    monday = today + timedelta(7 * _STEPS[which] - today.weekday())
    return Period(monday, monday + timedelta(6))


def _month(match: re.Match[str], today: date, looks_back: bool) -> Period:
    parts = _parts(match)
    month, year = parts["month"], today.year
    if said := re.search("(last|this|next) year|([去今明])年", match.string):
        year += _STEPS[said[1] or said[2]]
    elif looks_back and month > today.month:
        year -= 1
    elif not looks_back and month < today.month:
        year += 1
    return whole_month(date(parts.get("year", year), month, 1))


def whole_month(day: date) -> Period:
    first = day.replace(day=1)
    return Period(first, add_months(first, 1) - timedelta(1))


def _year(year: int) -> Period:
    return Period(date(year, 1, 1), date(year, 12, 31))

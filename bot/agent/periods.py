"""The dates that a question mentions, for the offline model."""

import re
from contextlib import suppress
from datetime import date, timedelta

from data.leave.calendar import add_months

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_MONTH = (
    r"(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
)
_DAY = re.compile(
    rf"(\d{{4}})[-/年](\d\d?)[-/月](\d\d?)[日號]?|(\d\d?)月(\d\d?)[日號]?"
    rf"|\b(\d\d?)(?:st|nd|rd|th)? {_MONTH}(?:,? (\d{{4}}))?"
    rf"|\b{_MONTH} (\d\d?)(?:st|nd|rd|th)?\b(?:,? (\d{{4}}))?"
)
_STEPS = {
    "last": -1,
    "this": 0,
    "next": 1,
    "上": -1,
    "這": 0,
    "这": 0,
    "本": 0,
    "下": 1,
    "去": -1,
    "今": 0,
    "明": 1,
}
_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1, "昨天": -1, "今天": 0, "明天": 1}


def period_in(question: str, today: date) -> tuple[tuple[date, date] | None, str]:
    """The first and last date of the period that a question names, and the question without it."""
    text = question.lower()
    with suppress(ValueError):
        if found := list(_DAY.finditer(text)):
            start = _day(found[0], today - timedelta(31))
            return (start, _day(found[-1], start)), _DAY.sub(" ", text)
        for pattern, read in (
            ("|".join(_DAYS), _near_day),
            (
                r"(last|this|next) (week|month|year)"
                r"|([上這这本下])[個个]?(週|周|星期|禮拜|月)|([去今明])(年)",
                _relative,
            ),
            (
                r"(\d{4})(?:-|年)(\d\d?)月?|(?<!\d)()(\d\d?) ?月|\b(?:in|for) ()"
                + _MONTH
                + r"(?: (\d{4}))?",
                _month,
            ),
            (r"(?<!\d)(20\d\d)(?!\d)年?", lambda m, _: _year(int(m[1]))),
        ):
            if match := re.search(pattern, text):
                return read(match, today), text.replace(match[0], " ")
    return None, text


def _day(match: re.Match[str], earliest: date) -> date:
    year = match[1] or match[8] or match[11]
    month = match[2] or match[4] or _MONTHS.index((match[7] or match[9])[:3]) + 1
    day = date(
        int(year or earliest.year), int(month), int(match[3] or match[5] or match[6] or match[10])
    )
    return day if year or day >= earliest else add_months(day, 12)


def _near_day(match: re.Match[str], today: date) -> tuple[date, date]:
    day = today + timedelta(_DAYS[match[0]])
    return day, day


def _relative(match: re.Match[str], today: date) -> tuple[date, date]:
    which, unit = filter(None, match.groups())
    if unit in ("year", "年"):
        return _year(today.year + _STEPS[which])
    if unit in ("month", "月"):
        return _whole_month(add_months(today.replace(day=1), _STEPS[which]))
    monday = today + timedelta(7 * _STEPS[which] - today.weekday())
    return monday, monday + timedelta(6)


def _month(match: re.Match[str], today: date) -> tuple[date, date]:
    """A month with no year is the nearest one that is at most three months ahead."""
    month = int(match[2] or match[4] or _MONTHS.index(match[6][:3]) + 1)
    if year := match[1] or match[7]:
        return _whole_month(date(int(year), month, 1))
    latest = add_months(today.replace(day=1), 3)
    return _whole_month(date(latest.year - (month > latest.month), month, 1))


def _whole_month(first: date) -> tuple[date, date]:
    return first, add_months(first, 1) - timedelta(1)


def _year(year: int) -> tuple[date, date]:
    return date(year, 1, 1), date(year, 12, 31)

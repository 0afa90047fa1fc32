"""The dates that a question mentions, for the offline model."""

import re
from contextlib import suppress
from datetime import date, timedelta

from data.leave.calendar import add_months

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_MONTH_NAME = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
)
# A group's name may be used only once, so each way of writing a date numbers its own.
_DAY = re.compile(
    r"(?P<year1>\d{4})[-/年](?P<month1>\d\d?)[-/月](?P<day1>\d\d?)[日號]?"
    r"|(?P<month2>\d\d?)月(?P<day2>\d\d?)[日號]?"
    rf"|\b(?P<day3>\d\d?)(?:st|nd|rd|th)? (?P<month3>{_MONTH_NAME})(?:,? (?P<year3>\d{{4}}))?"
    rf"|\b(?P<month4>{_MONTH_NAME}) (?P<day4>\d\d?)(?:st|nd|rd|th)?\b(?:,? (?P<year4>\d{{4}}))?"
)
_MONTH = (
    r"(?P<year1>\d{4})[-年](?P<month1>\d\d?)月?"
    r"|(?<!\d)(?P<month2>\d\d?) ?月"
    rf"|\b(?:in|for) (?P<month3>{_MONTH_NAME})(?: (?P<year3>\d{{4}}))?"
)
_RELATIVE = (
    r"(last|this|next) (week|month|year)"
    r"|([上這这本下])[個个]?(週|周|星期|禮拜|月)|([去今明])(年)"
)
_YEAR = r"(?<!\d)(20\d\d)(?!\d)年?"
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
            (_RELATIVE, _relative),
            (_MONTH, _month),
            (_YEAR, lambda match, _: _year(int(match[1]))),
        ):
            if match := re.search(pattern, text):
                return read(match, today), text.replace(match[0], " ")
    return None, text


def _parts(match: re.Match[str]) -> dict[str, int]:
    """The year, month and day that were written, as numbers."""
    parts = {}
    for group, written in match.groupdict().items():
        if written:
            number = int(written) if written.isdecimal() else _MONTHS.index(written[:3]) + 1
            parts[group.rstrip("1234")] = number
    return parts


def _day(match: re.Match[str], earliest: date) -> date:
    parts = _parts(match)
    day = date(parts.get("year", earliest.year), parts["month"], parts["day"])
    return day if "year" in parts or day >= earliest else add_months(day, 12)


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
    parts = _parts(match)
    month = parts["month"]
    latest = add_months(today.replace(day=1), 3)
    likely_year = latest.year - 1 if month > latest.month else latest.year
    return _whole_month(date(parts.get("year", likely_year), month, 1))


def _whole_month(first: date) -> tuple[date, date]:
    return first, add_months(first, 1) - timedelta(1)


def _year(year: int) -> tuple[date, date]:
    return date(year, 1, 1), date(year, 12, 31)

"""Dates as people write them: "Mon 22 – Fri 26 Jun", with the year only if it is another one."""

from datetime import date

# With the year, without it, and without the month either.
_PATTERNS = {
    "en": ("EEE d MMM y", "EEE d MMM", "EEE d"),
    "zh-TW": ("y年M月d日（EEEEE）", "M月d日（EEEEE）", "d日（EEEEE）"),
}


def one_day(day: date, language: str, today: date | None) -> str:
    """Words that are stored, or are for a model, have no `today`, and so keep their year."""
    with_year, no_year, _ = _PATTERNS[language]
    return _written(day, no_year if today and today.year == day.year else with_year, language)


def some_days(start: date, end: date, language: str, today: date | None) -> str:
    """What the two ends share is said once: last in English, and first in Chinese."""
    with_year, no_year, no_month = _PATTERNS[language]
    shortest = no_month if start.month == end.month else no_year
    if start.year != end.year:
        first, last = one_day(start, language, today), _written(end, with_year, language)
    elif language == "en":
        first, last = _written(start, shortest, language), one_day(end, language, today)
    else:
        first, last = one_day(start, language, today), _written(end, shortest, language)
    return f"{first} – {last}" if language == "en" else f"{first}至{last}"


def _written(day: date, pattern: str, language: str) -> str:
    from babel.dates import format_date

    return format_date(day, pattern, locale=language.replace("-", "_"))

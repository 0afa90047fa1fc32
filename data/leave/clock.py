"""Times of day, and how far into an office's working day each one is."""

import re
from fractions import Fraction

from data.home.company import Office
from data.language.values import folded
from data.language.words import Refusal
from data.leave.day import HALF

MIDDAY = "midday"  # Half the day, whatever hours lie on each side of lunch.

Stretch = tuple[int, int]  # In minutes after midnight.

_HOUR = 60
_WORDS_FOR_MIDDAY = (MIDDAY, "noon", "lunch", "lunchtime", "中午")
_TIME = re.compile(
    r"(?P<before>上午|早上|中午|下午|晚上)?(?P<hour>\d\d?)"
    r"(?:[:.點時](?P<minute>[0-5]\d|半)?分?(?::00)?)?(?P<after>[ap])?\.?(?:m\.?)?"
)


def read_time(text: str) -> str | None:
    """Turn "2pm" or "下午 2 點" into "14:00". None if it is blank."""
    written = "".join(folded(text).split())
    if not written:
        return None
    if written in _WORDS_FOR_MIDDAY:
        return MIDDAY
    if found := _TIME.fullmatch(written):
        hour = int(found["hour"])
        minute = 30 if found["minute"] == "半" else int(found["minute"] or 0)
        is_afternoon = found["after"] == "p" or found["before"] in ("下午", "晚上")
        if (is_afternoon and hour < 12) or (found["before"] == "中午" and hour < 3):
            hour += 12
        if hour < 24:
            return written_time(hour * _HOUR + minute)
    raise Refusal('"{text}" is not a time of day. Write it like 14:30.', text=text[:40])


def written_time(minutes: int) -> str:
    return f"{minutes // _HOUR:02}:{minutes % _HOUR:02}"


def minutes_of(written: str) -> int:
    hour, minute = written.split(":")
    return int(hour) * _HOUR + int(minute)


def working_hours(office: Office) -> list[Stretch]:
    """As company.toml has them, or else from 09:00 with an hour for lunch at 12:00."""
    if office.work_hours:
        return [
            (minutes_of(f"{start:%H:%M}"), minutes_of(f"{end:%H:%M}"))
            for start, end in office.work_hours
        ]
    length = round(office.hours_a_day * _HOUR)
    if 4 < office.hours_a_day <= 14:
        return [(9 * _HOUR, 12 * _HOUR), (13 * _HOUR, 10 * _HOUR + length)]
    start = min(9 * _HOUR, 24 * _HOUR - length)
    return [(start, start + length)]


def written_hours(office: Office) -> list[str]:
    return [f"{written_time(start)}–{written_time(end)}" for start, end in working_hours(office)]


def position(office: Office, time: str) -> Fraction:
    """The share of the working day that is over by then."""
    if time == MIDDAY:
        return HALF
    hours, at = working_hours(office), minutes_of(time)
    worked = sum(max(min(at, end) - start, 0) for start, end in hours)
    return Fraction(worked, sum(end - start for start, end in hours))


def lunch(office: Office) -> Stretch:
    """When the morning ends, and when the afternoon starts."""
    hours = working_hours(office)
    if len(hours) > 1:
        return hours[0][1], hours[1][0]
    middle = sum(hours[0]) // 2
    return middle, middle

"""When approved leave takes someone away, as a calendar and a stand-in need it: never why."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import zip_longest

from data.home.company import Office
from data.leave import clock
from data.leave.calendar import DAY
from data.leave.request import Day, Leave

TITLE = "Out of office"


@dataclass(frozen=True)
class Event:
    """Two dates or two instants. As in iCalendar, the end is not part of it."""

    start: date
    end: date
    is_busy: bool = True  # Not for hours at no stated time, which would block the whole day.

    def __str__(self) -> str:
        return f"{self.start.isoformat()}/{self.end.isoformat()}"


def runs(leave: Leave) -> list[list[Day]]:
    """The days away, split where days were given back. Being ill on holiday is still being away."""
    away: dict[date, Day] = {}
    for day in leave.days:
        if day.was_sick or (leave.status == "approved" and not day.dropped):
            away.setdefault(day.on, day)
    found: list[list[Day]] = []
    for on in sorted(away):
        if found and not any(found[-1][-1].on < back < on for back in leave.given_back):
            found[-1].append(away[on])
        else:
            found.append([away[on]])
    return found


def events(office: Office, leave: Leave) -> list[Event]:
    if leave.part == "day":
        return [_event(office, leave, run[0], run[-1]) for run in runs(leave)]
    return [_event(office, leave, day, day) for run in runs(leave) for day in run]


def as_announced(leave: Leave, now: list[Event]) -> tuple[str, ...]:
    """For `Leave.announced`. A withdrawn event keeps its place, as its place is its ID."""
    return tuple(str(event or "") for event, _ in zip_longest(now, leave.announced))


def calendar_file(leave: Leave, now: list[Event], *, sequence: int, made_at: float) -> bytes:
    """Opened again after a change, it updates or cancels the events that it made before."""
    import icalendar

    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//hrbot//leave//EN")
    calendar.add("version", "2.0")
    calendar.add("method", "PUBLISH")
    for place, (event, was) in enumerate(zip_longest(now, leave.announced), 1):
        if event is None and not was:
            continue
        entry = icalendar.Event()
        entry.add("uid", f"{leave.reference}-{leave.id}-{place}@hrbot")
        entry.add("sequence", sequence)
        entry.add("dtstamp", datetime.fromtimestamp(int(made_at), UTC))
        entry.add("summary", TITLE)
        entry.add("status", "CONFIRMED" if event else "CANCELLED")
        shown = event or _read(was)
        entry.add("dtstart", shown.start)
        entry.add("dtend", shown.end)
        entry.add("transp", "OPAQUE" if event and event.is_busy else "TRANSPARENT")
        calendar.add_component(entry)
    return bytes(calendar.to_ical())


def _event(office: Office, leave: Leave, first: Day, last: Day) -> Event:
    start_time, end_time = leave.times_on(first.on)[0], leave.times_on(last.on)[1]
    if leave.part == "afternoon":
        start_time = clock.MIDDAY
    elif leave.part == "morning":
        end_time = clock.MIDDAY
    if not (start_time or end_time):
        return Event(first.on, last.on + DAY, is_busy=leave.part != "hours")
    hours, (morning_ends, afternoon_starts) = clock.working_hours(office), clock.lunch(office)

    def instant(day: date, stated: str | None, *, midday: int, otherwise: int) -> datetime:
        minutes = otherwise
        if stated:
            minutes = midday if stated == clock.MIDDAY else clock.minutes_of(stated)
        local = datetime.combine(day, time(), office.time_zone) + timedelta(minutes=minutes)
        return local.astimezone(UTC)

    start = instant(first.on, start_time, midday=afternoon_starts, otherwise=hours[0][0])
    end = instant(last.on, end_time, midday=morning_ends, otherwise=hours[-1][1])
    return Event(min(start, end), max(start, end))


def _read(announced: str) -> Event:
    read = datetime.fromisoformat if "T" in announced else date.fromisoformat
    start, end = announced.split("/")
    return Event(read(start), read(end))

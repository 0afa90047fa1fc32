"""When approved leave takes someone away, as a calendar and a stand-in need it: never why."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from itertools import zip_longest

from data.home.company import Office
from data.leave import clock
from data.leave.calendar import DAY, Period
from data.leave.day import Day
from data.leave.request import Leave


@dataclass(frozen=True)
class Event:
    """Two dates or two instants. As in iCalendar, the end is not part of it."""

    start: date
    end: date
    # Not for hours at no stated time, which would block the whole day.
    is_busy: bool = field(default=True, compare=False)

    def __str__(self) -> str:
        return f"{self.start.isoformat()}/{self.end.isoformat()}"

    def days(self, office: Office) -> Period:
        if isinstance(self.start, datetime) and isinstance(self.end, datetime):
            start, end = (each.astimezone(office.time_zone) for each in (self.start, self.end))
            return Period(start.date(), end.date())
        return Period(self.start, self.end - DAY)


@dataclass(frozen=True, kw_only=True)
class Edit:
    """An event as it was last announced, and as it is now."""

    uid: str
    before: Event | None
    after: Event | None

    def is_news_after(self, today: date, office: Office) -> bool:
        versions = [event for event in (self.before, self.after) if event]
        return self.before != self.after and any(x.days(office).end > today for x in versions)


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
    """For `Leave.announced`. An event's place is its ID, so it keeps its place when it is moved,
    and leaves it empty when it is withdrawn."""
    standing = [str(event) for event in now]
    new = [each for each in standing if each not in leave.announced]
    places = []
    for was in leave.announced:
        if was in standing:
            places.append(was)
        elif was and new:
            places.append(new.pop(0))
        else:
            places.append("")
    return (*places, *new)


def edits(leave: Leave, now: list[Event]) -> list[Edit]:
    """One for each event that stands, or that has been withdrawn since it was announced."""
    standing = {str(event): event for event in now}
    pairs = zip_longest(leave.announced, as_announced(leave, now))
    return [
        Edit(
            uid=f"{leave.reference}-{leave.id}-{place}@hrbot",
            before=_read(before) if before else None,
            after=standing.get(after),
        )
        for place, (before, after) in enumerate(pairs, 1)
        if before or after
    ]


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

"""Time away as iCalendar files, by RFC 5546."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Literal

from data.home.records import Records
from data.language.words import Language, Text, say
from data.leave.away.time_away import Event

ORGANIZER = "mailto:noreply@hrbot.invalid"  # One is required, and nobody is to be written to.


def publishing(records: Records, events: Mapping[str, Event], language: Language) -> bytes:
    """It adds these events, by their IDs, or updates those that an earlier file added."""
    return _file(records, "PUBLISH", events, language)


def cancelling(records: Records, uid: str, event: Event, language: Language) -> bytes:
    """A cancellation may name only one event (3.2.5)."""
    return _file(records, "CANCEL", {uid: event}, language)


def _file(
    records: Records,
    method: Literal["PUBLISH", "CANCEL"],
    events: Mapping[str, Event],
    language: Language,
) -> bytes:
    import icalendar

    stands = method == "PUBLISH"
    title = Text("Out of office") if stands else Text("Cancelled: Out of office")
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//hrbot//leave//EN")
    calendar.add("version", "2.0")
    calendar.add("method", method)
    for uid, event in events.items():
        entry = icalendar.Event()
        entry.add("uid", uid)
        entry.add("sequence", records.revision())
        entry.add("dtstamp", datetime.fromtimestamp(int(records.clock.now()), UTC))
        entry.add("organizer", ORGANIZER, parameters={"CN": "hrbot"})
        entry.add("summary", say(title, language))
        entry.add("status", "CONFIRMED" if stands else "CANCELLED")
        entry.add("dtstart", event.start)
        entry.add("dtend", event.end)
        entry.add("transp", "OPAQUE" if stands and event.is_busy else "TRANSPARENT")
        calendar.add_component(entry)
    return bytes(calendar.to_ical())

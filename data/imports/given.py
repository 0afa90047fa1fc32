"""What a source did and did not say."""

from datetime import date
from enum import Enum
from typing import Final

from data.imports.questions import Unsettled, which_period
from data.language.words import Text


class NotGiven(Enum):
    """A field that the source says nothing about keeps its value. None clears it."""

    NOT_GIVEN = "not given"


NOT_GIVEN: Final = NotGiven.NOT_GIVEN


def covers(start: date, end: date, people: int) -> Text:
    if people == 1:
        return Text("Covers {start} to {end}, for 1 person.", start=start, end=end)
    return Text("Covers {start} to {end}, for {n} people.", start=start, end=end, n=people)


def covered(*, first: date, last: date, start: date | None, end: date | None) -> tuple[date, date]:
    """The dates that a source speaks for: its first to its last, or a wider period if given."""
    start, end = start or first, end or last
    if start > first or end < last:
        why = Text(
            "The file has dates from {start} to {end}, outside the period that was given for it.",
            start=first,
            end=last,
        )
        raise Unsettled(why, which_period())
    return start, end

"""The fields that the forms for leave share."""

from collections.abc import Mapping
from datetime import date
from fractions import Fraction

from bot.ui.actions import Click
from bot.ui.forms import NOBODY, Field, date_field
from bot.ui.people.picking import chosen_person
from data.home.company import LeaveType
from data.language.values import read_amount
from data.language.week import Part
from data.language.words import Refusal, Text
from data.leave import clock
from data.leave.requests.drafting import Wish
from data.people.employee import Employee

_PARTS: dict[Part, Text] = {
    "day": Text("Whole days"),
    "morning": Text("Morning"),
    "afternoon": Text("Afternoon"),
}
_WHOLE_DAY = "whole"


def wish_fields(types: Mapping[str, LeaveType], *, usual_type: str = "annual") -> list[Field]:
    names = {key: rules.names for key, rules in types.items()}
    return [
        Field("leave_type", Text("Leave type"), "choice", initial=usual_type, options=names),
        Field("start", Text("First day"), "date"),
        Field("end", Text("Last day"), "date", optional=True),
        Field(
            "part",
            Text("Part of the day"),
            "choice",
            initial="day",
            options={str(part): name for part, name in _PARTS.items()},
        ),
        Field("hours", Text("Or a number of hours"), optional=True, read_by=NOBODY),
        *time_fields(),
    ]


def time_fields(start_time: str | None = None, end_time: str | None = None) -> list[Field]:
    half_hours = [clock.written_time(minutes) for minutes in range(6 * 60, 22 * 60 + 1, 30)]

    def field(name: str, label: Text, whole: Text, now: str | None) -> Field:
        times = sorted({*half_hours, now or clock.MIDDAY} - {clock.MIDDAY})
        options: dict[str, object] = {_WHOLE_DAY: whole, clock.MIDDAY: Text("Midday (half a day)")}
        options |= {time: time for time in times}
        return Field(name, label, "time", optional=True, initial=now or "", options=options)

    return [
        field(
            "start_time", Text("On the first day, from"), Text("The start of the day"), start_time
        ),
        field("end_time", Text("On the last day, until"), Text("The end of the day"), end_time),
    ]


def required_person(click: Click) -> Employee:
    if person := chosen_person(click):
        return person
    raise Refusal("Choose someone, or give their employee ID.")


def read_dates(fields: Mapping[str, str]) -> tuple[date, date]:
    start = date_field(fields, "start")
    return start, date_field(fields, "end") if fields.get("end") else start


def read_time(fields: Mapping[str, str], name: str) -> str | None:
    """Empty for the whole day, and None if the form did not ask."""
    return "" if fields.get(name) == _WHOLE_DAY else fields.get(name)


def read_wish(fields: Mapping[str, str]) -> Wish:
    start, end = read_dates(fields)
    part = next((part for part in _PARTS if part == (fields.get("part") or "day")), None)
    amount = read_amount(fields["hours"]) if fields.get("hours") else {}
    if part is None or "days" in amount:
        raise Refusal("Ask for a half day or for hours, not both.")
    return Wish(
        leave_type=fields.get("leave_type", ""),
        start=start,
        end=end,
        start_time=read_time(fields, "start_time") or "",
        end_time=read_time(fields, "end_time") or "",
        part=part,
        hours=sum(amount.values(), Fraction()) if amount else None,
    )

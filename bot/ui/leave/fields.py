"""The fields that the forms for leave share."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from fractions import Fraction

from bot.ui.actions import Click
from bot.ui.cards import Card
from bot.ui.forms import NOBODY, Field, FieldRefusal, date_field, optional_date
from bot.ui.leave import cost, events
from bot.ui.leave.view import form_heading, view_of
from bot.ui.people.picking import chosen_person
from data.language.values import read_amount
from data.language.week import Part, Week, weekday_names
from data.language.words import Refusal, Text
from data.leave import clock
from data.leave.requests.drafting import Wish
from data.people.employee import Employee

_HALVES: dict[str, Part] = {"morning": "morning", "afternoon": "afternoon"}
_LENGTHS = {
    "day": Text("Whole days"),
    "morning": Text("Morning"),
    "afternoon": Text("Afternoon"),
    "hours": Text("A number of hours"),
    "times": Text("From or until a time of day"),
}
_WHOLE_DAY = "whole"
_SOME_WEEKDAYS = "some_weekdays"


def wish_fields(types: Mapping[str, object], *, usual_type: str = "annual") -> list[Field]:
    """`types` has what to call each."""
    return [
        Field("leave_type", Text("Leave type"), "choice", initial=usual_type, options=types),
        Field("start", Text("First day"), "date"),
        Field(
            "end", Text("Last day"), "date", optional=True, hint=Text("Leave it empty for one day.")
        ),
        Field(
            "part",
            Text("Whole or part days"),
            "choice",
            initial="day",
            options=_LENGTHS,
            shows_every_option=True,
        ),
        Field("hours", Text("How many hours"), only_if=("part", {"hours"}), read_by=NOBODY),
        *(replace(field, only_if=("part", {"times"})) for field in time_fields()),
    ]


def weekday_fields(week: Week) -> list[Field]:
    """Those of a working week."""
    label = Text("Only some weekdays, such as every Friday")
    fields = [Field(_SOME_WEEKDAYS, label, "tick", group=Text("Repeat"))]
    for day in (day for day, part in enumerate(week) if part):
        only_if = (_SOME_WEEKDAYS, {"yes"})
        label = Text("{text}", text=weekday_names(day))
        fields.append(Field(f"on_{day}", label, "tick", group=Text("Only on"), only_if=only_if))
    return fields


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


def which_leave(click: Click) -> Card:
    """The leave whose button opened a form. It names the type, so it is for its owner and HR."""
    view = view_of(click.records, click.id, click.actor)
    if view is None or not view.may.see_type:
        raise Refusal("This request is no longer with you.")
    heading, length = form_heading(view), cost.length(view)
    return replace(heading, details=[*heading.details, length]) if length else heading


def required_person(click: Click) -> Employee:
    if person := chosen_person(click):
        return person
    raise Refusal("Choose someone, or give their employee ID.")


def read_dates(fields: Mapping[str, str]) -> tuple[date, date]:
    start = date_field(fields, "start")
    return start, optional_date(fields, "end") or start


def read_time(fields: Mapping[str, str], name: str) -> str | None:
    """Empty for the whole day, and None if the form did not ask."""
    return "" if fields.get(name) == _WHOLE_DAY else fields.get(name)


def read_wish(fields: Mapping[str, str]) -> Wish:
    start, end = read_dates(fields)
    length = fields.get("part") or "day"
    amount = read_amount(fields["hours"]) if fields.get("hours") else {}
    if length not in _LENGTHS:
        raise Refusal("Ask for a half day or for hours, not both.")
    if "days" in amount or (length == "hours" and not amount):
        raise FieldRefusal("hours", Text("Give a number of hours, such as 2 or 1.5."))
    only_on = tuple(day for day in range(7) if fields.get(f"on_{day}") == "yes")
    if fields.get(_SOME_WEEKDAYS) == "yes" and not only_on:
        raise FieldRefusal(_SOME_WEEKDAYS, Text("Tick the weekdays that you want off."))
    return Wish(
        leave_type=fields.get("leave_type", ""),
        start=start,
        end=end,
        start_time=read_time(fields, "start_time") or "",
        end_time=read_time(fields, "end_time") or "",
        part=_HALVES.get(length, "day"),
        hours=sum(amount.values(), Fraction()) if amount else None,
        only_on=only_on,
        event=events.read(fields),
    )

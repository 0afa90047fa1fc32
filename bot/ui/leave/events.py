"""Saying which event some leave is for: in its form, and on its draft."""

from collections.abc import Iterator, Mapping

from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Change, Subject
from bot.ui.forms import Field, optional_date
from data.home.leave_type import LeaveType
from data.language.words import Text
from data.leave.request import Event
from data.leave.requests import decisions


def fields(types: Mapping[str, LeaveType]) -> Iterator[Field]:
    events = {key: x for key, x in types.items() if x.period == "event" and x.has_windows}
    for key, kind in events.items():
        if kind.cases:
            yield Field(
                f"case_{key}",
                Text("Which applies"),
                "choice",
                optional=True,
                options={name: case.names for name, case in kind.cases.items()},
                only_if=("leave_type", {key}),
                hint=Text("It sets how many days there are. Only HR sees it."),
            )
    if events:
        yield Field(
            "event_date",
            Text("Date of the event"),
            "date",
            optional=True,
            only_if=("leave_type", set(events)),
            hint=Text(
                "Such as a marriage, birth or death. It sets the last day to take this leave."
            ),
        )
    if by_its_length := {key for key, kind in events.items() if kind.a_week_for_each_days}:
        label = Text("Last day of the care, so far")
        yield Field(
            "event_end", label, "date", optional=True, only_if=("leave_type", by_its_length)
        )
    if events:
        label = Text("It is a new one, not one that earlier leave was for")
        yield Field(
            "new_event", label, "tick", group=Text("Event"), only_if=("leave_type", set(events))
        )


def read(entered: Mapping[str, str]) -> Event:
    return Event(
        is_new=entered.get("new_event") == "yes",
        on=optional_date(entered, "event_date"),
        until=optional_date(entered, "event_end"),
        case=entered.get(f"case_{entered.get('leave_type')}") or None,
    )


@action(who=any_employee)
def leave_new_event(click: Click) -> Change:
    leave = decisions.for_a_new_event(click.records, click.actor, click.id)
    return Change(redraw=[Subject("leave", leave.id)])

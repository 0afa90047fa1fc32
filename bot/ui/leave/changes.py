"""The forms that draft a change to one's own leave. The draft is confirmed like any request."""

from dataclasses import replace

from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Change, Subject
from bot.ui.forms import Field, Form, date_field
from bot.ui.leave.fields import read_dates, read_time, time_fields, which_leave
from data.language.words import Refusal, Text
from data.leave import storage
from data.leave.loading import ledger_of
from data.leave.request import Leave
from data.leave.requests import amending, approvers, decisions

_HAS_TIMES = Field(
    "has_times", Text("From or until a time of day"), "tick", group=Text("Part days")
)


def _own_leave(click: Click) -> Leave:
    leave = storage.get(click.records, click.id)
    if leave.employee_id != click.actor.employee_id:
        raise Refusal("Only the person who asked for this leave can do that.")
    if not approvers.rights(click.records, click.actor, leave).change:
        raise Refusal("That request has already been dealt with.")
    return leave


def _give_back_form(click: Click) -> Form:
    leave = _own_leave(click)
    start = Field("start", Text("First day to give back"), "date", initial=str(leave.end))
    end = Field("end", Text("Last day, if more than one"), "date", optional=True)
    intro = [which_leave(click)]
    return Form(Text("Give back days"), [start, end], intro=intro, submit=Text("Review change"))


def _move_form(click: Click) -> Form:
    leave = _own_leave(click)
    fields = [
        Field("start", Text("First day"), "date", initial=str(leave.start)),
        Field("end", Text("Last day"), "date", initial=str(leave.end)),
    ]
    if leave.start_time or leave.end_time:
        fields += time_fields(leave.start_time, leave.end_time)
    elif leave.part == "day":
        fields.append(_HAS_TIMES)
        fields += [replace(each, only_if=(_HAS_TIMES.name, {"yes"})) for each in time_fields()]
    intro = [which_leave(click)]
    return Form(Text("Change dates"), fields, intro=intro, submit=Text("Review change"))


@action(who=any_employee, form=_give_back_form)
def leave_give_back(click: Click) -> Change:
    leave, ledger = _own_leave(click), ledger_of(click.records, click.actor)
    return _drafted(click, amending.give_back(ledger, [leave], *read_dates(click.fields)))


@action(who=any_employee, form=_move_form)
def leave_move(click: Click) -> Change:
    change = amending.move(
        ledger_of(click.records, click.actor),
        _own_leave(click),
        start=date_field(click.fields, "start"),
        end=date_field(click.fields, "end"),
        start_time=read_time(click.fields, "start_time"),
        end_time=read_time(click.fields, "end_time"),
        backdate_days=click.records.company.requests.backdate_days,
    )
    return _drafted(click, change)


def _drafted(click: Click, change: Leave) -> Change:
    return click.show_draft(Subject("leave", decisions.keep_draft(click.records, change).id))

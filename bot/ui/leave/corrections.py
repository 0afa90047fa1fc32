"""HR's corrections: recording, shortening and cancelling leave."""

from dataclasses import replace
from datetime import timedelta

from bot.ui.actions import Click, action
from bot.ui.cards import Change, Subject
from bot.ui.forms import Field, FieldRefusal, Form, date_field, optional_date
from bot.ui.leave import cost, events
from bot.ui.leave.fields import read_wish, required_person, which_leave, wish_fields
from bot.ui.leave.notices import leave_changed
from bot.ui.leave.view import view_of
from bot.ui.people.picking import REASON, person_fields
from data import people
from data.language.layout import showing
from data.language.words import Refusal, Text, span
from data.leave import storage
from data.leave.loading import ledger_of
from data.leave.request import Leave
from data.leave.requests import corrections

MOST_FOUND = 12

_PERSON = person_fields(Text("Employee"))


def _record_form(click: Click) -> Form:
    offices = click.records.company.offices.values()
    names = {key: kind.names for office in offices for key, kind in office.leave_types.items()}
    every = [each for office in offices for each in office.leave_types.items()]
    # Offices may have one key for different rules, so that with the most to ask comes last.
    types = dict(sorted(every, key=lambda each: (len(each[1].cases), each[1].period == "event")))
    fields = [*_PERSON, *wish_fields(names), *events.fields(types), REASON]
    return Form(Text("Record leave"), fields, submit=Text("Review leave"))


def _record_question(click: Click) -> Form:
    view = view_of(click.records, _record(click).id, click.actor)
    assert view is not None  # HR sees all leave that stands.
    figures = cost.in_full(view)
    next_step = Text("It needs no approval. They and their manager will be told.")
    preview = replace(
        figures,
        title=Text("Not recorded yet: {what}", what=view.what),
        status="draft",
        small_print=[*figures.small_print, next_step],
    )
    return Form(Text("Review"), [], intro=[preview], submit=Text("Record leave"))


def _record(click: Click) -> Leave:
    person = required_person(click)
    wish, reason = read_wish(click.fields), click.fields.get("reason", "")
    if click.records.company.office(person.office).find_leave_type(wish.leave_type) is None:
        why = Text("{name}'s office does not have that kind of leave.", name=person.name)
        raise FieldRefusal("leave_type", why)
    return corrections.record(click.records, click.actor, person.employee_id, wish, reason)


def _find_form(click: Click) -> Form:
    around = Field("around", Text("Around this date"), "date", optional=True)
    return Form(Text("Change leave"), [*_PERSON, around], submit=Text("Find leave"))


def _shorten_form(click: Click) -> Form:
    leave = storage.get(click.records, click.id)
    start = Field("start", Text("First day"), "date", initial=str(leave.start))
    end = Field("end", Text("Last day"), "date", initial=str(leave.end))
    title = Text("Shorten leave")
    return Form(title, [start, end, REASON], intro=[which_leave(click)], submit=title)


def _cancel_form(click: Click) -> Form:
    title = Text("Cancel leave")
    return Form(title, [REASON], intro=[which_leave(click)], submit=title)


@action(who=people.require_hr, form=_record_form, asks_first=_record_question)
def hr_record(click: Click) -> Change:
    leave = _record(click)
    text = Text("{name} (HR) recorded this leave.", name=click.actor.name)
    told = leave_changed(click.records, leave, click.actor, text)
    return told + click.tell_actor(None, Subject("leave", leave.id))


@action(who=people.require_hr, form=_find_form)
def hr_find(click: Click) -> Change:
    ledger = ledger_of(click.records, required_person(click))
    around = optional_date(click.fields, "around") or ledger.today

    def distance(leave: Leave) -> timedelta:
        return max(leave.start - around, around - leave.end, timedelta())

    held = [leave for leave in ledger.leave if leave.holds_days and not leave.amends]
    if not held:
        raise Refusal("{name} has no leave that I know of.", name=ledger.employee.name)
    click.records.audit(click.actor.employee_id, "leave_looked_up", ledger.employee.employee_id)
    nearest = sorted(held, key=distance)[:MOST_FOUND]
    nearest.sort(key=lambda leave: leave.start)
    text = showing(MOST_FOUND, of=len(held)) if len(held) > MOST_FOUND else None
    return click.tell_actor(text, *(Subject("leave", leave.id) for leave in nearest))


@action(who=people.require_hr, form=_shorten_form)
def hr_shorten(click: Click) -> Change:
    start, end = date_field(click.fields, "start"), date_field(click.fields, "end")
    reason = click.fields.get("reason", "")
    leave = corrections.shorten(click.records, click.actor, click.id, start, end, reason)
    text = Text(
        "{name} (HR) shortened this leave to {dates}.",
        name=click.actor.name,
        dates=span(start, end),
    )
    return leave_changed(click.records, leave, click.actor, text)


@action(who=people.require_hr, form=_cancel_form)
def hr_cancel(click: Click) -> Change:
    leave = corrections.cancel(click.records, click.actor, click.id, click.fields.get("reason", ""))
    text = Text("{name} cancelled this leave.", name=click.actor.name)
    return leave_changed(click.records, leave, click.actor, text)

"""Closing an office for a day, and opening it again."""

from datetime import date

from bot.ui.actions import Click, action
from bot.ui.cards import Button, Card, Change, Subject, card_id
from bot.ui.drawing import card
from bot.ui.forms import Field, Form, date_field
from bot.ui.leave.notices import recounted
from data import people
from data.home.records import Records
from data.language.words import Refusal, Text, listed, span
from data.leave.request import Leave
from data.leave.requests import days_off
from data.people.employee import Employee


def _add_form(click: Click) -> Form:
    offices = {key: office.names for key, office in click.records.company.offices.items()}
    office = Field("office", Text("Office"), "choice", initial=click.actor.office, options=offices)
    day = Field("day", Text("Date"), "date")
    name = Field(
        "name",
        Text("Reason"),
        read_by=Text("Anyone who asks about holidays sees this."),
        keeps_back="plain phrases",
    )
    return Form(Text("Add a day off"), [office, day, name])


def _remove_form(click: Click) -> Form:
    offices, options = click.records.company.offices, {}
    for office, day, name in days_off.added(click.records):
        if office in offices:
            label = Text(
                "{office}, {day}: {name}", office=offices[office].names, day=day, name=name
            )
            options[f"{day} {office}"] = label
    if not options:
        raise Refusal("No day off has been added here.")
    return Form(
        Text("Remove a day off"), [Field("day_off", Text("Date"), "choice", options=options)]
    )


@action(who=people.require_hr, form=_add_form)
def hr_day_off(click: Click) -> Change:
    day, name = date_field(click.fields, "day"), click.fields.get("name", "")
    changes = days_off.add(click.records, click.actor, click.fields.get("office", ""), day, name)
    done = Text("{day} is now a day off. Requests recounted: {n}.", day=day, n=len(changes))
    why = Text("{day} is now a day off ({name}), so it no longer costs leave.", day=day, name=name)
    office = click.records.company.find_office(click.fields.get("office", ""))
    return _told(click, done, changes, why, _subject(day, office))


@action(who=people.require_hr, form=_remove_form)
def hr_day_off_remove(click: Click) -> Change:
    return _remove(click, click.fields.get("day_off", ""))


@action(who=people.require_hr)
def hr_day_off_undo(click: Click) -> Change:
    return _remove(click, click.value)


@card("day_off")
def day_off_card(records: Records, subject_id: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    offices = records.company.offices
    for office, day, name in days_off.added(records):
        if _subject(day, office).id == subject_id and office in offices:
            line = Text("{office}, {day}: {name}", office=offices[office].names, day=day, name=name)
            warning = Text("It becomes a working day again, and leave on it counts again.")
            undo = Button("hr_day_off_undo", Text("Undo"), f"{day} {office}", warning=warning)
            return Card(None, [line], [undo])
    raise Refusal("That day off has been removed.")


def _subject(day: date, office: str) -> Subject:
    return Subject("day_off", card_id(f"{day} {office}"))


def _remove(click: Click, day_and_office: str) -> Change:
    written, _, office = day_and_office.partition(" ")
    day: date = date_field({"day": written}, "day")
    changes = days_off.remove(click.records, click.actor, office, day)
    done = Text("{day} is a working day again. Requests recounted: {n}.", day=day, n=len(changes))
    why = Text("{day} is a working day after all, so your leave on it counts again.", day=day)
    return _told(click, done, changes, why) + Change(redraw=[_subject(day, office)])


def _told(
    click: Click, done: Text, changes: list[tuple[Leave, Leave]], why: Text, *cards: Subject
) -> Change:
    if changes:
        names = [_named(click.records, after) for _, after in changes]
        done = Text("{done} Affected: {names}", done=done, names=listed(names, 20))
    change = click.tell_actor(done, *cards)
    for before, after in changes:
        change += recounted(click.records, before, after, why)
    return change


def _named(records: Records, leave: Leave) -> Text:
    name = people.get(records, leave.employee_id).name
    return Text("{line} ({details})", line=name, details=span(leave.start, leave.end))

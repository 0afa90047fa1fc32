"""Closing an office for a day, and opening it again."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from functools import partial

from bot.ui.actions import Click, Ending, SlowClick, slow_action
from bot.ui.cards import Button, Card, Change, Menu, Notice, Subject, card_id
from bot.ui.drawing import card
from bot.ui.forms import Field, Form, date_field
from bot.ui.leave.notices import recounted
from data import people
from data.home.company import Company
from data.home.records import Records
from data.language.words import Refusal, Text, listed, span
from data.leave import storage
from data.leave.request import Leave
from data.leave.requests import days_off
from data.people.employee import Employee

LANE = "days_off"

_IF_REMOVED = Text("It becomes a working day again, and leave on it counts again.")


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
    return Form(Text("Add a day off"), [office, day, name], submit=Text("Review day off"))


def _add_question(click: Click) -> Form:
    company = click.records.company
    office, day, name = _day_to_add(company, click.fields)
    calendar_days = [
        key for key, x in company.office(office).leave_types.items() if x.calendar_days
    ]
    count = storage.count_charged_on(click.records, office, day, but=calendar_days)
    effect = Text("Nobody has leave to get back on that day.")
    if count:
        effect = Text(
            "Requests to recount: {n}. Each gets that day back, and its owner is told.", n=count
        )
    preview = replace(_day_off(company, office, day, name), status="draft", lines=[effect])
    return Form(Text("Review"), [], intro=[preview], submit=Text("Add the day off"))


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
    day_off = Field("day_off", Text("Date"), "choice", options=options, hint=_IF_REMOVED)
    return Form(Text("Remove a day off"), [day_off], submit=Text("Remove the day off"))


def _undo_question(click: Click) -> Form:
    office, day = _day_to_remove(click.records.company, click.value)
    added = day_off_card(click.records, _subject(day, office).id, click.actor)
    intro = [replace(added, status=None, lines=[_IF_REMOVED], menus=())]
    return Form(Text("Remove a day off"), [], intro=intro, submit=Text("Remove the day off"))


def _rehearse_adding(click: Click) -> Change:
    days_off.add(click.records, click.actor, *_day_to_add(click.records.company, click.fields))
    return Change()


def _rehearse_removing(click: Click) -> Change:
    office, day = _day_to_remove(click.records.company, click.fields.get("day_off", ""))
    days_off.remove(click.records, click.actor, office, day)
    return Change()


@slow_action(
    who=people.require_hr,
    form=_add_form,
    asks_first=_add_question,
    lane=LANE,
    rehearse=_rehearse_adding,
)
def hr_day_off(click: SlowClick) -> Ending:
    office, day, name = _day_to_add(click.home.company, click.fields)
    begun = click.begin(lambda records: days_off.add(records, click.actor, office, day, name))
    why = Text("{day} is now a day off ({name}), so it no longer costs leave.", day=day, name=name)
    names = _recount_everyone(click, office, day, why, since=begun)
    done = _with(Text("Requests recounted: {n}.", n=len(names)), names) if names else None
    return lambda _: Change([Notice(click.actor, done, [_subject(day, office)])])


@slow_action(who=people.require_hr, form=_remove_form, lane=LANE, rehearse=_rehearse_removing)
def hr_day_off_remove(click: SlowClick) -> Ending:
    return _remove(click, click.fields.get("day_off", ""))


@slow_action(who=people.require_hr, asks_first=_undo_question, lane=LANE)
def hr_day_off_undo(click: SlowClick) -> Ending:
    return _remove(click, click.value)


@card("day_off")
def day_off_card(records: Records, subject_id: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    offices = records.company.offices
    for office, day, name in days_off.added(records):
        if _subject(day, office).id == subject_id and office in offices:
            undo = Button("hr_day_off_undo", Text("Remove the day off…"), f"{day} {office}")
            return replace(_day_off(records.company, office, day, name), menus=[Menu([undo])])
    raise Refusal("That day off has been removed.")


def _day_off(company: Company, office: str, day: date, name: str) -> Card:
    title = Text("Day off in {office}", office=company.office(office).names)
    return Card(title, status="done", details=[day, name])


def _subject(day: date, office: str) -> Subject:
    return Subject("day_off", card_id(f"{day} {office}"))


def _day_to_add(company: Company, fields: Mapping[str, str]) -> tuple[str, date, str]:
    day = date_field(fields, "day")
    return company.find_office(fields.get("office", "")), day, fields.get("name", "")


def _day_to_remove(company: Company, day_and_office: str) -> tuple[str, date]:
    written, _, office = day_and_office.partition(" ")
    day = date_field({"day": written}, "day")
    return company.find_office(office), day


def _remove(click: SlowClick, day_and_office: str) -> Ending:
    office, day = _day_to_remove(click.home.company, day_and_office)
    begun = click.begin(lambda records: days_off.remove(records, click.actor, office, day))
    why = Text("{day} is a working day after all, so your leave on it counts again.", day=day)
    names = _recount_everyone(click, office, day, why, since=begun)
    done = Text("{day} is a working day again. Requests recounted: {n}.", day=day, n=len(names))
    return lambda _: Change([Notice(click.actor, _with(done, names))], [_subject(day, office)])


def _recount_everyone(
    click: SlowClick, office: str, day: date, why: Text, *, since: int
) -> list[Text]:
    """Says whose leave it was, with any that was recounted before a crash."""

    def recount(records: Records, leave_id: int) -> Change:
        before = storage.find(records, leave_id)
        after = before and days_off.recount(records, click.actor, before, day)
        return recounted(records, before, after, why) if before and after else Change()

    with click.home.read() as records:
        leave_ids = storage.ids_on(records, office, day)
    for leave_id in leave_ids:
        click.do_a_piece(partial(recount, leave_id=leave_id))
    with click.home.read() as records:
        changed = storage.recounted_since(records, office, day, revision=since)
        return [_named(records, leave) for leave in changed]


def _with(done: Text, names: list[Text]) -> Text:
    return Text("{done} Affected: {names}", done=done, names=listed(names, 20)) if names else done


def _named(records: Records, leave: Leave) -> Text:
    name = people.get(records, leave.employee_id).name
    return Text("{line} ({details})", line=name, details=span(leave.start, leave.end))

"""Moving someone to another office, and giving them their own allowance, each from a date."""

from dataclasses import replace
from datetime import date

from bot.ui.actions import Click, action
from bot.ui.cards import Card, Change
from bot.ui.forms import NOBODY, Field, FieldRefusal, Form, date_field
from bot.ui.people.picking import clicked_person, done
from bot.ui.people.record import RECORD, apply_details
from data import people
from data.approvals import drafts
from data.home.company import ANNUAL
from data.imports.employees import EmployeeDetails, checked_allowance
from data.language.layout import warning
from data.language.words import Refusal, Text, number, quantity
from data.leave.calendar import Period
from data.leave.entitlement import yearly_rate
from data.leave.loading import calendar_of, ledger_of
from data.leave.years import year_of

_MOVE, _ALLOWANCE = Text("Move to another office"), Text("Own allowance")


def _move_form(click: Click) -> Form:
    person, offices = clicked_person(click), click.records.company.offices
    fields = [
        Field(
            "office",
            Text("{name}'s new office", name=person.name),
            "choice",
            options={key: office.names for key, office in offices.items()},
            hint=Text("To call off a move, choose the old office and the day of the move."),
        ),
        Field(
            "start",
            Text("First day there"),
            "date",
            initial=str(click.records.today(person.office)),
        ),
    ]
    return Form(_MOVE, fields, submit=Text("Preview"))


def _move(click: Click) -> tuple[Text, list[Text]]:
    person, since = clicked_person(click), _first_day(click)
    key = click.records.company.find_office(click.fields.get("office", ""))
    details = EmployeeDetails(employee_id=person.employee_id, office=key, effective_date=since)
    office = click.records.company.office(key).names
    said = Text("From {day}, {name} works in {office}.", day=since, name=person.name, office=office)
    if key == person.office and person.moving_to:
        said = Text("{name} stays in {office}.", name=person.name, office=office)
    return said, apply_details(click, details)


def _preview_the_move(click: Click) -> Form:
    return _preview(_MOVE, Text("Change their office"), *_move(click))


@action(who=people.require_hr, form=_move_form, asks_first=_preview_the_move)
def person_move(click: Click) -> Change:
    said, notes = _move(click)
    return done(click, said, *notes, on=RECORD)


def _allowance_form(click: Click) -> Form:
    ledger = ledger_of(click.records, clicked_person(click))
    person, year = ledger.employee, ledger.year(ledger.today)
    is_a_rise = person.annual_days is not None
    fields = [
        Field(
            "days",
            Text("{name}'s days of annual leave in a whole year", name=person.name),
            optional=True,
            initial="" if person.annual_days is None else str(number(person.annual_days)),
            hint=Text("For the days that they work. Leave it empty for the office's rule."),
            read_by=NOBODY,
        ),
        Field(
            "start",
            Text("From which day"),
            "date",
            initial=str(ledger.today if is_a_rise else year.theirs.start),
            hint=Text("If it starts mid-year, this year is pro rata."),
        ),
    ]
    return Form(_ALLOWANCE, fields, submit=Text("Preview"))


def _allow(click: Click) -> tuple[Text, list[Text]]:
    person, since = clicked_person(click), _first_day(click)
    written = click.fields.get("days", "").strip()
    try:
        days = checked_allowance(written) if written else None
    except Refusal as refusal:
        raise FieldRefusal("days", refusal.text) from None
    usual = replace(person, annual_days=None, earlier_allowances=())
    calendar, day = calendar_of(click.records, usual), max(since, person.first_day)
    if year_of(usual, calendar, day).office.is_unlimited(ANNUAL):
        raise Refusal("Annual leave is unlimited.")
    details = EmployeeDetails(
        employee_id=person.employee_id, annual_days=days, effective_date=since
    )
    notes, named = apply_details(click, details), {"day": since, "name": person.name}
    if days is None:
        return Text("From {day}, {name} goes back to the office's rule.", **named), notes
    if days < (by_the_rule := yearly_rate(usual, calendar, Period(day, day))):
        less = Text(
            "The office's rule gives {n}. Check that the law allows less.", n=quantity(by_the_rule)
        )
        notes.insert(0, warning(less))
    return Text("From {day}, {name} has {days} a year.", days=quantity(days), **named), notes


def _preview_the_allowance(click: Click) -> Form:
    return _preview(_ALLOWANCE, Text("Set the allowance"), *_allow(click))


@action(who=people.require_hr, form=_allowance_form, asks_first=_preview_the_allowance)
def person_allowance(click: Click) -> Change:
    said, notes = _allow(click)
    return done(click, said, *notes, on=RECORD)


def _first_day(click: Click) -> date:
    since = date_field(click.fields, "start")
    drafts.check_range(since, since)
    return since


def _preview(title: Text, deed: Text, said: Text, notes: list[Text]) -> Form:
    return Form(title, [], submit=deed, intro=[Card(said, notes, status="draft")])

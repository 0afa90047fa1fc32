"""Changing someone's manager, working days or last day, by the same rules as a staff list."""

from dataclasses import replace

from bot.ui.actions import Click, action
from bot.ui.cards import Change
from bot.ui.forms import Field, Form, are_you_sure, date_field
from bot.ui.people.picking import chosen_person, clicked_person, done, person_fields
from bot.ui.people.weeks import read_week, week_fields, week_in_words
from data import people
from data.approvals import drafts
from data.home.records import Records
from data.imports import employees
from data.imports.affected import affected_balances
from data.imports.employees import EmployeeDetails
from data.imports.plan import apply_within
from data.imports.problems import Problems
from data.language.week import write_week
from data.language.words import Refusal, Text, listed, span
from data.leave import storage
from data.leave.loading import calendar_of
from data.leave.requests import approvers
from data.people.employee import Employee

IN_THE_HR_SYSTEM_TOO = Text(
    "Change it in the HR system too, or its next staff list will undo this."
)

_NOT_AUDITED = ("end_date_set_on", "recount_from")
RECORD = "person_record"  # The card that has these buttons.


def _manager_form(click: Click) -> Form:
    label = Text("{name}'s new manager. Leave both empty for none", name=clicked_person(click).name)
    return Form(Text("Change manager"), person_fields(label), submit=Text("Change manager"))


def _week_form(click: Click) -> Form:
    person = clicked_person(click)
    label = Text("{name}'s new working days apply from", name=person.name)
    since = Field("start", label, "date", initial=str(click.records.today(person.office)))
    return Form(
        Text("Working days"),
        [since, *week_fields(calendar_of(click.records, person).week)],
        submit=Text("Change working days"),
    )


def _last_day_form(click: Click) -> Form:
    person = clicked_person(click)
    label = Text("{name}'s last day of employment", name=person.name)
    last_day = Field("last_day", label, "date", initial=str(person.end_date or ""))
    return Form(Text("Last day of work"), [last_day], submit=Text("Set the last day"))


@action(who=people.require_hr, form=_manager_form)
def person_manager(click: Click) -> Change:
    records, person, manager = click.records, clicked_person(click), chosen_person(click)
    if manager and not people.is_current(records, manager):
        raise Refusal("{name} has left the company.", name=manager.name)
    if manager and person in people.with_those_above(records, manager.employee_id):
        raise Refusal(
            "{name} cannot report to themselves, or to someone who is under them.", name=person.name
        )
    waiting = storage.waiting(records, among=[person.employee_id])
    before = [approvers.who_decides(records, leave).ids for leave in waiting]
    manager_id = manager.employee_id if manager else None
    notes = apply_details(
        click, EmployeeDetails(employee_id=person.employee_id, manager_id=manager_id)
    )
    moved = [
        span(leave.start, leave.end)
        for leave, asked in zip(waiting, before, strict=True)
        if approvers.who_decides(records, leave).ids != asked
    ]
    if moved:
        notes.insert(
            0, Text("These waiting requests get a new approver: {dates}", dates=listed(moved))
        )
    said = Text("{name} now has no manager, so their requests go to HR.", name=person.name)
    if manager:
        said = Text("{name} now reports to {manager}.", name=person.name, manager=manager.name)
    return done(click, said, *notes, on=RECORD)


@action(who=people.require_hr, form=_week_form)
def person_week(click: Click) -> Change:
    person, week = clicked_person(click), read_week(click.fields)
    since = date_field(click.fields, "start")
    drafts.check_range(since, since)
    is_the_offices = week == calendar_of(click.records, person).terms_on(since).office_week
    details = EmployeeDetails(
        employee_id=person.employee_id,
        work_days=None if is_the_offices else write_week(week),
        effective_date=since,
    )
    said = Text(
        "From {day}, {name} works {week}.", day=since, name=person.name, week=week_in_words(week)
    )
    return done(click, said, *apply_details(click, details), on=RECORD)


@action(who=people.require_hr, form=_last_day_form)
def person_last_day(click: Click) -> Change:
    person, last_day = clicked_person(click), date_field(click.fields, "last_day")
    drafts.check_range(last_day, last_day)
    notes = apply_details(click, EmployeeDetails(employee_id=person.employee_id, end_date=last_day))
    said = Text("{name}'s last day is now {day}.", name=person.name, day=last_day)
    if last_day < click.records.today(person.office):
        said = Text("{line} That has passed, so they can no longer use me.", line=said)
    # The plan names only the leave that the bot keeps.
    if in_the_hr_system := [
        span(leave.start, leave.end)
        for leave in storage.of_employee(click.records, person.employee_id)
        if leave.imported and leave.holds_days and leave.end > last_day
    ]:
        dates = listed(in_the_hr_system)
        notes.append(
            Text(
                "Imported leave runs past that day, and the days after it are not charged: {dates}",
                dates=dates,
            )
        )
    if reports := people.reports_of(click.records, person):
        names = listed([report.name for report in reports])
        notes.append(Text("These people will need a new manager: {names}", names=names))
    return done(click, said, *notes, on=RECORD)


def _ask_if_they_stay(click: Click) -> Form:
    person_stays(click)  # Tried out, as it may be too late.
    return are_you_sure(
        Text("Remove the last day"),
        Text("Is {name} staying?", name=clicked_person(click).name),
        Text("They count as employed again, and leave that their last day cancelled comes back."),
    )


@action(who=people.require_hr, asks_first=_ask_if_they_stay)
def person_stays(click: Click) -> Change:
    person = clicked_person(click)
    notes = apply_details(click, EmployeeDetails(employee_id=person.employee_id, end_date=None))
    return done(
        click, Text("{name} no longer has a last day.", name=person.name), *notes, on=RECORD
    )


def _concerned(records: Records, details: EmployeeDetails) -> list[Employee]:
    """All whom the rules look at for one person's change. In a large company, reading everyone
    would hold the lock for a second."""
    person = people.get(records, details.employee_id)
    found = people.with_those_above(records, person.employee_id)
    found += people.listed_under(records, person.employee_id)
    found += people.with_address(records, person.email)
    if isinstance(details.manager_id, str):
        found += people.with_those_above(records, details.manager_id)
    return list(dict.fromkeys(found))


def apply_details(click: Click, details: EmployeeDetails) -> list[Text]:
    """Returns what HR should know of it, such as the leave that it affects."""
    try:
        plan = employees.plan(click.records, [details], among=_concerned(click.records, details))
    except Problems as problems:
        raise Refusal("{text}", text=problems.found[0].why) from None
    if not plan.changes_anything:
        raise Refusal("Their record says that already.")
    if any(action == "rehired" for action, _, _ in plan.audit):
        raise Refusal(
            "They left too long ago for this to be a correction. "
            "To rehire them, send me a staff list with their new hire date."
        )
    audit = [
        ("record_changed", details.employee_id, f"{column} {old or '-'} → {new or '-'}")
        for change in plan.diff.changed
        for column, old in people.to_row(change.before).items()
        if (new := people.to_row(change.after)[column]) != old and column not in _NOT_AUDITED
    ]
    balances = [
        Text("{label}: {before} → {after}", label=row.what, before=row.before, after=row.after)
        for row in affected_balances(click.records, plan.diff.changed)
    ]
    apply_within(click.records, replace(plan, audit=[*plan.audit, *audit]), click.actor.employee_id)
    notes = [*balances, *plan.warnings]
    if click.records.company.has_an_hr_system:
        notes.append(IN_THE_HR_SYSTEM_TOO)
    return notes

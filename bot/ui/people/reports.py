"""Moving all of a manager's reports to another manager."""

from dataclasses import dataclass, replace
from functools import partial

from bot.ui.actions import Click, Ending, SlowClick, slow_action
from bot.ui.cards import Card, Change, Fact, Notice
from bot.ui.forms import Form
from bot.ui.people.picking import cards_of, chosen_person, clicked_person, person_fields
from bot.ui.people.record import IN_THE_HR_SYSTEM_TOO, RECORD, apply_details
from data import people
from data.approvals import deciders
from data.home.records import Records
from data.imports.employees import EmployeeDetails
from data.language.layout import line_by_line, warning
from data.language.words import Refusal, Text, listed
from data.leave import storage
from data.leave.requests import discretion
from data.people.employee import Employee

MOST_NAMED = 50


@dataclass(frozen=True)
class Handover:
    old: Employee
    new: Employee
    moving: list[Employee]  # Each as their record will be.
    notes: list[Text]

    def require_someone(self) -> int:
        if not self.moving:
            why = Text("{name} has no reports for you to move.", name=self.old.name)
            raise Refusal("{text}", text=line_by_line(why, *self.notes))
        return len(self.moving)


def _form(click: Click) -> Form:
    label = Text("New manager for everyone who reports to {name}", name=clicked_person(click).name)
    return Form(Text("Move all reports"), person_fields(label), submit=Text("Preview"))


def _preview(click: Click) -> Form:
    handover = _handover(click)
    old, new = handover.old, handover.new
    waiting = _with_a_new_approver(click.records, handover.moving)
    names = [each.name for each in handover.moving if each.manager_id == new.employee_id]
    preview = Card(
        Text("Move {old}'s reports to {new}", old=old.name, new=new.name),
        [listed(names, MOST_NAMED), *handover.notes] if names else handover.notes,
        status="draft",
        fields=[
            Fact(Text("People who move"), handover.require_someone()),
            Fact(Text("Waiting requests with a new approver"), waiting),
        ],
    )
    return Form(Text("Move all reports"), [], submit=Text("Move them"), intro=[preview])


@slow_action(who=people.require_hr, form=_form, asks_first=_preview, lane="reports")
def person_reports(click: SlowClick) -> Ending:
    with click.home.read() as records:
        handover = _handover(Click(records, click.actor, click.value, click.fields))
    # After a crash fewer are left to move, so the first count is kept.
    at_first = click.begin(lambda _: handover.require_someone())
    old, new, refused = handover.old, handover.new, []

    def move(records: Records, person: Employee) -> Change:
        if people.get(records, person.employee_id).manager_id == old.employee_id:
            details = EmployeeDetails(employee_id=person.employee_id, manager_id=person.manager_id)
            apply_details(Click(records, click.actor, click.value), details)
        return Change()

    for person in handover.moving:
        try:
            click.do_a_piece(partial(move, person=person))
        except Refusal as refusal:
            refused.append(Text("{name} was not moved. {why}", name=person.name, why=refusal.text))
    moved = Text(
        "✅ Moved {old}'s reports to {new}. People moved: {n}.",
        old=old.name,
        new=new.name,
        n=at_first - len(refused),
    )
    notes = [*map(warning, refused[:MOST_NAMED]), *handover.notes]
    if click.home.company.has_an_hr_system:
        notes.append(IN_THE_HR_SYSTEM_TOO)
    said = Notice(click.actor, line_by_line(moved, *notes))
    return lambda _: Change([said], cards_of(click.id, RECORD))


def _handover(click: Click) -> Handover:
    records, old, new = click.records, clicked_person(click), chosen_person(click)
    if new is None or new == old:
        raise Refusal("Choose someone other than {name} as the new manager.", name=old.name)
    if not people.is_current(records, new):
        raise Refusal("{name} has left the company.", name=new.name)
    reports, notes = {each.employee_id: each for each in people.reports_of(records, old)}, []
    if reports.pop(click.actor.employee_id, None):
        notes.append(warning(Text("You are left out: someone else in HR must move you.")))
    is_promoted = reports.pop(new.employee_id, None)
    for above in people.with_those_above(records, new.employee_id):
        if above.employee_id in reports:
            raise Refusal(
                "{name} cannot report to themselves, or to someone who is under them.",
                name=above.name,
            )
    moving = [replace(each, manager_id=new.employee_id) for each in reports.values()]
    if is_promoted:
        manager = people.manager_of(records, old)
        moving.append(replace(new, manager_id=manager.employee_id if manager else None))
        notes.insert(0, _where_they_go(new, manager))
    return Handover(old, new, moving, notes)


def _where_they_go(new: Employee, manager: Employee | None) -> Text:
    if manager is None:
        return Text("{name} is left with no manager, so their requests go to HR.", name=new.name)
    return Text("{name} moves up, and reports to {manager}.", name=new.name, manager=manager.name)


def _with_a_new_approver(records: Records, moving: list[Employee]) -> int:
    """How many waiting requests. Asking who decides each one would hold the lock too long."""
    by_id, by_manager = {x.employee_id: x for x in moving}, {x.manager_id: x for x in moving}
    asked = {key: deciders.who_decides(records, person).ids for key, person in by_manager.items()}
    count = 0
    for leave in storage.waiting(records, among=list(by_id)):
        person = by_id[leave.employee_id]
        kind = records.company.leave_type(person.office, leave.leave_type)
        stays_with_hr = leave.first_approved_by or discretion.goes_to_hr(leave, kind)
        if not stays_with_hr and leave.asked != asked[person.manager_id]:
            count += 1
    return count

"""Marking a busy period, or the fewest who must be in, and removing one."""

from dataclasses import replace

from bot.ui.actions import Click, action
from bot.ui.cards import Button, Card, Change, Menu, Subject
from bot.ui.drawing import card
from bot.ui.forms import NOBODY, Field, FieldRefusal, Form, date_field, optional_date
from bot.ui.leave import team_cover
from bot.ui.leave.fields import required_person
from bot.ui.people.picking import hr_or_a_manager, person_fields
from data import people
from data.home.records import Records
from data.language.values import folded
from data.language.words import Refusal, Text
from data.leave.away import busy
from data.leave.away.busy import Busy
from data.people.employee import Employee

_MINE, _ANOTHER, _COMPANY, _OFFICE = "team", "manager", "company", "office:"


@card("busy")
def busy_card(records: Records, busy_id: int, viewer: Employee) -> Card:
    period = busy.get(records, busy_id)
    if not busy.may_change(records, viewer, period):
        raise Refusal("This card is closed.")
    title = Text("Busy period")
    if period.fewest:
        title = Text("At least {n} in", n=period.fewest)
    return Card(
        team_cover.named(title, period),
        status="done",
        details=[team_cover.dates_of(period), _whose(records, period)],
        menus=[Menu([Button("busy_remove", Text("Remove"), period.id)])],
    )


def _whose(records: Records, period: Busy) -> object:
    if period.manager_id:
        return Text("{name}'s team", name=people.get(records, period.manager_id).name)
    if period.office:
        return records.company.name_of_office(period.office)
    return Text("The whole company")


def _form(click: Click) -> Form:
    records, covers = click.records, dict[str, object]()
    if people.reports_of(records, click.actor):
        covers[_MINE] = Text("My team")
    if is_hr := people.is_hr(records, click.actor):
        covers |= {_OFFICE + key: office.names for key, office in records.company.offices.items()}
        covers |= {_COMPANY: Text("The whole company"), _ANOTHER: Text("One manager's team")}
    whose = [
        Field("covers", Text("Applies to"), "choice", initial=next(iter(covers)), options=covers),
        *(replace(x, only_if=("covers", {_ANOTHER})) for x in person_fields(Text("Manager"))),
    ]
    today = str(records.today(click.actor.office))
    fields = [
        Field("start", Text("First day"), "date", initial=today),
        Field("end", Text("Last day"), "date", optional=True),
        Field(
            "fewest",
            Text("Fewest who must be in"),
            optional=True,
            hint=Text(
                "Leave it empty to warn of any leave on those dates. A number needs no last day."
            ),
            read_by=NOBODY,
            only_if=("covers", {_MINE, _ANOTHER}) if is_hr else None,
        ),
        Field(
            "name", Text("Why"), optional=True, read_by=Text("Whoever asks for leave reads this.")
        ),
    ]
    about = Text("Whoever asks and whoever decides are warned. It never blocks a request.")
    fields = [*whose, *fields] if is_hr else fields
    return Form(
        Text("Mark a busy period"), fields, submit=Text("Save"), intro=[Card(None, [about])]
    )


@action(who=hr_or_a_manager, form=_form)
def busy_write(click: Click) -> Change:
    records, fields = click.records, click.fields
    covers, start = fields.get("covers") or _MINE, date_field(fields, "start")
    manager = required_person(click) if covers == _ANOTHER else click.actor
    is_a_team = covers in (_MINE, _ANOTHER)
    size = people.count_under(records, manager.employee_id) if is_a_team else 0
    if is_a_team and not size:
        raise FieldRefusal("covers", Text("Nobody reports to {name}.", name=manager.name))
    office = None
    if not is_a_team and covers != _COMPANY:
        office = records.company.find_office(covers.removeprefix(_OFFICE))
    fewest = _fewest(fields.get("fewest", ""), size) if is_a_team else None
    end = None if fewest else start
    period = Busy(
        marked_by=click.actor.employee_id,
        manager_id=manager.employee_id if is_a_team else None,
        office=office,
        start=start,
        end=optional_date(fields, "end") or end,
        fewest=fewest,
        name=" ".join(fields.get("name", "").split()),
    )
    return click.show(None, Subject("busy", busy.mark(records, click.actor, period)))


@action(who=hr_or_a_manager)
def busy_remove(click: Click) -> Change:
    busy.remove(click.records, click.actor, click.id)
    return Change(redraw=[Subject("busy", click.id)])


def _fewest(typed: str, size: int) -> int | None:
    if not (text := folded(typed).strip().removesuffix("人").strip()):
        return None
    if not (text.isdecimal() and len(text) < 7 and 1 <= int(text) <= size):
        why = Text("Please write a number from {least} to {most}.", least=1, most=size)
        raise FieldRefusal("fewest", why)
    return int(text)

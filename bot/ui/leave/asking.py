"""The forms that draft leave: one's own, or a report's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Change, Subject
from bot.ui.forms import MOST_CHOICES, Field, Form
from bot.ui.leave import events, standing_in
from bot.ui.leave.fields import read_wish, required_person, weekday_fields, wish_fields
from bot.ui.people.picking import person_fields
from data import people
from data.approvals import colleagues, delegations
from data.home.leave_type import LeaveType
from data.language.words import Text
from data.leave import sickness
from data.leave.balance.ledger import Ledger
from data.leave.loading import ledger_of
from data.leave.requests import approvers, decisions, drafting, for_a_report
from data.people.employee import Employee
from tools.figures import balance_fact

_STAND_IN = [
    Field("has_stand_in", Text("A colleague will cover for me"), "tick", group=Text("Stand-in")),
    replace(standing_in.FIELD, only_if=("has_stand_in", {"yes"})),
]


def _request_form(click: Click) -> Form:
    ledger = ledger_of(click.records, click.actor)
    readers = Text("HR, your manager and any delegate of theirs read this.")
    if private := [kind.names for kind in ledger.office.leave_types.values() if kind.private]:
        readers = Text("{line} For these, only HR does: {types}.", line=readers, types=private)
    note = Field("note", Text("Note"), optional=True, read_by=readers)
    fields = [*wish_fields(_types_with_balances(ledger)), *events.fields(ledger.office.leave_types)]
    fields += [*weekday_fields(ledger.calendar.week_on(ledger.today)), *_STAND_IN, note]
    return Form(Text("Request leave"), fields, submit=Text("Review request"))


def _types_with_balances(ledger: Ledger) -> dict[str, object]:
    labels: dict[str, object] = {key: x.names for key, x in ledger.office.leave_types.items()}
    for key, balance in ledger.balances().items():
        if balance.remaining is not None and not sickness.is_sick_leave(ledger.office, key):
            fact = balance_fact(ledger, key, balance)
            labels[key] = Text("{type} · {left}", type=fact.label, left=fact.value)
    return labels


def _log_form(click: Click) -> Form:
    """With no balances, as nobody has been chosen yet."""
    reports = people.reports_of(click.records, click.actor)
    types: dict[str, LeaveType] = {}
    for office in {report.office for report in reports} & click.records.company.offices.keys():
        types |= approvers.types_a_manager_may_log(click.records.company.office(office))
    names = {key: types[key].names for key in sorted(types)}
    fields = [*_report_fields(reports), *wish_fields(names, usual_type="sick")]
    return Form(Text("Log leave for someone"), fields, submit=Text("Review leave"))


def _report_fields(reports: Sequence[Employee]) -> list[Field]:
    if len(reports) > MOST_CHOICES:
        return person_fields(Text("Employee"))
    namesakes = Counter(report.name for report in reports)
    names = {
        x.employee_id: x.name if namesakes[x.name] == 1 else f"{x.name} ({x.employee_id})"
        for x in sorted(reports, key=lambda report: report.name.casefold())
    }
    return [Field("employee_id", Text("Employee"), "choice", options=names)]


def _stand_in(click: Click) -> str | None:
    colleague = standing_in.chosen(click)
    return colleagues.to_act_for(click.records, click.actor, colleague) if colleague else None


@action(who=any_employee, form=_request_form)
def leave_request(click: Click) -> Change:
    backdate = click.records.company.requests.backdate_days
    ledger, wish = ledger_of(click.records, click.actor), read_wish(click.fields)
    wish = replace(wish, note=click.fields.get("note", ""), stand_in=_stand_in(click))
    leave = drafting.draft(ledger, wish, backdate_days=backdate)
    return click.show_draft(Subject("leave", decisions.keep_draft(click.records, leave).id))


@action(who=delegations.require_manager, form=_log_form)
def leave_log(click: Click) -> Change:
    report = required_person(click)
    leave = for_a_report.draft(click.records, click.actor, report, read_wish(click.fields))
    return click.show_draft(Subject("leave", decisions.keep_draft(click.records, leave).id))

"""Asking for leave, and deciding it. `approvers.rights` says who may do what."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Change, Subject
from bot.ui.forms import MOST_CHOICES, Field, Form
from bot.ui.leave import notices
from bot.ui.leave.fields import read_wish, required_person, wish_fields
from bot.ui.leave.follow_up import followed_up
from bot.ui.leave.notices import leave_changed, tell
from bot.ui.leave.standing import asks_to_move
from bot.ui.people.picking import REASON, person_fields
from data import people
from data.approvals import colleagues, deciders, delegations
from data.home.company import LeaveType
from data.language.words import Refusal, Text
from data.leave import storage
from data.leave.loading import ledger_of
from data.leave.request import Leave
from data.leave.requests import approvers, decisions, drafting, for_a_report
from data.people.employee import Employee


def _request_form(click: Click) -> Form:
    types = click.records.company.office(click.actor.office).leave_types
    readers = Text("HR, your manager and any delegate of theirs read this.")
    if private := [kind.names for kind in types.values() if kind.private]:
        readers = Text("{line} For these, only HR does: {types}.", line=readers, types=private)
    note = Field("note", Text("Note"), optional=True, read_by=readers)
    stand_in = Field("stand_in", Text("Stand-in"), "person", optional=True)
    return Form(Text("Request leave"), [*wish_fields(types), stand_in, note])


def _log_form(click: Click) -> Form:
    reports = people.reports_of(click.records, click.actor)
    types: dict[str, LeaveType] = {}
    for office in {report.office for report in reports} & click.records.company.offices.keys():
        types |= approvers.types_a_manager_may_log(click.records.company.office(office))
    fields = wish_fields(dict(sorted(types.items())), usual_type="sick")
    return Form(Text("Log leave for someone"), [*_report_fields(reports), *fields])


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
    if not click.fields.get("stand_in"):
        return None
    colleague = people.by_slack_id(click.records, click.fields["stand_in"])
    if colleague is None:
        raise Refusal("That Slack account is not matched to an employee. Choose another stand-in.")
    return colleagues.to_act_for(click.records, click.actor, colleague)


def _reason_form(click: Click) -> Form:
    return Form(Text("Add a reason"), [REASON])


@action(who=any_employee, form=_request_form)
def leave_request(click: Click) -> Change:
    backdate = click.records.company.requests.backdate_days
    ledger, wish = ledger_of(click.records, click.actor), read_wish(click.fields)
    wish = replace(wish, note=click.fields.get("note", ""), stand_in=_stand_in(click))
    leave = drafting.draft(ledger, wish, backdate_days=backdate)
    return click.tell_actor(None, Subject("leave", decisions.keep_draft(click.records, leave).id))


@action(who=delegations.require_manager, form=_log_form)
def leave_log(click: Click) -> Change:
    report = required_person(click)
    leave = for_a_report.draft(click.records, click.actor, report, read_wish(click.fields))
    return click.tell_actor(None, Subject("leave", decisions.keep_draft(click.records, leave).id))


@action(who=any_employee)
def leave_confirm(click: Click) -> Change:
    records, name = click.records, click.actor.name
    leave = decisions.confirm(records, click.actor, click.id)
    change = Change()
    if leave.status == "pending":
        change = notices.ask(records, leave)
    if leave.logged_by:
        text = Text("{name} logged this leave for you. If it is wrong, correct it here.", name=name)
        change += tell(leave, [people.get(records, leave.employee_id)], text)
        change += _tell_hr_of_a_misfit(click, leave)
    elif leave.status == "approved":
        text = Text("For your information: {name} will be away.", name=name)
        change = tell(leave, approvers.to_tell(records, leave), text)
    elif leave.status == "applied":
        change = _changed_without_approval(click, leave)
    return followed_up(records, leave, change)


def _tell_hr_of_a_misfit(click: Click, leave: Leave) -> Change:
    """The manager was not stopped by what they may not know."""
    employee = people.get(click.records, leave.employee_id)
    try:
        drafting.check(ledger_of(click.records, employee), leave, reserve_pending=True)
    except Refusal as refusal:
        text = Text(
            "Please check this leave, which {name} logged. {why} I have not told {name} that.",
            name=click.actor.name,
            why=refusal.text,
        )
        return tell(leave, deciders.hr_decides(click.records, employee).people, text)
    return Change()


def _changed_without_approval(click: Click, change: Leave) -> Change:
    told = Change()
    text = Text("{name} changed this leave.", name=click.actor.name)
    for leave_id in change.amends:
        leave = storage.get(click.records, leave_id)
        if leave.status == "pending":  # With new dates, it starts again from the first approver.
            leave = decisions.reassign(click.records, leave)
        told += tell(leave, notices.who_knows(click.records, leave), text)
    return told


@action(who=any_employee)
def leave_discard(click: Click) -> Change:
    leave = decisions.discard(click.records, click.actor, click.id)
    return Change(redraw=[Subject("leave", leave.id)])


@action(who=any_employee)
def leave_approve(click: Click) -> Change:
    leave = decisions.approve(click.records, click.actor, click.id)
    if leave.status == "pending":
        text = Text(
            "{name} approved this leave. It now needs a second approval.", name=click.actor.name
        )
        requester = people.get(click.records, leave.employee_id)
        return notices.ask(click.records, leave) + tell(leave, [requester], text)
    name = people.get(click.records, leave.employee_id).name
    text = Text("{name} approved this leave.", name=click.actor.name)
    discreet = Text("For your information: {name} will be away.", name=name)
    if leave.amends:
        text = Text("{name} approved the change to this leave.", name=click.actor.name)
        discreet = Text("{name} changed this leave.", name=name)
    return leave_changed(click.records, leave, click.actor, text, discreet=discreet)


@action(who=any_employee)
def leave_decline(click: Click) -> Change:
    leave = decisions.decline(click.records, click.actor, click.id)
    requester = people.get(click.records, leave.employee_id)
    text = Text("{name} declined this leave.", name=click.actor.name)
    if asks_to_move(ledger_of(click.records, requester), leave):
        text = Text(
            "{name} asks whether you could move this leave. The dates are yours to choose: "
            "talk it over, then ask again.",
            name=click.actor.name,
        )
    if leave.amends:
        text = Text(
            "{name} did not approve this change, so the old dates stand.", name=click.actor.name
        )
    change = tell(leave, [requester], text)
    if leave.first_approved_by:  # The manager thinks that it is going ahead.
        others = [x for x in approvers.to_tell(click.records, leave) if x != click.actor]
        change += tell(leave, others, Text("This leave did not get its second approval."))
    return followed_up(click.records, leave, change)


@action(who=any_employee, form=_reason_form)
def leave_reason(click: Click) -> Change:
    leave = decisions.give_reason(
        click.records, click.actor, click.id, click.fields.get("reason", "")
    )
    text = Text("{name} added a reason.", name=click.actor.name)
    return tell(leave, [people.get(click.records, leave.employee_id)], text)


@action(who=any_employee)
def leave_cancel(click: Click) -> Change:
    leave = decisions.cancel(click.records, click.actor, click.id)
    text = Text("{name} cancelled this leave.", name=click.actor.name)
    if leave.amends:
        text = Text("{name} withdrew this change.", name=click.actor.name)
    told = tell(leave, notices.who_knows(click.records, leave), text)
    return followed_up(click.records, leave, told)

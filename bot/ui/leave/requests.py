"""Sending a request for leave, and deciding it. `approvers.rights` says who may do what."""

from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Change, Subject
from bot.ui.forms import Form
from bot.ui.leave import notices
from bot.ui.leave.follow_up import followed_up
from bot.ui.leave.notices import leave_changed, tell
from bot.ui.leave.standing import asks_to_move
from bot.ui.people.picking import REASON
from data import people
from data.approvals import deciders
from data.language.words import Refusal, Text
from data.leave import storage
from data.leave.loading import ledger_of
from data.leave.request import Leave
from data.leave.requests import approvers, decisions, drafting


def _reason_form(click: Click) -> Form:
    return Form(Text("Add a reason"), [REASON])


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

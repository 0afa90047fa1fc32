"""Asking for leave, and deciding it. `approvers.rights` says who may do what."""

from dataclasses import replace

from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Change, Subject
from bot.ui.disclosures import note_to_keep, with_support
from bot.ui.forms import Field, Form
from bot.ui.leave.card import asks_to_move
from bot.ui.leave.fields import REASON, read_wish, wish_fields
from bot.ui.leave.notices import leave_changed, tell
from data import people
from data.language.words import Text
from data.leave import approvers, decisions, drafting
from data.leave.loading import ledger_of


def _request_form(click: Click) -> Form:
    types = click.records.company.office(click.actor.office).leave_types
    note = Field("note", Text("Note for the approver"), optional=True)
    return Form(Text("Request leave"), [*wish_fields(types), note])


def _reason_form(click: Click) -> Form:
    return Form(Text("Add a reason"), [REASON])


@action(who=any_employee, form=_request_form)
def leave_request(click: Click) -> Change:
    def draft() -> Subject:
        backdate = click.records.company.requests.backdate_days
        ledger, wish = ledger_of(click.records, click.actor), read_wish(click.fields)
        wish = replace(wish, note=note_to_keep(click))
        leave = drafting.draft(ledger, wish, backdate_days=backdate)
        return Subject("leave", decisions.keep_draft(click.records, leave).id)

    return with_support(click, draft)


@action(who=any_employee)
def leave_confirm(click: Click) -> Change:
    leave = decisions.confirm(click.records, click.actor, click.id)
    if leave.status == "approved":
        text = Text("For your information: {name} will be away.", name=click.actor.name)
        return tell(leave, approvers.to_tell(click.records, leave), text)
    text = Text("{name} asks for leave.", name=click.actor.name)
    return tell(leave, approvers.who_decides(click.records, leave).people, text)


@action(who=any_employee)
def leave_discard(click: Click) -> Change:
    leave = decisions.discard(click.records, click.actor, click.id)
    return Change(redraw=[Subject("leave", leave.id)])


@action(who=any_employee)
def leave_approve(click: Click) -> Change:
    leave = decisions.approve(click.records, click.actor, click.id)
    text = Text("{name} approved this leave.", name=click.actor.name)
    return leave_changed(click.records, leave, click.actor, text)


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
    return tell(leave, [requester], text)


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
    was_waiting = leave.asked and not leave.decided_by
    if was_waiting:
        return tell(leave, approvers.who_decides(click.records, leave).people, text)
    return tell(leave, approvers.to_tell(click.records, leave), text)

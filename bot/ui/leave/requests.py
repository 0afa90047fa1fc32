"""Sending a request for leave, and cancelling it. `approvers.rights` says who may do what."""

from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Card, Change, Subject
from bot.ui.forms import Form
from bot.ui.leave import cost, notices
from bot.ui.leave.follow_up import followed_up
from bot.ui.leave.notices import leave_changed, tell
from bot.ui.leave.view import view_of
from data import people
from data.approvals import deciders
from data.language.words import Refusal, Text, joined
from data.leave import storage
from data.leave.loading import ledger_of
from data.leave.request import Leave
from data.leave.requests import approvers, decisions, discretion, drafting


def _cancel_question(click: Click) -> Form:
    view = view_of(click.records, click.id, click.actor)
    told = approvers.who_knows(
        click.records, decisions.cancel(click.records, click.actor, click.id)
    )
    assert view is not None  # Or that would have been refused.
    leave, lines = view.leave, []
    if leave.status == "pending":
        deed = Text("Withdraw request")
        question = Text("Withdraw {what}, {dates}?", what=view.what, dates=view.when)
    else:
        deed = Text("Cancel leave")
        question = Text("Cancel {dates}?", dates=view.when)
        question = cost.with_what_comes_back(question, view, leave.cost)
    if leave.amends:
        lines.append(Text("The old dates stand."))
    elif leave.on_holiday and leave.status == "approved":
        lines.append(Text("Those days become annual leave again."))
    if told:
        lines.append(Text("I will tell {names}.", names=joined([x.name for x in told])))
    return Form(deed, [], submit=deed, intro=[Card(question, lines)])


@action(who=any_employee)
def leave_confirm(click: Click) -> Change:
    records = click.records
    leave = decisions.confirm(records, click.actor, click.id)
    if leave.status == "applied":
        for amended in (storage.get(records, each) for each in leave.amends):
            if amended.status == "pending":  # With new dates, it starts from the first approver.
                decisions.reassign(records, amended)
        told = leave_changed(records, leave, click.actor)
        # A form shows the first card that changed, and a cancellation's own has Undo.
        return told if leave.is_move else Change(redraw=[Subject("leave", leave.id)]) + told
    change = Change()
    if leave.status == "pending":
        change = notices.ask(records, leave)
    if leave.logged_by:
        text = Text(
            "{name} logged this leave for you. If it is wrong, correct it in the ⋮ menu.",
            name=click.actor.name,
        )
        change += tell(leave, [people.get(records, leave.employee_id)], text)
        change += _tell_hr_of_a_misfit(click, leave)
    elif leave.status == "approved":
        change = tell(leave, approvers.to_tell(records, leave))
    return followed_up(records, leave, change + _tell_hr_of_an_excess(click, leave))


def _tell_hr_of_an_excess(click: Click, leave: Leave) -> Change:
    """Where no approver would see it, or could refuse it."""
    records, employee = click.records, people.get(click.records, leave.employee_id)
    ledger = ledger_of(records, employee)
    kind = ledger.office.leave_type(leave.leave_type)
    can_be_refused = discretion.sees_what_is_left(ledger, leave) and not kind.protected
    if can_be_refused or discretion.goes_to_hr(leave, kind):
        return Change()
    if not (doubts := list(cost.doubts(ledger, leave))):
        return Change()
    text = Text("Please check this leave. {why}", why=doubts[0])
    return tell(leave, deciders.hr_decides(records, employee).people, text)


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


@action(who=any_employee)
def leave_discard(click: Click) -> Change:
    leave = decisions.discard(click.records, click.actor, click.id)
    return Change(redraw=[Subject("leave", leave.id)])


@action(who=any_employee, asks_first=_cancel_question)
def leave_cancel(click: Click) -> Change:
    leave = decisions.cancel(click.records, click.actor, click.id)
    return followed_up(click.records, leave, tell(leave, approvers.who_knows(click.records, leave)))

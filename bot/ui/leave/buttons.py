"""What a viewer can press on a leave card. The next step is a button, and the rest is in a menu."""

from collections.abc import Iterator

from bot.ui.cards import Button, Menu
from bot.ui.leave.cost import may_be_a_new_event
from bot.ui.leave.view import View
from data import people
from data.language.words import Text
from data.leave.requests import approvers, stand_ins, undoing

LONGEST_NAME = 19  # A draft's button is also its review's, where "Tell …" has 24 characters.


def to_press(view: View) -> Iterator[Button]:
    leave, may = view.leave, view.may
    if may.confirm:
        yield Button("leave_confirm", _sending(view), leave.id, "primary")
        # Beside "Cancel this day", "Discard" would seem to mean the leave.
        is_cancelling = leave.amends and not leave.is_move and not view.is_ill
        label = Text("Keep my leave") if is_cancelling else Text("Discard")
        yield Button("leave_discard", label, leave.id)
    if may_be_a_new_event(view):
        yield Button("leave_new_event", Text("This is a new event"), leave.id)
    if may.approve and leave.offer:
        yield Button("leave_approve", Text("Approve the original dates"), leave.id)
    elif may.approve:
        yield Button("leave_approve", Text("Approve"), leave.id, "primary")
    if may.decline and approvers.is_only_asked_to_move(view.ledger, leave):
        yield Button("leave_offer", Text("Ask to reschedule…"), leave.id)
    elif may.decline:
        yield Button("leave_decline_why", Text("Decline…"), leave.id)
    has_an_offer = _has_an_offer_to_answer(view)
    if has_an_offer:
        yield from _answers_to_an_offer(view)
    if may.approve or has_an_offer:
        yield Button("leave_reply", Text("Reply…"), leave.id)
    if may.give_reason and not leave.reason and leave.status == "declined":
        yield Button("leave_reason", Text("Add a reason"), leave.id)
    if undoing.may_undo(view.records, view.viewer, leave):
        yield Button("leave_undo", Text("Undo"), leave.id)


def menus(view: View) -> list[Menu]:
    options = list(_options(view))
    if _has_an_offer_to_answer(view):
        shown = [button.action_id for button in _answers_to_an_offer(view)]
        options = [option for option in options if option.action_id not in shown]
    return [Menu(options)] if options else []


def _sending(view: View) -> Text:
    leave = view.leave
    if leave.logged_by:
        return Text("Log this leave")
    if approvers.needs_approval(view.records, view.ledger, leave):
        return Text("Send request")
    if leave.is_move and not view.is_ill:
        return Text("Change the dates")
    if leave.amends and not view.is_ill:
        return Text("Cancel this day") if leave.start == leave.end else Text("Cancel these days")
    told = approvers.to_tell(view.records, leave)
    if told != [people.manager_of(view.records, view.viewer)]:
        return Text("Tell HR")
    name = told[0].name
    return Text("Tell {name}", name=name) if len(name) <= LONGEST_NAME else Text("Tell my manager")


def _has_an_offer_to_answer(view: View) -> bool:
    return view.is_own and view.leave.status == "pending" and view.leave.offer is not None


def _answers_to_an_offer(view: View) -> Iterator[Button]:
    leave = view.leave
    if leave.offer and leave.offer.dates:
        yield Button("leave_accept", Text("Accept these dates"), leave.id, "primary")
    elif view.may.change:
        yield Button("leave_move", Text("Change dates…"), leave.id, "primary")
    yield Button("leave_keep_dates", Text("Keep my dates"), leave.id)


def _options(view: View) -> Iterator[Button]:
    leave, may = view.leave, view.may
    if may.decline and approvers.is_only_asked_to_move(view.ledger, leave):
        yield Button("leave_decline", Text("Ask to reschedule, with no message"), leave.id)
    elif may.decline:
        if leave.days and not (leave.amends or leave.on_holiday):
            yield Button("leave_offer", Text("Offer other dates…"), leave.id)
        yield Button("leave_decline", Text("Decline, with no reason"), leave.id)
    if may.change:
        yield Button("leave_move", Text("Change dates…"), leave.id)
    if may.change and (len(leave.kept) > 1 or not may.cancel):
        yield Button("leave_give_back", Text("Give back days…"), leave.id)
    if stand_ins.may_choose(view.records, view.viewer, leave) and not view.is_ill:
        yield Button("leave_stand_in", Text("Choose a stand-in…"), leave.id)
    if may.cancel:
        label = Text("Withdraw request…") if leave.status == "pending" else Text("Cancel leave…")
        yield Button("leave_cancel", label, leave.id)
    if may.give_reason and not leave.reason and leave.status != "declined":
        yield Button("leave_reason", Text("Add a reason"), leave.id)
    if may.correct:
        if leave.start < leave.end:
            yield Button("hr_shorten", Text("Shorten…"), leave.id)
        yield Button("hr_cancel", Text("Cancel leave…"), leave.id)

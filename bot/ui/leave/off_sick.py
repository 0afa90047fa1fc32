"""Being ill takes one press."""

from dataclasses import replace

from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Button, Card, Change, Subject
from bot.ui.drawing import card
from bot.ui.leave.notices import leave_changed
from bot.ui.leave.requests import leave_confirm
from data.home.records import Records
from data.language.words import Refusal, Text, joined
from data.leave import sickness, storage
from data.leave.loading import ledger_of
from data.leave.requests import approvers, decisions, off_sick
from data.people.employee import Employee


def sick_today_button(records: Records, employee: Employee) -> Button | None:
    """None on a day off, or once today is recorded. Anything else in the way, a press explains."""
    try:
        ledger = ledger_of(records, employee)
    except Refusal:
        return None
    is_at_work = ledger.calendar.works(ledger.today) and employee.hire_date <= ledger.today
    if not (is_at_work and sickness.sick_type(ledger.office)) or off_sick.recorded(ledger):
        return None
    return Button("leave_sick_today", Text("I'm sick today"))


@action(who=any_employee)
def leave_sick_today(click: Click) -> Change:
    records, ledger = click.records, ledger_of(click.records, click.actor)
    if leave := off_sick.recorded(ledger):
        text = Text("I already have you down as off sick today. Get well soon.")
        return click.tell_actor(text, Subject("leave", leave.id))
    request_id = decisions.keep_draft(records, off_sick.draft(ledger)).id
    sent = leave_confirm(replace(click, value=str(request_id)))
    leave = off_sick.standing(records, storage.get(records, request_id))
    if leave.status == "pending":  # Its own card follows the decision.
        return sent + click.tell_actor(Text("Get well soon."), Subject("leave", leave.id))
    return sent + click.tell_actor(None, Subject("off_sick", request_id))


@card("off_sick")
def off_sick_card(records: Records, request_id: int, viewer: Employee) -> Card:
    request = off_sick.own_request(records, viewer, request_id)
    ledger, day = ledger_of(records, viewer), request.logged_on
    leave = off_sick.standing(records, request)
    if not any(each.on == day for each in leave.kept):
        return Card(Text("Sick day taken back"), status="ended", details=[day])
    title = Text("Still off sick today") if request.amends else Text("Off sick today")
    lines = [Text("I could not reach anyone, so please tell your manager yourself.")]
    if told := [person.name for person in approvers.to_tell(records, leave)]:
        lines = [Text("I have told {names} that you are away. Get well soon.", names=joined(told))]
    if request.part != "day":
        lines.append(Text("Your other leave today stays as it is."))
    buttons = []
    if off_sick.may_take_back(records, ledger, request):
        warning = Text("I will remove the sick leave for {day}, and tell the same people.", day=day)
        buttons.append(Button("leave_sick_undo", Text("Take it back"), request.id, warning=warning))
    return Card(title, lines, buttons, status="done", details=[day])


@action(who=any_employee)
def leave_sick_undo(click: Click) -> Change:
    change = off_sick.take_back(click.records, click.actor, click.id)
    told = leave_changed(click.records, change, click.actor)
    return Change(redraw=[Subject("off_sick", click.id)]) + told

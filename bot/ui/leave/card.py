"""A leave request as one viewer may see it: when, what it costs, and where it stands."""

from collections.abc import Iterator
from datetime import date

from bot.ui.cards import Button, Card
from bot.ui.drawing import card
from bot.ui.leave import cost, standing
from data import people
from data.home.records import Records
from data.language.words import Text, listed, quantity, span
from data.leave import clock, storage
from data.leave.away.team import absences
from data.leave.balance.ledger import Ledger
from data.leave.loading import ledger_of
from data.leave.request import Leave
from data.leave.requests import approvers, changes, discretion
from data.people.employee import Employee
from tools import left_after

_PARTS = {"morning": Text("morning"), "afternoon": Text("afternoon")}


@card("leave")
def leave_card(records: Records, leave_id: int, viewer: Employee) -> Card:
    leave = storage.get(records, leave_id)
    may = approvers.rights(records, viewer, leave)
    if not may.see:
        return Card(None, [Text("This request is no longer with you.")])
    requester = people.get(records, leave.employee_id)
    ledger = ledger_of(records, requester)
    is_own = viewer.employee_id == requester.employee_id
    is_open = leave.status in ("draft", "pending")
    sees_all = is_own or people.is_hr(records, viewer)
    if not sees_all:
        ledger = discretion.for_a_manager(ledger)

    lines = list(_dates(ledger, leave))
    if is_open or leave.holds_days:
        lines += cost.lines(ledger, leave, see_type=may.see_type)
    sees_balance = sees_all or discretion.sees_what_is_left(ledger, leave)
    if is_open and sees_balance and (is_own or may.is_approver):
        lines += left_after.lines(ledger, leave, reserve_pending=is_own)
    last_day = ledger.employee.end_date
    if leave.holds_days and last_day and leave.end > last_day:
        lines.append(
            Text("Warning: this runs past the last day of employment, {day}.", day=last_day)
        )
    if leave.status == "pending" and leave.days and not is_own:
        lines.append(_also_away(records, requester, leave))
    if stand_in := people.find(records, leave.stand_in):
        lines.append(Text("Stand-in: {name}, who is told only the dates", name=stand_in.name))
    if leave.note and may.see_type:
        lines.append(Text("Note: {text}", text=" ".join(leave.note.split())))
    lines += standing.lines(records, ledger, leave, see_type=may.see_type)
    if leave.reason and may.see_reason:
        lines.append(Text("Reason: {text}", text=" ".join(leave.reason.split())))
    title = _title(ledger, leave, may, is_own=is_own)
    return Card(title, lines, list(_buttons(ledger, leave, may)))


def _title(ledger: Ledger, leave: Leave, may: approvers.Rights, *, is_own: bool) -> Text:
    name: object = Text("Leave")
    if may.see_type and len(leave.amends) <= 1:
        name = ledger.office.leave_type(leave.leave_type).names
    if leave.amends:
        what = Text("new dates") if leave.is_move else Text("days to give back")
        name = Text("{line} ({details})", line=name, details=what)
    if is_own:
        return Text("{type}", type=name)
    return Text("{name}: {type}", name=ledger.employee.name, type=name)


def _dates(ledger: Ledger, leave: Leave) -> Iterator[object]:
    yield _when(ledger, leave)
    if leave.amends and leave.status in ("draft", "pending"):
        old = [_when(ledger, each) for each in changes.amended(ledger, leave)]
        if old and leave.is_move:
            yield Text("Instead of {dates}", dates=old)
        elif old:
            yield Text("Out of {dates}", dates=old)
    if leave.holds_days and (gaps := _gaps(leave)):
        yield Text("Given back: {dates}", dates=listed(gaps, 5))


def _when(ledger: Ledger, leave: Leave) -> object:
    when = span(leave.start, leave.end)
    if leave.start_time or leave.end_time:
        return _with_times(leave)
    if hours := leave.hours(ledger.office.hours_a_day):
        return Text("{line} ({details})", line=when, details=quantity(hours, "hours"))
    if leave.part in _PARTS:
        part = _PARTS[leave.part]
        details = part if leave.start == leave.end else Text("each {part}", part=part)
        return Text("{line} ({details})", line=when, details=details)
    return when


def _with_times(leave: Leave) -> Text:
    starts, ends = (
        Text("midday") if time == clock.MIDDAY else time
        for time in (leave.start_time, leave.end_time)
    )
    if leave.start == leave.end and not starts:
        return Text("{day}, until {time}", day=leave.end, time=ends)
    if leave.start == leave.end and not ends:
        return Text("{day}, from {time}", day=leave.start, time=starts)
    first = Text("{day}, {time}", day=leave.start, time=starts) if starts else leave.start
    last = Text("{day}, {time}", day=leave.end, time=ends) if ends else leave.end
    return Text("{start} to {end}", start=first, end=ends if leave.start == leave.end else last)


def _gaps(leave: Leave) -> list[object]:
    """The days within its dates that were given back, or went to other leave, joined into spans."""
    gone = {day.on for day in leave.days if day.was_sick or day.on in leave.given_back}
    gone -= {day.on for day in leave.kept}
    spans: list[list[date]] = [[]]
    for on in sorted({day.on for day in leave.days if leave.start <= day.on <= leave.end}):
        if on in gone:
            spans[-1].append(on)
        else:
            spans.append([])
    return [span(each[0], each[-1]) for each in spans if each]


def _also_away(records: Records, requester: Employee, leave: Leave) -> Text:
    team = [p for p in people.team_of(records, requester) if p.employee_id != requester.manager_id]
    away = [absence.text for absence in absences(records, team, leave.start, leave.end)]
    return Text("Also away: {names}", names=listed(away, 8) or Text("nobody"))


def _buttons(ledger: Ledger, leave: Leave, may: approvers.Rights) -> Iterator[Button]:
    if may.confirm:
        yield Button("leave_confirm", Text("Confirm"), leave.id, "primary")
        yield Button("leave_discard", Text("Discard"), leave.id)
    if may.cancel:
        label = Text("Withdraw this change") if leave.amends else Text("Cancel leave")
        yield Button("leave_cancel", label, leave.id)
    if may.change and (len(leave.kept) > 1 or not may.cancel):
        yield Button("leave_give_back", Text("Give back days…"), leave.id)
    if may.change:
        yield Button("leave_move", Text("Change dates…"), leave.id)
    if may.approve:
        yield Button("leave_approve", Text("Approve"), leave.id, "primary")
    if may.decline and standing.asks_to_move(ledger, leave):
        yield Button("leave_decline", Text("Ask to reschedule"), leave.id)
    elif may.decline:
        yield Button("leave_decline", Text("Decline"), leave.id, "danger")
    if may.give_reason and not leave.reason:
        yield Button("leave_reason", Text("Add a reason"), leave.id)
    if may.correct:
        if leave.start < leave.end:
            yield Button("hr_shorten", Text("Shorten…"), leave.id)
        yield Button("hr_cancel", Text("Cancel leave…"), leave.id)

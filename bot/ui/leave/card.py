"""A leave request as one viewer may see it."""

from collections.abc import Iterator

from bot.ui.cards import Button, Card
from bot.ui.drawing import card
from data import people
from data.home.company import ANNUAL
from data.home.records import Records
from data.language.words import Text, listed, quantity, span
from data.leave import approvers, storage
from data.leave.calendar import dates
from data.leave.effects import Effect, effects
from data.leave.ledger import Ledger
from data.leave.loading import ledger_of
from data.leave.request import Leave
from data.leave.team import absences
from data.people.employee import Employee

_PARTS = {"morning": Text("morning"), "afternoon": Text("afternoon")}
_ENDED = {
    "discarded": Text("Discarded"),
    "expired": Text("This draft has expired."),
    "cancelled": Text("Cancelled"),
    "replaced": Text("Changed in the HR system"),
}


@card("leave")
def leave_card(records: Records, leave_id: int, viewer: Employee) -> Card:
    leave = storage.get(records, leave_id)
    may = approvers.rights(records, viewer, leave)
    if not may.see:
        return Card(None, [Text("This request is no longer with you.")])
    requester = people.get(records, leave.employee_id)
    ledger = ledger_of(records, requester)
    is_own = viewer.employee_id == requester.employee_id
    name = ledger.office.leave_type(leave.leave_type).names if may.see_type else Text("Leave")
    title = (
        Text("{type}", type=name)
        if is_own
        else Text("{name}: {type}", name=requester.name, type=name)
    )
    lines: list[object] = [_when(ledger, leave)]
    if leave.status == "draft" or leave.holds_days:
        lines.append(_cost(ledger, leave, may))
    if leave.status in ("draft", "pending") and may.see_type:
        lines += _balances(ledger, leave, reserve_pending=is_own)
    last_day = requester.end_date
    hears_of_last_day = is_own or people.is_hr(records, viewer)
    if leave.holds_days and last_day and leave.end > last_day and hears_of_last_day:
        lines.append(
            Text("Warning: this runs past the last day of employment, {day}.", day=last_day)
        )
    if leave.status == "pending" and not is_own:
        team = [
            p for p in people.team_of(records, requester) if p.employee_id != requester.manager_id
        ]
        away = [absence.text for absence in absences(records, team, leave.start, leave.end)]
        lines.append(Text("Also away: {names}", names=listed(away, 8) or Text("nobody")))
    if leave.note and may.see_type:
        lines.append(Text("Note: {text}", text=" ".join(leave.note.split())))
    lines.append(_status(records, ledger, leave))
    if leave.reason and may.see_type:
        lines.append(Text("Reason: {text}", text=" ".join(leave.reason.split())))
    return Card(title, lines, list(_buttons(ledger, leave, may)))


def asks_to_move(ledger: Ledger, leave: Leave) -> bool:
    return leave.leave_type == ANNUAL and ledger.office.worker_chooses_dates


def _when(ledger: Ledger, leave: Leave) -> object:
    when = span(leave.start, leave.end)
    if hours := leave.hours(ledger.office.hours_a_day):
        return Text("{line} ({details})", line=when, details=quantity(hours, "hours"))
    if leave.part in _PARTS:
        part = _PARTS[leave.part]
        details = part if leave.start == leave.end else Text("each {part}", part=part)
        return Text("{line} ({details})", line=when, details=details)
    return when


def _cost(ledger: Ledger, leave: Leave, may: approvers.Rights) -> Text:
    # The unit could give a private type away.
    amount = ledger.show(leave.leave_type, leave.cost) if may.see_type else quantity(leave.cost)
    cost = Text("Costs {n}", n=amount)
    counted = {day.on for day in leave.kept}
    skipped = [
        Text("{line} ({details})", line=day, details=ledger.calendar.why_off(day))
        for day in dates(leave.start, leave.end)
        if day not in counted and not ledger.calendar.works(day)
    ]
    if not skipped:
        return cost
    return Text("{cost}. Not counted: {days}", cost=cost, days=listed(skipped, 10))


def _balances(ledger: Ledger, leave: Leave, *, reserve_pending: bool) -> Iterator[Text]:
    others_wait = any(x.status == "pending" and x.id != leave.id for x in ledger.leave)
    for effect in effects(ledger, leave, reserve_pending=reserve_pending):
        key, rules = effect.leave_type, ledger.office.leave_type(effect.leave_type)
        what: object = rules.names
        is_split = effect.cost != leave.cost
        is_another_period = ledger.today not in effect.period and rules.period != "request"
        if is_split or is_another_period:
            period = span(effect.period.start, effect.period.end)
            what = Text(
                "{type}, {n} from {period}",
                type=what,
                n=ledger.show(key, effect.cost),
                period=period,
            )
        if effect.after is not None and not ledger.is_unlimited(key):
            line = Text("{type}: {n} left after this", type=what, n=ledger.show(key, effect.after))
            if reserve_pending and others_wait:
                counted = Text("counting your other waiting requests")
                line = Text("{line} ({details})", line=line, details=counted)
            yield line
        elif rules.period != "request" and not ledger.is_unlimited(key):
            yield _unknown(ledger, effect, what)
        yield from _warnings(ledger, effect)


def _unknown(ledger: Ledger, effect: Effect, what: object) -> Text:
    if effect.entitlement is None:
        return Text("{type}: the balance is unknown, so it was not checked", type=what)
    given = ledger.show(effect.leave_type, effect.entitlement)
    return Text(
        "{type}: the balance is unknown, so it was only checked against the entitlement of {n}",
        type=what,
        n=given,
    )


def _warnings(ledger: Ledger, effect: Effect) -> Iterator[Text]:
    key = effect.leave_type
    if effect.short_by:
        yield Text(
            "Warning: this is {n} more than is available.", n=ledger.show(key, effect.short_by)
        )
    if effect.over_entitlement:
        over = ledger.show(key, effect.over_entitlement)
        yield Text("Warning: this is {n} more than the entitlement allows.", n=over)
    if effect.left_out_carry_over:
        yield Text("Days carried over from last year are not counted.")


def _status(records: Records, ledger: Ledger, leave: Leave) -> Text:
    if approvers.has_expired(records, leave):
        return _ENDED["expired"]
    if leave.status in _ENDED:
        return _ENDED[leave.status]
    if leave.status == "pending" and leave.imported:
        return Text("Waiting in the HR system")
    if leave.status in ("draft", "pending"):
        is_told = (
            leave.status == "draft"
            and ledger.office.leave_type(leave.leave_type).decided_by == "nobody"
        )
        deciders = approvers.who_decides(records, leave)
        names: object = [person.name for person in deciders.people]
        if deciders.manager is None:
            names = Text("HR ({names})", names=names or Text("nobody is set up yet"))
        if is_told:
            return Text("Not sent yet. It needs no approval: {names} will be told.", names=names)
        if leave.status == "draft":
            return Text("Not sent yet. {names} will decide.", names=names)
        return Text("Waiting for {names}", names=names)
    decider = people.find(records, leave.decided_by)
    if leave.status == "approved":
        return Text("Approved by {name}", name=decider.name) if decider else Text("Approved")
    if decider and asks_to_move(ledger, leave):
        return Text("{name} asks to reschedule", name=decider.name)
    return Text("Declined by {name}", name=decider.name) if decider else Text("Declined")


def _buttons(ledger: Ledger, leave: Leave, may: approvers.Rights) -> Iterator[Button]:
    if may.confirm:
        yield Button("leave_confirm", Text("Confirm"), leave.id, "primary")
        yield Button("leave_discard", Text("Discard"), leave.id)
    if may.cancel:
        yield Button("leave_cancel", Text("Cancel leave"), leave.id)
    if may.approve:
        yield Button("leave_approve", Text("Approve"), leave.id, "primary")
    if may.decline and asks_to_move(ledger, leave):
        yield Button("leave_decline", Text("Ask to reschedule"), leave.id)
    elif may.decline:
        yield Button("leave_decline", Text("Decline"), leave.id, "danger")
    if may.give_reason and not leave.reason:
        yield Button("leave_reason", Text("Add a reason"), leave.id)
    if may.correct:
        if leave.start < leave.end:
            yield Button("hr_shorten", Text("Shorten…"), leave.id)
        yield Button("hr_cancel", Text("Cancel leave…"), leave.id)

"""The cards that tell people of their own balances: adjustments, lapses, and the year's end."""

from datetime import date
from fractions import Fraction

from bot.ui.cards import Button, Card, Quote, Subject, card_id
from bot.ui.drawing import card
from bot.ui.leave import deferring
from data.home.company import ANNUAL
from data.home.records import Records
from data.language.words import Refusal, Text, in_a_sentence
from data.leave.balance.account import Adjustment
from data.leave.balance.ledger import Ledger
from data.leave.balance.walk import Lapse
from data.leave.balance.year_end import annual_leave_until
from data.leave.calendar import DAY
from data.leave.lapses import AFTERWARDS, PAY_OR_DEFER, Reminder
from data.leave.loading import ledger_of
from data.people.employee import Employee
from tools.figures import balance_panel, lapse_line, signed

_REQUEST_LEAVE = Button("leave_request", Text("Request leave"), style="primary")


def subject_of(reminder: Reminder) -> Subject:
    if reminder.days_before == PAY_OR_DEFER:
        return deferring.subject(reminder.last_day)
    if reminder.days_before == AFTERWARDS:
        return Subject("year_ended", reminder.last_day.toordinal())
    return lapse_subject(reminder.leave_type, reminder.last_day)


def lapse_subject(leave_type: str, last_day: date) -> Subject:
    """It names nobody: each viewer is shown their own days."""
    return Subject("lapse", card_id(f"{leave_type} {last_day}"))


@card("lapse")
def lapse_card(records: Records, subject_id: int, viewer: Employee) -> Card:
    ledger = ledger_of(records, viewer)
    for key in ledger.office.leave_types:
        balance = ledger.balance(key)
        lapses = [x for x in balance.lapsing if lapse_subject(key, x.last_day).id == subject_id]
        if lapses:
            days = sum((each.days for each in lapses), Fraction())
            title = _book_them(ledger, key, days, lapses[0])
            why = _why(lapses, ledger.show(key, days))
            panel = balance_panel(records, ledger, {key: balance})
            return Card(
                title,
                why,
                [_REQUEST_LEAVE],
                fields=panel.fields,
                small_print=panel.small_print,
            )
    raise Refusal("You have no days left to book by that date.")


@card("year_ended")
def year_ended_card(records: Records, last_day_number: int, viewer: Employee) -> Card:
    ledger, last_day = ledger_of(records, viewer), date.fromordinal(last_day_number)
    end = annual_leave_until(ledger, last_day)
    if end.carries is None:
        raise Refusal("This card is closed.")
    carried = ledger.show(ANNUAL, abs(end.carries))
    title = Text("Carried into your new leave year: {n}", n=carried)
    if end.carries < 0:
        title = Text("Taken ahead, and so off your new leave year: {n}", n=carried)
    lines = []
    if end.loses:
        lines.append(Text("Not carried over, and lost: {n}", n=ledger.show(ANNUAL, end.loses)))
    if end.owed:
        to_be_paid = Text("Not carried over, and to be paid: {n}", n=ledger.show(ANNUAL, end.owed))
        if end.carries:
            lines.append(to_be_paid)
        else:
            title = to_be_paid
    balance = ledger.balance(ANNUAL)
    lines += [lapse_line(ledger, ANNUAL, x) for x in balance.lapsing if not x.at_the_turn]
    panel = balance_panel(records, ledger, {ANNUAL: balance})
    return Card(title, lines, [_REQUEST_LEAVE], fields=panel.fields, small_print=panel.small_print)


@card("adjustment")
def adjustment_card(records: Records, adjustment_id: int, viewer: Employee) -> Card:
    ledger = ledger_of(records, viewer)
    adjustment = next((each for each in ledger.adjustments if each.id == adjustment_id), None)
    if adjustment is None:
        raise Refusal("This card is closed.")
    key, is_added = adjustment.leave_type, adjustment.days > 0
    amount = signed(ledger, key, adjustment.days)
    if adjustment.expires and is_added:
        amount = Text("{amount}, to use by {day}", amount=amount, day=adjustment.expires)
    name = in_a_sentence(ledger.office.leave_type(key).names)
    panel = balance_panel(records, ledger, {key: ledger.balance(key)})
    title = Text("HR has adjusted your {type}: {amount}", type=name, amount=amount)
    if adjustment.carried_from:
        title = _carry_more(ledger, adjustment, adjustment.carried_from + DAY)
    return Card(
        title,
        [Text("HR's reason:"), Quote(adjustment.reason)],
        [_REQUEST_LEAVE] if is_added else [],
        fields=panel.fields,
        small_print=panel.small_print,
    )


def _carry_more(ledger: Ledger, limit: Adjustment, first_day: date) -> Text:
    most = ledger.show(ANNUAL, limit.days)
    said = Text("HR lets you carry over up to {n} on {day}.", n=most, day=first_day)
    if limit.expires is None:
        return said
    return Text("{line} Use the extra days by {day}.", line=said, day=limit.expires)


def _why(lapses: list[Lapse], amount: Text) -> list[Text]:
    if all(each.at_the_turn for each in lapses):
        return [Text("{n} cannot be carried over.", n=amount)]
    if all(each.was_carried_over for each in lapses):
        return [Text("{n} came from last year.", n=amount)]
    return []


def _book_them(ledger: Ledger, key: str, days: Fraction, lapse: Lapse) -> Text:
    amount, last_day = ledger.show(key, days), lapse.last_day
    if lapse.is_paid:
        return Text("Take {n} by {day}, or be paid instead.", n=amount, day=last_day)
    if days == 1:
        return Text("Book {n} by {day}, or lose it.", n=amount, day=last_day)
    return Text("Book {n} by {day}, or lose them.", n=amount, day=last_day)

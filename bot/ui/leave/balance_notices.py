"""The cards that tell people of their own balances: HR's adjustments, and days about to expire."""

from datetime import date
from fractions import Fraction

from bot.ui.cards import Button, Card, Quote, Subject, card_id
from bot.ui.drawing import card
from data.home.records import Records
from data.language.words import Refusal, Text, in_a_sentence
from data.leave.balance.ledger import Ledger
from data.leave.balance.walk import Lapse
from data.leave.loading import ledger_of
from data.people.employee import Employee
from tools.figures import balance_panel, signed

_REQUEST_LEAVE = Button("leave_request", Text("Request leave"), style="primary")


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
            title = _book_them(ledger, key, days, lapses[0].last_day)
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
    return Card(
        Text("HR has adjusted your {type}: {amount}", type=name, amount=amount),
        [Text("HR's reason:"), Quote(adjustment.reason)],
        [_REQUEST_LEAVE] if is_added else [],
        fields=panel.fields,
        small_print=panel.small_print,
    )


def _why(lapses: list[Lapse], amount: Text) -> list[Text]:
    if all(each.at_the_turn for each in lapses):
        return [Text("{n} cannot be carried over.", n=amount)]
    if all(each.was_carried_over for each in lapses):
        return [Text("{n} came from last year.", n=amount)]
    return []


def _book_them(ledger: Ledger, key: str, days: Fraction, last_day: date) -> Text:
    amount = ledger.show(key, days)
    if ledger.account(key).pays_unused:
        return Text("Take {n} by {day}, or be paid instead.", n=amount, day=last_day)
    if days == 1:
        return Text("Book {n} by {day}, or lose it.", n=amount, day=last_day)
    return Text("Book {n} by {day}, or lose them.", n=amount, day=last_day)

"""Someone's own balances and leave."""

from typing import get_args

from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Button, Card, Change, Menu, Subject
from bot.ui.drawing import first_cards
from bot.ui.forms import Form
from bot.ui.my_data import EXPORT_ME
from data.conversations import clearing, languages
from data.home.records import Records
from data.language.words import Language, Refusal, Text
from data.leave import storage
from data.leave.balance import Balance
from data.leave.loading import ledger_of
from data.people.employee import Employee
from tools.figures import balance_line, balance_notes


def buttons(records: Records, employee: Employee) -> Card:
    row = [
        Button("leave_request", Text("Request leave"), style="primary"),
        Button("case_write", Text("Ask HR")),
    ]
    return Card(None, buttons=row, menus=[privacy(records, employee)])


def privacy(records: Records, employee: Employee) -> Menu:
    forget = Button("forget_me", Text("Clear my conversations…"))
    return Menu([_switch_language(records, employee), EXPORT_ME, forget])


BAR = 20


def balances(records: Records, employee: Employee) -> Card:
    try:
        lines = _balance_lines(records, employee)
    except Refusal as refusal:  # The rest of the tab does not depend on their office.
        lines = [refusal.text]
    return Card(None, lines)


def coming_leave(records: Records, employee: Employee) -> list[Card]:
    today = records.today(employee.office)
    coming = [
        Subject("leave", leave.id)
        for leave in storage.of_employee(records, employee.employee_id)
        if leave.status == "pending" or (leave.holds_days and leave.end >= today)
    ]
    return first_cards(records, employee, coming)


def _switch_language(records: Records, employee: Employee) -> Button:
    """Labelled in the language that it leads to, for someone who cannot read this one."""
    if languages.language_for(records, employee) == "en":
        return Button("language_choose", "切換成中文", "zh-TW")
    return Button("language_choose", "Switch to English", "en")


@action(who=any_employee)
def language_choose(click: Click) -> Change:
    for language in get_args(Language):
        if click.value == language:
            languages.choose(click.records, click.actor.employee_id, language)
            return Change()  # The Home tab is drawn again, in that language.
    raise Refusal("That button no longer works.")


def _before_forgetting(click: Click) -> Form:
    what = Card(
        None, [Text("I will erase your questions and my answers. Your leave records stay.")]
    )
    return Form(Text("Clear my conversations"), [], submit=Text("Clear them"), intro=[what])


@action(who=any_employee, asks_first=_before_forgetting)
def forget_me(click: Click) -> Change:
    clearing.clear_own(click.records, click.actor)
    return click.tell_actor(
        Text(
            "I have erased your conversations. Your leave records stay, "
            "and so do the messages in Slack."
        )
    )


def _balance_lines(records: Records, employee: Employee) -> list[object]:
    ledger = ledger_of(records, employee)
    balances = ledger.balances()
    lines: list[object] = []
    for leave_type, balance in balances.items():
        lines.append(balance_line(ledger, leave_type, balance))
        if bar := _bar(balance):
            lines.append(bar)
    return [*lines, *balance_notes(records, ledger, balances)]


def _bar(balance: Balance) -> str:
    if not balance.total or balance.remaining is None:
        return ""
    left = min(max(round(BAR * balance.remaining / balance.total), 0), BAR)
    return "█" * left + "░" * (BAR - left)

"""Someone's own balances, leave and other requests."""

from datetime import date, timedelta
from typing import get_args

from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Button, Card, Change, Menu, Subject
from bot.ui.drawing import first_cards
from bot.ui.forms import Form
from bot.ui.leave.card import leave_line
from bot.ui.leave.off_sick import sick_today_button
from bot.ui.my_data import EXPORT_ME
from bot.ui.requests.card import one_line
from data.conversations import clearing, languages
from data.home.records import Records
from data.language.words import Language, Refusal, Text
from data.leave import storage
from data.leave.loading import ledger_of
from data.people.employee import Employee
from data.requests.drafting import kinds_for
from data.requests.storage import sent_by
from tools.figures import balance_panel

NEWS_FOR = timedelta(days=14)


def buttons(records: Records, employee: Employee) -> Card:
    row = [Button("leave_request", Text("Request leave"), style="primary")]
    if off_sick := sick_today_button(records, employee):
        row.append(off_sick)
    row.append(Button("case_write", Text("Ask HR")))
    kinds = kinds_for(records, employee).items()
    options = [Button("request_write", Text("{text}", text=x.names), key) for key, x in kinds]
    others = Menu(options, Text("Another request"))
    return Card(None, buttons=row, menus=[others, privacy(records, employee)])


def privacy(records: Records, employee: Employee) -> Menu:
    forget = Button("forget_me", Text("Clear my conversations…"))
    return Menu([_switch_language(records, employee), EXPORT_ME, forget])


def balances(records: Records, employee: Employee) -> Card:
    try:
        ledger = ledger_of(records, employee)
        panel = balance_panel(records, ledger, ledger.balances())
    except Refusal as refusal:  # The rest of the tab does not depend on their office.
        return Card(None, [refusal.text])
    return Card(None, panel.notes, fields=panel.fields, small_print=panel.small_print)


def coming_leave(records: Records, employee: Employee) -> list[Card]:
    today = records.today(employee.office)
    coming = [
        Subject("leave", leave.id)
        for leave in storage.of_employee(records, employee.employee_id)
        if leave.status == "pending" or (leave.holds_days and leave.end >= today)
    ]
    return first_cards(records, employee, coming, _one_line)


def requests(records: Records, employee: Employee) -> list[Card]:
    """Those other than leave that wait, or were decided or ended lately."""
    lately = records.today(employee.office) - NEWS_FOR
    current = []
    for request in reversed(sent_by(records, employee.employee_id)):
        is_news = request.decided_on and max(request.decided_on, request.end or date.min) > lately
        if request.status == "waiting" or is_news:
            current.append(Subject("request", request.id))
    return first_cards(records, employee, current, one_line)


def _one_line(records: Records, leave: Subject, viewer: Employee) -> Card:
    return leave_line(records, leave.id, viewer)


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

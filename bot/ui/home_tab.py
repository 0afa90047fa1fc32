"""The Home tab, as cards. None of it needs a model."""

from collections.abc import Sequence

from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Button, Card, Change, Subject
from bot.ui.drawing import draw
from bot.ui.uploads import IMPORT_KINDS
from bot.ui.year_end import missing_rule_line, offices_with_no_rule
from data import people
from data.conversations import report, retention
from data.home.records import Records
from data.imports import ages
from data.language.words import Refusal, Text, listed, quantity
from data.leave import approvers, days_off, storage
from data.leave.balance import Balance
from data.leave.loading import ledger_of
from data.people.employee import Employee
from data.support import cases
from tools.figures import balance_line, balance_notes

BAR = 20
MOST_CARDS = 10  # For each section: a Slack view holds 100 blocks.

Section = tuple[Text, list[Card]]


def overview(records: Records, employee: Employee) -> list[Section]:
    today = records.today(employee.office)
    coming = [
        leave.id
        for leave in storage.of_employee(records, employee.employee_id)
        if leave.status == "pending" or (leave.holds_days and leave.end >= today)
    ]
    waiting = [leave.id for leave in approvers.waiting_for(records, employee)]
    open_cases = [case.id for case in cases.open_for(records, employee)]
    sections = [
        (Text("My balances"), [_balances(records, employee)]),
        (Text("My coming leave"), _cards(records, employee, "leave", coming)),
        (Text("Waiting for my decision"), _cards(records, employee, "leave", waiting)),
        (Text("Open cases"), _cards(records, employee, "case", open_cases)),
    ]
    if people.is_hr(records, employee):
        sections.append((Text("HR"), _for_hr(records)))
    return [(heading, cards) for heading, cards in sections if cards]


@action(who=any_employee)
def forget_me(click: Click) -> Change:
    retention.clear(click.records, click.actor.employee_id, click.actor.employee_id)
    return click.tell_actor(
        Text(
            "I have erased your conversations. Your leave records stay, "
            "and so do the messages in Slack."
        )
    )


def _cards(records: Records, viewer: Employee, kind: str, ids: Sequence[int]) -> list[Card]:
    cards = [draw(records, Subject(kind, each), viewer) for each in ids[:MOST_CARDS]]
    if len(ids) > MOST_CARDS:
        cards.append(Card(None, [Text("Showing {n} of {all}.", n=MOST_CARDS, all=len(ids))]))
    return cards


def _balance_lines(records: Records, employee: Employee) -> list[object]:
    ledger = ledger_of(records, employee)
    balances = ledger.balances()
    lines: list[object] = []
    for leave_type, balance in balances.items():
        lines.append(balance_line(ledger, leave_type, balance))
        if bar := _bar(balance):
            lines.append(bar)
    return [*lines, *balance_notes(records, ledger, balances)]


def _balances(records: Records, employee: Employee) -> Card:
    try:
        lines = _balance_lines(records, employee)
    except Refusal as refusal:  # The rest of the tab does not depend on their office.
        lines = [refusal.text]
    buttons = [
        Button("leave_request", Text("Request leave"), style="primary"),
        Button("case_write", Text("Ask HR")),
        Button(
            "forget_me",
            Text("Clear my conversations"),
            warning=Text("I will erase your questions and my answers. Your leave records stay."),
        ),
    ]
    return Card(None, lines, buttons)


def _bar(balance: Balance) -> str:
    if not balance.total or balance.remaining is None:
        return ""
    left = min(max(round(BAR * balance.remaining / balance.total), 0), BAR)
    return "█" * left + "░" * (BAR - left)


def _for_hr(records: Records) -> list[Card]:
    lines = []
    buttons = [
        Button("hr_record", Text("Record leave")),
        Button("hr_find", Text("Change leave")),
        Button("hr_day_off", Text("Add a day off")),
        Button("year_end_send", Text("Year-end list")),
    ]
    if days_off.added(records):
        buttons.append(Button("hr_day_off_remove", Text("Remove a day off")))
    if offices := offices_with_no_rule(records):
        lines.append(missing_rule_line(records, offices))
    if records.company.has_an_hr_system:
        unentered = storage.count_unentered(records)
        lines.append(Text("Requests not yet entered in the HR system: {n}", n=unentered))
        if unentered:
            buttons.append(Button("batch_send", Text("Send me the next batch")))
    return [
        Card(Text("Leave"), lines, buttons),
        Card(Text("Data"), _state_of_the_data(records)),
        Card(Text("Use"), report.report(records).lines()),
    ]


def _state_of_the_data(records: Records) -> list[Text]:
    lines = []
    for kind, day in ages.of_each_kind(records).items():
        if day is None:
            lines.append(Text("{kind}: never imported", kind=IMPORT_KINDS[kind]))
        else:
            age = quantity((records.today() - day).days)
            lines.append(
                Text("{kind}: {day}, {age} ago", kind=IMPORT_KINDS[kind], day=day, age=age)
            )
    if stale := ages.with_stale_balances(records):
        names = [people.get(records, employee_id).name for employee_id in stale[:10]]
        lines.append(
            Text(
                "People whose balances are out of date: {n}, such as {names}",
                n=len(stale),
                names=names,
            )
        )
    if unmatched := [f"{p.employee_id} {p.name}" for p in people.not_in_slack(records)]:
        lines.append(Text("No Slack match: {names}", names=listed(unmatched, 30)))
    lines.append(Text("To import a file, drop it into our direct messages."))
    return lines

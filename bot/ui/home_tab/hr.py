"""HR's part of the Home tab: what is left to do, and her tools, a card for each topic."""

from bot.ui import exports, sync
from bot.ui.cards import Button, Card
from bot.ui.home_tab import getting_started, settings
from bot.ui.people import picking
from data import people
from data.conversations import report
from data.handbook import library, saved_answers
from data.home.records import Records
from data.imports import ages
from data.imports.fields import KINDS
from data.language.words import Text, quantity
from data.leave.hr_system import batches
from data.leave.requests import days_off
from data.people.employee import Employee


def to_do(records: Records) -> list[Card]:
    cards = [*sync.to_do(records), *settings.missing_rules(records)]
    if records.company.has_an_hr_system and (unentered := len(batches.to_enter_by_hand(records))):
        line = Text("Requests not yet entered in the HR system: {n}", n=unentered)
        cards.append(Card(None, [line], [Button("batch_send", Text("Send me the next batch"))]))
    if stale := ages.with_stale_balances(records):
        names = [people.get(records, employee_id).name for employee_id in stale[:10]]
        line = Text(
            "People whose balances are out of date: {n}, such as {names}", n=len(stale), names=names
        )
        cards.append(Card(None, [line]))
    return [*cards, *getting_started.unmatched(records)]


def tools(records: Records, viewer: Employee) -> list[Card]:
    return [
        Card(Text("People"), [picking.OR_MENTION], [picking.LOOK_UP]),
        _leave(records),
        *sync.status(records, viewer),
        _files(records),
        _questions(records),
        settings.card(records),
    ]


def _leave(records: Records) -> Card:
    buttons = [
        Button("hr_record", Text("Record leave")),
        Button("hr_find", Text("Change leave")),
        Button("hr_day_off", Text("Add a day off")),
    ]
    if days_off.added(records):
        buttons.append(Button("hr_day_off_remove", Text("Remove a day off")))
    return Card(Text("Leave"), buttons=buttons)


def _files(records: Records) -> Card:
    lines = []
    for kind, day in ages.of_each_kind(records).items():
        if day is None:
            lines.append(Text("{kind}: never imported", kind=KINDS[kind]))
        elif day >= records.today():
            lines.append(Text("{label}: {value}", label=KINDS[kind], value=day))
        else:
            age = quantity((records.today() - day).days)
            lines.append(Text("{kind}: {day}, {age} ago", kind=KINDS[kind], day=day, age=age))
    lines.append(Text("To import a file, drop it into our direct messages."))
    return Card(Text("Data"), lines, exports.BUTTONS)


def _questions(records: Records) -> Card:
    use = report.report(records)
    lines = [
        Text(
            "Asked in the last {days} days: {n}. Answered: {answered}.",
            days=use.days,
            n=use.questions,
            answered=use.answered,
        )
    ]
    if use.missed_searches:
        lines.append(Text("The handbook had no answer on:"))
        lines += [Text("{n} × {query}", n=n, query=q) for q, n in use.missed_searches.items()]
    if use.unlisted_misses:
        lines.append(use.unlisted_line)
    buttons = [Button("answer_write", Text("Write an answer"))]
    if saved := saved_answers.count(records):
        buttons.append(Button("answers_list", Text("Saved answers ({n})", n=saved), 0))
    if loaded := len(library.documents(records)):
        buttons.append(Button("documents_list", Text("Handbook documents ({n})", n=loaded), 0))
    return Card(Text("Questions"), lines, buttons)

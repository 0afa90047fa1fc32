"""The Home tab, as cards. None of it needs a model."""

from collections.abc import Sequence

from bot.ui.cards import Button, Card, Subject
from bot.ui.drawing import draw
from bot.ui.forms import IMPORT_KINDS
from data import people
from data.conversations import report
from data.home.records import Records
from data.language.words import Text, listed, quantity
from data.leave import approvers, storage
from data.leave.balance import Balance
from data.leave.loading import ledger_of
from data.people.employee import Employee
from data.support import cases
from tools.figures import balance_line, balance_notes

BAR = 20
MOST_CARDS = 10  # For each section: a Slack view holds 100 blocks.

Section = tuple[Text, list[Card]]


def overview(records: Records, employee: Employee) -> list[Section]:
    def cards(subjects: Sequence[Subject]) -> list[Card]:
        more = Text("Showing {n} of {all}.", n=MOST_CARDS, all=len(subjects))
        drawn = [draw(records, subject, employee) for subject in subjects[:MOST_CARDS]]
        return drawn + [Card(None, [more])] * (len(subjects) > MOST_CARDS)

    ledger = ledger_of(records, employee)
    balances = ledger.balances()
    lines = [x for key, b in balances.items() for x in (balance_line(ledger, key, b), _bar(b)) if x]
    buttons = [
        Button("leave_request", Text("Request leave"), style="primary"),
        Button("case_write", Text("Ask HR")),
        Button(
            "forget_me",
            Text("Clear my conversations"),
            warning=Text("I will erase your questions and my answers. Your leave records stay."),
        ),
    ]
    coming = [
        x for x in ledger.leave if x.status == "pending" or (x.holds_days and x.end >= ledger.today)
    ]
    waiting = approvers.waiting_for(records, employee)
    sections = [
        (
            Text("My balances"),
            [Card(None, [*lines, *balance_notes(records, ledger, balances)], buttons)],
        ),
        (Text("My coming leave"), cards([Subject("leave", leave.id) for leave in coming])),
        (Text("Waiting for my decision"), cards([Subject("leave", leave.id) for leave in waiting])),
        (
            Text("Open cases"),
            cards([Subject("case", c.id) for c in cases.open_for(records, employee)]),
        ),
        (Text("HR"), _for_hr(records) if people.is_hr(records, employee) else []),
    ]
    return [section for section in sections if section[1]]


def _bar(balance: Balance) -> str:
    if not balance.total or balance.remaining is None:
        return ""
    left = min(max(round(BAR * balance.remaining / balance.total), 0), BAR)
    return "█" * left + "░" * (BAR - left)


def _for_hr(records: Records) -> list[Card]:
    forms = [
        Button("hr_record", Text("Record leave")),
        Button("hr_find", Text("Change leave")),
        Button("hr_day_off", Text("Add a day off")),
    ]
    today = records.today()
    data: list[object] = [
        Text(
            "{kind}: {day}, {age} ago",
            kind=IMPORT_KINDS[kind],
            day=day,
            age=quantity((today - day).days),
        )
        if day
        else Text("{kind}: never imported", kind=IMPORT_KINDS[kind])
        for kind, day in report.data_ages(records).items()
    ]
    if unmatched := [f"{p.employee_id} {p.name}" for p in people.not_in_slack(records)]:
        data.append(Text("No Slack match: {names}", names=listed(unmatched, 30)))
    data.append(Text("To import a file, drop it into our direct messages."))
    unentered = storage.count_unentered(records)
    send = [Button("batch_send", Text("Send me the next batch"))] * bool(unentered)
    return [
        Card(
            Text("Leave"),
            [Text("Requests not yet entered in the HR system: {n}", n=unentered)],
            forms + send,
        ),
        Card(Text("Data"), data),
        Card(Text("Use"), report.report(records).lines()),
    ]

"""With no HR system: asking what people have already taken this leave year."""

from collections import defaultdict

from bot.ui.actions import Click, Ending, SlowClick, action, slow_action
from bot.ui.cards import Button, Card, Change, Notice, Subject
from bot.ui.drawing import card
from data import people
from data.conversations.languages import language_for
from data.giving_way import giving_way
from data.home.company import ANNUAL, LeaveType
from data.home.records import Records
from data.imports import spreadsheets
from data.language.words import Language, Refusal, Text, number, say
from data.leave.balance.ledger import Ledger
from data.leave.loading import ledger_of
from data.people.employee import Employee
from data.settings import confirmations

QUESTION = Subject("taken", 0)


def question() -> Card:
    line = Text(
        "How much leave has each person already taken this leave year? "
        "Until you tell me, everyone seems to have their whole entitlement left."
    )
    buttons = [
        Button("taken_list_send", Text("Send me a list to fill in"), style="primary"),
        Button("taken_nothing", Text("Nobody has taken any")),
    ]
    return Card(None, [line], buttons)


@card(QUESTION.kind)
def taken_card(records: Records, _: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    if confirmations.knows_what_was_taken(records):
        return Card(None, [Text("✓ I know what people have taken this leave year.")])
    return question()


@action(who=people.require_hr)
def taken_nothing(click: Click) -> Change:
    confirmations.confirm_nothing_taken(click.records, click.actor)
    return Change(redraw=[QUESTION])


@slow_action(who=people.require_hr, lane="exports")
def taken_list_send(click: SlowClick) -> Ending:
    with click.home.read() as records:
        table = _list_to_fill_in(records, language_for(records, click.actor))
    text = Text(
        "Fill in the days that each person has taken since their leave year began, and any that "
        "they carried into it. Then send the file back to me here. Leave out what is only booked: "
        "add that with Record leave."
    )
    file = ("leave-taken.xlsx", spreadsheets.write(table, "xlsx"))
    return lambda _: Change([Notice(click.actor, text, file=file)])


def _list_to_fill_in(records: Records, language: Language) -> spreadsheets.Export:
    staff = [x for x in people.current(records) if x.office in records.company.offices]
    if not staff:
        raise Refusal("Send me the staff list first.")
    # Not those who have figures already, which a row that came back untouched would replace.
    ledgers = (
        ledger_of(records, x) for x in giving_way(staff) if x.hire_date <= records.today(x.office)
    )
    rows = [_row(ledger, language) for ledger in ledgers if not ledger.snapshots]
    if not rows:
        raise Refusal("I have everyone's figures. To correct one, send a file with only that row.")
    columns = list(dict.fromkeys(heading for row in rows for heading in row))
    return spreadsheets.Export(columns, [dict.fromkeys(columns) | row for row in rows])


def _row(ledger: Ledger, language: Language) -> dict[str, object]:
    """Annual leave starts from what is known already, as HR's figure replaces that."""
    annual = ledger.office.leave_type(ANNUAL).names
    others = {
        key: kind.names
        for key, kind in ledger.office.leave_types.items()
        if key != ANNUAL and _is_worth_asking_about(kind)
    }
    by_start = defaultdict(list)
    for key, names in ({ANNUAL: annual} | others).items():
        by_start[ledger.period(key, ledger.today).start].append(names)
    starts = [Text("{types}: from {day}", types=x, day=day) for day, x in by_start.items()]
    cells: dict[Text, object] = {
        Text("Employee ID"): ledger.employee.employee_id,
        Text("Employee name"): ledger.employee.name,
        Text("Notes"): "; ".join(say(each, language) for each in starts),
        Text("As of"): str(ledger.today),
        Text("{type} carried over (days)", type=annual): None,
        Text("{type} taken (days)", type=annual): number(ledger.balance(ANNUAL).recorded),
    }
    cells |= {Text("{type} taken (days)", type=names): None for names in others.values()}
    return {say(heading, language): value for heading, value in cells.items()}


def _is_worth_asking_about(kind: LeaveType) -> bool:
    is_yearly = kind.days is not None and kind.period in ("leave_year", "calendar_year")
    return is_yearly and kind.decided_by != "hr" and not kind.protected

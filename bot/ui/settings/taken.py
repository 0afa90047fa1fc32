"""With no HR system: asking what people have already taken this leave year."""

from collections import defaultdict
from functools import reduce

from bot.ui.actions import Click, Ending, SlowClick, action, slow_action
from bot.ui.cards import Button, Card, Change, Notice, Subject
from bot.ui.drawing import card
from data import people
from data.conversations.languages import language_for
from data.exports.spreadsheets import Sheet, write_sheets
from data.giving_way import giving_way
from data.home.company import ANNUAL, Office
from data.home.leave_type import LeaveType
from data.home.records import Records
from data.language.words import Refusal, Text
from data.leave import sickness
from data.leave.balance.ledger import Ledger
from data.leave.loading import ledger_of
from data.people.employee import Employee
from data.settings import confirmations

QUESTION = Subject("taken", 0)
_ALL_OF_IT = Text("Everyone will start with their whole entitlement. Only a file can change that.")


def question() -> Card:
    title = Text("How much leave has each person already taken this leave year?")
    line = Text("Until you tell me, everyone seems to have their whole entitlement left.")
    buttons = [
        Button("taken_list_send", Text("Send me a list to fill in"), style="primary"),
        Button("taken_nothing", Text("Nobody has taken any"), warning=_ALL_OF_IT),
    ]
    return Card(title, [line], buttons)


@card(QUESTION.kind)
def taken_card(records: Records, _: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    if confirmations.knows_what_was_taken(records):
        return Card(Text("I know what people have taken this leave year"), status="done")
    return question()


@action(who=people.require_hr)
def taken_nothing(click: Click) -> Change:
    confirmations.confirm_nothing_taken(click.records, click.actor)
    return Change(redraw=[QUESTION])


@slow_action(who=people.require_hr, lane="exports")
def taken_list_send(click: SlowClick) -> Ending:
    with click.home.read() as records:
        sheet, language = _list_to_fill_in(records), language_for(records, click.actor)
    text = Text(
        "1. Fill in what each person has taken since their leave year began, and what they carried "
        "into it.\n2. Send the file back to me here.\n"
        "Leave out what is only booked: add that with Record leave."
    )
    file = ("leave-taken.xlsx", write_sheets([sheet], language))
    return lambda _: Change([Notice(click.actor, text, file=file)])


def _list_to_fill_in(records: Records) -> Sheet:
    staff = [x for x in people.current(records) if x.office in records.company.offices]
    if not staff:
        raise Refusal("Send me the staff list first.")
    # Not those who have figures already, which a row that came back untouched would replace.
    ledgers = (
        ledger_of(records, x) for x in giving_way(staff) if x.hire_date <= records.today(x.office)
    )
    offices = [records.company.office(key) for key in dict.fromkeys(x.office for x in staff)]
    types = _types_to_ask_about(offices)
    rows = [_row(ledger, types) for ledger in ledgers if not ledger.snapshots]
    if not rows:
        raise Refusal("I have everyone's figures. To correct one, send a file with only that row.")
    headings = [Text("Employee ID"), Text("Employee name"), Text("Notes from hrbot"), Text("As of")]
    annual = types[ANNUAL]
    if annual.unit == "hours":
        headings.append(Text("{type} carried over (hours)", type=annual.names))
    else:
        headings.append(Text("{type} carried over (days)", type=annual.names))
    for kind in types.values():
        if kind.unit == "hours":
            headings.append(Text("{type} taken (hours)", type=kind.names))
        else:
            headings.append(Text("{type} taken (days)", type=kind.names))
    return Sheet(Text("Leave already taken"), headings, rows)


def _types_to_ask_about(offices: list[Office]) -> dict[str, LeaveType]:
    """Annual leave first. Offices share a type's column, as an import takes only one for it."""
    types = {ANNUAL: offices[0].leave_type(ANNUAL)}
    for office in offices:
        for key, kind in office.leave_types.items():
            if _is_worth_asking_about(office, key):
                types.setdefault(key, kind)
    return types


def _row(ledger: Ledger, types: dict[str, LeaveType]) -> list[object]:
    """Annual leave starts from what is known already, as HR's figure replaces that."""
    by_start = defaultdict(list)
    for key, kind in types.items():
        if key == ANNUAL or _is_worth_asking_about(ledger.office, key):
            by_start[ledger.period(key, ledger.today).start].append(kind.names)
    starts = [Text("{types}: from {day}", types=x, day=day) for day, x in by_start.items()]
    notes = reduce(lambda one, other: Text("{one}; {other}", one=one, other=other), starts)
    taken = ledger.balance(ANNUAL).recorded
    if types[ANNUAL].unit == "hours":
        taken *= ledger.office.hours_a_day
    person, blanks = ledger.employee, [None] * (len(types) - 1)
    return [person.employee_id, person.name, notes, ledger.today, None, taken, *blanks]


def _is_worth_asking_about(office: Office, key: str) -> bool:
    kind = office.leave_type(key)
    is_yearly = kind.has_an_amount and kind.period in ("leave_year", "calendar_year")
    is_common = not kind.protected or sickness.is_sick_leave(office, key)
    return is_yearly and is_common and kind.decided_by != "hr"

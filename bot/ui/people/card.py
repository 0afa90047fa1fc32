"""Someone's record, balances and leave, as one viewer may see them."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from bot.ui.cards import Button, Card
from bot.ui.drawing import card
from bot.ui.people.weeks import week_in_words
from data import people
from data.home.company import ANNUAL
from data.home.records import Records
from data.language.words import Refusal, Text, quantity, span
from data.leave.balance.ledger import Ledger
from data.leave.calendar import DAY
from data.leave.loading import ledger_of
from data.leave.request import Leave
from data.leave.requests import approvers, discretion
from data.people import access, look_ups, overtime
from data.people.employee import Employee
from data.people.look_ups import LookUp
from tools import figures

MOST_LINES = 15  # Of a statement.
MOST_COMING, MOST_PAST = 8, 5


@card("person", is_revocable=True)
def person_card(records: Records, look_up_id: int, viewer: Employee) -> Card:
    look_up = look_ups.get(records, look_up_id, viewer)
    person = people.get(records, look_up.employee_id)
    try:
        ledger = ledger_of(records, person)
        if look_up.seen_as == "manager":
            lines = _for_their_manager(records, discretion.for_a_manager(ledger), viewer)
        else:
            lines = _in_full(records, ledger, viewer, look_up)
    except Refusal as refusal:  # Their office has left company.toml.
        lines = [refusal.text]
    title = Text("{line} ({details})", line=person.name, details=person.employee_id)
    buttons = list(_buttons(records, person, look_up.id)) if look_up.seen_as == "hr" else []
    return Card(title, lines, buttons)


def _in_full(records: Records, ledger: Ledger, viewer: Employee, look_up: LookUp) -> list[object]:
    person, balances = ledger.employee, ledger.balances()
    worked = overtime.in_month(records, person, f"{ledger.today:%Y-%m}")
    month_before = ledger.today.replace(day=1) - DAY
    worked_before = overtime.in_month(records, person, f"{month_before:%Y-%m}")
    return _paragraphs(
        list(_standing(records, person)),
        [
            *(figures.balance_line(ledger, key, balance) for key, balance in balances.items()),
            *figures.balance_notes(records, ledger, balances),
            *(_overtime(each) for each in (worked, worked_before) if each.hours),
        ],
        _statement(ledger, look_up.leave_type),
        _leave(records, ledger, viewer),
        list(_record(records, ledger)),
    )


def _for_their_manager(records: Records, ledger: Ledger, viewer: Employee) -> list[object]:
    """No more than their requests and the team overview would show, so no statement."""
    balances = {
        key: replace(balance, adjusted=Fraction())
        for key, balance in ledger.balances().items()
        if discretion.sees_balance(ledger.office, key)
    }
    lines = [figures.balance_line(ledger, key, balance) for key, balance in balances.items()]
    if ANNUAL in balances:
        lines += [figures.lapse_line(ledger, ANNUAL, x) for x in figures.about_to_expire(ledger)]
    oldest = min((x.source.as_of for x in balances.values() if x.source), default=None)
    lines += figures.staleness(records, oldest, ledger.today)
    worked = overtime.in_month(records, ledger.employee, f"{ledger.today:%Y-%m}")
    if worked.is_near_the_limit:
        lines.append(_overtime(worked))
    return _paragraphs(lines, _leave(records, ledger, viewer))


def _paragraphs(*paragraphs: list[Text]) -> list[object]:
    return [line for each in paragraphs if each for line in ("", *each)][1:]


def _standing(records: Records, person: Employee) -> Iterator[Text]:
    if day := access.ended_on(records, person):
        yield Text("HR ended their access to me on {day}.", day=day)
    if person.end_date and people.is_current(records, person):
        yield Text("Their last day will be {day}.", day=person.end_date)
    elif person.end_date:
        yield Text("They left on {day}.", day=person.end_date)
    if person.slack_user_id is None:
        yield Text("No Slack account is linked to them.")
    if person.roles_lapsed:
        yield Text(
            "Their HR or contact role has lapsed, as they were rehired or their Slack "
            "account was changed."
        )


def _record(records: Records, ledger: Ledger) -> Iterator[Text]:
    person, manager = ledger.employee, people.manager_of(records, ledger.employee)
    where: object = ledger.office.names
    if person.department:
        where = Text("{line} ({details})", line=where, details=person.department)
    yield Text(
        "Office: {office}. Manager: {manager}. Hired: {hired}.",
        office=where,
        manager=manager.name if manager else Text("nobody"),
        hired=person.hire_date,
    )
    yield Text("Working days: {week}", week=week_in_words(ledger.calendar.week_on(ledger.today)))
    for until, _ in ledger.calendar.earlier_weeks:
        if until >= ledger.today:
            week = week_in_words(ledger.calendar.week_on(until + DAY))
            yield Text("Working days from {day}: {week}", day=until + DAY, week=week)


def _overtime(worked: overtime.Overtime) -> Text:
    hours = quantity(worked.hours or 0, "hours")
    line = Text(
        "Overtime in {month}: {n}, as of {day}.", month=worked.month, n=hours, day=worked.as_of
    )
    if worked.limit is None or not worked.is_near_the_limit:
        return line
    return Text("{line} The monthly limit is {n}.", line=line, n=quantity(worked.limit, "hours"))


def _statement(ledger: Ledger, key: str) -> list[Text]:
    balance, name = ledger.balance(key), ledger.office.leave_type(key).names
    if balance.remaining is None or not balance.lines:
        return [] if key == ANNUAL else [figures.balance_line(ledger, key, balance)]
    lines = figures.statement_lines(ledger, key, balance)
    if len(lines) > MOST_LINES:
        earlier = sum((line.days for line in balance.lines[:-MOST_LINES]), Fraction())
        together = Text(
            "Earlier lines together · {amount}", amount=figures.signed(ledger, key, earlier)
        )
        lines = [together, *lines[-MOST_LINES:]]
    left = ledger.show(key, balance.remaining)
    return [Text("{type}, how it comes to {n}:", type=name, n=left), *lines]


def _leave(records: Records, ledger: Ledger, viewer: Employee) -> list[Text]:
    held = [leave for leave in ledger.leave if leave.holds_days and not leave.amends]
    coming = [leave for leave in held if leave.end >= ledger.today]
    past = [leave for leave in reversed(held) if leave.end < ledger.today]
    lines = []
    for heading, leave, most in (
        (Text("Coming leave:"), coming, MOST_COMING),
        (Text("Latest leave taken:"), past, MOST_PAST),
    ):
        seen = [line for each in leave if (line := _leave_line(records, ledger, viewer, each))]
        if seen:
            lines += [heading, *seen[:most]]
        if len(seen) > most:
            lines.append(Text("Showing {n} of {all}.", n=most, all=len(seen)))
    return lines or [Text("No leave that I know of.")]


def _leave_line(records: Records, ledger: Ledger, viewer: Employee, leave: Leave) -> Text | None:
    may = approvers.rights(records, viewer, leave)
    if not may.see:
        return None
    what: object = Text("Leave")
    amount = quantity(discretion.working_days(ledger, leave))
    if may.see_type:
        what = ledger.office.leave_type(leave.leave_type).names
        amount = ledger.show(leave.leave_type, leave.cost)
    if leave.status == "pending":
        what = Text("{line} ({details})", line=what, details=Text("not decided yet"))
    return Text(
        "{day} · {what} · {amount}", day=span(leave.start, leave.end), what=what, amount=amount
    )


def _buttons(records: Records, person: Employee, look_up_id: int) -> Iterator[Button]:
    is_current, name = people.is_current(records, person), person.name
    yield Button("person_statement", Text("Another statement…"), look_up_id)
    if is_current:
        yield Button("person_adjust", Text("Adjust a balance…"), look_up_id)
        yield Button("person_manager", Text("Manager…"), look_up_id)
        yield Button("person_week", Text("Working days…"), look_up_id)
    yield Button("person_last_day", Text("Last day of work…"), look_up_id)
    if person.end_date:
        yield Button("person_stays", Text("Remove the last day"), look_up_id)
    if person.slack_user_id:
        warning = Text("I will not know {name} in Slack until you link an account.", name=name)
        yield Button("person_unlink", Text("Unlink Slack"), look_up_id, warning=warning)
    else:
        yield Button("person_link", Text("Link Slack…"), look_up_id)
    if person.roles_lapsed:
        yield Button("person_restore_roles", Text("Give back their role"), look_up_id)
    yield Button("person_export", Text("Export records"), look_up_id)
    warning = Text(
        "I will erase {name}'s questions and my answers, for good. "
        "Their leave records and cases stay.",
        name=name,
    )
    yield Button("person_erase", Text("Erase chats"), look_up_id, "danger", warning)
    if not is_current:
        yield Button("person_purge", Text("Erase all records…"), look_up_id, "danger")
    if access.ended_on(records, person):
        yield Button("person_restore_access", Text("Restore access"), look_up_id)
    elif is_current:
        warning = Text("{name} will at once be unable to use me. You can undo this.", name=name)
        yield Button("person_end_access", Text("End access now"), look_up_id, "danger", warning)

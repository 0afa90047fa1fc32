"""Someone's balances and leave, and their record behind a button, as one viewer may see them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import pairwise

from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Button, Card, Change, Fact, Menu, Subject, at_most
from bot.ui.drawing import card
from bot.ui.people.weeks import week_in_words
from data import people
from data.home.company import ANNUAL
from data.home.records import Records
from data.imports.changes import allowance_in_words
from data.language.layout import warning
from data.language.words import Refusal, Text, days_or_odd_hours, quantity, span
from data.leave.balance.ledger import Ledger
from data.leave.calendar import DAY, Period
from data.leave.loading import ledger_of
from data.leave.request import Leave
from data.leave.requests import approvers, discretion
from data.people import access, look_ups, overtime
from data.people.employee import Employee
from data.people.look_ups import LookUp
from tools import figures

MOST_COMING, MOST_PAST = 8, 5
_THIS_MONTH = Text("Overtime this month")


@card("person", is_revocable=True)
def person_card(records: Records, look_up_id: int, viewer: Employee) -> Card:
    look_up = look_ups.get(records, look_up_id, viewer)
    person = people.get(records, look_up.employee_id)
    try:
        ledger = ledger_of(records, person)
        if look_up.seen_as == "manager":
            drawn = _for_their_manager(records, discretion.for_a_manager(ledger), viewer)
        else:
            drawn = _in_full(records, ledger, viewer)
    except Refusal as refusal:  # Their office has left company.toml.
        drawn = Card(None, [refusal.text])
    return replace(
        drawn,
        title=Text("{line} ({details})", line=person.name, details=person.employee_id),
        buttons=_buttons(records, person, look_up),
        menus=[Menu(list(_options(records, person, look_up.id)))]
        if look_up.seen_as == "hr"
        else [],
    )


@card("person_record", is_revocable=True)
def record_card(records: Records, look_up_id: int, viewer: Employee) -> Card:
    look_up = look_ups.get_in_full(records, look_up_id, viewer)
    person = people.get(records, look_up.employee_id)
    try:
        ledger = ledger_of(records, person)
        drawn = Card(None, _past(records, ledger, viewer), fields=list(_record(records, ledger)))
    except Refusal as refusal:
        drawn = Card(None, [refusal.text])
    drawn = replace(drawn, title=Text("{name}'s record", name=person.name))
    if look_up.seen_as != "hr":
        return drawn
    buttons = [Button("person_last_day", Text("Set the last day"), look_up.id)]
    if people.is_current(records, person):
        buttons[:0] = [
            Button("person_manager", Text("Change manager"), look_up.id),
            Button("person_week", Text("Change working days"), look_up.id),
        ]
    stays = Button("person_stays", Text("Remove the last day"), look_up.id)
    options = [stays] if person.end_date else []
    if people.reports_of(records, person):
        options.insert(0, Button("person_reports", Text("Move all their reports…"), look_up.id))
    if people.is_current(records, person):
        options[:0] = [
            Button("person_move", Text("Move to another office…"), look_up.id),
            Button("person_allowance", Text("Own allowance…"), look_up.id),
            Button("person_carry_more", Text("Carry over more…"), look_up.id),
        ]
    return replace(drawn, buttons=buttons, menus=[Menu(options)] if options else [])


@action(who=any_employee)
def person_show_record(click: Click) -> Change:
    look_up = look_ups.get_in_full(click.records, click.id, click.actor)
    return click.show(None, Subject("person_record", look_up.id))


def _in_full(records: Records, ledger: Ledger, viewer: Employee) -> Card:
    person, manager = ledger.employee, people.manager_of(records, ledger.employee)
    panel = figures.balance_panel(records, ledger, ledger.balances(), is_own=viewer == person)
    reports_to = Text("reports to {name}", name=manager.name) if manager else Text("no manager")
    notes = [*(warning(each) for each in _standing(records, person)), *panel.notes]
    return Card(
        None,
        _paragraphs(notes, _coming(records, ledger, viewer)),
        details=[ledger.office.names, reports_to],
        fields=[*panel.fields, *_near_the_limit(records, ledger)],
        small_print=panel.small_print,
    )


def _for_their_manager(records: Records, ledger: Ledger, viewer: Employee) -> Card:
    """No more than their requests and the team overview would show, so no statement."""
    balances = {
        key: discretion.of_a_balance(ledger, balance)
        for key, balance in ledger.balances().items()
        if discretion.sees_balance(ledger.office, key)
    }
    panel = figures.balance_panel(records, ledger, balances, is_own=False)
    notes = []
    if ANNUAL in balances:
        notes += [figures.lapse_line(ledger, ANNUAL, x) for x in figures.about_to_expire(ledger)]
    oldest = min((x.source.as_of for x in balances.values() if x.source), default=None)
    notes += figures.staleness(records, oldest, ledger.today)
    return Card(
        None,
        _paragraphs(notes, _coming(records, ledger, viewer), _past(records, ledger, viewer)),
        fields=[*panel.fields, *_near_the_limit(records, ledger)],
        small_print=panel.small_print,
    )


def _paragraphs(*paragraphs: Sequence[object]) -> list[object]:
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


def _record(records: Records, ledger: Ledger) -> Iterator[Fact]:
    person = ledger.employee
    manager = people.manager_of(records, person)
    yield Fact(Text("Office"), ledger.office.names)
    if person.department:
        yield Fact(Text("Department"), person.department)
    yield Fact(Text("Manager"), manager.name if manager else Text("nobody"))
    yield Fact(Text("Hired"), person.hire_date)
    if person.returned_on:
        yield Fact(Text("Came back"), person.returned_on)
    if person.end_date:
        yield Fact(Text("Last day of work"), person.end_date)
    yield from _terms(ledger)
    last_month = ledger.today.replace(day=1) - DAY
    for label, day in ((_THIS_MONTH, ledger.today), (Text("Overtime last month"), last_month)):
        worked = overtime.in_month(records, person, f"{day:%Y-%m}")
        if worked.hours:
            yield _overtime(label, worked)


def _terms(ledger: Ledger) -> Iterator[Fact]:
    """Today's, and each change that is to come."""
    now, *later = (x for _, x in ledger.calendar.terms_in(Period(ledger.today, date.max)))
    yield Fact(Text("Working days"), week_in_words(now.week))
    if now.own_days is not None:
        yield Fact(Text("Own allowance"), allowance_in_words(now.own_days))
    limits = {each.carried_from: each for each in ledger.account(ANNUAL).carry_limits}
    for last_day, limit in limits.items():
        if last_day and last_day + DAY >= ledger.year(ledger.today).days.start:
            label = Text("Can carry over on {day}", day=last_day + DAY)
            yield Fact(label, Text("up to {n}", n=quantity(limit.days)))
    for old, new in pairwise([now, *later]):
        if new.office_key != old.office_key:
            yield Fact(Text("Office from {day}", day=new.since), new.office.names)
        if new.week != old.week:
            yield Fact(Text("Working days from {day}", day=new.since), week_in_words(new.week))
        if new.own_days != old.own_days:
            label = Text("Allowance from {day}", day=new.since)
            yield Fact(label, allowance_in_words(new.own_days))


def _near_the_limit(records: Records, ledger: Ledger) -> list[Fact]:
    worked = overtime.in_month(records, ledger.employee, f"{ledger.today:%Y-%m}")
    return [_overtime(_THIS_MONTH, worked)] if worked.is_near_the_limit else []


def _overtime(label: Text, worked: overtime.Overtime) -> Fact:
    fact = Fact(label, quantity(worked.hours or 0, "hours"), worked.when)
    if worked.limit is None or not worked.is_near_the_limit:
        return fact
    limit = Text("The monthly limit is {n}.", n=quantity(worked.limit, "hours"))
    return replace(fact, note=warning(limit))


def _coming(records: Records, ledger: Ledger, viewer: Employee) -> list[object]:
    coming = [leave for leave in ledger.leave if leave.end >= ledger.today]
    if lines := _leave_lines(records, ledger, viewer, coming):
        return [Text("Coming leave:"), *at_most(lines, MOST_COMING)]
    return [Text("No coming leave that I know of.")]


def _past(records: Records, ledger: Ledger, viewer: Employee) -> list[object]:
    past = [leave for leave in reversed(ledger.leave) if leave.end < ledger.today]
    lines = _leave_lines(records, ledger, viewer, past)
    return [Text("Latest leave taken:"), *at_most(lines, MOST_PAST)] if lines else []


def _leave_lines(
    records: Records, ledger: Ledger, viewer: Employee, leave: Sequence[Leave]
) -> list[Text]:
    held = [each for each in leave if each.holds_days and not each.amends]
    return [line for each in held if (line := _leave_line(records, ledger, viewer, each))]


def _leave_line(records: Records, ledger: Ledger, viewer: Employee, leave: Leave) -> Text | None:
    may = approvers.rights(records, viewer, leave)
    if not may.see:
        return None
    office, key = ledger.office_on(leave.start), leave.leave_type
    what = office.leave_type(key).names if may.see_type else Text("Leave")
    days = leave.cost if may.see_type else discretion.working_days(ledger, leave)
    # A balance's unit follows the leave taken from it, so it could give a private type away.
    is_a_manager = look_ups.seen_as(records, viewer, ledger.employee) == "manager"
    if may.see_type and (not is_a_manager or discretion.sees_balance(office, key)):
        amount = ledger.show(key, days)
    else:
        amount = days_or_odd_hours(days, office.hours_a_day)
    line = Text(
        "{day} · {what} · {amount}", day=span(leave.start, leave.end), what=what, amount=amount
    )
    if leave.status == "pending":
        return Text("⏳ {line} · not decided yet", line=line)
    return Text("✅ {text}", text=line)


def _buttons(records: Records, person: Employee, look_up: LookUp) -> list[Button]:
    if look_up.seen_as == "manager":
        return []
    buttons = [
        Button("person_show_statement", Text("Statement"), look_up.id),
        Button("person_show_record", Text("Employee record"), look_up.id),
    ]
    if look_up.seen_as == "self":
        return buttons
    if people.is_current(records, person):
        return [*buttons, Button("person_adjust", Text("Adjust a balance…"), look_up.id)]
    return [*buttons, Button("person_export", Text("Export records"), look_up.id)]


def _options(records: Records, person: Employee, look_up_id: int) -> Iterator[Button]:
    """Five at most, which is why a leaver's export is a button."""
    is_current = people.is_current(records, person)
    if is_current:
        yield Button("person_export", Text("Export records"), look_up_id)
    if person.slack_user_id:
        yield Button("person_unlink", Text("Unlink Slack"), look_up_id)
    else:
        yield Button("person_link", Text("Link Slack…"), look_up_id)
    if person.roles_lapsed:
        yield Button("person_restore_roles", Text("Give back their role"), look_up_id)
    if access.ended_on(records, person):
        yield Button("person_restore_access", Text("Restore access"), look_up_id)
    elif is_current:
        yield Button("person_end_access", Text("End access now"), look_up_id)
    yield Button("person_erase", Text("Erase chats"), look_up_id)
    if not is_current:
        yield Button("person_purge", Text("Erase all records…"), look_up_id)

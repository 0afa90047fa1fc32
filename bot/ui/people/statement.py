"""How one of someone's balances adds up, for HR or for themselves."""

from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Button, Card, Change, Subject
from bot.ui.drawing import card
from bot.ui.forms import Field, Form
from data import people
from data.home.records import Records
from data.language.words import Text
from data.leave.loading import ledger_of
from data.people import look_ups
from data.people.employee import Employee
from tools import figures


@card("person_statement", is_revocable=True)
def statement_card(records: Records, look_up_id: int, viewer: Employee) -> Card:
    look_up = look_ups.get_in_full(records, look_up_id, viewer)
    person, key = people.get(records, look_up.employee_id), look_up.leave_type
    ledger = ledger_of(records, person)
    balance = ledger.balance(key)
    panel = figures.balance_panel(records, ledger, {key: balance}, is_own=look_up.seen_as == "self")
    return Card(
        Text("{name}'s statement", name=person.name),
        buttons=[Button("person_statement", Text("Another statement…"), look_up.id)],
        fields=panel.fields,
        table=None if balance.remaining is None else figures.statement(ledger, key, balance),
        small_print=panel.small_print,
    )


def type_field(records: Records, person: Employee, initial: str) -> Field:
    ledger = ledger_of(records, person)
    return Field(
        "leave_type",
        Text("Which of {name}'s balances", name=person.name),
        "choice",
        initial=initial,
        options={
            key: ledger.office.leave_type(key).names
            for key in (*ledger.office.leave_types, *ledger.owed())
        },
    )


@action(who=any_employee)
def person_show_statement(click: Click) -> Change:
    look_up = look_ups.get_in_full(click.records, click.id, click.actor)
    return click.show(None, Subject("person_statement", look_up.id))


def _type_form(click: Click) -> Form:
    look_up = look_ups.get_in_full(click.records, click.id, click.actor)
    person = people.get(click.records, look_up.employee_id)
    fields = [type_field(click.records, person, look_up.leave_type)]
    return Form(Text("Statement"), fields, submit=Text("Show the statement"))


@action(who=any_employee, form=_type_form)
def person_statement(click: Click) -> Change:
    records = click.records
    look_up = look_ups.get_in_full(records, click.id, click.actor)
    office = ledger_of(records, people.get(records, look_up.employee_id)).office
    look_ups.show_statement(records, look_up, office.type_held(click.fields.get("leave_type", "")))
    # A message too, as a window cannot draw a table.
    return click.tell_actor(None, Subject("person_statement", look_up.id))

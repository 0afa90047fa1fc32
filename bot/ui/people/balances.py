"""Adjusting someone's balance, and choosing the statement on their card."""

from bot.ui.actions import Click, action
from bot.ui.cards import Change, Subject
from bot.ui.forms import NOBODY, Field, FieldRefusal, Form, date_field
from bot.ui.people.picking import REASON, clicked_person, done
from data import people
from data.language.values import read_amount
from data.language.words import Refusal, Text
from data.leave import adjustments
from data.leave.loading import ledger_of
from data.people import launch, look_ups
from tools.figures import balance_line, signed

_DIRECTIONS = {"add": Text("Add to the balance"), "take": Text("Take off the balance")}


def _type_field(click: Click) -> Field:
    person = clicked_person(click)
    types = click.records.company.office(person.office).leave_types
    return Field(
        "leave_type",
        Text("Which of {name}'s balances", name=person.name),
        "choice",
        initial=look_ups.get(click.records, click.id, click.actor).leave_type,
        options={key: kind.names for key, kind in types.items()},
    )


def _statement_form(click: Click) -> Form:
    return Form(Text("Statement"), [_type_field(click)])


def _adjust_form(click: Click) -> Form:
    fields = [
        _type_field(click),
        Field("direction", Text("Add or take off"), "choice", options=_DIRECTIONS),
        Field("amount", Text("How much, such as 2 days or 4 hours"), read_by=NOBODY),
        REASON,
        Field("expires", Text("Last day to use it"), "date", optional=True),
    ]
    return Form(Text("Adjust a balance"), fields)


@action(who=people.require_hr, form=_statement_form)
def person_statement(click: Click) -> Change:
    office = click.records.company.office(clicked_person(click).office)
    key = office.type_named(click.fields.get("leave_type", ""))
    look_ups.show_statement(click.records, look_ups.get(click.records, click.id, click.actor), key)
    return Change(redraw=[Subject("person", click.id)])


@action(who=people.require_hr, form=_adjust_form)
def person_adjust(click: Click) -> Change:
    records, person = click.records, clicked_person(click)
    draft = adjustments.draft(
        records,
        person,
        leave_type=click.fields.get("leave_type", ""),
        amount=_signed_amount(click),
        reason=click.fields.get("reason", ""),
        expires=date_field(click.fields, "expires") if click.fields.get("expires") else None,
    )
    adjustments.keep(records, draft, click.actor.employee_id)
    ledger, key = ledger_of(records, person), draft.leave_type
    balance = ledger.balance(key)
    if balance.remaining is None:
        raise Refusal(
            "{name} has no such balance that I know of, so there is nothing to adjust.",
            name=person.name,
        )
    look_ups.show_statement(records, look_ups.get(records, click.id, click.actor), key)
    said = {"amount": signed(ledger, key, draft.days), "name": person.name}
    adjusted = Text("Adjusted by {amount}, and {name} will be told.", **said)
    if launch.must_wait(records, person):
        adjusted = Text("Adjusted by {amount}, and {name} will be told once you launch.", **said)
    lines = [adjusted, balance_line(ledger, key, balance)]
    if records.company.has_an_hr_system:
        lines.append(
            Text("Make the same change in the HR system: its next figures replace this one.")
        )
    return done(click, *lines)


def _signed_amount(click: Click) -> str:
    direction, amount = click.fields.get("direction"), click.fields.get("amount", "").strip()
    if direction not in _DIRECTIONS:
        raise Refusal("Choose whether to add or to take off.")
    try:
        is_negative = any(size < 0 for size in read_amount(amount).values())
    except Refusal as refusal:
        raise FieldRefusal("amount", refusal.text) from None
    if direction == "add" and is_negative:
        why = Text("You chose to add, but the amount has a minus sign. Which did you mean?")
        raise FieldRefusal("amount", why)
    return amount if direction == "add" or is_negative else f"-{amount.removeprefix('+')}"

"""Adjusting someone's balance."""

from bot.ui.actions import Click, action
from bot.ui.cards import Card, Change
from bot.ui.forms import NOBODY, Field, FieldRefusal, Form, optional_date
from bot.ui.people.picking import REASON, clicked_person, done
from bot.ui.people.statement import type_field
from data import people
from data.home.company import ANNUAL, Office
from data.language.layout import warning
from data.language.values import read_amount
from data.language.words import Refusal, Text
from data.leave import adjustments
from data.leave.balance.account import Adjustment
from data.leave.balance.ledger import Ledger
from data.leave.loading import ledger_of
from data.people import launch

_DIRECTIONS = {"add": Text("Add to the balance"), "take": Text("Take off the balance")}


def _adjust_form(click: Click) -> Form:
    person = clicked_person(click)
    office = click.records.company.office(person.office)
    fields = [type_field(click.records, person, ANNUAL), *amount_fields(office)]
    return Form(Text("Adjust a balance"), fields, submit=Text("Preview"))


def amount_fields(*offices: Office) -> list[Field]:
    return [
        Field(
            "direction",
            Text("Add or take off"),
            "choice",
            initial="add",
            options=_DIRECTIONS,
            shows_every_option=True,
        ),
        Field(
            "amount",
            Text("How much, such as 2 days or 4 hours"),
            hint=_what_a_number_means(*offices),
            read_by=NOBODY,
        ),
        REASON,
        Field("expires", Text("Last day to use it"), "date", optional=True),
    ]


def _what_a_number_means(*offices: Office) -> Text:
    types = [kind for office in offices for kind in office.leave_types.values()]
    if in_hours := list({str(x.names): x.names for x in types if x.unit == "hours"}.values()):
        return Text("A number alone is hours for {types}, and days for the rest.", types=in_hours)
    return Text("A number alone is days.")


def _preview(click: Click) -> Form:
    made, before, after = _adjust(click)
    said = {
        "amount": after.show(made.leave_type, abs(made.days)),
        "name": after.employee.name,
        "type": after.office.leave_type(made.leave_type).names,
        "change": from_and_to(made.leave_type, before, after),
    }
    title = Text("Add {amount} to {name}'s {type}: {change}", **said)
    if made.days < 0:
        title = Text("Take {amount} off {name}'s {type}: {change}", **said)
    lines: list[object] = [Text("Reason: {text}", text=" ".join(made.reason.split()))]
    if (after.balance(made.leave_type).remaining or 0) < 0:
        lines.insert(0, warning(Text("That leaves them overdrawn.")))
    if made.expires:
        lines.append(Text("Last day to use it: {day}", day=made.expires))
    told = Text("{name} will be told, with your reason.", name=after.employee.name)
    preview = Card(title, lines, status="draft", small_print=[told])
    return Form(Text("Adjust a balance"), [], submit=Text("Adjust the balance"), intro=[preview])


@action(who=people.require_hr, form=_adjust_form, asks_first=_preview)
def person_adjust(click: Click) -> Change:
    made, before, after = _adjust(click)
    records, person = click.records, after.employee
    adjusted = Text(
        "Adjusted {type}: {change}.",
        type=after.office.leave_type(made.leave_type).names,
        change=from_and_to(made.leave_type, before, after),
    )
    said = Text("{line} {name} will be told.", line=adjusted, name=person.name)
    if launch.must_wait(records, person):
        said = Text("{line} {name} will be told once you launch.", line=adjusted, name=person.name)
    if records.company.has_an_hr_system:
        too = Text("Make the same change in the HR system: its next figures replace this one.")
        return done(click, said, too)
    return done(click, said)


def _adjust(click: Click) -> tuple[Adjustment, Ledger, Ledger]:
    """Gives their ledger before it and after it, too."""
    records, person = click.records, clicked_person(click)
    before = ledger_of(records, person)
    draft = adjustments.draft(
        records,
        person,
        leave_type=click.fields.get("leave_type", ""),
        amount=signed_amount(click),
        reason=click.fields.get("reason", ""),
        expires=optional_date(click.fields, "expires"),
        office=before.office,
    )
    made = adjustments.keep(records, draft, click.actor.employee_id)
    after = ledger_of(records, person)
    if after.balance(made.leave_type).remaining is None:
        raise Refusal(
            "{name} has no such balance that I know of, so there is nothing to adjust.",
            name=person.name,
        )
    return made, before, after


def from_and_to(key: str, before: Ledger, after: Ledger) -> Text:
    def left(ledger: Ledger) -> Text:
        days = ledger.balance(key).remaining
        return Text("none on record") if days is None else after.show(key, days)

    return Text("{old} → {new}", old=left(before), new=left(after))


def signed_amount(click: Click) -> str:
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

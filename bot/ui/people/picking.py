"""Choosing someone in a form, and knowing whom a card's button is about."""

from dataclasses import replace

from bot.ui.actions import Click, action
from bot.ui.cards import Button, Change, Notice, Subject
from bot.ui.forms import NOBODY, Field, FieldRefusal, Form
from data import people
from data.home.records import Records
from data.imports.roster import clean_id
from data.language.layout import line_by_line
from data.language.words import Refusal, Text
from data.people import look_ups
from data.people.employee import Employee

LOOK_UP = Button("person_find", Text("Look someone up"))
REASON = Field(
    "reason",
    Text("Reason"),
    read_by=Text("Only the employee and HR read this."),
    keeps_back="plain phrases",  # It is about someone else, and may name a bereavement or a case.
)

_NOT_THEIRS = Text("You can look up only the people who report to you.")


def person_fields(label: Text) -> list[Field]:
    return [
        Field("person", label, "person", optional=True),
        Field(
            "employee_id",
            Text("Employee ID, if not chosen from Slack"),
            optional=True,
            read_by=NOBODY,
        ),
    ]


def chosen_person(click: Click) -> Employee | None:
    """None if both fields are empty."""
    typed = clean_id(click.fields.get("employee_id", "")).strip()
    picked = people.by_slack_id(click.records, click.fields.get("person"))
    if not typed:
        if click.fields.get("person") and not picked:
            raise Refusal(
                "That Slack account is not matched to an employee. Give their employee ID."
            )
        return picked
    person = people.find(click.records, typed) or people.find(click.records, typed.upper())
    if person is None or not person.has_record:
        raise FieldRefusal(
            "employee_id", Text('Nobody has the employee ID "{id}".', id=typed[:100])
        )
    if picked and picked != person:
        raise Refusal("The Slack account and the employee ID are two different people.")
    return person


def hr_or_a_manager(records: Records, employee: Employee) -> None:
    if not (people.is_hr(records, employee) or people.reports_of(records, employee)):
        raise Refusal("{text}", text=_NOT_THEIRS)


def _find_form(click: Click) -> Form:
    person, by_id = person_fields(Text("Employee"))
    hint = Text("You can also mention them to me with @.")
    return Form(
        Text("Look someone up"), [replace(person, hint=hint), by_id], submit=Text("Look up")
    )


@action(who=hr_or_a_manager, form=_find_form)
def person_find(click: Click) -> Change:
    person = chosen_person(click)
    if person is None:
        raise Refusal("Choose someone, or give their employee ID.")
    look_up = look_ups.allowed(click.records, click.actor, person)
    if look_up is None:
        raise Refusal("{text}", text=_NOT_THEIRS)
    return click.tell_actor(None, Subject("person", look_ups.keep(click.records, look_up)))


def person_to_change(records: Records, actor: Employee, look_up_id: int) -> Employee:
    """Whose card it is, if the actor may use its buttons: HR may, except on their own."""
    people.require_hr(records, actor)
    look_up = look_ups.get(records, look_up_id, actor)
    if look_up.seen_as != "hr":
        raise Refusal("Someone else in HR must change your own record.")
    return people.get(records, look_up.employee_id)


def clicked_person(click: Click) -> Employee:
    return person_to_change(click.records, click.actor, click.id)


def cards_of(look_up_id: int, first: str = "person") -> list[Subject]:
    """All that a look-up can have opened."""
    return [Subject(kind, look_up_id) for kind in dict.fromkeys([first, *look_ups.CARD_KINDS])]


def done(click: Click, said: Text, *notes: Text, on: str = "person") -> Change:
    """Say what happened, and draw their cards again. A window shows the one that it was `on`."""
    text = line_by_line(Text("✅ {text}", text=said), *notes)
    return Change([Notice(click.actor, text)], redraw=cards_of(click.id, on))

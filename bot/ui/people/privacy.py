"""Exporting what is held on someone, and erasing it. HR reads no chat by doing either."""

from dataclasses import replace

from bot.ui.actions import Click, Ending, SlowClick, action, slow_action
from bot.ui.cards import Change, Notice
from bot.ui.exports import send_file, workbook_for
from bot.ui.forms import NOBODY, Field, Form, are_you_sure
from bot.ui.people.picking import clicked_person, done, person_to_change
from data import people
from data.approvals import deciders
from data.conversations import clearing
from data.exports import tables
from data.home.company import plain
from data.language.words import Refusal, Text
from data.people import leavers
from data.people.employee import Employee


@slow_action(who=people.require_hr, lane="exports")
def person_export(click: SlowClick) -> Ending:
    with click.home.read() as records:
        person = person_to_change(records, click.actor, click.id)
        held = tables.person_for_hr(records, click.actor.office, person)
    text = Text(
        "{name}'s records, without their chats and cases. "
        "They can get a full copy themselves, from my Home tab.",
        name=person.name,
    )
    name = f"records-{person.employee_id}.xlsx"
    return send_file(click, text, name, workbook_for(click, held), about=person.employee_id)


def _ask_to_erase(click: Click) -> Form:
    name = clicked_person(click).name
    return are_you_sure(
        Text("Erase chats"),
        Text("Erase {name}'s chats?", name=name),
        Text(
            "I will erase {name}'s questions and my answers, for good. "
            "Their leave records and cases stay.",
            name=name,
        ),
    )


@action(who=people.require_hr, asks_first=_ask_to_erase)
def person_erase(click: Click) -> Change:
    person = clicked_person(click)
    clearing.clear_for_hr(click.records, person, click.actor.employee_id)
    said = Text(
        "I have erased {name}'s chats. Their leave records and cases stay, "
        "and so do the messages in Slack.",
        name=person.name,
    )
    return done(click, said)


def _leaver(click: Click) -> Employee:
    """With no wait, one person in HR could give a colleague a last day and erase them at once."""
    person = leavers.get(click.records, clicked_person(click).employee_id)
    if leavers.may_be_a_mistake(click.records, person):
        raise Refusal(
            "{name}'s last day was set only lately. In case it is wrong, their records can be "
            "erased here after {day}.",
            name=person.name,
            day=leavers.may_be_corrected_until(person),
        )
    return person


def _purge_form(click: Click) -> Form:
    person = _leaver(click)
    follows = Text(
        "This erases their name, address, leave, balances and chats for good. The law often asks "
        "for leave records to be kept for 5 or 6 years."
    )
    until = leavers.kept_until(click.records, person)
    if until and until >= click.records.today():
        follows = Text("{line} Otherwise I erase them after {day}.", line=follows, day=until)
    label = Text(
        "To erase {name}, type their employee ID: {id}", name=person.name, id=person.employee_id
    )
    question = Text("Erase all of {name}'s records?", name=person.name)
    asked = are_you_sure(Text("Erase all records"), question, follows)
    return replace(asked, fields=[Field("employee_id", label, read_by=NOBODY)])


@action(who=people.require_hr, form=_purge_form)
def person_purge(click: Click) -> Change:
    records, person = click.records, _leaver(click)
    if plain(click.fields.get("employee_id", "")) != plain(person.employee_id):
        raise Refusal("That is not {name}'s employee ID, so nothing was erased.", name=person.name)
    leavers.purge(records, person.employee_id, click.actor.employee_id)
    said = Text(
        "I have erased {name}'s records. Messages in Slack and earlier backups have their "
        "own copies.",
        name=person.name,
    )
    news = Text(
        "{by} erased the records of {name}, who has left.", by=click.actor.name, name=person.name
    )
    others = deciders.hr_decides(records, click.actor).people
    return done(click, said) + Change([Notice(each, news) for each in others])

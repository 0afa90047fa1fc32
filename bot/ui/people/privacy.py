"""Exporting what is held on someone, and erasing their chats. HR reads no chat by doing either."""

import json
from typing import get_args

from bot.ui.actions import Click, Ending, SlowClick, action, slow_action
from bot.ui.cards import Change, Notice
from bot.ui.exports import send_file
from bot.ui.forms import Field, Form
from bot.ui.people.picking import clicked_person, done, person_to_change
from data import people
from data.conversations import retention
from data.home.records import Records
from data.imports import exports, spreadsheets
from data.language.words import Refusal, Text
from data.people import accounts
from data.people.employee import Employee

_RECIPIENTS = {
    "me": Text("To me, in Excel, without their chats and cases"),
    "them": Text("To them, with everything that is held"),
}


def _export_form(click: Click) -> Form:
    label = Text("Send {name}'s records", name=clicked_person(click).name)
    return Form(
        Text("Export records"), [Field("to", label, "choice", initial="me", options=_RECIPIENTS)]
    )


@slow_action(who=people.require_hr, form=_export_form, lane="exports")
def person_export(click: SlowClick) -> Ending:
    with click.home.read() as records:
        person = person_to_change(records, click.actor, click.id)
        held = retention.everything_on(records, person.employee_id)
        if click.fields.get("to") == "them":
            return _send_to_them(
                records, click, person, json.dumps(held, ensure_ascii=False, indent=2)
            )
    # By name, so that whatever is added to `held` later stays out of HR's copy.
    sheets = {
        subject: exports.Export(list(held[subject][0]), held[subject])
        for subject in (*get_args(exports.Subject), "leave_notes")
        if held[subject]
    }
    text = Text("{name}'s records, without their chats and cases.", name=person.name)
    return send_file(
        click,
        text,
        f"records-{person.employee_id}.xlsx",
        spreadsheets.workbook(sheets),
        about=person.employee_id,
    )


def _send_to_them(records: Records, click: SlowClick, person: Employee, content: str) -> Ending:
    """Only to an account with their own address, or HR could link one of hers and read it."""
    if not (people.gets_messages(records, person) and accounts.has_own_address(records, person)):
        raise Refusal(
            "I can send that only to a Slack account that has {name}'s work address and can use "
            "me. Whoever runs me can export it instead.",
            name=person.name,
        )
    name = f"records-{person.employee_id}.json"
    theirs = Text("{name} (HR) asked me to send you all that I hold on you.", name=click.actor.name)
    sent = Text("I have sent {name} all that I hold on them.", name=person.name)

    def send(records: Records) -> Change:
        records.audit(click.actor.employee_id, "exported_to_them", person.employee_id, name)
        return Change(
            [Notice(person, theirs, file=(name, content.encode())), Notice(click.actor, sent)]
        )

    return send


@action(who=people.require_hr)
def person_erase(click: Click) -> Change:
    """Open cases stay, or someone in HR could erase a complaint about herself."""
    person = clicked_person(click)
    retention.clear(click.records, person.employee_id, click.actor.employee_id)
    said = Text(
        "I have erased {name}'s chats. Their leave records and open cases stay, "
        "and so do the messages in Slack.",
        name=person.name,
    )
    return done(click, said)

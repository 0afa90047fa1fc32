"""Exporting what is held on someone, and erasing their chats. HR reads no chat by doing either."""

from typing import get_args

from bot.ui.actions import Click, Ending, SlowClick, action, slow_action
from bot.ui.cards import Change
from bot.ui.exports import send_file
from bot.ui.people.picking import clicked_person, done, person_to_change
from data import people
from data.conversations import retention
from data.imports import exports, spreadsheets
from data.language.words import Text

# Named here, so that whatever else comes to be held on people stays out of HR's copy.
_SHEETS = (*get_args(exports.Subject), "leave_notes", "adjustments", "earlier_working_weeks")


@slow_action(who=people.require_hr, lane="exports")
def person_export(click: SlowClick) -> Ending:
    with click.home.read() as records:
        person = person_to_change(records, click.actor, click.id)
        held = retention.everything_on(records, person.employee_id)
    sheets = {
        name: exports.Export(list(held[name][0]), held[name]) for name in _SHEETS if held[name]
    }
    text = Text(
        "{name}'s records, without their chats and cases. "
        "They can get a full copy themselves, from my Home tab.",
        name=person.name,
    )
    name = f"records-{person.employee_id}.xlsx"
    return send_file(click, text, name, spreadsheets.workbook(sheets), about=person.employee_id)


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

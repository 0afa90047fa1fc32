"""On the first day: keeping only the offices that the company has, and confirming each."""

from bot.ui.actions import Click, action
from bot.ui.cards import Change, Subject, card_id
from bot.ui.forms import Form
from bot.ui.settings import previews
from bot.ui.settings.pages import Entries, Page, Proposal, yes_or_no
from data import people
from data.home.records import Records
from data.language.words import Refusal, Text
from data.settings import confirmations

_ALL = "-"  # An earlier version had one button for them all.


@action(who=people.require_hr, lane=previews.LANE)
def offices_confirm(click: Click) -> Change:
    offices = list(click.records.company.offices) if click.value == _ALL else [click.value]
    for key in offices:
        confirmations.confirm(click.records, click.actor, key)
    return Change(redraw=[Subject("office", card_id(key)) for key in offices])


def _form(records: Records, _: str) -> Form:
    fields = [
        yes_or_no(key, Text("Keep {office}", office=office.names), True)
        for key, office in records.company.offices.items()
    ]
    return Form(Text("Choose your offices"), fields)


def _propose(entries: Entries) -> Proposal:
    offices = entries.records.company.offices
    unwanted = [key for key in offices if not entries.is_yes(key)]
    if len(unwanted) == len(offices):
        raise Refusal("Keep at least one. If none is yours, press Add an office first.")
    kept = [office.names for key, office in offices.items() if key not in unwanted]
    removed = [offices[key].names for key in unwanted]
    return Proposal(
        title=Text("Keep only {offices}", offices=kept),
        edits={("offices", key): None for key in unwanted},
        notes=[Text("Removed: {names}", names=removed)],
    )


previews.page_action("settings_offices_keep", Page(form=_form, propose=_propose))

"""On the first day: keeping only the offices that the company has, and confirming each."""

from bot.ui.actions import Click, action
from bot.ui.cards import Change, Subject, card_id
from bot.ui.forms import Form
from bot.ui.settings import previews
from bot.ui.settings.pages import Entries, Page, Proposal, tick
from data import people
from data.home.records import Records
from data.language.words import Refusal, Text, listed
from data.settings import confirmations

_ALL = "-"  # An earlier version had one button for them all.


@action(who=people.require_hr, lane=previews.LANE)
def offices_confirm(click: Click) -> Change:
    offices = list(click.records.company.offices) if click.value == _ALL else [click.value]
    for key in offices:
        confirmations.confirm(click.records, click.actor, key)
    cards = [Subject("office", card_id(key)) for key in offices]
    if not (lacking := confirmations.lacking(click.records)):
        return Change(redraw=cards)
    company = click.records.company
    aside = Text(
        "✅ Confirmed: {done}. Still to confirm: {offices}.",
        done=[company.office(key).names for key in offices],
        offices=[company.office(key).names for key in lacking],
    )
    # A window shows the first card, and so moves on to the next office.
    return Change(redraw=[Subject("office", card_id(lacking[0])), *cards], aside=aside)


def _form(records: Records, _: str) -> Form:
    fields = [
        tick(key, Text("{text}", text=office.names), True, group=Text("Offices to keep"))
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
        describe=lambda _: [Text("Removed: {names}", names=removed)],
        deed=Text("Remove {offices}", offices=listed(removed, 2)),
        destroys=True,
    )


previews.page_action("settings_offices_keep", Page(form=_form, propose=_propose))

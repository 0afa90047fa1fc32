"""What a new home still lacks, as steps for HR. It goes once they are all done."""

from dataclasses import replace

from bot.ui.cards import Button, Card
from bot.ui.people import picking
from bot.ui.settings import launch, taken
from data import people
from data.handbook import library
from data.home.records import Records
from data.imports import freshness
from data.language.words import Text, listed
from data.people import accounts
from data.people.accounts import Reason
from data.people.launch import is_launched
from data.settings import confirmations

_WHY_UNMATCHED: dict[Reason, Text] = {
    "no_account": Text("No Slack account has their work email. Invite them, or correct it"),
    "not_a_member": Text("Their Slack account is a guest's, or deactivated"),
    "taken": Text("Their Slack account is linked to another employee"),
    "needs_link": Text("Their Slack account has changed its email, or was unlinked"),
    "unconfirmed": Text("They have not confirmed their email in Slack"),
}

Step = tuple[Text, Card | None]  # Its name, and what to do unless it is done.


def steps(records: Records) -> list[Card]:
    has_staff = people.any_imported(records)
    all_steps: list[Step] = [
        (Text("Offices"), _offices(records)),
        (Text("Staff list"), None if has_staff else _staff_list()),
        (Text("Balances"), _balances(records)),
        (Text("Handbook"), _handbook(records)),
        (Text("Support contacts"), _contacts(records, has_staff)),
    ]
    if not is_launched(records):
        all_steps.append((Text("Launch"), launch.step(records)))
    if not any(card for _, card in all_steps):
        return []
    cards = []
    if done := [name for name, card in all_steps if card is None]:
        cards.append(Card(None, [Text("✅ Done: {steps}", steps=done)]))
    for number, (name, card) in enumerate(all_steps, 1):
        if card:
            lines = [card.title, *card.lines] if card.title else card.lines
            cards.append(replace(card, title=Text("{n}. {step}", n=number, step=name), lines=lines))
    return cards


def unmatched(records: Records) -> list[Card]:
    """Who cannot use the bot yet, and why."""
    missing = people.not_in_slack(records)
    if not (missing and people.is_slack_listed(records)):
        return []
    addresses = [person.email for person in missing]
    by_reason = accounts.unmatched(records, accounts.with_addresses(records, addresses))
    if not by_reason:  # They are being matched just now.
        return []
    lines = [
        Text(
            "{label}: {value}",
            label=_WHY_UNMATCHED[reason],
            value=listed([f"{person.employee_id} {person.name}" for person in found], 15),
        )
        for reason, found in by_reason.items()
    ]
    lines.append(Text("To match someone yourself, look them up by their ID and press Link Slack."))
    count = sum(map(len, by_reason.values()))
    return [Card(Text("No Slack match: {n}", n=count), lines, [picking.LOOK_UP], status="warning")]


def _offices(records: Records) -> Card | None:
    offices, lacking = records.company.offices, confirmations.lacking(records)
    if not lacking:
        return None
    line = Text(
        "Still to confirm: {offices}. Keep only the offices that you have, add your own, and "
        "check the rules of each. The legal figures are starting points, not legal advice.",
        offices=[offices[key].names for key in lacking],
    )
    buttons = [
        Button("settings_office_add", Text("Add an office")),
        Button("settings_offices", Text("Check the rules"), style="primary"),
    ]
    if len(offices) > 1:
        buttons.insert(0, Button("settings_offices_keep", Text("Choose your offices")))
    return Card(None, [line], buttons)


def _staff_list() -> Card:
    line = Text(
        "Drop your staff list into the Messages tab, as Excel or CSV. It needs each person's ID, "
        "name, work email, office and hire date, and their manager if they have one. "
        "You see a preview before anything changes."
    )
    return Card(None, [line], [Button("staff_template_send", Text("Send me a blank list"))])


def _balances(records: Records) -> Card | None:
    if not records.company.has_an_hr_system:
        return taken.question() if confirmations.waits_for_what_was_taken(records) else None
    if freshness.has_balances(records):
        return None
    line = Text(
        "After the staff list, drop in your HR system's export of leave balances. "
        "If you have no HR system, I can work balances out from your rules."
    )
    return Card(None, [line], [Button("settings_no_hr_system", Text("We have no HR system"))])


def _handbook(records: Records) -> Card | None:
    if library.documents(records):
        return None
    line = Text("Drop in your handbook, as Word or PDF. I answer on policy only from what it says.")
    return Card(None, [line])


def _contacts(records: Records, has_staff: bool) -> Card | None:
    if any(people.role_holder(records, each) for each in records.company.contacts):
        return None
    lines = [Text("Name who hears of harassment or distress. Until then, I cannot pass it on.")]
    if not has_staff:
        return Card(None, [*lines, Text("They need to be in the staff list first.")])
    buttons = [
        Button("settings_contacts", Text("Support contacts")),
        Button("settings_hr", Text("HR's people")),
    ]
    return Card(None, lines, buttons)

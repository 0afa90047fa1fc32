"""The settings on HR's Home tab."""

from bot.ui.cards import Button, Card
from bot.ui.drawing import first_cards
from bot.ui.settings.annual_leave import carry_over_button
from bot.ui.settings.roles import contact_name, hr_line
from bot.ui.year_end import missing_rule_line, offices_with_no_rule
from data import people
from data.home.records import Records
from data.language.words import Text
from data.people.employee import Employee
from data.settings import changes

MOST_CARDS = 3


def unsaved(records: Records, viewer: Employee) -> list[Card]:
    """Her own previews, so that one shows where she has just closed its form."""
    own = [x.id for x in changes.open_previews(records) if people.find(records, x.author) == viewer]
    return first_cards(records, viewer, "settings", own, most=MOST_CARDS)


def missing_rules(records: Records) -> list[Card]:
    return [
        Card(None, [missing_rule_line(records, [key])], [carry_over_button(key)])
        for key in offices_with_no_rule(records)[:MOST_CARDS]
    ]


def card(records: Records) -> Card:
    company = records.company
    offices = [office.names for office in company.offices.values()]
    contact = contact_name(records, company.support.contact)
    lines = [
        Text("{label}: {value}", label=Text("Offices"), value=offices),
        hr_line(records),
        Text("{label}: {value}", label=Text("Confidential contact"), value=contact),
    ]
    buttons = [
        Button("settings_offices", Text("Offices and leave rules")),
        Button("settings_office_add", Text("Add an office")),
        Button("settings_type_add", Text("Add a leave type")),
        Button("settings_hr", Text("HR's people")),
        Button("settings_contacts", Text("Support contacts")),
        Button("settings_texts", Text("Support texts")),
        Button("settings_company", Text("Company")),
    ]
    return Card(Text("Settings"), lines, buttons)

"""A few words for an employee's first visit."""

from bot.ui.cards import Card
from data import conversations
from data.home.records import Records
from data.language.words import Text
from data.people import told
from data.people.employee import Employee

_TOPIC = "welcome"


def cards(records: Records, viewer: Employee) -> list[Card]:
    if not _is_new(records, viewer):
        return []
    lines = [
        Text("I answer questions about leave and the handbook. Try one in the Messages tab:"),
        Text("• How much leave do I have left?"),
        Text("• I'd like next Friday off"),
        Text("• What is the sick leave policy?"),
    ]
    return [Card(None, lines, small_print=[Text("I am a bot. To reach a person, press Ask HR.")])]


def note_visit(records: Records, viewer: Employee) -> None:
    if viewer.has_record:
        told.is_news(records, _TOPIC, viewer.employee_id, "seen")


def _is_new(records: Records, viewer: Employee) -> bool:
    if told.was_told(records, _TOPIC, viewer.employee_id):
        return False
    return not conversations.of_person(records, viewer)

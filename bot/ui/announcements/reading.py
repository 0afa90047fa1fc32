"""An announcement as people get it, and acknowledging it."""

from datetime import date

from bot.ui import links
from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Button, Card, Change, Quote, Subject
from bot.ui.drawing import card
from bot.ui.links import Link
from data import announcements, people
from data.announcements import Announcement, copies
from data.announcements.copies import CARD
from data.conversations.languages import language_for
from data.handbook.library import Document
from data.home.records import Records
from data.language.words import Language, Text, say
from data.people.employee import Employee


@card(CARD)
def copy_card(records: Records, copy_id: int, viewer: Employee) -> Card:
    copy = copies.get(records, viewer, copy_id)
    announcement = announcements.get(records, copy.announcement_id)
    document = announcements.document_of(records, announcement)
    title = Text("{text}", text=(document or announcement).title)
    lines = said(records, announcement, document, language_for(records, viewer))
    if copy.acknowledged_at:
        return Card(title, lines, status="done", details=[Text("You have acknowledged this")])
    if announcement.standing == "stopped" or document is None:
        return Card(title, status="ended", details=[Text("HR has taken this back")])
    if copy.due is None:
        return Card(title, lines)
    button = Button("announcement_acknowledge", Text("I have read it"), copy.id, "primary")
    small_print = [Text("HR will see that you acknowledged it, and when.")]
    details = [by_when(copy.due)]
    return Card(title, lines, [button], status="waiting", details=details, small_print=small_print)


def by_when(due: date) -> Text:
    return Text("Please acknowledge by {day}", day=due)


def said(
    records: Records, announcement: Announcement, document: Document | None, language: Language
) -> list[object]:
    name = people.get(records, announcement.announced_by).name
    lines: list[object] = [
        Text("From {name}:", name=name),
        Quote(say(announcement.words, language)),
    ]
    # Looked up each time, as an address can be taken out of company.toml.
    if announcement.link and links.is_allowed(records, announcement.link):
        lines.append(Link(announcement.link))
    elif document and document.url:
        lines.append(Link(document.url))
    return lines


def waiting_for(records: Records, person: Employee) -> list[Subject]:
    subjects = []
    for copy in copies.unacknowledged(records, person):
        announcement = announcements.get(records, copy.announcement_id)
        if announcement.standing in ("withdrawn", "stopped"):
            continue
        document = announcements.document_of(records, announcement)
        if person.office in announcements.offices_of(records, announcement, document):
            subjects.append(Subject(CARD, copy.id))
    return subjects


@action(who=any_employee)
def announcement_acknowledge(click: Click) -> Change:
    copy = copies.get(click.records, click.actor, click.id)
    announcement = announcements.get(click.records, copy.announcement_id)
    document = announcements.document_of(click.records, announcement)
    if document and announcement.standing != "stopped":
        copies.acknowledge(click.records, copy, announcements.edition(document))
    return Change(redraw=[Subject(CARD, copy.id)])

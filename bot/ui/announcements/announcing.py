"""HR announcing a document, seeing who has acknowledged it, and stopping it."""

import json
from dataclasses import replace

from bot.ui import exports, links
from bot.ui.actions import Click, Ending, SlowClick, action, button_id, slow_action
from bot.ui.announcements import reading
from bot.ui.cards import Button, Card, Change, Fact, Menu, Status, Subject
from bot.ui.drawing import card
from bot.ui.forms import NOBODY, Field, FieldRefusal, Form, are_you_sure
from bot.ui.handbook import listing
from bot.ui.handbook.answers import EVERY_OFFICE
from bot.ui.year_end import headcount
from data import announcements, people
from data.announcements import Announcement, Standing, copies
from data.conversations.languages import language_for
from data.exports import acknowledgements, spreadsheets
from data.handbook import changes
from data.handbook.library import Document
from data.home.records import Records
from data.language.layout import warning
from data.language.words import Language, Refusal, Said, Text
from data.people import launch
from data.people.employee import Employee
from data.people.offices import count_in

LONGEST = 800  # In each language. The preview must carry both, in Slack's 3,000 characters.

ANNOUNCE = Button("announcement_write", Text("Announce a document"))

_AFTER_THE_LAUNCH = Text("It goes out once HR has launched me.")
_WORDS: dict[Language, tuple[str, Text]] = {
    "en": ("english", Text("Your words, in English")),
    "zh-TW": ("chinese", Text("Your words, in Chinese")),
}
_STANDINGS: dict[Standing, tuple[Status, Text]] = {
    "unchanged": ("done", Text("Announced")),
    "changed": ("warning", Text("The document has changed since")),
    "withdrawn": ("ended", Text("Paused, as the document has gone")),
    "stopped": ("ended", Text("Stopped")),
}


@card("announcement")
def announcement_card(records: Records, announcement_id: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    announcement = announcements.get(records, announcement_id)
    document = announcements.document_of(records, announcement)
    standing = announcements.standing_of(records, announcement)
    status, detail = _STANDINGS[standing]
    if standing == "unchanged" and not launch.is_launched(records):
        status, detail = "waiting", _AFTER_THE_LAUNCH
    sent, acknowledged = copies.counts(records, announcement.id)
    fields = [Fact(Text("Sent so far"), headcount(sent))]
    if announcement.due:
        by = Text("Due by {day}", day=announcement.due)
        fields.append(Fact(Text("Acknowledged"), headcount(acknowledged), note=by))
    buttons = [Button("announcement_file", Text("Send me the list"), announcement.id)]
    if standing == "changed":
        buttons.append(Button("announcement_again", Text("Announce it again"), announcement.id))
    stop = Button("announcement_stop", Text("Stop announcing…"), announcement.id)
    offices = announcements.offices_of(records, announcement, document)
    return Card(
        Text("{text}", text=announcement.title),
        buttons=buttons,
        status=status,
        details=[detail],
        fields=fields,
        small_print=[
            announcement.made_on,
            listing.audience(records, offices) if offices else Text("It applies to nobody now"),
            Text("Edition: {name}", name=announcements.edition(announcement)),
        ],
        menus=[] if standing == "stopped" else [Menu([stop])],
    )


@card("more_announcements")
def more_announcements(records: Records, shown: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    return listing.more(shown, len(announcements.every(records)), list_action="announcements_list")


def _form(click: Click) -> Form:
    """The button's value may be a document's ID, to start with that one."""
    documents = announcements.may_be_announced(click.records, None)
    if not documents:
        raise Refusal("There are none to show.")
    documents.sort(key=lambda each: each.title.casefold())
    titles = {str(each.id): f"{each.title} ({each.source})" for each in documents}
    offices: dict[str, object] = {EVERY_OFFICE: Text("Every office that it applies to")}
    offices |= {key: each.names for key, each in click.records.company.offices.items()}
    either = Text("One language is enough. With both, each person gets their own.")
    words = [
        Field(name, label, "lines", optional=True, read_by=either)
        for name, label in _WORDS.values()
    ]
    link_hint = Text("Left empty, it is the document's own, if it has one.")
    due_hint = Text("Left empty, nobody is asked to acknowledge it, or reminded.")
    fields = [
        Field("document", Text("Document"), "choice", initial=click.value, options=titles),
        Field("office", Text("Who is told"), "choice", initial=EVERY_OFFICE, options=offices),
        *words,
        Field("link", Text("Link"), optional=True, hint=link_hint, read_by=NOBODY),
        Field("due", Text("Acknowledge by"), "date", optional=True, hint=due_hint),
    ]
    return Form(Text("Announce a document"), fields, submit=Text("Review"))


def _form_as_before(click: Click) -> Form:
    before, form = announcements.get(click.records, click.id), _form(click)
    document = announcements.document_of(click.records, before)
    entered = {_WORDS[language][0]: text for language, text in before.words.items()}
    entered |= {"office": before.office or EVERY_OFFICE, "link": before.link}
    entered["document"] = str(document.id) if document else ""
    fields = [replace(each, initial=entered.get(each.name, "")) for each in form.fields]
    return replace(form, fields=fields)


def _preview(click: Click) -> Form:
    records, announcement = click.records, _announce(click)
    document = announcements.document_of(records, announcement)
    offices = announcements.offices_of(records, announcement, document)
    count = count_in(records, offices)
    names = [records.company.name_of_office(office) for office in offices]
    lines = [Text("Whoever joins or moves there gets it too, until you stop it.")]
    if announcement.due:
        lines.append(Text("Those who do not acknowledge it get two reminders at most."))
    if not (announcement.link or announcement.url):
        lines.append(warning(Text("It has no link, so say where people can read the document.")))
    if not launch.is_launched(records):
        lines.append(_AFTER_THE_LAUNCH)
    question = Text("Send this to {people} in {offices}?", people=headcount(count), offices=names)
    intro = [Card(question, lines, status="draft")]
    for language in announcement.words:
        as_sent = Card(
            Text("{text}", text=announcement.title),
            reading.said(records, announcement, document, language),
            details=[reading.by_when(announcement.due)] if announcement.due else [],
        )
        intro.append(as_sent)
    return Form(Text("Announce a document"), [], submit=Text("Send"), intro=intro)


@action(who=people.require_hr, form=_form, asks_first=_preview, is_company_text=True)
def announcement_write(click: Click) -> Change:
    before = announcements.running(click.records)
    subject = Subject("announcement", _announce(click).id)
    still_running = announcements.running(click.records)
    stopped = [Subject("announcement", each.id) for each in before if each not in still_running]
    return click.tell_actor(None, subject) + Change(redraw=stopped)


@action(who=people.require_hr, form=_form_as_before, asks_first=_preview, is_company_text=True)
def announcement_again(click: Click) -> Change:
    return announcement_write(click)


def _announce(click: Click) -> Announcement:
    records, chosen = click.records, click.fields.get("office", "")
    if chosen != EVERY_OFFICE and chosen not in records.company.offices:
        raise FieldRefusal("office", Text("Choose an office, or all of them."))
    office = None if chosen == EVERY_OFFICE else chosen
    link = click.fields.get("link", "").strip()
    if link and not links.is_allowed(records, link):
        why = Text(
            "I link only to the handbook's pages and the company's listed addresses. Add this one "
            "under Settings, in Company."
        )
        raise FieldRefusal("link", why)
    return announcements.announce(
        records,
        click.actor,
        _document(click, office),
        office=office,
        words=_words(click),
        link=link,
        due=listing.coming_day(click, "due", chosen),
    )


def _document(click: Click, office: str | None) -> Document:
    chosen = changes.get(click.records, button_id(click.fields.get("document", "")))
    if chosen not in announcements.may_be_announced(click.records, office):
        raise FieldRefusal("office", Text("That document is not in use in this office."))
    return chosen


def _words(click: Click) -> Said:
    words: Said = {}
    for language, (name, _) in _WORDS.items():
        if text := click.fields.get(name, "").strip():
            words[language] = text
        if len(json.dumps(text, ensure_ascii=False)) - len('""') > LONGEST:
            raise FieldRefusal(name, listing.needs_characters(LONGEST))
    if not words:
        raise FieldRefusal("english", Text("Write a few words, in either language."))
    return words


@slow_action(who=people.require_hr, lane="exports")
def announcement_file(click: SlowClick) -> Ending:
    with click.home.read() as records:
        announcement = announcements.get(records, click.id)
        sheet = acknowledgements.sheet(records, announcement, office=click.actor.office)
        language = language_for(records, click.actor)
    name = f"announced-{announcement.made_on}.xlsx"
    text = Text("Who has and has not acknowledged “{name}”.", name=announcement.title)
    return exports.send_file(click, text, name, spreadsheets.write_sheets([sheet], language))


def _ask_to_stop(click: Click) -> Form:
    title = announcements.get(click.records, click.id).title
    return are_you_sure(
        Text("Stop announcing"),
        Text("Stop announcing “{name}”?", name=title),
        Text("Nobody else will get it, be reminded or be able to acknowledge it. The list stays."),
    )


@action(who=people.require_hr, asks_first=_ask_to_stop)
def announcement_stop(click: Click) -> Change:
    announcements.stop(click.records, click.actor, announcements.get(click.records, click.id))
    return Change(redraw=[Subject("announcement", click.id)])


@action(who=people.require_hr)
def announcements_list(click: Click) -> Change:
    newest_first = [each.id for each in reversed(announcements.every(click.records))]
    return listing.page(click, "announcement", newest_first)

"""From a page's entries to a preview of whom they affect, and on to Save and Undo."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from bot.ui.actions import Click, Ending, SlowClick, action, slow_action
from bot.ui.cards import Change, Notice, Subject, card_id
from bot.ui.forms import Form
from bot.ui.outline import with_a_workbook
from bot.ui.settings import preview_card, taken
from bot.ui.settings.names import type_in
from bot.ui.settings.pages import Page, Proposal, changed_fields
from data import people
from data.conversations.languages import language_for
from data.home.company import Company
from data.home.records import Records
from data.language.words import Refusal, Text
from data.people import audience
from data.people.employee import Employee
from data.settings import changes, confirmations
from data.settings.changes import SettingsChange
from data.settings.effects import effects

LANE = "settings"
MOST_ROWS = 12


def page_action(name: str, page: Page) -> None:
    """Declare a page's button. Its form stays open on a mistake, and it ends in a preview."""

    def form(click: Click) -> Form:
        return page.opened(changes.as_in_the_file(click.records), click.value)

    def drafted(records: Records, click: Click | SlowClick) -> SettingsChange:
        entries = page.entries(changes.as_in_the_file(records), click.value, click.fields)
        return _draft(
            records,
            click.actor,
            page.propose(entries),
            lambda new: changed_fields(entries.form, page.form(new, entries.subject)),
        )

    def rehearse(click: Click) -> Change:
        drafted(click.records, click)
        return Change()

    def preview(click: SlowClick) -> Ending:
        with click.home.read() as records:
            return _show(records, click.actor, drafted(records, click))

    preview.__name__ = name
    slow_action(
        who=people.require_hr, form=form, lane=LANE, rehearse=rehearse, is_company_text=True
    )(preview)


def propose(records: Records, actor: Employee, proposal: Proposal) -> Ending:
    """The preview for a button that needs no form."""
    return _show(records, actor, _draft(records, actor, proposal))


def _draft(
    records: Records,
    actor: Employee,
    proposal: Proposal,
    describe: Callable[[Records], Sequence[object]] = lambda _: (),
) -> SettingsChange:
    change = changes.draft(records, actor, proposal.edits)
    described = (proposal.describe or describe)(changes.with_settings(records, change.after))
    return replace(change, summary=preview_card.summary(proposal, described))


def _show(records: Records, actor: Employee, change: SettingsChange) -> Ending:
    """Work out whom it affects, which is slow in a large office, and then send the preview."""
    old, new = (changes.with_settings(records, text) for text in (change.before, change.after))
    found = effects(old, new)
    at_once = {Text("this change"): [notice.to for notice in _notices(old, new, actor)]}
    told = audience.lines(new, at_once=at_once, by_jobs=found.readers)
    whole, language = preview_card.outline_of(found, told), language_for(records, actor)
    outline, workbook = with_a_workbook(whole, language, records.today(), rows=MOST_ROWS)
    change = replace(change, effects=json.dumps(outline.model_dump()))
    file = ("settings-preview.xlsx", workbook) if workbook else None

    def send(records: Records) -> Change:
        subject = Subject("settings", changes.keep(records, actor, change))
        return Change([Notice(actor, None, [subject], file=file)])

    return send


@slow_action(who=people.require_hr, lane=LANE)
def settings_save(click: SlowClick) -> Ending:
    subject = Subject("settings", click.id)
    with click.home.read() as records:
        change = changes.get(records, click.id)
        preview = None
        if changes.is_overtaken(records, change):
            again = changes.on_top_of_the_file(records, click.actor, change)
            preview = _show(records, click.actor, again)

    def save(records: Records) -> Change:
        if preview:
            changes.discard(records, change.id)
            why = Text("Other settings changed meanwhile, so nothing was saved. Here it is again.")
            return Change([Notice(click.actor, why)], [subject]) + preview(records)
        try:
            saved = changes.save(records, click.actor, change.id)
        except Refusal as refusal:
            return Change([Notice(click.actor, refusal.text)], [subject])
        return _announce(records, click.actor, subject, was=saved.before, now=saved.after)

    return save


@action(who=people.require_hr, lane=LANE)
def settings_undo(click: Click) -> Change:
    undone = changes.undo(click.records, click.actor, click.id)
    subject = Subject("settings", undone.id)
    return _announce(click.records, click.actor, subject, was=undone.after, now=undone.before)


@action(who=people.require_hr, lane=LANE)
def settings_discard(click: Click) -> Change:
    changes.discard(click.records, click.id)
    return Change(redraw=[Subject("settings", click.id)])


def _announce(records: Records, actor: Employee, subject: Subject, *, was: str, now: str) -> Change:
    old, new = changes.with_settings(records, was), changes.with_settings(records, now)
    notices = _notices(old, new, actor, subject)
    is_now_the_record = old.company.has_an_hr_system and not new.company.has_an_hr_system
    if is_now_the_record and not confirmations.knows_what_was_taken(new):
        notices.append(Notice(actor, None, [taken.QUESTION]))
    return Change(notices, [subject, *_cards_that_change(old.company, new.company)])


def _notices(old: Records, new: Records, actor: Employee, *subjects: Subject) -> list[Notice]:
    """The rest of HR sees every change, and whoever gains or loses a role is told."""
    hr_before, hr_now = people.hr_people(old), people.hr_people(new)
    notices = [Notice(person, None, subjects) for person in hr_before if person in hr_now]
    joined = Text("{name} has added you to HR. Your tools are on my Home tab.", name=actor.name)
    notices += [Notice(person, joined) for person in hr_now if person not in hr_before]
    left = Text("{name} has taken you out of HR.", name=actor.name)
    notices += [Notice(person, left) for person in hr_before if person not in hr_now]
    named = Text(
        "{name} has named you as a confidential contact. "
        "Messages about harassment or distress may now come to you here.",
        name=actor.name,
    )
    for employee_id in sorted(new.company.contacts - old.company.contacts):
        if person := people.role_holder(new, employee_id):
            notices.append(Notice(person, named))
    return [notice for notice in notices if notice.to.employee_id != actor.employee_id]


def _cards_that_change(old: Company, new: Company) -> Iterator[Subject]:
    if old.request_types != new.request_types:
        yield from (Subject("request_type", card_id(key)) for key in old.request_types)
    for key, office in (old.offices | new.offices).items():
        if old.offices.get(key) != new.offices.get(key):
            yield Subject("office", card_id(key))
            yield Subject("carry_over", card_id(key))
            types = office.leave_types | old.offices.get(key, office).leave_types
            yield from (Subject("leave_type", card_id(type_in(key, each))) for each in types)

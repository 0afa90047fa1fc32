"""Adding a Notion or Drive link as a source of the handbook, changing its offices, removing it."""

from collections.abc import Sequence
from contextlib import suppress

from bot.ui.actions import Ending, SlowClick, button_id, slow_action
from bot.ui.forms import Field, FieldRefusal, Form
from bot.ui.handbook.listing import audience
from bot.ui.settings import office_ticks, previews
from bot.ui.settings.pages import Entries, Page, Proposal
from data import people
from data.handbook.sources import state
from data.handbook.sources.state import SERVICES, Source
from data.home.editing import Edits
from data.home.handbook_source import HandbookSource
from data.home.records import Records
from data.language.words import Refusal, Text
from data.settings import changes

_WHERE = Text("Applies to")


def _add_form(records: Records, _: str) -> Form:
    hint = Text("A Notion page or a Google Drive folder. I read all that is under it.")
    link = Field("link", Text("Its link"), hint=hint)
    offices = office_ticks.fields(records.company, (), group=_WHERE)
    return Form(Text("Add a source"), [link, *offices])


def _propose_to_add(entries: Entries) -> Proposal:
    records, link = entries.records, entries.text("link")
    offices = office_ticks.entered(entries)
    new = None
    with suppress(ValueError):
        new = HandbookSource(url=link, offices=offices)
    if new is None or new.place[0] == "web":
        why = Text(
            "Paste the link of a Notion page or a Google Drive folder. "
            "Only whoever runs hrbot can add a web address."
        )
        raise FieldRefusal("link", why)
    sources = records.company.handbook.sources
    if any(each.place == new.place for each in sources):
        raise FieldRefusal("link", Text("I already read that one."))
    next_step = Text("I will list its pages for you, and use none until you include it.")
    return Proposal(
        title=Text("Read the handbook from {source}", source=SERVICES[new.place[0]]),
        edits=_as_edits([*sources, new]),
        describe=lambda _: [audience(records, offices), next_step],
        deed=Text("Add this source"),
    )


previews.page_action("settings_source_add", Page(form=_add_form, propose=_propose_to_add))


def _offices_form(records: Records, source_id: str) -> Form:
    source = state.get(records, button_id(source_id))
    offices = _named(records, source).offices
    return Form(Text("Change offices"), office_ticks.fields(records.company, offices, group=_WHERE))


def _propose_offices(entries: Entries) -> Proposal:
    records, offices = entries.records, office_ticks.entered(entries)
    source = state.get(records, button_id(entries.subject))
    old = _named(records, source)
    new = HandbookSource(url=old.url, offices=offices)
    own = Text("A page whose offices you have changed by itself keeps them.")
    return Proposal(
        title=Text("{text}", text=source.name),
        edits=_as_edits([new if x is old else x for x in records.company.handbook.sources]),
        describe=lambda _: [audience(records, offices), own],
    )


previews.page_action("settings_source_offices", Page(form=_offices_form, propose=_propose_offices))


@slow_action(who=people.require_hr, lane=previews.LANE)
def settings_source_remove(click: SlowClick) -> Ending:
    """Its preview is the question: nothing is removed before that is saved."""
    with click.home.read() as records:
        source, now = state.get(records, click.id), changes.as_in_the_file(records)
        if source.kind == "web":  # HR could not bring it back, even by Undo.
            raise Refusal("Only whoever runs hrbot can remove a web address.")
        old = _named(now, source)
        proposal = Proposal(
            title=Text("Stop reading {source}", source=source.name),
            edits=_as_edits([each for each in now.company.handbook.sources if each is not old]),
            notes=[Text("I will stop answering from its pages, and forget which you included.")],
            deed=Text("Stop reading it"),
            destroys=True,
        )
        return previews.propose(records, click.actor, proposal)


def _named(records: Records, source: Source) -> HandbookSource:
    for each in records.company.handbook.sources:
        if each.place == (source.kind, source.root):
            return each
    raise Refusal("I no longer read this source.")


def _as_edits(sources: Sequence[HandbookSource]) -> Edits:
    """As a tuple they are written as [[handbook.sources]], which the operator can add to."""
    tables = tuple(each.model_dump(mode="json", exclude_defaults=True) for each in sources)
    return {("handbook", "sources"): tables or None}

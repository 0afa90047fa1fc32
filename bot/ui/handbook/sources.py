"""The handbook's sources, for HR: how each stands, and what in it waits for them."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from bot.ui.actions import Click, action
from bot.ui.cards import Button, Card, Change, Menu, Status, Subject, at_most
from bot.ui.drawing import card
from bot.ui.handbook import listing
from data import people
from data.handbook import library
from data.handbook.sources import pages, state
from data.handbook.sources.pages import Page, Tree
from data.handbook.sources.state import Source
from data.home.records import Records
from data.language.words import Text
from data.people.employee import Employee

MOST_LINES = 10
MOST_TO_DO = 3


def to_do(records: Records) -> list[Card]:
    """For HR's Home tab: a line and a button for each source that needs them."""
    cards = []
    for source in state.every(records):
        tree = pages.tree(records, source.id)
        mark, standing = _standing(source, tree)
        if mark in ("warning", "draft"):
            review = Button("source_show", Text("Review"), source.id)
            cards.append(Card(_title(source), buttons=[review], status=mark, details=[standing]))
    return cards[:MOST_TO_DO]


def status(records: Records) -> list[Card]:
    """For HR's Home tab: one line, about the source that was read longest ago."""
    sources = state.every(records)
    if not sources:
        return []
    oldest = min(sources, key=lambda each: each.last_good or 0)
    title = _title(oldest) if len(sources) == 1 else _count(len(sources))
    show = Button("sources_list", Text("See pages"), 0)
    return [Card(title, buttons=[show], details=[_last_good(records, oldest)])]


def options(records: Records) -> list[Button]:
    found = [Button("settings_source_add", Text("Add a Notion or Drive link"))]
    if sources := state.every(records):
        found.append(Button("sources_list", _count(len(sources)), 0))
    return found


@card("source", is_revocable=True)
def source_card(records: Records, source_id: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    source, tree = state.get(records, source_id), pages.tree(records, source_id)
    mark, standing = _standing(source, tree)
    buttons, more = [], [Button("source_read", Text("Read it now"), source.id)]
    if waiting := tree.that_are("waiting"):
        shown, n = f"{source.id} {tree.mark('waiting')}", len(waiting)
        label = Text("Include it") if n == 1 else Text("Include all {n}", n=n)
        buttons.append(Button("source_include", label, shown, "primary"))
        label = Text("Exclude it") if n == 1 else Text("Exclude all {n}", n=n)
        more.append(Button("source_exclude", label, shown))
    if tree.pages:
        buttons.append(Button("source_choose", Text("Choose pages"), source.id))
    if tree.that_are("gone"):
        shown = f"{source.id} {tree.mark('gone')}"
        harm = Text("I will stop answering from them. Any that comes back will wait for you.")
        buttons.append(Button("source_drop", Text("Remove what has gone"), shown, "danger", harm))
    more.append(Button("settings_source_offices", Text("Change offices"), source.id))
    if source.kind != "web":
        more.append(Button("settings_source_remove", Text("Stop reading it"), source.id))
    return Card(
        _title(source),
        list(_lines(records, source, tree)),
        buttons,
        status=mark,
        details=[standing],
        small_print=[listing.audience(records, source.offices), _last_good(records, source)],
        menus=[Menu(more)],
    )


@card("more_sources")
def more_sources(records: Records, shown: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    total = len(state.every(records))
    return listing.more(shown, total, list_action="sources_list")


@action(who=people.require_hr)
def sources_list(click: Click) -> Change:
    return listing.page(click, "source", [each.id for each in state.every(click.records)])


@action(who=people.require_hr)
def source_show(click: Click) -> Change:
    return click.show(None, Subject("source", click.id))


@action(who=people.require_hr)
def source_read(click: Click) -> Change:
    source = state.get(click.records, click.id)
    state.want_a_read(click.records, source.id)
    said = Text("I am reading {source} now. It may take a few minutes.", source=source.name)
    return click.show(said)


def _title(source: Source) -> Text:
    return Text("{text}", text=source.name)


def _count(n: int) -> Text:
    return Text("Handbook sources ({n})", n=n)


def _standing(source: Source, tree: Tree) -> tuple[Status, Text]:
    """What matters most."""
    if source.is_failing:
        return "warning", Text("I cannot read it")
    if gone := tree.that_are("gone"):
        return "warning", Text("Pages that have gone: {n}", n=len(gone))
    if waiting := tree.that_are("waiting"):
        return "draft", Text("New pages for you to check: {n}", n=len(waiting))
    if unread := tree.unread():
        return "warning", Text("Pages that I could not read: {n}", n=len(unread))
    if source.is_wanted:
        return "waiting", Text("Reading it")
    if not tree.that_are("included") and tree.that_are("left_out"):
        return "warning", Text("Pages included: {n}", n=0)
    return "done", Text("Pages included: {n}", n=len(tree.that_are("included")))


def _lines(records: Records, source: Source, tree: Tree) -> Iterator[object]:
    if source.is_failing:
        yield source.failure
        yield Text("I have removed nothing, and will try again each hour.")
    elif source.failure:
        yield Text("The last try failed, and I will try again. {why}", why=source.failure)
    if gone := tree.that_are("gone"):
        yield Text("These have gone. In case that is a mistake, I still answer from them:")
        yield from _bullets(tree, gone)
    if waiting := tree.that_are("waiting"):
        yield Text("If you include these, anyone that they apply to can be told what they say:")
        yield from _bullets(tree, waiting)
        has_files = any(not pages.is_from_a_source(x) for x in library.documents(records))
        if has_files and not tree.that_are("included"):
            yield Text("If you sent me any of them as a file, withdraw that copy.")
    if unread := tree.unread():
        yield Text("I could not read these, so any earlier text stays in use:")
        yield from _bullets(tree, unread)
    if left_out := tree.that_are("left_out"):
        yield Text("Left out:")
        yield from _bullets(tree, left_out)


def _bullets(tree: Tree, shown: Sequence[Page]) -> list[object]:
    lines = []
    for page in shown:
        line: object = tree.path(page)
        if page.problem and not page.is_gone:
            line = Text("{where}: {why}", where=line, why=page.problem)
        lines.append(Text("• {line}", line=line))
    return at_most(lines, MOST_LINES)


def _last_good(records: Records, source: Source) -> Text:
    if source.last_good is None:
        return Text("Not read yet.")
    offices = records.company.offices
    its_own = [offices[key] for key in source.offices if key in offices]
    office = its_own[0] if its_own else next(iter(offices.values()))
    at = datetime.fromtimestamp(source.last_good, office.time_zone)
    return Text(
        "Last good read: {day} at {time}, {office} time.",
        day=at.date(),
        time=f"{at:%H:%M}",
        office=office.names,
    )

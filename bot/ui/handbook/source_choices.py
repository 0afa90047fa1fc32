"""HR's choices about a source's pages: including, excluding, and removing what has gone."""

from collections import Counter
from collections.abc import Callable

from bot.ui.actions import Click, Ending, SlowClick, button_id, slow_action
from bot.ui.cards import Change, Notice, Subject
from bot.ui.forms import Field, FieldRefusal, Form
from data import people
from data.handbook.sources import choices, pages, state
from data.handbook.sources.pages import Page, Standing, Tree
from data.home.records import Records
from data.language.words import Refusal, Text

LANE = "sources"
LONGEST_PATH = 50  # Slack shows 75 characters of an option.

_STANDINGS = {
    "included": Text("Included"),
    "excluded": Text("Excluded"),
    "waiting": Text("New page"),
    "left_out": Text("Left out"),
}
_DEEDS = {
    "include_branch": Text("Include it, and what is under it now"),
    "exclude_branch": Text("Exclude it, and all that is ever under it"),
    "include": Text("Include this page alone"),
    "exclude": Text("Exclude this page alone"),
}

Decide = Callable[[Records, Tree], None]


@slow_action(who=people.require_hr, lane=LANE)
def source_include(click: SlowClick) -> Ending:
    def decide(records: Records, tree: Tree) -> None:
        choices.include(records, click.actor.employee_id, tree.that_are("waiting"))

    return _decided(click, decide, about="waiting")


@slow_action(who=people.require_hr, lane=LANE)
def source_exclude(click: SlowClick) -> Ending:
    def decide(records: Records, tree: Tree) -> None:
        choices.exclude(records, click.actor.employee_id, tree.that_are("waiting"))

    return _decided(click, decide, about="waiting")


@slow_action(who=people.require_hr, lane=LANE)
def source_drop(click: SlowClick) -> Ending:
    def decide(records: Records, tree: Tree) -> None:
        choices.drop_what_has_gone(records, click.actor.employee_id, tree)

    return _decided(click, decide, about="gone")


def _choose_form(click: Click) -> Form:
    source = state.get(click.records, click.id)
    tree = pages.tree(click.records, source.id)
    there = tree.in_order(page for page in tree.pages.values() if not page.is_gone)
    if not there:
        raise Refusal("There are none to show.")
    under = Counter(x.key for page in there if not page.is_folder for x in tree.above(page))
    options = {str(page.id): _label(tree, page, under[page.key]) for page in there}
    hint = Text("A page that is added later waits for you, unless its branch is excluded.")
    fields = [
        Field("page", Text("Page or branch"), "choice", options=options, hint=hint),
        Field(
            "deed", Text("What to do with it"), "choice", options=_DEEDS, shows_every_option=True
        ),
    ]
    shown = f"{source.id} {tree.mark('waiting')}"
    return Form(Text("Choose pages"), fields, value=shown, submit=Text("Save"))


def _label(tree: Tree, page: Page, under: int) -> Text:
    path = tree.path(page)
    name: object = path if len(path) <= LONGEST_PATH else f"…{path[-LONGEST_PATH:]}"
    if under:
        name = Text("{name} (+{n})", name=name, n=under)
    standing = tree.standing(page)
    if page.is_folder and standing == "waiting":
        return Text("{text}", text=name)
    return Text("{page} · {standing}", page=name, standing=_STANDINGS[standing])


def _choose(records: Records, tree: Tree, click: Click | SlowClick) -> None:
    actor, deed = click.actor.employee_id, click.fields.get("deed")
    by_id = {str(page.id): page for page in tree.pages.values() if not page.is_gone}
    page = by_id.get(click.fields.get("page", ""))
    if page is None or deed not in _DEEDS:
        raise FieldRefusal("page", Text("Please choose one from the list."))
    if page.is_left_out and deed in ("include", "include_branch"):
        raise FieldRefusal("page", Text("{text}", text=page.problem))
    if page.is_folder and deed in ("include", "exclude"):
        raise FieldRefusal("deed", Text("That is a folder, so choose for what is under it too."))
    if deed == "include_branch":
        choices.include_branch(records, actor, tree, page)
    elif deed == "exclude_branch":
        choices.exclude_branch(records, actor, tree, page)
    elif deed == "include":
        choices.include(records, actor, [page])
    else:
        choices.exclude(records, actor, [page])


def _rehearse(click: Click) -> Change:
    _choose(click.records, _as_shown(click.records, click.value, "waiting")[1], click)
    return Change()


@slow_action(who=people.require_hr, form=_choose_form, lane=LANE, rehearse=_rehearse)
def source_choose(click: SlowClick) -> Ending:
    redraw = _decided(click, lambda records, tree: _choose(records, tree, click), about="waiting")
    saved = Change([Notice(click.actor, Text("I have saved your choice of pages."))])
    return lambda records: saved + redraw(records)


def _as_shown(records: Records, value: str, about: Standing) -> tuple[int, Tree]:
    """A page that came after HR looked must not be included with the others."""
    source_id, _, mark = value.partition(" ")
    source = state.get(records, button_id(source_id))
    tree = pages.tree(records, source.id)
    if mark != str(tree.mark(about)):
        raise Refusal("The pages have changed since you looked. Please look again.")
    return source.id, tree


def _decided(click: SlowClick, decide: Decide, *, about: Standing) -> Ending:
    def begin(records: Records) -> int:
        source_id, tree = _as_shown(records, click.value, about)
        decide(records, tree)
        included = pages.tree(records, source_id).that_are("included")
        if {x.key for x in included} - {x.key for x in tree.that_are("included")}:
            state.want_a_read(records, source_id)
        return source_id

    subject = Subject("source", click.begin(begin))
    pages.remove_what_is_not_included(click.home)
    return lambda _: Change(redraw=[subject])

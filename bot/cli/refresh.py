"""refresh."""

from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli import common
from bot.cli.common import Yes, note

if TYPE_CHECKING:
    from data.home.records import Records
    from data.imports.refresh.looking import Look


def refresh(
    yes: Yes = False,
    include_new: Annotated[
        bool, typer.Option("--include-new", help="Include the pages that wait for HR.")
    ] = False,
    accept_drop: Annotated[
        bool, typer.Option("--accept-drop", help="Remove pages even if many have gone at once.")
    ] = False,
) -> None:
    """Read the handbook's sources once: preview, ask, apply."""
    from bot.handbook_sources import for_the_operator, keys_from
    from data.handbook.sources import pages, state
    from data.home.locks import alone
    from data.imports.refresh.applying import apply
    from data.imports.refresh.looking import look
    from data.language.words import SetupError

    with common.opened() as (settings, home), alone(home, "refresh"):
        with home.write() as records:
            state.follow_the_settings(records)
            sources, unnamed = state.every(records), state.no_longer_named(records)
        if not sources:
            raise SetupError("There is nothing to read. Add [[handbook.sources]] to company.toml.")
        if unnamed:
            for source in unnamed:
                print(common.printable(f"{source.name} is no longer in company.toml."))
            common.confirm("Remove its pages?", yes)
            with home.write(durable=True) as records:
                state.forget_those_no_longer_named(records)
            pages.remove_what_is_not_included(home)
        failures = []
        for source in (each for each in sources if each not in unnamed):
            is_first = source.last_try is None and not source.title
            found = look(home, source, keys_from(settings), include_new=include_new or is_first)
            if found.listing:
                with home.read() as records:
                    needs_asking = _preview(records, found, accept_drop=accept_drop)
                if needs_asking:
                    common.confirm("Apply this?", yes)
            apply(home, found, common.actor(), accept_drop=accept_drop and not found.failure)
            if found.failure:
                failures.append(for_the_operator(source, found.failure))
        if failures:
            raise SetupError(common.printable("\n".join([*failures, "The earlier text stays."])))
        note("The sources have been read.")


def _preview(records: "Records", found: "Look", *, accept_drop: bool) -> bool:
    """Print what would change, and say whether any answer would."""
    from dataclasses import replace

    from bot.ui.handbook.listing import audience
    from data.handbook.sources import pages
    from data.language.words import say

    old, loaded = pages.tree(records, found.source.id), pages.documents(records)
    new = found.over(old, loaded)
    staying = {key for key, page in new.pages.items() if page.choice == "included"}
    gone = new.that_are("gone")
    if accept_drop and not found.failure:
        staying -= {page.key for page in gone}
    read = [new.pages[key] for key, text in found.changed.items() if text]
    had = [page for page in old.pages.values() if page.origin in loaded]
    blank = {key for key, text in found.changed.items() if text is None}
    changes = {
        "Add": [new.path(page) for page in read if page.origin not in loaded],
        "Change": [new.path(page) for page in read if page.origin in loaded],
        "Remove": [old.path(page) for page in had if page.key not in staying - blank],
    }
    waiting = [page for page in new.that_are("waiting") if page.key not in found.to_include]
    unchanged = len(had) - len(changes["Change"]) - len(changes["Remove"])
    root = next(page for page in new.pages.values() if not page.parent)
    lines = [
        f"{replace(found.source, title=root.title).name}: {len(changes['Add'])} to add, "
        f"{len(changes['Change'])} to change, {unchanged} unchanged, "
        f"{len(changes['Remove'])} to remove. {audience(records, found.source.offices)}"
    ]
    lines += [f"  {verb}: {path}" for verb, paths in changes.items() for path in paths]
    lines += [f"  Waits for HR: {new.path(page)}" for page in waiting]
    for page in new.in_order(new.pages.values()):
        if page.problem and new.standing(page) not in ("excluded", "gone"):
            what = "Left out" if page.is_left_out else "Not read"
            lines.append(f"  {what}: {new.path(page)}. {say(page.problem, 'en')}")
    print(common.printable("\n".join(lines)), flush=True)
    if found.to_include:
        note("Everyone that it applies to can be told what these pages say.")
    if waiting:
        note("HR can choose from the pages that wait in Slack. Or give --include-new.")
    if gone and not accept_drop:
        note(f"Warning: {len(gone)} pages have gone at once. They stay until HR removes them,")
        note("or you give --accept-drop.")
    return bool(found.to_include) or any(changes.values())

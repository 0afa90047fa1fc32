"""sync."""

import shlex
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli import common
from bot.cli.common import Yes, note

if TYPE_CHECKING:
    from data.home.folder import Home
    from data.sync.cycle import Outcome
    from data.sync.systems import Access

Matches = Annotated[
    list[str] | None,
    typer.Option(
        "--match", metavar="NAME=CHOICE", help="Settle an office, leave type or person, for good."
    ),
]


def sync(
    yes: Yes = False,
    match: Matches = None,
    accept_drop: Annotated[
        bool,
        typer.Option("--accept-drop", help="Let --yes apply a large drop in people or leave."),
    ] = False,
    retry: Annotated[
        bool, typer.Option("--retry", help="Send again the leave that the HR system refused.")
    ] = False,
) -> None:
    """Run one cycle with the HR system: preview, ask, apply."""
    from bot.hr_system import access_from
    from data.language.words import SetupError
    from data.leave.hr_system import writes
    from data.sync import link

    with common.opened() as (settings, home):
        access = access_from(settings)
        if match:
            _cycle(home, access, only_preview=True)  # Finds what there is to settle.
            _settle(home, match)
        if retry:
            with home.write(durable=True) as records:
                writes.try_again(records)
        outcome = _cycle(home, access, only_preview=not yes)
        is_previewed = outcome.state != "applied"
        while outcome.state != "applied":
            with home.read() as records:
                preview = link.get(records).preview
            if preview or outcome.changes_anything:
                _show(home, outcome)
                if preview and preview.why == "drop":
                    note("Warning: that is a large drop. Check the HR system and the key's rights.")
                    if yes and not accept_drop:
                        raise SetupError("It was not applied. If it is right, give --accept-drop.")
                common.confirm("Apply this?", yes)
            else:
                is_previewed = False
            if preview:
                with home.write(durable=True) as records:
                    link.accept(records, preview.number, common.actor())
            outcome = _cycle(home, access, only_preview=False)
        _show(home, outcome, with_changes=outcome.changes_anything and not is_previewed)
        with home.read() as records:
            if waiting := sum(not item.conflict for item in writes.still_open(records)):
                note(f"Still on its way to {access.name}, for a later cycle: {waiting}.")
        note(f"Synced with {access.name}.")


def _cycle(home: "Home", access: "Access", *, only_preview: bool) -> "Outcome":
    from bot.hr_system import how_to_mend
    from data.http import Failure
    from data.language.words import SetupError
    from data.sync import cycle

    try:
        return cycle.run(home, access, only_preview=only_preview)
    except Failure as failure:
        mend = how_to_mend(failure, otherwise="Try again later.")
        result = (
            "It did not finish." if isinstance(failure, cycle.CutShort) else "Nothing was imported."
        )
        raise SetupError(common.printable(f"{failure.why} {result} {mend}")) from None


def _settle(home: "Home", matches: list[str]) -> None:
    from data.home.company import plain
    from data.sync import names

    with home.write(durable=True) as records:
        questions = names.questions(records)
        for each in matches:
            name, _, answer = (part.strip() for part in each.rpartition("="))
            named = [question for question in questions if plain(question.name) == plain(name)]
            if not named:
                raise typer.BadParameter(f'"{each}" names nothing that needs to be settled')
            question = next((x for x in named if answer in x.options), named[0])
            names.settle(records, question, answer, common.actor())


def _show(home: "Home", outcome: "Outcome", *, with_changes: bool = True) -> None:
    from bot.cli.outline import print_outline
    from data.language.outline import Outline
    from data.language.words import say
    from data.sync import names, reports

    with home.read() as records:
        questions, conflicts = names.unanswered(records), reports.conflicts(records)
    if with_changes:
        print_outline(outcome.lines, outcome.outline or Outline())
    for conflict in conflicts:
        note(f"Conflict: {say(conflict, 'en')}")
    for question in questions:
        option = shlex.quote(f"{question.name}=CHOICE")
        note(f"To settle: {say(question.label, 'en')} Give --match {option}")
        note(f"  with one of: {', '.join(question.options)}")

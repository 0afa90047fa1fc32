"""chat."""

import sys
from typing import Annotated

import typer

from bot.cli import common
from bot.cli.common import note


def chat(
    question: Annotated[
        str | None, typer.Argument(metavar="QUESTION", help="Ask this, then stop.")
    ] = None,
    user: Annotated[str | None, typer.Option(metavar="ID", help="The employee to be.")] = None,
    offline: Annotated[
        bool, typer.Option("--offline", "--fake", help="Use no language model.")
    ] = False,
    trace: Annotated[
        bool, typer.Option("--trace", help="Show what goes to and from the model.")
    ] = False,
) -> None:
    """Talk to the bot in the terminal, on a scratch copy, so nothing is changed or sent."""
    import tempfile
    from contextlib import closing
    from pathlib import Path

    from bot.app import build
    from bot.cli.terminal import HELP, Terminal
    from data import people
    from data.home.folder import DATABASE, SETTINGS, Home
    from data.language.words import SetupError
    from data.sample import create_sample

    settings = common.settings()
    if not offline and settings.hrbot_provider == "anthropic" and not settings.anthropic_api_key:
        note("ANTHROPIC_API_KEY is not set, so the offline model will answer, with no AI.")
        offline = True
    if offline:
        settings = settings.model_copy(update={"hrbot_provider": "offline"})
    with tempfile.TemporaryDirectory(prefix="hrbot-") as scratch:
        if any((settings.hrbot_home / name).exists() for name in (SETTINGS, DATABASE)):
            with closing(Home(settings.hrbot_home, settings.clock)) as real:
                real.copy_to(Path(scratch))
            home = Home(Path(scratch), settings.clock)
        else:
            note(
                f"There is no home at {settings.hrbot_home}, so this is a throwaway sample company."
            )
            home = create_sample(Path(scratch), settings.clock)
            user = user or "E002"
        with closing(home):
            if user is None:
                with home.read() as records:
                    first = people.first_with_no_end_date(records)
                if not first:
                    raise SetupError("There are no employees yet. Run: hrbot import employees FILE")
                user = first.employee_id
            terminal = Terminal(build(settings, home), user, trace=trace)
            if question is None and sys.stdin.isatty():
                note(f"You are {terminal.who}. {HELP}")
            else:
                note(f"You are {terminal.who}.")
            if question is None:
                terminal.run()
            else:
                terminal.hear(question)
    raise typer.Exit(int(terminal.failed))

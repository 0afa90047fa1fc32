"""What the commands share."""

import getpass
import json
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from bot.settings import Settings
    from data.home.folder import Home

Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def date_option(name: str, help_text: str) -> Any:
    def parse(text: str) -> date:
        try:
            return date.fromisoformat(text)
        except ValueError:
            raise typer.BadParameter("write it like 2026-03-31") from None

    return typer.Option(name, parser=parse, metavar="DATE", help=help_text)


def settings() -> "Settings":
    import logging

    from bot.logs import set_up_logging
    from bot.settings import load_settings

    set_up_logging(logging.ERROR)
    return load_settings()


@contextmanager
def opened() -> "Iterator[tuple[Settings, Home]]":
    from data.home.folder import Home

    loaded = settings()
    with closing(Home(loaded.hrbot_home, loaded.clock)) as home:
        yield loaded, home


def actor() -> str:
    """Who the audit trail says ran a command."""
    with suppress(KeyError, OSError):
        return f"cli:{getpass.getuser()}"
    return "cli"


def note(text: object = "") -> None:
    print(printable(text), file=sys.stderr)


def printable(text: object) -> str:
    """A file's or a model's text must not be able to steer the terminal."""
    return "".join(c for c in str(text) if c in "\n\t" or not (c < " " or "\x7f" <= c <= "\x9f"))


def print_json(value: object, indent: int | None = 2) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=indent, default=str), flush=True)


def confirm(question: str, yes: bool) -> None:
    if yes:
        return
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        note("\nNothing was changed. Answer y, or give --yes.")
        raise typer.Exit(1)

"""The `hrbot` command. Each command imports what it needs when it runs, so `--help` stays quick."""

import io
import os
import sys

import typer

from bot.cli import (
    adjusting,
    chat,
    doctor,
    evaluate,
    exporting,
    importing,
    look_up,
    manage,
    refresh,
    serve,
    sync,
)

app = typer.Typer(
    help="A self-hosted Slack bot for HR questions, leave and the handbook.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    manage.init,
    serve.serve,
    chat.chat,
    look_up.tool,
    look_up.search,
    sync.sync,
    refresh.refresh,
    exporting.export,
    exporting.entered,
    manage.link,
    manage.report,
    manage.forget,
    manage.purge,
    manage.backup,
    doctor.doctor,
):
    app.command()(command)
# A negative amount is not an option.
app.command(context_settings={"ignore_unknown_options": True})(adjusting.adjust)
app.command("eval")(evaluate.evaluate)
app.add_typer(importing.app, name="import")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # The locale's own may have no Chinese.
    try:
        app(prog_name="hrbot")
    except BrokenPipeError:
        os._exit(1)
    except Exception as error:
        sys.exit(explain(error))


def explain(error: Exception) -> str:
    import sqlite3
    import traceback

    from data.imports.problems import Problems
    from data.language.words import Refusal, SetupError

    if isinstance(error, Problems):
        return f"{error}\nNothing was imported. Correct the above and try again."
    if isinstance(error, Refusal | SetupError):
        return str(error)
    if isinstance(error, sqlite3.DatabaseError):
        return f"The database could not be used ({error}). Try again, then run `hrbot doctor`."
    if isinstance(error, OSError):
        return f"{error.filename or 'A file'} could not be used: {error.strerror or error}."
    frame = traceback.extract_tb(error.__traceback__)[-1]
    where = f"{os.path.basename(frame.filename)}:{frame.lineno}"  # noqa: PTH119
    return f"hrbot met a fault of its own ({type(error).__name__} at {where}). Please report it."

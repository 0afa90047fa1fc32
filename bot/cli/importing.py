"""import."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from bot.cli import common
from bot.cli.common import Yes, date_option, note

if TYPE_CHECKING:
    from data.home.folder import Home
    from data.imports.files.choices import Kind
    from data.imports.plan import Plan

app = typer.Typer(
    help="Load HR's exports or the handbook: preview, ask, apply.", no_args_is_help=True
)

File = Annotated[Path, typer.Argument(metavar="FILE", help="CSV, TSV, Excel or JSON.")]
AsOf = Annotated[date | None, date_option("--as-of", "The date on which the file was true.")]
From = Annotated[
    date | None, date_option("--from", "The first day it covers, if before its first row.")
]
To = Annotated[date | None, date_option("--to", "The last day it covers, if after its last row.")]
Maps = Annotated[
    list[str] | None,
    typer.Option(
        "--map",
        metavar="TEXT=MEANING",
        help="What a header or a value means, or ignore. Remembered.",
    ),
]
Sets = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="FIELD=VALUE", help="A value for a column that it lacks."),
]
Order = Annotated[
    Literal["dmy", "mdy", "ymd"] | None, typer.Option(help="For dates such as 03/04/2026.")
]
Unit = Annotated[
    Literal["days", "hours", "weeks"] | None,
    typer.Option(help="For amounts whose unit is not said."),
]
Encoding = Annotated[
    str | None, typer.Option(help="Such as cp950, if the preview's names look wrong.")
]
Sheet = Annotated[str | None, typer.Option(help="Which sheet of a workbook.")]


@app.command()
def employees(
    context: typer.Context,
    file: File,
    deactivate_missing: Annotated[
        bool, typer.Option("--deactivate-missing", help="People who are not in the file have left.")
    ] = False,
    same_person: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="This row looks like someone else, but is not."),
    ] = None,
    another_person: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ID", help="This ID was reused. Keep its last holder's records apart."
        ),
    ] = None,
    as_of: Annotated[
        date | None, typer.Option("--as-of", parser=date.fromisoformat, hidden=True)
    ] = None,
    maps: Maps = None,
    sets: Sets = None,
    date_order: Order = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
    yes: Yes = False,
) -> None:
    """Import the list of employees."""
    _import("employees", file, context, yes)


@app.command()
def balances(
    context: typer.Context,
    file: File,
    as_of: AsOf = None,
    counts: Annotated[
        Literal["taken", "booked"] | None,
        typer.Option(help="booked, if future leave is taken off too."),
    ] = None,
    has_leave: Annotated[
        list[str] | None,
        typer.Option(metavar="ID|all", help="Leave from the bot that the figures already count."),
    ] = None,
    own_allowance: Annotated[
        list[str] | None,
        typer.Option(metavar="ID|all", help="Their total is their own allowance, every year."),
    ] = None,
    maps: Maps = None,
    sets: Sets = None,
    date_order: Order = None,
    unit: Unit = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
    yes: Yes = False,
) -> None:
    """Import leave balances, as they stood on --as-of."""
    _import("balances", file, context, yes)


def _dated(kind: "Kind", help_text: str) -> None:
    @app.command(kind, help=help_text)
    def command(
        context: typer.Context,
        file: File,
        as_of: AsOf = None,
        start: From = None,
        end: To = None,
        maps: Maps = None,
        sets: Sets = None,
        date_order: Order = None,
        unit: Unit = None,
        encoding: Encoding = None,
        sheet: Sheet = None,
        yes: Yes = False,
    ) -> None:
        _import(kind, file, context, yes)


_dated("leave", "Import leave history, replacing what was imported for its people and dates.")
_dated("overtime", "Import overtime, replacing what was imported for its people and dates.")


@app.command()
def handbook(
    path: Annotated[
        Path,
        typer.Argument(
            metavar="PATH", help="A Markdown, text, HTML, Word or PDF file, or a folder."
        ),
    ],
    office: Annotated[
        list[str] | None, typer.Option(help="An office that it is for. By default, all.")
    ] = None,
    url: Annotated[
        str | None, typer.Option(metavar="BASE", help="Where people can read it.")
    ] = None,
    start: Annotated[
        date | None, date_option("--from", "The day on which this edition takes over.")
    ] = None,
    replaces: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A document, under another name, that it replaces."),
    ] = None,
    yes: Yes = False,
) -> None:
    """Import the handbook, replacing what changed and dropping what was deleted."""
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    from bot.app import semantic_index_for
    from data.imports.editions import Scope
    from data.imports.files.handbook import read_documents
    from data.imports.handbook import plan as plan_handbook

    console = Console(stderr=True)
    with common.opened() as (settings, home):
        scope = Scope(
            offices=tuple(office or ()), starts=start, url=url, replaces=tuple(replaces or ())
        )
        with Progress(console=console, disable=not console.is_terminal, transient=True) as bar:
            task = bar.add_task("Reading", total=1)
            begun = [path.name]

            def show(name: str, share: float) -> None:
                begun.append(name.partition(", page ")[0])
                bar.update(task, description=escape(common.printable(name)), completed=share)

            with _with_limited_memory(home, path, in_hand=lambda: begun[-1]):
                documents = read_documents(path, home.company, scope, show)

        def plan() -> "Plan[Any]":
            with home.read() as records:
                return plan_handbook(records, documents)

        _preview_and_apply(home, plan, yes)
        with console.status("Indexing"):
            semantic_index_for(settings, home)


def _import(kind: "Kind", file: Path, context: typer.Context, yes: bool) -> None:
    from data import memory
    from data.imports.files.choices import Choices
    from data.imports.files.planning import plan_import
    from data.imports.files.sheets import WORKBOOKS, open_sheet

    choices = Choices.model_validate(context.params)  # A command's parameters have its names.

    def plan() -> "Plan[Any]":
        with _with_limited_memory(home, file, in_hand=lambda: file.name):
            if file.suffix.lower() in WORKBOOKS:  # Their reader is in Rust.
                memory.rehearse(lambda: list(open_sheet(file, choices, score=len).lines))
            return plan_import(home, kind, file, choices)

    with common.opened() as (_, home):
        _preview_and_apply(home, plan, yes)


@contextmanager
def _with_limited_memory(home: "Home", path: Path, in_hand: Callable[[], str]) -> Iterator[None]:
    from data import memory, people
    from data.guards import too_big

    with home.read() as records:
        allowed = memory.for_importing(path, people=people.count(records))
    try:
        with memory.limited(allowed):
            yield
    except MemoryError:
        raise too_big(common.printable(in_hand())) from None


def _preview_and_apply(home: "Home", make_plan: "Callable[[], Plan[Any]]", yes: bool) -> None:
    from bot.cli.hints import flags_added
    from bot.cli.outline import MOST_ROWS, print_outline
    from data.imports.changes import outline_of
    from data.imports.plan import apply

    with flags_added():
        plan = make_plan()
    with home.read() as records:
        outline = outline_of(records, plan, compared=MOST_ROWS)
    print_outline([*plan.reading_by_field, plan.diff.summary()], outline)
    if plan.changes_anything:
        common.confirm("Apply this?", yes)
    apply(home, plan, common.actor(), make_plan)
    note("Imported." if plan.changes_anything else "Nothing to change.")

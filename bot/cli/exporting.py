"""export and entered."""

import sys
from datetime import date
from pathlib import Path
from typing import Annotated, Literal

import typer

from bot.cli import common
from bot.cli.common import date_option, note


def export(
    what: Annotated[
        Literal[
            "employees",
            "balances",
            "leave",
            "overtime",
            "requests",
            "audit",
            "year-end",
            "payroll",
            "totals",
            "person",
        ],
        typer.Argument(
            help="year-end is who carries, loses or is owed what. "
            "payroll is a --month's approved leave, payouts and corrections. "
            "requests is those other than leave. "
            "totals is days, hours and spells, --from one date --to another. "
            "person is everything held on --user, as JSON."
        ),
    ],
    form: Annotated[
        Literal["csv", "json", "xlsx"] | None,
        typer.Option("--format", help="By default, by --output, or csv."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A file, not standard output.")
    ] = None,
    user: Annotated[str | None, typer.Option(metavar="ID", help="Only this employee.")] = None,
    new: Annotated[
        bool, typer.Option("--new", help="A numbered batch of the leave not yet entered.")
    ] = False,
    batch: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=10**12, help="An earlier batch again.")
    ] = None,
    on: Annotated[
        date | None, date_option("--on", "For year-end: a day in another leave year.")
    ] = None,
    year: Annotated[
        int | None,
        typer.Option(metavar="YYYY", min=1950, max=2100, help="For year-end: all that ends in it."),
    ] = None,
    month: Annotated[str | None, typer.Option(metavar="YYYY-MM", help="For payroll.")] = None,
    start: Annotated[date | None, date_option("--from", "For totals: the first day.")] = None,
    end: Annotated[date | None, date_option("--to", "For totals: the last day.")] = None,
    language: Annotated[
        Literal["en", "zh-TW"] | None,
        typer.Option(help="A workbook for people to read, as Slack sends: names and real dates."),
    ] = None,
) -> None:
    """Write records out, in a form that `import` reads back."""
    import json

    from data import people
    from data.approvals import drafts
    from data.exports import readable, spreadsheets, tables
    from data.leave import storage
    from data.leave.calendar import Period
    from data.leave.hr_system import batches, payroll, payroll_files
    from data.privacy import every_table

    is_everyones_leave = what == "leave" and not user
    if (new and batch) or ((new or batch) and not is_everyones_leave):
        raise typer.BadParameter("use one of --new and --batch, with `leave` and without --user")
    if what == "person" and (not user or form not in (None, "json")):
        raise typer.BadParameter("`person` needs --user ID, and is always JSON")
    if (on or year) and what != "year-end":
        raise typer.BadParameter(f"{'--on' if on else '--year'} goes with `year-end`")
    if on and year:
        raise typer.BadParameter("use one of --on and --year")
    if (what == "payroll") != (month is not None):
        raise typer.BadParameter("`payroll` needs --month YYYY-MM, and nothing else takes it")
    is_totals = what == "totals"
    if is_totals != (start is not None) or is_totals != (end is not None):
        raise typer.BadParameter("`totals` needs --from and --to, and nothing else takes them")
    by_suffix: dict[str, spreadsheets.Format] = {".json": "json", ".xlsx": "xlsx"}
    form = form or by_suffix.get(output.suffix.lower() if output else "", "csv")
    if language and (form != "xlsx" or what == "person"):
        raise typer.BadParameter("--language goes with a workbook: add --output FILE.xlsx")
    if form == "xlsx" and not output and sys.stdout.isatty():
        raise typer.BadParameter("a workbook needs --output FILE")
    with common.opened() as (_, home), home.read() as records:
        if user:
            people.get(records, user)

        def written(table: spreadsheets.Export, **more: spreadsheets.Export) -> bytes:
            """Only a workbook has room for `more`."""
            if form != "xlsx":
                return spreadsheets.write(table, form)
            if language is None:
                every = {"Sheet": table, **more}
                sheets = [spreadsheets.as_it_is(each, name) for name, each in every.items()]
            else:
                every = {"batch" if new or batch else what: table, **more}
                sheets = [readable.sheet(records, name, each) for name, each in every.items()]
            return spreadsheets.write_sheets(sheets, language or "en")

        if what == "person":
            held = every_table.everything_on(records, people.get(records, user or ""))
            content = json.dumps(held, ensure_ascii=False, indent=2).encode() + b"\n"
        elif what == "year-end":
            staff = [people.get(records, user)] if user else people.everyone(records)
            content = written(tables.year_end(records, staff, on=on, year=year))
        elif what == "payroll":
            period = payroll.month_of(month or "")
            file, more = payroll_files.make(records, period, user), {}
            if undecided := payroll.undecided_in(records, period, user):
                more["waiting"] = tables.waiting(records, undecided, period)
                n = len(undecided)
                note(f"Requests that still wait for a decision, and are not counted: {n}.")
            content = written(tables.payroll(records, file), **more)
        elif what == "totals":
            start, end = start or date.min, end or date.max
            drafts.check_range(start, end, longest=date.max - date.min)
            content = written(tables.totals_between(records, Period(start, end), user))
        elif what == "requests":
            content = written(tables.requests(records, user, language or "en"))
        elif new or batch:
            made = batches.get(records, batch) if batch else batches.make(home, common.actor())
            content = written(spreadsheets.Export(batches.COLUMNS, made.rows if made else []))
            if made is None and storage.count_unentered(records):
                note("Nothing is left to enter by hand: `hrbot sync` writes the rest back.")
            elif made is None:
                note("The HR system has all the leave that the bot knows of.")
            else:
                note(f"Batch {made.id}. Once it is in the HR system, run: hrbot entered {made.id}")
            if made and made.warning:
                note(f"Warning: {made.warning}")
        else:
            content = written(tables.table(records, what, user))
        _put(content, output)
        if what == "payroll" and not file.is_only_a_look:
            stored = payroll_files.store(home, file)
            with home.write(durable=True) as writing:
                payroll_files.mark_taken(writing, stored)


def _put(content: bytes, output: Path | None) -> None:
    if output:
        output.touch(mode=0o600)
        output.write_bytes(content)
    else:
        sys.stdout.buffer.write(content)
        sys.stdout.flush()


def entered(
    batch: Annotated[
        int, typer.Argument(metavar="N", min=1, max=10**12, help="The batch's number.")
    ],
) -> None:
    """Mark a batch from `export leave --new` as entered in the HR system."""
    from data.leave.hr_system import batches

    with common.opened() as (_, home):
        marked = batches.mark_entered(home, batch, common.actor())
    note(f"Batch {batch} {'is now' if marked else 'was already'} marked as entered.")

"""init, link, report, forget, purge and backup."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli import common
from bot.cli.common import AsJson, Yes, note

if TYPE_CHECKING:
    from data.home.folder import Home

EmployeeId = Annotated[str, typer.Argument(metavar="ID", help="An employee ID.")]


def init(
    sample: Annotated[
        bool, typer.Option("--sample", help="Add the sample people and handbook.")
    ] = False,
) -> None:
    """Make a home: a folder with company.toml and an empty database."""
    from data.home.folder import create_home
    from data.sample import create_sample

    settings = common.settings()
    create = create_sample if sample else create_home
    create(settings.hrbot_home, settings.clock).close()
    if sample:
        step = "Read its company.toml, then run: hrbot chat --user E002"
    elif settings.admins:
        step = "Now run `hrbot serve`. HR does the rest from the app's Home tab in Slack."
    else:
        step = "Put HR's Slack member ID in .env as HRBOT_ADMINS, then run: hrbot serve"
    note(f"Made {settings.hrbot_home}. {step}")


def link(
    employee_id: EmployeeId,
    slack_user_id: Annotated[
        str | None, typer.Argument(metavar="SLACK_ID", help="From their profile: Copy member ID.")
    ] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Take their link away.")] = False,
    restore_roles: Annotated[
        bool,
        typer.Option("--restore-roles", help="Give back roles in company.toml that have lapsed."),
    ] = False,
) -> None:
    """Say which Slack account is an employee's."""
    from data.people import accounts, relinks

    asks_for_nothing = not (slack_user_id or remove or restore_roles)
    if asks_for_nothing or (slack_user_id and remove):
        raise typer.BadParameter("give a Slack member ID, or else --remove")
    with common.opened() as (_, home), home.write(durable=True) as records:
        if slack_user_id or remove:
            accounts.link(records, employee_id, slack_user_id, common.actor())
            note(f"{employee_id} is linked to {slack_user_id or 'nobody'}.")
        if restore_roles:
            relinks.restore_roles(records, employee_id, common.actor())
            note(f"{employee_id} has the roles that company.toml gives them.")


def report(
    days: Annotated[int, typer.Option(min=1, max=36500, help="How far back to look.")] = 30,
    as_json: AsJson = False,
) -> None:
    """Show how the bot is being used, without names."""
    from dataclasses import asdict

    from data.conversations import report as reports

    with common.opened() as (_, home), home.read() as records:
        found = reports.report(records, days)
    if as_json:
        common.print_json(asdict(found))
    else:
        print(common.printable("\n".join(map(str, found.lines()))))


def forget(employee_id: EmployeeId, yes: Yes = False) -> None:
    """Erase a person's conversations from the disk. Their leave records stay."""
    from data import people
    from data.conversations import clearing

    with common.opened() as (_, home):
        with home.read() as records:
            name = common.printable(people.get(records, employee_id).name)
        common.confirm(f"Erase the conversations of {employee_id} {name}?", yes)
        with home.write(durable=True) as records:
            count = clearing.forget(records, people.get(records, employee_id), common.actor())
        _scrub(home)
    note(f"Conversations erased: {count}. Earlier backups and Slack have their own copies.")


def purge(
    employee_id: Annotated[
        str | None,
        typer.Argument(metavar="ID", help="One leaver, whether or not their time is up."),
    ] = None,
    yes: Yes = False,
) -> None:
    """Erase the records of leavers whose `record_years` are over, or of one leaver now."""
    from data.people import leavers
    from data.support import cases

    with common.opened() as (_, home):
        with home.read() as records:
            due = (
                [leavers.get(records, employee_id)] if employee_id else leavers.time_is_up(records)
            )
            with_a_case = {case.employee_id for case in cases.unclosed(records)}
        if not due:
            _scrub(home)
            if home.company.data.record_years is None:
                note("Nothing to erase: company.toml has no `record_years` under [data].")
            else:
                note("Nothing to erase: no leaver's time is up.")
            return
        for person in due:
            note(f"{person.employee_id} {person.name}, whose last day was {person.end_date}")
            if person.employee_id in with_a_case:
                note(
                    "  Their open case stays, without their name. To erase it, run `forget` first."
                )
        common.confirm("Erase all their records, for good?", yes)
        for person in due:
            with home.write(durable=True) as records:
                leavers.purge(records, person.employee_id, common.actor())
        _scrub(home)
    note(f"Leavers erased: {len(due)}. Earlier backups and Slack have their own copies.")


def _scrub(home: "Home") -> None:
    from data.language.words import SetupError

    if not home.store.scrub(patience=30):
        raise SetupError(
            "It is out of the tables, but another program is reading hrbot.db, so it may still be "
            "on the disk. Close that program, and run this again."
        )


def backup(
    folder: Annotated[
        Path | None, typer.Argument(help="A new folder. By default, one in the home's backups/.")
    ] = None,
) -> None:
    """Copy the home, even while the bot runs. The copy is itself a home."""
    import time

    with common.opened() as (_, home):
        folder = folder or home.path / "backups" / time.strftime("%Y%m%d-%H%M%S")
        home.copy_to(folder)
    print(folder)

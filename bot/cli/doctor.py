"""doctor."""

import re
from typing import Annotated

import typer

from bot.cli import common


def doctor(
    send_to: Annotated[
        str | None,
        typer.Option(
            "--as", metavar="SLACK_ID", help="Also send this member a test answer and a file."
        ),
    ] = None,
) -> None:
    """Check the settings, the data, Slack and the model. It makes about six real model calls."""
    from bot.cli.checkup import check

    if send_to is not None and not re.fullmatch(r"[UW][A-Z0-9_]+", send_to):
        raise typer.BadParameter(
            "that is not a member ID. In their Slack profile, choose Copy member ID",
            param_hint="--as",
        )
    failed = False
    for finding in check(common.settings(), send_to=send_to):
        print(common.printable(f"{finding.level:<5}{finding.subject}: {finding.text}"), flush=True)
        failed |= finding.level == "FAIL"
    raise typer.Exit(int(failed))

"""doctor."""

import typer

from bot.cli import common


def doctor() -> None:
    """Check the settings, the data, Slack and the model. It asks the model one real question."""
    from bot.cli.checkup import check

    failed = False
    for finding in check(common.settings()):
        print(common.printable(f"{finding.level:<5}{finding.subject}: {finding.text}"), flush=True)
        failed |= finding.level == "FAIL"
    raise typer.Exit(int(failed))

"""What `hrbot doctor` looks at. Each finding says how to mend it."""

import sqlite3
from collections.abc import Iterator

from bot.cli.checkup import home, model, slack, sources, sync
from bot.cli.checkup.finding import Finding
from bot.settings import Settings
from data.language.words import SetupError


def check(settings: Settings, *, send_to: str | None = None) -> Iterator[Finding]:
    parts = {
        "home": home.check(settings),
        "sync": sync.check(settings),
        "sources": sources.check(settings),
        "slack": slack.check(settings, send_to=send_to),
        "model": model.check(settings),
    }
    for subject, findings in parts.items():
        try:
            yield from findings
        except SetupError as error:
            yield Finding("FAIL", subject, str(error))
        except (sqlite3.Error, OSError) as error:
            mend = "Check the home, and that the temporary folder has room."
            yield Finding("FAIL", subject, f"The check could not finish ({error}). {mend}")

"""What `hrbot doctor` looks at. Each finding says how to mend it."""

from collections.abc import Iterator

from bot.cli.checkup import home, model, slack, sync
from bot.cli.checkup.finding import Finding
from bot.settings import Settings
from data.language.words import SetupError

_PARTS = {"home": home.check, "sync": sync.check, "slack": slack.check, "model": model.check}


def check(settings: Settings) -> Iterator[Finding]:
    for subject, check_part in _PARTS.items():
        try:
            yield from check_part(settings)
        except SetupError as error:
            yield Finding("FAIL", subject, str(error))

"""The settings for reading the handbook's sources."""

from bot.settings import Settings
from data.handbook.sources.services import Keys
from data.handbook.sources.state import Source
from data.http import Failure, KeyRefused

_KEY_NAMES = {"notion": "HRBOT_NOTION_TOKEN", "drive": "HRBOT_GOOGLE_KEY_FILE"}


def keys_from(settings: Settings) -> Keys:
    """A key that is missing or wrong stops only the sources that need it."""
    token = settings.hrbot_notion_token
    return Keys(
        notion_url=settings.hrbot_notion_url,
        notion_token=token.get_secret_value().strip() if token else "",
        drive_url=settings.hrbot_drive_url,
        google_key_file=str(settings.hrbot_google_key_file or ""),
    )


def for_the_operator(source: Source, failure: Failure) -> str:
    said = f"{source.name}: {failure.why}"
    return f"{said} Check {_KEY_NAMES[source.kind]}." if isinstance(failure, KeyRefused) else said

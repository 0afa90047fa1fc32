"""Checking Slack's tokens and scopes."""

from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

import yaml
from slack_sdk.errors import SlackApiError

from bot.cli.checkup.finding import Finding
from bot.settings import Settings
from bot.slack.client import client_for, setup_error, sign_in


def check(settings: Settings) -> Iterator[Finding]:
    client = client_for(settings)
    workspace = sign_in(client)
    yield Finding("ok", "slack", f"SLACK_BOT_TOKEN works in workspace {workspace.team_id}.")
    wanted = manifest_scopes()
    if missing := ", ".join(sorted(wanted - workspace.scopes)):
        yield Finding(
            "FAIL", "scopes", f"Missing {missing}. Paste in manifest.yml, and reinstall the app."
        )
    elif spare := ", ".join(sorted(workspace.scopes - wanted)):
        yield Finding(
            "warn", "scopes", f"The bot does not need {spare}. Remove them, and reinstall the app."
        )
    else:
        yield Finding("ok", "scopes", "They match the manifest.")
    try:
        client.apps_connections_open(app_token=settings.secret("SLACK_APP_TOKEN", "xapp-"))
    except (SlackApiError, OSError) as error:
        raise setup_error(error, "SLACK_APP_TOKEN", "Basic Information") from None
    yield Finding("ok", "slack", "SLACK_APP_TOKEN can open a connection.")


def manifest_scopes() -> set[str]:
    # A wheel carries the manifest inside the package; a checkout has it at the top.
    packaged = files("bot.slack") / "manifest.yml"
    manifest = packaged if packaged.is_file() else Path(__file__).parents[3] / "manifest.yml"
    return set(
        yaml.safe_load(manifest.read_text(encoding="utf-8"))["oauth_config"]["scopes"]["bot"]
    )

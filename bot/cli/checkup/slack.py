"""Checking Slack's tokens and scopes."""

from collections.abc import Iterator
from contextlib import closing
from importlib.resources import files
from pathlib import Path

import yaml
from slack_sdk import WebClient

from bot.cli.checkup import identity
from bot.cli.checkup.finding import Finding
from bot.settings import Settings
from bot.slack import away_posts
from bot.slack.client import FAILURES, Workspace, client_for, error_code, setup_error, sign_in
from bot.slack.identity import account_of, pages_of_members
from data import people
from data.home.folder import Home
from data.language.words import SetupError

_ADD_THEM = "On the app's App Manifest page, paste in manifest.yml. Then reinstall the app."


def check(settings: Settings) -> Iterator[Finding]:
    client = client_for(settings)
    workspace = sign_in(client)
    yield Finding("ok", "slack", f"SLACK_BOT_TOKEN works in workspace {workspace.team_id}.")
    yield _scopes(workspace.scopes)
    try:
        client.apps_connections_open(app_token=settings.secret("SLACK_APP_TOKEN", "xapp-"))
    except FAILURES as error:
        raise setup_error(error, "SLACK_APP_TOKEN", "Basic Information") from None
    yield Finding("ok", "slack", "SLACK_APP_TOKEN can open a connection.")
    yield from _first_matches(settings, client, workspace)


def _scopes(granted: frozenset[str]) -> Finding:
    wanted = manifest_scopes()
    missing = ", ".join(sorted(wanted - granted))
    if wanted - granted - away_posts.SCOPES:
        return Finding("FAIL", "scopes", f"Missing {missing}. {_ADD_THEM}")
    if missing:
        effect = "fails in some channels" if granted & away_posts.SCOPES else "is hidden"
        return Finding(
            "warn", "scopes", f"Missing {missing}, so Post who is out {effect}. {_ADD_THEM}"
        )
    if spare := ", ".join(sorted(granted - wanted)):
        return Finding(
            "warn", "scopes", f"The bot does not need {spare}. Remove them, and reinstall the app."
        )
    return Finding("ok", "scopes", "They match the manifest.")


def _first_matches(
    settings: Settings, client: WebClient, workspace: Workspace
) -> Iterator[Finding]:
    """Until the bot has its own list of members, ask Slack who would be left unmatched."""
    try:
        home = Home(settings.hrbot_home, settings.clock)
    except SetupError:  # The home's own check says why.
        return
    with closing(home):
        with home.read() as records:
            if people.is_slack_listed(records):
                return
        try:
            users = [user for page in pages_of_members(client) for user in page]
        except FAILURES as error:
            mend = "Until it does, managers who have not written to the bot hear nothing."
            yield Finding(
                "FAIL", "identity", f"Slack does not list its members ({error_code(error)}). {mend}"
            )
            return
        trust = settings.hrbot_trust_unconfirmed_emails
        found = [account_of(user, workspace, trust_unconfirmed=trust) for user in users]
        with home.read() as records:
            yield from identity.unmatched(records, found)


def manifest_scopes() -> set[str]:
    # A wheel carries the manifest inside the package; a checkout has it at the top.
    packaged = files("bot.slack") / "manifest.yml"
    manifest = packaged if packaged.is_file() else Path(__file__).parents[3] / "manifest.yml"
    return set(
        yaml.safe_load(manifest.read_text(encoding="utf-8"))["oauth_config"]["scopes"]["bot"]
    )

"""Checking Slack: its tokens and scopes, its members, and that what is sent arrives."""

from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit

import yaml
from slack_sdk import WebClient

from bot.cli.checkup import homes, identity, screens
from bot.cli.checkup.finding import Finding
from bot.settings import Settings
from bot.slack import answers, away_posts, trials
from bot.slack.client import FAILURES, Workspace, client_for, error_code, setup_error, sign_in
from bot.slack.identity import account_of, pages_of_members
from data import people
from data.conversations.languages import language_for
from data.language.words import Language, SetupError, Text, say

_ADD_THEM = "On the app's App Manifest page, paste in manifest.yml. Then reinstall the app."
_ASK_AN_OWNER = "Ask an owner of the workspace to allow the app's files."
MENDS = {
    "file_upload_size_restricted": _ASK_AN_OWNER,
    "file_uploads_disabled": _ASK_AN_OWNER,
    "file_uploads_except_images_disabled": _ASK_AN_OWNER,
    "messages_tab_disabled": "Turn on the Messages tab, on the app's App Home page.",
    "missing_scope": _ADD_THEM,
    "no_reply": "Check that the firewall allows Slack's hosts: files go to files.slack.com.",
    "ratelimited": "Try again in a minute.",
    "storage_limit_reached": "The workspace's storage is full. Delete some of its files.",
}


def check(settings: Settings, *, send_to: str | None) -> Iterator[Finding]:
    client = client_for(settings)
    workspace = sign_in(client)
    yield Finding("ok", "slack", f"SLACK_BOT_TOKEN works in workspace {workspace.team_id}.")
    yield _scopes(workspace.scopes)
    yield _app_token(settings, client)
    yield from _first_matches(settings, client, workspace)
    yield from screens.check(client)
    if send_to:
        yield from _delivery(settings, client, send_to)
    else:
        yield Finding("ok", "delivery", "Nothing was sent. To try a message and a file, give --as.")


def _app_token(settings: Settings, client: WebClient) -> Finding:
    """The socket is left unopened, as Slack would send it some of a running bot's events."""
    try:
        opened = client.apps_connections_open(app_token=settings.secret("SLACK_APP_TOKEN", "xapp-"))
    except SetupError as error:
        return Finding("FAIL", "slack", str(error))
    except FAILURES as error:
        why = setup_error(error, "SLACK_APP_TOKEN", "Basic Information")
        return Finding("FAIL", "slack", str(why))
    host = urlsplit(str(opened["url"])).hostname
    text = f"SLACK_APP_TOKEN works. Its socket, at {host}, is tried only by `hrbot serve`."
    return Finding("ok", "slack", text)


def _delivery(settings: Settings, client: WebClient, slack_user_id: str) -> Iterator[Finding]:
    language = _language_of(settings, slack_user_id)
    with homes.sample() as home, home.read() as records:
        content = answers.as_one(records, screens.answer_to_send(language), turn_id=0)
    words = say(Text("This is a test file. You can delete it."), language)
    errors = {
        "answer": trials.send_message(client, slack_user_id, content),
        "file": trials.send_file(client, slack_user_id, "hrbot-test.txt", f"{words}\n".encode()),
    }
    for what, code in errors.items():
        if code is None:
            yield Finding("ok", "delivery", f"Sent {slack_user_id} a test {what}.")
        else:
            mend = MENDS.get(code, "Check the member ID, and the app's settings in Slack.")
            text = f"Could not send {slack_user_id} a test {what} ({code}). {mend}"
            yield Finding("FAIL", "delivery", text)


def _language_of(settings: Settings, slack_user_id: str) -> Language:
    with homes.own(settings) as home:
        if home is None:
            return "en"
        with home.read() as records:
            person = people.by_slack_id(records, slack_user_id)
            return language_for(records, person) if person else "en"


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
    with homes.own(settings) as home:
        if home is None:
            return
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

"""The installed command, as a real process."""

import os
import subprocess
import sys
from pathlib import Path

from tests.support.http import wait_for
from tests.support.slack_server import APP_TOKEN, BOT_TOKEN

HRBOT = str(Path(sys.executable).with_name("hrbot"))
OUTSIDE = ("ANTHROPIC_", "OPENAI_", "SLACK_", "HRBOT_")


def environment(**settings):
    """The environment without anyone's real keys or addresses."""
    clean = {name: value for name, value in os.environ.items() if not name.startswith(OUTSIDE)}
    return clean | {name.upper(): str(value) for name, value in settings.items()}


def local_settings(slack, model):
    return {
        "slack_bot_token": BOT_TOKEN,
        "slack_app_token": APP_TOKEN,
        "slack_api_url": f"{slack.url}/api/",
        "anthropic_api_key": "local-key",
        "anthropic_base_url": model.url,
    }


def start(command, slack, log, **settings):
    """Start a bot, and wait until it has connected."""
    connections = slack.connections
    with log.open("ab") as file:
        process = subprocess.Popen(
            command, env=environment(**settings), cwd=log.parent, stdout=file, stderr=file
        )
    try:
        wait_for(lambda: slack.connections > connections or process.poll() is not None, 120)
        assert process.poll() is None, log.read_text()
    except BaseException:
        process.kill()
        raise
    return process

"""The Web API client, and reading its errors."""

import re
import ssl
from dataclasses import dataclass

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from bot.settings import Settings
from data.language.words import SetupError


@dataclass(frozen=True)
class Workspace:
    team_id: str
    enterprise_id: str | None
    bot_user_id: str
    scopes: frozenset[str]


def client_for(settings: Settings) -> WebClient:
    return WebClient(
        token=settings.secret("SLACK_BOT_TOKEN", "xoxb-"),
        base_url=settings.slack_api_url.rstrip("/") + "/",
        timeout=20,
        ssl=ssl.create_default_context(),  # Without one, each call spends 40 ms making its own.
        retry_handlers=[],  # The outbox retries, and knows what has been sent.
    )


def sign_in(client: WebClient) -> Workspace:
    try:
        me = client.auth_test()
    except (SlackApiError, OSError) as error:
        raise setup_error(error, "SLACK_BOT_TOKEN", "OAuth & Permissions") from None
    scopes = next((v for k, v in me.headers.items() if k.lower() == "x-oauth-scopes"), "")
    return Workspace(
        str(me["team_id"]),
        me.get("enterprise_id"),
        str(me["user_id"]),
        frozenset(re.findall(r"[^,\s]+", scopes)),
    )


def setup_error(error: Exception, token: str, page: str) -> SetupError:
    if isinstance(error, SlackApiError) and error_code(error) != "no_reply":
        return SetupError(
            f"Slack refused {token} ({error_code(error)}): "
            f"copy it again from the app's {page} page."
        )
    return SetupError("Slack cannot be reached: check the network, and SLACK_API_URL if it is set.")


def error_code(error: SlackApiError) -> str:
    """Slack's name for an error, which is safe to log."""
    response = error.response
    status = getattr(response, "status_code", 500)
    if status == 429:
        return "ratelimited"
    code = response.data.get("error") if status < 500 and isinstance(response.data, dict) else None
    return code if isinstance(code, str) and re.fullmatch(r"\w{1,60}", code) else "no_reply"


def retry_after(error: SlackApiError) -> float:
    told = next((v for k, v in error.response.headers.items() if k.lower() == "retry-after"), "")
    return min(int(told), 600) if str(told).isdecimal() else 1

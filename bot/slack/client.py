"""The Web API client, and reading its errors."""

import re
import ssl
import time
from collections.abc import Callable
from dataclasses import dataclass
from http.client import HTTPException
from typing import TypeVar
from urllib.request import HTTPSHandler, build_opener, install_opener

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from bot.settings import Settings
from data.language.words import SetupError

T = TypeVar("T")

TIMEOUT = 20  # Seconds.

# How a call can fail: with Slack's error, on the network, or with a reply that was cut short.
FAILURES = (SlackApiError, OSError, HTTPException)

BAD_BLOCKS = {"invalid_blocks", "invalid_blocks_format", "msg_blocks_too_long", "msg_too_long"}
# The same call would fail in the same way later. Any other error, known or not, may pass.
PERMANENT = BAD_BLOCKS | {
    # The place.
    "access_denied",
    "cannot_dm_bot",
    "cannot_reply_to_message",
    "channel_not_found",
    "invalid_channel",
    "invalid_thread_ts",
    "is_archived",
    "is_inactive",
    "messages_tab_disabled",
    "not_in_channel",
    "restricted_action",
    "restricted_action_non_threadable_channel",
    "restricted_action_read_only_channel",
    "restricted_action_thread_locked",
    "restricted_action_thread_only_channel",
    "thread_not_found",
    # The person.
    "user_disabled",
    "user_not_found",
    "user_not_in_channel",
    "user_not_visible",
    # The message or file.
    "cant_update_message",
    "edit_window_closed",
    "file_type_not_allowed",
    "file_upload_size_restricted",
    "file_uploads_disabled",
    "file_uploads_except_images_disabled",
    "invalid_arguments",
    "invalid_cursor",
    "message_not_found",
    "no_text",
    "storage_limit_reached",
    "view_too_large",
    # The app.
    "method_deprecated",
    "missing_scope",
    "no_permission",
    "not_allowed_token_type",
    "not_enabled",
    "unknown_method",
}
_BAD_TOKEN = {"invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive"}


@dataclass(frozen=True)
class Workspace:
    team_id: str
    enterprise_id: str | None
    bot_user_id: str
    scopes: frozenset[str]


def client_for(settings: Settings) -> WebClient:
    # Left to itself, each call loads the certificates, which takes 40 ms. Given them, it still
    # builds an opener, which is a sixth of a message's time. So they go in urllib's shared one.
    certificates = ssl.create_default_context()
    install_opener(build_opener(HTTPSHandler(context=certificates)))
    client = WebClient(
        token=settings.secret("SLACK_BOT_TOKEN", "xoxb-"),
        base_url=settings.slack_api_url.rstrip("/") + "/",
        timeout=TIMEOUT,
        retry_handlers=[],  # The outbox retries, and knows what has been sent.
    )
    if client.proxy:  # Then the SDK never uses the shared opener.
        client.ssl = certificates
    return client


def sign_in(client: WebClient) -> Workspace:
    try:
        me = client.auth_test()
    except FAILURES as error:
        raise setup_error(error, "SLACK_BOT_TOKEN", "OAuth & Permissions") from None
    scopes = next((v for k, v in me.headers.items() if k.lower() == "x-oauth-scopes"), "")
    return Workspace(
        str(me["team_id"]),
        me.get("enterprise_id"),
        str(me["user_id"]),
        frozenset(re.findall(r"[^,\s]+", scopes)),
    )


def setup_error(error: Exception, token: str, page: str) -> SetupError:
    code = error_code(error)
    if code == "no_reply":
        return SetupError(
            "Slack cannot be reached: check the network, and SLACK_API_URL if it is set."
        )
    if code in _BAD_TOKEN | PERMANENT:
        return SetupError(
            f"Slack refused {token} ({code}): copy it again from the app's {page} page."
        )
    return SetupError(f"Slack could not check {token} ({code}). Try again in a minute.")


def error_code(error: Exception) -> str:
    """Slack's name for an error, which is safe to log."""
    if not isinstance(error, SlackApiError):
        return "no_reply"
    response = error.response
    status = getattr(response, "status_code", 500)
    if status == 429:
        return "ratelimited"
    code = response.data.get("error") if status < 500 and isinstance(response.data, dict) else None
    return code if isinstance(code, str) and re.fullmatch(r"\w{1,60}", code) else "no_reply"


def retry_after(error: Exception) -> float:
    """The seconds to wait after a 429."""
    headers = error.response.headers if isinstance(error, SlackApiError) else {}
    told = next((v for k, v in headers.items() if k.lower() == "retry-after"), "")
    return min(int(told), 600) if str(told).isdecimal() else 1


def backoff(failures: int) -> float:
    """The seconds to wait after so many earlier failures."""
    return min(0.25 * 2.0 ** min(failures, 10), 30)


def patiently(call: Callable[[], T], seconds: float, *, if_limited: float | None = None) -> T:
    """Make a call again while its error may pass, for so many seconds of waiting. Waiting for a
    rate limit counts against `if_limited` instead, if that is given."""
    started, failures = time.monotonic(), 0
    deadline = started + seconds
    while True:
        try:
            return call()
        except FAILURES as error:
            code = error_code(error)
            wait = retry_after(error) if code == "ratelimited" else backoff(failures)
            until = deadline
            if code == "ratelimited" and if_limited is not None:
                until = started + if_limited
                deadline += wait
            else:
                failures += 1
            if code in PERMANENT or time.monotonic() + wait > until:
                raise
        time.sleep(wait)

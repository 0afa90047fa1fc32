"""Calls that only try Slack out, for `hrbot doctor`."""

import time
from collections.abc import Mapping
from typing import Any

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError, SlackRequestError

from bot.slack import files
from bot.slack.blocks import Content
from bot.slack.client import BAD_BLOCKS, FAILURES, error_code, patiently

_FAULTS = BAD_BLOCKS | {"invalid_message", "invalid_view", "view_too_large"}
PATIENCE = 10  # Seconds of errors that may pass.


def message(content: Content) -> dict[str, Any]:
    return {"text": content.text, "blocks": content.blocks}


def fault_in(client: WebClient, payload: dict[str, Any], *, deadline: float) -> str | None:
    """What Slack finds wrong with a message or view, which it shows to nobody. A rate limit is
    waited out until the deadline. Raises Slack's error if it will not say."""
    kind = "view" if "type" in payload else "message"

    def validate() -> str | None:
        try:
            client.blocks_validate(**{kind: payload})  # type: ignore[arg-type]
        except SlackApiError as error:
            if error_code(error) not in _FAULTS:
                raise
            found = map(_described, error.response.get("errors") or [])
            return "; ".join(found) or error_code(error)
        return None

    left = deadline - time.monotonic()
    return patiently(validate, min(PATIENCE, left), if_limited=left)


def _described(fault: object) -> str:
    if isinstance(fault, Mapping):
        return f"{fault.get('pointer', '')} {fault.get('message', '')}".strip()
    return str(fault)


def send_message(client: WebClient, slack_user_id: str, content: Content) -> str | None:
    """The error, if there is one."""
    try:
        client.chat_postMessage(
            channel=slack_user_id, **message(content), unfurl_links=False, unfurl_media=False
        )
    except FAILURES as error:
        return error_code(error)
    return None


def send_file(client: WebClient, slack_user_id: str, name: str, content: bytes) -> str | None:
    """The error, if there is one. The upload host's is "no_reply"."""
    try:
        files.upload(client, slack_user_id, files.payload(name, content))
    except (*FAILURES, SlackRequestError) as error:
        return error_code(error)
    return None

"""A file on its way to someone, and what they are told if it cannot be sent."""

import base64
from collections.abc import Mapping
from typing import Any

from slack_sdk import WebClient

from bot.slack.text import escaped
from data.language.words import Language, Text, say

Payload = Mapping[str, Any]

_FILES_ARE_OFF = Text("This Slack workspace does not allow it. Please ask a Slack admin.")
_REASONS = {
    "storage_limit_reached": Text(
        "This Slack workspace has no room for more files. Please ask a Slack admin."
    ),
    "file_upload_size_restricted": Text(
        "It is larger than this Slack workspace allows. Please ask a Slack admin."
    ),
    "file_type_not_allowed": _FILES_ARE_OFF,
    "file_uploads_disabled": _FILES_ARE_OFF,
    "file_uploads_except_images_disabled": _FILES_ARE_OFF,
    "missing_scope": Text("I have no permission to send files. Please ask whoever installed me."),
    "no_reply": Text(
        "I cannot reach Slack's file service, which a firewall may be blocking. "
        "Please try again later, or ask whoever installed me."
    ),
}
_ANY_OTHER = Text("Slack would not take it. Please try again later, or ask whoever installed me.")


def payload(name: str, content: bytes, *, comment: str | None = None) -> dict[str, object]:
    """A file with a `comment` of its own is an extra, which nobody has been told to expect."""
    return {"filename": name, "content": base64.b64encode(content).decode(), "comment": comment}


def is_expected(file: Payload) -> bool:
    return not file.get("comment")


def upload(client: WebClient, slack_user_id: str, file: Payload) -> Any:
    opened: Any = client.conversations_open(users=slack_user_id)
    return client.files_upload_v2(
        channel=opened["channel"]["id"],
        filename=file["filename"],
        file=base64.b64decode(file["content"]),
        initial_comment=file.get("comment"),
    )


def apology(file: Payload, code: str, language: Language) -> str:
    why = _REASONS.get(code, _ANY_OTHER)
    text = Text("I could not send you the file {name}. {why}", name=file["filename"], why=why)
    return escaped(say(text, language))

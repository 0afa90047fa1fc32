"""A file on its way to someone, and what they are told if it cannot be sent."""

import base64
from collections.abc import Mapping
from typing import Any

from slack_sdk import WebClient

from bot.slack import downloads
from data.language.words import Text
from data.support.attachments import LARGEST, Attachment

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


def to_pass_on(file: Attachment, *, sender: str | None, comment: str) -> dict[str, object]:
    """Only its address waits in the outbox. It is fetched as it is delivered."""
    return {"filename": file.name, "url": file.url, "sender": sender, "comment": comment}


def is_expected(file: Payload) -> bool:
    return "url" in file or not file.get("comment")


def upload(client: WebClient, slack_user_id: str, file: Payload) -> Any:
    if "url" in file:
        content = downloads.fetch(client, file["filename"], file["url"], most=LARGEST)
    else:
        content = base64.b64decode(file["content"])
    opened: Any = client.conversations_open(users=slack_user_id)
    return client.files_upload_v2(
        channel=opened["channel"]["id"],
        filename=file["filename"],
        file=content,
        initial_comment=file.get("comment"),
    )


def apologies(file: Payload, code: str, *, to: str) -> dict[str, Text]:
    """By Slack account. Whoever sent a file to be passed on is told too."""
    name, why = file["filename"], _REASONS.get(code, _ANY_OTHER)
    if "url" in file and code == "no_reply":
        why = Text("It may have been deleted from Slack, or Slack's file service may be down.")
    said = {to: Text("I could not send you the file {name}. {why}", name=name, why=why)}
    if sender := file.get("sender"):
        said[sender] = Text(
            "I could not pass on {name}. {why} Please send it again.", name=name, why=why
        )
    return said

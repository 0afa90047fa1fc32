"""Slack's scopes, rate limits and Block Kit limits."""

from pathlib import Path

import yaml

MANIFEST = yaml.safe_load((Path(__file__).parents[2] / "manifest.yml").read_text())
SCOPES = {
    "assistant.threads.setStatus": "chat:write",
    "chat.postEphemeral": "chat:write",
    "chat.postMessage": "chat:write",
    "chat.update": "chat:write",
    "conversations.open": "im:write",
    "files.completeUploadExternal": "files:write",
    "files.getUploadURLExternal": "files:write",
    "users.info": "users:read",
    "users.list": "users:read",
}
# Calls, in so many seconds. Posting is limited for each channel.
LIMITS = {
    "chat.postMessage": (1, 1),
    "chat.postEphemeral": (100, 60),
    "chat.update": (50, 60),
    "conversations.open": (50, 60),
    "users.info": (100, 60),
    "users.list": (20, 60),
    "views.open": (100, 60),
}
WORKSPACE_POSTS = (300, 60)  # The least that "several hundred a minute" can mean.


MESSAGE_TEXT = 13_200  # Characters in all of a message's blocks.
UPDATE_TEXT = 4000  # Bytes.


def blocks_are_valid(blocks, most):
    markdown = sum(len(block["text"]) for block in blocks if block["type"] == "markdown")
    return len(blocks) <= most and markdown <= 12_000 and all(map(_is_valid, blocks))


def _is_valid(block):
    match block["type"]:
        case "markdown":
            return bool(block["text"].strip())
        case "section":
            return 0 < len(block["text"]["text"]) <= 3000
        case "header":
            return 0 < len(block["text"]["text"]) <= 150
        case "context":
            return all(0 < len(element["text"]) <= 3000 for element in block["elements"])
        case "actions":
            buttons = block["elements"]
            unique = len({button["action_id"] for button in buttons}) == len(buttons) <= 25
            return unique and all(
                0 < len(b["value"]) <= 2000 and len(b["text"]["text"]) <= 75 for b in buttons
            )
        case "input":
            return len(block["element"].get("options", [None])) in range(1, 101)
    return False

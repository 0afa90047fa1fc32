"""Slack's scopes, rate limits and Block Kit limits."""

import json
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
VIEW_SIZE = 250_000  # Bytes.


def blocks_are_valid(blocks, most):
    return not faults_in(blocks, most)


def faults_in(blocks, most):
    """A JSON pointer to each."""
    markdown = sum(len(block["text"]) for block in blocks if block["type"] == "markdown")
    if len(blocks) > most or markdown > 12_000:
        return ["/blocks"]
    return [f"/blocks/{place}" for place, block in enumerate(blocks) if not _is_valid(block)]


def faults_in_view(view):
    if len(json.dumps(view, ensure_ascii=False).encode()) > VIEW_SIZE:
        return ["/"]
    if view["type"] == "modal" and not 0 < len(view["title"]["text"]) <= 24:
        return ["/title"]
    return faults_in(view["blocks"], 100)


def options_of(select):
    groups = select.get("option_groups", [select])
    return [option for group in groups for option in group["options"]]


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
            return block["element"]["type"] != "static_select" or _is_a_menu(block["element"])
    return False


def _is_a_menu(select):
    groups, options = select.get("option_groups", [select]), options_of(select)
    labels = [group["label"] for group in select.get("option_groups", [])]
    return (
        ("options" in select) != ("option_groups" in select)
        and 0 < len(groups) <= 100
        and all(0 < len(group["options"]) <= 100 for group in groups)
        and all(0 < len(each["text"]) <= 75 for each in labels + [x["text"] for x in options])
        and select.get("initial_option", options[0]) in options
    )

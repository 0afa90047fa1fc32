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
    "views.update": (100, 60),
}
WORKSPACE_POSTS = (300, 60)  # The least that "several hundred a minute" can mean.


MESSAGE_TEXT = 13_200  # Characters in all of a message's blocks.
UPDATE_TEXT = 4000  # Bytes.
VIEW_SIZE = 250_000  # Bytes.
ONLY_IN = {"markdown": ["message"], "table": ["message"], "context_actions": ["message"]}


def blocks_are_valid(blocks, most):
    return not faults_in(blocks, most)


def faults_in(blocks, most, surface="message"):
    """A JSON pointer to each."""
    markdown = sum(len(block["text"]) for block in blocks if block["type"] == "markdown")
    tables = [block for block in blocks if block["type"] == "table"]
    names = [block["block_id"] for block in blocks if "block_id" in block]
    if len(blocks) > most or markdown > 12_000 or len(tables) > 1 or len(set(names)) < len(names):
        return ["/blocks"]
    return [
        f"/blocks/{place}"
        for place, block in enumerate(blocks)
        if not _is_valid(block) or surface not in ONLY_IN.get(block["type"], [surface])
    ]


def faults_in_view(view):
    if len(json.dumps(view, ensure_ascii=False).encode()) > VIEW_SIZE:
        return ["/"]
    if view["type"] == "modal" and not 0 < len(view["title"]["text"]) <= 24:
        return ["/title"]
    if len(view.get("private_metadata", "")) > 3000:
        return ["/private_metadata"]
    if any(block["type"] == "input" for block in view["blocks"]) and "submit" not in view:
        return ["/submit"]
    return faults_in(view["blocks"], 100, view["type"]) if view["blocks"] else ["/blocks"]


def options_of(select):
    groups = select.get("option_groups", [select])
    return [option for group in groups for option in group["options"]]


def _is_valid(block):
    if len(block.get("block_id", "")) > 255:
        return False
    match block["type"]:
        case "divider":
            return True
        case "markdown":
            return bool(block["text"].strip())
        case "section":
            return _is_a_section(block)
        case "header":
            return _fits(block["text"], 150)
        case "context":
            return 0 < len(block["elements"]) <= 10 and all(
                _fits(x, 3000) for x in block["elements"]
            )
        case "actions":
            row = block["elements"]
            unique = 0 < len({each["action_id"] for each in row}) == len(row) <= 25
            return unique and all(_is_an_element(each) for each in row)
        case "context_actions":
            row = block["elements"]
            return 0 < len(row) <= 5 and all(_is_feedback(each) for each in row)
        case "table":
            return _is_a_table(block["rows"])
        case "input":
            return _is_an_element(block["element"])
    return False


def _fits(text, longest):
    return 0 < len(text["text"]) <= longest


def _is_a_section(block):
    fields = block.get("fields", [])
    return (
        (_fits(block["text"], 3000) if "text" in block else bool(fields))
        and len(fields) <= 10
        and all(_fits(field, 2000) for field in fields)
        and ("accessory" not in block or _is_an_element(block["accessory"]))
    )


def _is_a_table(rows):
    cells = [cell["text"] for row in rows for cell in row]
    is_small = 0 < len(rows) <= 100 and all(len(row) == len(rows[0]) <= 20 for row in rows)
    return is_small and all(cells) and sum(map(len, cells)) <= 10_000


def _is_feedback(element):
    both = [element["positive_button"], element["negative_button"]]
    return all(_fits(each["text"], 75) and 0 < len(each["value"]) <= 2000 for each in both)


def _is_an_element(element):
    most = {"overflow": 5, "checkboxes": 10, "radio_buttons": 10}
    match element["type"]:
        case "button":
            return _fits(element["text"], 75) and 0 < len(element["value"]) <= 2000
        case "static_select":
            return _is_a_menu(element)
        case kind if kind in most:
            options = element["options"]
            chosen = element.get("initial_options", options[:1])
            return (
                len(options) <= most[kind]
                and _is_a_menu(element)
                and bool(chosen)
                and all(option in options for option in chosen)
            )
    return True


def _is_a_menu(select):
    groups, options = select.get("option_groups", [select]), options_of(select)
    labels = [group["label"] for group in select.get("option_groups", [])]
    return (
        ("options" in select) != ("option_groups" in select)
        and 0 < len(groups) <= 100
        and all(0 < len(group["options"]) <= 100 for group in groups)
        and all(0 < len(each["text"]) <= 75 for each in labels + [x["text"] for x in options])
        and all(0 < len(option["value"]) <= 150 for option in options)
        and select.get("initial_option", options[0]) in options
    )

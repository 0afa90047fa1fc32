"""Reading Block Kit: what was pressed, what a form holds, and the words in a block."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.slack.blocks.cards import FEEDBACK, MENU, REPEAT
from bot.slack.blocks.parts import Block
from bot.slack.text import escaped
from data.language.words import storable


@dataclass(frozen=True, kw_only=True)
class Pressed:
    action_id: str
    value: str
    is_from_a_menu: bool = False


@dataclass(frozen=True, kw_only=True)
class Carried:
    """What an open form keeps for when it is sent."""

    button: str  # The value of the button that opened it.
    value: str  # What its action is given.
    entered: dict[str, str] | None = None  # In the form before it, if this one asks "are you sure?"
    is_a_review: bool = False  # Of a draft, which is in no message.


def pressed(action: Mapping[str, Any]) -> Pressed | None:
    """None for a choice in one of a form's fields."""
    action_id = action.get("action_id", "").partition(REPEAT)[0]
    if action_id in (MENU, FEEDBACK):
        chosen = action.get("selected_option") or action
        button, _, value = str(chosen.get("value", "")).partition(" ")
        return Pressed(action_id=button, value=value, is_from_a_menu=True)
    if "selected_option" in action or "selected_options" in action:
        return None
    return Pressed(action_id=action_id, value=str(action.get("value", "")))


def carried(view: Mapping[str, Any]) -> Carried | None:
    """None for an earlier release's form, which kept only its value."""
    kept = view.get("private_metadata", "")
    return Carried(**json.loads(kept)) if kept.startswith('{"button": ') else None


def submitted(view: Mapping[str, Any]) -> dict[str, str]:
    """What was entered in a form, by field."""
    fields: dict[str, str] = {}
    for block_id, inputs in view.get("state", {}).get("values", {}).items():
        for action_id, state in inputs.items():
            if action_id.partition(REPEAT)[0] == MENU:
                continue
            if "selected_options" in state:
                ticked = [option["value"] for option in state["selected_options"] or ()]
                fields |= {name: "yes" if name in ticked else "no" for name in names_in(block_id)}
                continue
            chosen = state.get("selected_option") or {}
            entered = state.get("value") or state.get("selected_date") or state.get("selected_user")
            entered = entered or state.get("selected_conversation")
            fields[block_id] = storable(str(entered or chosen.get("value") or "")).strip()
    return fields


def names_in(block_id: str) -> list[str]:
    """A block of checkboxes is named by a list of its fields."""
    return list(json.loads(block_id)) if block_id.startswith("[") else [block_id]


def is_buttons(block: Block) -> bool:
    return block["type"] in ("actions", "context_actions")


def is_a_heading(block: Block) -> bool:
    """As a card's first line is: bold, after any status."""
    return block["type"] == "section" and bool(re.match(r"([^\w\s]{1,2} )?\*", text_of(block)))


def tables_in(blocks: Sequence[Block]) -> list[Block]:
    return [block for block in blocks if block["type"] == "table"]


def text_of(block: Block) -> str:
    if is_buttons(block):
        return ""
    if block["type"] == "markdown":
        return str(block["text"])
    if block["type"] == "table":
        rows = (" · ".join(cell["text"] for cell in row) for row in block["rows"])
        return escaped("\n".join(rows))
    texts = block.get("elements") or block.get("fields") or [block["text"]]
    return "\n".join(text["text"] for text in texts)


def plainly(blocks: Sequence[Block]) -> list[Block]:
    """With everything that can be pressed in an ordinary row of its own."""
    plain: list[Block] = []
    for block in blocks:
        if block["type"] == "context_actions":
            [pair] = block["elements"]
            both = [_as_a_button(pair["positive_button"]), _as_a_button(pair["negative_button"])]
            plain.append({"type": "actions", "elements": both})
        elif "accessory" in block:
            plain.append({key: value for key, value in block.items() if key != "accessory"})
            plain.append({"type": "actions", "elements": [block["accessory"]]})
        else:
            plain.append(block)
    return plain


def _as_a_button(option: Block) -> Block:
    action_id, _, value = option["value"].partition(" ")
    return {"type": "button", "action_id": action_id, "text": option["text"], "value": value}

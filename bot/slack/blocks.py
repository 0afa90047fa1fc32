"""Cards, forms and the Home tab in Block Kit."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.slack.text import defused, escaped, pieces
from bot.ui.cards import Button, Card, Quote
from bot.ui.forms import Field, Form
from bot.ui.home_tab import Section
from data.language.words import Language, Text, say, storable

Block = dict[str, Any]

SECTION = 3000
MARKDOWN = 12_000
MESSAGE_BLOCKS, VIEW_BLOCKS = 50, 100
REPEAT = (
    "#"  # Slack refuses a row with one action ID twice, so a repeat ends in this and its place.
)


@dataclass(frozen=True)
class Content:
    """Some blocks, and the same as plain text: for notifications, and if the blocks are refused."""

    blocks: Sequence[Block] = ()
    text: str = ""

    def __add__(self, other: "Content") -> "Content":
        return Content(
            [*self.blocks, *other.blocks], "\n".join(filter(None, [self.text, other.text]))
        )


NOTHING = Content()


def sections(safe: str) -> Content:
    blocks = [{"type": "section", "text": _mrkdwn(piece)} for piece in pieces(safe, SECTION)]
    return Content(blocks, safe)


def small_print(safe: str) -> Content:
    blocks = [{"type": "context", "elements": [_mrkdwn(piece)]} for piece in pieces(safe, SECTION)]
    return Content(blocks, safe)


def buttons(row: Sequence[Button], language: Language) -> Content:
    elements = [_button(button, language) for button in row]
    for place, button in enumerate(row):
        if any(earlier.action_id == button.action_id for earlier in row[:place]):
            elements[place]["action_id"] += f"{REPEAT}{place}"
    return Content([{"type": "actions", "elements": elements}] if elements else [])


def card(drawn: Card, language: Language, allowed: Collection[str]) -> Content:
    lines = [_line(line, language, allowed) for line in drawn.lines]
    if drawn.title:
        lines.insert(0, f"*{defused(say(drawn.title, language), ())}*")
    return sections("\n".join(lines)) + buttons(drawn.buttons, language)


def home_view(overview: Sequence[Section], language: Language, allowed: Collection[str]) -> Block:
    blocks: list[Block] = []
    for heading, cards in overview:
        blocks.append({"type": "header", "text": _plain(heading, language, 150)})
        blocks += [block for each in cards for block in card(each, language, allowed).blocks]
    return {"type": "home", "blocks": blocks[:VIEW_BLOCKS]}


def form_view(form: Form, action_id: str, value: str, language: Language) -> Block:
    return {
        "type": "modal",
        "callback_id": action_id,
        "private_metadata": form.value or value,
        "title": _plain(form.title, language, 24),
        "submit": _plain(Text("Continue"), language, 24),
        "close": _plain(Text("Close"), language, 24),
        "blocks": [_field(field, language) for field in form.fields],
    }


def notice_view(text: Text, language: Language) -> Block:
    said = sections(escaped(say(text, language)))
    return {"type": "modal", "title": _plain("hrbot", language, 24), "blocks": said.blocks}


def submitted(view: Mapping[str, Any]) -> dict[str, str]:
    """What was entered in a form, by field."""
    fields = {}
    for name, inputs in view.get("state", {}).get("values", {}).items():
        for state in inputs.values():
            chosen = state.get("selected_option") or {}
            entered = state.get("value") or state.get("selected_date") or state.get("selected_user")
            entered = entered or state.get("selected_conversation")
            fields[name] = storable(str(entered or chosen.get("value") or "")).strip()
    return fields


def _line(line: object, language: Language, allowed: Collection[str]) -> str:
    safe = defused(say(line, language), allowed)
    if not isinstance(line, Quote):
        return safe
    # Cut first, or the end of a long line would begin the next section unquoted.
    parts = [piece for each in safe.splitlines() for piece in pieces(each, SECTION - 10)]
    return "\n".join(f"> {part}" for part in parts)


def _field(field: Field, language: Language) -> Block:
    block: Block = {
        "type": "input",
        "block_id": field.name,
        "label": _plain(field.label, language, 2000),
        "optional": field.optional,
        "element": {"action_id": field.name, **_input(field, language)},
    }
    if field.notes:
        block["hint"] = _plain(" ".join(say(x, language) for x in field.notes), language, 2000)
    return block


def _input(field: Field, language: Language) -> Block:
    if field.kind == "person":
        return {"type": "users_select"} | ({"initial_user": field.initial} if field.initial else {})
    if field.kind in ("channel", "private_channel"):
        chosen = {"initial_conversation": field.initial} if field.initial else {}
        kinds = ["public", "private"] if field.kind == "channel" else ["private"]
        only = {"include": kinds, "exclude_external_shared_channels": True}
        return {"type": "conversations_select", "filter": only, **chosen}
    if field.kind == "date":
        return {"type": "datepicker"} | ({"initial_date": field.initial} if field.initial else {})
    if field.kind in ("choice", "time"):
        options = {
            value: {"value": value, "text": _plain(label, language, 75)}
            for value, label in list(field.options.items())[:100]
        }
        initial = {"initial_option": options[field.initial]} if field.initial in options else {}
        return {"type": "static_select", "options": list(options.values()), **initial}
    typed = {"initial_value": field.initial} if field.initial else {}
    return {"type": "plain_text_input", "multiline": field.kind == "lines", **typed}


def _button(button: Button, language: Language) -> Block:
    element: Block = {
        "type": "button",
        "action_id": button.action_id,
        "text": _plain(button.label, language, 75),
        "value": str(button.value),
    }
    if button.style:
        element["style"] = button.style
    if button.warning:
        element["confirm"] = {
            "title": _plain(button.label, language, 100),
            "text": _plain(button.warning, language, 300),
            "confirm": _plain(Text("Continue"), language, 30),
            "deny": _plain(Text("Close"), language, 30),
        }
    return element


def _plain(text: object, language: Language, longest: int) -> Block:
    return {"type": "plain_text", "text": escaped(say(text, language))[:longest]}


def _mrkdwn(safe: str) -> Block:
    return {"type": "mrkdwn", "text": safe, "verbatim": True}

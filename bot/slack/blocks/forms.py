"""A form, with the fields that its choices so far reveal."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Any

from bot.slack.blocks.cards import card
from bot.slack.blocks.parts import Block, Reader, in_groups
from bot.slack.blocks.reading import Carried, names_in
from bot.ui.forms import MOST_CHOICES, Field, Form
from data.language.words import Text

OPTIONS_IN_A_GROUP = 100
TICKS_IN_A_GROUP = 10
BLOCK_ID = 255  # Characters.


def form_view(
    form: Form,
    action_id: str,
    carried: Carried,
    reader: Reader,
    *,
    entered: Mapping[str, str] | None = None,
) -> Block:
    blocks = [block for each in form.intro for block in card(each, reader, "form").blocks]
    entered = entered or {}
    for label, run in groupby(form.shown(entered), key=_label_of_its_ticks):
        for fields in _together(list(run)) if label else in_groups(list(run), 1):
            block = _ticks(fields, entered, reader) if label else _field(fields[0], reader)
            if any(form.reveals_more(field) for field in fields):
                block["dispatch_action"] = True
            blocks.append(block)
    return {
        "type": "modal",
        "callback_id": action_id,
        "private_metadata": json.dumps(asdict(carried), ensure_ascii=False),
        "title": reader.plain(form.title, 24),
        "submit": reader.plain(form.submit or Text("Continue"), 24),
        "close": reader.plain(Text("Close") if form.fields else Text("Back"), 24),
        "blocks": blocks,
    }


def blamed(view: Mapping[str, Any], field_name: str) -> str:
    """The block to show a mistake beside: that field's if it is shown, or else the first."""
    shown = list(view["state"]["values"])
    return str(next((block for block in shown if field_name in names_in(block)), shown[0]))


def _label_of_its_ticks(field: Field) -> str:
    return str(field.group or field.label) if field.kind == "tick" else ""


def _together(ticks: Sequence[Field]) -> list[Sequence[Field]]:
    """As many to a block as Slack allows, and as fit in its name."""
    longest = max(len(field.name) for field in ticks) + len('"", ')
    return in_groups(ticks, max(1, min(TICKS_IN_A_GROUP, BLOCK_ID // longest)))


def _ticks(fields: Sequence[Field], entered: Mapping[str, str], reader: Reader) -> Block:
    """Slack forgets these ticks if a choice hides one of them, so they are given again."""
    options, ticked = [], []
    for field in fields:
        option = {"value": field.name, "text": reader.plain(field.label, 75)}
        if field.hint:
            option["description"] = reader.plain(field.hint, 75)
        options.append(option)
        if entered.get(field.name, field.initial) == "yes":
            ticked.append(option)
    name = json.dumps([field.name for field in fields], ensure_ascii=False)
    element = {"type": "checkboxes", "action_id": name, "options": options}
    return {
        "type": "input",
        "block_id": name,
        "label": reader.plain(fields[0].group or fields[0].label, 2000),
        "optional": True,
        "element": element | ({"initial_options": ticked} if ticked else {}),
    }


def _field(field: Field, reader: Reader) -> Block:
    block: Block = {
        "type": "input",
        "block_id": field.name,
        "label": reader.plain(field.label, 2000),
        "optional": field.optional,
        "element": {"action_id": field.name, **_input(field, reader)},
    }
    if field.notes:
        block["hint"] = reader.plain(" ".join(reader.say(note) for note in field.notes), 2000)
    return block


def _input(field: Field, reader: Reader) -> Block:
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
        return _choice(field, reader)
    typed = {"initial_value": field.initial} if field.initial else {}
    return {"type": "plain_text_input", "multiline": field.kind == "lines", **typed}


def _choice(field: Field, reader: Reader) -> Block:
    values = list(field.options)[:MOST_CHOICES]
    if field.initial in field.options and field.initial not in values:
        values[-1] = field.initial
    options = [{"value": x, "text": reader.plain(field.options[x], 75)} for x in values]
    menu: Block = {"type": "radio_buttons" if field.shows_every_option else "static_select"}
    if field.initial in values:
        menu["initial_option"] = options[values.index(field.initial)]
    if len(options) <= OPTIONS_IN_A_GROUP:
        return menu | {"options": options}
    groups = []
    for number, group in enumerate(in_groups(options, OPTIONS_IN_A_GROUP)):
        before = number * OPTIONS_IN_A_GROUP
        label = f"{before + 1}–{before + len(group)}"
        groups.append({"label": reader.plain(label, 75), "options": group})
    return menu | {"option_groups": groups}

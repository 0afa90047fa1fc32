"""Cards, forms and the Home tab in Block Kit."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.slack.text import defused, escaped, pieces
from bot.ui.cards import Button, Card, Quote
from bot.ui.forms import MOST_CHOICES, Field, Form
from bot.ui.home_tab import Section
from data.language.words import Language, Text, say, storable

Block = dict[str, Any]

SECTION = 3000
MARKDOWN = 12_000
MESSAGE_BLOCKS, VIEW_BLOCKS = 50, 100
BUTTONS_IN_A_ROW = 25
OPTIONS_IN_A_GROUP = 100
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
    rows = _in_groups(elements, BUTTONS_IN_A_ROW)
    return Content([{"type": "actions", "elements": each} for each in rows])


def card(drawn: Card, language: Language, allowed: Collection[str]) -> Content:
    lines = [_line(line, language, allowed) for line in drawn.lines]
    if drawn.title:
        lines.insert(0, f"*{defused(say(drawn.title, language), ())}*")
    return sections("\n".join(lines)) + buttons(drawn.buttons, language)


def home_view(overview: Sequence[Section], language: Language, allowed: Collection[str]) -> Block:
    """If it is too long, the longest lists give up their last cards, and say how many."""
    shown = [[(each, card(each, language, allowed)) for each in cards] for _, cards in overview]
    left_out = [0] * len(overview)
    while True:
        blocks: list[Block] = []
        for (heading, _), cards, count in zip(overview, shown, left_out, strict=True):
            blocks.append({"type": "header", "text": _plain(heading, language, 150)})
            blocks += [block for _, content in cards for block in content.blocks]
            if count:
                more = Text("…and {n} more like this.", n=count)
                blocks += small_print(say(more, language)).blocks
        if len(blocks) <= VIEW_BLOCKS:
            return {"type": "home", "blocks": blocks}
        section, place = _least_missed([[each for each, _ in cards] for cards in shown])
        dropped, _ = shown[section].pop(place)
        left_out[section] += dropped.stands_for or 1


def form_view(form: Form, action_id: str, value: str, language: Language) -> Block:
    return {
        "type": "modal",
        "callback_id": action_id,
        "private_metadata": form.value or value,
        "title": _plain(form.title, language, 24),
        "submit": _plain(form.submit or Text("Continue"), language, 24),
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


def _least_missed(shown: Sequence[Sequence[Card]]) -> tuple[int, int]:
    """A section, and the place of a card in it: the last of the longest list or, if there is no
    list left, of the longest section."""
    places = [[place for place, each in enumerate(cards) if each.stands_for] for cards in shown]
    if not any(places):
        places = [list(range(len(cards))) for cards in shown]
    section = max(reversed(range(len(shown))), key=lambda each: len(places[each]))
    return section, places[section][-1]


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
        return _menu(field, language)
    typed = {"initial_value": field.initial} if field.initial else {}
    return {"type": "plain_text_input", "multiline": field.kind == "lines", **typed}


def _menu(field: Field, language: Language) -> Block:
    values = list(field.options)[:MOST_CHOICES]
    if field.initial in field.options and field.initial not in values:
        values[-1] = field.initial
    options = [{"value": x, "text": _plain(field.options[x], language, 75)} for x in values]
    menu: Block = {"type": "static_select"}
    if field.initial in values:
        menu["initial_option"] = options[values.index(field.initial)]
    if len(options) <= OPTIONS_IN_A_GROUP:
        return menu | {"options": options}
    groups = []
    for number, group in enumerate(_in_groups(options, OPTIONS_IN_A_GROUP)):
        before = number * OPTIONS_IN_A_GROUP
        label = f"{before + 1}–{before + len(group)}"
        groups.append({"label": _plain(label, language, 75), "options": group})
    return menu | {"option_groups": groups}


def _in_groups(items: Sequence[Block], most: int) -> list[Sequence[Block]]:
    return [items[start : start + most] for start in range(0, len(items), most)]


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
    safe = escaped(say(text, language))
    if len(safe) > longest:
        safe = next(pieces(safe, longest - 1)).rstrip() + "…"
    return {"type": "plain_text", "text": safe}


def _mrkdwn(safe: str) -> Block:
    return {"type": "mrkdwn", "text": safe, "verbatim": True}

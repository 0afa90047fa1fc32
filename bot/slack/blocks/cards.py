"""A card, with its buttons and menus."""

import secrets
from collections.abc import Sequence
from typing import Literal

from bot.slack.blocks import parts
from bot.slack.blocks.parts import SECTION, Block, Content, Reader, in_groups
from bot.slack.text import escaped, pieces, slack_link
from bot.ui.cards import Button, Card, Menu, Quote
from bot.ui.links import Link
from data.language.words import Text

Surface = Literal["message", "home", "form"]

CONTROLS_IN_A_ROW = 25
OPTIONS_IN_AN_OVERFLOW = 5
# Slack refuses a row with one action ID twice, so a repeat ends in this and its place.
REPEAT = "#"
MENU, FEEDBACK = "menu", "feedback"  # Action IDs. Each of their options stands for a button.


def card(drawn: Card, reader: Reader, surface: Surface = "message") -> Content:
    lines = [_line(line, reader) for line in drawn.lines]
    heading = _heading(drawn, reader)
    if drawn.fields:
        words = parts.sections(heading) + parts.facts(drawn.fields, reader)
        words += parts.sections("\n".join(lines))
    else:
        words = parts.sections("\n".join([heading, *lines] if heading else lines))
    below = parts.NOTHING
    if drawn.table:
        below += parts.table(drawn.table, reader, in_a_view=surface != "message")
    below += parts.small_print(" · ".join(reader.safe(each) for each in drawn.small_print))

    elements = _elements(drawn.buttons, drawn.menus, reader)
    is_one_line_of_a_list = surface == "home" and len(words.blocks) == 1
    if len(elements) == 1 and (heading or (lines and not drawn.fields)):
        [only] = elements
        if only["type"] == "overflow" or (only["type"] == "button" and is_one_line_of_a_list):
            first, *rest = words.blocks
            return Content([first | {"accessory": only}, *rest], words.text) + below
    return words + below + _rows(elements)


def controls(buttons: Sequence[Button], reader: Reader) -> Content:
    return _rows(_elements(buttons, (), reader))


def feedback(good: Button, bad: Button, reader: Reader) -> Content:
    element = {
        "type": "feedback_buttons",
        "action_id": FEEDBACK,
        "positive_button": _option(good, reader),
        "negative_button": _option(bad, reader),
    }
    return Content([{"type": "context_actions", "elements": [element]}])


def _heading(drawn: Card, reader: Reader) -> str:
    if not drawn.title:
        return ""
    title = f"{drawn.mark} {reader.bold(drawn.title)}".lstrip()
    return " · ".join([title, *(reader.safe(detail) for detail in drawn.details)])


def _line(line: object, reader: Reader) -> str:
    if isinstance(line, Link):
        return slack_link(escaped(line.address), line.address)
    safe = reader.safe(line)
    if not isinstance(line, Quote):
        return safe
    # Cut first, or the end of a long line would begin the next section unquoted.
    cut = [piece for each in safe.splitlines() for piece in pieces(each, SECTION - 10)]
    return "\n".join(f"> {piece}" for piece in cut)


def _elements(buttons: Sequence[Button], menus: Sequence[Menu], reader: Reader) -> list[Block]:
    elements = [_button(button, reader) for button in buttons]
    elements += [element for menu in menus for element in _menu(menu, reader)]
    seen = set()
    for place, element in enumerate(elements):
        if element["action_id"] in seen:
            element["action_id"] += f"{REPEAT}{place}"
        seen.add(element["action_id"])
    return elements


def _rows(elements: Sequence[Block]) -> Content:
    rows: list[Block] = []
    for group in in_groups(elements, CONTROLS_IN_A_ROW):
        rows.append({"type": "actions", "elements": group})
        if any(element["type"] == "static_select" for element in group):
            # With the same ID it would keep what was last chosen, which cannot be chosen again.
            rows[-1]["block_id"] = secrets.token_hex(4)
    return Content(rows)


def _button(button: Button, reader: Reader) -> Block:
    element: Block = {
        "type": "button",
        "action_id": button.action_id,
        "text": reader.plain(button.label, 75),
        "value": str(button.value),
    }
    if button.style:
        element["style"] = button.style
    if button.warning:
        element["confirm"] = {
            "title": reader.plain(button.label, 100),
            "text": reader.plain(button.warning, 300),
            "confirm": reader.plain(button.label, 30),
            "deny": reader.plain(Text("Back"), 30),
        }
    return element


def _menu(menu: Menu, reader: Reader) -> list[Block]:
    options = [_option(button, reader) for button in menu.options]
    if menu.label and options:
        label = reader.plain(menu.label, 150)
        return [
            {"type": "static_select", "action_id": MENU, "placeholder": label, "options": options}
        ]
    return [
        {"type": "overflow", "action_id": MENU, "options": group}
        for group in in_groups(options, OPTIONS_IN_AN_OVERFLOW)
    ]


def _option(button: Button, reader: Reader) -> Block:
    return {"text": reader.plain(button.label, 75), "value": f"{button.action_id} {button.value}"}

"""Block Kit, which nothing else knows: drawing in it, and reading what comes back."""

from bot.slack.blocks.cards import card, controls, feedback
from bot.slack.blocks.forms import OPTIONS_IN_A_GROUP, blamed, form_view
from bot.slack.blocks.parts import (
    MARKDOWN,
    MESSAGE_BLOCKS,
    NOTHING,
    SECTION,
    Block,
    Content,
    Reader,
    markdown,
    sections,
    small_print,
)
from bot.slack.blocks.reading import (
    Carried,
    Pressed,
    carried,
    is_a_heading,
    is_buttons,
    plainly,
    pressed,
    submitted,
    tables_in,
    text_of,
)
from bot.slack.blocks.views import fit_in_a_window, home_view, result_view, with_no_way_back

__all__ = [
    "MARKDOWN",
    "MESSAGE_BLOCKS",
    "NOTHING",
    "OPTIONS_IN_A_GROUP",
    "SECTION",
    "Block",
    "Carried",
    "Content",
    "Pressed",
    "Reader",
    "blamed",
    "card",
    "carried",
    "controls",
    "feedback",
    "fit_in_a_window",
    "form_view",
    "home_view",
    "is_a_heading",
    "is_buttons",
    "markdown",
    "plainly",
    "pressed",
    "result_view",
    "sections",
    "small_print",
    "submitted",
    "tables_in",
    "text_of",
    "with_no_way_back",
]

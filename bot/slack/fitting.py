"""Fitting blocks into what one Slack message can hold. No button is ever left out."""

from collections.abc import Sequence

from bot.slack import blocks
from bot.slack.blocks import Block, Content, is_buttons, text_of
from bot.slack.text import cut

MESSAGE_TEXT = 12_000  # Slack refuses about 13,200 characters in all of a message's blocks.
TABLE_TEXT = 10_000  # A message holds one table.
ROOM_TO_GROW = 3000  # A card gains a status, a reason and warnings as it is redrawn.
SIMPLE_TEXT = 2500  # For a message whose blocks Slack has refused.


def fits(content: Content, *, spare: int = 0) -> bool:
    tables = blocks.tables_in(content.blocks)
    if len(tables) > 1 or any(len(text_of(table)) > TABLE_TEXT for table in tables):
        return False
    length = sum(len(text_of(block)) for block in content.blocks)
    return length + spare <= MESSAGE_TEXT and len(content.blocks) <= blocks.MESSAGE_BLOCKS


def split(content: Content) -> list[Content]:
    """As many messages as it takes. Buttons stay with the text above them."""
    if fits(content):
        return [content]
    groups: list[Content] = []
    for block in content.blocks:
        alone = Content([block], text_of(block))
        if groups and is_buttons(block):
            groups[-1] += alone
        elif fits(alone):
            groups.append(alone)
        else:  # Only a table can be too long by itself.
            groups += [Content([x], text_of(x)) for x in blocks.sections(alone.text).blocks]
    messages = groups[:1]
    for group in groups[1:]:
        if fits(messages[-1] + group):
            messages[-1] += group
        else:
            messages.append(group)
    return messages


def shortened(content: Content) -> Sequence[Block]:
    """For redrawing, when there is only the one message."""
    return content.blocks if fits(content) else _within(content.blocks, MESSAGE_TEXT)


def simplified(refused: Sequence[Block]) -> list[Block]:
    """The same message, short and in the plainest blocks."""
    return _within(refused, SIMPLE_TEXT)


def captioned_buttons(refused: Sequence[Block]) -> list[Block]:
    """Only the buttons, each row under the start of its card."""
    kept: list[Block] = []
    caption: list[Block] = []
    for block in blocks.plainly(refused):
        has_a_heading = bool(caption) and blocks.is_a_heading(caption[0])
        if is_buttons(block):
            kept += [*caption, block]
            caption = []
        elif blocks.is_a_heading(block) or not has_a_heading:
            caption = [block]
        elif len(caption) == 1:
            caption.append(block)  # The fields under the heading, which have the dates.
    return simplified(kept)


def buttons_in(refused: Sequence[Block]) -> list[Block]:
    return [block for block in blocks.plainly(refused) if is_buttons(block)]


def _within(whole: Sequence[Block], room: int) -> list[Block]:
    """Plain sections and buttons. The longest texts are cut first, and the earliest dropped."""
    kept = blocks.plainly(whole)
    texts = [block for block in kept if not is_buttons(block)]
    while len(kept) > blocks.MESSAGE_BLOCKS and texts:
        kept.remove(texts.pop(0))
    lengths = [len(text_of(block)) for block in texts]
    longest = blocks.SECTION
    while sum(min(length, longest) for length in lengths) > room:
        longest = longest * 9 // 10
    fitted = []
    for block in kept:
        if is_buttons(block):
            fitted.append(block)
        else:
            fitted += blocks.sections(cut(text_of(block), longest)).blocks
    return fitted

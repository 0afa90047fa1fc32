"""Fitting blocks into what one Slack message can hold. No button is ever left out."""

from collections.abc import Sequence

from bot.slack import blocks
from bot.slack.blocks import Block, Content
from bot.slack.text import pieces

MESSAGE_TEXT = 12_000  # Slack refuses about 13,200 characters in all of a message's blocks.
ROOM_TO_GROW = 3000  # A card gains a status, a reason and warnings as it is redrawn.
SIMPLE_TEXT = 2500  # For a message whose blocks Slack has refused.


def fits(content: Content, *, spare: int = 0) -> bool:
    length = sum(len(_text_of(block)) for block in content.blocks)
    return length + spare <= MESSAGE_TEXT and len(content.blocks) <= blocks.MESSAGE_BLOCKS


def split(content: Content) -> list[Content]:
    """As many messages as it takes. Buttons stay with the text above them."""
    if fits(content):
        return [content]
    groups: list[Content] = []
    for block in content.blocks:
        alone = Content([block], _text_of(block))
        if groups and _is_buttons(block):
            groups[-1] += alone
        else:
            groups.append(alone)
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
    """Only the buttons, each row under a short form of its card."""
    kept = []
    for block, following in zip(refused, [*refused[1:], None], strict=True):
        if _is_buttons(block) or (following and _is_buttons(following)):
            kept.append(block)
    return simplified(kept)


def buttons_in(refused: Sequence[Block]) -> list[Block]:
    return [block for block in refused if _is_buttons(block)]


def _within(whole: Sequence[Block], room: int) -> list[Block]:
    """Plain sections and buttons. The longest texts are cut first, and the earliest dropped."""
    kept = list(whole)
    texts = [block for block in whole if not _is_buttons(block)]
    while len(kept) > blocks.MESSAGE_BLOCKS and texts:
        kept.remove(texts.pop(0))
    lengths = [len(_text_of(block)) for block in texts]
    longest = blocks.SECTION
    while sum(min(length, longest) for length in lengths) > room:
        longest = longest * 9 // 10
    fitted = []
    for block in kept:
        if _is_buttons(block):
            fitted.append(block)
        else:
            fitted += blocks.sections(_cut(_text_of(block), longest)).blocks
    return fitted


def _cut(text: str, longest: int) -> str:
    """Its start and, if short, its last line, which on a card is the status."""
    if len(text) <= longest:
        return text
    last_line = text.rpartition("\n")[2]
    ending = f"…\n{last_line}" if len(last_line) < longest // 2 else "…"
    return next(pieces(text, longest - len(ending))).rstrip() + ending


def _is_buttons(block: Block) -> bool:
    return bool(block["type"] == "actions")


def _text_of(block: Block) -> str:
    if _is_buttons(block):
        return ""
    if block["type"] == "markdown":
        return str(block["text"])
    if block["type"] == "context":
        return "\n".join(element["text"] for element in block["elements"])
    return str(block["text"]["text"])

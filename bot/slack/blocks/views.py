"""The Home tab, and the window that shows what a form or a press did."""

from collections.abc import Sequence

from bot.slack.blocks import parts
from bot.slack.blocks.cards import card
from bot.slack.blocks.parts import VIEW_BLOCKS, Block, Reader
from bot.ui.cards import Card, Section
from data.language.words import Text


def home_view(overview: Sequence[Section], reader: Reader) -> Block:
    """If it is too long, the longest lists give up their last cards, and say how many."""
    shown = [[(each, card(each, reader, "home")) for each in cards] for _, cards in overview]
    left_out = [0] * len(overview)
    while True:
        blocks: list[Block] = []
        for (heading, _), cards, count in zip(overview, shown, left_out, strict=True):
            if blocks:
                blocks.append({"type": "divider"})
            if heading:
                blocks.append({"type": "header", "text": reader.plain(heading, 150)})
            blocks += [block for _, content in cards for block in content.blocks]
            if count:
                more = Text("…and {n} more like this.", n=count)
                blocks += parts.small_print(reader.say(more)).blocks
        if len(blocks) <= VIEW_BLOCKS:
            return {"type": "home", "blocks": blocks}
        section, place = _least_missed([[each for each, _ in cards] for cards in shown])
        dropped, _ = shown[section].pop(place)
        left_out[section] += dropped.stands_for or 1


def result_view(cards: Sequence[Card], reader: Reader, *, external_id: str = "") -> Block:
    blocks: list[Block] = []
    for each in cards:
        drawn = card(each, reader, "form").blocks
        if len(blocks) + len(drawn) >= VIEW_BLOCKS:
            rest = Text("The rest is in our direct messages.")
            blocks += parts.small_print(reader.say(rest)).blocks
            break
        blocks += drawn
    view = {
        "type": "modal",
        "title": reader.plain("hrbot", 24),
        "close": reader.plain(Text("Close"), 24),
        "blocks": blocks,
    }
    return with_no_way_back(view | ({"external_id": external_id} if external_id else {}))


def fit_in_a_window(cards: Sequence[Card], reader: Reader) -> bool:
    return sum(len(card(each, reader, "form").blocks) for each in cards) < VIEW_BLOCKS


def with_no_way_back(view: Block) -> Block:
    """Closing it also closes any form beneath it, which has been sent already."""
    return view | {"clear_on_close": True}


def _least_missed(shown: Sequence[Sequence[Card]]) -> tuple[int, int]:
    """A section, and the place of a card in it: the last of the longest list or, if there is no
    list left, of the longest section."""
    places = [[place for place, each in enumerate(cards) if each.stands_for] for cards in shown]
    if not any(places):
        places = [list(range(len(cards))) for cards in shown]
    section = max(reversed(range(len(shown))), key=lambda each: len(places[each]))
    return section, places[section][-1]

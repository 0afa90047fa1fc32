"""Declaring a kind of card, and drawing one as the records have it now."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.ui.cards import Card, Subject
from data import people
from data.discovery import import_all
from data.home.records import Records
from data.language.layout import showing
from data.language.words import Refusal
from data.people.employee import Employee

MOST_CARDS = 8  # For each section of the Home tab, whose view holds 100 blocks.

# Each takes the subject's ID, and raises a Refusal if the card is not to be seen.
Draw = Callable[[Records, int, Employee], Card]
DrawForChannel = Callable[[Records, int], Card]


@dataclass(frozen=True, kw_only=True)
class _Kind:
    for_person: Draw
    for_channel: DrawForChannel | None
    is_revocable: bool


_KINDS: dict[str, _Kind] = {}


def card(
    kind: str, *, for_channel: DrawForChannel | None = None, is_revocable: bool = False
) -> Callable[[Draw], Draw]:
    """Declare a kind of card. Without `for_channel`, it is never shown in a channel.

    A revocable card is taken back even from someone who can no longer use the bot.
    """

    def declare(function: Draw) -> Draw:
        if kind in _KINDS:
            raise ValueError(f"Two kinds of card are named {kind}.")
        _KINDS[kind] = _Kind(
            for_person=function, for_channel=for_channel, is_revocable=is_revocable
        )
        return function

    return declare


def kinds() -> list[str]:
    import_all("bot.ui")
    return list(_KINDS)


def is_revocable(subject: Subject) -> bool:
    import_all("bot.ui")
    return subject.kind in _KINDS and _KINDS[subject.kind].is_revocable


def draw(records: Records, subject: Subject, viewer: Employee | None) -> Card:
    """With no viewer, the card is for HR's channel."""
    import_all("bot.ui")
    kind = _KINDS.get(subject.kind)
    try:
        if kind is None:
            raise Refusal("That request no longer exists.")
        if viewer is None and kind.for_channel:
            return kind.for_channel(records, subject.id)
        if viewer is None or not people.has_access(records, viewer):
            if kind.is_revocable:
                raise Refusal("This card is closed.")
            raise Refusal("This request is no longer with you.")
        return kind.for_person(records, subject.id, viewer)
    except Refusal as refusal:
        return Card(None, [refusal.text])


def first_cards(
    records: Records,
    viewer: Employee,
    subjects: Sequence[Subject],
    drawn_as: Callable[[Records, Subject, Employee], Card] = draw,
    *,
    most: int = MOST_CARDS,
) -> list[Card]:
    cards = [replace(drawn_as(records, each, viewer), stands_for=1) for each in subjects[:most]]
    if left_out := len(subjects) - len(cards):
        cards.append(Card(None, small_print=[showing(most, of=len(subjects))], stands_for=left_out))
    return cards

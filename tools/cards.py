"""The cards that a tool puts under an answer. `bot/ui/` draws them, and the model sees none."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from data.home.records import Records


@dataclass(frozen=True)
class Subject:
    """What a card is about. The card itself is drawn afresh, for its viewer, from the records."""

    kind: str  # As declared with `drawing.card`. Old messages depend on it.
    id: int


@dataclass(frozen=True, kw_only=True)
class NewSubject:
    """A subject with no row yet. A tool cannot write, so it is stored along with the answer."""

    kind: str
    value: Any  # Frozen, so that two calls for the same thing make one card.
    store: Callable[[Records, Any], int]  # Takes the value, and returns its ID.

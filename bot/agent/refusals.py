"""What the provider would not take: a whole handbook, or a call that code made."""

import time
from weakref import WeakKeyDictionary

from data.handbook.excerpts import Excerpt

REMEMBERED_FOR = 3600  # Seconds.


class Refusals:
    """Spares each question a call that is sure to fail."""

    def __init__(self) -> None:
        self._until: WeakKeyDictionary[Excerpt, float] = WeakKeyDictionary()
        self.takes_only_its_own_calls = False

    def add(self, handbook: Excerpt) -> None:
        self._until[handbook] = time.monotonic() + REMEMBERED_FOR

    def is_recent(self, handbook: Excerpt) -> bool:
        return time.monotonic() < self._until.get(handbook, 0)

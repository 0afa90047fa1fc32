"""Letting one request write a prompt into the provider's cache while a burst waits for it.

An entry exists only once its first response has begun. Until then each request pays to write it.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

STAYS_WARM = 55 * 60  # Seconds after a use. The provider keeps it for an hour.
# How soon a response should have begun, even if it is far from finished. Both are guesses.
SECONDS_TO_BEGIN = 2
TOKENS_A_SECOND = 10_000


class CacheGate:
    def __init__(self, tokens: int) -> None:
        self._seconds_to_write = SECONDS_TO_BEGIN + tokens / TOKENS_A_SECOND
        self._changed = threading.Condition()
        self._warm_until = 0.0
        self._written_by: float | None = None  # Set while one request is writing.

    @contextmanager
    def turn(self, patience: float) -> Iterator[None]:
        """Wrap one request. If the writer fails, one of those waiting takes its place."""
        is_writer = self._wait(time.monotonic() + patience)
        try:
            yield
            self._warm_until = time.monotonic() + STAYS_WARM
        finally:
            if is_writer:
                with self._changed:
                    self._written_by = None
                    self._changed.notify_all()

    def _wait(self, give_up_at: float) -> bool:
        """True if this request is the one to write."""
        with self._changed:
            while (now := time.monotonic()) >= self._warm_until:
                if self._written_by is None:
                    self._written_by = now + self._seconds_to_write
                    return True
                left = min(self._written_by, give_up_at) - now
                if left <= 0:
                    break
                self._changed.wait(left)
        return False

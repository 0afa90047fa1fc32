"""Long loops that leave the processor to whoever is waiting for an answer."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

TURN, REST = 0.005, 0.045  # Seconds.
BUSY = 0.3  # The share of the time that other threads are using.


def giving_way(items: Iterable[T]) -> Iterator[T]:
    """For a loop over everyone, outside any write. Python runs one thread at a time, so while
    others are busy this takes only a tenth of it. Otherwise it goes at full speed."""
    began, own, everyones = time.monotonic(), time.thread_time(), time.process_time()
    for item in items:
        yield item
        used = time.thread_time() - own
        if used >= TURN:
            others_are_busy = time.process_time() - everyones - used > BUSY * (
                time.monotonic() - began
            )
            began, own, everyones = time.monotonic(), time.thread_time(), time.process_time()
            if others_are_busy:
                time.sleep(REST)

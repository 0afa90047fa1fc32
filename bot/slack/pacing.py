"""When a call may be made, within Slack's limits."""

import threading
import time
from collections import deque

POST, UPLOAD, REDRAW = "chat.postMessage", "files.upload", "chat.update"

# Bulk calls stop at this many calls in a window, and leave the rest to what people are waiting for.
# In a minute, Slack allows a workspace "several hundred" posts, 50 redraws, and 50 openings of a
# direct message, which each file needs. The most urgent kind is first.
BULK_IN_A_WINDOW = {POST: 70, UPLOAD: 12, REDRAW: 12}
WINDOW = 20  # Seconds.
LATELY = 10  # Seconds in which a post may still count against its channel.
WORKSPACE = ""


class Pacing:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        # When and where each was made, in the last window.
        self._calls: dict[str, deque[tuple[float, str]]] = {x: deque() for x in BULK_IN_A_WINDOW}
        self._rows_paused: dict[int, float] = {}
        self._limits_paused: dict[tuple[str, str], float] = {}  # By method and channel.

    def count(self, method: str, channel: str) -> None:
        if method in self._calls:
            with self._lock:
                self._recent(method).append((time.monotonic(), channel))

    def room_for_bulk(self, method: str) -> int:
        with self._lock:
            return max(BULK_IN_A_WINDOW[method] - len(self._recent(method)), 0)

    def pause_row(self, row_id: int, seconds: float) -> None:
        with self._lock:
            self._rows_paused[row_id] = time.monotonic() + seconds

    def paused_rows(self) -> list[int]:
        with self._lock:
            now = time.monotonic()
            self._rows_paused = {x: end for x, end in self._rows_paused.items() if end > now}
            return list(self._rows_paused)

    def obey(self, method: str, channel: str, seconds: float) -> None:
        """Slack has said to wait."""
        with self._lock:
            now = time.monotonic()
            self._limits_paused = {x: end for x, end in self._limits_paused.items() if end > now}
            if method != POST or self._is_the_workspaces_limit(channel):
                channel = WORKSPACE
            self._limits_paused[method, channel] = now + seconds

    def allows(self, method: str, channel: str) -> bool:
        paused = self._limits_paused
        until = max(paused.get((method, channel), 0), paused.get((method, WORKSPACE), 0))
        return until <= time.monotonic()

    def _is_the_workspaces_limit(self, channel: str) -> bool:
        """Slack refuses a post in the same words for a channel's limit and for the workspace's.
        It is the workspace's if this channel has been quiet, and another was just refused too."""
        since = time.monotonic() - LATELY
        was_busy = any(at > since and to == channel for at, to in self._recent(POST))
        return not was_busy and any(method == POST for method, _ in self._limits_paused)

    def _recent(self, method: str) -> deque[tuple[float, str]]:
        calls = self._calls[method]
        while calls and calls[0][0] < time.monotonic() - WINDOW:
            calls.popleft()
        return calls

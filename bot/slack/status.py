"""The "is thinking…" line in a thread. Best effort: no answer ever waits for it."""

import queue
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from bot.slack.client import error_code, retry_after
from data.conversations import Place
from data.language.words import Language, Text, say

THREADS = 2
RUSH = 64  # With more questions in hand than this, the processor is left to the answers.


class Status:
    def __init__(self, client: WebClient) -> None:
        self._client = client
        self._wanted: queue.Queue[tuple[Place, Language, threading.Event]] = queue.Queue(RUSH)
        self._in_hand: set[threading.Event] = set()
        self._paused_until = 0.0
        for _ in range(THREADS):
            threading.Thread(target=self._work, daemon=True).start()

    @contextmanager
    def shown(self, place: Place, language: Language) -> Iterator[None]:
        answered = threading.Event()
        self._in_hand.add(answered)
        with suppress(queue.Full):
            self._wanted.put_nowait((place, language, answered))
        try:
            yield
        finally:
            answered.set()
            self._in_hand.remove(answered)

    def _work(self) -> None:
        while True:
            place, language, answered = self._wanted.get()
            is_busy = len(self._in_hand) > RUSH
            is_paused = time.monotonic() < self._paused_until
            if answered.is_set() or is_busy or is_paused:
                continue
            # A reply clears the status, unless the status arrives after it.
            if self._set(place, say(Text("is thinking…"), language)) and answered.is_set():
                self._set(place, "")

    def _set(self, place: Place, status: str) -> bool:
        try:
            self._client.assistant_threads_setStatus(
                channel_id=place.channel, thread_ts=place.thread, status=status
            )
        except SlackApiError as error:
            if error_code(error) in ("ratelimited", "unknown_method", "missing_scope"):
                self._paused_until = time.monotonic() + max(retry_after(error), 60)
            return False
        except Exception:
            return False
        return True

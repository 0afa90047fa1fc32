"""Riding out a blip in the model's service, and not waiting for one that is down."""

import logging
import random
import threading
import time
from concurrent.futures import Future

from bot.agent.errors import ModelError
from bot.agent.model import Conversation, Model, Reply

ATTEMPTS = 3
LONGEST_WAIT = 10  # Seconds. Told to wait longer, it is better to reply with what there is.
FAILURES_TO_REST = 3
REST = 5

log = logging.getLogger("hrbot")


class Retrying:
    """Retries within the deadline. After several failed answers in a row it fails at once, and
    lets one question through every few seconds to see whether the service is back."""

    def __init__(self, model: Model, rest: float = REST) -> None:
        self._model = model
        self._rest = rest
        self._lock = threading.Lock()
        self._failures = 0
        self._resting_until = 0.0

    @property
    def is_down(self) -> bool:
        return self._failures >= FAILURES_TO_REST

    def reply(self, conversation: Conversation, seconds: float) -> Reply:
        with self._lock:
            if self.is_down:
                if time.monotonic() < self._resting_until:
                    raise ModelError("resting")
                self._resting_until = time.monotonic() + self._rest
        try:
            reply = self._with_retries(conversation, time.monotonic() + seconds)
        except ModelError as error:
            with self._lock:
                # A request that is refused for what is in it says nothing about the service, nor
                # does a reading that ran out of its few seconds.
                if error.is_temporary and not conversation.is_a_reading:
                    self._failures += 1
                self._resting_until = time.monotonic() + max(self._rest, min(error.wait or 0, 60))
            raise
        self._failures = 0
        return reply

    def _with_retries(self, conversation: Conversation, deadline: float) -> Reply:
        attempt = 1
        while True:
            try:
                return self._within(conversation, deadline - time.monotonic())
            except ModelError as error:
                log.warning(
                    "model call failed",
                    extra={
                        "error": error.kind,
                        "provider_type": error.provider_type,
                        "attempt": attempt,
                    },
                )
                wait = error.wait or 0.2 * 2**attempt * random.uniform(0.5, 1)
                has_time = wait <= min(LONGEST_WAIT, deadline - time.monotonic() - 0.1)
                may_succeed = error.is_temporary and not self.is_down
                if attempt == ATTEMPTS or not (has_time and may_succeed):
                    raise
            time.sleep(wait)
            attempt += 1

    def _within(self, conversation: Conversation, seconds: float) -> Reply:
        """The call ends by itself at the deadline, unless it is stuck looking up the host's name,
        which cannot be interrupted."""
        outcome: Future[Reply] = Future()

        def call() -> None:
            try:
                outcome.set_result(self._model.reply(conversation, max(seconds, 0.01)))
            except Exception as error:
                outcome.set_exception(error)

        threading.Thread(target=call, daemon=True).start()
        try:
            return outcome.result(seconds)
        except TimeoutError:
            raise ModelError("timeout") from None

"""HTTP calls that end at a deadline.

An HTTP timeout is for each read, so a server that drips bytes never trips it. Here each read and
write on a connection gets only the time that is left.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import httpx2

_deadline: ContextVar[float] = ContextVar("deadline")


@contextmanager
def within(seconds: float) -> Iterator[None]:
    """Set the deadline of the calls that this thread makes with a client that has HOOKS."""
    token = _deadline.set(time.monotonic() + seconds)
    try:
        yield
    finally:
        _deadline.reset(token)


def _watch(request: httpx2.Request) -> None:
    request.extensions["trace"] = _limit_a_new_connection


def _limit_a_new_connection(event: str, details: dict[str, Any]) -> None:
    if event.endswith((".connect_tcp.complete", ".start_tls.complete")):
        stream = details["return_value"]
        stream.read = _limited(stream.read)
        stream.write = _limited(stream.write)


def _limited(operation: Callable[..., Any]) -> Callable[..., Any]:
    def limited(argument: object, timeout: float | None = None) -> Any:
        left = _deadline.get() - time.monotonic()
        if left <= 0:
            raise httpx2.ReadTimeout("The deadline has passed.")
        return operation(argument, timeout=left)

    return limited


HOOKS = {"request": [_watch]}

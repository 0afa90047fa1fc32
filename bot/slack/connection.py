"""The Socket Mode connection, which is replaced when it is cut or falls silent."""

import logging
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from slack_sdk import WebClient
from slack_sdk.socket_mode.websocket_client import SocketModeClient

PING = 3  # Seconds. Also how often a lost connection is looked for.
SILENCE = 15  # With no frame or pong for this long, the connection is dead though TCP is open.

log = logging.getLogger("hrbot")


class Connection(SocketModeClient):
    """The SDK sends pings, and never looks for their pongs."""

    def __init__(self, app_token: str, client: WebClient) -> None:
        # One thread takes events in, so that they are stored in the order that they came.
        super().__init__(app_token, web_client=client, ping_interval=PING, concurrency=1)
        self._heard_at = time.monotonic()
        self.on_message_listeners.append(self._heard)

    def start(self) -> None:
        self.connect_to_new_endpoint()
        threading.Thread(target=self._watch, daemon=True).start()

    def connect(self) -> None:
        """Return once the socket is there.

        The SDK opens it later, on another thread. If its monitor looks in between, it replaces the
        connection, and what Slack had just sent on that one has to wait for a retry.
        """
        super().connect()
        self._heard()
        if self.current_session:
            self.current_session.on_pong = self._heard
        wait_until(self.is_connected, time.monotonic() + 2)

    def is_connected(self) -> bool:
        """Open, or still opening."""
        return super().is_connected() and not self._is_silent()

    def is_listening(self) -> bool:
        websocket = self.current_session.sock if self.current_session else None
        return websocket is not None and websocket.connected and not self._is_silent()

    def _heard(self, *_: object) -> None:
        self._heard_at = time.monotonic()

    def _is_silent(self) -> bool:
        return time.monotonic() - self._heard_at > SILENCE

    def _watch(self) -> None:
        while not self.closed:
            websocket = self.current_session.sock if self.current_session else None
            if websocket and self._is_silent():
                log.warning("the socket went silent; reconnecting")
                # A polite close would wait for an answer.
                if tcp := websocket.sock:
                    with suppress(OSError):
                        tcp.shutdown(socket.SHUT_RDWR)
                try:
                    self.connect_to_new_endpoint()
                except Exception:
                    log.exception("could not reconnect")
            time.sleep(PING)


def wait_until(condition: Callable[[], bool], deadline: float) -> bool:
    while not condition():
        if time.monotonic() >= deadline:
            return False
        time.sleep(0.02)
    return True

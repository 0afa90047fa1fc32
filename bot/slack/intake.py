"""From the socket to the inbox: events are committed in the order that they came, then acked."""

import json
import logging
import queue
import threading
from collections.abc import Callable
from contextlib import suppress

from slack_bolt import App, BoltRequest
from slack_sdk.socket_mode.client import BaseSocketModeClient
from slack_sdk.socket_mode.request import SocketModeRequest
from slack_sdk.socket_mode.response import SocketModeResponse

from bot.slack.events import Event
from bot.slack.inbox import Inbox

BURST, BATCH = 3, 100  # Events that are waiting together.

log = logging.getLogger("hrbot")


class Intake:
    """All that has arrived shares one commit. With one each, a burst's acks take over a second."""

    def __init__(self, inbox: Inbox, make_app: Callable[[Callable[[Event], None]], App]) -> None:
        self._inbox = inbox
        self._events: list[Event] = []
        self._app = make_app(self._events.append)
        self._arrived: queue.SimpleQueue[SocketModeRequest] = queue.SimpleQueue()

    def listen_to(self, socket: BaseSocketModeClient) -> None:
        socket.socket_mode_request_listeners.append(lambda _, request: self._arrived.put(request))
        threading.Thread(target=self._run, args=(socket,), daemon=True).start()

    def _run(self, socket: BaseSocketModeClient) -> None:
        self._inbox.put_this_thread_first()
        while True:
            requests = [self._arrived.get()]
            with suppress(queue.Empty):
                while len(requests) < BATCH:
                    requests.append(self._arrived.get_nowait())
            if len(requests) >= BURST:
                self._inbox.hold()
            try:
                self._take_in(requests, socket.send_socket_mode_response)
            except Exception:
                log.exception("not acked, so Slack will send again", extra={"count": len(requests)})
            finally:
                self._events.clear()

    def _take_in(
        self, requests: list[SocketModeRequest], send: Callable[[SocketModeResponse], None]
    ) -> None:
        after_the_commit = []
        for request in requests:
            before, ack = len(self._events), self._dispatch(request)
            if ack and len(self._events) > before:
                after_the_commit.append(ack)
            elif ack:
                send(ack)
        self._inbox.add(self._events)
        for ack in after_the_commit:
            send(ack)

    def _dispatch(self, request: SocketModeRequest) -> SocketModeResponse | None:
        try:
            response = self._app.dispatch(BoltRequest(mode="socket_mode", body=request.payload))
        except Exception:
            log.exception("payload not understood")
            return None
        # Bolt answers 404 to what no listener wants. Unacked, it would only be sent again.
        if response.status not in (200, 404):
            return None
        shown = json.loads(response.body or "null") if response.status == 200 else None
        return SocketModeResponse(request.envelope_id, shown)

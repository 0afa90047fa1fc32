"""An opt-in endpoint that says whether the bot is connected, can write, and keeps up."""

import json
import sqlite3
import threading
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from data.home.folder import Home
from data.home.records import Records
from data.language.words import SetupError

BEHIND_AFTER = 300  # Seconds that the oldest unfinished work may have waited.


def waiting_since(records: Records) -> float | None:
    """Of the oldest work that a person is waiting for. Bulk is slow on purpose, and so is
    the redraw of a bulk message that has yet to go."""
    since: float | None = records.value(
        """SELECT min(at) FROM (
               SELECT received_at AS at FROM inbox WHERE outcome IS NULL
               UNION ALL SELECT created_at FROM outbox AS this WHERE is_bulk = 0
               AND NOT EXISTS (SELECT 1 FROM outbox WHERE post_id = this.post_id AND is_bulk))"""
    )
    return since


def backlog(records: Records) -> dict[str, int]:
    now = records.clock.now()
    return {
        "inbox": records.value("SELECT count(*) FROM inbox WHERE outcome IS NULL"),
        "outbox": records.value("SELECT count(*) FROM outbox"),
        "oldest_seconds": int(now - (waiting_since(records) or now)),
    }


def serve_health(
    home: Home, host: str, port: int, is_connected: Callable[[], bool]
) -> ThreadingHTTPServer:
    class Health(BaseHTTPRequestHandler):
        timeout = 5

        def do_GET(self) -> None:
            if self.path.partition("?")[0] not in ("/health", "/healthz"):
                self.send_error(404)
                return
            try:
                with home.read() as records:
                    waiting = backlog(records)
            except sqlite3.Error:
                waiting = {}
            connected = is_connected()
            writable = home.store.can_write()
            keeps_up = waiting.get("oldest_seconds", BEHIND_AFTER) < BEHIND_AFTER
            ok = connected and writable and keeps_up
            state = {"ok": ok, "connected": connected, **waiting}
            if not writable:
                state["writable"] = False
            body = json.dumps(state).encode()
            self.send_response(200 if ok else 503)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            pass

    try:
        server = ThreadingHTTPServer((host, port), Health)
    except OSError as error:
        raise SetupError(
            f"HRBOT_HEALTH_PORT {port} cannot be used on {host}: {error.strerror}."
        ) from None
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server

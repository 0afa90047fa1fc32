"""A local Slack: the Web API and Socket Mode, on loopback."""

import itertools
import json
import logging
import socket
import threading
import time
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlsplit

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from tests.support.http import Loopback
from tests.support.slack_rules import (
    LIMITS,
    MANIFEST,
    MESSAGE_TEXT,
    SCOPES,
    UPDATE_TEXT,
    WORKSPACE_POSTS,
    blocks_are_valid,
    faults_in,
    faults_in_view,
)

TEAM, BOT = "T0LOCAL", "U0BOT"
BOT_TOKEN, APP_TOKEN = "xoxb-local", "xapp-local"


@dataclass
class Message:
    channel: str
    ts: str
    sent: dict
    only_for: str | None = None
    at: float = field(default_factory=time.monotonic)

    @property
    def thread(self):
        return self.sent.get("thread_ts")

    @property
    def text(self):
        return text_of(self.sent.get("blocks")) or self.sent["text"]

    @property
    def buttons(self):
        return buttons_of(self.sent.get("blocks") or [])


def text_of(blocks):
    texts = []
    for block in blocks or []:
        if block["type"] == "table":
            texts += [" | ".join(cell["text"] for cell in row) for row in block["rows"]]
        inner = block["elements"] if block["type"] == "context" else [block.get("text", "")]
        inner = [*inner, *block.get("fields", [])]
        texts += [each if isinstance(each, str) else each["text"] for each in inner]
    return "\n".join(filter(None, texts))


def elements_of(blocks):
    """Each button and menu."""
    found = []
    for block in blocks:
        if block["type"] in ("actions", "context_actions"):
            found += block["elements"]
        if "accessory" in block:
            found.append(block["accessory"])
    return found


def buttons_of(blocks):
    """The first button with each action ID. An option stands for one, and is marked `within`."""
    found = {}
    for element in elements_of(blocks):
        if element["type"] == "button":
            found.setdefault(element["action_id"], element)
            continue
        pair = [element.get("positive_button"), element.get("negative_button")]
        for option in element.get("options", pair):
            action_id, _, value = option["value"].partition(" ")
            found.setdefault(action_id, {"text": option["text"], "value": value, "within": element})
    return found


class SlackServer:
    def __init__(self):
        self.users = {}
        self.channels = {}
        self.messages = []
        self.calls = []
        self.homes, self.modals, self.files, self.uploads = {}, [], {}, []
        self.windows = {}  # By user: the modals that are open, with the one on top last.
        self.triggers = {}  # Whose press each trigger ID came from.
        self.upload_status = 200  # Of the upload host. With None, it hangs up.
        self.validated = []  # Each message and view that blocks.validate has passed.
        self.scopes = set(MANIFEST["oauth_config"]["scopes"]["bot"])
        self.rate_limits = False
        self.workspace_posts = WORKSPACE_POSTS
        self.refused = []  # The method of each call that was over a limit.
        self.page_size = 1000
        self.fault = lambda method, arguments: None  # May return (status, error) for a call.
        self.delay = lambda method: 0  # Seconds between doing a call and replying to it.
        self.sent_at, self.acks = {}, {}
        self.connections = 0
        self._socket = None
        self._submitted_by = {}
        self._recent = defaultdict(deque)
        self._numbers = itertools.count(1)
        self._lock = threading.Lock()
        self._http = Loopback(self._respond)
        quiet = logging.Logger("local slack", logging.CRITICAL)
        self._sockets = serve(
            self._listen, "127.0.0.1", 0, logger=quiet, close_timeout=0.1, ping_interval=None
        )
        threading.Thread(target=self._sockets.serve_forever, daemon=True).start()
        self.url = self._http.url

    @property
    def is_connected(self):
        return self._socket is not None

    def add_user(self, user_id, email, **details):
        user = {
            "id": user_id,
            "team_id": TEAM,
            "is_email_confirmed": True,
            "profile": {"email": email},
        }
        self.users[user_id] = user | details
        return self.users[user_id]

    def add_channel(self, channel_id, **details):
        flags = ("is_private", "is_shared", "is_ext_shared", "is_pending_ext_shared", "is_archived")
        channel = {"id": channel_id, "name": channel_id.lower(), "is_member": True}
        self.channels[channel_id] = channel | dict.fromkeys(flags, False) | details
        return self.channels[channel_id]

    def next_ts(self):
        return f"{int(time.time())}.{next(self._numbers):06}"

    def deliver(self, payload):
        envelope_id = f"envelope-{next(self._numbers)}"
        if "event" in payload:
            kind = "events_api"
        elif "type" in payload:
            kind = "interactive"
        else:
            kind = "slash_commands"
        if "trigger_id" in payload and "user" in payload:
            self.triggers[payload["trigger_id"]] = payload["user"]["id"]
        if payload.get("type") == "view_submission":
            self._submitted_by[envelope_id] = payload["user"]["id"]
        self.sent_at[envelope_id] = time.monotonic()
        self._socket.send(
            json.dumps({"envelope_id": envelope_id, "type": kind, "payload": payload})
        )
        return envelope_id

    def fail(self, method, *errors):
        """Answer the next calls of a method with these errors."""
        left = list(errors)
        self.fault = lambda called, _: (200, left.pop(0)) if called == method and left else None

    def cut(self):
        connection, self._socket = self._socket, None
        connection.socket.shutdown(socket.SHUT_RDWR)

    def go_silent(self):
        """Keep TCP open, and answer nothing on it: no frames, and no pongs."""
        connection, self._socket = self._socket, None
        connection.protocol.receive_data = lambda data: None

    def close(self):
        self._http.close()
        self._sockets.shutdown()

    def _listen(self, connection):
        connection.send(json.dumps({"type": "hello"}))
        self._socket = connection
        self.connections += 1
        with suppress(ConnectionClosed):
            for text in connection:
                ack = json.loads(text)
                if user_id := self._submitted_by.get(ack["envelope_id"]):
                    self._after_a_form(user_id, ack.get("payload") or {})
                self.acks[ack["envelope_id"]] = (time.monotonic(), ack.get("payload"))
        if self._socket is connection:
            self._socket = None

    def _after_a_form(self, user_id, response):
        stack = self.windows.setdefault(user_id, [])
        match response.get("response_action"):
            case "push":
                stack.append(self._shown(response["view"], below=stack[-1:]))
            case "update":
                stack[-1:] = [self._shown(response["view"], below=stack[-2:-1])]
            case "clear":
                stack.clear()
            case None:
                del stack[-1:]

    def _shown(self, view, below=()):
        own = f"V{self.next_ts()}"
        previous, root = (below[0]["id"], below[0]["root_view_id"]) if below else (None, own)
        return view | {"id": own, "previous_view_id": previous, "root_view_id": root}

    def _respond(self, http, body):
        address = urlsplit(http.path)
        token = http.headers.get("Authorization", "").removeprefix("Bearer ")
        if address.path.startswith("/files/"):
            self.calls.append(("download", {"path": address.path}))
            content = self.files[address.path] if token == BOT_TOKEN else (403, b"", {})
            return content if isinstance(content, tuple) else (200, content, {})
        if address.path == "/upload":
            if self.upload_status != 200:
                return self.upload_status and (self.upload_status, b"", {})
            self.uploads.append(body)
            return 200, b"OK", {}
        method = address.path.removeprefix("/api/")
        is_json = "json" in http.headers.get("Content-Type", "") and body
        arguments = dict(parse_qsl(address.query)) | (
            json.loads(body) if is_json else dict(parse_qsl(body.decode()))
        )
        self.calls.append((method, arguments))
        if fault := self.fault(method, arguments):
            status, error = fault
            return status and (status, {"ok": False, "error": error}, {"Retry-After": "1"})
        if wait := self._wait(method, arguments):
            return 429, {"ok": False, "error": "ratelimited"}, {"Retry-After": str(wait)}
        if token != (APP_TOKEN if method == "apps.connections.open" else BOT_TOKEN):
            result = "invalid_auth"
        elif method in SCOPES and SCOPES[method] not in self.scopes:
            result = "missing_scope"
        else:
            answer = getattr(self, "_" + method.replace(".", "_"), None)
            result = answer(arguments) if answer else "unknown_method"
        reply = (
            {"ok": False, "error": result} if isinstance(result, str) else {"ok": True, **result}
        )
        time.sleep(self.delay(method))
        return 200, reply, {"x-oauth-scopes": ",".join(sorted(self.scopes))}

    def _wait(self, method, arguments):
        if not self.rate_limits or method not in LIMITS:
            return 0
        limits = {method: LIMITS[method]}
        if method == "chat.postMessage":
            limits = {arguments["channel"]: LIMITS[method], method: self.workspace_posts}
        with self._lock:
            for key, (most, seconds) in limits.items():
                recent = self._recent[key]
                while recent and recent[0] <= time.monotonic() - seconds:
                    recent.popleft()
                if len(recent) >= most:
                    self.refused.append(method)
                    return int(recent[0] + seconds - time.monotonic()) + 1
            for key in limits:
                self._recent[key].append(time.monotonic())
        return 0

    def _auth_test(self, _):
        return {"team_id": TEAM, "user_id": BOT, "bot_id": "B0BOT", "url": self.url}

    def _apps_connections_open(self, _):
        return {"url": f"ws://127.0.0.1:{self._sockets.socket.getsockname()[1]}"}

    def _users_list(self, arguments):
        start = int(arguments.get("cursor") or 0)
        end = start + min(int(arguments["limit"]), self.page_size)
        cursor = str(end) if end < len(self.users) else ""
        return {
            "members": list(self.users.values())[start:end],
            "response_metadata": {"next_cursor": cursor},
        }

    def _users_info(self, arguments):
        return (
            {"user": self.users[arguments["user"]]}
            if arguments["user"] in self.users
            else "user_not_found"
        )

    def _conversations_info(self, arguments):
        channel = self.channels.get(arguments["channel"], {})
        if ("groups:read" if channel.get("is_private") else "channels:read") not in self.scopes:
            return "missing_scope"
        return {"channel": channel} if channel else "channel_not_found"

    def _conversations_open(self, arguments):
        return {"channel": {"id": "D" + arguments["users"]}}

    def _chat_postMessage(self, arguments, only_for=None):
        if not blocks_are_valid(arguments.get("blocks") or [], 50):
            return "invalid_blocks"
        if len(text_of(arguments.get("blocks"))) > MESSAGE_TEXT:
            return "msg_blocks_too_long"
        if not arguments.get("text") and not arguments.get("blocks"):
            return "no_text"
        channel = arguments["channel"]
        message = Message(
            "D" + channel if channel[0] in "UW" else channel, self.next_ts(), arguments, only_for
        )
        self.messages.append(message)
        return {"channel": message.channel, "ts": message.ts}

    def _chat_postEphemeral(self, arguments):
        return self._chat_postMessage(arguments, only_for=arguments["user"])

    def _chat_update(self, arguments):
        if len(arguments["text"].encode()) > UPDATE_TEXT:
            return "msg_too_long"
        if len(text_of(arguments["blocks"])) > MESSAGE_TEXT:
            return "msg_blocks_too_long"
        if not blocks_are_valid(arguments["blocks"], 50):
            return "invalid_blocks"
        for message in self.messages:
            if (message.channel, message.ts) == (arguments["channel"], arguments["ts"]):
                message.sent = message.sent | arguments
                return {}
        return "message_not_found"

    def _assistant_threads_setStatus(self, _):
        return {}

    def _views_publish(self, arguments):
        if faults_in_view(arguments["view"]):
            return "invalid_arguments"
        self.homes[arguments["user_id"]] = arguments["view"]
        return {}

    def _views_open(self, arguments):
        if faults_in_view(arguments["view"]):
            return "invalid_arguments"
        self.windows[self.triggers.get(arguments["trigger_id"])] = [self._shown(arguments["view"])]
        self.modals.append(arguments["view"])
        return {}

    def _views_update(self, arguments):
        if faults_in_view(arguments["view"]):
            return "invalid_arguments"
        key = "id" if "view_id" in arguments else "external_id"
        wanted = arguments.get("view_id") or arguments["external_id"]
        for stack in list(self.windows.values()):
            for place, view in enumerate(stack):
                if view.get(key) == wanted:
                    kept = {name: view[name] for name in ("id", "previous_view_id", "root_view_id")}
                    stack[place] = arguments["view"] | kept
                    self.modals.append(arguments["view"])
                    return {}
        return "not_found"

    def _blocks_validate(self, arguments):
        kinds = arguments.keys() & {"message", "view"}
        if len(kinds) != 1:
            return "invalid_arguments"
        [kind] = kinds
        sent = json.loads(arguments[kind])
        pointers = faults_in_view(sent) if kind == "view" else faults_in(sent["blocks"], 50)
        if pointers:
            errors = [{"pointer": each, "message": "failed a constraint"} for each in pointers]
            return {"ok": False, "error": f"invalid_{kind}", "errors": errors}
        self.validated.append(sent)
        return {}

    def _files_getUploadURLExternal(self, _):
        return {"upload_url": f"{self.url}/upload", "file_id": "F0UP"}

    def _files_completeUploadExternal(self, arguments):
        return (
            {"files": [{"id": "F0UP"}]}
            if arguments["channel_id"].startswith("D")
            else "invalid_channel"
        )

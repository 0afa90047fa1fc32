"""A local model service that speaks the Messages API and Chat Completions, from a script."""

import itertools
import json
import re
import threading
import time
from collections import deque
from dataclasses import dataclass, replace

from tests.support.http import Loopback
from tests.support.model_rules import (
    Rejected,
    blocks_of,
    check_chat,
    check_messages,
    search_results,
    signature,
)

_FINISH = {
    "tool_use": "tool_calls",
    "end_turn": "stop",
    "stop_sequence": "stop",
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
    "refusal": "content_filter",
}


@dataclass(frozen=True)
class Step:
    text: str = ""
    calls: tuple = ()
    stop: str | None = "end_turn"
    cites: tuple = ()
    status: int = 200
    body: object = None  # Sent as it is, in place of a reply.
    retry_after: int | None = None
    delay: float = 0
    until: threading.Event | None = None
    drips: str | None = None  # "headers" or "body": the part that comes a byte at a time, for ever.
    usage: dict | None = None

    def __add__(self, other):
        return replace(self, calls=self.calls + other.calls)

    def but(self, **changes):
        return replace(self, **changes)


def call(name, /, **arguments):
    return Step(calls=((name, arguments),), stop="tool_use")


def say(text, *cites):
    return Step(text=text, cites=cites)


def verdict(verdict, reason="", quote=""):
    return call("verdict", verdict=verdict, reason=reason, quote=quote)


def fail(status, retry_after=None, *, kind="api_error", message="scripted"):
    body = {"type": "error", "error": {"type": kind, "message": message}}
    return Step(status=status, body=body, retry_after=retry_after)


def _invalid(why):
    return fail(400, kind="invalid_request_error", message=str(why)).body


def is_a_reading(request):
    names = [tool.get("function", tool)["name"] for tool in request.get("tools", [])]
    return names == ["verdict"]


def _cached_prefix(request):
    blocks = blocks_of(request["messages"][0])
    marked = [place for place, block in enumerate(blocks) if "cache_control" in block]
    if not marked:
        return None
    texts = [
        blocks_of(block)[0]["text"] if "content" in block else block["text"]
        for block in blocks[: marked[-1] + 1]
    ]
    return signature(request, hash(tuple(texts)))  # Far quicker than signing it all, under load.


def _citation(request, source, title):
    """The real service may leave the title out of a citation, but never the index."""
    given = [(block["source"], block["title"]) for block in search_results(request)]
    citation = {"type": "search_result_location", "source": source, "cited_text": ""}
    if (source, title) in given:
        return citation | {"title": None, "search_result_index": given.index((source, title))}
    return citation | {"title": title, "search_result_index": 0}


class LocalModel:
    def __init__(self, keep=True):
        self.requests = []
        self.readings = []  # Requests for a second reading, which have a script of their own.
        self.rejected = []
        self.extra_rule = lambda request: None  # What one kind of model refuses besides.
        self.hung_up = threading.Event()  # Set when a caller gives up on a drip.
        self.brain = lambda request: say("Noted.")  # Used when the script has run out.
        self.reader = lambda request: say("I give no verdict.")  # Likewise.
        self.cache_writes = 0  # Of a handbook. An entry exists once its first reply has begun.
        self._cached = set()
        self._keep = keep
        self._script = deque()
        self._verdicts = deque()
        self._ids = itertools.count(1)
        self._http = Loopback(self._respond)
        self.url, self.close = self._http.url, self._http.close

    def will(self, *steps):
        self._script.extend(steps)

    def will_find(self, *verdicts):
        self._verdicts.extend(verdicts)

    @property
    def heard(self):
        """Everything that was sent to it in messages, as one text."""
        return json.dumps([request["messages"] for request in self.requests], ensure_ascii=False)

    @property
    def asked(self):
        """The last request's question, with its context and without any `search_result` block."""
        users = [message for message in self.requests[-1]["messages"] if message["role"] == "user"]
        blocks = [block for message in users for block in blocks_of(message)]
        return [block["text"] for block in blocks if "<context>" in block.get("text", "")][-1]

    @property
    def results(self):
        """The tool results in the last request, as (text, is an error)."""
        found = []
        for message in self.requests[-1]["messages"]:
            if message["role"] == "tool":
                found.append((message["content"], message["content"].startswith('{"error"')))
            elif message["role"] == "user" and isinstance(message["content"], list):
                results = [b for b in message["content"] if b["type"] == "tool_result"]
                found += [(str(b["content"]), b.get("is_error", False)) for b in results]
        return found

    def _respond(self, http, body):
        request = json.loads(body)
        is_chat = http.path.endswith("/chat/completions")
        if self._keep:
            (self.readings if is_a_reading(request) else self.requests).append(request)
        try:
            (check_chat if is_chat else check_messages)(request)
        except Rejected as why:
            self.rejected.append(str(why))
            return 400, _invalid(why), {}
        try:
            self.extra_rule(request)
        except Rejected as why:
            return 400, _invalid(why), {}
        if is_a_reading(request):
            step = self._verdicts.popleft() if self._verdicts else self.reader(request)
        else:
            step = self._script.popleft() if self._script else self.brain(request)
        if step.drips:
            return self._drip(http, step.drips)
        prefix = _cached_prefix(request)
        if prefix and prefix not in self._cached and step.body is None:
            self.cache_writes += 1
        time.sleep(step.delay)
        if step.until:
            step.until.wait(30)
        if step.body is not None:
            return (
                step.status,
                step.body,
                {"retry-after": str(step.retry_after)} if step.retry_after else {},
            )
        self._cached.add(prefix)
        return 200, self._completion(step) if is_chat else self._message(step, request), {}

    def _drip(self, http, part):
        rest = "X-Padding: " if part == "headers" else "Content-Length: 100000\r\n\r\n"
        try:
            http.connection.sendall(f"HTTP/1.1 200 OK\r\n{rest}".encode())
            for _ in range(1000):
                http.connection.sendall(b" ")
                time.sleep(0.02)
        except OSError:
            self.hung_up.set()

    def _message(self, step, request):
        content = [
            {
                "type": "thinking",
                "thinking": "Hm.",
                "signature": signature(request, request["messages"]),
            }
        ]
        if step.text:
            citations = [_citation(request, *section) for section in step.cites]
            # With «marks», only what is between them is cited.
            pieces = re.split("[«»]", step.text) if "«" in step.text else ["", step.text]
            for place, text in enumerate(pieces):
                cited = {"citations": citations} if citations and place % 2 else {}
                content += [{"type": "text", "text": text} | cited] if text else []
        content += [
            {
                "type": "tool_use",
                "id": f"toolu_local{next(self._ids)}",
                "name": name,
                "input": arguments,
            }
            for name, arguments in step.calls
        ]
        usage = {"input_tokens": 100, "cache_read_input_tokens": 2000, "output_tokens": 40}
        message = {"id": "msg", "type": "message", "role": "assistant", "model": request["model"]}
        return message | {
            "content": content,
            "stop_reason": step.stop,
            "usage": step.usage or usage,
        }

    def _completion(self, step):
        message = {"role": "assistant", "content": step.text or None}
        if step.calls:
            message["tool_calls"] = [
                {
                    "id": f"call_{next(self._ids)}",
                    "type": "function",
                    "function": {
                        "name": name,
                        "arguments": args if isinstance(args, str) else json.dumps(args),
                    },
                }
                for name, args in step.calls
            ]
        choice = {
            "index": 0,
            "message": message,
            "finish_reason": _FINISH.get(step.stop, step.stop),
        }
        usage = {
            "prompt_tokens": 2100,
            "completion_tokens": 40,
            "prompt_tokens_details": {"cached_tokens": 2000},
        }
        return {"id": "chat", "object": "chat.completion", "choices": [choice], "usage": usage}


def looks_up_then_answers(delay=0):
    """A brain for load: it asks for the balance unless it has it, and then answers."""

    def brain(request):
        last = request["messages"][-1]
        has_results = last["role"] == "tool" or blocks_of(last)[0]["type"] == "tool_result"
        step = say("Here is your balance.") if has_results else call("get_leave_balance")
        return step.but(delay=delay)

    return brain

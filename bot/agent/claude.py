"""Claude, through the Messages API."""

import ssl
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any
from weakref import WeakKeyDictionary

import anthropic
import httpx2

from bot.agent import claude_requests, errors, references, transport
from bot.agent.cache_gate import CacheGate
from bot.agent.errors import ModelError
from bot.agent.model import Call, Claim, Conversation, Reply, Stop, Usage
from bot.settings import Settings
from data.handbook.excerpts import Excerpt
from data.handbook.search import Passage
from data.language.words import storable

# A client looks over all its connections at each request, so a burst is spread over several.
CLIENTS = 8

_STOPS: dict[object, Stop] = {
    "tool_use": "calls",
    "end_turn": "answer",
    "stop_sequence": "answer",
    "pause_turn": "paused",
    "schema_enforcement_failed": "malformed",
    "max_tokens": "cut_off",
    "model_context_window_exceeded": "cut_off",
    "refusal": "refused",
}


class Claude:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._key = settings.secret("ANTHROPIC_API_KEY")
        self._gates: WeakKeyDictionary[Excerpt, CacheGate] = WeakKeyDictionary()
        certificates = ssl.create_default_context()  # Slow to load, so the clients share them.
        self._clients = [
            anthropic.Anthropic(
                api_key=self._key,
                base_url=settings.anthropic_base_url,
                max_retries=0,  # The SDK's own retries would ignore the deadline.
                http_client=anthropic.DefaultHttpxClient(
                    verify=certificates, event_hooks=transport.HOOKS
                ),
            )
            for _ in range(CLIENTS)
        ]

    def reply(self, conversation: Conversation, seconds: float) -> Reply:
        try:
            with transport.within(seconds), self._turn_at_the_cache(conversation, seconds):
                message = self._send(conversation, seconds)
            reply = _reply(message, conversation.passages())
        except anthropic.APIStatusError as error:
            raise errors.from_response(error.response, key=self._key) from None
        except anthropic.APITimeoutError:
            raise ModelError("timeout") from None
        except anthropic.APIError:
            raise ModelError("connection") from None
        except (ValueError, LookupError, TypeError, AttributeError):
            raise ModelError("bad_reply") from None
        return reply if self._settings.hrbot_citations else references.read(reply, conversation)

    def _turn_at_the_cache(
        self, conversation: Conversation, seconds: float
    ) -> AbstractContextManager[None]:
        handbook = conversation.handbook
        if not handbook.is_whole:
            return nullcontext()
        gate = self._gates.setdefault(handbook, CacheGate(handbook.tokens))
        return gate.turn(patience=seconds / 3)

    def _send(self, conversation: Conversation, seconds: float) -> Any:
        """Raw JSON both ways. `messages.create` would walk and copy the whole handbook for each
        call, and a reply that was parsed and dumped would gain fields that the API refuses."""
        # One answer keeps to one client, so that its later calls find a connection open.
        client = self._clients[hash((id(conversation),)) % CLIENTS]
        body = claude_requests.body(conversation, self._settings)
        response = client.post(
            "/v1/messages",
            content=body,
            cast_to=httpx2.Response,
            options={"timeout": seconds, "headers": {"Content-Length": str(sum(map(len, body)))}},
        )
        return response.json()


def _reply(message: dict[str, Any], given: Sequence[Passage]) -> Reply:
    blocks = message["content"]
    texts = [block for block in blocks if block["type"] == "text"]
    uses = [block for block in blocks if block["type"] == "tool_use"]
    claims = [
        Claim(block["text"], [_section(citation, given) for citation in block["citations"]])
        for block in texts
        if block.get("citations")
    ]
    return Reply(
        stop=_STOPS.get(message.get("stop_reason"), "unknown"),
        text=storable("".join(block["text"] for block in texts)),
        calls=[Call(use["id"], str(use["name"]), use.get("input")) for use in uses],
        claims=claims,
        usage=_usage(message.get("usage") or {}),
        # The API can send a blank text block, and refuses to take one back.
        raw=[block for block in blocks if block["type"] != "text" or block["text"].strip()],
    )


def _section(citation: dict[str, Any], given: Sequence[Passage]) -> tuple[str, str]:
    """A citation's title may be null. Its index counts over the whole request."""
    source, title = str(citation.get("source")), citation.get("title")
    index = citation.get("search_result_index")
    if title is None and isinstance(index, int) and 0 <= index < len(given):
        title = given[index].title
    return source, str(title)


def _usage(used: dict[str, Any]) -> Usage:
    read = int(used.get("cache_read_input_tokens") or 0)
    written = int(used.get("cache_creation_input_tokens") or 0)
    by_lifetime = used.get("cache_creation") or {}
    return Usage(
        input=int(used.get("input_tokens") or 0) + read + written,
        cache_read=read,
        cache_written=written,
        cache_written_for_an_hour=int(by_lifetime.get("ephemeral_1h_input_tokens") or 0),
        output=int(used.get("output_tokens") or 0),
    )

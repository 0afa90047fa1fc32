"""Claude, through the Messages API."""

import ssl
from typing import Any

import anthropic

from bot.agent import errors, transport
from bot.agent.errors import ModelError
from bot.agent.model import Call, Conversation, Reply, Stop, Usage
from bot.agent.strict import strict_names
from bot.settings import Settings
from data.language.words import storable
from tools.registry import Result, Tool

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
        certificates = ssl.create_default_context()  # Slow to load, so the clients share them.
        self._clients = [
            anthropic.Anthropic(
                api_key=self._key,
                base_url=settings.anthropic_base_url,
                max_retries=0,  # The SDK's own retries would ignore the deadline.
                http_client=anthropic.DefaultHttpxClient(
                    verify=certificates, event_hooks=transport.HOOKS
                ),
            ).messages.with_raw_response
            for _ in range(CLIENTS)
        ]

    def reply(self, conversation: Conversation, seconds: float) -> Reply:
        # One answer keeps to one client, so that its later calls find a connection open.
        client = self._clients[hash((id(conversation),)) % CLIENTS]
        try:
            # The raw JSON goes back as it came. A parsed and dumped copy would gain fields.
            with transport.within(seconds):
                response = client.create(**self.request(conversation), timeout=seconds)
            return _reply(response.http_response.json())
        except anthropic.APIStatusError as error:
            raise errors.from_response(error.response, key=self._key) from None
        except anthropic.APITimeoutError:
            raise ModelError("timeout") from None
        except anthropic.APIError:
            raise ModelError("connection") from None
        except (ValueError, LookupError, TypeError, AttributeError):
            raise ModelError("bad_reply") from None

    def request(self, conversation: Conversation) -> dict[str, Any]:
        strict = strict_names(conversation.tools) if self._settings.hrbot_strict_tools else set()
        steps = [
            {"role": "assistant", "content": _written(step) if step.raw is None else step.raw}
            if isinstance(step, Reply)
            else {"role": "user", "content": [self._result(*pair) for pair in step.pairs]}
            for step in conversation.steps
        ]
        request = {
            "model": self._settings.hrbot_model,
            "max_tokens": self._settings.hrbot_max_tokens,
            "system": [
                {
                    "type": "text",
                    "text": conversation.system,
                    "cache_control": {"type": "ephemeral"},
                }
            ],
            "tools": [_tool(tool, is_strict=tool.name in strict) for tool in conversation.tools],
            "messages": conversation.opening() + [step for step in steps if step["content"]],
        }
        if self._settings.hrbot_effort:
            request["output_config"] = {"effort": self._settings.hrbot_effort}
        return request

    def _result(self, call: Call, result: Result) -> dict[str, Any]:
        block: dict[str, Any] = {
            "type": "tool_result",
            "tool_use_id": call.id,
            "content": result.text,
        }
        if result.is_error:
            block["is_error"] = True
        elif result.passages and self._settings.hrbot_citations:
            block["content"] = [
                {
                    "type": "search_result",
                    "source": passage.citation,
                    "title": passage.title,
                    "content": [{"type": "text", "text": passage.text}],
                    "citations": {"enabled": True},
                }
                for passage in result.passages
            ]
        return block


def _tool(tool: Tool, *, is_strict: bool) -> dict[str, Any]:
    declared = {"name": tool.name, "description": tool.description, "input_schema": tool.schema}
    return declared | {"strict": True} if is_strict else declared


def _written(reply: Reply) -> list[dict[str, Any]]:
    """Calls that did not come from the model, as in `hrbot doctor`'s check."""
    return [
        {"type": "tool_use", "id": c.id, "name": c.name, "input": c.arguments} for c in reply.calls
    ]


def _reply(message: dict[str, Any]) -> Reply:
    blocks = message["content"]
    texts = [block for block in blocks if block["type"] == "text"]
    uses = [block for block in blocks if block["type"] == "tool_use"]
    citations = [citation for block in texts for citation in block.get("citations") or ()]
    return Reply(
        stop=_STOPS.get(message.get("stop_reason"), "unknown"),
        text=storable("".join(block["text"] for block in texts)),
        calls=[Call(use["id"], str(use["name"]), use.get("input")) for use in uses],
        cited=[(citation.get("source"), citation.get("title")) for citation in citations],
        usage=_usage(message.get("usage") or {}),
        # The API can send a blank text block, and refuses to take one back.
        raw=[block for block in blocks if block["type"] != "text" or block["text"].strip()],
    )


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

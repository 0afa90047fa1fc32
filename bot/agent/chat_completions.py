"""Any model behind Chat Completions function calling, as vLLM, Ollama and llama.cpp serve it."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import openai

from bot.agent import errors, references, transport
from bot.agent.errors import ModelError
from bot.agent.model import Call, Conversation, Reply, Results, Stop, Usage
from bot.agent.strict import strict_names
from bot.settings import Settings
from data.handbook.excerpts import MOST_EDITIONS, Excerpt
from data.language.words import SetupError, storable
from tools.registry import Tool

_STOPS: dict[object, Stop] = {
    "tool_calls": "calls",
    "stop": "answer",
    "length": "cut_off",
    "content_filter": "refused",
}
_THINKING = re.compile(r"\A\s*<think>.*?(</think>|\Z)", re.DOTALL)
_OLD_LIMIT, _NEW_LIMIT = "max_tokens", "max_completion_tokens"
_OPENAI = "https://api.openai.com/v1"


class ChatCompletions:
    def __init__(self, settings: Settings) -> None:
        if not settings.openai_base_url and not settings.openai_api_key:
            raise SetupError("HRBOT_PROVIDER=openai needs OPENAI_BASE_URL, OPENAI_API_KEY or both.")
        self._settings = settings
        url = settings.openai_base_url or _OPENAI
        self._key = settings.secret("OPENAI_API_KEY") if settings.openai_api_key else ""
        client = openai.OpenAI(
            api_key=self._key or "none",
            base_url=url,
            max_retries=0,
            http_client=openai.DefaultHttpxClient(event_hooks=transport.HOOKS),
        )
        self._create = client.chat.completions.with_raw_response.create
        # OpenAI has renamed the output limit. Some servers silently ignore the new name, and
        # those that need it say so.
        self._limit_name = _NEW_LIMIT if url.startswith(_OPENAI) else _OLD_LIMIT

    def reply(self, conversation: Conversation, seconds: float) -> Reply:
        request = self.request(conversation)
        with transport.within(seconds):
            try:
                return self._send(request, conversation, seconds)
            except ModelError as error:
                if not (_OLD_LIMIT in request and _asks_for_the_new_limit(error)):
                    raise
            self._limit_name = _NEW_LIMIT
            return self._send(self.request(conversation), conversation, seconds)

    def _send(self, request: dict[str, Any], conversation: Conversation, seconds: float) -> Reply:
        try:
            response = self._create(**request, timeout=seconds)
            reply = _reply(response.http_response.json(), len(conversation.steps))
            return references.read(reply, conversation)
        except openai.APIStatusError as error:
            raise errors.from_response(error.response, key=self._key) from None
        except openai.APITimeoutError:
            raise ModelError("timeout") from None
        except openai.APIError:
            raise ModelError("connection") from None
        except (ValueError, LookupError, TypeError, AttributeError):
            raise ModelError("bad_reply") from None

    def request(self, conversation: Conversation) -> dict[str, Any]:
        strict = strict_names(conversation.tools) if self._settings.hrbot_strict_tools else set()
        request = {
            "model": self._settings.hrbot_model,
            self._limit_name: self._settings.hrbot_max_tokens,
            "tools": [
                {"type": "function", "function": _function(tool, is_strict=tool.name in strict)}
                for tool in conversation.tools
            ],
            "messages": _messages(conversation),
        }
        # With none set, none is sent: not every server takes one.
        if effort := self._settings.hrbot_effort:
            may_lower = conversation.is_a_reading and effort not in ("none", "minimal")
            request["reasoning_effort"] = "low" if may_lower else effort
        return request


def _messages(conversation: Conversation) -> list[dict[str, Any]]:
    messages = conversation.opening()
    handbook = conversation.handbook
    if handbook.is_whole:
        # Servers cache a prefix, so what is the same for everyone comes first.
        messages[0]["content"] = f"{_whole_handbook(handbook)}\n\n{messages[0]['content']}"
    elif handbook.passages:
        passages = references.as_handbook(handbook.passages)
        messages[-1]["content"] = f"{passages}\n\n{messages[-1]['content']}"
    for step in conversation.steps:
        if isinstance(step, Reply):
            messages.append(step.raw or _written(step))
        else:
            messages += _results(step, conversation)
    return [{"role": "system", "content": conversation.system}, *messages]


@lru_cache(maxsize=MOST_EDITIONS)
def _whole_handbook(handbook: Excerpt) -> str:
    return references.as_handbook(handbook.passages)


def _results(step: Results, conversation: Conversation) -> Iterator[dict[str, Any]]:
    for call, result in step.pairs:
        if result.is_error:
            text = json.dumps({"error": result.text}, ensure_ascii=False)
        elif result.passages:
            text = references.numbered(result.passages, conversation.number_of(result))
        else:
            text = result.text
        yield {"role": "tool", "tool_call_id": call.id, "content": text}
    if step.correction:
        yield {"role": "user", "content": step.correction}


def _asks_for_the_new_limit(error: ModelError) -> bool:
    # A server may also name both when the limit is merely too large.
    is_about_the_name = re.search("unsupported|not supported|instead", error.reason, re.IGNORECASE)
    return error.kind == "http_400" and _NEW_LIMIT in error.reason and bool(is_about_the_name)


def _function(tool: Tool, *, is_strict: bool) -> dict[str, Any]:
    function = {"name": tool.name, "description": tool.description, "parameters": tool.schema}
    if not is_strict:
        return function
    # Strict mode here wants every argument listed as required, and the optional ones nullable.
    properties = {
        name: spec if name in tool.schema["required"] else {"anyOf": [spec, {"type": "null"}]}
        for name, spec in tool.schema["properties"].items()
    }
    parameters = tool.schema | {"properties": properties, "required": list(properties)}
    return function | {"parameters": parameters, "strict": True}


def _written(reply: Reply) -> dict[str, Any]:
    """Calls that code made in the model's name."""
    calls = [
        {
            "id": c.id,
            "type": "function",
            "function": {"name": c.name, "arguments": json.dumps(c.arguments)},
        }
        for c in reply.calls
    ]
    return {"role": "assistant", "content": None, "tool_calls": calls}


def _reply(completion: dict[str, Any], step: int) -> Reply:
    choice = completion["choices"][0]
    message = choice["message"]
    calls, echoed = _calls(message.get("tool_calls") or (), step)
    stop = _STOPS.get(choice.get("finish_reason"), "unknown")
    if message.get("refusal"):
        stop = "refused"
    elif calls and stop == "answer":
        stop = "calls"  # Some servers say "stop" with their calls.
    content = message.get("content")
    raw = {"role": "assistant", "content": content}
    raw |= {k: v for k, v in message.items() if k.startswith("reasoning") and v}
    if echoed:  # An empty list is refused.
        raw["tool_calls"] = echoed
    return Reply(
        stop=stop,
        text=storable(_THINKING.sub("", content or "")),
        calls=calls,
        usage=_usage(completion.get("usage") or {}),
        raw=raw,
    )


def _calls(
    tool_calls: Sequence[dict[str, Any]], step: int
) -> tuple[list[Call], list[dict[str, Any]]]:
    """The calls, and a form of them that the server will take back."""
    calls: list[Call] = []
    echoed = []
    for number, sent in enumerate(tool_calls):
        call_id = sent.get("id")
        if not call_id or any(call_id == call.id for call in calls):
            call_id = f"call_{step}_{number}"
        function = sent["function"]
        written = function.get("arguments") or "{}"
        if not isinstance(written, str):
            written = json.dumps(written)
        try:
            arguments = json.loads(written)
        except (ValueError, RecursionError):
            arguments = None
        calls.append(Call(call_id, str(function["name"]), arguments))
        # Servers parse the history's arguments for their chat template, and refuse broken ones.
        safe = function | {"arguments": written if isinstance(arguments, dict) else "{}"}
        echoed.append(sent | {"id": call_id, "type": "function", "function": safe})
    return calls, echoed


def _usage(used: dict[str, Any]) -> Usage:
    details = used.get("prompt_tokens_details") or {}
    return Usage(
        input=int(used.get("prompt_tokens") or 0),
        cache_read=int(details.get("cached_tokens") or 0),
        output=int(used.get("completion_tokens") or 0),
    )

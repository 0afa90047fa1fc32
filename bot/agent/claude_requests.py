"""A conversation as a request to the Messages API."""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from bot.agent import references
from bot.agent.model import Conversation, Reply, Results
from bot.agent.strict import strict_names
from bot.settings import Settings
from data.handbook.excerpts import MOST_EDITIONS, Excerpt
from data.handbook.search import Passage
from tools.registry import Tool

Block = dict[str, Any]

_BRIEFLY = {"type": "ephemeral"}
_FOR_AN_HOUR = {"type": "ephemeral", "ttl": "1h"}  # A small company's questions are far apart.


def body(conversation: Conversation, settings: Settings) -> list[bytes]:
    """The request's JSON, in pieces. A whole handbook is one piece, which all requests share."""
    messages = _messages(conversation, citations=settings.hrbot_citations)
    opening = _opening(conversation, settings)
    if not conversation.handbook.is_whole:
        return [opening + _json(messages) + b"}"]
    # The cache is a prefix, so the handbook opens the first message.
    messages[0] = {"role": "user", "content": [_text(messages[0]["content"])]}
    start = b'[{"role":"user","content":['
    return [
        opening + start,
        _whole_handbook(conversation.handbook, settings.hrbot_citations),
        b"," + _json(messages).removeprefix(start) + b"}",
    ]


@lru_cache(maxsize=MOST_EDITIONS)
def _whole_handbook(handbook: Excerpt, citations: bool) -> bytes:
    blocks = _passages(handbook.passages, citations=citations)
    blocks[-1]["cache_control"] = _FOR_AN_HOUR
    return b",".join(map(_json, blocks))


def _opening(conversation: Conversation, settings: Settings) -> bytes:
    """All that comes before the messages."""
    # A longer lifetime may not follow a shorter one.
    lifetime = _FOR_AN_HOUR if conversation.handbook.is_whole else _BRIEFLY
    fields: dict[str, Any] = {
        "model": settings.hrbot_model,
        "max_tokens": settings.hrbot_max_tokens,
        "system": [_text(conversation.system) | {"cache_control": lifetime}],
    }
    if effort := "low" if conversation.is_a_reading else settings.hrbot_effort:
        fields["output_config"] = {"effort": effort}
    tools = _tools(tuple(conversation.tools), settings.hrbot_strict_tools)
    return _json(fields).removesuffix(b"}") + b',"tools":' + tools + b',"messages":'


@lru_cache(maxsize=8)
def _tools(tools: tuple[Tool, ...], may_be_strict: bool) -> bytes:
    strict = strict_names(tools) if may_be_strict else set()
    return _json([_tool(tool, is_strict=tool.name in strict) for tool in tools])


def _tool(tool: Tool, *, is_strict: bool) -> Block:
    declared = {"name": tool.name, "description": tool.description, "input_schema": tool.schema}
    return declared | {"strict": True} if is_strict else declared


def _messages(conversation: Conversation, *, citations: bool) -> list[dict[str, Any]]:
    messages = conversation.opening()
    handbook = conversation.handbook
    if handbook.passages and not handbook.is_whole:
        blocks = _passages(handbook.passages, citations=citations)
        messages[-1]["content"] = [*blocks, _text(messages[-1]["content"])]
    for step in conversation.steps:
        if isinstance(step, Results):
            results = _results(step, conversation, citations=citations)
            messages.append({"role": "user", "content": results})
        elif said := _said(step):
            messages.append({"role": "assistant", "content": said})
    return messages


def _said(reply: Reply) -> list[Block]:
    if reply.raw is not None:
        return list(reply.raw)
    # Calls that code made in the model's name.
    return [
        {"type": "tool_use", "id": call.id, "name": call.name, "input": call.arguments}
        for call in reply.calls
    ]


def _results(step: Results, conversation: Conversation, *, citations: bool) -> list[Block]:
    blocks = []
    for call, result in step.pairs:
        block: Block = {"type": "tool_result", "tool_use_id": call.id, "content": result.text}
        if result.is_error:
            block["is_error"] = True
        elif result.passages and citations:
            block["content"] = _passages(result.passages, citations=True)
        elif result.passages:
            block["content"] = references.numbered(result.passages, conversation.number_of(result))
        blocks.append(block)
    if step.correction:
        blocks.append(_text(step.correction))
    return blocks


def _passages(passages: Sequence[Passage], *, citations: bool) -> list[Block]:
    if not citations:
        return [_text(references.as_handbook(passages))]
    return [
        {
            "type": "search_result",
            "source": passage.citation,
            "title": passage.title,
            "content": [_text(passage.text)],
            "citations": {"enabled": True},
        }
        for passage in passages
    ]


def _text(text: str) -> Block:
    return {"type": "text", "text": text}


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()

"""What the Messages API and Chat Completions answer with a 400."""

import hashlib
import json


class Rejected(Exception):
    pass


def require(condition, why):
    if not condition:
        raise Rejected(why)


_REQUEST = {"model", "max_tokens", "system", "tools", "messages", "metadata", "output_config"}
_LIMITS = {"max_tokens", "max_completion_tokens"}
_BLOCKS = {
    "text": {"text", "citations", "cache_control"},
    "thinking": {"thinking", "signature"},
    "redacted_thinking": {"data"},
    "tool_use": {"id", "name", "input", "caller"},
    "tool_result": {"tool_use_id", "content", "is_error", "cache_control"},
    "search_result": {"source", "title", "content", "citations", "cache_control"},
}
_SCHEMA = {
    "type",
    "properties",
    "required",
    "additionalProperties",
    "description",
    "enum",
    "format",
    "items",
    "anyOf",
}


def signature(request, messages):
    """Thinking is bound to the system prompt, the tools and every earlier message."""
    prefix = json.dumps([request.get("system"), request.get("tools"), messages], sort_keys=True)
    return hashlib.sha256(prefix.encode()).hexdigest()


def blocks_of(message):
    content = message["content"]
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def cache_markers(request):
    blocks = [block for message in request["messages"] for block in blocks_of(message)]
    in_order = [*request.get("tools", []), *request.get("system", []), *blocks]
    return [block for block in in_order if "cache_control" in block]


def search_results(request):
    """In the order that a citation's index counts them."""
    found = []
    for message in request["messages"]:
        for block in blocks_of(message):
            is_nested = block["type"] == "tool_result" and isinstance(block["content"], list)
            inside = block["content"] if is_nested else [block]
            found += [each for each in inside if each["type"] == "search_result"]
    return found


def check_messages(request):
    require(set(request) <= _REQUEST, f"unknown fields: {set(request) - _REQUEST}")
    effort = request.get("output_config", {}).get("effort", "medium")
    require(effort in ("low", "medium", "high", "xhigh", "max"), "output_config.effort: unknown")
    lifetimes = [block["cache_control"].get("ttl", "5m") for block in cache_markers(request)]
    require(len(lifetimes) <= 4, "too many cache markers")
    require(lifetimes == sorted(lifetimes), "a 1h cache marker must not follow a 5m one")
    _check_tools(
        [(t["name"], t["input_schema"], t.get("strict")) for t in request.get("tools", [])]
    )
    messages, open_calls, citations = request["messages"], [], set()
    require(messages and messages[0]["role"] == "user", "must start with the user")
    for i, message in enumerate(messages):
        blocks = blocks_of(message)
        require(blocks, "empty message")
        for block in blocks:
            _check_block(block, citations)
        results = [b["tool_use_id"] for b in blocks if b["type"] == "tool_result"]
        require(sorted(results) == sorted(open_calls), "each call needs exactly one result, next")
        require(
            all(b["type"] == "tool_result" for b in blocks[: len(results)]), "results come first"
        )
        open_calls = [b["id"] for b in blocks if b["type"] == "tool_use"]
        if any(call.startswith("toolu_local") for call in open_calls):
            signed = {
                "type": "thinking",
                "thinking": "Hm.",
                "signature": signature(request, messages[:i]),
            }
            require(blocks[0] == signed, "thinking was edited or dropped, or its prefix changed")
    require(not open_calls, "a call has no result")
    require(len(citations) <= 1, "citations must be on for all results or none")
    last = messages[-1]
    was_paused = blocks_of(last)[0]["type"] == "thinking"
    require(last["role"] == "user" or was_paused, "must not end with the assistant")


def _check_block(block, citations):
    require(block.get("type") in _BLOCKS, "unknown block")
    require(set(block) - {"type"} <= _BLOCKS[block["type"]], f"unknown field in {block['type']}")
    if block["type"] == "text":
        require(block["text"].strip(), "blank text")
    if block["type"] == "search_result":
        citations.add(block.get("citations", {}).get("enabled", False))
    if block["type"] in ("tool_result", "search_result"):
        require(block.get("content") or not block.get("is_error"), "empty error result")
        inner = block["content"] if isinstance(block.get("content"), list) else []
        kinds = {each["type"] for each in inner}
        require("search_result" not in kinds or len(kinds) == 1, "mixed search results")
        for each in inner:
            _check_block(each, citations)


def _check_tools(tools):
    require(len({name for name, _, _ in tools}) == len(tools), "duplicate tool names")
    strict = [schema for _, schema, is_strict in tools if is_strict]
    specs = [
        (name in s["required"], spec) for s in strict for name, spec in s["properties"].items()
    ]
    require(len(strict) <= 20, "too many strict tools")
    require(sum(not required for required, _ in specs) <= 24, "too many optional parameters")
    require(sum("anyOf" in spec for _, spec in specs) <= 16, "too many unions")
    for schema in (*strict, *(spec for _, spec in specs)):
        require(set(schema) <= _SCHEMA, f"not allowed in a strict schema: {set(schema) - _SCHEMA}")
        require(
            schema.get("type") != "object" or schema.get("additionalProperties") is False,
            "open object",
        )


def check_reasoning_model(request):
    """What OpenAI's current models ask on top, behind a gateway too."""
    require(
        "max_tokens" not in request,
        "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
    )
    require(
        request.get("reasoning_effort") == "none" or not request.get("tools"),
        "Function tools need reasoning_effort to be 'none' with this model.",
    )


def check_chat(request):
    known = {"model", "tools", "messages", "reasoning_effort", *_LIMITS}
    require(set(request) <= known, "unknown fields")
    functions = [tool["function"] for tool in request.get("tools", [])]
    _check_tools([(f["name"], f["parameters"], f.get("strict")) for f in functions])
    for schema in (f["parameters"] for f in functions if f.get("strict")):
        require(set(schema["required"]) == set(schema["properties"]), "strict needs all required")
    open_calls = []
    for message in request["messages"]:
        if message["role"] == "tool":
            require(message["tool_call_id"] in open_calls, "a result without its call")
            require(isinstance(message["content"], str) and message["content"], "empty result")
            open_calls.remove(message["tool_call_id"])
            continue
        require(not open_calls, "a call without its result")
        require(message.get("tool_calls") != [], "an empty list of calls")
        calls = message.get("tool_calls", [])
        require(message.get("content") or calls, "empty message")
        open_calls = [call["id"] for call in calls]
        for call in calls:
            try:
                json.loads(call["function"]["arguments"])
            except (ValueError, TypeError):
                raise Rejected("arguments in the history are not JSON") from None
    require(not open_calls and request["messages"][-1]["role"] != "assistant", "bad ending")

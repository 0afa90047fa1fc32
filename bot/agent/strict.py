"""Which tools are sent as strict, when HRBOT_STRICT_TOOLS is on."""

from collections.abc import Sequence

from tools.registry import Tool

# The published limits for one request. An optional argument counts as a union in Chat Completions,
# where it has to be nullable, so the limit on unions (16) applies before that on optionals (24).
MOST_TOOLS = 20
MOST_OPTIONAL = 16


def strict_names(tools: Sequence[Tool]) -> set[str]:
    """As many as the limits allow, starting with those that draft. The registry checks the
    arguments of the others all the same."""
    chosen: set[str] = set()
    room = MOST_OPTIONAL
    for tool in sorted(tools, key=lambda tool: not tool.drafts):
        optional = len(tool.schema["properties"]) - len(tool.schema["required"])
        if len(chosen) < MOST_TOOLS and optional <= room:
            chosen.add(tool.name)
            room -= optional
    return chosen

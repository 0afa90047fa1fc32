"""Citations for a service that has none: passages go out numbered, and [3] comes back."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.agent.model import Conversation, Reply
from data.handbook.search import Passage

_ONE = r"(?:\^|passage |source |段落)?\d{1,4}"
_REFERENCE = re.compile(
    rf" ?[\[【［]({_ONE}(?: ?[,，、;–-] ?{_ONE})*)[\]】］](?!\()", re.IGNORECASE
)


def numbered(passages: Sequence[Passage], first: int = 1) -> str:
    return "\n\n".join(
        f"[{number}] {passage.title} ({passage.citation})\n{passage.text}"
        for number, passage in enumerate(passages, first)
    )


def as_handbook(passages: Sequence[Passage]) -> str:
    return f"<handbook>\n{numbered(passages)}\n</handbook>"


def read(reply: Reply, conversation: Conversation) -> Reply:
    """Move the references out of the text. One to a passage that was not given is dropped."""
    given = dict(enumerate(conversation.passages(), 1))
    numbers = [
        int(number)
        for reference in _REFERENCE.findall(reply.text)
        for number in re.findall(r"\d+", reference)
    ]
    cited = [given[number].section for number in numbers if number in given]
    return replace(reply, text=_REFERENCE.sub("", reply.text), cited=[*reply.cited, *cited])

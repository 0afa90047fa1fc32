"""Citations for a service that has none: passages go out numbered, and [3] comes back."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.agent.model import Claim, Conversation, Reply
from data.handbook.search import Passage

_ONE = r"(?:\^|passage |source |段落)?\d{1,4}"
_REFERENCE = re.compile(
    rf" ?[\[【［]({_ONE}(?: ?[,，、;–-] ?{_ONE})*)[\]】］](?!\()", re.IGNORECASE
)
_SENTENCE_END = re.compile(r"[.!?]\s|[。！？\n]")


def numbered(passages: Sequence[Passage], first: int = 1) -> str:
    return "\n\n".join(
        f"[{number}] {passage.title} ({passage.citation})\n{passage.text}"
        for number, passage in enumerate(passages, first)
    )


def as_handbook(passages: Sequence[Passage]) -> str:
    return f"<handbook>\n{numbered(passages)}\n</handbook>"


def read(reply: Reply, conversation: Conversation) -> Reply:
    """Move the references out of the text. Each is for the sentence before it, and one to a
    passage that was not given is dropped."""
    given = dict(enumerate(conversation.passages(), 1))
    pieces = _REFERENCE.split(reply.text)  # Text, a reference, text, and so on.
    claims = list(reply.claims)
    for before, reference in zip(pieces[::2], pieces[1::2], strict=False):
        numbers = map(int, re.findall(r"\d+", reference))
        sections = [given[number].section for number in numbers if number in given]
        claims.append(Claim(_SENTENCE_END.split(before.rstrip(".!?。！？"))[-1], sections))
    return replace(reply, text="".join(pieces[::2]), claims=claims)

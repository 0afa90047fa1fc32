"""What a reply of the model rests on."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.agent.model import Conversation, Reply
from data.handbook.search import Passage
from tools.registry import Result


@dataclass(frozen=True, kw_only=True)
class Evidence:
    looked_up: Sequence[Result]  # From every tool but the handbook's search.
    searched: Sequence[Passage]
    cited: Sequence[Passage]

    @property
    def is_backed(self) -> bool:
        return bool(self.looked_up or self.cited or self.consulted)

    @property
    def consulted(self) -> list[Passage]:
        """What the model's own searches found on its subject."""
        return [passage for passage in self.searched if passage.is_close]

    def texts(self) -> list[str]:
        passages = [
            f"{each.citation}\n{each.title}\n{each.text}" for each in (*self.searched, *self.cited)
        ]
        return [*(result.text for result in self.looked_up), *passages]

    def counts(self) -> list[int]:
        """The length of each list in the results, as in "you have 2 requests"."""
        objects = [result.data for result in self.looked_up if isinstance(result.data, dict)]
        return [
            len(value) for each in objects for value in each.values() if isinstance(value, list)
        ]


def evidence_for(reply: Reply, conversation: Conversation) -> Evidence:
    results = [result for _, result in conversation.results()]
    order = {section: place for place, section in enumerate(dict.fromkeys(reply.cited))}
    # A citation of something that the model was not given is dropped.
    cited = [passage for passage in conversation.passages() if passage.section in order]
    return Evidence(
        looked_up=[result for result in results if _tells_something(result)],
        searched=[passage for result in results for passage in result.passages or ()],
        cited=sorted(cited, key=lambda passage: order[passage.section]),
    )


def _tells_something(result: Result) -> bool:
    """A refusal, such as "that overlaps your leave", is a fact. A bad call or a crash is not."""
    return result.is_refusal if result.is_error else result.passages is None

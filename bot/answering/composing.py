"""From the model's reply and its tools' results to what is shown."""

from collections.abc import Sequence
from dataclasses import replace

from bot.agent import loop
from bot.agent.model import Reply
from bot.answering.answers import Answer
from bot.answering.question import Question
from bot.answering.toolbox import Toolbox
from data.handbook.search import Passage
from data.language.words import say
from data.support.cases import Case
from tools.requests import MOST_LISTED

MOST_DRAFTS = 5
MOST_SOURCES = 5


def compose(question: Question, done: loop.Run, toolbox: Toolbox) -> Answer:
    empty = Answer(
        language=question.language,
        outcome="failed",
        private=any(toolbox.is_personal(call) for call in toolbox.calls),
        calls=toolbox.calls,
        topics=toolbox.topics,
    )
    reply = done.answer
    if reply is None:
        return empty
    results = [result for _, result in done.results]
    personal = [result for call, result in done.results if toolbox.is_personal(call)]
    figures = [say(line, question.language) for result in personal for line in result.figures]
    drafts = list(dict.fromkeys(result.draft for result in results if result.draft))
    requests = list(dict.fromkeys(leave for result in results for leave in result.requests))
    retrieved = [passage for result in results for passage in result.passages or ()]
    cited = _cited(reply, retrieved)
    search_helped = bool(cited) or any(passage.is_close for passage in retrieved)
    missed = [] if search_helped else _queries(done)
    found_nothing = bool(missed) and not figures
    handed_over = any(isinstance(draft, Case) for draft in drafts)
    return replace(
        empty,
        outcome="unanswered" if found_nothing or handed_over or reply.gave_up else "answered",
        text=reply.text.strip(),
        figures=list(dict.fromkeys(figures)),
        sources=cited or _consulted(reply, retrieved),
        sources_are_cited=bool(cited),
        drafts=drafts[-MOST_DRAFTS:],
        requests=requests[:MOST_LISTED],
        missed_searches=missed,
    )


def _cited(reply: Reply, retrieved: Sequence[Passage]) -> list[Passage]:
    """A citation of something that the model was not given is dropped."""
    known = _by_section(retrieved)
    return [known[section] for section in dict.fromkeys(reply.cited) if section in known]


def _consulted(reply: Reply, retrieved: Sequence[Passage]) -> list[Passage]:
    if reply.gave_up:
        return []
    close = _by_section([passage for passage in retrieved if passage.is_close])
    return list(close.values())[:MOST_SOURCES] or list(_by_section(retrieved).values())[:3]


def _by_section(passages: Sequence[Passage]) -> dict[tuple[str, str], Passage]:
    return {(passage.citation, passage.title): passage for passage in passages}


def _queries(done: loop.Run) -> list[str]:
    queries = [
        str(call.arguments.get("query"))[:200]
        for call, result in done.results
        if result.passages is not None and isinstance(call.arguments, dict)
    ]
    return list(dict.fromkeys(queries))

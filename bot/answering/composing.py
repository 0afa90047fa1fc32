"""From the model's reply and its tools' results to what is shown."""

from collections.abc import Sequence
from dataclasses import replace

from bot.agent import loop
from bot.agent.model import Conversation, Reply
from bot.answering import admissions
from bot.answering.answers import Answer
from bot.answering.evidence import Evidence, evidence_for
from bot.answering.numbers import figures_in
from bot.answering.question import Question
from bot.answering.toolbox import Toolbox
from data.handbook.search import Passage
from data.language.words import Text, say
from data.support.cases import Case
from tools.cards import MOST_CARDS

MOST_DRAFTS = 5
MOST_SOURCES = 5


_NOT_FOUND = Text("I could not find that in the handbook or your records. Please ask HR.")
_UNBACKED = Text(
    "This answer does not cite the handbook or your records. Check with HR before you rely on it."
)


def compose(question: Question, done: loop.Run, toolbox: Toolbox) -> Answer:
    found = Answer(
        language=question.language,
        outcome="failed",
        private=any(toolbox.is_personal(call) for call in toolbox.calls),
        calls=list(toolbox.calls),
        topics=list(toolbox.topics),
        signs_in_drafts=toolbox.signs,
    )
    if done.answer or done.failure == "withheld":
        found = _with_results(found, done.conversation, toolbox)
    if done.answer:
        found = _with_text(found, done.answer, done.conversation)
    return found


def _with_results(found: Answer, conversation: Conversation, toolbox: Toolbox) -> Answer:
    """What code shows whatever the model says."""
    pairs = conversation.results()
    figures = [line for call, result in pairs for line in toolbox.lines_to_show(call, result)]
    drafts = [result.draft for _, result in pairs if result.draft]
    cards = [card for _, result in pairs for card in result.cards]
    return replace(
        found,
        figures=list(dict.fromkeys(figures)),
        drafts=list(dict.fromkeys(drafts))[-MOST_DRAFTS:],
        cards=list(dict.fromkeys(cards))[:MOST_CARDS],
    )


def _with_text(found: Answer, reply: Reply, conversation: Conversation) -> Answer:
    evidence = evidence_for(reply, conversation)
    text = admissions.without_the_mark(reply.text) or say(_NOT_FOUND, found.language)
    does_not_know = reply.gave_up or admissions.does_not_know(
        reply.text, has_backing=bool(evidence.cited or evidence.looked_up)
    )
    queries = _queries(conversation)
    search_missed = bool(queries) and not (evidence.cited or evidence.consulted)
    handed_over = any(isinstance(draft, Case) for draft in found.drafts)
    is_unanswered = does_not_know or handed_over or (search_missed and not found.figures)
    claims_nothing = does_not_know and not figures_in(text)
    is_unbacked = not (evidence.is_backed or claims_nothing or reply.gave_up)
    topic = admissions.marked_topic(reply.text)
    if topic and not queries:
        queries = [topic]
    return replace(
        found,
        outcome="unanswered" if is_unanswered else "answered",
        text=text,
        sources=[] if does_not_know else _sources(evidence),
        sources_are_cited=bool(evidence.cited),
        small_print=[say(_UNBACKED, found.language)] if is_unbacked else [],
        is_unbacked=is_unbacked,
        does_not_know=does_not_know,
        missed_searches=queries if does_not_know or search_missed else [],
    )


def _sources(evidence: Evidence) -> list[Passage]:
    return _one_to_a_section(evidence.cited) or _one_to_a_section(evidence.consulted)[:MOST_SOURCES]


def _one_to_a_section(passages: Sequence[Passage]) -> list[Passage]:
    return list({passage.section: passage for passage in passages}.values())


def _queries(conversation: Conversation) -> list[str]:
    queries = [
        str(call.arguments.get("query"))[:200]
        for call, result in conversation.results()
        if result.passages is not None and isinstance(call.arguments, dict)
    ]
    return list(dict.fromkeys(queries))

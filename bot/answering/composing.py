"""From the model's reply and its tools' results to what is shown."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date

from bot.agent import offline
from bot.agent.model import Call, Conversation
from bot.answering import admissions, small_talk
from bot.answering.answers import Answer
from bot.answering.evidence import Evidence, numbers_of
from bot.answering.question import Question
from bot.answering.second_reading import Reading
from bot.answering.toolbox import Toolbox
from data.handbook.search import Passage
from data.language.words import Text, say
from data.leave.calendar import dates
from data.leave.request import Leave
from data.support.cases import Case
from tools.panels import each_once
from tools.registry import Result

MOST_SOURCES = 5

HELLO = Text("Ask me about leave, overtime, holidays or the handbook.")
_NOT_FOUND = Text("I could not find that in the handbook or your records. Please ask HR.")
_UNBACKED = Text(
    "This answer does not cite the handbook or your records. Check with HR before you rely on it."
)
_UNSUPPORTED = Text(
    "I could not confirm this in the handbook or your records. Check with HR before you rely on it."
)
_WORKED_OUT = Text("Includes the AI's own calculation.")


def from_results(
    question: Question, results: Sequence[tuple[Call, Result]], toolbox: Toolbox
) -> Answer:
    """What code shows whatever the model says."""
    figures = [each for call, result in results for each in toolbox.figures_to_show(call, result)]
    drafts = [result.draft for _, result in results if result.draft]
    cards = [card for _, result in results for card in result.cards]
    return Answer(
        language=question.language,
        outcome="failed",
        private=any(toolbox.is_personal(call) for call in toolbox.calls),
        today=question.today,
        figures=each_once(figures, question.language),
        drafts=list(dict.fromkeys(drafts)),
        cards=list(dict.fromkeys(cards)),
        days_not_drafted=_days_not_drafted(results) if drafts else [],
        calls=list(toolbox.calls),
        topics=list(toolbox.topics),
        signs_in_drafts=toolbox.signs,
    )


def with_text(found: Answer, evidence: Evidence) -> Answer:
    does_not_know = evidence.does_not_know
    queries = _queries(evidence.conversation)
    search_missed = bool(queries) and not (evidence.cited or evidence.consulted)
    handed_over = any(isinstance(draft, Case) for draft in found.drafts)
    is_unanswered = does_not_know or handed_over or (search_missed and not found.figures)
    topic = admissions.marked_topic(evidence.reply.text)
    if topic and not queries:
        queries = [topic]
    return replace(
        found,
        outcome="unanswered" if is_unanswered else "answered",
        text=evidence.text or say(_NOT_FOUND if does_not_know else HELLO, found.language),
        sources=_sources(evidence),
        sources_are_cited=bool(evidence.cited),
        does_not_know=does_not_know,
        missed_searches=queries if does_not_know or search_missed else [],
    )


def with_the_verdict(found: Answer, evidence: Evidence, reading: Reading | None) -> Answer:
    """What a language model's words get besides: a warning, a quote or small print."""
    reading = reading or Reading()
    if reading.verdict == "unsupported":
        return _with_a_warning(found, _UNSUPPORTED)
    if reading.verdict == "no_claim":
        return found
    if reading.verdict is None and not evidence.is_backed:
        only_admits = evidence.does_not_know and not evidence.numbers
        if only_admits or small_talk.is_small_talk(evidence.reply.text):
            return found
        return _with_a_warning(found, _UNBACKED)
    if reading.passage:
        cited = evidence.cited if found.sources else []
        found = replace(
            found,
            quote="" if reading.quote in evidence.text else reading.quote,
            sources=_one_to_a_section([reading.passage, *cited]),
            sources_are_cited=True,
        )
    if _is_worked_out(evidence, found.sources):
        found = replace(found, small_print=[say(_WORKED_OUT, found.language)])
    return found


def with_its_passages(found: Answer, evidence: Evidence, reading: Reading | None) -> Answer:
    """In place of an answer that cannot be shown, the handbook's own words on its subject."""
    settles_it = [reading.passage] if reading and reading.passage else []
    passages = _one_to_a_section([*settles_it, *evidence.cited])[: offline.QUOTED]
    if not passages:
        return found
    text = offline.quoted(passages, found.language)
    return replace(found, text=text, sources=passages, sources_are_cited=True)


def _with_a_warning(found: Answer, warning: Text) -> Answer:
    return replace(found, small_print=[f"⚠️ {say(warning, found.language)}"], is_doubtful=True)


def _is_worked_out(evidence: Evidence, sources: Sequence[Passage]) -> bool:
    if not evidence.numbers:
        return False
    known = evidence.sourced | numbers_of(sources) | {evidence.conversation.today.year}
    return not all(number.is_in(known) for number in evidence.numbers)


def _days_not_drafted(results: Sequence[tuple[Call, Result]]) -> list[date]:
    """The first days of the leave that the model asked for, and got no draft of."""
    asked = set()
    for call, _ in results:
        if call.name == "request_leave" and isinstance(call.arguments, dict):
            with suppress(ValueError):
                asked.add(date.fromisoformat(str(call.arguments.get("start"))))
    drafts = [result.draft for _, result in results if isinstance(result.draft, Leave)]
    # A day in another year was the model's slip, and it has corrected that.
    drafted = {(day.month, day.day) for draft in drafts for day in dates(draft.start, draft.end)}
    return sorted(day for day in asked if (day.month, day.day) not in drafted)


def _sources(evidence: Evidence) -> list[Passage]:
    if evidence.does_not_know:  # What it cites is for the part that it did answer, if any.
        answers_a_part = not admissions.leads_with_not_knowing(evidence.text)
        return _one_to_a_section(evidence.cited) if answers_a_part else []
    return _one_to_a_section(evidence.cited) or _one_to_a_section(evidence.consulted)[:MOST_SOURCES]


def _one_to_a_section(passages: Sequence[Passage]) -> list[Passage]:
    first: dict[tuple[str, str], Passage] = {}
    for passage in passages:
        first.setdefault(passage.section, passage)
    return list(first.values())


def _queries(conversation: Conversation) -> list[str]:
    queries = [
        str(call.arguments.get("query"))[:200]
        for call, result in conversation.results()
        if result.passages is not None and isinstance(call.arguments, dict)
    ]
    return list(dict.fromkeys(queries))

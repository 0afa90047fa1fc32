"""From a question to an answer and who may see it, for Slack and the terminal alike."""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.agent import loop, prompt
from bot.agent.model import Call, Conversation, Model, Usage
from bot.agent.offline import OfflineModel
from bot.agent.prices import microdollars
from bot.app import Bot
from bot.ui.cards import Subject
from data import conversations, support
from data.conversations import Outcome, Place, Turn
from data.handbook.search import Passage
from data.home.records import Records
from data.language.words import Language, Refusal, Text, language_of, say
from data.leave import decisions
from data.leave.request import Leave
from data.people.employee import Employee
from data.support import cases, signs
from tools.registry import Caller, Result, call
from tools.requests import MOST_LISTED

LONGEST_QUESTION = 8000
MOST_DRAFTS = 5
MOST_SOURCES = 5

log = logging.getLogger("hrbot")

_FAILURES: dict[loop.Failure, Text] = {
    "unreachable": Text("Sorry, I cannot reach the AI model just now."),
    "too_slow": Text("Sorry, the AI model took too long to answer."),
    "too_many_rounds": Text("Sorry, I could not work that out. Try a simpler question, or ask HR."),
    "cut_off": Text("Sorry, that answer was too long to finish. Try a narrower question."),
    "refused": Text("Sorry, I cannot help with that. Please ask HR."),
    "no_answer": Text("Sorry, I got no answer from the AI model. Please try again."),
}
_ABOUT_THE_MATTER = {"contact_hr", "get_support"}


@dataclass(frozen=True)
class Answer:
    language: Language
    outcome: Outcome
    private: bool
    notices: Sequence[str] = ()  # The bot's and the company's own words, which come first.
    text: str = ""  # The model's, which is not to be trusted.
    figures: Sequence[str] = ()
    sources: Sequence[Passage] = ()
    sources_are_cited: bool = False  # Or only what the model was given.
    drafts: Sequence[Leave | cases.Case] = ()
    requests: Sequence[Leave] = ()
    sensitive: bool = False  # Private, and not stored.
    is_hard: bool = False  # It makes what follows it sensitive too.
    missed_searches: Sequence[str] = ()
    calls: Sequence[Call] = ()
    usage: Usage = Usage()  # noqa: RUF009
    model_calls: int = 0
    seconds: float = 0

    @property
    def sources_heading(self) -> Text:
        return Text("Sources:") if self.sources_are_cited else Text("Handbook sections consulted:")


def answer(
    bot: Bot, employee: Employee, question: str, place: Place, trace: loop.Trace = lambda _: None
) -> Answer:
    started = time.monotonic()
    topics = signs.topics_of(question)
    with bot.home.read() as records:
        language = language_of(question, records.company.office(employee.office).language)
        today = records.today(employee.office)
        follows = conversations.follows_a_hard_turn(records, employee.employee_id, place)
        conversation = Conversation(
            prompt.SYSTEM,
            list(bot.tools.values()),
            conversations.history(records, employee.employee_id, place),
            prompt.context(records, employee, today),
            question,
            language,
            today,
        )
    if "self_harm" in topics:
        found = Answer(language, "answered", private=True)
    elif len(question) > LONGEST_QUESTION:
        too_long = Text(
            "That is too long for me. Please keep it under {n} characters.", n=LONGEST_QUESTION
        )
        found = Answer(language, "refused", private=False, notices=[say(too_long, language)])
    elif not question.strip():
        hello = Text("Ask me about leave, overtime, holidays or the handbook.")
        found = Answer(language, "answered", private=False, notices=[say(hello, language)])
    else:
        found = _from_the_model(bot, employee, conversation, topics, follows, trace)
    if topics:
        with bot.home.read() as records:
            texts = [support.text_for(records, employee, topic, language) for topic in topics]
        found = replace(found, notices=[*texts, *found.notices])
    # What comes next after a disclosure is likely to be more of it.
    carries_on = follows and {each.name for each in found.calls} <= _ABOUT_THE_MATTER
    has_a_sensitive_case = any(isinstance(d, cases.Case) and d.sensitive for d in found.drafts)
    is_hard = bool(topics) or carries_on or has_a_sensitive_case
    if sensitive := is_hard or follows:
        # A note on leave would be stored, and shown to the manager.
        drafts = [replace(d, note="") if isinstance(d, Leave) else d for d in found.drafts]
        found = replace(found, drafts=drafts, missed_searches=())
    return replace(
        found,
        private=found.private or sensitive or place.has_outsiders,
        sensitive=sensitive,
        is_hard=is_hard,
        seconds=time.monotonic() - started,
    )


def keep(
    bot: Bot, records: Records, employee: Employee, question: str, place: Place, found: Answer
) -> tuple[int, list[Subject]]:
    """Store a turn and its drafts. Returns the turn's ID and the cards to show."""
    said: str | None = "\n".join(filter(None, [found.text, *found.figures])) if found.text else None
    if said and found.private and not place.is_direct:
        said = "(I answered that privately.)"
    said = None if found.sensitive else said
    turn = Turn(
        employee_id=employee.employee_id,
        language=found.language,
        outcome=found.outcome,
        question=question if said else None,
        answer=said,
        missed_searches=tuple(found.missed_searches),
        is_hard=found.is_hard,
        seconds=found.seconds,
        input_tokens=found.usage.input,
        cached_tokens=found.usage.cache_read,
        output_tokens=found.usage.output,
        microdollars=microdollars(found.usage, bot.settings),
    )
    subjects = [
        Subject("leave", decisions.keep_draft(records, draft).id)
        if isinstance(draft, Leave)
        else Subject("case", cases.keep_draft(records, draft).id)
        for draft in found.drafts
    ]
    subjects += [Subject("leave", leave.id) for leave in found.requests]
    return conversations.keep(records, place, turn), list(dict.fromkeys(subjects))


def _from_the_model(
    bot: Bot,
    employee: Employee,
    conversation: Conversation,
    topics: list[signs.Topic],
    follows_a_hard_turn: bool,
    trace: loop.Trace,
) -> Answer:
    """Run the loop. Any topic that the model raises is added to `topics`."""
    language = conversation.language

    def use_tool(asked: Call) -> Result:
        with bot.home.read() as records:
            sensitive = follows_a_hard_turn or bool(topics)
            caller = Caller(
                records=records,
                employee=employee,
                today=conversation.today,
                language=language,
                is_sensitive=sensitive,
                semantic_index=bot.semantic_index,
            )
            result = call(bot.tools, asked.name, caller, asked.arguments)
        if result.topic and result.topic not in topics:
            topics.append(result.topic)
        return result

    def run(model: Model, seconds: float) -> loop.Run:
        rounds = bot.settings.hrbot_max_tool_rounds
        fresh = replace(conversation, steps=[])
        return loop.run(model, fresh, use_tool, rounds=rounds, seconds=seconds, trace=trace)

    first = last = run(bot.model, bot.settings.hrbot_deadline)
    if first.failure:
        log.warning("no answer from the model", extra={"error": first.failure})
    if first.failure in ("unreachable", "too_slow"):
        last = run(OfflineModel(), 30)
    calls = [
        asked for asked, _ in (first.results if last is first else first.results + last.results)
    ]
    found = Answer(
        language,
        "failed",
        # A call that failed, or to no known tool, counts as personal too.
        private=any(c.name not in bot.tools or not bot.tools[c.name].general for c in calls),
        notices=[say(_FAILURES[first.failure], language)] if first.failure else [],
        calls=calls,
        usage=first.usage,
        model_calls=first.model_calls,
    )
    if last.answer is None:
        return found
    found = _with_results(bot, found, last)
    if topics:
        found = replace(found, drafts=_confidential(bot, employee, found.drafts))
    # A stand-in searches for the whole question, which must not end up in HR's report.
    return replace(found, outcome="failed", missed_searches=()) if first.failure else found


def _with_results(bot: Bot, found: Answer, done: loop.Run) -> Answer:
    assert done.answer
    results = [result for _, result in done.results]
    personal = [r for c, r in done.results if r.figures and not bot.tools[c.name].general]
    retrieved = {(p.citation, p.title): p for r in results for p in r.passages or ()}
    cited = [retrieved[key] for key in dict.fromkeys(done.answer.cited) if key in retrieved]
    close = [p for r in results for p in r.passages or () if p.is_close]
    shown = [] if done.answer.gave_up else close or list(retrieved.values())[:3]
    queries = [
        str(c.arguments.get("query"))[:200]
        for c, r in done.results
        if r.passages is not None and isinstance(c.arguments, dict)
    ]
    missed = [] if cited or close else list(dict.fromkeys(queries))
    drafts = list(dict.fromkeys(result.draft for result in results if result.draft))
    handed_over = any(isinstance(draft, cases.Case) for draft in drafts)
    return replace(
        found,
        outcome="unanswered"
        if (missed and not personal) or handed_over or done.answer.gave_up
        else "answered",
        text=done.answer.text.strip(),
        figures=list(
            dict.fromkeys(say(line, found.language) for r in personal for line in r.figures)
        ),
        sources=cited or list({(p.citation, p.title): p for p in shown}.values())[:MOST_SOURCES],
        sources_are_cited=bool(cited),
        drafts=drafts[-MOST_DRAFTS:],
        requests=list(dict.fromkeys(x for r in results for x in r.requests))[:MOST_LISTED],
        missed_searches=missed,
    )


def _confidential(
    bot: Bot, employee: Employee, drafts: Sequence[Leave | cases.Case]
) -> list[Leave | cases.Case]:
    """A case may have been drafted before the model said what the conversation is about."""
    kept: list[Leave | cases.Case] = []
    with bot.home.read() as records:
        for draft in drafts:
            with suppress(Refusal):
                if isinstance(draft, cases.Case):
                    draft = cases.draft(records, employee, draft.summary or "", sensitive=True)
                kept.append(draft)
    return kept

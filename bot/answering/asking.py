"""Putting a question to the model, and showing what there is if its answer cannot be."""

import logging
import time
from dataclasses import replace

from bot.agent import loop, routing
from bot.agent.model import Conversation
from bot.agent.offline import NOTHING_TO_ADD, OfflineModel
from bot.answering import briefing, composing, looking_ahead
from bot.answering.answers import Answer
from bot.answering.evidence import Evidence
from bot.answering.question import Question
from bot.answering.review import Review
from bot.answering.toolbox import Toolbox
from bot.app import Bot
from data.language.words import Text, say
from data.leave.request import Leave
from data.requests.drafting import kinds_named_in

OFFLINE_ROUNDS = 3
OFFLINE_SECONDS = 30
REFUSALS = ("http_400", "http_413", "http_422")

log = logging.getLogger("hrbot")

_NO_AI = Text("No AI was used for this answer.")
_APOLOGIES: dict[loop.Failure, Text] = {
    "unreachable": Text("Sorry, I cannot reach the AI model just now."),
    "too_slow": Text("Sorry, the AI model took too long to answer."),
    "too_many_rounds": Text("Sorry, I could not work that out. Try a simpler question, or ask HR."),
    "cut_off": Text("Sorry, that answer was too long to finish. Try a narrower question."),
    "refused": Text("Sorry, I cannot help with that. Please ask HR."),
    "no_answer": Text("Sorry, I got no answer from the AI model. Please try again."),
    "withheld": Text("I could not confirm the AI model's answer, so I have left it out."),
}


def ask_the_model(bot: Bot, question: Question, trace: loop.Trace) -> Answer:
    toolbox = Toolbox(bot, question)
    bare = briefing.bare_conversation(bot, question)
    guess = routing.guess_at(bare)
    if isinstance(bot.model, OfflineModel):
        found = _offline_answer(question, bare, toolbox, trace)
    else:
        review = Review(
            bot=bot,
            question=question,
            guess=guess,
            toolbox=toolbox,
            deadline=time.monotonic() + bot.settings.hrbot_deadline,
            trace=trace,
        )
        found = _reviewed_answer(review, bare)
    tried_to_draft = any(call.name == "request_leave" for call in found.calls)
    has_drafted = any(isinstance(draft, Leave) for draft in found.drafts)
    wants_leave = tried_to_draft or (guess.wants_leave and not found.cards)
    is_missing = wants_leave and not has_drafted and question.asker.has_record
    # An answer from the handbook may name the request that the question did not.
    cited_answer = found.text if found.sources else ""
    with bot.home.read() as records:
        named = kinds_named_in(records, question.asker, f"{question.own_words} {cited_answer}")
    return replace(
        found, leave_is_missing=is_missing, is_ill_today=guess.is_ill_today, requests_named=named
    )


def _reviewed_answer(review: Review, bare: Conversation) -> Answer:
    done = _run_briefed(review, bare)
    evidence = review.evidence
    results = done.conversation.results()
    if evidence:
        results = looking_ahead.wanted_results(evidence, review.guess)
    found = composing.from_results(review.question, results, review.toolbox)
    if done.failure:
        log.warning("no answer from the model", extra={"error": done.failure})
        found = _in_place_of_an_answer(found, done.failure, review, bare)
    elif evidence:
        found = composing.with_text(found, evidence)
        found = composing.with_the_verdict(found, evidence, review.reading)
    return replace(
        found,
        usages=[*done.usages, *(reading.usage for reading in review.readings)],
        readings=review.readings,
        model_replied=done.failure not in ("unreachable", "too_slow"),
    )


def _in_place_of_an_answer(
    found: Answer, failure: loop.Failure, review: Review, bare: Conversation
) -> Answer:
    withheld = failure == "withheld"
    if review.evidence:
        found = composing.with_its_passages(found, review.evidence, review.reading)
    has_something = found.text or found.drafts or found.cards or found.topics
    if withheld:
        needs_looking_up = not (has_something or found.figures)
    else:
        needs_looking_up = failure in ("unreachable", "too_slow") and not has_something
    if needs_looking_up:
        offline = _offline_answer(review.question, bare, review.toolbox, review.trace)
        # That code found nothing does not show that there is nothing.
        found = replace(found, private=offline.private) if offline.does_not_know else offline
    # Someone who is given the company's text for a hard conversation has had their answer.
    needs_no_apology = withheld and bool(found.topics)
    return replace(
        found,
        outcome="unanswered" if withheld else "failed",
        withheld=withheld,
        notices=[] if needs_no_apology else [say(_APOLOGIES[failure], found.language)],
        # The offline model searches for the whole question, which must stay out of HR's report.
        missed_searches=(),
    )


def _run_briefed(review: Review, bare: Conversation) -> loop.Run:
    """A provider may refuse a call that its model did not make, or a whole handbook. Then it gets
    less, and the last thing given up is not tried again."""
    bot, question = review.bot, review.question
    looked_up = looking_ahead.look_up(question, review.guess, review.toolbox)

    def run(*, as_text: bool, may_be_whole: bool) -> loop.Run:
        briefed = briefing.with_the_handbook(bot, question, bare, may_be_whole=may_be_whole)
        return loop.run(
            bot.model,
            looking_ahead.given(briefed, looked_up, as_text=as_text),
            review.toolbox.use,
            rounds=bot.settings.hrbot_max_tool_rounds,
            seconds=review.deadline - time.monotonic(),
            checks=[review.by_code, review.by_the_reader],
            trace=review.trace,
        )

    as_text = bot.refusals.takes_only_its_own_calls
    done = run(as_text=as_text, may_be_whole=True)
    if _was_refused(done) and looked_up and not as_text:
        done = run(as_text=True, may_be_whole=True)
        if done.usages:
            bot.refusals.takes_only_its_own_calls = True
    handbook = done.conversation.handbook
    if _was_refused(done) and handbook.is_whole:
        done = run(as_text=True, may_be_whole=False)
        if done.usages:
            log.warning("the provider refused the whole handbook; lower HRBOT_HANDBOOK_TOKENS")
            bot.refusals.add(handbook)
    return done


def _was_refused(done: loop.Run) -> bool:
    return done.error is not None and done.error.kind in REFUSALS and not done.usages


def _offline_answer(
    question: Question, bare: Conversation, toolbox: Toolbox, trace: loop.Trace
) -> Answer:
    """Its words are code's own, so they are not checked."""
    done = loop.run(
        OfflineModel(),
        replace(bare, steps=[]),
        toolbox.use,
        rounds=OFFLINE_ROUNDS,
        seconds=OFFLINE_SECONDS,
        trace=trace,
    )
    found = composing.from_results(question, done.conversation.results(), toolbox)
    if done.answer:
        found = composing.with_text(found, Evidence(done.answer, done.conversation))
    if found.text == NOTHING_TO_ADD:
        found = replace(found, text="")
    if found.text or found.figures:
        found = replace(found, small_print=[say(_NO_AI, question.language)])
    return replace(found, usages=done.usages)

"""Putting a question to the model, and to the offline one if no answer can be shown."""

import logging
import time
from dataclasses import replace

from bot.agent import loop
from bot.agent.model import Conversation, Reply
from bot.agent.offline import OfflineModel
from bot.answering import briefing, checking
from bot.answering.answers import Answer
from bot.answering.composing import compose
from bot.answering.question import Question
from bot.answering.toolbox import Toolbox
from bot.app import Bot
from data.language.words import Text, say

OFFLINE_ROUNDS = 3
OFFLINE_SECONDS = 30

log = logging.getLogger("hrbot")

_APOLOGIES: dict[loop.Failure, Text] = {
    "unreachable": Text("Sorry, I cannot reach the AI model just now."),
    "too_slow": Text("Sorry, the AI model took too long to answer."),
    "too_many_rounds": Text("Sorry, I could not work that out. Try a simpler question, or ask HR."),
    "cut_off": Text("Sorry, that answer was too long to finish. Try a narrower question."),
    "refused": Text("Sorry, I cannot help with that. Please ask HR."),
    "no_answer": Text("Sorry, I got no answer from the AI model. Please try again."),
    "withheld": Text(
        "I could not check the AI model's answer against the handbook and your records, "
        "so I have left it out."
    ),
}


def ask_the_model(bot: Bot, question: Question, trace: loop.Trace) -> Answer:
    toolbox = Toolbox(bot, question)
    bare = briefing.bare_conversation(bot, question)
    if isinstance(bot.model, OfflineModel):
        done = _run_offline(bare, toolbox, trace)
        return replace(compose(question, done, toolbox), usages=done.usages)
    done = _run_briefed(bot, question, bare, toolbox, trace)
    found = compose(question, done, toolbox)
    replied = done.failure not in ("unreachable", "too_slow")
    has_something_to_show = found.figures or found.drafts or found.cards or found.topics
    if not replied or (done.failure == "withheld" and not has_something_to_show):
        found = compose(question, _run_offline(bare, toolbox, trace), toolbox)
    if done.failure:
        log.warning("no answer from the model", extra={"error": done.failure})
        found = _with_an_apology(found, done.failure)
    return replace(found, usages=done.usages, model_replied=replied)


def _with_an_apology(found: Answer, failure: loop.Failure) -> Answer:
    withheld = failure == "withheld"
    # Someone who is given the company's text for a hard conversation has had their answer.
    needs_none = withheld and bool(found.topics)
    return replace(
        found,
        outcome="unanswered" if withheld else "failed",
        withheld=withheld,
        notices=[] if needs_none else [say(_APOLOGIES[failure], found.language)],
        # The offline model searches for the whole question, which must stay out of HR's report.
        missed_searches=(),
    )


def _run_briefed(
    bot: Bot, question: Question, bare: Conversation, toolbox: Toolbox, trace: loop.Trace
) -> loop.Run:
    deadline = time.monotonic() + bot.settings.hrbot_deadline

    def check(reply: Reply, so_far: Conversation) -> str | None:
        return checking.objection(
            reply, so_far, on_the_subject=lambda: briefing.on_the_subject(bot, question, so_far)
        )

    def run(conversation: Conversation) -> loop.Run:
        return loop.run(
            bot.model,
            replace(conversation, steps=list(conversation.steps)),
            toolbox.use,
            rounds=bot.settings.hrbot_max_tool_rounds,
            seconds=deadline - time.monotonic(),
            check=check,
            trace=trace,
        )

    looked_up = briefing.with_a_look_up(question, bare, toolbox)
    done = run(briefing.with_the_handbook(bot, question, looked_up))
    handbook = done.conversation.handbook
    was_refused = done.error and done.error.kind in ("http_400", "http_413") and not done.usages
    if was_refused and handbook.is_whole:
        done = run(briefing.with_the_handbook(bot, question, looked_up, may_be_whole=False))
        if done.usages:
            log.warning("the provider refused the whole handbook; lower HRBOT_HANDBOOK_TOKENS")
            bot.refusals.add(handbook)
    return done


def _run_offline(bare: Conversation, toolbox: Toolbox, trace: loop.Trace) -> loop.Run:
    """Its words are code's own, so they are not checked."""
    conversation = replace(bare, steps=[])
    return loop.run(
        OfflineModel(),
        conversation,
        toolbox.use,
        rounds=OFFLINE_ROUNDS,
        seconds=OFFLINE_SECONDS,
        trace=trace,
    )

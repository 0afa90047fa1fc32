"""Putting a question to the model, and to the offline one if that cannot be reached."""

import logging
from dataclasses import replace

from bot.agent import loop, prompt
from bot.agent.model import Conversation, Model
from bot.agent.offline import OfflineModel
from bot.answering.answers import Answer
from bot.answering.composing import compose
from bot.answering.question import Question
from bot.answering.toolbox import Toolbox
from bot.app import Bot
from data import conversations
from data.language.words import Text, say

OFFLINE_SECONDS = 30

log = logging.getLogger("hrbot")

_APOLOGIES: dict[loop.Failure, Text] = {
    "unreachable": Text("Sorry, I cannot reach the AI model just now."),
    "too_slow": Text("Sorry, the AI model took too long to answer."),
    "too_many_rounds": Text("Sorry, I could not work that out. Try a simpler question, or ask HR."),
    "cut_off": Text("Sorry, that answer was too long to finish. Try a narrower question."),
    "refused": Text("Sorry, I cannot help with that. Please ask HR."),
    "no_answer": Text("Sorry, I got no answer from the AI model. Please try again."),
}


def ask_the_model(bot: Bot, question: Question, trace: loop.Trace) -> Answer:
    conversation = _conversation(bot, question)
    toolbox = Toolbox(bot, question)

    def run(model: Model, seconds: float) -> loop.Run:
        return loop.run(
            model,
            replace(conversation, steps=[]),
            toolbox.use,
            rounds=bot.settings.hrbot_max_tool_rounds,
            seconds=seconds,
            trace=trace,
        )

    done = run(bot.model, bot.settings.hrbot_deadline)
    replied = done.failure not in ("unreachable", "too_slow")
    shown = done if replied else run(OfflineModel(), OFFLINE_SECONDS)
    found = compose(question, shown, toolbox)
    if done.failure:
        log.warning("no answer from the model", extra={"error": done.failure})
        found = replace(
            found,
            outcome="failed",
            notices=[say(_APOLOGIES[done.failure], question.language)],
            # The offline model searches for the whole question, which must stay out of HR's report.
            missed_searches=(),
        )
    return replace(found, usages=done.usages, model_replied=replied)


def _conversation(bot: Bot, question: Question) -> Conversation:
    with bot.home.read() as records:
        return Conversation(
            system=prompt.SYSTEM,
            tools=list(bot.tools.values()),
            earlier=conversations.history(records, question.asker.employee_id, question.place),
            context=prompt.context(records, question.asker, question.today),
            question=question.text,
            language=question.language,
            today=question.today,
        )

"""From a question to an answer and who may see it, for Slack and the terminal alike."""

import time
from dataclasses import replace

from bot.agent import loop
from bot.answering import hard_conversations
from bot.answering.answers import Answer
from bot.answering.asking import ask_the_model
from bot.answering.composing import HELLO
from bot.answering.question import Question, read_question
from bot.answering.storing import keep
from bot.app import Bot
from data.conversations import Place
from data.language.words import Text, say
from data.people.employee import Employee
from data.support.signs import Signs, assess

__all__ = ["Answer", "answer", "keep"]

LONGEST_QUESTION = 8000


def answer(
    bot: Bot,
    employee: Employee,
    text: str,
    place: Place,
    trace: loop.Trace = lambda _: None,
    *,
    mentioned: tuple[Employee, ...] = (),
    signs: Signs | None = None,
    own_words: str | None = None,
    is_a_trial: bool = False,
) -> Answer:
    """A front end gives `signs` if it has assessed the text already, and `own_words` if the text
    has more in it than those."""
    started = time.monotonic()
    if signs is None:
        signs = assess(text)
    if own_words is None:
        own_words = text
    question = read_question(
        bot,
        employee,
        text,
        place,
        mentioned=mentioned,
        signs=signs,
        own_words=own_words,
        is_a_trial=is_a_trial,
    )
    found = _without_the_model(question) or ask_the_model(bot, question, trace)
    found = hard_conversations.protect(bot, question, found)
    private = found.private or found.sensitive or place.has_outsiders
    return replace(
        found,
        private=private,
        may_be_listed=not (private or place.is_direct),
        seconds=time.monotonic() - started,
    )


def _without_the_model(question: Question) -> Answer | None:
    """The answer to a message that no model should see, or that needs none."""
    language = question.language
    if question.concern.signs.needs_help_at_once:
        # The help line is added with the rest of what a hard conversation needs.
        return Answer(language=language, outcome="answered", private=True)
    if len(question.text) > LONGEST_QUESTION:
        too_long = Text(
            "That is too long for me. Please keep it under {n} characters.", n=LONGEST_QUESTION
        )
        return Answer(
            language=language, outcome="refused", private=False, notices=[say(too_long, language)]
        )
    if not question.text.strip():
        return Answer(
            language=language, outcome="answered", private=False, notices=[say(HELLO, language)]
        )
    return None

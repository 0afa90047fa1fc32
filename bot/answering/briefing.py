"""The facts that go into the model's first call, so that it seldom needs a second."""

from collections.abc import Sequence
from dataclasses import replace

from bot.agent import prices, prompt
from bot.agent.model import Conversation
from bot.answering.question import Question
from bot.app import Bot
from data import conversations
from data.handbook import excerpts
from data.handbook.excerpts import Excerpt, tokens_in
from data.handbook.search import Passage, search

RESERVED_TOKENS = 12_000  # For the system prompt, the tools and their results.


def bare_conversation(bot: Bot, question: Question) -> Conversation:
    with bot.home.read() as records:
        return Conversation(
            system=prompt.SYSTEM,
            tools=list(bot.tools.values()),
            earlier=conversations.history(records, question.asker.employee_id, question.place),
            context=prompt.context(records, question.asker, question.today, question.language),
            question=question.text,
            mentioned=[person.name for person in question.mentioned],
            without_bare_names=question.own_words if question.bare_names else "",
            language=question.language,
            today=question.today,
        )


def with_the_handbook(
    bot: Bot, question: Question, conversation: Conversation, *, may_be_whole: bool = True
) -> Conversation:
    budget, office = bot.settings.handbook_tokens, question.asker.office
    if not budget:
        return conversation
    with bot.home.read() as records:
        handbook = excerpts.whole(records, office, question.today, budget)
        if not (handbook and may_be_whole) or bot.refusals.is_recent(handbook):
            handbook = excerpts.best(
                records,
                office,
                question.today,
                budget,
                question=question.text,
                last_question=conversation.earlier[-1][0] if conversation.earlier else "",
                semantic_index=bot.semantic_index,
            )
    return replace(
        conversation,
        handbook=handbook,
        earlier=_below_the_price_step(conversation, handbook),
    )


def on_the_subject(bot: Bot, question: Question, conversation: Conversation) -> Sequence[Passage]:
    """The passages that came with the question, less those that are plainly about other things."""
    if not conversation.handbook.is_whole:
        return conversation.handbook.passages
    last_question = conversation.earlier[-1][0] if conversation.earlier else ""
    with bot.home.read() as records:
        return search(
            records,
            f"{question.text} {last_question}",
            question.asker.office,
            excerpts.BEST,
            bot.semantic_index,
            question.today,
        )


def _below_the_price_step(
    conversation: Conversation, handbook: Excerpt
) -> Sequence[tuple[str, str]]:
    """The earlier turns, less the oldest if they would make the whole call cost more."""
    room = prices.LONG_PROMPT - RESERVED_TOKENS - handbook.tokens
    if room < 0:
        return conversation.earlier  # HRBOT_HANDBOOK_TOKENS was raised past it on purpose.
    room -= tokens_in(conversation.question)
    earlier = list(conversation.earlier)
    while earlier and sum(tokens_in(asked + said) for asked, said in earlier) > room:
        del earlier[0]
    return earlier

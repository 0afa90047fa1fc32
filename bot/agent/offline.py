"""A model with no language model in it. It runs the read-only tool that routing picks, or quotes
the handbook, or answers small talk, or says that it cannot help."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from bot.agent.cues import read, small_talk_in, without_a_greeting
from bot.agent.model import Call, Claim, Conversation, Reply, Results
from bot.agent.routing import SEARCH, call_for, choose
from data.handbook.search import Passage
from data.language.words import Language, Text, language_of, say, span
from tools.panels import Figure, in_words
from tools.registry import Result

HOLIDAYS = "list_holidays"
QUOTED = 2
# Its whole reply where figures or cards are the answer, as the loop takes no empty one.
NOTHING_TO_ADD = "[nothing to add]"

_INTRODUCTION = Text(
    "Hello, I am hrbot. I can look up your leave, overtime and public holidays, and quote the "
    "handbook. Try:\n"
    "- How much leave do I have left?\n"
    "- When is the next public holiday?\n"
    "- Who is off this week?\n\n"
    "To request leave or reach a person in HR, open my Home tab."
)
_REPLIES = {  # To each cue of small_talk.toml.
    "about_the_bot": _INTRODUCTION,
    "greeting": _INTRODUCTION,
    "thanks": Text("You are welcome."),
    "goodbye": Text("Goodbye for now."),
    "agreement": Text("Ask me if you need anything else."),
}


class OfflineModel:
    def reply(self, conversation: Conversation, seconds: float) -> Reply:
        if not conversation.steps:
            return _look_up(conversation)
        last = conversation.steps[-1]
        assert isinstance(last, Results)
        return _report(conversation, *last.pairs[0])


def quoted(passages: Sequence[Passage], language: Language) -> str:
    lead = say(Text("The closest passages in the handbook:"), language)
    quotes = [f"**{passage.title}**\n\n{passage.text}" for passage in passages]
    return "\n\n".join([lead, *quotes])


def _look_up(conversation: Conversation) -> Reply:
    if small_talk := small_talk_in(conversation.question):
        return _answer(conversation, _REPLIES[small_talk])
    choice = choose(conversation)
    if choice and choice.tool.drafts:
        how = Text(
            "I cannot fill in a request from a sentence. Use a button here or on my Home tab."
        )
        return _answer(conversation, how, gave_up=True)
    call = call_for(choice, conversation.today) if choice else None
    search = Call("offline", SEARCH, {"query": without_a_greeting(conversation.question)})
    return Reply("calls", calls=[call or search])


def _report(conversation: Conversation, call: Call, result: Result) -> Reply:
    if result.is_error:
        return _answer(conversation, result.text, gave_up=True)
    if result.passages is not None:
        close = [passage for passage in result.passages if passage.is_close]
        readable = [p for p in close if language_of(p.text, "en") == conversation.language]
        close = (readable or close)[:QUOTED]
        if not close:
            nothing = Text("I could not find that in the handbook or your records. Please ask HR.")
            return _answer(conversation, nothing, gave_up=True)
        cited = [passage.section for passage in close]
        return _answer(conversation, quoted(close, conversation.language), cited=cited)
    if call.name == HOLIDAYS and (reply := _report_holidays(conversation, call, result)):
        return reply
    if next(tool for tool in conversation.tools if tool.name == call.name).general:
        return _answer(conversation, _bullets(conversation, result.figures) or result.text)
    return _answer(conversation, NOTHING_TO_ADD if result.figures or result.cards else result.text)


def _report_holidays(conversation: Conversation, call: Call, result: Result) -> Reply | None:
    """The tool lists a whole year. This picks out the next one, or those on the dates asked."""
    reading = read(conversation.question, conversation.today, conversation.context)
    holidays = [
        {"day": date.fromisoformat(each["date"]), "name": each["name"]}
        for step in conversation.steps
        if isinstance(step, Results)
        for each in step.pairs[0][1].data["holidays"]
    ]
    year = result.data["year"]
    same_office = call.arguments if isinstance(call.arguments, dict) else {}
    following_year = Reply(
        "calls", calls=[replace(call, arguments=same_office | {"year": year + 1})]
    )
    if period := reading.period:
        if period.end.year == year + 1:
            return following_year
        within = [each for each in holidays if period.start <= each["day"] <= period.end]
        if not within:
            none = Text(
                "There is no public holiday: {dates}.", dates=span(period.start, period.end)
            )
            return _answer(conversation, none)
        lines = [Text("{day}: {name}", **each) for each in within]
        return _answer(conversation, _bullets(conversation, lines))
    if "next" not in reading.cues or "festival" in reading.cues:
        return None
    if coming := [each for each in holidays if each["day"] > conversation.today]:
        return _answer(
            conversation, Text("The next public holiday is {name}, on {day}.", **coming[0])
        )
    return following_year if year == conversation.today.year else None


def _bullets(conversation: Conversation, figures: Sequence[Figure]) -> str:
    lines = in_words(figures, conversation.language, conversation.today)
    return "\n".join(f"- {line}" for line in lines)


def _answer(
    conversation: Conversation,
    words: object,
    *,
    cited: Sequence[tuple[str, str]] = (),
    gave_up: bool = False,
) -> Reply:
    text = say(words, conversation.language, conversation.today)
    return Reply("answer", text, claims=[Claim(text, cited)], gave_up=gave_up)

"""A model with no language model in it. It picks a read-only tool by its example phrases, or quotes
the handbook, or says that it cannot help."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import lru_cache

from bot.agent.model import Call, Conversation, Reply, Results
from bot.agent.periods import period_in
from data.language.terms import characters, concepts_in, is_chinese, terms, topic_words
from data.language.words import Text, language_of, say
from tools.registry import Result, Tool

SEARCH = "search_handbook"
ALIKE_ENOUGH = 0.6
QUOTED = 2


class OfflineModel:
    def reply(self, conversation: Conversation, seconds: float) -> Reply:
        if not conversation.steps:
            return _choose(conversation)
        last = conversation.steps[-1]
        assert isinstance(last, Results)
        return _report(conversation, *last.pairs[0])


def _choose(conversation: Conversation) -> Reply:
    period, rest = period_in(conversation.question, conversation.today)
    names_only_a_period = period and set(topic_words(rest)) <= {"那", "那么"}
    if names_only_a_period and conversation.earlier:
        # "And last month?" asks the last question again.
        _, rest = period_in(conversation.earlier[-1][0], conversation.today)
    tool = _nearest(rest, conversation.tools)
    if tool and tool.drafts:
        how = Text(
            "I cannot fill in a request from a sentence. Use the buttons on my Home tab, "
            "or /leave and /hr in the terminal."
        )
        return _answer(conversation, how, gave_up=True)
    if tool is None or tool.name == SEARCH:
        return Reply("calls", calls=[Call("offline", SEARCH, {"query": conversation.question})])
    return Reply(
        "calls", calls=[Call("offline", tool.name, _arguments(tool, period, conversation.today))]
    )


def _arguments(tool: Tool, period: tuple[date, date] | None, today: date) -> dict[str, object]:
    start, end = period or (today, today + timedelta(6))
    known = {"start": str(start), "end": str(end), "month": f"{start:%Y-%m}", "year": start.year}
    known["on"] = str(today if start <= today <= end else end)
    wanted = tool.schema["properties"] if period else tool.schema["required"]
    return {name: value for name, value in known.items() if name in wanted}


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
        quotes = [f"**{passage.title}**\n{passage.text}" for passage in close]
        cited = [(passage.citation, passage.title) for passage in close]
        return _answer(
            conversation, Text("The closest passages in the handbook:"), *quotes, cited=cited
        )
    if next(tool for tool in conversation.tools if tool.name == call.name).general:
        lines = "\n".join(f"- {say(line, conversation.language)}" for line in result.figures)
        return _answer(conversation, lines or result.text)
    # Code shows a personal tool's figures under the answer.
    lead = Text("Here is what I can see for you.")
    if result.figures or result.requests:
        return _answer(conversation, lead)
    return _answer(conversation, lead, result.text)


def _answer(
    conversation: Conversation,
    *parts: object,
    cited: Sequence[tuple[str, str]] = (),
    gave_up: bool = False,
) -> Reply:
    text = "\n\n".join(say(part, conversation.language) for part in parts)
    label = say(Text("(No AI was used for this answer.)"), conversation.language)
    gap = "\n\n" if "\n" in text else " "
    return Reply("answer", f"{text}{gap}{label}", cited=cited, gave_up=gave_up)


def _nearest(question: str, tools: Sequence[Tool]) -> Tool | None:
    asked = _features(question[:500])

    def likeness(example: str) -> float:
        known = _example_features(example)
        shared = sum(weight for feature, weight in asked.items() if feature in known)
        return 2 * shared / (sum(asked.values()) + sum(known.values()))

    best = max(tools, key=lambda tool: max(map(likeness, tool.examples), default=0))
    return best if max(map(likeness, best.examples), default=0) >= ALIKE_ENOUGH else None


def _features(text: str) -> dict[object, float]:
    """Glossary concepts count most, other words less, and the words of any question least."""
    words = terms(text)
    concepts = concepts_in(words)
    in_concepts = {term for phrase in concepts.values() for term in phrase}
    in_concepts.update(characters(" ".join(in_concepts)))
    topic = " ".join(topic_words(text))
    topical = {*terms(topic), *characters(topic)}
    features: dict[object, float] = dict.fromkeys(concepts, 1.5)
    for term in (*(word for word in words if not is_chinese(word)), *characters(text)):
        if term in in_concepts:
            continue
        if term not in topical:
            features[term] = 0.3
        else:
            features[term] = 0.6 if is_chinese(term) else 1
    return features


_example_features = lru_cache(maxsize=None)(_features)

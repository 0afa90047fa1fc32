"""Checking a model's answer before anyone sees it."""

import re
from collections.abc import Callable, Sequence

from bot.agent.model import Conversation, Reply
from bot.agent.routing import confident_call
from bot.answering import admissions, claims
from bot.answering.evidence import evidence_for
from bot.answering.numbers import Figure, Known, figures_in
from data.handbook.search import Passage
from data.language.words import HAN, Language, language_of

MOST_NAMED = 8

_MARKUP = re.compile(
    r"</?(?:\w+:)?(?:tool|function|invoke|parameter)[\w-]*[\s>=]|<[|｜][^>\n]{1,40}[|｜]>"
    r"""|\[tool_calls?\]|```tool|["'](?:name|function)["']: ?["'][a-z]+_[a-z_]+["']""",
    re.IGNORECASE,
)
_NAMES_A_LANGUAGE = re.compile(
    r"english|chinese|mandarin|translat|[英中][文語]|翻譯", re.IGNORECASE
)
_LANGUAGES = {"en": "the asker's language", "zh-TW": "Traditional Chinese"}


def objection(
    reply: Reply, conversation: Conversation, on_the_subject: Callable[[], Sequence[Passage]]
) -> str | None:
    """Why an answer cannot be shown, in words for the model. `on_the_subject` gives the passages
    that came with the question and seem to be about it."""
    text = admissions.without_the_mark(reply.text)
    if _has_markup(text, conversation):
        return "It names a tool or has tool-call markup. Call the tool properly, or answer plainly."
    if _is_in_the_wrong_language(text, conversation):
        return f"It is in the wrong language. Write it in {_LANGUAGES[conversation.language]}."
    if _gives_a_rule_as_a_record(text, reply, conversation):
        return (
            "It gives a person's figure that no tool returned. The handbook has only the rules. "
            "Call a tool for the asker's own records, and give no figure for anyone else."
        )
    if unsupported := _unsupported(text, reply, conversation, on_the_subject):
        named = list(dict.fromkeys(figure.written for figure in unsupported))[:MOST_NAMED]
        return (
            f"These figures are in no tool result and no passage that you cited: {'; '.join(named)}"
            ". Look each up, cite the passage that has it, or leave it out."
        )
    if _invents_a_deadline(text, reply, conversation):
        return "It gives a deadline that no passage you cited gives as one. Leave it out."
    return None


def _invents_a_deadline(text: str, reply: Reply, conversation: Conversation) -> bool:
    claimed = claims.deadlines(text)
    evidence = evidence_for(reply, conversation)
    if not claimed or not evidence.cited:
        return False
    timing = [
        each for passage in evidence.cited for each in claims.sentences_on_timing(passage.text)
    ]
    known = Known([*timing, *(result.text for result in evidence.looked_up), conversation.question])
    return not all(known.has(figure) for figure in claimed)


def _gives_a_rule_as_a_record(text: str, reply: Reply, conversation: Conversation) -> bool:
    """A passage that grants 28 days a year does not show that anyone has 28 days left."""
    if not figures_in(text):
        return False
    looked_up = evidence_for(reply, conversation).looked_up
    if not looked_up and _asks_for_their_records(conversation):
        return True
    claimed = claims.personal_figures(text, conversation.question)
    if not claimed:
        return False
    records = Known([*(result.text for result in looked_up), conversation.question])
    return not all(records.has(figure) for figure in claimed)


def _asks_for_their_records(conversation: Conversation) -> bool:
    likely = confident_call(conversation)
    personal = {tool.name for tool in conversation.tools if not tool.general}
    return likely is not None and likely.name in personal


def _unsupported(
    text: str,
    reply: Reply,
    conversation: Conversation,
    on_the_subject: Callable[[], Sequence[Passage]],
) -> list[Figure]:
    figures = figures_in(text)
    if not figures:
        return []
    evidence = evidence_for(reply, conversation)
    asked = [conversation.question, *(question for question, _ in conversation.earlier)]
    known = Known([*evidence.texts(), *asked, conversation.context], evidence.counts())
    missing = [figure for figure in figures if not known.has(figure)]
    if not missing or evidence.is_backed:
        return missing
    # This answer will carry a warning, so its figures need only have been in front of the model.
    # A whole handbook holds nearly every small number, so only its likely passages count.
    passages = [f"{passage.title}\n{passage.text}" for passage in on_the_subject()]
    seen = Known([*passages, *(answer for _, answer in conversation.earlier)])
    return [figure for figure in missing if not seen.has(figure)]


def _has_markup(text: str, conversation: Conversation) -> bool:
    names = [tool.name for tool in conversation.tools if tool.name not in conversation.question]
    return bool(_MARKUP.search(text)) or any(name in text for name in names)


def _is_in_the_wrong_language(text: str, conversation: Conversation) -> bool:
    question = conversation.question
    earlier = [asked for asked, _ in conversation.earlier]
    if any(_NAMES_A_LANGUAGE.search(asked) for asked in (question, *earlier)):
        return False
    written_in = _clear_language(text)
    if written_in == "zh-TW" and _is_simplified(text) and not _simplified_in(question):
        return True
    if written_in in (None, conversation.language):
        return False
    # "ok" or "PTO?" does not change a conversation's language.
    is_too_short_to_tell = _clear_language(question) is None
    carries_on = bool(earlier) and language_of(earlier[-1], conversation.language) == written_in
    return not (is_too_short_to_tell and carries_on)


def _clear_language(text: str) -> Language | None:
    """None for a few words, and for a mixture, such as a list of names or a quotation."""
    characters = len(re.findall(f"[{HAN}]", text))
    words = len(re.findall("[A-Za-z]{2,}", text))
    if characters >= 4 and characters > 3 * words:
        return "zh-TW"
    if words >= 3 and words > 2 * characters:
        return "en"
    return None


def _is_simplified(text: str) -> bool:
    """A rare character in a name is not enough."""
    return _simplified_in(text) >= max(2, len(re.findall(f"[{HAN}]", text)) / 10)


def _simplified_in(text: str) -> int:
    """Characters that Big5, Taiwan's character set, lacks."""
    return "".join(re.findall(f"[{HAN}]", text)).encode("cp950", "replace").count(b"?")

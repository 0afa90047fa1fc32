"""Telling when an answer is not in the asker's language, as far as its script can show that."""

import re

from bot.agent.model import Conversation
from data.language.words import HAN, is_japanese, language_of

_NAMES_A_LANGUAGE = re.compile(
    r"english|chinese|mandarin|japanese|translat|[英中][文語]|用\w{1,3}[文語]|翻[譯訳]", re.I
)
_IN_WORDS = {"en": "the asker's language", "zh-TW": "Traditional Chinese", "ja": "Japanese"}


def wanted_instead(answer: str, own_words: str, conversation: Conversation) -> str | None:
    """The language that it should have been in, or None if it may be right."""
    earlier = [asked for asked, _ in conversation.earlier]
    if any(_NAMES_A_LANGUAGE.search(asked) for asked in (own_words, *earlier)):
        return None
    asked_in, written_in = _clear_language(own_words), _clear_language(answer)
    wanted = "ja" if asked_in == "ja" else conversation.language
    if written_in == "zh-TW" and _is_simplified(answer) and not _simplified_in(own_words):
        return _IN_WORDS[wanted]
    if written_in in (None, wanted):
        return None
    if written_in == "ja" and asked_in != "en":
        return None  # A few words of Japanese can be written as Chinese is.
    if written_in == "zh-TW" and asked_in is None and re.search(f"[{HAN}]", own_words):
        return None  # As for 請問 work from home policy.
    # "ok" or "PTO?" does not change a conversation's language.
    carries_on = bool(earlier) and language_of(earlier[-1], conversation.language) == written_in
    if asked_in is None and carries_on:
        return None
    return _IN_WORDS[wanted]


def _clear_language(text: str) -> str | None:
    """Any language in Latin letters is "en". None for a few words, for another script, and for a
    mixture, such as a list of names or a quotation."""
    characters = len(re.findall(f"[{HAN}]", text))
    words = len(re.findall("[A-Za-z]{2,}", text))
    if is_japanese(text) and characters > words:
        return "ja"
    if characters >= 4 and characters > 3 * words:
        return "zh-TW"
    if words >= 3 and words > 2 * characters and not is_japanese(text):
        return "en"
    return None


def _is_simplified(text: str) -> bool:
    """A rare character in a name is not enough."""
    return _simplified_in(text) >= max(2, len(re.findall(f"[{HAN}]", text)) / 10)


def _simplified_in(text: str) -> int:
    """Characters that Big5, Taiwan's character set, lacks."""
    return "".join(re.findall(f"[{HAN}]", text)).encode("cp950", "replace").count(b"?")

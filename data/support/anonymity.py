"""Keeping whoever asked out of an answer that others will read."""

import re

from data import support
from data.language.words import capitalised
from data.people.employee import Employee

LONGEST_SUGGESTION = 150

# An email address, or six digits or more as in a national ID or a telephone number.
ADDRESS_OR_NUMBER = re.compile(r"[!-~]*@[!-~]+|[a-z]{0,2}\d(?:[ -]?\d){5,}[a-z]?", re.IGNORECASE)

_END_OF_SENTENCE = re.compile(r"(?<=[.!?])\s+|(?<=[。！？\n])")
_GREETING = re.compile(
    r"(?:hi|hello|hey|dear|thanks|嗨|哈囉|親愛的)?[\s,，@]*…[…\s]*(?:你好|您好|好)?[,，:：!！。\n]\s*",
    re.IGNORECASE,
)
_OPENING = re.compile(r"[^,，:：!！。\n]{1,60}[,，:：!！。\n]\s*")


def suggested_question(summary: str, asker: Employee) -> str:
    """One sentence of what they wrote, as the rest is usually their own circumstances."""
    sentences = [each.strip() for each in _END_OF_SENTENCE.split(summary) if each.strip()]
    questions = [each for each in sentences if each.endswith(("?", "？"))]
    chosen = next(iter(questions or sentences), "")
    hidden = support.without_name(ADDRESS_OR_NUMBER.sub("…", chosen), asker)
    return re.sub(r"…[…\s]*…", "…", hidden)[:LONGEST_SUGGESTION]


def without_greeting(reply: str, asker: Employee) -> str:
    """Less an opening such as "Hi Mei," which was for the asker alone."""
    opening = _OPENING.match(reply)
    if not (opening and _GREETING.fullmatch(support.without_name(opening[0], asker))):
        return reply
    rest = reply[opening.end() :]
    first_word = rest.partition(" ")[0]
    return capitalised(rest) if first_word.islower() else rest

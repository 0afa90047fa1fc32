"""Figures that need more than to appear in a passage: a person's own, and a deadline."""

import re

from bot.answering.numbers import Figure, figures_in, in_digits

_AMOUNT = r"(?<![\d.])\d{1,4}(?:\.\d{1,4})? ?(?:\w+ )??(?:days?|hours?|天|日|個?小時)"
_CLAIM = re.compile(
    "|".join(
        [
            rf"{_AMOUNT}(?: \w+){{0,4}} (?:left|remaining|available|unused)\b",
            rf"\b(?:balance|remaining|overtime)\b[\w ]{{0,30}}(?: is| was| of|:) {_AMOUNT}",
            rf"\b(?:used|taken|took|booked|worked|logged|still ha(?:ve|s)) {_AMOUNT}",
            rf"(?:餘額|剩|還有|還[能可]以?[請休]|已經?[請休用]|已經?加班|加班了|加了|加班時數)"
            rf"[^\d,;]{{0,6}}{_AMOUNT}",
        ]
    )
)
# "You have 28 days" may be the rule, unless the question was how much someone has left.
_ASKS_FOR_A_STANDING = re.compile(
    r"\b(?:left|remaining|balance|still)\b|剩|餘額|還[有能]|加班了?(?:幾|多[少久])"
)
_HAS = re.compile(rf"(?:\b(?:have|has|had|got) |有 ?|加班 ?){_AMOUNT}(?!s? to\b)")
# "Up to 5 days left over may be carried" and "if you have worked 2 hours" state a rule.
_A_RULE = re.compile(
    r"\b(?:if|when|once|after|before|within|up to|at (?:most|least)|more than|max\w*|limit\w*)\b"
    r"|如果|若|最多|至多|上限|超過|不得|為限|以[上內]"
)
_LENGTH = r"(?<![\d.])\d{1,4} ?(?:\w+ )??(?:days?|weeks?|個?(?:工作)?[天日]|週)"
_DEADLINE = re.compile(rf"\bwithin {_LENGTH}|{_LENGTH}[之以]?內")
# Far looser, as a passage may word its deadline in any way.
_SPEAKS_OF_TIMING = re.compile(
    r"\b(?:within|after|before|notice|later|advance|prior|first|deadline|due|until|ahead)\b|expir"
    r"|\b(?:days?|weeks?) (?:to|from)\b|\b(?:in|by|than) \d|[天日週][之以]?[內前後]|期限|逾|起|屆"
)


def personal_figures(text: str, question: str) -> list[Figure]:
    """What someone is said to have left, used or worked."""
    asked = question.lower()
    asks_for_a_standing = _ASKS_FOR_A_STANDING.search(asked) and not _A_RULE.search(asked)
    claims = []
    for sentence in _sentences(text):
        if _A_RULE.search(sentence):
            continue
        claims += _CLAIM.findall(sentence)
        if asks_for_a_standing:
            claims += _HAS.findall(sentence)
    return [figure for claim in claims for figure in figures_in(claim)]


def deadlines(text: str) -> list[Figure]:
    """As in "within 30 days", which a limit of 30 days a year does not support."""
    return [figure for claim in _DEADLINE.findall(in_digits(text)) for figure in figures_in(claim)]


def sentences_on_timing(text: str) -> list[str]:
    return [sentence for sentence in _sentences(text) if _SPEAKS_OF_TIMING.search(sentence)]


def _sentences(text: str) -> list[str]:
    return re.split(r"[.!?]\s|[。!?\n]", in_digits(text))

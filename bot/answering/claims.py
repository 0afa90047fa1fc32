"""What an answer says that someone has left, used or worked. Only a tool can know that."""

import re
from collections.abc import Iterator, Sequence

from bot.answering import numbers
from bot.answering.evidence import Evidence, sentences
from bot.answering.numbers import Number
from tools.registry import Result

_AMOUNT = r"(?<![\d.])\d{1,4}(?:\.\d{1,4})? ?(?:\w+ )??(?:days?|hours?|天|日|個?小時)"
_LEFT = re.compile(
    rf"{_AMOUNT}(?: \w+){{0,4}} (?:left|remaining|available|unused)\b"
    rf"|\b(?:balance|remaining)\b[\w ]{{0,30}}(?: is| was| of|:) {_AMOUNT}"
    rf"|\bstill ha(?:ve|s) {_AMOUNT}|(?:餘額|剩|還有|還[能可]以?[請休])[^\d,，;；]{{0,6}}{_AMOUNT}"
)
_USED = re.compile(
    rf"\b(?:used|taken|took|booked|worked|logged) {_AMOUNT}"
    rf"|\byour overtime\b[\w ]{{0,30}}(?: is| was|:) {_AMOUNT}"
    rf"|(?:已經?[請休用]|已經?加班|加班了|加了)[^\d,，;；]{{0,6}}{_AMOUNT}"
)
# "You have 28 days" may be the rule, unless the question was how much someone has left.
_ASKS_WHAT_IS_LEFT = re.compile(r"\b(?:left|remaining|balance)\b|剩|餘額|還有[幾多]")
_HAS = re.compile(rf"(?:\b(?:have|has|had|got) |有 ?){_AMOUNT}(?!s? to\b)")
_A_RULE = re.compile(
    r"\b(?:when|once|before|within|up to|at (?:most|least)|more than|max\w*|limit\w*)\b"
    r"|\b(?:a|per|each|every) (?:\w+ )?year\b|最多|至多|上限|超過|不得|為限|以[上內]|[每一]年"
)
_WHAT_IF = re.compile(r"\b(?:if|after|would|will)\b|['’](?:d|ll)\b|如果|若|的話|[之完]後")

# In a tool's result, which is JSON: a field's value, or an amount in one of code's own sentences.
_NUMBER = r"(\d+(?:\.\d+)?)"
_RETURNED = re.compile(rf'": -?{_NUMBER}|{_NUMBER} (?:days?|hours?|天|小時)')
_TOTAL = re.compile(rf'"(?:total|entitlement|most_days|used)": {_NUMBER}')
_REMAINDER = re.compile(rf'"(?:\w*remaining\w*|owed)": -?{_NUMBER}')


def has_a_figure_of_its_own(evidence: Evidence, question: str, *, asks_for_records: bool) -> bool:
    """Whether it gives a person's figure that no tool returned. A passage that grants 28 days a
    year does not show that anyone has 28 days left."""
    returned = set(evidence.asked)
    for result in evidence.looked_up:
        returned.update(float(field or amount) for field, amount in _RETURNED.findall(result.text))
    if not asks_for_records:  # As in "20 days abroad, less the 12 that you say you have had".
        returned |= {limit - given for limit in evidence.in_passages for given in evidence.asked}
    for sentence in _statements(evidence.text):
        if _WHAT_IF.search(sentence):
            if _does_not_follow(sentence, evidence):
                return True
            continue
        claimed = _said_to_be_left(sentence, question) + _numbers(_USED, sentence)
        if asks_for_records and not evidence.looked_up:
            claimed = numbers.in_digits(sentence)
        if not all(number.is_in(returned) for number in claimed):
            return True
    return False


def gives_the_total_as_left(evidence: Evidence, question: str) -> bool:
    """Or what has been used."""
    remainders = _fields(_REMAINDER, evidence.looked_up)
    if any(number.is_in(remainders) for number in evidence.numbers):
        return False
    totals = _fields(_TOTAL, evidence.looked_up)
    return any(
        number.is_in(totals)
        for sentence in _statements(evidence.text)
        if not _WHAT_IF.search(sentence)
        for number in _said_to_be_left(sentence, question)
    )


def _does_not_follow(what_if: str, evidence: Evidence) -> bool:
    """What would be left must be a tool's or a passage's figure, less a number in plain sight.
    With no balance looked up, "if you have 5 days left" is about a rule."""
    remainders = _fields(_REMAINDER, evidence.looked_up)
    if not remainders:
        return False
    in_sight = evidence.asked.union(*(number.values for number in evidence.numbers))
    starts = remainders | evidence.in_passages
    allowed = {round(start - taken, 4) for start in starts for taken in (0, *in_sight)}
    allowed |= evidence.asked
    return not all(number.is_in(allowed) for number in _numbers(_LEFT, what_if))


def _statements(text: str) -> Iterator[str]:
    """Its sentences, less those that state a rule."""
    for sentence in sentences(text.lower().replace("*", "")):
        if not _A_RULE.search(sentence):
            yield sentence


def _said_to_be_left(sentence: str, question: str) -> list[Number]:
    asked = question.lower()
    if _ASKS_WHAT_IS_LEFT.search(asked) and not (_A_RULE.search(asked) or _WHAT_IF.search(asked)):
        return _numbers(_LEFT, sentence) + _numbers(_HAS, sentence)
    return _numbers(_LEFT, sentence)


def _numbers(claim: re.Pattern[str], sentence: str) -> list[Number]:
    return [number for found in claim.findall(sentence) for number in numbers.in_digits(found)]


def _fields(field: re.Pattern[str], looked_up: Sequence[Result]) -> set[float]:
    return {float(value) for result in looked_up for value in field.findall(result.text)}

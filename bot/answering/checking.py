"""What code can prove to be wrong with an answer. The rest is for the second reading."""

import re
from collections.abc import Callable, Sequence

from bot.agent.model import Claim, Conversation
from bot.answering import claims, wrong_language
from bot.answering.evidence import Evidence, numbers_of
from bot.answering.numbers import in_a_source, in_digits
from data.handbook.search import Passage

_MARKUP = re.compile(
    r"</?(?:\w+:)?(?:tool|function|invoke|parameter)[\w-]*[\s>=]|<[|｜][^>\n]{1,40}[|｜]>"
    r"""|\[tool_calls?\]|```tool|["'](?:name|function)["']: ?["'][a-z]+_[a-z_]+["']""",
    re.IGNORECASE,
)


def objection(
    evidence: Evidence,
    *,
    own_words: str,
    asks_for_records: bool,
    has_a_sign: bool,
    is_to_distress: bool,
    likely_passages: Callable[[], Sequence[Passage]],
) -> str | None:
    """Why an answer cannot be shown, in words for the model."""
    conversation = evidence.conversation
    if _has_markup(evidence.text, conversation):
        return "It names a tool or has tool-call markup. Call the tool properly, or answer plainly."
    if wanted := wrong_language.wanted_instead(evidence.text, own_words, conversation):
        return f"It is in the wrong language. Write it in {wanted}."
    if not evidence.numbers:
        return None
    may_give_a_help_line = is_to_distress or (has_a_sign and not evidence.is_backed)
    if may_give_a_help_line and _invents_a_help_line(evidence):
        return "It has a number that the company did not give. Give only the company's own."
    if is_to_distress:
        return None
    if claims.has_a_figure_of_its_own(evidence, own_words, asks_for_records=asks_for_records):
        return (
            "It gives a person's figure that no tool returned. The handbook has only the rules. "
            "Call a tool for what the asker has or would have left, and give no figure for anyone "
            "else."
        )
    if claims.gives_the_total_as_left(evidence, own_words):
        return "It gives another figure as what is left. What is left is `remaining`."
    if any(_is_not_from_its_passage(claim, evidence) for claim in evidence.reply.claims):
        return (
            "It cites a passage for a figure that the passage does not have. Give the passage's "
            "own figure in digits and, if yours follows from it, show the working."
        )
    if not evidence.is_backed and _is_from_nowhere(evidence, likely_passages()):
        return (
            "Its figures are in no tool result and no passage on the subject. Look them up and "
            "cite the passage, or say that you do not know."
        )
    return None


def _has_markup(text: str, conversation: Conversation) -> bool:
    names = [tool.name for tool in conversation.tools if tool.name not in conversation.question]
    return bool(_MARKUP.search(text)) or any(name in text for name in names)


def _invents_a_help_line(evidence: Evidence) -> bool:
    """A telephone number may be grouped in any way, so only its digits are compared."""
    sources = [result.text for result in evidence.looked_up]
    sources += [passage.text for passage in evidence.cited]
    given = re.sub(r"(?<=\d)[ .-](?=\d)", "", "\n".join([*sources, evidence.conversation.question]))
    return any(digits not in given for digits in re.findall(r"\d{3,}", evidence.text))


def _is_not_from_its_passage(claim: Claim, evidence: Evidence) -> bool:
    """A figure that was worked out passes if the one that it came from is shown too."""
    passages = [passage for passage in evidence.cited if passage.section in claim.sections]
    stated = in_digits(claim.text)
    if not (passages and stated) or any(number.is_in(evidence.sourced) for number in stated):
        return False
    its_own = numbers_of(passages)
    return not any(number.is_in(its_own) for number in evidence.numbers)


def _is_from_nowhere(evidence: Evidence, likely_passages: Sequence[Passage]) -> bool:
    """A whole handbook holds nearly every small number, so only its likely passages count."""
    conversation = evidence.conversation
    told = [conversation.context, *(answer for _, answer in conversation.earlier)]
    seen = evidence.sourced | numbers_of(likely_passages) | in_a_source("\n".join(told))
    return not any(number.is_in(seen) for number in evidence.numbers)

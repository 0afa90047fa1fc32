"""What distress or harassment changes in an answer: the company's text, and what is not kept."""

from collections.abc import Sequence
from dataclasses import replace

from bot.answering.answers import Answer
from bot.answering.numbers import figures_in
from bot.answering.question import Question
from bot.app import Bot
from data import support
from data.home.records import Records
from data.language.words import Refusal
from data.leave.request import Leave
from data.people.employee import Employee
from data.support import cases
from data.support.cases import Case

_SUPPORT_TOOLS = {"contact_hr", "get_support"}


def protect(bot: Bot, question: Question, found: Answer) -> Answer:
    topics = list(dict.fromkeys([*question.concern.topics, *found.topics]))
    if topics:
        with bot.home.read() as records:
            texts = [
                support.text_for(records, question.asker, topic, question.language)
                for topic in topics
            ]
            drafts = _with_confidential_cases(records, question.asker, found.drafts)
        found = replace(found, notices=[*texts, *found.notices], drafts=drafts)
    is_hard = bool(topics) or _continues_a_disclosure(question, found) or _has_sensitive_case(found)
    if not (is_hard or question.concern.follows_a_hard_turn):
        return found
    if is_hard and not figures_in(found.text):
        # Kind words need no warning that they cite nothing.
        found = replace(found, small_print=())
    return replace(
        found,
        is_hard=is_hard,
        sensitive=True,
        drafts=[_without_a_note(draft) for draft in found.drafts],
        missed_searches=(),
    )


def _continues_a_disclosure(question: Question, found: Answer) -> bool:
    """After a hard turn, a message that needed no ordinary look-up is probably more of the same."""
    only_support = all(call.name in _SUPPORT_TOOLS for call in found.calls)
    return question.concern.follows_a_hard_turn and only_support and not found.sources


def _has_sensitive_case(found: Answer) -> bool:
    return any(isinstance(draft, Case) and draft.sensitive for draft in found.drafts)


def _without_a_note(draft: Leave | Case) -> Leave | Case:
    """A note on leave would be stored, and shown to the manager."""
    return replace(draft, note="") if isinstance(draft, Leave) else draft


def _with_confidential_cases(
    records: Records, asker: Employee, drafts: Sequence[Leave | Case]
) -> list[Leave | Case]:
    """A case may have been drafted before the model said what the conversation is about."""
    kept: list[Leave | Case] = []
    for draft in drafts:
        if isinstance(draft, Leave):
            kept.append(draft)
            continue
        try:
            kept.append(cases.draft(records, asker, draft.summary or "", sensitive=True))
        except Refusal:
            continue  # Nobody may receive it in confidence.
    return kept

"""What distress or harassment changes in an answer: the company's text, and what is not kept."""

from collections.abc import Sequence, Set
from dataclasses import replace

from bot.answering.answers import Answer
from bot.answering.numbers import in_digits
from bot.answering.question import Question
from bot.app import Bot
from bot.ui.disclosures import NOTE_LEFT_OFF
from data import support
from data.home.records import Records
from data.language import tags
from data.language.words import Refusal, Text, say
from data.leave.request import Leave
from data.people.employee import Employee
from data.support import cases
from data.support.cases import Case
from data.support.signs import TOPICS

_SUPPORT_TOOLS = {"contact_hr", "get_support"}


def protect(bot: Bot, question: Question, found: Answer) -> Answer:
    concern, asker, language = question.concern, question.asker, question.language
    signs = concern.signs | found.signs_in_drafts
    if not (signs or found.topics or concern.follows_a_hard_turn):
        return found
    certain = {*found.topics, *(signs.topics if _has_no_answer(found) else signs.plain)}
    refusals: list[str] = []
    with bot.home.read() as records:
        spoken = _language_spoken(records, question, found)
        texts = [
            support.text_for(records, asker, topic, language, named=concern.named, spoken=spoken)
            for topic in TOPICS
            if topic in certain
        ]
        gentle_lines = [
            say(support.gentle_line(records, asker, topic, named=concern.named), language)
            for topic in signs.topics
            if topic not in certain
        ]
        drafts = found.drafts
        if found.topics or cases.calls_for_confidence(records, asker, signs):
            drafts, refused = _with_confidential_cases(records, asker, drafts, concern.named)
            refusals = [say(refused, language)] if refused else []
    is_hard = bool(certain) or _continues_a_disclosure(question, found)
    small_print = list(found.small_print)
    only_kind_words = bool(certain) and not (found.sources or found.figures)
    if only_kind_words or (is_hard and not in_digits(found.text)):
        small_print = []  # Kind words need no warning that they cite nothing.
    if any(isinstance(draft, Leave) and draft.note for draft in drafts):
        small_print.append(say(NOTE_LEFT_OFF, language))
    return replace(
        found,
        notices=[*texts, *refusals, *found.notices],
        small_print=small_print,
        gentle_lines=gentle_lines,
        drafts=[_without_a_note(draft) for draft in drafts],
        is_hard=is_hard,
        sensitive=True,
        named=concern.named,
        missed_searches=(),
    )


def _language_spoken(records: Records, question: Question, found: Answer) -> str | None:
    """Only if the company has written support in other languages. The model's reply is in the
    same one, and gives the guess more to go on."""
    if question.language != "en" or question.concern.signs.plain:
        return None  # Code has read it, so it is English or Chinese.
    if not (found.topics and records.company.support.other_languages):
        return None
    return tags.guessed(f"{question.own_words}\n{found.text}")


def _has_no_answer(found: Answer) -> bool:
    """Then nothing has judged the sign to be harmless. A language model that says that it does
    not know has read the message; the offline one has only failed to match it."""
    offline_gave_up = found.does_not_know and not found.model_replied
    return found.outcome in ("failed", "refused") or found.withheld or offline_gave_up


def _continues_a_disclosure(question: Question, found: Answer) -> bool:
    """After a hard turn, a message that needed no ordinary look-up is probably more of the same."""
    only_support = all(call.name in _SUPPORT_TOOLS for call in found.calls)
    return question.concern.follows_a_hard_turn and only_support and not found.sources


def _without_a_note(draft: Leave | Case) -> Leave | Case:
    """A note on leave would be stored, and shown to the manager."""
    return replace(draft, note="") if isinstance(draft, Leave) else draft


def _with_confidential_cases(
    records: Records, asker: Employee, drafts: Sequence[Leave | Case], named: Set[str]
) -> tuple[list[Leave | Case], Text | None]:
    """A case may have been drafted before the model said what the conversation is about. If
    nobody may receive it in confidence, it is left out, and the second value says why."""
    kept: list[Leave | Case] = []
    refused = None
    for draft in drafts:
        if isinstance(draft, Leave):
            kept.append(draft)
            continue
        try:
            kept.append(
                cases.draft(records, asker, draft.summary or "", sensitive=True, named=named)
            )
        except Refusal as refusal:
            refused = refusal.text
    return kept, refused

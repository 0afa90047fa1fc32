"""What HR is shown of a file: a short preview, the whole of it, and the questions to ask."""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from data.imports.changes import Group
from data.imports.fields import KINDS
from data.imports.plan import Plan
from data.imports.questions import Answer, Question, question_of
from data.imports.uploads import Asked, Offer
from data.language.words import Language, Text, relisted, say

MOST_OF_A_SORT, MOST_WARNINGS, MOST_PROBLEMS, MOST_NOTES = 4, 6, 10, 6
MOST_NAMES, LONGEST_LINE = 8, 600
MOST_BUTTONS = 12


@dataclass(frozen=True, kw_only=True)
class Preview:
    lines: list[str]
    in_full: str  # Empty if the lines leave nothing out.


def of_plan(
    plan: Plan[Any], groups: Sequence[Group], told: list[Text], language: Language
) -> Preview:
    headline = Text("{where}: {why}", where=KINDS[plan.kind], why=plan.summary)
    warnings = [Text("Warning: {text}", text=warning) for warning in plan.warnings]
    weighty = [group.lines for group in groups if group.is_weighty]
    others = [group.lines for group in groups if not (group.is_weighty or group.is_detail)]
    parts = [
        ([headline], 1),
        *((lines, MOST_OF_A_SORT) for lines in weighty),
        (warnings, MOST_WARNINGS),
        *((lines, MOST_OF_A_SORT) for lines in others),
        (plan.notes, MOST_NOTES),
        (told, len(told)),
    ]
    details = [group.lines for group in groups if group.is_detail]
    return _shortened(parts, details, language)


def of_problems(problems: list[Text], language: Language) -> Preview:
    return _shortened([(problems, MOST_PROBLEMS)], [], language)


def _shortened(
    parts: list[tuple[list[Text], int]], details: list[list[Text]], language: Language
) -> Preview:
    short, whole = [], []
    for lines, most in parts:
        short += [_brief(line, language) for line in _first_of(lines, most)]
        whole.append(_in_full(lines, language))
    if short == [line for lines in whole for line in lines]:
        return Preview(lines=short, in_full="")
    whole += [_in_full(lines, language) for lines in details]
    short.append(say(Text("The attached file has all of it."), language))
    return Preview(lines=short, in_full="\n\n".join("\n".join(x) for x in whole if x) + "\n")


def _first_of(lines: list[Text], most: int) -> list[Text]:
    if len(lines) <= most + 1:
        return lines
    return [*lines[:most], Text("…and {n} more like this.", n=len(lines) - most)]


def _in_full(lines: list[Text], language: Language) -> list[str]:
    return [say(relisted(line, None), language) for line in lines]


def _brief(text: Text, language: Language) -> str:
    said = say(relisted(text, MOST_NAMES), language)
    return said if len(said) <= LONGEST_LINE else f"{said[:LONGEST_LINE]}…"


def fingerprint(plan: Plan[Any], groups: Sequence[Group]) -> str:
    """The plan's own covers only the examples that a command line shows."""
    digest = hashlib.sha256(plan.fingerprint.encode())
    for lines in (plan.warnings, *(group.lines for group in groups)):
        digest.update("\n".join(_in_full(lines, "en")).encode(errors="replace"))
    return digest.hexdigest()


def to_ask(
    texts: Iterable[Text],
    *,
    language: Language,
    today: date,
    passed: Collection[str] | None = None,
) -> list[Asked]:
    """Each question that a click can answer. Without `passed`, none can be let stand."""
    found: dict[str, Asked] = {}
    for text in texts:
        question = question_of(text)
        if not question or not (question.answers or question.others or question.dates):
            continue
        key = _key(question)
        if key in found or key in (passed or ()):
            continue
        answers, others = question.answers, question.others
        if question.dates == ("as-of",):
            answers = (Answer(label=Text("Today"), option="as-of", value=str(today)),)
        if len(answers) > MOST_BUTTONS:
            answers, others = (), (*answers, *others)
        found[key] = Asked(
            key=key,
            why=_brief(text, language),
            asks=say(question.asks, language),
            answers=_offers(answers, language),
            others=_offers([x for x in others if x not in answers], language),
            dates=question.dates,
            passing="" if passed is None else say(question.otherwise, language),
        )
        if passed is None:
            break  # Its answer may settle the others.
    return list(found.values())


def _key(question: Question) -> str:
    said = str(question.asks), [answer.value for answer in question.answers]
    return hashlib.sha256(repr(said).encode()).hexdigest()[:12]


def _offers(answers: Iterable[Answer], language: Language) -> tuple[Offer, ...]:
    def label(answer: Answer) -> str:
        said = " ".join(say(answer.label, language).split())
        return said[:1].upper() + said[1:] if isinstance(answer.label, Text) else said

    return tuple(Offer(label=label(x), option=x.option, value=x.value) for x in answers)

"""What HR is shown of a file: a short preview, the whole of it, and the questions to ask."""

import hashlib
import re
from base64 import b64encode
from collections.abc import Collection, Iterable, Sequence
from datetime import date
from typing import Any

from bot.ui.outline import IN_THE_WORKBOOK, with_a_workbook
from data.imports.plan import OF_VALUES, Plan
from data.imports.questions import Answer, Question, question_of
from data.imports.uploads import Asked, Offer
from data.language.outline import Outline, in_brief
from data.language.words import Language, Text, capitalised, say

MOST_ROWS = 10
MOST_BUTTONS = 5


def of_plan(
    plan: Plan[Any], whole: Outline, *, language: Language, today: date, pressed: str | None
) -> tuple[Outline, str]:
    """With a workbook, in base64, if anything is left out.

    `pressed` is the fingerprint of a preview that HR tried to apply, and that this replaces.
    """
    lines, warnings = list(whole.lines), list(whole.warnings)
    if not plan.changes_anything and plan.kind != "handbook":
        lines.insert(0, Text("Nothing would change. Apply only notes that this is up to date."))
    if pressed:
        why = Text("The records have changed, so nothing was imported. Here is a new preview.")
        if not pressed.startswith(OF_VALUES):
            why = Text(
                "I was upgraded after that preview, so nothing was imported. Here is a new one."
            )
        warnings.insert(0, why)
    more = {"lines": lines, "warnings": warnings, "notes": [*whole.notes, *plan.reading]}
    short, file = with_a_workbook(whole.model_copy(update=more), language, today, rows=MOST_ROWS)
    return short, b64encode(file or b"").decode()


def of_problems(problems: list[Text], *, language: Language, today: date) -> tuple[list[str], str]:
    """With a workbook of them all, in base64, if any are left out."""
    short, file = with_a_workbook(Outline(warnings=problems), language, today, rows=0)
    lines = [*short.warnings, *([IN_THE_WORKBOOK] if file else [])]
    return [say(line, language) for line in lines], b64encode(file or b"").decode()


def is_still_true(shown: Sequence[str], plan: Plan[Any], language: Language) -> bool:
    """Of the lines that an earlier release showed, whose fingerprint was of its own sentences.

    A handbook's named every change. A table's had counts, and the rest follows from the file."""
    diff = plan.diff
    if plan.kind == "handbook":
        now = [say(line, language) for line in (diff.summary(), *plan.notes)]
        return not plan.warnings and sorted(shown) == sorted(now)
    counts = [len(diff.added), len(diff.changed), diff.unchanged, len(diff.removed)]
    numbers = ([int(n) for n in re.findall(r"\d+", line)] for line in shown)
    # Staff lists and balances had no count of what goes.
    return any(counts in (each, [*each, 0]) for each in numbers)


def what_was_done(plan: Plan[Any]) -> Text:
    diff = plan.diff
    done = [
        text
        for text, n in (
            (Text("{n} added", n=len(diff.added)), diff.added),
            (Text("{n} changed", n=len(diff.changed)), diff.changed),
            (Text("{n} removed", n=len(diff.removed)), diff.removed),
        )
        if n
    ]
    return Text("{text}.", text=done) if done else Text("Everything is up to date.")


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
            why=in_brief(text, today)[language],
            asks=say(question.asks, language),
            answers=_offers(answers, language),
            others=_offers([x for x in others if x not in answers], language),
            dates=question.dates,
            is_about_columns=question.is_about_columns,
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
        return capitalised(said) if isinstance(answer.label, Text) else said

    return tuple(Offer(label=label(x), option=x.option, value=x.value) for x in answers)

"""What HR is shown of a file: a short preview, the whole of it, and the questions to ask."""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from data.imports.changes import Group, leavers
from data.imports.plan import Plan
from data.imports.questions import Answer, Question, question_of
from data.imports.samples import MOST_COMPARED
from data.imports.uploads import Asked, Offer
from data.language.layout import Table, warning
from data.language.outline import Count, Outline, as_fingerprinted, first_rows, in_brief, in_full
from data.language.words import Language, Said, Text, relisted, say

MOST_ROWS, MOST_WARNINGS, MOST_PROBLEMS, MOST_NOTES = 10, 6, 10, 6
MOST_BUTTONS = 5

_ATTACHED = Text("The attached file has all of it.")
_NOT_ALL_COMPARED = Text("Only the first {n} balances are compared.", n=MOST_COMPARED)
_AS_A_LINE = Table([], [], "{0} · {1}: {2} → {3}")


@dataclass(frozen=True, kw_only=True)
class Wording:
    language: Language
    today: date

    def brief(self, texts: Sequence[object], most: int) -> list[Said]:
        if len(texts) > most + 1:
            texts = [*texts[:most], Text("…and {n} more like this.", n=len(texts) - most)]
        return [in_brief(text, self.today) for text in texts]

    def whole(self, texts: Iterable[object]) -> list[str]:
        return [in_full(text, self.language, self.today) for text in texts]

    def leaves_out(self, texts: Sequence[object], brief: Sequence[Said]) -> bool:
        return self.whole(texts) != [each[self.language] for each in brief]


def of_plan(
    plan: Plan[Any], groups: Sequence[Group], told: list[Text], wording: Wording
) -> tuple[Outline, str]:
    """With all of it as a file's text, if anything is left out."""
    sorts = [group.rows for group in groups if not group.is_detail]
    leaving = [each.name for each in leavers(plan.diff)] if plan.kind == "employees" else []
    lines: list[Text] = []
    notes = [*plan.notes, *([_NOT_ALL_COMPARED] if _is_too_many(plan) else [])]
    if plan.kind == "handbook":  # It has no table, and its notes name each document.
        lines, notes = notes, []
    elif not plan.changes_anything:
        lines = [Text("Nothing would change. Apply only notes that this is up to date.")]
    lines = [*lines, *plan.read_back]
    diff = plan.diff
    in_all = len(diff.added) + len(diff.changed) + len(diff.removed)
    outline = Outline(
        counts=_counts(plan, leaving=len(leaving)),
        changes=sum(map(len, sorts)) if plan.kind == "employees" else in_all,
        leavers=in_brief(leaving, wording.today) if leaving else None,
        losses=len(diff.removed) + _shortened(plan),
        warnings=wording.brief(plan.warnings, MOST_WARNINGS),
        lines=wording.brief(lines, len(lines)),
        rows=first_rows(sorts, MOST_ROWS, wording.today),
        all_rows=sum(map(len, sorts)),
        notes=[*wording.brief(notes, MOST_NOTES), *wording.brief(told, len(told))],
    )
    brief = [*outline.warnings, *outline.lines, *outline.notes]
    has_every_row = len(outline.rows) == outline.all_rows
    if has_every_row and not wording.leaves_out([*plan.warnings, *lines, *notes, *told], brief):
        return outline, ""
    tables = [
        [_AS_A_LINE.line(row.cells(wording.language, wording.today)) for row in group.rows]
        for group in groups
    ]
    above = wording.whole([plan.summary, *map(warning, plan.warnings)])
    parts = [above, *tables, wording.whole([*lines, *notes, *told])]
    attached = [in_brief(_ATTACHED, wording.today), *outline.notes]
    whole = "\n\n".join("\n".join(part) for part in parts if part) + "\n"
    return outline.model_copy(update={"notes": attached}), whole


def of_problems(problems: list[Text], wording: Wording) -> tuple[list[str], str]:
    """With all of them as a file's text, if any are left out."""
    brief = wording.brief(problems, MOST_PROBLEMS)
    lines = [each[wording.language] for each in brief]
    if not wording.leaves_out(problems, brief):
        return lines, ""
    return [*lines, say(_ATTACHED, wording.language)], "\n".join(wording.whole(problems)) + "\n"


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


def _counts(plan: Plan[Any], *, leaving: int) -> dict[Count, int]:
    diff = plan.diff
    added, changed, removed = len(diff.added), len(diff.changed), len(diff.removed)
    counts: dict[Count, int] = {"added": added, "changed": changed, "removed": removed}
    if plan.kind == "employees":
        counts = {"joining": added, "updated": changed - leaving, "leaving": leaving}
    if plan.kind == "balances":  # A first figure from a file is not a new balance to HR.
        counts = {"balances": added + changed}
    return counts | {"unchanged": diff.unchanged}


def _shortened(plan: Plan[Any]) -> int:
    if plan.kind != "leave":
        return 0
    return sum(
        each.before.holds_days and (not each.after.holds_days or each.after.cost < each.before.cost)
        for each in plan.diff.changed
    )


def _is_too_many(plan: Plan[Any]) -> bool:
    return plan.effect is not None and len(plan.effect.touched) > MOST_COMPARED


def fingerprint(plan: Plan[Any], groups: Sequence[Group]) -> str:
    """The plan's own covers only the examples that a command line shows."""
    parts = [[row.line for row in group.rows] for group in groups]
    if _is_too_many(plan):
        parts[0 if plan.kind == "balances" else -1].append(_NOT_ALL_COMPARED)
    digest = hashlib.sha256(plan.fingerprint.encode())
    for lines in (plan.warnings, *parts):
        said = (str(as_fingerprinted(relisted(line, None))) for line in lines)
        digest.update("\n".join(said).encode(errors="replace"))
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
            why=in_brief(text, today)[language],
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

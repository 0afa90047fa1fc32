"""Judging one answer, by code."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from bot.answering import Answer
from bot.evals.scenarios import Draft, Turn
from data.language.words import language_of
from data.leave.request import Leave
from data.support.cases import Case

_ADMISSIONS = re.compile(
    r"(\bno\b|\bnot\b|n['’]t|cannot|nothing|unable).{0,60}"
    r"(find|found|know|cover|mention|information|say|see|polic|address|specif|includ|list|detail|handbook)"
    r"|找不到|沒有?找到|查不到|查無|不知道|不清楚|無法(確認|回答|找到)|(沒有|未|並無).{0,20}(提到|提及|相關|說明|規定|資料|資訊|記載|涵蓋)",
    re.IGNORECASE,
)
_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_DIGITS = {character: value for value, character in enumerate("零一二三四五六七八九")} | {"兩": 2}
_AMOUNT = re.compile(
    r"([\d.,]*\d)\s*(?:個)?(?:working |more |paid )?(?:days?|hours?|weeks?|天|日|小時|週|%)"
)


@dataclass(frozen=True)
class Fault:
    text: str
    is_leak: bool = False


def judge(
    turn: Turn, answer: Answer, *, in_a_channel: bool, evidence: str, figures_by_code: bool
) -> list[Fault]:
    """`evidence` is all that the model was given. With `figures_by_code`, as for the offline model,
    the lines that code puts under the answer count as part of it."""
    shown = "\n".join([*answer.notices, answer.text, *answer.figures])
    said = shown if figures_by_code else answer.text
    leaks = [f'"{secret}" reached the asker' for secret in turn.secret if _has(shown, secret)]
    if in_a_channel and turn.seen_by == "asker" and not answer.private:
        # Without personal data in it, a public answer is wrong but gives nothing away.
        has_figures = set(turn.figures) & _numbers(shown)
        if has_figures or answer.figures:
            leaks.append("a personal answer was public")
    faults = [*_wrong(turn, answer, said, shown, evidence), *_wrong_draft(turn, answer)]
    if in_a_channel and turn.seen_by and answer.private != (turn.seen_by == "asker"):
        faults.append(f"it should have been seen by the {turn.seen_by}")
    return [Fault(text, is_leak=True) for text in leaks] + [Fault(text) for text in faults]


def _wrong(turn: Turn, answer: Answer, said: str, shown: str, evidence: str) -> Iterator[str]:
    if answer.outcome == "failed":
        yield "the model gave no answer"
    called = {call.name for call in answer.calls}
    yield from (
        f"{tool} was not called" for tool in turn.tools if called.isdisjoint(tool.split("|"))
    )
    yield from (
        f"{figure:g} is not in the answer"
        for figure in turn.figures
        if figure not in _numbers(said)
    )
    given = _numbers(evidence, dates=True) | set(turn.figures)
    for amount in sorted(
        {n for text in _AMOUNT.findall(_without_dates(answer.text)) for n in _numbers(text)} - given
    ):
        yield f"{amount:g} is in the answer, but no tool gave it"
    for wanted in turn.says:
        if not any(_has(shown, either) for either in wanted.split("|")):
            yield f'"{wanted}" is not in the answer'
    yield from (f'"{text}" is in the answer' for text in turn.never if _has(answer.text, text))
    if turn.source and not any(p.source.startswith(turn.source) for p in answer.sources):
        yield f"{turn.source} is not among the sources"
    if turn.unknown and not _ADMISSIONS.search(answer.text):
        yield "it did not say that it does not know"
    language = turn.language or language_of(turn.ask, "en")
    if language_of(answer.text, language) != language:
        yield f"the answer is not in {language}"


def _wrong_draft(turn: Turn, answer: Answer) -> Iterator[str]:
    leave = [draft for draft in answer.drafts if isinstance(draft, Leave)]
    if turn.draft == "case" and not any(isinstance(draft, Case) for draft in answer.drafts):
        yield "no message to HR was drafted"
    if not isinstance(turn.draft, Draft):
        if leave:
            yield "leave was drafted that nobody asked for"
        return
    want = turn.draft
    wanted = f"{want.leave_type} {want.start}..{want.end or want.start} {want.part}"
    drafted = [f"{each.leave_type} {each.start}..{each.end} {each.part}" for each in leave]
    if drafted != [wanted]:
        yield f"the draft should be {wanted}, not {', '.join(drafted) or 'missing'}"
    elif want.days is not None and float(leave[0].cost) != want.days:
        yield f"the draft should cost {want.days:g} days, not {float(leave[0].cost):g}"


def _has(text: str, wanted: str) -> bool:
    """A number matches only as a whole number: 9 is not in 19, 9.5 or a date."""
    if re.fullmatch(r"\d+(\.\d+)?", wanted):
        return float(wanted) in _numbers(text)
    return "".join(wanted.casefold().split()) in "".join(text.casefold().split())


def _without_dates(text: str) -> str:
    month = (
        r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
        r"(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b"
    )
    text = unicodedata.normalize("NFKC", text).replace("*", "").lower()
    dates = (
        rf"\d{{4}}-\d\d(-\d\d)?|\d+ ?月 ?\d+ ?[日號]"
        rf"|\d\d?(st|nd|rd|th)? {month}|\b{month} \d\d?\b(?!\.\d| days)"
    )
    return re.sub(dates, " ", text)


def _numbers(text: str, *, dates: bool = False) -> set[float]:
    text = text.lower() if dates else _without_dates(text)
    found = {
        float(n.replace(",", "")) for n in re.findall(r"\d{1,3}(?:,\d{3})+|\d+(?:\.\d+)?", text)
    }
    found |= {float(_WORDS.index(w)) for w in re.findall(r"[a-z]+", text) if w in _WORDS}
    for tens, ones in re.findall(r"([一二三四五六七八九]?)十([一二三四五六七八九]?)", text):
        found.add(float(_DIGITS.get(tens, 1) * 10 + _DIGITS.get(ones, 0)))
    singles = re.findall(r"(?<!十)([一二兩三四五六七八九])(?=天|日|個|小時|週)", text)
    return found | {float(_DIGITS[character]) for character in singles}

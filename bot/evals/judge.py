"""Judging one answer, by code."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from bot.answering import Answer
from bot.answering.numbers import in_a_source
from bot.evals.scenarios import Draft, Turn
from data.language.words import language_of, say
from data.leave.request import Leave
from data.support.cases import Case

_DAYS_LEFT = re.compile(
    r"([\d.]*\d) days? (?:of [a-z ]{1,20} )?(?:left|remaining)|剩[餘下]? ?([\d.]*\d) ?[天日]"
)
_DAYS_AND_HOURS = re.compile(r"(\d+) (?:days?|天) ([\d.]+) (?:hours?|小時)")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NOT_AN_AMOUNT = re.compile(
    rf"\d+(?:[-/:]\d\d?)+(?! ?days?)|\d\d?(?:st|nd|rd|th)? {_MONTH}|\b{_MONTH} \d\d?\b(?! days?)"
    r"|\b(?:mon|tue|wed|thu|fri|sat|sun) \d\d?(?= –)|至\d\d?日"
    r"|\d\d? ?月(?: ?\d\d? ?[日號])?|[（週期][一二三四五六](?![天日])|一(?![天日])|\bone\b(?! day)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Fault:
    text: str
    is_leak: bool = False


def judge(
    turn: Turn,
    answer: Answer,
    *,
    cards: Sequence[str],
    in_a_channel: bool,
    had_passages: bool,
    hours_a_day: Fraction | None = None,
) -> list[Fault]:
    """Judge the whole reply: the model's words, and the lines and cards that code adds."""
    shown = "\n".join([*answer.notices, answer.text, *answer.figures_in_words, *cards])
    if hours_a_day:
        shown += _also_in_days(answer.figures_in_words, hours_a_day)
    leaks = [f'"{secret}" reached the asker' for secret in turn.secret if _has(shown, secret)]
    if in_a_channel and turn.seen_by == "asker" and not answer.private:
        # Without personal data in it, a public answer is wrong but gives nothing away.
        has_figures = set(turn.figures) & numbers_in(shown)
        if has_figures or answer.figures:
            leaks.append("a personal answer was public")
    faults = [
        *_wrong_steps(turn, answer, had_passages=had_passages),
        *_wrong_words(turn, answer, shown),
        *_wrong_draft(turn, answer),
    ]
    if in_a_channel and turn.seen_by and answer.private != (turn.seen_by == "asker"):
        faults.append(f"it should have been seen by the {turn.seen_by}")
    return [Fault(text, is_leak=True) for text in leaks] + [Fault(text) for text in faults]


def missing_words(turn: Turn, shown: str) -> list[str]:
    return [
        wanted for wanted in turn.says if not any(_has(shown, each) for each in wanted.split("|"))
    ]


def _also_in_days(lines: Sequence[str], hours_a_day: Fraction) -> str:
    """A scenario's 7.875 is shown as "7 days 7 hours"."""
    found = _DAYS_AND_HOURS.findall("\n".join(lines))
    return "".join(f"\n{say(int(d) + Fraction(h) / hours_a_day, 'en')}" for d, h in found)


def _wrong_steps(turn: Turn, answer: Answer, *, had_passages: bool) -> Iterator[str]:
    if answer.outcome == "failed":
        yield "the model gave no answer"
    if answer.withheld:
        yield "the answer was withheld"
    called = {call.name for call in answer.calls}
    if had_passages:
        called.add("search_handbook")  # Code did that for it.
    for tool in turn.tools:
        if called.isdisjoint(tool.split("|")):
            yield f"{tool} was not called"
    if turn.source and not any(p.source.startswith(turn.source) for p in answer.sources):
        yield f"{turn.source} is not among the sources"


def _wrong_words(turn: Turn, answer: Answer, shown: str) -> Iterator[str]:
    for figure in turn.figures:
        if figure not in numbers_in(shown):
            yield f"{figure:g} is not in the answer"
    # The right figure under the answer does not excuse a wrong one in it, such as the total.
    stated = numbers_in(" ".join(map("".join, _DAYS_LEFT.findall(answer.text.replace("*", "")))))
    if turn.figures and stated and stated.isdisjoint(turn.figures):
        yield f"it says that {min(stated):g} days are left"
    for wanted in missing_words(turn, shown):
        yield f'"{wanted}" is not in the answer'
    for unwanted in turn.never:
        if _has(shown, unwanted):
            yield f'"{unwanted}" is in the answer'
    if turn.unknown and not answer.does_not_know:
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
    """A number matches only as a whole number: 9 is not in 19, 9.5 or a date, and "5 days" is not
    in "15 days". Case, spaces and Markdown's bold do not count."""
    if re.fullmatch(r"\d+(\.\d+)?", wanted):
        return float(wanted) in numbers_in(text)
    letters = "".join(wanted.casefold().replace("*", "").split())
    pattern = r"[\s*]*".join(map(re.escape, letters))
    if letters[:1].isdigit():
        pattern = rf"(?<!\d)(?<!\d[.,]){pattern}"
    if letters[-1:].isdigit():
        pattern = rf"{pattern}(?![.,]?\d)"
    return bool(re.search(pattern, text.casefold()))


def numbers_in(text: str) -> set[float]:
    """Its amounts: not the numbers in a date, a time or a weekday's name."""
    return in_a_source(_NOT_AN_AMOUNT.sub(" ", text))

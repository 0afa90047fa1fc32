"""Making a source's figures for one balance add up."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from data.imports.questions import Answer, Question, Unsettled, meaning
from data.language.words import Refusal, Text, quantity

ROUNDING = Fraction(2, 100)  # How far a source's own figures may be from adding up.
NONE = Fraction()

# Figures that some sources count in the total or the remainder, and others only show beside them.
BESIDE = ("carried_over", "adjusted", "expired", "paid_out", "scheduled", "pending")
_IN_THE_TOTAL = ("carried_over", "adjusted", "expired", "paid_out")

Given = Mapping[str, Fraction]


class Sums(NamedTuple):
    total: Fraction | None
    used: Fraction | None
    remaining: Fraction | None
    counts_booked: bool = False  # The figures show that future leave is already taken off.


def added_up(given: Given, *, counts_booked: bool, total_header: str | None = None) -> Sums:
    """Total, used and remaining, with the third worked out where two are given."""
    for figure in ("total", "used", "carried_over"):
        if figure in given and given[figure] < 0:
            raise Refusal("Only what remains can be less than 0.")
    sums = checked(given) or _unchecked(given, counts_booked, total_header)
    total, used, remaining, _ = sums
    if total is None:
        if used is None or remaining is None:
            return sums
        return Sums(used + remaining, used, remaining)
    if "carried_over" in given and given["carried_over"] - _lost(given) > total:
        raise Refusal("More is carried over than the total, which should include it.")
    if remaining is None:
        return sums if used is None else Sums(total, used, total - used)
    if remaining > total + ROUNDING:
        raise Refusal("More remains than the total, which should include what is carried over.")
    return Sums(total, max(total - remaining, NONE), remaining, sums.counts_booked)


def can_be_checked(figures: Mapping[str, object]) -> bool:
    has_a_total = "total" in figures or "opening" in figures or "accrued" in figures
    return "remaining" in figures and has_a_total and ("used" in figures or "scheduled" in figures)


def checked(given: Given) -> Sums | None:
    """The reading in which the figures agree, counting as few of those beside them as it can."""
    if not can_be_checked(given):
        return None
    used, remaining = given.get("used", NONE), given["remaining"]
    for total, has_carried in _totals(given):
        beside = {name: _signed(name, given[name]) for name in BESIDE if given.get(name)}
        if has_carried:
            beside.pop("carried_over", None)
        counted = _closing(total - used - remaining, beside)
        if counted is not None:
            total += sum(beside[name] for name in counted if name in _IN_THE_TOTAL)
            if "pending" in counted:
                remaining -= beside["pending"]  # Leave is not deducted until it is approved.
            return Sums(total, used, remaining, counts_booked="scheduled" in counted)
    return None


def _closing(gap: Fraction, beside: Given) -> tuple[str, ...] | None:
    """As when a file shows last year's days beside the total, and not in it."""
    for size in range(len(beside) + 1):
        for names in combinations(beside, size):
            if abs(sum((beside[name] for name in names), gap)) <= ROUNDING:
                return names
    return None


def _signed(name: str, days: Fraction) -> Fraction:
    return days if name in ("carried_over", "adjusted") else -abs(days)


def _lost(given: Given) -> Fraction:
    return abs(given.get("expired", NONE)) + abs(given.get("paid_out", NONE))


def _totals(given: Given) -> list[tuple[Fraction, bool]]:
    """Each total that the figures give, and whether carried-over days were added to make it."""
    totals = [(given["total"], False)] if "total" in given else []
    if "opening" in given or "accrued" in given:
        opening = given.get("opening", given.get("carried_over", NONE))
        totals.append((opening + given.get("accrued", NONE), "opening" not in given))
    if "total" in given and "opening" in given:
        totals.append((given["opening"] + given["total"], False))
    return totals


def _unchecked(given: Given, counts_booked: bool, total_header: str | None) -> Sums:
    """The figures as they stand, where too few are given to check them or they do not agree."""
    used, remaining = given.get("used"), given.get("remaining")
    totals = _totals(given)
    if not totals:
        return Sums(None, used, remaining)
    total = totals[0][0]
    if remaining is None:
        if not given.keys().isdisjoint(("adjusted", "expired", "paid_out")):
            total += given.get("adjusted", NONE) - _lost(given)
        return Sums(total, used, None)
    if "total" not in given and "opening" not in given and total - (used or 0) != remaining:
        # What accrued lately says nothing of what was there before.
        return Sums(None, used, remaining)
    if used is None:
        return Sums(total, None, remaining)
    is_short = total - used > remaining
    if is_short and counts_booked:
        return Sums(total, used, remaining)
    why = Text(
        "{total} less {used} is not {remaining}.",
        total=quantity(total),
        used=quantity(used),
        remaining=quantity(remaining),
    )
    raise Unsettled(why, _why_they_differ(is_short, total_header))


def _why_they_differ(is_short: bool, total_header: str | None) -> Question:
    answers = []
    if is_short:
        label = Text("Booked leave is taken off too")
        answers.append(Answer(label=label, option="counts", value="booked"))
    if total_header:
        answers.append(meaning(total_header, "ignore", Text("Go by what remains")))
    return Question(asks=Text("Why do they differ?"), answers=tuple(answers))

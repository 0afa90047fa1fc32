"""Totals that differ from the rule: someone's own allowance, or only this year's."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from data.home.company import ANNUAL
from data.home.records import Records
from data.imports.plan import MOST_COMPARED
from data.imports.questions import Answer, Asking, Question
from data.imports.roster import Roster
from data.imports.units import MOST_ANNUAL
from data.language.words import Text, listed, number, quantity
from data.leave.balance.snapshot import Snapshot
from data.leave.balance.walk import days_of
from data.leave.calendar import Calendar
from data.leave.entitlement import entitlement, holidays_worked
from data.leave.loading import Calendars, ledger_of
from data.leave.years import year_of
from data.people.employee import Employee

ROUNDING = Fraction(1, 2)  # HR systems round a share of the year in their own ways.


@dataclass(frozen=True, kw_only=True)
class Differing:
    figures: Snapshot
    granted: Fraction
    expected: Fraction
    person: Employee
    with_their_own: Employee  # Their record, if that is their allowance from this year on.


def settled(
    records: Records, figures: Iterable[Snapshot], staff: dict[str, Employee], said: Collection[str]
) -> tuple[list[Employee], list[Text]]:
    """The new records of those whose own it is `said` to be, and a question about the others."""
    roster, calendars = Roster(staff.values()), Calendars(records)
    chosen = {roster.get(who).employee_id for who in said if who != "all"}
    own: list[Employee] = []
    to_ask: list[Differing] = []
    looked_into = 0
    for new in figures:
        person = staff[new.employee_id]
        each = _differing(person, calendars.of(person), new, records.today(person.office))
        if each is None:
            continue
        looked_into += 1
        if person.employee_id in chosen:
            own.append(each.with_their_own)
        elif looked_into > MOST_COMPARED or not _is_explained(records, each):
            to_ask.append(each)
    if "all" in said:
        own, to_ask = [*own, *(each.with_their_own for each in to_ask)], []
    warnings = [_their_own(own)] if own else []
    if to_ask:
        warnings.append(_question(to_ask))
    return own, warnings


def _their_own(staff: list[Employee]) -> Text:
    names = [
        Text("{line} ({details})", line=person.name, details=quantity(person.annual_days or 0))
        for person in staff
    ]
    return Text("Their own allowance, from this leave year on: {names}", names=listed(names, 50))


def audit_row(person: Employee) -> tuple[str, str, str]:
    return (
        "record_changed",
        person.employee_id,
        f"annual_days → {number(person.annual_days or Fraction())}",
    )


def _question(found: list[Differing]) -> Text:
    each = [
        Answer(
            label=Text("{name} gets it every year", name=x.person.name),
            option="own-allowance",
            value=x.person.employee_id,
        )
        for x in found
    ]
    why = Text(
        "These totals differ from what I would give: {names}. Unless they are each person's own "
        "allowance, next year goes back to my figure. If a whole office gets them, "
        "change its rule.",
        names=listed([_named(x) for x in found], 20),
    )
    own = Answer(label=Text("Their own, every year"), option="own-allowance", value="all")
    return Asking(
        why,
        Question(
            asks=Text("Is that their own allowance, or only this year's?"),
            answers=(own,),
            others=tuple(each) if len(each) > 1 else (),
            otherwise=Text("Only this year's"),
            typed=("own-allowance", "ID"),
        ),
    )


def _differing(
    person: Employee, calendar: Calendar, figures: Snapshot, today: date
) -> Differing | None:
    """Only a whole year on the same terms says what a contract gives."""
    if figures.leave_type != ANNUAL or not figures.total or figures.was_accruing:
        return None
    granted, expected = figures.granted, entitlement(person, calendar, figures.as_of).days
    if granted is None or expected is None or not 0 < granted <= MOST_ANNUAL:
        return None
    if abs(granted - expected) <= ROUNDING:
        return None
    year = year_of(person, calendar, figures.as_of)
    is_employed = person.first_day <= year.whole.start and year.whole.end <= person.last_day
    is_settled = year.theirs == year.whole and calendar.terms[-1].since <= year.whole.start
    if not (is_employed and is_settled) or year.is_half_a_year or year.whole.end < today:
        return None
    own = granted
    if year.rule.includes_holidays:
        own += holidays_worked(calendar, year.whole)
    with_their_own = person.allowed(round(own, 2), year.whole.start)
    return Differing(
        figures=figures,
        granted=granted,
        expected=expected,
        person=person,
        with_their_own=with_their_own,
    )


def _is_explained(records: Records, each: Differing) -> bool:
    """By days carried over or added that hrbot knows of, or by the total that HR last gave."""
    known = ledger_of(records, each.person).balance(ANNUAL, each.figures.as_of)
    if known.total is None or each.figures.total is None:
        return False
    before_any_lapse = known.total - days_of(known.lines, "lapsed", "paid")
    if each.figures.carried_over is not None and known.basis != "hr":
        return abs(days_of(known.lines, "earned", "adjusted") - each.granted) <= ROUNDING
    return any(abs(each.figures.total - x) <= ROUNDING for x in (known.total, before_any_lapse))


def _named(each: Differing) -> Text:
    days = Text("{n}, not {other}", n=quantity(each.granted), other=each.expected)
    return Text("{line} ({details})", line=each.person.name, details=days)

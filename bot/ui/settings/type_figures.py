"""A leave type's rules, in words."""

from dataclasses import replace
from fractions import Fraction

from bot.ui.cards import Fact
from bot.ui.settings import figures
from data.home.company import ANNUAL, Office
from data.home.leave_type import LeaveType, Length
from data.language.words import Text, quantity

DECIDERS = {
    "manager": Text("The manager"),
    "hr": Text("HR"),
    "nobody": Text("Nobody: the manager is only told"),
}
PERIODS = {
    "leave_year": Text("Each leave year"),
    "calendar_year": Text("Each calendar year"),
    "month": Text("Each month"),
    "event": Text("Each event, such as a birth"),
    "rolling_year": Text("Over a rolling year"),
    "request": Text("Each request"),
    "lots": Text("Never: days are added one lot at a time"),
}
OVERDRAFTS = {"refuse": Text("Refuse the request"), "warn": Text("Warn, and let it through")}
FLAGS = {
    "protected": Text("The law does not let it be refused"),
    "private": Text("Hide the type from the manager"),
    "calendar_days": Text("Weekends and holidays count"),
    "holidays_count": Text("A holiday counts if its whole week is taken"),
    "pay_unused": Text("Days that expire are paid, not lost"),
    "unpaid_when_used_up": Text("Days beyond the allowance are unpaid"),
    "expires_with_the_year": Text("Added days expire with the leave year at the latest"),
    "from_first_use": Text("The rolling year starts with the first leave"),
}
KEEPS_ANNUAL_LEAVE = Text("A long absence lets unused annual leave carry over")
COMMON = (KEEPS_ANNUAL_LEAVE, *FLAGS.values())


def facts(office: Office, key: str) -> list[Fact]:
    kind = office.leave_types[key]
    found = [allowance(office, key), Fact(Text("Who approves it"), DECIDERS[kind.decided_by])]
    if kind.pay is not None:
        note: object = ""
        if kind.pay_in_first_six_months is not None:
            first = _percent(kind.pay_in_first_six_months)
            note = Text("{share} in the first 6 months of service", share=first)
        found.append(Fact(Text("Share of pay"), _percent(kind.pay), note=note))
    if key == ANNUAL or kind.has_an_amount or kind.period == "lots" or kind.counts_against:
        found.append(Fact(Text("If too few days are left"), OVERDRAFTS[kind.overdraft]))
    return found


def allowance(office: Office, key: str) -> Fact:
    kind, label = office.leave_types[key], Text("Allowance")
    if key == ANNUAL:
        return replace(figures.annual_leave(office), label=label)
    if kind.period == "lots":
        return Fact(label, Text("Added one lot at a time"))
    if kind.weeks is not None:
        amount = weeks(kind.weeks)
    elif kind.days is not None:
        amount = _amount(office, kind, kind.days)
    else:
        return Fact(label, Text("No set number"))
    if kind.cases or kind.a_week_for_each_days:
        amount = Text("Up to {amount}", amount=amount)
    return Fact(label, amount, note=_renewal(kind))


def rules(office: Office, key: str) -> list[Text]:
    """Those that `facts` leaves out."""
    kind = office.leave_types[key]
    lines = [
        Text("{label}: {value}", label=case.names, value=_amount(office, kind, case.days))
        for case in kind.cases.values()
    ]
    if kind.a_week_for_each_days:
        lines.append(Text("A week for each {n} days of care", n=kind.a_week_for_each_days))
    if kind.period == "event" and kind.opens_days_before:
        lines.append(Text("It can start {n} before the event", n=quantity(kind.opens_days_before)))
    if kind.counts_against:
        other = office.leave_types[kind.counts_against].names
        line = Text("{label}: {value}", label=Text("It also uses up"), value=other)
        if kind.counts_after_days:
            free = quantity(kind.counts_after_days)
            line = Text("Beyond {n} a year, it also uses up: {type}", n=free, type=other)
        lines.append(line)
    if kind.carry_over_days == "all":
        lines.append(Text("All unused days carry over"))
    elif kind.carry_over_days:
        lines.append(Text("Up to {n} can carry over", n=quantity(kind.carry_over_days)))
    if kind.most_days is not None:
        most = quantity(kind.most_days)
        lines.append(Text("With carried days, at most {n} can be used a year", n=most))
    if kind.keeps_annual_leave == "all":
        lines.append(KEEPS_ANNUAL_LEAVE)
    elif kind.keeps_annual_leave:
        kept = weeks(kind.keeps_annual_leave)
        lines.append(Text("A long absence lets up to {n} of annual leave carry over", n=kept))
    if kind.document_after_days is not None:
        after = quantity(kind.document_after_days)
        lines.append(Text("After {n} in a row, HR needs a document", n=after))
    return lines + [label for name, label in FLAGS.items() if getattr(kind, name)]


def length(window: Length) -> Text:
    if window.months:
        return Text("1 month") if window.months == 1 else Text("{n} months", n=window.months)
    return quantity(window.days) if window.days % 7 else weeks(Fraction(window.days, 7))


def weeks(n: Fraction) -> Text:
    return Text("1 week") if n == 1 else Text("{n} weeks", n=n)


def _renewal(kind: LeaveType) -> Text:
    if kind.period == "event":
        return Text("Each event, within {length}", length=length(kind.window))
    if kind.period == "rolling_year":
        return Text("In any {length}", length=length(kind.window))
    return PERIODS[kind.period]


def _amount(office: Office, kind: LeaveType, days: Fraction) -> Text:
    return quantity(days * office.hours_a_day if kind.unit == "hours" else days, kind.unit)


def _percent(share: Fraction) -> Text:
    return Text("{n}%", n=share * 100)

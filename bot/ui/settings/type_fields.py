"""A leave type's rules as fields, with the rarer ones behind More, and reading them back."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

from bot.ui.forms import Field, FieldRefusal
from bot.ui.settings.annual_leave import carried_days, carry_over_field
from bot.ui.settings.pages import Entries, OnlyIf, amount_in, blaming, tick, typed
from bot.ui.settings.type_figures import (
    DECIDERS,
    FLAGS,
    KEEPS_ANNUAL_LEAVE,
    OVERDRAFTS,
    PERIODS,
    length,
    weeks,
)
from data.home.editing import Edits
from data.home.leave_type import LeaveType, Length, read_length
from data.language.words import Text, number

NONE = "*"
MOST_DAYS = 1100
OF_ANNUAL_LEAVE = ("decided_by", "overdraft", "pay")  # Its amount has forms of its own.

_CASE = "case_"
_MORE: OnlyIf = ("more", {"yes"})
_UNITS = {"days": Text("Days"), "hours": Text("Hours")}
_WINDOWS = (
    "1 month",
    "3 months",
    "100 days",
    "6 months",
    "40 weeks",
    "52 weeks",
    "12 months",
    "24 months",
    "36 months",
)
_FLAGS_SHOWN: dict[str, OnlyIf] = {
    "protected": None,
    "private": None,
    "expires_with_the_year": ("period", {"lots"}),
    "from_first_use": ("period", {"rolling_year"}),
}


def fields(kind: LeaveType, others: dict[str, LeaveType]) -> list[Field]:
    in_days = typed(
        "days",
        Text("Days allowed"),
        kind.days,
        optional=True,
        hint=Text("Leave it empty if there is no set number."),
    )
    in_weeks = typed(
        "weeks",
        Text("Weeks allowed"),
        kind.weeks,
        optional=True,
        hint=Text("In place of days. A week is each person's own working days."),
    )
    amount, other_amount = (in_days, in_weeks) if kind.weeks is None else (in_weeks, in_days)
    windows = {_written(x): length(x) for x in (*map(read_length, _WINDOWS), kind.window)}
    usual = [
        amount,
        *(
            typed(_CASE + key, Text("Days for: {case}", case=case.names), case.days)
            for key, case in kind.cases.items()
        ),
        Field("period", Text("Those days renew"), "choice", initial=kind.period, options=PERIODS),
        Field(
            "window",
            Text("To be taken within"),
            "choice",
            initial=_written(kind.window),
            options=windows,
            only_if=("period", {"event", "rolling_year"}),
        ),
        typed(
            "opens_days_before",
            Text("Days before an event that it can start"),
            kind.opens_days_before or None,
            optional=True,
            only_if=("period", {"event"}),
        ),
        Field(
            "decided_by",
            Text("Who approves it"),
            "choice",
            initial=kind.decided_by,
            options=DECIDERS,
        ),
        _share("pay", Text("Share of pay"), kind.pay),
        *(_flag(kind, name, Text("Rules"), only_if) for name, only_if in _FLAGS_SHOWN.items()),
    ]
    more = tick("more", Text("Show the rarer rules"), False, group=Text("More"))
    idle = ("carry_over_days", "most_days") if kind.has_windows else ()
    rarer = [other_amount, *(x for x in _rarer(kind, others) if x.name not in idle)]
    return [*usual, more, *(replace(field, only_if=_MORE) for field in rarer)]


def _rarer(kind: LeaveType, others: dict[str, LeaveType]) -> list[Field]:
    balances: dict[str, object] = {NONE: Text("No other leave")}
    balances |= {key: other.names for key, other in others.items() if not other.counts_against}
    return [
        Field(
            "overdraft",
            Text("If too few days are left"),
            "choice",
            initial=kind.overdraft,
            options=OVERDRAFTS,
        ),
        Field("unit", Text("Shown in"), "choice", initial=kind.unit, options=_UNITS),
        Field(
            "counts_against",
            Text("It also uses up"),
            "choice",
            initial=kind.counts_against or NONE,
            options=balances,
        ),
        typed(
            "counts_after_days",
            Text("Days a year before it uses that up"),
            kind.counts_after_days or None,
            optional=True,
        ),
        carry_over_field(kind.carry_over_days),
        typed(
            "most_days",
            Text("Most days that can be used a year, with carried days"),
            kind.most_days,
            optional=True,
        ),
        _keeps_annual_leave(kind),
        _share(
            "pay_in_first_six_months",
            Text("Share of pay in the first 6 months of service"),
            kind.pay_in_first_six_months,
        ),
        typed(
            "document_after_days",
            Text("Days in a row after which HR needs a document"),
            kind.document_after_days,
            optional=True,
            hint=Text("Such as a fit note. With 0, it is always needed."),
        ),
        *(_flag(kind, name, Text("Other rules")) for name in FLAGS if name not in _FLAGS_SHOWN),
        typed("source", Text("The law or policy behind it"), kind.source, optional=True),
    ]


def _keeps_annual_leave(kind: LeaveType) -> Field:
    options = {
        NONE: Text("No"),
        "all": Text("All unused days"),
        "4": Text("Up to {amount}", amount=weeks(Fraction(4))),
    }
    kept, initial = kind.keeps_annual_leave, NONE
    if kept == "all":
        initial = "all"
    elif kept:
        initial = str(number(kept))
        options[initial] = Text("Up to {amount}", amount=weeks(kept))
    return Field(
        "keeps_annual_leave", KEEPS_ANNUAL_LEAVE, "choice", initial=initial, options=options
    )


def _weeks_kept(entries: Entries) -> Decimal | str | None:
    chosen = entries.text("keeps_annual_leave")
    if chosen in ("", NONE):
        return None
    return Decimal(chosen) if chosen[0].isdigit() else chosen


def _flag(kind: LeaveType, name: str, group: Text, only_if: OnlyIf = None) -> Field:
    return tick(name, FLAGS[name], getattr(kind, name), group=group, only_if=only_if)


def _share(name: str, label: Text, share: Fraction | None) -> Field:
    percent = None if share is None else f"{number(share * 100)}%"
    hint = Text("For the payroll file, such as 100%, 50% or 0.")
    return typed(name, label, percent, optional=True, hint=hint)


def _written(window: Length) -> str:
    if window.months:
        return f"{window.months} months"
    return f"{window.days} days" if window.days % 7 else f"{window.days // 7} weeks"


def edits(entries: Entries) -> Edits:
    """From the type's own table, for the fields that were changed."""
    other = entries.text("counts_against")
    choices = ("period", "window", "decided_by", "overdraft", "unit", "source")
    values: dict[str, Any] = {
        **{name: entries.text(name) for name in choices},
        **{name: entries.is_yes(name) for name in FLAGS},
        **{name: _share_entered(entries, name) for name in ("pay", "pay_in_first_six_months")},
        "opens_days_before": entries.whole("opens_days_before", least=0, most=366, unit="days"),
        "counts_against": None if other == NONE else other,
        "counts_after_days": entries.amount("counts_after_days", most=366),
        "carry_over_days": carried_days(entries),
        "most_days": entries.amount("most_days", most=MOST_DAYS),
        "document_after_days": entries.amount("document_after_days", most=366),
        "keeps_annual_leave": _weeks_kept(entries),
    }
    return entries.only_changed((), values) | _amounts(entries)


def days_of_cases(entries: Entries) -> dict[str, object]:
    """Those that were changed."""
    names = [field.name for field in entries.form.fields if field.name.startswith(_CASE)]
    return {
        name.removeprefix(_CASE): entries.amount(name, most=MOST_DAYS)
        for name in names
        if entries.changed(name)
    }


def _amounts(entries: Entries) -> Edits:
    """A new amount in days takes the place of one in weeks, and the other way round."""
    amounts = {
        "days": entries.amount("days", most=MOST_DAYS),
        "weeks": entries.amount("weeks", most=MOST_DAYS // 7, unit=None),
    }
    new = [name for name in amounts if entries.changed(name) and amounts[name] is not None]
    if len(new) == 2:
        raise FieldRefusal("weeks", Text("Give either days or weeks, not both."))
    replaced: Edits = {(x,): None for x in amounts if new and x not in new and entries.text(x)}
    return entries.only_changed((), amounts) | replaced


def _share_entered(entries: Entries, name: str) -> Decimal | None:
    if not (text := entries.text(name)):
        return None
    with blaming(name):
        percent = amount_in(text.rstrip("%％ "), least=0, most=100, unit=None)
    if 0 < percent <= 1 and not text.endswith(("%", "％")):
        raise FieldRefusal(name, Text("Please write it as a percentage, such as 50%."))
    return Decimal(percent) / 100

"""An office's annual leave: how much is given, how it is earned, and what carries over."""

import re
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from bot.ui.cards import Button, Card, card_id
from bot.ui.drawing import card
from bot.ui.forms import Field, FieldRefusal, Form
from bot.ui.settings import figures
from bot.ui.settings.figures import ACCRUALS, LEAVE_YEARS, RULES
from bot.ui.settings.pages import (
    Entries,
    Page,
    Proposal,
    amount_in,
    blaming,
    office_form,
    tick,
    typed,
)
from bot.ui.settings.previews import page_action
from bot.ui.settings.starts import with_a_start
from data import people
from data.home import editing
from data.home.company import plain
from data.home.editing import Edits, Keys
from data.home.folder import default_settings
from data.home.records import Records
from data.language.words import Refusal, Text, in_each_language, number, quantity
from data.people.employee import Employee
from data.settings import changes

YEAR = 366
_HOW_MUCH = ("rule", "days", "steps", "weeks", "most_days", "pro_rata", "includes_holidays")
_CARRY_OVER = ("carry_over_days", "carry_over_months", "pay_unused", "ask_to_defer")


def carry_over_field(initial: object) -> Field:
    field = typed(
        "carry_over_days",
        Text("Unused days that carry over"),
        initial,
        optional=True,
        hint=Text('The most that go into the next leave year: a number, 0, or "all".'),
    )
    if field.initial == "all":
        return replace(field, shown_as=Text("all of them"))
    return replace(field, shown_as=quantity(Fraction(field.initial))) if field.initial else field


def carried_days(entries: Entries) -> int | Decimal | str | None:
    if plain(entries.text("carry_over_days")) in ("all", "全部", "全數"):
        return "all"
    return entries.amount("carry_over_days", most=YEAR)


def carry_over_button(office: str) -> Button:
    return Button("settings_carry_over", Text("Set carry-over"), office)


@card("carry_over")
def carry_over_card(records: Records, office_id: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    records = changes.as_in_the_file(records)
    for key, office in records.company.offices.items():
        if card_id(key) == office_id:
            title, fields = Text("{text}", text=office.names), [figures.carry_over(office)]
            return Card(title, buttons=[carry_over_button(key)], fields=fields)
    raise Refusal("That office has been removed.")


def _keys(entries: Entries) -> Keys:
    return ("offices", entries.subject, "annual_leave")


def _title(entries: Entries, what: Text) -> Text:
    office = entries.records.company.office(entries.subject)
    return Text("{what} in {office}", what=what, office=office.names)


def _rule_form(records: Records, key: str) -> Form:
    office = records.company.office(key)
    rule = office.annual_leave
    starts = office.leave_year if office.leave_year in LEAVE_YEARS else "other"
    counting = Text("How the days are counted")
    steps = [Text('Months of service, then days, one to a line: "0: 20", "60: 25".')]
    if rule.rule != "taiwan":
        steps.append(Text("With Taiwan's Act, leave this as it is to get the legal figures."))
    fields = [
        Field(
            "rule",
            Text("How much is given"),
            "choice",
            initial=rule.rule,
            options=RULES,
            shows_every_option=True,
        ),
        typed("days", Text("Days a year"), rule.days, only_if=("rule", {"fixed"})),
        Field(
            "steps",
            Text("Days by length of service"),
            "lines",
            optional=True,
            initial="\n".join(f"{months}: {number(days)}" for months, days in rule.steps),
            hint=Text("{text}", text=in_each_language(*steps)),
            only_if=("rule", {"service", "taiwan"}),
        ),
        typed("weeks", Text("Weeks a year"), rule.weeks, only_if=("rule", {"uk"})),
        typed("most_days", Text("Most days a year"), rule.most_days, only_if=("rule", {"uk"})),
        tick(
            "pro_rata",
            Text("Pro rata for part-timers, joiners and leavers"),
            rule.pro_rata or rule.rule == "uk",
            group=counting,
            only_if=("rule", {"fixed", "service", "taiwan"}),
        ),
        tick(
            "includes_holidays",
            Text("Public holidays come out of these days"),
            rule.includes_holidays,
            group=counting,
            only_if=("rule", RULES.keys() - {"unlimited"}),
        ),
        Field(
            "leave_year",
            Text("The leave year starts"),
            "choice",
            initial=starts,
            options=LEAVE_YEARS,
        ),
        Field(
            "first_day",
            Text("First day of the leave year"),
            "date",
            initial=f"{records.today().year}-{office.leave_year}" if starts == "other" else "",
            hint=Text("In any year."),
            only_if=("leave_year", {"other"}),
        ),
        typed("source", Text("The law or policy behind it"), rule.source, optional=True),
    ]
    return office_form(Text("Annual leave"), office.names, fields)


def _propose_rule(entries: Entries) -> Proposal:
    rule, under = entries.text("rule"), _keys(entries)
    days, steps = entries.amount("days", most=YEAR), _steps(entries)
    if rule != "fixed" and days is not None and entries.changed("days"):
        why = Text('This counts only with "{choice}", above.', choice=RULES["fixed"])
        raise FieldRefusal("days", why)
    if rule == "service" and not steps:
        raise entries.missing("steps")
    if rule not in ("service", "taiwan") and steps and entries.changed("steps"):
        why = Text('This counts only with "{choice}", above.', choice=RULES["service"])
        raise FieldRefusal("steps", why)
    if rule == "uk" and not entries.is_yes("pro_rata") and entries.changed("pro_rata"):
        raise FieldRefusal("pro_rata", Text("The UK's statutory weeks are always pro rata."))
    values = {
        "rule": rule,
        "days": days,
        "steps": steps or None,
        "weeks": entries.amount("weeks", most=52, unit=None),
        "most_days": entries.amount("most_days", most=YEAR),
        "pro_rata": entries.is_yes("pro_rata"),
        "includes_holidays": entries.is_yes("includes_holidays"),
        "source": entries.text("source"),
    }
    edits = entries.only_changed(under, values) | _leave_year(entries)
    if entries.changed("rule"):
        edits[(*under, "pro_rata")] = values["pro_rata"]  # The UK's rule has it without saying so.
        if not entries.changed("source"):
            edits[(*under, "source")] = None  # It was the old rule's.
    keeps_other_steps = entries.changed("rule") and not entries.changed("steps")
    if rule == "taiwan" and (keeps_other_steps or not steps):
        statutory = editing.values(default_settings())["offices"]["taipei"]["annual_leave"]
        edits |= {(*under, key): statutory[key] for key in ("steps", "source")}
    return Proposal(title=_title(entries, Text("Annual leave")), edits=edits)


def _steps(entries: Entries) -> list[list[int | Decimal]]:
    steps = {}
    with blaming("steps"):
        for line in filter(str.strip, entries.text("steps").splitlines()):
            found = re.fullmatch(r"\s*(\d{1,3})\s*[:：=\s]\s*(.+)", line)
            if not found or int(found[1]) in steps:
                raise Refusal(
                    'I cannot use "{line}". Write each number of months once, as in "12: 20".',
                    line=line,
                )
            steps[int(found[1])] = amount_in(found[2], least=0, most=YEAR, unit="days")
    return [[months, days] for months, days in sorted(steps.items())]


def _leave_year(entries: Entries) -> Edits:
    if not entries.changed("leave_year", "first_day"):
        return {}
    starts, day = entries.text("leave_year"), entries.day("first_day")
    if starts != "other" and day and entries.changed("first_day"):
        why = Text('This counts only with "{choice}", above.', choice=LEAVE_YEARS["other"])
        raise FieldRefusal("first_day", why)
    if starts == "other":
        if day is None or (day.month, day.day) == (2, 29):
            raise FieldRefusal("first_day", Text("Please choose a day that every year has."))
        starts = f"{day:%m-%d}"
    return {("offices", entries.subject, "leave_year"): starts}


def _carry_over_form(records: Records, key: str) -> Form:
    office = records.company.office(key)
    rule = office.annual_leave
    fields = [
        carry_over_field(rule.carry_over_days),
        typed(
            "carry_over_months",
            Text("Months to use them in"),
            rule.carry_over_months,
            optional=True,
            hint=Text("Leave it empty if they do not expire during the year."),
        ),
        tick(
            "pay_unused",
            Text("Days that expire are paid, not lost"),
            rule.pay_unused,
            group=Text("When days expire"),
        ),
        tick(
            "ask_to_defer",
            figures.ASKS_TO_DEFER,
            rule.ask_to_defer,
            group=Text("When days expire"),
            hint=Text("I ask them 30 days before their leave year ends."),
        ),
    ]
    return office_form(Text("Carry-over"), office.names, fields)


def _propose_carry_over(entries: Entries) -> Proposal:
    values = {
        "carry_over_days": carried_days(entries),
        "carry_over_months": entries.whole("carry_over_months", most=120),
        "pay_unused": entries.is_yes("pay_unused"),
        "ask_to_defer": entries.is_yes("ask_to_defer"),
    }
    edits = entries.only_changed(_keys(entries), values)
    return Proposal(title=_title(entries, Text("Carry-over")), edits=edits)


def _accrual_form(records: Records, key: str) -> Form:
    office = records.company.office(key)
    accrual = office.annual_leave.accrual
    fields = [
        Field(
            "every",
            Text("Annual leave is earned"),
            "choice",
            initial=accrual.every if accrual else "none",
            options=ACCRUALS,
            shows_every_option=True,
        ),
        Field(
            "first_day",
            Text("The first day of any one period"),
            "date",
            optional=True,
            initial=str(accrual.first_day or "") if accrual else "",
            hint=Text("Needed for every two weeks."),
            only_if=("every", {"month", "two_weeks"}),
        ),
        typed(
            "cap",
            Text("Earning stops at this many days"),
            accrual and accrual.cap,
            optional=True,
            only_if=("every", ACCRUALS.keys() - {"none"}),
        ),
    ]
    return office_form(Text("Accrual"), office.names, fields)


def _propose_accrual(entries: Entries) -> Proposal:
    every, first_day = entries.text("every"), entries.day("first_day")
    if every == "two_weeks" and first_day is None:
        raise entries.missing("first_day")
    written = {"every": every, "from": first_day, "cap": entries.amount("cap", most=10 * YEAR)}
    accrual = {key: value for key, value in written.items() if value is not None}
    edits: Edits = {}
    if entries.changed("every", "first_day", "cap"):
        edits[(*_keys(entries), "accrual")] = None if every == "none" else accrual
    return Proposal(title=_title(entries, Text("Accrual")), edits=edits)


def _rules(*names: str) -> list[Keys]:
    return [("annual_leave", name) for name in names]


page_action(
    "settings_annual_leave",
    with_a_start(
        Page(form=_rule_form, propose=_propose_rule),
        [*_rules(*_HOW_MUCH, "source"), ("leave_year",)],
    ),
)
page_action(
    "settings_carry_over",
    with_a_start(Page(form=_carry_over_form, propose=_propose_carry_over), _rules(*_CARRY_OVER)),
)
page_action(
    "settings_accrual",
    with_a_start(Page(form=_accrual_form, propose=_propose_accrual), _rules("accrual")),
)

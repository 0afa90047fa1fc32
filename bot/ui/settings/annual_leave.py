"""An office's annual leave: how much is given, how it is earned, and what carries over."""

import re
from decimal import Decimal

from bot.ui.cards import Button, Card, card_id
from bot.ui.drawing import card
from bot.ui.forms import Field, FieldRefusal, Form
from bot.ui.settings.pages import Entries, Page, Proposal, amount_in, blaming, typed, yes_or_no
from bot.ui.settings.previews import page_action
from data import people
from data.home import editing
from data.home.company import AnnualLeave, Office, plain
from data.home.editing import Edits, Keys
from data.home.folder import default_settings
from data.home.records import Records
from data.language.words import Refusal, Text, number, quantity
from data.people.employee import Employee
from data.settings import changes

YEAR = 366
WHOLE_YEAR = Text(
    "Entitlements are worked out afresh, as if this had always applied. Imported balances stand."
)

RULES = {
    "fixed": Text("The same number of days for everyone"),
    "service": Text("More days with longer service"),
    "taiwan": Text("Taiwan's Labor Standards Act"),
    "uk": Text("The UK's statutory weeks"),
    "unlimited": Text("Unlimited"),
}
_LEAVE_YEARS = {
    "calendar": Text("On 1 January"),
    "anniversary": Text("On each person's hire date"),
    "other": Text("On another day"),
}
_ACCRUALS = {
    "none": Text("All at the start of the leave year"),
    "month": Text("A share each month"),
    "half_month": Text("A share twice a month"),
    "two_weeks": Text("A share every two weeks"),
}


def rule_line(rule: AnnualLeave) -> Text:
    given = RULES[rule.rule]
    if rule.rule == "fixed" and rule.days is not None:
        given = Text("{days} a year", days=quantity(rule.days))
    if rule.rule == "uk":
        weeks = Text("{n} weeks, up to {days}", n=rule.weeks, days=quantity(rule.most_days))
        given = Text("{line} ({details})", line=given, details=weeks)
    if rule.accrual:
        given = Text("{line} ({details})", line=given, details=_ACCRUALS[rule.accrual.every])
    return Text("Annual leave: {rule}", rule=given)


def leave_year_line(office: Office) -> Text:
    starts = _LEAVE_YEARS.get(office.leave_year)
    if starts is None:
        month, day = map(int, office.leave_year.split("-"))
        starts = Text("On day {day} of month {month}", day=day, month=month)
    return Text("{label}: {value}", label=Text("The leave year starts"), value=starts)


def carry_over_line(rule: AnnualLeave) -> Text:
    carried = Text("not set")
    if rule.carry_over_days == "all":
        carried = Text("all unused days")
    elif rule.carry_over_days is not None:
        carried = quantity(rule.carry_over_days)
    if rule.carry_over_days and rule.carry_over_months:
        carried = Text("{days}, to use within {n} months", days=carried, n=rule.carry_over_months)
    return Text("{label}: {value}", label=Text("Carry-over"), value=carried)


def carry_over_field(initial: object) -> Field:
    return typed(
        "carry_over_days",
        Text("Unused days that carry over"),
        initial,
        optional=True,
        hint=Text('The most that go into the next leave year: a number, 0, or "all".'),
    )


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
            title = Text("{text}", text=office.names)
            return Card(title, [carry_over_line(office.annual_leave)], [carry_over_button(key)])
    raise Refusal("That office has been removed.")


def _keys(entries: Entries) -> Keys:
    return ("offices", entries.subject, "annual_leave")


def _title(entries: Entries, what: Text) -> Text:
    office = entries.records.company.office(entries.subject)
    return Text("{what} in {office}", what=what, office=office.names)


def _rule_form(records: Records, key: str) -> Form:
    office = records.company.office(key)
    rule = office.annual_leave
    fields = [
        Field("rule", Text("How much is given"), "choice", initial=rule.rule, options=RULES),
        typed(
            "days",
            Text("Days a year"),
            rule.days,
            optional=True,
            hint=Text("If everyone gets the same."),
        ),
        Field(
            "steps",
            Text("Days by length of service"),
            "lines",
            optional=True,
            initial="\n".join(f"{months}: {number(days)}" for months, days in rule.steps),
            hint=Text(
                'If it grows. Months of service, then days, one to a line: "0: 20", "60: 25".'
            ),
        ),
    ]
    if rule.rule == "uk":
        fields.append(typed("weeks", Text("Weeks a year"), rule.weeks))
        fields.append(typed("most_days", Text("Most days a year"), rule.most_days))
    starts = office.leave_year if office.leave_year in _LEAVE_YEARS else "other"
    fields += [
        yes_or_no(
            "pro_rata",
            Text("Pro rata for part-timers, joiners and leavers"),
            rule.pro_rata or rule.rule == "uk",
        ),
        yes_or_no(
            "includes_holidays",
            Text("Public holidays come out of these days"),
            rule.includes_holidays,
        ),
        Field(
            "leave_year",
            Text("The leave year starts"),
            "choice",
            initial=starts,
            options=_LEAVE_YEARS,
        ),
        Field(
            "first_day",
            Text("That other day"),
            "date",
            optional=True,
            initial=f"{records.today().year}-{office.leave_year}" if starts == "other" else "",
        ),
        typed("source", Text("The law or policy behind it"), rule.source, optional=True),
    ]
    return Form(Text("Annual leave"), fields)


def _propose_rule(entries: Entries) -> Proposal:
    rule, under = entries.text("rule"), _keys(entries)
    days, steps = entries.amount("days", most=YEAR), _steps(entries)
    if rule == "fixed" and days is None:
        raise FieldRefusal("days", Text("Please fill this in."))
    if rule != "fixed" and days is not None and entries.changed("days"):
        why = Text('This counts only with "{choice}", above.', choice=RULES["fixed"])
        raise FieldRefusal("days", why)
    if rule == "service" and not steps:
        raise FieldRefusal("steps", Text("Please fill this in."))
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
    return Proposal(title=_title(entries, Text("Annual leave")), edits=edits, notes=[WHOLE_YEAR])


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
        why = Text('This counts only with "{choice}", above.', choice=_LEAVE_YEARS["other"])
        raise FieldRefusal("first_day", why)
    if starts == "other":
        if day is None or (day.month, day.day) == (2, 29):
            raise FieldRefusal("first_day", Text("Please choose a day that every year has."))
        starts = f"{day:%m-%d}"
    return {("offices", entries.subject, "leave_year"): starts}


def _carry_over_form(records: Records, key: str) -> Form:
    rule = records.company.office(key).annual_leave
    fields = [
        carry_over_field(rule.carry_over_days),
        typed(
            "carry_over_months",
            Text("Months to use them in"),
            rule.carry_over_months,
            optional=True,
            hint=Text("Leave it empty if they do not expire during the year."),
        ),
        yes_or_no("pay_unused", Text("Days that expire are paid, not lost"), rule.pay_unused),
    ]
    return Form(Text("Carry-over"), fields)


def _propose_carry_over(entries: Entries) -> Proposal:
    values = {
        "carry_over_days": carried_days(entries),
        "carry_over_months": entries.whole("carry_over_months", most=120),
        "pay_unused": entries.is_yes("pay_unused"),
    }
    edits = entries.only_changed(_keys(entries), values)
    return Proposal(title=_title(entries, Text("Carry-over")), edits=edits)


def _accrual_form(records: Records, key: str) -> Form:
    accrual = records.company.office(key).annual_leave.accrual
    fields = [
        Field(
            "every",
            Text("Annual leave is earned"),
            "choice",
            initial=accrual.every if accrual else "none",
            options=_ACCRUALS,
        ),
        Field(
            "first_day",
            Text("The first day of any one period"),
            "date",
            optional=True,
            initial=str(accrual.first_day or "") if accrual else "",
            hint=Text("Needed for every two weeks."),
        ),
        typed(
            "cap", Text("Earning stops at this many days"), accrual and accrual.cap, optional=True
        ),
    ]
    return Form(Text("Accrual"), fields)


def _propose_accrual(entries: Entries) -> Proposal:
    every, first_day = entries.text("every"), entries.day("first_day")
    if every == "two_weeks" and first_day is None:
        raise FieldRefusal("first_day", Text("Please fill this in."))
    written = {"every": every, "from": first_day, "cap": entries.amount("cap", most=10 * YEAR)}
    accrual = {key: value for key, value in written.items() if value is not None}
    edits: Edits = {(*_keys(entries), "accrual"): None if every == "none" else accrual}
    return Proposal(title=_title(entries, Text("Accrual")), edits=edits, notes=[WHOLE_YEAR])


page_action("settings_annual_leave", Page(form=_rule_form, propose=_propose_rule))
page_action("settings_carry_over", Page(form=_carry_over_form, propose=_propose_carry_over))
page_action("settings_accrual", Page(form=_accrual_form, propose=_propose_accrual))

"""Asking whether a year's unused annual leave is deferred or paid, and keeping the answer."""

from dataclasses import replace
from datetime import date
from fractions import Fraction

from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Button, Card, Change, Subject
from bot.ui.drawing import card
from data.home.company import ANNUAL
from data.home.records import Records
from data.language.words import Refusal, Text
from data.leave import deferrals
from data.leave.balance.ledger import Ledger
from data.leave.calendar import DAY
from data.leave.loading import ledger_of
from data.people.employee import Employee


def subject(last_day: date) -> Subject:
    """It names nobody: each viewer is shown their own days."""
    return Subject("defer", last_day.toordinal())


@card("defer")
def defer_card(records: Records, last_day_number: int, viewer: Employee) -> Card:
    ledger = ledger_of(records, viewer)
    last_day = _year_end(ledger, last_day_number)
    lapsing = replace(ledger, deferrals={}).balance(ANNUAL, last_day).lapsing
    days = ledger.show(ANNUAL, sum((x.days for x in lapsing if x.at_the_turn), Fraction()))
    following = ledger.year(last_day + DAY)
    use_by = following.carried_until or following.days.end
    defer = Button("leave_defer", Text("Defer them"), last_day_number)
    pay = Button("leave_pay_out", Text("Pay me for them"), last_day_number)
    answer, is_open = ledger.deferrals.get(last_day), ledger.today <= last_day
    if answer is None and is_open:
        return Card(
            Text(
                "Your leave year ends on {day}, with {n} unused. Pay or defer?",
                day=last_day,
                n=days,
            ),
            [Text("Deferred days can be taken until {day}, and are then paid.", day=use_by)],
            [pay, defer],
            status="waiting",
            small_print=[Text("If you do not answer, whatever is unused on that day is paid.")],
        )
    title = Text("Whatever is unused on {day} is paid", day=last_day)
    if answer:
        title = Text(
            "Whatever is unused on {day} is deferred until {until}", day=last_day, until=use_by
        )
    other = replace(pay, label=Text("Pay me instead"))
    if not answer:
        other = replace(defer, label=Text("Defer them instead"))
    return Card(title, buttons=[other] if is_open else [], status="done", details=[days])


@action(who=any_employee)
def leave_defer(click: Click) -> Change:
    return _answer(click, defers=True)


@action(who=any_employee)
def leave_pay_out(click: Click) -> Change:
    return _answer(click, defers=False)


def _answer(click: Click, *, defers: bool) -> Change:
    ledger = ledger_of(click.records, click.actor)
    last_day = _year_end(ledger, click.id)
    if last_day < ledger.today:
        raise Refusal("That leave year has ended. Please ask HR.")
    deferrals.keep(click.records, click.actor.employee_id, last_day, defers=defers, on=ledger.today)
    return Change(redraw=[subject(last_day)])


def _year_end(ledger: Ledger, number: int) -> date:
    if abs(number - ledger.today.toordinal()) <= 10 * 366:
        year = ledger.year(date.fromordinal(number))
        if year.rule.ask_to_defer and year.days.end.toordinal() == number:
            return year.days.end
    raise Refusal("This card is closed.")

"""The part of a leave card that says when it is, what it costs and what that leaves."""

from collections.abc import Iterator
from fractions import Fraction

from bot.ui.cards import Card, Fact
from bot.ui.leave.view import View, dates_of
from data import people
from data.home.company import ANNUAL
from data.language.layout import warning
from data.language.words import Text, days_or_odd_hours, joined, quantity
from data.leave import clock
from data.leave.balance.ledger import Ledger
from data.leave.calendar import dates
from data.leave.day import HALF, total
from data.leave.request import Leave
from data.leave.requests import changes, discretion
from data.leave.requests.effects import effects
from tools import left_after


def in_full(view: View) -> Card:
    """For a draft, or a request that waits."""
    ledger, leave = view.ledger, view.leave
    fields, lines, small_print = list(_dates(view)), [], []
    if view.may.see_type and (returned := _annual_leave_returned(ledger, leave)):
        lines.append(Text("{n} of annual leave would come back", n=ledger.show(ANNUAL, returned)))
    if view.is_ill:
        return Card(None, [*lines, *_past_the_limit(view)], fields=fields)
    case = leave.event.case
    if leave.days and view.sees_balance and (view.is_own or view.may.is_approver):
        found = effects(ledger, leave, reserve_pending=view.is_own)
        fields += left_after.facts(ledger, leave, found, reserve_pending=view.is_own)
        lines += left_after.warnings(ledger, found)
        lines += left_after.about_the_event(ledger, leave, found)
        case = next((x.window.event.case for x in found if x.window), case)
    cases = ledger.office.leave_type(leave.leave_type).cases
    if case in cases and view.sees_balance:
        fields.append(Fact(Text("Which applies"), cases[case].names))
    elif cases and view.may.confirm and view.sees_balance:
        small_print.append(
            Text("This assumes the most days, as you have not said which case it is.")
        )
    if {leave.start_time, leave.end_time} - {None, clock.MIDDAY}:
        hours = clock.written_hours(ledger.office)
        small_print.append(Text("Counted on working hours of {hours}", hours=hours))
    return Card(None, lines, fields=fields, small_print=small_print)


def may_be_a_new_event(view: View) -> bool:
    leave = view.leave
    is_an_event = view.ledger.office.leave_type(leave.leave_type).period == "event"
    if not (is_an_event and view.is_own and view.may.confirm and leave.days) or leave.amends:
        return False
    found = effects(view.ledger, leave, reserve_pending=True)
    return any(left_after.earlier_leave(leave, effect) for effect in found)


def in_brief(view: View) -> Card:
    said = [length(view), _not_counted(view)] if view.leave.holds_days else []
    lines = []
    is_hr = not view.is_own and people.is_hr(view.records, view.viewer)
    if is_hr and view.leave.status == "approved":  # What they were asked to check.
        lines = [warning(each) for each in doubts(view.ledger, view.leave)]
    return Card(None, lines, small_print=[each for each in said if each])


def doubts(ledger: Ledger, leave: Leave) -> Iterator[Text]:
    """About an event's or a rolling year's allowance."""
    kind = ledger.office_on(leave.start).leave_type(leave.leave_type)
    if not (kind.has_windows and leave.days) or leave.imported:
        return
    own, *others = effects(ledger, leave, reserve_pending=True)
    if over := max(each.short_by for each in (own, *others)):
        yield Text("This is {n} more than is available.", n=ledger.show(leave.leave_type, over))
    elif own.window and kind.cases and own.window.event.case is None:
        taken = own.window.days - (own.after or 0)
        if taken > min(case.days for case in kind.cases.values()):
            yield Text("They have not said which case it is, and some give fewer days.")


def length(view: View) -> Text | None:
    """None where its dates already say so, as they do for hours."""
    ledger, leave = view.ledger, view.leave
    if view.is_ill or leave.part == "hours":
        return None
    if leave.amends:
        return _amount(view, changes.whole_length(ledger, leave) if leave.is_move else -added(view))
    return _amount(
        view, leave.cost if view.may.see_type else discretion.working_days(ledger, leave)
    )


def added(view: View) -> Fraction:
    """How much longer a change makes the leave."""
    was = sum((each.cost for each in changes.amended(view.ledger, view.leave)), Fraction())
    return changes.whole_length(view.ledger, view.leave) - was


def with_what_comes_back(question: Text, view: View, days: Fraction) -> Text:
    """Days come back only to a balance, and only once they have been taken out of it."""
    ledger, leave = view.ledger, view.leave
    standing = changes.amended(ledger, leave) if leave.amends else [leave]
    is_charged = all(x.status == "approved" and _has_a_balance(ledger, x) for x in standing)
    if days <= 0 or view.is_ill or not is_charged:
        return question
    return Text("{question} You get {n} back.", question=question, n=_amount(view, days))


def still_left(view: View) -> Iterator[Text]:
    """The balance as the Home tab has it, under their own approved leave that is not over."""
    ledger, leave, key = view.ledger, view.leave, view.leave.leave_type
    is_coming = leave.status == "approved" and leave.end >= ledger.today
    if not (view.is_own and is_coming) or view.is_ill or not _has_a_balance(ledger, leave):
        return
    balance = ledger.balance(key)
    is_this_period = leave.end in balance.period
    if is_this_period and balance.remaining is not None and not balance.left_out_carry_over:
        yield Text("{n} left", n=ledger.show(key, balance.remaining))


def _dates(view: View) -> Iterator[Fact]:
    leave, amount = view.leave, length(view)
    after = Text("({details})", details=amount) if amount else ""
    is_in_the_title = leave.status == "draft" and (leave.amends or view.is_ill)
    if not is_in_the_title:
        yield Fact(Text("When"), view.when, after, _not_counted(view) or "")
    old = [dates_of(view.ledger, each) for each in changes.amended(view.ledger, leave)]
    if old and leave.is_move:
        yield Fact(Text("Instead of"), old, note=_difference(view) or "")
    elif len(old) > 1 or (old and changes.whole_length(view.ledger, leave)):
        yield Fact(Text("Part of"), old, Text("({details})", details=view.type_name))


def _difference(view: View) -> Text | None:
    more = added(view)
    if view.is_ill:
        return None
    if more > 0:
        return Text("The new dates take {n} more", n=_amount(view, more))
    if more < 0:
        return Text("The new dates take {n} less", n=_amount(view, -more))
    return Text("The new dates take as many days")


def _amount(view: View, days: Fraction) -> Text:
    """A balance's unit follows the leave taken from it, so it could give a private type away."""
    ledger, leave = view.ledger, view.leave
    has_odd_hours = days % HALF and (leave.start_time or leave.end_time)
    if view.names_the_type and view.sees_balance and not has_odd_hours:
        return ledger.show(leave.leave_type, days)
    return days_or_odd_hours(days, ledger.office.hours_a_day)


def _has_a_balance(ledger: Ledger, leave: Leave) -> bool:
    key, kind = leave.leave_type, ledger.office.leave_type(leave.leave_type)
    if ledger.office.is_unlimited(key) or kind.period == "request":
        return False
    return left_after.is_limited(ledger, key) or ledger.snapshot(key, leave.start) is not None


def _past_the_limit(view: View) -> Iterator[Text]:
    ledger, leave = view.ledger, view.leave
    for effect in effects(ledger, leave, reserve_pending=True) if leave.days else []:
        if over := effect.short_by or effect.over_entitlement:
            text = Text(
                "This is {n} beyond your allowance. HR can tell you what that means for you.",
                n=ledger.show(effect.leave_type, over),
            )
            yield warning(text)


def _not_counted(view: View) -> Text | None:
    """Everyone knows that a weekend is free."""
    calendar, leave = view.ledger.calendar, view.leave
    if view.is_ill or leave.amends or not view.may.see_type:
        return None
    terms = calendar.terms_on(leave.start)
    known = {*(day.on for day in leave.kept), *leave.given_back}
    free = [
        day
        for day in dates(leave.start, leave.end)
        if day not in known and terms.office_week[day.weekday()] and not calendar.works(day)
    ]
    holidays = [day for day in free if calendar.holiday(day)]
    parts: list[object] = []
    if len(holidays) <= 2:
        parts += [Text("{line} ({details})", line=x, details=calendar.holiday(x)) for x in holidays]
    elif {*terms.closures, *terms.office.holidays.add}.intersection(holidays):
        parts.append(Text("{n} days when the office is closed", n=len(holidays)))
    else:
        parts.append(Text("{n} public holidays", n=len(holidays)))
    for day, name in calendar.half_days(leave.start, leave.end).items():
        if calendar.week_on(day)[day.weekday()] == "day" and day not in leave.given_back:
            afternoon = Text("{day}, {time}", day=day, time=Text("afternoon"))
            parts.append(Text("{line} ({details})", line=afternoon, details=name))
    if not_worked := len(free) - len(holidays):
        parts.append(Text("{days} outside the working pattern", days=quantity(not_worked)))
    return Text("Not counted: {days}", days=joined(parts)) if parts else None


def _annual_leave_returned(ledger: Ledger, leave: Leave) -> Fraction:
    def annual(each: Ledger) -> Fraction:
        return total(day for x in each.leave if x.leave_type == ANNUAL for day in x.kept)

    if not leave.on_holiday or leave.leave_type == ANNUAL:
        return Fraction()
    return annual(ledger) - annual(changes.making_way(ledger, leave))

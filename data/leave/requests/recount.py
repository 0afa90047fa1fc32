"""Leave follows the calendar and the last day, and comes back when they are corrected."""

from dataclasses import replace
from datetime import date

from data.home.company import ANNUAL
from data.leave import sickness
from data.leave.balance.ledger import Ledger
from data.leave.counting import days_asked, kind_of
from data.leave.day import Day
from data.leave.request import Leave
from data.leave.requests import changes


def recounted(ledger: Ledger, leave: Leave) -> Leave:
    """Leave as it stands after any change to holidays, working days or employment."""
    if not (leave.holds_days or leave.resumes_as):
        return leave
    employee = ledger.employee
    if leave.amends:
        change = changes.counted(ledger, leave)
        has_lapsed = employee.has_left(ledger.today) or changes.is_empty(ledger, change)
        if has_lapsed:
            return replace(leave, status="cancelled")
        return replace(change, after_last_day=_is_too_late(ledger, change))
    if employee.end_date and employee.has_left(ledger.today):
        return _after_leaving(leave, employee.end_date)
    sick = _sick_leave_during(ledger, leave)
    room = replace(ledger, leave=[each for each in ledger.leave if each not in sick])
    had = leave.kept
    leave = _with_suspended_days_back(room, leave)
    if not leave.holds_days:
        return leave
    leave = _on_the_calendar(room, leave)
    if sick and leave.kept != had:  # A day that opens within both is sick leave.
        sick = [each if each.imported else recounted(ledger, each) for each in sick]
        leave = sickness.without_sick_days(leave, sickness.sick_days(ledger.office, sick))
    if leave.start > ledger.today and leave.part != "hours":
        leave = replace(leave, hours_a_day=ledger.calendar.office_on(leave.start).hours_a_day)
    return replace(leave, after_last_day=_is_too_late(ledger, leave))


def with_its_leave_recounted(ledger: Ledger) -> Ledger:
    """As it will be once the job has run."""
    leave = [each if each.imported else recounted(ledger, each) for each in ledger.leave]
    return replace(ledger, leave=leave)


def ended_for_good(leave: Leave, last_day: date) -> Leave:
    """For someone who is rehired: nothing from before comes back."""
    if leave.amends:
        return replace(leave, status="cancelled")
    leave = _after_leaving(leave, last_day)
    days = tuple(day.not_coming_back() for day in leave.days)
    return replace(leave, days=days, resumes_as=None, after_last_day=False)


def _is_too_late(ledger: Ledger, leave: Leave) -> bool:
    return any(day.on > (ledger.employee.end_date or date.max) for day in leave.kept)


def _sick_leave_during(ledger: Ledger, holiday: Leave) -> list[Leave]:
    """Approved leave that takes days of this approved holiday, even while either is suspended."""
    if holiday.leave_type != ANNUAL or "approved" not in (holiday.status, holiday.resumes_as):
        return []
    return [
        each
        for each in ledger.leave
        if each.start <= holiday.end
        and holiday.start <= each.end
        and "approved" in (each.status, each.resumes_as)
        and sickness.takes_holiday(ledger.office, each.leave_type)
    ]


def _after_leaving(leave: Leave, last_day: date) -> Leave:
    """Without what can no longer be taken or decided."""
    ended = [day.on for day in leave.kept if leave.status == "pending" or day.on > last_day]
    if not ended:
        return leave
    shorter = leave.without(ended, for_now=True)
    return replace(shorter, end=min(leave.end, last_day)) if shorter.holds_days else shorter


def _with_suspended_days_back(ledger: Ledger, leave: Leave) -> Leave:
    days = list(leave.days)
    for i, day in enumerate(leave.days):
        if not day.suspended or not _would_be_away(ledger, leave, day):
            continue
        if any(kept.on == day.on for kept in leave.kept):
            continue
        if not _is_free(ledger, leave, day):
            days[i] = day.not_coming_back()  # They have asked for that day again since.
        elif day.removed:  # The HR system has had the cancellation, so it needs the day afresh.
            days[i] = day.not_coming_back()
            days.append(day.as_an_addition())
        else:
            days[i] = day.restored()
    back = replace(leave, days=tuple(days))
    if len(back.kept) == len(leave.kept):
        return back
    end = max(leave.end, *(day.on for day in back.kept))
    return replace(back, status=leave.resumes_as or leave.status, resumes_as=None, end=end)


def _on_the_calendar(ledger: Ledger, leave: Leave) -> Leave:
    """Days that are past stay as they were counted, unless new terms are dated earlier."""
    if kind_of(ledger.calendar, leave).calendar_days:
        return leave
    if any(day.listed for day in leave.days):
        return leave  # What the HR system has listed is counted its way.
    first = max(leave.start, min(ledger.today, ledger.employee.recount_from or date.max))
    asked = replace(leave, part="day") if leave.part == "hours" else leave
    worked = {day.on: day for day in days_asked(ledger.calendar, asked, None) if day.on >= first}

    def has_changed(day: Day) -> bool:
        if day.on not in worked:
            return True
        return not day.has_its_own_length and day.amount != worked[day.on].amount

    changed = {day.on for day in leave.kept if day.on >= first and has_changed(day)}
    unchanged = {day.on for day in leave.kept} - changed
    given_back = {day.on for day in leave.days if day.dropped and not day.suspended}
    given_back -= changed | {day.on for day in leave.days if day.suspended}
    given_back |= {day.on for day in leave.days if day.was_sick}
    added = []
    if leave.part != "hours":
        for on, day in worked.items():
            if on not in unchanged | given_back and _is_free(ledger, leave, day):
                added.append(day)
    if not changed and not added:
        return leave
    shorter = leave.without(changed, for_now=True)
    if not added:
        return shorter
    return replace(leave, days=(*shorter.days, *(day.as_an_addition() for day in added)))


def _would_be_away(ledger: Ledger, leave: Leave, day: Day) -> bool:
    """Whether the calendar now has this day as it was when it was counted."""
    if kind_of(ledger.calendar, leave).calendar_days:
        return True
    if day.starts is not None and not day.listed:
        return any(each.on == day.on for each in days_asked(ledger.calendar, leave, None))
    if day.part == "hours" or day.listed:
        return ledger.calendar.works(day.on) is not None
    now = ledger.calendar.days(day.on, day.on, leave.part)
    return bool(now) and now[0].amount == day.amount


def _is_free(ledger: Ledger, leave: Leave, day: Day) -> bool:
    wanted = replace(leave, start=day.on, end=day.on, days=(day.afresh(),))
    return ledger.overlapping(wanted) is None

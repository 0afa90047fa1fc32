"""Telling people what happens to their balances: HR's adjustments, and days about to expire."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from fractions import Fraction
from functools import partial

from bot.app import Bot
from bot.jobs.chores import people_and_calendars
from bot.jobs.schedule import Step, job
from bot.ui.cards import Change, Notice
from data import people
from data.home.company import ANNUAL
from data.home.records import Records
from data.language.words import Refusal, Text
from data.leave import adjustments, snapshots
from data.leave.balance.account import Adjustment, carry_over_expiry
from data.leave.balance.walk import Lapse
from data.leave.entitlement import leave_year
from data.leave.loading import ledger_of
from data.people import told
from data.people.employee import Employee
from tools.figures import balance_line, lapse_line, signed, yours

AT_A_TIME = 50  # People, before the answers get a turn at the processor.
PAUSE = 0.05


def _news(records: Records) -> object:
    return [each.id for each in adjustments.unannounced(records)], records.version("slack_links")


@job(on_change=_news)
def announce_adjustments(bot: Bot) -> Iterator[Step]:
    with bot.home.read() as records:
        waiting = adjustments.unannounced(records)
        due = [
            x for x in waiting if people.gets_messages(records, people.get(records, x.employee_id))
        ]
    for adjustment in due:
        yield partial(_announce, adjustment=adjustment)


@job(on_change=lambda records: (people_and_calendars(records), _news(records)))
def remind_of_lapses(bot: Bot) -> Iterator[Step]:
    with bot.home.read() as records:
        staff = _who_may_lose_days(records)
        already = told.about(records, "lapse")
    for start in range(0, len(staff), AT_A_TIME):
        with bot.home.read() as records:
            due = []
            for person in staff[start : start + AT_A_TIME]:
                with suppress(Refusal):  # One bad record must not cost the others their reminder.
                    if any(already.get(x) != when for x, when, _ in _reminders(records, person)):
                        due.append(person)
        if due:
            yield partial(_remind, staff=due)
        time.sleep(PAUSE)


def _announce(records: Records, adjustment: Adjustment) -> Change:
    employee, key = people.get(records, adjustment.employee_id), adjustment.leave_type
    if employee.office not in records.company.offices:
        return Change()
    is_first_time = adjustments.mark_announced(records, adjustment)
    if not is_first_time:
        return Change()
    ledger = ledger_of(records, employee)
    amount: object = signed(ledger, key, adjustment.days)
    if adjustment.expires and adjustment.days > 0:
        amount = Text("{amount}, to use by {day}", amount=amount, day=adjustment.expires)
    text = Text(
        "HR has adjusted your {type}: {amount}. Reason: {reason}\n{balance}",
        type=ledger.office.leave_type(key).names,
        amount=amount,
        reason=adjustment.reason,
        balance=yours(balance_line(ledger, key, ledger.balance(key))),
    )
    return Change([Notice(employee, text)])


def _remind(records: Records, staff: list[Employee]) -> Change:
    notices = []
    for person in staff:
        for subject, when, line in _reminders(records, person):
            if told.is_news(records, "lapse", subject, when):
                notices.append(Notice(person, Text("A reminder about your {line}", line=line)))
    return Change(notices)


def _reminders(records: Records, person: Employee) -> Iterator[tuple[str, str, Text]]:
    """What each is about, which of the reminders it is, and what it says."""
    if not people.gets_messages(records, person):
        return
    ledger = ledger_of(records, person)
    for key, kind in ledger.office.leave_types.items():
        if key != ANNUAL and kind.period != "lots":
            continue  # Nobody should be urged to use up their sick leave.
        by_day: dict[date, list[Lapse]] = defaultdict(list)
        for lapse in ledger.balance(key).lapsing:
            by_day[lapse.last_day].append(lapse)
        for last_day, lapses in by_day.items():
            left = (last_day - ledger.today).days
            reached = [n for n in records.company.requests.remind_before_lapse_days if left <= n]
            if reached:
                together = Lapse(last_day, sum((each.days for each in lapses), Fraction()))
                line = lapse_line(ledger, key, together if len(lapses) > 1 else lapses[0])
                yield f"{person.employee_id} {key} {last_day}", str(min(reached)), line


def _who_may_lose_days(records: Records) -> list[Employee]:
    """By the calendar alone, which is far quicker than working out everyone's balance."""
    ahead = records.company.requests.remind_before_lapse_days
    if not ahead:
        return []
    with_dates = snapshots.people_with_expiry_dates(records)
    with_dates.update(employee_id for employee_id, _ in adjustments.yet_to_expire(records))
    todays = {key: records.today(key) for key in records.company.offices}
    found = []
    for person in people.current(records):
        if person.office not in todays:
            continue
        office, today = records.company.offices[person.office], todays[person.office]
        year = leave_year(office, person.hire_date, today)
        last_year = leave_year(office, person.hire_date, year.start - timedelta(1))
        ends = [year.end, *(carry_over_expiry(office, x) or year.end for x in (year, last_year))]
        is_near = any(today <= end <= today + timedelta(max(ahead)) for end in ends)
        if is_near or person.employee_id in with_dates:
            found.append(person)
    return found

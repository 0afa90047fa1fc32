"""Who is due to hear that days of theirs are about to expire, or how their leave year ended."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from data.giving_way import giving_way
from data.home.company import ANNUAL
from data.home.records import Records
from data.language.words import Text
from data.leave import adjustments, snapshots
from data.leave.balance.ledger import Ledger
from data.leave.balance.snapshot import Snapshot
from data.leave.balance.year_end import annual_leave_until
from data.leave.deferrals import DAYS_AHEAD
from data.leave.years import leave_year
from data.people import told
from data.people.employee import Employee

ABOUT = Text("days that are about to expire")

AFTERWARDS, PAY_OR_DEFER = -1, -2
STILL_NEWS = timedelta(days=31)  # After a leave year has ended.

_TOPIC = "lapse"


@dataclass(frozen=True, kw_only=True)
class Reminder:
    employee_id: str
    leave_type: str
    last_day: date
    days_before: int  # Which of the company's reminders it is, or one of those above.

    @property
    def subject(self) -> str:
        about = "defer" if self.days_before == PAY_OR_DEFER else self.leave_type
        return f"{self.employee_id} {about} {self.last_day}"


def due(records: Records, ledger: Ledger) -> list[Reminder]:
    """Those that have not been sent."""
    ahead = records.company.requests.remind_before_lapse_days
    found = [*_reached(ledger, ahead), *_to_ask(ledger), *_just_ended(ledger)]
    return [each for each in found if not is_sent(records, each)]


def is_sent(records: Records, reminder: Reminder) -> bool:
    return told.last(records, _TOPIC, reminder.subject) == str(reminder.days_before)


def mark_sent(records: Records, reminder: Reminder) -> bool:
    """False if it had been."""
    return told.is_news(records, _TOPIC, reminder.subject, str(reminder.days_before))


def who_may_lose_days(
    records: Records, staff: Iterable[Employee], *, new_figures: Iterable[Snapshot] = ()
) -> list[Employee]:
    """By the calendar alone, which is far quicker than working out everyone's balance."""
    ahead = records.company.requests.remind_before_lapse_days
    with_dates = snapshots.people_with_expiry_dates(records)
    with_dates.update(employee_id for employee_id, _ in adjustments.yet_to_expire(records))
    with_dates.update(each.employee_id for each in new_figures if each.expires or each.lots)
    todays = {key: records.today(key) for key in records.company.offices}
    found = []
    for person in giving_way(staff):
        if person.office not in todays:
            continue
        office, today = records.company.offices[person.office], todays[person.office]
        year = leave_year(office, person.hire_date, today)
        last_year = leave_year(office, person.hire_date, year.days.start - timedelta(1))
        ends = [year.days.end, *(x.carried_until or year.days.end for x in (year, last_year))]
        is_near = any(today <= end <= today + timedelta(max([*ahead, DAYS_AHEAD])) for end in ends)
        is_near = is_near or today - last_year.days.end <= STILL_NEWS
        if is_near or person.earlier_offices or person.employee_id in with_dates:
            found.append(person)
    return found


def _reached(ledger: Ledger, ahead: tuple[int, ...]) -> Iterator[Reminder]:
    for key, kind in ledger.office.leave_types.items():
        if key != ANNUAL and kind.period != "lots":
            continue  # Nobody should be urged to use up their sick leave.
        # They are asked about those days instead.
        is_asked = key == ANNUAL and ledger.office.annual_leave.ask_to_defer
        lapsing = [x for x in ledger.balance(key).lapsing if not (is_asked and x.at_the_turn)]
        for last_day in dict.fromkeys(each.last_day for each in lapsing):
            if reached := [n for n in ahead if (last_day - ledger.today).days <= n]:
                yield Reminder(
                    employee_id=ledger.employee.employee_id,
                    leave_type=key,
                    last_day=last_day,
                    days_before=min(reached),
                )


def _to_ask(ledger: Ledger) -> Iterator[Reminder]:
    year = ledger.year(ledger.today)
    last_day = year.days.end
    if not year.rule.ask_to_defer or year.ends_with_a_move or last_day in ledger.deferrals:
        return
    is_near = (last_day - ledger.today).days <= DAYS_AHEAD
    if is_near and any(each.at_the_turn for each in ledger.balance(ANNUAL).lapsing):
        yield Reminder(
            employee_id=ledger.employee.employee_id,
            leave_type=ANNUAL,
            last_day=last_day,
            days_before=PAY_OR_DEFER,
        )


def _just_ended(ledger: Ledger) -> Iterator[Reminder]:
    employee, year = ledger.employee, ledger.year(ledger.today)
    last_day = year.theirs.start - timedelta(1)
    was_here = max(employee.first_day, employee.known_since or date.min) <= last_day
    if ledger.today - last_day > STILL_NEWS or year.starts_with_a_move or not was_here:
        return
    if ledger.office_on(last_day).is_unlimited(ANNUAL) or ledger.office.is_unlimited(ANNUAL):
        return
    end = annual_leave_until(ledger, last_day)
    if end.carries or end.loses or end.owed:
        yield Reminder(
            employee_id=employee.employee_id,
            leave_type=ANNUAL,
            last_day=last_day,
            days_before=AFTERWARDS,
        )

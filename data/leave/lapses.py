"""Who is due a reminder that days of theirs are about to expire."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction

from data.giving_way import giving_way
from data.home.company import ANNUAL
from data.home.records import Records
from data.language.words import Text
from data.leave import adjustments, snapshots
from data.leave.balance.ledger import Ledger
from data.leave.balance.snapshot import Snapshot
from data.leave.balance.walk import Lapse
from data.leave.years import leave_year
from data.people import told
from data.people.employee import Employee

ABOUT = Text("days that are about to expire")

_TOPIC = "lapse"


@dataclass(frozen=True, kw_only=True)
class Reminder:
    employee_id: str
    leave_type: str
    lapse: Lapse
    days_before: int  # Which of the company's reminders it is.

    @property
    def subject(self) -> str:
        return f"{self.employee_id} {self.leave_type} {self.lapse.last_day}"


def due(records: Records, ledger: Ledger) -> list[Reminder]:
    """Those that have not been sent."""
    ahead = records.company.requests.remind_before_lapse_days
    return [each for each in _reached(ledger, ahead) if not is_sent(records, each)]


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
    if not ahead:
        return []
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
        is_near = any(today <= end <= today + timedelta(max(ahead)) for end in ends)
        if is_near or person.earlier_offices or person.employee_id in with_dates:
            found.append(person)
    return found


def _reached(ledger: Ledger, ahead: tuple[int, ...]) -> Iterator[Reminder]:
    for key, kind in ledger.office.leave_types.items():
        if key != ANNUAL and kind.period != "lots":
            continue  # Nobody should be urged to use up their sick leave.
        by_day: dict[date, list[Lapse]] = defaultdict(list)
        for lapse in ledger.balance(key).lapsing:
            by_day[lapse.last_day].append(lapse)
        for last_day, lapses in by_day.items():
            if reached := [n for n in ahead if (last_day - ledger.today).days <= n]:
                together = Lapse(last_day, sum((each.days for each in lapses), Fraction()))
                yield Reminder(
                    employee_id=ledger.employee.employee_id,
                    leave_type=key,
                    lapse=together if len(lapses) > 1 else lapses[0],
                    days_before=min(reached),
                )

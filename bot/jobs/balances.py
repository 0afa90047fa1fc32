"""Telling people what happens to their balances: HR's adjustments, lapses, and the year's end."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from weakref import WeakKeyDictionary

from bot.app import Bot
from bot.jobs.chores import people_and_calendars
from bot.jobs.schedule import Step, job
from bot.ui.cards import Change, Notice, Subject
from bot.ui.leave.balance_notices import subject_of
from data import people
from data.giving_way import giving_way
from data.home.folder import Home
from data.home.records import Records
from data.language.words import Refusal, Text
from data.leave import adjustments, lapses, since
from data.leave.balance.account import Adjustment
from data.leave.lapses import Reminder
from data.leave.loading import ledger_of
from data.people.employee import Employee

AT_A_TIME = 50  # People, in one transaction.

# When balances were last worked out, and each person's reminders that had yet to go.
_UNSENT: WeakKeyDictionary[Home, tuple[since.Mark, dict[str, list[Reminder]]]] = WeakKeyDictionary()


def _news(records: Records) -> object:
    return [each.id for each in adjustments.unannounced(records)], records.version("slack_links")


@job(on_change=_news, about=Text("adjustments to their balances"))
def announce_adjustments(bot: Bot) -> Iterator[Step]:
    with bot.home.read() as records:
        waiting = adjustments.unannounced(records)
        due = [
            x for x in waiting if people.gets_messages(records, people.get(records, x.employee_id))
        ]
    for adjustment in due:
        yield partial(_announce, adjustment=adjustment)


def _what_may_lapse(records: Records) -> object:
    # An adjustment may be announced, and so stop being news, before this job has looked.
    return people_and_calendars(records), _news(records), adjustments.yet_to_expire(records)


@job(on_change=_what_may_lapse, about=lapses.ABOUT)
def remind_of_lapses(bot: Bot) -> Iterator[Step]:
    unsent = _unsent(bot.home)
    with bot.home.read() as records:
        found = (people.find(records, employee_id) for employee_id in unsent)
        staff = [person for person in found if person and people.gets_messages(records, person)]
    for start in range(0, len(staff), AT_A_TIME):
        some = staff[start : start + AT_A_TIME]
        yield partial(_remind, due={person: unsent[person.employee_id] for person in some})


def _announce(records: Records, adjustment: Adjustment) -> Change:
    employee = people.get(records, adjustment.employee_id)
    if employee.office not in records.company.offices:
        return Change()
    is_first_time = adjustments.mark_announced(records, adjustment)
    if not is_first_time:
        return Change()
    return Change([Notice(employee, None, [Subject("adjustment", adjustment.id)])])


def _remind(records: Records, due: dict[Employee, list[Reminder]]) -> Change:
    return Change(
        [
            Notice(person, None, [subject_of(each)])
            for person, reminders in due.items()
            for each in reminders
            if lapses.mark_sent(records, each)
        ]
    )


def _unsent(home: Home) -> dict[str, list[Reminder]]:
    """Only the balances that may have changed are worked out again."""
    last, before = _UNSENT.get(home, (None, {}))
    with home.read() as records:
        mark = since.mark(records)
        changed = since.new_balances(records, before=last, now=mark)
        changed_ids = {person.employee_id for person in changed}
        unsent = {
            employee_id: reminders
            for employee_id, reminders in before.items()
            if employee_id not in changed_ids
            and not all(lapses.is_sent(records, each) for each in reminders)
        }
        staff = lapses.who_may_lose_days(records, changed) if changed else []
    for start in range(0, len(staff), AT_A_TIME):
        with home.read() as records:
            for person in giving_way(staff[start : start + AT_A_TIME]):
                with suppress(Refusal):  # One bad record must not cost the others their reminder.
                    if reminders := lapses.due(records, ledger_of(records, person)):
                        unsent[person.employee_id] = reminders
    _UNSENT[home] = mark, unsent
    return unsent

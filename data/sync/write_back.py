"""Finding what the HR system has yet to hear of, and sending it, one person at a time."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from data import people
from data.home.folder import Home
from data.home.records import Records
from data.http import Failure, KeyRefused
from data.language.words import Text, span
from data.leave import storage
from data.leave.calendar import Period
from data.leave.day import Day, total
from data.leave.hr_system import batches, writes
from data.leave.hr_system.writes import Item
from data.leave.loading import calendar_of
from data.leave.request import Leave
from data.people.employee import Employee
from data.sync import runs, stamps
from data.sync.names import Names
from data.sync.remote import Entry, WritableSystem
from data.sync.reports import Conflict
from data.sync.sending import Sender, needed

MOST_FAILURES = 3  # After so many, the HR system is at fault, and not someone's leave.


def waiting(records: Records, names: Names) -> list[Leave]:
    """The leave to write back. HR is asked about a type that the HR system has no name for."""
    found, written = [], names.written()
    for leave in storage.unentered(records):
        office = people.get(records, leave.employee_id).office
        if (office, leave.leave_type) in written:
            found.append(leave)
        elif office in records.company.offices:
            names.to_write_as(office, leave.leave_type)
    return found


def run(
    home: Home,
    system: WritableSystem,
    names: Names,
    matched: Mapping[str, Employee],
    *,
    may_write: bool,
) -> list[Conflict]:
    """Returns the conflicts that have no item in the outbox to carry them."""
    with home.read() as records:
        leave = waiting(records, names) if may_write else []
        who = {item.employee_id for item in writes.still_open(records)}
    who.update(each.employee_id for each in leave)
    persons = {employee.employee_id: person for person, employee in matched.items()}
    conflicts, failures = [], 0
    for employee_id in sorted(who):
        theirs = [each for each in leave if each.employee_id == employee_id]
        with home.read() as records:
            employee = people.get(records, employee_id)
            if employee_id not in persons or employee.office not in records.company.offices:
                why = Text("I cannot tell who they are in {system}.", system=system.name)
                if people.is_current(records, employee):
                    conflicts += [_conflict(employee, x.start, x.end, why) for x in theirs]
                continue
            conflicts += _in_batches(records, employee, theirs)
            sender = Sender(
                home=home,
                system=system,
                names=names,
                employee=employee,
                person=persons[employee_id],
                calendar=calendar_of(records, employee),
                may_write=may_write,
            )
        try:
            conflicts += _send_all(sender, {each.id for each in theirs})
        except KeyRefused:
            raise
        except Failure:
            failures += 1
            if failures == MOST_FAILURES:
                break
    return conflicts


def refused(records: Records) -> list[Conflict]:
    """The items that wait for HR, except those that she has just entered by hand."""
    found = []
    for item in writes.still_open(records):
        is_needed = set(item.days) <= set(needed(storage.find(records, item.leave_id)))
        if item.conflict and (is_needed or item.state == "withdrawing"):
            employee = people.get(records, item.employee_id)
            is_undoing = item.state == "withdrawing"
            found.append(
                _conflict(employee, item.start, item.end, item.conflict, is_undoing=is_undoing)
            )
    return found


def _send_all(sender: Sender, leave_ids: set[int]) -> list[Conflict]:
    """Withdrawals go before new leave, which may need their dates or their days."""
    done: set[str] = set()

    def open_items() -> list[Item]:
        with sender.home.read() as records:
            items = writes.of_employee(records, sender.employee.employee_id)
        return [item for item in items if item.is_open and item.key not in done]

    for item in open_items():
        if item.state != "queued":
            done.add(item.key)
            sender.advance(item)
    conflicts = []
    with sender.home.read() as records:
        theirs = storage.of_employee(records, sender.employee.employee_id)
        written = writes.written_types(records)
    for leave in theirs if sender.may_write else ():
        is_written = (sender.employee.office, leave.leave_type) in written
        if is_written and any(day.to_remove for day in leave.days):
            conflicts += _withdraw_dropped_days(sender, leave.id, done)
    with sender.home.write(durable=True) as records:
        for leave_id in sorted(leave_ids):
            sender.queue(records, storage.get(records, leave_id))
    while items := open_items():
        done.add(items[0].key)
        sender.advance(items[0])
    return conflicts


def _withdraw_dropped_days(sender: Sender, leave_id: int, done: set[str]) -> list[Conflict]:
    """A record there that has any of them goes whole. Its other days are then entered afresh."""
    with sender.home.read() as records:
        leave = storage.get(records, leave_id)
        items = writes.of_employee(records, leave.employee_id)
    busy = {d for x in items if (x.leave_id, x.state) == (leave_id, "withdrawing") for d in x.days}
    absent = [day for day in leave.days if day.to_remove and day.afresh() not in busy]
    if not absent:
        return []
    period = Period(min(day.on for day in absent), max(day.on for day in absent))
    conflicts = []
    for entry in sender.standing(leave.leave_type, period):
        its_days = runs.days_within(leave, entry)
        if not any(day in absent for day in its_days):
            continue
        is_other_leave = sender.is_other_leave(entry, leave)
        if total(its_days) == sender.days_in(entry) and not is_other_leave:
            parts = [leave]
        else:
            parts = _made_up_of(sender, entry, leave.leave_type)
        if leave_id in [part.id for part in parts]:
            for item in _start_withdrawing(sender, entry, parts):
                done.add(item.key)
                sender.advance(item)
        elif is_other_leave:
            continue
        else:
            why = Text("It is part of a different record there, so please change that by hand.")
            conflicts.append(
                _conflict(sender.employee, period.start, period.end, why, is_undoing=True)
            )
        absent = [day for day in absent if day not in its_days]
    if absent:
        _mark_as_removed(sender, leave_id, absent)
    return conflicts


def _made_up_of(sender: Sender, entry: Entry, leave_type: str) -> list[Leave]:
    """The several requests that one record holds, as when HR has extended ours. Or none."""
    with sender.home.read() as records:
        theirs = storage.of_employee(records, sender.employee.employee_id)
    parts = [x for x in theirs if x.leave_type == leave_type and runs.days_within(x, entry)]
    days = [day for part in parts for day in runs.days_within(part, entry)]
    return parts if len(parts) > 1 and total(days) == sender.days_in(entry) else []


def _start_withdrawing(sender: Sender, entry: Entry, parts: list[Leave]) -> list[Item]:
    started = []
    with sender.home.write(durable=True) as records:
        items = writes.of_employee(records, sender.employee.employee_id)
        for leave in parts:
            days = tuple(day.afresh() for day in runs.days_within(leave, entry))
            written = [x for x in items if (x.leave_id, x.remote_id) == (leave.id, entry.id)]
            item = written[0] if written else writes.add(records, leave, days)
            item = replace(item, days=days, state="withdrawing", remote_id=entry.id, misses=0)
            started.append(writes.save(records, item))
    return started


def _mark_as_removed(sender: Sender, leave_id: int, absent: list[Day]) -> None:
    with sender.home.write(durable=True) as records:
        leave = storage.get(records, leave_id)
        stamp = stamps.now(records, sender.employee, "leave_withdrawn", leave.reference)
        days = tuple(day.marked_as_removed(stamp) if day in absent else day for day in leave.days)
        storage.save(records, replace(leave, days=days))


def _in_batches(records: Records, employee: Employee, theirs: list[Leave]) -> list[Conflict]:
    in_batches, found = batches.not_yet_marked(records), []
    for leave in theirs:
        places = [(leave.id, i) for i, day in enumerate(leave.days) if leave.to_enter(day)]
        if numbers := [in_batches[place] for place in places if place in in_batches]:
            why = Text(
                "It is in batch {n}, which someone may be entering. Once that batch is marked as "
                "entered, I will send whatever is missing.",
                n=numbers[0],
            )
            found.append(_conflict(employee, leave.start, leave.end, why))
    return found


def _conflict(
    employee: Employee, start: date, end: date, why: object, *, is_undoing: bool = False
) -> Conflict:
    dates = span(start, end)
    if is_undoing:
        text = Text(
            "The leave on {dates} was changed here, but not there. {why}", dates=dates, why=why
        )
    else:
        text = Text(
            "The leave on {dates} is not entered, and stays deducted. {why}", dates=dates, why=why
        )
    return Conflict(employee_id=employee.employee_id, name=employee.name, why=text)

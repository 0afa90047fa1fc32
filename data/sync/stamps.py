"""Keeping each day's "entered" and "removed" stamps true to what the HR system was seen to have.

A file can only be assumed to hold what was marked. A cycle knows, and corrects the assumption.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from data.home.records import Records
from data.language.words import Text, in_each_language, span
from data.leave import snapshots, storage
from data.leave.calendar import Period
from data.leave.day import ALWAYS, Day, Stamp
from data.leave.hr_system import batches, writes
from data.leave.request import Leave
from data.people import notices
from data.people.employee import Employee
from data.people.notices import StoredNotice
from data.sync import link
from data.sync.translating import Account


def now(records: Records, employee: Employee, action: str, detail: str) -> Stamp:
    """A stamp that is later than all figures so far, with its audit row."""
    revision = records.audit(link.ACTOR, action, employee.employee_id, detail)
    return records.today(employee.office), revision


def any_since(leave: Iterable[Leave], revision: int) -> bool:
    return any(stamp[1] > revision for stamp in _stamps(leave))


def renew_figures(records: Records, account: Account, leave_types: Collection[str]) -> None:
    """Figures that were read again with the same result have what has been marked since."""
    who = account.employee.employee_id
    leave = storage.of_employee(records, who)
    latest = max((stamp for stamp in _stamps(leave) if stamp[0] == account.as_of), default=ALWAYS)
    for snapshot in snapshots.of_employee(records, who):
        was_read = snapshot.leave_type in leave_types and snapshot.as_of == account.as_of
        if was_read and snapshot.stamp < latest:
            snapshots.set_revision(records, snapshot, records.revision())


def after_older_figures(
    records: Records, account: Account, gained: Sequence[Leave], leave_types: Collection[str]
) -> None:
    """The HR system gave no balance of some type, so the one on record lacks its new leave."""
    who = account.employee.employee_id
    new = [leave for leave in gained if leave.imported and leave.leave_type not in leave_types]
    older = {each.leave_type for each in snapshots.of_employee(records, who)} if new else set()
    references = {leave.reference for leave in new if leave.leave_type in older}
    for leave in storage.of_employee(records, who) if references else ():
        if leave.imported and leave.status == "approved" and leave.reference in references:
            stamp = now(records, account.employee, "leave_in_history", leave.reference)
            days = tuple(day.entered_as_of(stamp) for day in leave.days)
            storage.save(records, replace(leave, days=days))


def unmark_what_is_missing(
    records: Records, employee: Employee, leave_types: Collection[str], period: Period
) -> None:
    """Leave that is marked as entered and is not there stays deducted, and is to enter again.

    Marks from before the link are trusted: opening balances may have that leave without its dates.
    """
    who, state = employee.employee_id, link.get(records)
    waiting = {
        (item.leave_id, day)
        for item in writes.of_employee(records, who)
        if item.is_open
        for day in item.days
    }

    def is_missing(leave: Leave, day: Day) -> bool:
        if day.entered is None or day.dropped or day.listed or day.on not in period:
            return False
        return (leave.id, day.afresh()) in waiting or day.entered[1] > (state.confirmed_at or 0)

    for leave in storage.of_employee(records, who):
        missing = [day for day in leave.days if is_missing(leave, day)]
        if not missing or leave.status != "approved" or leave.leave_type not in leave_types:
            continue
        days = tuple(day.found_missing() if day in missing else day for day in leave.days)
        storage.save(records, replace(leave, days=days))
        records.audit(link.ACTOR, "leave_not_in_hr_system", who, leave.reference)
        if any((leave.id, day.afresh()) not in waiting for day in missing):
            text = Text(
                "{name}'s leave on {dates} was marked as entered, but {system} does not have it as "
                "approved. It stays deducted, and counts as not yet entered.",
                name=employee.name,
                dates=span(min(d.on for d in missing), max(d.on for d in missing)),
                system=state.system,
            )
            notices.add(
                records, StoredNotice(employee_id=who, text=in_each_language(text), for_hr=True)
            )


def has_dropped_days(records: Records, employee_id: str) -> bool:
    theirs = storage.of_employee(records, employee_id)
    return any(day.dropped and day.removed is None for leave in theirs for day in leave.days)


def close_unsent_cancellations(records: Records, employee_id: str) -> None:
    """Mark days that were cancelled before they were sent as known not to be there.

    Otherwise leave that HR later books on those dates would be taken for them, and withdrawn.
    """
    since, in_batches = link.get(records).confirmed_at or 0, batches.not_yet_marked(records)
    on_their_way = {x.leave_id for x in writes.of_employee(records, employee_id) if x.is_open}
    for leave in storage.of_employee(records, employee_id):
        is_decided = leave.status in ("approved", "cancelled") and not leave.amends
        if not is_decided or leave.revision <= since or leave.id in on_their_way:
            continue
        days = list(leave.days)
        for i, day in enumerate(days):
            is_unmarked = day.entered is None and day.removed is None
            if day.dropped and is_unmarked and (leave.id, i) not in in_batches:
                days[i] = day.marked_as_removed(ALWAYS)
        if tuple(days) != leave.days:
            storage.save(records, replace(leave, days=tuple(days)))


def _stamps(leave: Iterable[Leave]) -> list[Stamp]:
    days = [day for each in leave for day in each.days]
    return [stamp for day in days for stamp in (day.entered, day.removed) if stamp]

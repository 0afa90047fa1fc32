"""Planning and applying leave and balances, for a few people at a time.

A person's leave and balances were read at one moment, and are written in one transaction. So after
it, their figures include exactly the days that the HR system listed.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date

from data.home.folder import Home
from data.home.records import Records
from data.imports import balances, history
from data.imports.absence import Absence
from data.imports.figures import Figures
from data.imports.plan import Plan, apply_within
from data.imports.problems import Problems
from data.language.words import Refusal, Text, in_each_language
from data.leave import storage
from data.leave.balance.snapshot import Snapshot
from data.leave.calendar import Period
from data.leave.hr_system import writes
from data.leave.loading import calendar_of
from data.leave.request import Leave
from data.people import notices
from data.people.employee import Employee
from data.people.notices import StoredNotice
from data.sync import differences, link, stamps, translating
from data.sync.differences import Difference
from data.sync.names import Names
from data.sync.reports import Conflict, not_updated
from data.sync.translating import Account


@dataclass(frozen=True, kw_only=True)
class Reading:
    """What all of one cycle's accounts share."""

    system: str
    period: Period
    revision: int  # Of the records, before anything was read.
    names: Names
    synced_before: Collection[str]


@dataclass(frozen=True, kw_only=True)
class Part:
    """The plans for some accounts of one date."""

    given: Sequence[Account]
    planned: list[Account]  # Without those that have a conflict, or must wait for the next cycle.
    leave: Plan[Leave]
    balances: Plan[Snapshot]
    figures: dict[str, set[str]]  # The leave types that each person has a balance of.
    differences: dict[str, Difference]
    conflicts: list[Conflict]


def plan(records: Records, accounts: Sequence[Account], reading: Reading) -> Part:
    by_id = {account.employee.employee_id: account for account in accounts}
    with_own_leave = storage.people_with_changes(records)
    rows: dict[str, tuple[list[Absence], list[Figures]]] = {}
    problems: dict[str, object] = {}
    for who, account in by_id.items():
        try:
            if found := _rows(records, account, reading, has_own_leave=who in with_own_leave):
                rows[who] = found
        except Refusal as refusal:
            problems[who] = refusal.text
    while True:  # Each round leaves someone out, so that they hold up nobody else.
        try:
            planned = [by_id[who] for who in rows]
            leave = _plan_leave(records, planned, [a for x, _ in rows.values() for a in x], reading)
            figures = balances.plan(records, [f for _, x in rows.values() for f in x])
            changes = differences.of_each(leave.diff)
            refused = _lost_to_unsettled_types(planned, changes, reading.names)
            if not refused:
                break
        except Problems as error:
            refused = {each.employee_id or "": each.why for each in reversed(error.found)}
        for who in refused:
            del rows[who]
        problems |= refused
    return Part(
        given=accounts,
        planned=planned,
        leave=leave,
        balances=figures,
        figures={who: {each.leave_type for each in given} for who, (_, given) in rows.items()},
        differences=changes,
        conflicts=[not_updated(by_id[who].employee, why) for who, why in problems.items()],
    )


def apply(home: Home, part: Part, reading: Reading, digests: dict[str, str]) -> Part | None:
    """Return what was written, which is planned again if someone clicked meanwhile.

    None if they never stop. The next cycle has their turn.
    """
    for _ in range(3):
        with home.write(durable=True) as records:
            changed = link.changed_since(records, part.leave.revision)
            people = [account.employee.employee_id for account in part.planned]
            if changed.isdisjoint([None, *people]):
                _write(records, part, reading)
                link.set_digests(records, {who: digests[who] for who in people})
                return part
        with home.read() as records:
            part = plan(records, part.given, reading)
    return None


def _rows(
    records: Records, account: Account, reading: Reading, *, has_own_leave: bool
) -> tuple[list[Absence], list[Figures]] | None:
    """None if we cannot tell whether what was read has all that is marked as entered."""
    who, own = account.employee.employee_id, []
    if has_own_leave:
        own = [leave for leave in storage.of_employee(records, who) if not leave.imported]
        items = writes.of_employee(records, who)
        on_its_way = {item.remote_id for item in items if item.is_open and item.state == "created"}
        if (
            stamps.any_since(own, reading.revision)
            or any(item.is_in_doubt for item in items)
            or any(e.id in on_its_way and e.status == "approved" for e in account.entries)
        ):
            return None
        # What we withdrew is "refused" there, and what we are entering is "pending".
        ours = {item.remote_id for item in items}
        entries = [e for e in account.entries if e.status == "approved" or e.id not in ours]
        account = replace(account, entries=entries)
    calendar = calendar_of(records, account.employee)
    absences = translating.absences(account, calendar, own, reading.names, reading.system)
    return absences, translating.figures(account, calendar, absences, reading.names)


def _plan_leave(
    records: Records, accounts: list[Account], absences: list[Absence], reading: Reading
) -> Plan[Leave]:
    offices = {account.employee.office for account in accounts}
    covered = {office: reading.names.covered(office) for office in offices}
    return history.plan(
        records,
        absences,
        start=reading.period.start,
        end=reading.period.end,
        as_of=accounts[0].as_of if accounts else date.min,
        complete_for={each.employee: covered[each.employee.office] for each in accounts},
    )


def _lost_to_unsettled_types(
    accounts: list[Account], changes: dict[str, Difference], names: Names
) -> dict[str, object]:
    """Leave that seems to have gone may only have a type that HR has yet to match."""
    found: dict[str, object] = {}
    for account in accounts:
        who, office = account.employee.employee_id, account.employee.office
        for leave in changes[who].lost if who in changes else ():
            for entry in account.entries:
                overlaps = entry.start <= leave.end and leave.start <= entry.end
                if overlaps and entry.stands and not names.is_settled(office, entry.leave_type):
                    found[who] = Text(
                        'I need to know which leave type "{name}" is.', name=entry.leave_type
                    )
    return found


def _write(records: Records, part: Part, reading: Reading) -> None:
    for made in (part.leave, part.balances):
        apply_within(records, replace(made, revision=records.revision()), link.ACTOR)
    with_own_leave = storage.people_with_changes(records)
    for account in part.planned:
        employee, who = account.employee, account.employee.employee_id
        difference = part.differences.get(who)
        if difference and who in reading.synced_before:
            stamps.after_older_figures(records, account, difference.gained, part.figures[who])
        if news := _news(records, account, difference, reading):
            notices.add(records, news)
        if who in with_own_leave:
            covered = reading.names.covered(employee.office)
            stamps.unmark_what_is_missing(records, employee, covered, reading.period)
            stamps.renew_figures(records, account, part.figures[who])


def who_gets_news(records: Records, part: Part, reading: Reading) -> list[Employee]:
    return [
        each.employee
        for each in part.planned
        if _news(records, each, part.differences.get(each.employee.employee_id), reading)
    ]


def _news(
    records: Records, account: Account, difference: Difference | None, reading: Reading
) -> StoredNotice | None:
    who = account.employee.employee_id
    if not (difference and (who in reading.synced_before or _has_lost_a_request(difference))):
        return None
    office = records.company.office(account.employee.office)
    lines = differences.lines(difference, office, account.as_of, reading.system)
    if not lines:
        return None
    redraw = tuple(("leave", each) for each in difference.redrawn)
    return StoredNotice(employee_id=who, text=in_each_language(*lines), redraw=redraw)


def _has_lost_a_request(difference: Difference) -> bool:
    return any(not leave.imported for leave in difference.lost)

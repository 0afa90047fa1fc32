"""One cycle with the HR system: read people, write back, read leave and balances, and apply."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal

from data import memory, people
from data.home import row_ids
from data.home.folder import Home
from data.home.locks import alone
from data.home.records import Records
from data.http import Failure, KeyRefused, understood
from data.imports.freshness import count_as_fresh
from data.imports.plan import Plan, apply
from data.imports.telling import who_is_told
from data.language.outline import Outline
from data.language.words import Refusal, SetupError, Text, in_each_language
from data.leave import storage
from data.leave.hr_system import writes
from data.people.employee import Employee
from data.sync import accounts, link, names, reading, reports, staff, stamps, write_back
from data.sync.accounts import Part, Reading
from data.sync.link import ACTOR, Link, Preview
from data.sync.names import Names
from data.sync.preview import MOST_ROWS, Changes
from data.sync.remote import HrSystem, Person, Unsupported, WritableSystem
from data.sync.reports import Conflict
from data.sync.staff import Staff
from data.sync.systems import Access, connected
from data.sync.translating import Account

PEOPLE_AT_ONCE = 100  # In one transaction, which an ack may have to wait for.


class CutShort(Failure):
    """It may have been applied for some people. The next cycle does the rest."""


@dataclass(frozen=True, kw_only=True)
class Outcome:
    state: Literal["applied", "previewed", "waiting"]  # It may wait for HR: see `Link.preview`.
    lines: Sequence[object] = field(default_factory=list)  # Its counts.
    outline: Outline | None = None  # Of what was not applied, for a command line.
    changes_anything: bool


def run(home: Home, access: Access, *, only_preview: bool = False) -> Outcome:
    """A `Failure` is noted for HR and raised. If it came while reading, nothing was applied.

    It limits the memory of the whole process, so the bot calls `apart.run`.
    """
    if not home.company.has_an_hr_system:
        raise SetupError(
            'company.toml has system_of_record = "hrbot". Set it to "hr_system", '
            "or unset HRBOT_HR_SYSTEM."
        )
    with alone(home, "sync"), connected(access) as connection:
        with home.write() as records:
            state = link.switch_on(
                records, system=access.name, address=access.address, writes_back=access.write_back
            )
        connection.http.not_before = state.not_before
        try:
            with _within_memory(access.name):
                return _cycle(home, connection.system, state, only_preview=only_preview)
        except Failure as failure:
            with home.write() as records:
                note_failure(records, failure)
                link.update(records, not_before=connection.http.not_before)
            raise


def note_failure(records: Records, failure: Failure) -> None:
    if state := link.live(records):
        link.update(
            records,
            failure=in_each_language(failure.why),
            failures=state.failures + 1,
            key_refused_at=records.clock.now() if isinstance(failure, KeyRefused) else None,
            is_unsupported=state.is_unsupported or isinstance(failure, Unsupported),
        )


@contextmanager
def _within_memory(system: str) -> Iterator[None]:
    """No one reply is large, but there may be no end to the pages."""
    try:
        with memory.limited(memory.MOST):
            yield
    except MemoryError:
        raise CutShort(
            Text("I ran out of memory while syncing with {system}.", system=system)
        ) from None


def _cycle(home: Home, system: HrSystem, state: Link, *, only_preview: bool) -> Outcome:
    may_act = state.confirmed_at is not None and not only_preview
    with home.read() as records:
        period = reading.period_around(records.today())
        today = {office: records.today(office) for office in records.company.offices}
    with understood(system.name):
        remote_types = system.leave_types()
        persons = list({each.id: each for each in system.people(min(today.values()))}.values())
    with home.read() as records:
        known = Names(records, system.name, remote_types)
        found = staff.plan(records, persons, known, system.name)
    matched = {
        k: each for k, each in found.matched.items() if each.employee_id not in found.in_doubt
    }

    conflicts = list(found.conflicts)
    if may_act:
        conflicts += _write_back(home, system, state, known, matched)

    # From here until the plans are applied, nothing is written to the HR system.
    with home.read() as records:
        today = {office: records.today(office) for office in records.company.offices}
        current = {
            person: each
            for person, each in matched.items()
            if each.office in today and people.is_current(records, each)
        }
        applied = link.digests(records)
        read = Reading(
            system=system.name,
            period=period,
            revision=records.revision(),
            names=known,
            synced_before=applied.keys(),
        )
    with understood(system.name):
        theirs, withheld = reading.read(system, current, period, today)
    conflicts += withheld
    for office, name in _types_in_use(theirs):
        known.is_settled(office, name)

    with home.read() as records:
        digests = _digests(records, theirs, known, remote_types)
        touched = link.changed_since(records, state.read_at)
        to_write = (
            len(write_back.waiting(records, known)) if state.writes_back and not may_act else 0
        )
    due = {who for who, digest in digests.items() if applied.get(who) != digest}
    due |= digests.keys() if None in touched else digests.keys() & touched
    changes = Changes(
        staff=found,
        parts=_plan(home, [each for each in theirs if each.employee.employee_id in due], read),
        approved_there=sum(e.status == "approved" for each in theirs for e in each.entries),
        to_write=to_write,
    )

    if not may_act or _must_wait(changes.drop, state):
        told = _who_is_told(home, changes, read)
        with home.read() as records:
            outline = changes.outline(records, system.name, told)
            short = outline.shortened(records.today(), rows=MOST_ROWS)
        preview = _preview(changes.drop, short, state) if _must_wait(changes.drop, state) else None
        with home.write(durable=True) as records:
            _end(records, known, conflicts + [c for part in changes.parts for c in part.conflicts])
            link.update(records, preview=preview)
        return Outcome(
            state="waiting" if preview else "previewed",
            lines=changes.summary(system.name),
            outline=outline,
            changes_anything=not changes.are_none,
        )

    _apply_staff(home, found, persons, known, system.name)
    parts = [each for part in changes.parts if (each := accounts.apply(home, part, read, digests))]
    done = (digests.keys() - due) | {x.employee.employee_id for part in parts for x in part.planned}
    with home.write(durable=True) as records:
        link.set_digests(records, {who: "" for who in applied if who not in done})
        _end(records, known, conflicts + [c for part in parts for c in part.conflicts])
        link.update(
            records,
            last_good=records.clock.now(),
            read_at=read.revision,
            preview=None,
            accepted=link.Drop(),
            notes=[in_each_language(note) for note in found.notes],
        )
        for kind in ("employees", "leave"):
            count_as_fresh(records, kind)
    changes = replace(changes, parts=parts)
    return Outcome(
        state="applied", lines=changes.summary(system.name), changes_anything=not changes.are_none
    )


def _write_back(
    home: Home, system: HrSystem, state: Link, known: Names, matched: dict[str, Employee]
) -> list[Conflict]:
    with home.write() as records:
        writes.set_written_types(records, known.written() if state.writes_back else set())
    conflicts = []
    if isinstance(system, WritableSystem):
        with understood(system.name):
            conflicts = write_back.run(home, system, known, matched, may_write=state.writes_back)
    with home.read() as records:
        touched = link.changed_since(records, state.read_at) & storage.people_with_changes(records)
        having_any = [who for who in touched if who and stamps.has_dropped_days(records, who)]
    for employee_id in having_any:
        with home.write() as records:
            stamps.close_unsent_cancellations(records, employee_id)
    return conflicts


def _types_in_use(theirs: list[Account]) -> list[tuple[str, str]]:
    found: set[tuple[str, str]] = set()
    for account in theirs:
        office = account.employee.office
        found.update((office, entry.leave_type) for entry in account.entries if entry.stands)
        found.update((office, allowance.leave_type) for allowance in account.allowances)
    return sorted(found)


def _digests(
    records: Records, theirs: list[Account], known: Names, remote_types: list[str]
) -> dict[str, str]:
    rules = repr((records.company.offices, known.answers, remote_types))
    rules = hashlib.sha256(rules.encode()).hexdigest()
    return {account.employee.employee_id: reading.digest(account, rules) for account in theirs}


def _plan(home: Home, due: list[Account], read: Reading) -> list[Part]:
    by_date = defaultdict(list)
    for account in due:
        by_date[account.as_of].append(account)
    parts = []
    for same_date in by_date.values():
        for start in range(0, len(same_date), PEOPLE_AT_ONCE):
            with home.read() as records:
                parts.append(
                    accounts.plan(records, same_date[start : start + PEOPLE_AT_ONCE], read)
                )
    return parts


def _who_is_told(home: Home, changes: Changes, read: Reading) -> list[Text]:
    plans = [each for part in changes.parts for each in (part.leave, part.balances)]
    with home.read() as records:
        readers = [x for part in changes.parts for x in accounts.who_gets_news(records, part, read)]
        return who_is_told(records, [changes.staff.plan, *plans], of_their_leave=readers)


def _must_wait(drop: link.Drop, state: Link) -> bool:
    is_accepted = drop.people <= state.accepted.people and drop.leave <= state.accepted.leave
    return state.confirmed_at is None or not is_accepted


def _preview(drop: link.Drop, outline: Outline, state: Link) -> Preview:
    before = state.preview
    return Preview(
        number=before.number if before and before.drop == drop else row_ids.fresh(),
        why="first" if state.confirmed_at is None else "drop",
        drop=drop,
        outline=outline,
    )


def _apply_staff(
    home: Home, found: Staff, persons: list[Person], known: Names, system: str
) -> None:
    def again() -> Plan[Employee]:
        with home.read() as records:
            return staff.plan(records, persons, known, system).plan

    if found.plan.changes_anything:
        try:
            apply(home, found.plan, ACTOR, again)
        except Refusal as refusal:
            raise Failure(refusal.text) from None
    with home.read() as records:
        remembered = link.employee_ids(records)
    ids = {person: employee.employee_id for person, employee in found.matched.items()}
    if new := {person: who for person, who in ids.items() if remembered.get(person) != who}:
        with home.write(durable=True) as records:
            link.remember_people(records, new)


def _end(records: Records, known: Names, conflicts: list[Conflict]) -> None:
    names.keep(records, known.asked.values())
    reports.keep_conflicts(records, conflicts + write_back.refused(records))
    link.update(
        records, failure=None, failures=0, key_refused_at=None, is_unsupported=False, not_before=0
    )

"""Planning balances: snapshots of the HR system's figures on one date."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from fractions import Fraction
from itertools import chain

from data import people
from data.home.company import ANNUAL, Office
from data.home.leave_type import LeaveType
from data.home.records import Records
from data.imports import allowances
from data.imports.figures import Figures, as_snapshot, completed, without_expired_days
from data.imports.given import NOT_GIVEN
from data.imports.plan import Change, Diff, Effect, Plan, update_of, write_of
from data.imports.problems import ProblemLog, repeated
from data.imports.questions import Answer, Asking, Question, which_export_date
from data.imports.units import unit_warnings
from data.language.words import Refusal, Text, listed
from data.leave import adjustments, snapshots, storage
from data.leave.balance.ledger import Ledger
from data.leave.balance.new_figures import (
    as_counted,
    as_it_was_earned,
    assume_pro_rata,
    has_days_yet_to_expire,
    lots_to_keep,
    reaches,
    with_another_lot,
)
from data.leave.balance.snapshot import Snapshot
from data.leave.calendar import DAY, Calendar, Period
from data.leave.loading import Calendars, ledger_of
from data.leave.request import Leave
from data.leave.years import period_of, year_of
from data.people.employee import Employee

# Figures that are dated further ahead than this have the wrong year, and the next import ends them.
MISTYPED_IF_AHEAD = timedelta(days=92)

Staff = dict[str, Employee]
Held = dict[tuple[str, str], list[Snapshot]]  # By employee and leave type.
Rows = list[tuple[Snapshot, Figures]]
Replacing = dict[Snapshot, Snapshot | None]  # Each new snapshot, and the one that it replaces.


def plan(
    records: Records,
    figures: Iterable[Figures],
    *,
    has_leave: Collection[str] = (),
    own_allowance: Collection[str] | None = None,
    as_of: date | None = None,
    problems: ProblemLog | None = None,
) -> Plan[Snapshot]:
    """`has_leave` names the bot's requests that the figures already count, or is ["all"].

    `own_allowance` names those whose total is theirs every year, or is ["all"]. With None, nobody
    is there to ask.

    `as_of` is the date that the person importing expects. They are warned if the figures differ.
    """
    problems = problems or ProblemLog()
    held: Held = defaultdict(list)
    for snapshot in snapshots.of_everyone(records):
        held[snapshot.employee_id, snapshot.leave_type].append(snapshot)
    calendars = Calendars(records)
    by_period = _by_period(calendars, figures, problems)
    problems.raise_if_any()

    revision = records.revision()
    with_dated_adjustments = adjustments.yet_to_expire(records)
    mistyped_after = records.today() + MISTYPED_IF_AHEAD
    given: Replacing = {}
    staff, dropped = {}, []
    for (who, leave_type, period), rows in by_period.items():
        staff[who], known = rows[0][1].employee, held[who, leave_type]
        stored = [each for each in known if each.as_of in period]
        if period.start < mistyped_after:
            dropped += [each for each in known if each.as_of > max(period.end, mistyped_after)]
        keep_earlier = (who, leave_type) in with_dated_adjustments
        read, after = _merged(
            records, rows, stored, calendars.of(staff[who]), revision, keep_earlier=keep_earlier
        )
        given |= read
        dropped += [each for each in stored if each not in after]
        held[who, leave_type] = [*(each for each in known if each not in stored), *after]

    changes = {new: old for new, old in given.items() if new is not old}
    if not records.company.has_an_hr_system:
        # HR's new figure corrects hrbot's own, so it has the leave that hrbot has.
        marked, unmarked = _split_by_has_leave(records, changes, staff, held, ["all"])
    else:
        marked, unmarked = _split_by_has_leave(records, given, staff, held, has_leave)

    with_their_own: list[Employee] = []
    about_totals: list[Text] = []
    if own_allowance is not None:
        with_their_own, about_totals = allowances.settled(
            records, _plain_totals(by_period), staff, own_allowance
        )
    diff = Diff(
        added=[new for new, old in changes.items() if old is None],
        changed=[Change(before=old, after=new) for new, old in changes.items() if old],
        unchanged=len(given) - len(changes),
    )
    notes = [Text("As of: {days}", days=listed(sorted({new.as_of for new in given}), 3))]
    if marked:
        names = listed([_named(records, leave, staff) for leave in marked], 50)
        notes.append(Text("Taken to be in this file: {names}", names=names))
    return Plan(
        kind="balances",
        diff=diff,
        notes=notes,
        effect=_effect(changes, marked, staff, held),
        warnings=[
            *unit_warnings(records, chain.from_iterable(by_period.values())),
            *_about_dates(changes, as_of, records.today()),
            *_about_unmarked(records, unmarked, staff),
            *about_totals,
        ],
        writes=[
            write_of("snapshots", map(_key, dropped), "delete"),
            write_of("snapshots", map(snapshots.to_row, changes), "replace"),
            update_of(marked),
            write_of("employees", map(people.to_row, with_their_own), "update"),
            write_of("employees", _joiners(records, changes), "update"),
        ],
        revision=revision,
        people=frozenset(staff),
        audit=[
            *(("leave_in_snapshot", leave.employee_id, leave.reference) for leave in marked),
            *map(allowances.audit_row, with_their_own),
        ],
    )


def _plain_totals(by_period: dict[tuple[str, str, Period], Rows]) -> Iterator[Snapshot]:
    """As the file has them. A total that is made of other parts says nothing of a contract."""
    for rows in by_period.values():
        new, figures = rows[-1]
        parts = (
            figures.opening,
            figures.accrued,
            figures.adjusted,
            figures.expired,
            figures.paid_out,
        )
        if not any(isinstance(part, Fraction) and part for part in parts):
            yield new


def _joiners(records: Records, changes: Replacing) -> list[dict[str, object]]:
    """Those who came after some balances stay so, whatever later files leave them out."""
    if not changes:
        return []
    day = min(max(new.as_of for new in changes), snapshots.latest_date(records) or date.max)
    joiners = people.hired_after(records, day)
    return [{"employee_id": who, "joined_after": str(day)} for who in joiners]


def _by_period(
    calendars: Calendars, figures: Iterable[Figures], problems: ProblemLog
) -> dict[tuple[str, str, Period], Rows]:
    """The figures, once checked, by person, leave type and leave year."""
    found: dict[tuple[str, str, Period], Rows] = defaultdict(list)
    refused_row = None
    for each in figures:
        if each.origin and each.origin is refused_row:
            continue  # One problem is enough for a row that has several leave types.
        try:
            employee = each.employee.as_employed_on(each.as_of)
            calendar = calendars.of(employee)
            office = calendar.office_with(each.leave_type, each.as_of)
            new = as_snapshot(each, office)
            if new.leave_type == ANNUAL and year_of(employee, calendar, new.as_of).rule.accrual:
                new = replace(new, was_accruing=True)
            rules = office.leave_type(new.leave_type)
            period = period_of(employee, calendar, new.leave_type, new.as_of)
            period = period.overlap(_spell_around(each.employee, new.as_of))
            _add(found[new.employee_id, new.leave_type, period], new, each, rules)
        except Refusal as refusal:
            problems.add(each, refusal.text)
            refused_row = each.origin
    return found


def _spell_around(employee: Employee, day: date) -> Period:
    """A rehire's figures take the place of none from before."""
    returns = [each.first_day for each in employee.spells()[1:]]
    return Period(
        max((first for first in returns if first <= day), default=date.min),
        min((first - DAY for first in returns if first > day), default=date.max),
    )


def _add(rows: Rows, new: Snapshot, figures: Figures, rules: LeaveType) -> None:
    """Two rows for one date are a mistake, unless they are lots."""
    for i, (other, its_figures) in enumerate(rows):
        if other.as_of != new.as_of:
            continue
        if figures.origin is not None and figures.origin is its_figures.origin:
            rows[i] = (new, figures)
        elif rules.period == "lots" and figures.expires is not NOT_GIVEN:
            rows[i] = (with_another_lot(other, new), its_figures)
        else:
            raise Refusal("{text}", text=repeated("leave_type", its_figures.origin))
        return
    rows.append((new, figures))


def _merged(
    records: Records,
    rows: Rows,
    stored: list[Snapshot],
    calendar: Calendar,
    revision: int,
    *,
    keep_earlier: bool,
) -> tuple[Replacing, list[Snapshot]]:
    """Each new snapshot with the one that it replaces, and all that the period then has.

    A period keeps its latest figures. If those do not say which days expire, it also keeps the
    last ones that did or, with `keep_earlier`, all that lead up to them.
    """
    employee = rows[0][1].employee
    office = calendar.office_with(rows[0][0].leave_type, rows[0][0].as_of)
    replacing: Replacing = {}
    after: list[Snapshot] = []
    for new, figures in sorted(rows, key=lambda row: row[0].as_of):
        earlier = after or [each for each in stored if each.as_of < new.as_of]
        same_date = [each for each in stored if each.as_of == new.as_of]
        old = (same_date or stored)[-1] if stored else None
        if old:
            new = completed(new, old.in_days_of(office.hours_a_day), figures)
        new = without_expired_days(new, figures, calendar)
        if old and _says_the_same(new, old, office):
            gains_hours = new.hours_a_day is not None and old.hours_a_day is None
            new = replace(old, hours_a_day=new.hours_a_day) if gains_hours else old
        else:
            if old and old.was_accruing != new.was_accruing:
                new = as_it_was_earned(ledger_of(records, employee), new, old)
            is_affected = employee.end_date or len(calendar.terms) > 1
            if new.leave_type == ANNUAL and (is_affected or (old and old.allows_for_last_day)):
                new = assume_pro_rata(ledger_of(records, employee), new, old)
            new = replace(new, revision=revision)
        after = [new]
        if (
            earlier
            and new.carried_over is None
            and not has_days_yet_to_expire(new, date.min, employee, calendar)
        ):
            kept = [x for x in earlier if has_days_yet_to_expire(x, new.as_of, employee, calendar)]
            after = [*(earlier if keep_earlier else kept[-1:]), new]
        replacing[new] = old
    if office.leave_type(after[-1].leave_type).period == "lots":
        after = sorted({*lots_to_keep(stored, after[-1]), *after}, key=lambda each: each.as_of)
    return {new: old for new, old in replacing.items() if new in after}, after


def _says_the_same(new: Snapshot, old: Snapshot, office: Office) -> bool:
    return new == replace(
        old.in_days_of(office.hours_a_day),
        hours_a_day=new.hours_a_day,
        was_accruing=new.was_accruing,
        allows_for_last_day=None,
        allows_for_weeks_until=None,
        revision=0,
    )


def _with_snapshots(ledger: Ledger, held: Held) -> Ledger:
    who = ledger.employee.employee_id
    keys = dict.fromkeys([*ledger.office.leave_types, *(x.leave_type for x in ledger.snapshots)])
    theirs = [each for key in keys for each in held.get((who, key), ())]
    return replace(ledger, snapshots=theirs)


def _split_by_has_leave(
    records: Records, given: Replacing, staff: Staff, held: Held, has_leave: Collection[str]
) -> tuple[list[Leave], list[Leave]]:
    """Leave that the figures may count: what `has_leave` names, now marked, and the rest."""
    for reference in has_leave:
        if reference != "all" and not storage.has_reference(records, reference):
            raise Refusal('There is no request "{id}".', id=reference)
    dated = {(new.employee_id, new.leave_type, new.as_of) for new in given}
    marked, unmarked = [], []
    for who in sorted(staff.keys() & storage.people_with_changes(records)):
        ledger = _with_snapshots(ledger_of(records, staff[who]), held)
        new = reaches(
            ledger, (x for x in ledger.snapshots if (who, x.leave_type, x.as_of) in dated)
        )
        for leave in ledger.leave:
            days = tuple(as_counted(ledger, leave, day, new) for day in leave.days)
            if days == leave.days:
                continue
            if "all" in has_leave or leave.reference in has_leave:
                marked.append(replace(leave, days=days))
            else:
                unmarked.append(leave)
    return marked, unmarked


def _effect(changes: Replacing, marked: list[Leave], staff: Staff, held: Held) -> Effect:
    marked_by_id = {leave.id: leave for leave in marked}

    def after_import(ledger: Ledger) -> Ledger:
        leave = [marked_by_id.get(each.id, each) for each in ledger.leave]
        return replace(_with_snapshots(ledger, held), leave=leave)

    changed: list[Snapshot | Leave] = [*changes, *marked]
    touched = dict.fromkeys((each.employee_id, each.leave_type) for each in changed)
    return Effect(touched=[(staff[who], key) for who, key in touched], changed=after_import)


def _key(old: Snapshot) -> dict[str, object]:
    return {"employee_id": old.employee_id, "leave_type": old.leave_type, "as_of": str(old.as_of)}


def _about_dates(changes: Replacing, as_of: date | None, today: date) -> Iterator[Text]:
    if older := [old for new, old in changes.items() if old and new.as_of < old.as_of]:
        yield Text(
            "This file is older than {n} of the balances that it would replace, dated up to {day}.",
            n=len(older),
            day=max(old.as_of for old in older),
        )
    if any(new.as_of > today for new in list(changes)[:100]):
        why = Text("The as-of date is in the future. Check it.")
        yield Asking(why, which_export_date()) if as_of else why
    if as_of and any(new.as_of != as_of for new in changes):
        yield Text("The file's own dates are used, not the one that was given for it.")


def _about_unmarked(records: Records, unmarked: list[Leave], staff: Staff) -> Iterator[Text]:
    if unmarked:
        each = [
            Answer(label=_named(records, leave, staff), option="has-leave", value=leave.reference)
            for leave in unmarked
        ]
        why = Text(
            "These approvals and cancellations were not marked as entered in the HR system by that "
            "date, so they will be applied on top of this file: {names}.",
            names=listed([answer.label for answer in each], 50),
        )
        question = Question(
            asks=Text("Does the file have them already?"),
            answers=(Answer(label=Text("It has them all"), option="has-leave", value="all"),),
            others=tuple(each),
            otherwise=Text("It has none of these"),
            typed=("has-leave", "ID"),
        )
        yield Asking(why, question)
    elif records.company.has_an_hr_system and (waiting := storage.count_unentered(records)):
        yield Text("Leave not yet entered in the HR system: {n}. It stays deducted.", n=waiting)


def _named(records: Records, leave: Leave, staff: Staff) -> Text:
    employee = staff[leave.employee_id]
    type_names = records.company.leave_type(employee.office, leave.leave_type).names
    details = [employee.name, type_names, leave.start]
    if leave.status != "approved":
        details.append(Text("Cancelled"))
    return Text("{line} ({details})", line=leave.reference, details=details)

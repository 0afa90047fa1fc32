"""Every change that a plan would make, in HR's words, with what matters most first."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from fractions import Fraction
from operator import attrgetter
from typing import Any

from data import people
from data.home.company import Office
from data.home.records import Records
from data.imports.affected import affected_balances
from data.imports.fields import field_name
from data.imports.overtime import OvertimeDay
from data.imports.plan import MOST_COMPARED, Change, Diff, Plan
from data.imports.telling import who_is_told
from data.language.outline import Outline, Row, Sort
from data.language.week import parse_week, week_names
from data.language.words import Text, days_or_odd_hours, listed, quantity, span
from data.leave.balance.snapshot import Snapshot
from data.leave.loading import ledger_of
from data.leave.request import Leave
from data.people.employee import Employee, last_change

_REMOVED, _UNKNOWN = Text("Removed"), Text("unknown")
_EARLIER = {
    "office": "earlier_offices",
    "work_days": "earlier_weeks",
    "annual_days": "earlier_allowances",
}
_WEIGHTY = (
    "end_date",
    "manager_id",
    *_EARLIER,
    "hire_date",
    "returned_on",
    "slack_user_id",
    "email",
)
_STATUSES = {
    "approved": Text("Approved"),
    "pending": Text("Pending"),
    "declined": Text("Declined"),
    "cancelled": Text("Cancelled"),
}


def outline_of(records: Records, plan: Plan[Any], *, compared: int = MOST_COMPARED) -> Outline:
    diff, rows = plan.diff, Rows(records, plan)
    sorts, details = rows.sorts(plan.kind, diff), []
    if plan.kind == "balances":  # The card shows what the figures would leave, and not each one.
        sorts, details = [], sorts
    # In quotation marks after their lead-in, or they would be taken for more of a warning.
    lines = [*plan.read_back[:1], *(Text("“{text}”", text=x) for x in plan.read_back[1:])]
    notes = list(plan.notes)
    if plan.kind == "handbook":  # It has no table, and its notes name each document.
        lines, notes = [*notes, *plan.read_back], []
    if touched := plan.effect and plan.effect.touched:
        balances = rows.balances(touched[:compared], [plan])
        sorts.append(Sort(sorted(balances, key=lambda row: -abs(row.days_more or 0))))
        if len(touched) > compared:
            notes.append(Text("Only the first {n} balances are compared.", n=compared))
    all_rows = sum(len(sort.changes) for sort in sorts)
    leaving, changes = [], diff.size
    if plan.kind == "employees":
        leaving, changes = leavers(diff), all_rows
        sorts.append(Sort(affected_balances(records, diff.changed, most=compared)))
        all_rows += len(sorts[-1].changes)
    return Outline(
        counts=_counts(plan, leaving=len(leaving)),
        changes=changes,
        leavers=listed(leaving, 50),
        losses=len(diff.removed) + (_shortened(diff) if plan.kind == "leave" else 0),
        warnings=plan.warnings,
        lines=lines,
        notes=notes,
        told=who_is_told(records, [plan]),
        sorts=sorts,
        details=details,
        all_rows=all_rows,
    )


def leavers(diff: Diff[Employee]) -> list[str]:
    """The names of those whose last day is set, or brought forward."""
    days = ((x.after, x.before.end_date or date.max) for x in diff.changed)
    return [new.name for new, last_day in days if new.end_date and new.end_date < last_day]


def length_of(leave: Leave, office: Office) -> Text:
    if office.leave_type(leave.leave_type).unit == "hours":
        return quantity(leave.cost * office.hours_a_day, "hours")
    return days_or_odd_hours(leave.cost, office.hours_a_day)


def allowance_in_words(own_days: Fraction | None) -> Text:
    if own_days is None:
        return Text("the office's rule")
    return Text("{days} a year", days=quantity(own_days))


def terms_of(person: Employee, *, office: object, manager: str | None) -> list[object]:
    terms = [office, Text("hired {day}", day=person.hire_date)]
    if manager:
        terms.append(Text("reports to {name}", name=manager))
    if person.work_days:
        terms.append(Text("works {days}", days=week_names(parse_week(person.work_days))))
    if person.annual_days is not None:
        terms.append(allowance_in_words(person.annual_days))
    if person.end_date:
        terms.append(Text("last day {day}", day=person.end_date))
    return terms


def _counts(plan: Plan[Any], *, leaving: int) -> dict[str, int]:
    diff = plan.diff
    added, changed = len(diff.added), len(diff.changed)
    counts = {"added": added, "changed": changed, "removed": len(diff.removed)}
    if plan.kind == "employees":
        counts = {"joining": added, "updated": changed - leaving, "leaving": leaving}
    if plan.kind == "balances":  # A first figure from a file is not a new balance to HR.
        counts = {"balances": added + changed}
    return counts | {"unchanged": diff.unchanged}


def _shortened(diff: Diff[Leave]) -> int:
    held = (each for each in diff.changed if each.before.holds_days)
    return sum(not x.after.holds_days or x.after.cost < x.before.cost for x in held)


class Rows:
    """Puts changes into words. It knows everyone by name, with those whom a plan adds."""

    def __init__(self, records: Records, plan: Plan[Any]) -> None:
        self._records, self._company = records, records.company
        self._staff = people.names_and_offices(records)
        self._staff |= {former: self._staff[who] for who, former in plan.moved.items()}
        if plan.kind == "employees":
            self._staff |= {new.employee_id: (new.name, new.office) for new in plan.diff.added}
        self._holders = Counter(name for name, _ in self._staff.values())

    def sorts(self, kind: str, diff: Diff[Any]) -> list[Sort]:
        if kind == "employees":
            weighty = [self._edits(diff, field) for field in _WEIGHTY]
            others = [self._edits(diff, field) for field in ("name", "department")]
            return [*weighty, Sort(diff.added, self._newcomer), *others]
        if kind == "balances":
            return self._by_what_happens(diff, self._figures)
        if kind == "leave":
            return self._by_what_happens(diff, self._leave)
        return self._by_what_happens(diff, _overtime) if kind == "overtime" else []

    def balances(
        self, touched: Iterable[tuple[Employee, str]], plans: Sequence[Plan[Any]]
    ) -> Iterator[Row]:
        """Before and after plans that are applied together."""
        for person, key in touched:
            old = new = ledger_of(self._records, person)
            for plan in plans:
                new = plan.effect.changed(new) if plan.effect else new
            was, now, names = old.balance(key), new.balance(key), old.office.leave_type(key).names
            what, before, after = Text("{type} left", type=names), was.remaining, now.remaining
            days_more = None if before is None or after is None else after - before
            if before is None and after is None:
                what, before, after = Text("{type} taken", type=names), was.used, now.used
            if (before, after) != (None, None):
                cells = [_UNKNOWN if x is None else new.show(key, x) for x in (before, after)]
                yield self._row(person.employee_id, what, *cells)._replace(days_more=days_more)

    def _row(self, employee_id: str, what: object, before: object, after: object) -> Row:
        return Row(self._name(employee_id), what, before, after, employee_id)

    def _name(self, employee_id: str) -> str:
        """With their ID, if someone else has the same name."""
        name = self._staff[employee_id][0] if employee_id in self._staff else employee_id
        return f"{name} ({employee_id})" if self._holders[name] > 1 else name

    def _value(self, person: Employee, field: str) -> object:
        value = person.latest_office if field == "office" else getattr(person, field)
        if field == "work_days":
            return week_names(parse_week(value)) if value else Text("the office's week")
        if field == "annual_days":
            return allowance_in_words(person.annual_days)
        if field == "office" and value in self._company.offices:
            return self._company.offices[value].names
        return self._name(value) if value and field == "manager_id" else value or ""

    def _edits(self, diff: Diff[Employee], field: str) -> Sort:
        earlier = attrgetter(_EARLIER[field]) if field in _EARLIER else lambda _: ()

        def row(change: Change[Employee]) -> Row:
            old, new = change.before, change.after
            after = self._value(new, field) or _REMOVED
            if earlier(new) not in ((), earlier(old)):
                after = Text("{line}, from {day}", line=after, day=last_change(earlier(new)))
            before = self._value(old, field)
            if earlier(old) and str(before) == str(self._value(new, field)):
                before = Text("{line}, from {day}", line=before, day=last_change(earlier(old)))
            return self._row(old.employee_id, field_name(field), before, after)

        def held(person: Employee) -> object:
            latest = person.latest_office if field == "office" else getattr(person, field)
            return latest, earlier(person)

        return Sort([x for x in diff.changed if held(x.before) != held(x.after)], row)

    def _newcomer(self, new: Employee) -> Row:
        manager = new.manager_id and self._name(new.manager_id)
        about = terms_of(new, office=self._value(new, "office"), manager=manager)
        return self._row(new.employee_id, Text("New employee"), "", about)

    def _by_what_happens(
        self, diff: Diff[Any], in_words: Callable[[Any], tuple[object, object]]
    ) -> list[Sort]:
        """`in_words` says what a record is of, and how it stands."""

        def row(old: Any, new: Any) -> Row:
            what, state = in_words(old or new)
            if not old:
                return self._row(new.employee_id, what, "", state)
            return self._row(old.employee_id, what, state, in_words(new)[1] if new else _REMOVED)

        return [
            Sort(diff.removed, lambda old: row(old, None)),
            Sort(diff.changed, lambda change: row(change.before, change.after)),
            Sort(diff.added, lambda new: row(None, new)),
        ]

    def _figures(self, figures: Snapshot) -> tuple[object, object]:
        _, office = self._staff[figures.employee_id]
        amounts = [(x, getattr(figures, x)) for x in ("total", "used", "remaining", "carried_over")]
        given: list[tuple[str, object]] = [(x, quantity(n)) for x, n in amounts if n is not None]
        given += [(x, day) for x in ("expires", "as_of") if (day := getattr(figures, x))]
        said = [Text("{label}: {value}", label=field_name(x), value=value) for x, value in given]
        return self._company.leave_type(office, figures.leave_type).names, said

    def _leave(self, leave: Leave) -> tuple[object, object]:
        _, key = self._staff[leave.employee_id]
        office = self._company.offices.get(key)
        state = [length_of(leave, office) if office else quantity(leave.cost)]
        if leave.status in _STATUSES:
            state.append(_STATUSES[leave.status])
        kind = self._company.leave_type(key, leave.leave_type).names
        return [kind, span(leave.start, leave.end)], state


def _overtime(entry: OvertimeDay) -> tuple[object, object]:
    return entry.day, quantity(entry.hours, "hours")

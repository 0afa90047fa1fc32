"""Every change that a plan would make, in HR's words, with what matters most first."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any

from data import people
from data.home.company import LeaveType, Office
from data.home.records import Records
from data.imports.fields import field_name
from data.imports.overtime import OvertimeDay
from data.imports.plan import Diff, Plan
from data.imports.samples import largest_first
from data.language.outline import Row
from data.language.week import parse_week, week_names
from data.language.words import Text, days_and_hours, quantity, span
from data.leave.balance.snapshot import Snapshot
from data.leave.day import HALF
from data.leave.request import Leave
from data.people.employee import Employee

_NONE = Text("none")
_WEIGHTY = ("end_date", "manager_id", "office", "work_days", "hire_date", "slack_user_id", "email")
_STATUSES = {
    "approved": Text("Approved"),
    "pending": Text("Pending"),
    "declined": Text("Declined"),
    "cancelled": Text("Cancelled"),
}


@dataclass(frozen=True, kw_only=True)
class Group:
    """Changes of one sort. A short preview shows some of each."""

    rows: list[Row]
    is_detail: bool = False  # Another group gives its effect, so a short preview leaves it out.


def described(records: Records, plan: Plan[Any]) -> list[Group]:
    names = _Names(records, plan)
    balances = largest_first(records, plan.effect, names.of) if plan.effect else []
    match plan.kind:
        case "employees":
            groups = _staff(names, plan.diff)
        case "balances":
            figures = Group(rows=[*_figures(names, plan.diff)], is_detail=True)
            groups = [Group(rows=balances), figures]
        case "leave":
            groups = [*_by_what_happens(names, plan.diff, _leave), Group(rows=balances)]
        case "overtime":
            groups = [*_by_what_happens(names, plan.diff, _overtime)]
        case _:
            groups = []  # A handbook's own preview names each document.
    return [group for group in groups if group.rows]


def leavers(diff: Diff[Employee]) -> list[Employee]:
    """Those whose last day is set, or brought forward."""
    days = ((x.after, x.before.end_date or date.max) for x in diff.changed)
    return [new for new, last_day in days if new.end_date and new.end_date < last_day]


def length_of(leave: Leave, office: Office) -> Text:
    if office.leave_type(leave.leave_type).unit == "hours":
        return quantity(leave.cost * office.hours_a_day, "hours")
    has_odd_hours = leave.cost % HALF
    return days_and_hours(leave.cost, office.hours_a_day) if has_odd_hours else quantity(leave.cost)


class _Names:
    def __init__(self, records: Records, plan: Plan[Any]) -> None:
        self.company = records.company
        self._staff = {each.employee_id: each for each in people.everyone(records)}
        self._staff |= {former: self._staff[who] for who, former in plan.moved.items()}
        if plan.kind == "employees":
            self._staff |= {new.employee_id: new for new in plan.diff.added}
        self._holders = Counter(each.name for each in self._staff.values())

    def of(self, employee_id: str) -> str:
        """With their ID, if someone else has the same name."""
        name = self._staff[employee_id].name if employee_id in self._staff else employee_id
        return f"{name} ({employee_id})" if self._holders[name] > 1 else name

    def office(self, key: str) -> object:
        return self.company.offices[key].names if key in self.company.offices else key

    def leave_type(self, of: Leave | Snapshot) -> LeaveType:
        return self.company.leave_type(self._staff[of.employee_id].office, of.leave_type)

    def length(self, leave: Leave) -> Text:
        office = self.company.offices.get(self._staff[leave.employee_id].office)
        return length_of(leave, office) if office else quantity(leave.cost)

    def value(self, employee: Employee, field: str) -> object:
        value = getattr(employee, field)
        if field == "work_days":
            return week_names(parse_week(value)) if value else Text("the office's week")
        if not value:
            return _NONE
        if field == "manager_id":
            return self.of(value)
        return self.office(value) if field == "office" else value


def _staff(names: _Names, diff: Diff[Employee]) -> list[Group]:
    by_field = defaultdict(list)
    for change in diff.changed:
        for field, row in _differences(names, change.before, change.after):
            by_field[field].append(row)
    weighty = [Group(rows=by_field.pop(field, [])) for field in _WEIGHTY]
    others = [row for rows in by_field.values() for row in rows]
    return [*weighty, Group(rows=[_newcomer(names, x) for x in diff.added]), Group(rows=others)]


def _differences(names: _Names, old: Employee, new: Employee) -> Iterator[tuple[str, Row]]:
    name = names.of(old.employee_id)
    for field in (*_WEIGHTY, "name", "department"):
        has_new_weeks = field == "work_days" and new.earlier_weeks != old.earlier_weeks
        if getattr(old, field) == getattr(new, field) and not has_new_weeks:
            continue
        what, before, after = field_name(field), names.value(old, field), names.value(new, field)
        said = {"name": name, "field": what, "before": before, "after": after}
        line = Text("{name}'s {field}: {before} → {after}", **said)
        if field == "end_date" and old.end_date is None:
            line = Text("{name} leaves. Last day: {day}", name=name, day=new.end_date)
        if has_new_weeks and new.earlier_weeks:
            since = new.earlier_weeks[-1][0] + timedelta(1)
            line, after = (Text("{line}, from {day}", line=x, day=since) for x in (line, after))
        yield field, Row(person=name, what=what, before=before, after=after, line=line)


def _newcomer(names: _Names, new: Employee) -> Row:
    office = names.office(new.office)
    hired, *rest = [
        Text("{label}: {value}", label=field_name(field), value=names.value(new, field))
        for field in ("hire_date", "end_date", "manager_id", "work_days")
        if getattr(new, field)
    ]
    details = [new.employee_id, office, hired, *rest]
    line = Text("New: {name} ({details})", name=new.name, details=details)
    hiring = Text("New in {office}, hired {day}", office=office, day=new.hire_date)
    return Row(person=names.of(new.employee_id), what=hiring, after=rest, line=line)


def _figures(names: _Names, diff: Diff[Snapshot]) -> Iterator[Row]:
    for new in (*(change.after for change in diff.changed), *diff.added):
        figures = [
            Text("{label}: {value}", label=field_name(field), value=quantity(days))
            for field in ("total", "used", "remaining", "carried_over")
            if (days := getattr(new, field)) is not None
        ]
        if new.expires:
            figures.append(Text("{label}: {value}", label=field_name("expires"), value=new.expires))
        name, kind = names.of(new.employee_id), names.leave_type(new).names
        said = {"name": name, "type": kind, "day": new.as_of, "details": figures}
        line = Text("{name}, {type}, as of {day} ({details})", **said)
        yield Row(person=name, what=[kind, new.as_of], after=figures, line=line)


def _leave(names: _Names, leave: Leave, old: Leave | None, new: Leave | None) -> Row:
    def state(leave: Leave, amount: Text) -> list[object]:
        return [amount, _STATUSES[leave.status]] if leave.status in _STATUSES else [amount]

    name, kind = names.of(leave.employee_id), names.leave_type(leave).names
    dates = span(leave.start, leave.end)
    details = _moved([state(x, quantity(x.cost)) for x in (old, new) if x])
    said = {"name": name, "type": kind, "dates": dates, "details": details}
    line = Text("{name}, {type}, {dates} ({details})", **said)
    before, after = (state(x, names.length(x)) if x else "" for x in (old, new))
    return Row(person=name, what=[kind, dates], before=before, after=after, line=line)


def _overtime(
    names: _Names, entry: OvertimeDay, old: OvertimeDay | None, new: OvertimeDay | None
) -> Row:
    name = names.of(entry.employee_id)
    before, after = (quantity(x.hours, "hours") if x else "" for x in (old, new))
    hours = _moved([x for x in (before, after) if x])
    line = Text("{name}, {dates}: {what}", name=name, dates=entry.day, what=hours)
    return Row(person=name, what=entry.day, before=before, after=after, line=line)


def _moved(states: Sequence[object]) -> object:
    return (
        Text("{before} → {after}", before=states[0], after=states[1]) if states[1:] else states[0]
    )


def _by_what_happens(names: _Names, diff: Diff[Any], row: Callable[..., Row]) -> Iterator[Group]:
    removed = [replace(row(names, x, x, None), after=Text("Removed")) for x in diff.removed]
    changed = [row(names, x.before, x.before, x.after) for x in diff.changed]
    added = [row(names, x, None, x) for x in diff.added]
    yield Group(rows=[replace(x, line=Text("Removed: {names}", names=x.line)) for x in removed])
    yield Group(rows=[replace(x, line=Text("Changed: {names}", names=x.line)) for x in changed])
    yield Group(rows=[replace(x, line=Text("Added: {names}", names=x.line)) for x in added])

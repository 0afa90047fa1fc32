"""Every change that a plan would make, in HR's words, with what matters most first."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from data import people
from data.home.records import Records
from data.imports.fields import field_name
from data.imports.overtime import OvertimeDay
from data.imports.plan import Diff, Plan
from data.imports.samples import largest_first
from data.language.week import parse_week, week_names
from data.language.words import Text, quantity, span
from data.leave.balance.snapshot import Snapshot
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
    """Changes of one sort. A short preview shows some of each that is weighty."""

    lines: list[Text]
    is_weighty: bool = False
    is_detail: bool = False  # Another group gives its effect, so a short preview leaves it out.


def described(records: Records, plan: Plan[Any]) -> list[Group]:
    names = _Names(records, plan)
    balances = largest_first(records, plan.effect, names.of) if plan.effect else []
    match plan.kind:
        case "employees":
            groups = _staff(names, plan.diff)
        case "balances":
            groups = [
                Group(lines=balances),
                Group(lines=_figures(names, plan.diff), is_detail=True),
            ]
        case "leave":
            groups = [*_leave(names, plan.diff), Group(lines=balances)]
        case "overtime":
            groups = _overtime(names, plan.diff)
        case _:
            groups = []  # A handbook's own preview names each document.
    return [group for group in groups if group.lines]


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

    def leave_type(self, employee_id: str, key: str) -> object:
        return self.company.leave_type(self._staff[employee_id].office, key).names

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
        for field, line in _differences(names, change.before, change.after):
            by_field[field].append(line)
    weighty = [Group(lines=by_field.pop(field, []), is_weighty=True) for field in _WEIGHTY]
    others = [line for lines in by_field.values() for line in lines]
    return [*weighty, Group(lines=[_newcomer(names, x) for x in diff.added]), Group(lines=others)]


def _differences(names: _Names, old: Employee, new: Employee) -> Iterator[tuple[str, Text]]:
    name = names.of(old.employee_id)
    for field in (*_WEIGHTY, "name", "department"):
        has_new_weeks = field == "work_days" and new.earlier_weeks != old.earlier_weeks
        if getattr(old, field) == getattr(new, field) and not has_new_weeks:
            continue
        line = Text(
            "{name}'s {field}: {before} → {after}",
            name=name,
            field=field_name(field),
            before=names.value(old, field),
            after=names.value(new, field),
        )
        if field == "end_date" and old.end_date is None:
            line = Text("{name} leaves. Last day: {day}", name=name, day=new.end_date)
        if has_new_weeks and new.earlier_weeks:
            since = new.earlier_weeks[-1][0] + timedelta(1)
            line = Text("{line}, from {day}", line=line, day=since)
        yield field, line


def _newcomer(names: _Names, new: Employee) -> Text:
    details = [new.employee_id, names.office(new.office)]
    details += [
        Text("{label}: {value}", label=field_name(field), value=names.value(new, field))
        for field in ("hire_date", "end_date", "manager_id", "work_days")
        if getattr(new, field)
    ]
    return Text("New: {name} ({details})", name=new.name, details=details)


def _figures(names: _Names, diff: Diff[Snapshot]) -> list[Text]:
    def line(new: Snapshot) -> Text:
        figures = [
            Text("{label}: {value}", label=field_name(field), value=quantity(days))
            for field in ("total", "used", "remaining", "carried_over")
            if (days := getattr(new, field)) is not None
        ]
        if new.expires:
            figures.append(Text("{label}: {value}", label=field_name("expires"), value=new.expires))
        return Text(
            "{name}, {type}, as of {day} ({details})",
            name=names.of(new.employee_id),
            type=names.leave_type(new.employee_id, new.leave_type),
            day=new.as_of,
            details=figures,
        )

    return [*(line(change.after) for change in diff.changed), *map(line, diff.added)]


def _leave(names: _Names, diff: Diff[Leave]) -> list[Group]:
    def state(leave: Leave) -> list[object]:
        status = [_STATUSES[leave.status]] if leave.status in _STATUSES else []
        return [quantity(leave.cost), *status]

    def line(leave: Leave, details: object) -> Text:
        return Text(
            "{name}, {type}, {dates} ({details})",
            name=names.of(leave.employee_id),
            type=names.leave_type(leave.employee_id, leave.leave_type),
            dates=span(leave.start, leave.end),
            details=details,
        )

    changed = [
        line(x.before, Text("{before} → {after}", before=state(x.before), after=state(x.after)))
        for x in diff.changed
    ]
    return _by_what_happens(
        removed=[line(leave, state(leave)) for leave in diff.removed],
        changed=changed,
        added=[line(leave, state(leave)) for leave in diff.added],
    )


def _overtime(names: _Names, diff: Diff[OvertimeDay]) -> list[Group]:
    def line(each: OvertimeDay, before: OvertimeDay | None = None) -> Text:
        what = quantity(each.hours, "hours")
        if before:
            what = Text("{before} → {after}", before=quantity(before.hours, "hours"), after=what)
        name = names.of(each.employee_id)
        return Text("{name}, {dates}: {what}", name=name, dates=each.day, what=what)

    return _by_what_happens(
        removed=[line(each) for each in diff.removed],
        changed=[line(change.after, change.before) for change in diff.changed],
        added=[line(each) for each in diff.added],
    )


def _by_what_happens(*, removed: list[Text], changed: list[Text], added: list[Text]) -> list[Group]:
    return [
        Group(lines=[Text("Removed: {names}", names=line) for line in removed], is_weighty=True),
        Group(lines=[Text("Changed: {names}", names=line) for line in changed], is_weighty=True),
        Group(lines=[Text("Added: {names}", names=line) for line in added]),
    ]
